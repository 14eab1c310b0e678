"""The papers' words and symbols in plain words, for whichever of them a result uses."""

import re

from selviz.experiments.entry import Entry

# A pattern that finds the term in a result's LaTeX or words, the term, and its meaning.
TERMS = (
    (r"\\Phi|coverage", "Coverage Φ", "the chance of answering"),
    (r"\bR\b|risk", "Risk R", "the chance that an answer is wrong"),
    (r"\brules?\b", "Rule, or hypothesis", "one way to label every point + or −"),
    (r"cautious", "Cautious learner (CSS)", "answers only where all the rules that fit agree"),
    (r"\bF\b", "F", "the class: all the rules to choose from"),
    (r"half-space", "Half-space", "one side of a line, or of a flat cut in more dimensions"),
    (r"\{Bin\}", "Bin", "the highest rate at which m draws could still give just k hits"),
    (r"\|X\|", "|X|", "how many different points exist"),
    (r"VS_|version space", "Version space VS", "the rules that fit the sample S"),
    (
        r"compression set|\\hat n",
        "Compression set",
        "the fewest points, n̂, that give the same answers",
    ),
    (r"\\gamma", "Complexity γ", "the VC dimension of the regions answered from n points"),
    (r"a_\{", "aₙ", "the share of δ set aside for compression sets of size n"),
    (r"\bv\b|VC|\\gamma", "VC dimension", "the most points that a class can label in every way"),
    (r"\\ln_\+", "ln₊", "the natural log, or 1 if that is more"),
    (r"\bd\b", "d", "the dimension of the space"),
    (r"hull", "Convex hull", "the shape of a rubber band round the points"),
    (r"O\\[Bb]ig", "O(·)", "at most an unknown constant times this"),
    (r"y f\(x\)|margin", "Margin y f(x)", "the vote for the right label less the vote against it"),
    (r"[PE]_S", "Subscript S", "measured on the training sample; a bare P is on new points"),
    (r"C_N", "Cost C", "what a margin is charged: a smooth stand-in for being wrong"),
    (r"\\Psi|Ψ|B\^2", "Ψ and B", "the charge on the mean of N voters, and its range"),
    (r"\\beta", "β", "how far the cost may exceed 1"),
    (r"pseudo", "Pseudo-dimension", "the VC dimension's counterpart for real-valued rules"),
    (r"stumps", "Stump", "one cut across an axis"),
)


def terms_of(entry: Entry) -> dict[str, str]:
    text = f"{entry.title} {entry.claim} {entry.formula} {entry.setup}"
    return {term: meaning for pattern, term, meaning in TERMS if re.search(pattern, text)}
