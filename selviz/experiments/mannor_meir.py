"""Mannor and Meir's results, as the guarantees page lists them."""

from selviz.experiments.entry import DELTA, Entry, Knob
from selviz.experiments.margin_guarantees import (
    ROUNDS,
    TARGETS,
    TEST_POINTS,
    convergence_rates_steps,
    margin_bound_steps,
    margin_costs_steps,
)

SIZE = Knob("m", "Sample size m", (300, 1000, 3000, 10_000, 30_000, 100_000))
TARGET = Knob("target", "Shape of the + region", tuple(TARGETS))
VOTERS = Knob("voters", "Voters N", (1, 2, 5, 10, 20, 50, 100, 200))
RUN = (
    f"AdaBoost runs {ROUNDS} rounds of stumps (VC dimension 3) on uniform points of a square. "
    f"The test error is the share wrong among {TEST_POINTS:,} fresh points."
)
TRUE_ERROR = r"P[\,y f(x) \le 0\,] \le "

ENTRIES = (
    Entry(
        "margin-bound",
        "Margins bound the test error (Equation 1)",
        "On new points a vote errs no more often than its training margins fall to θ or below, "
        "plus a penalty that does not depend on the number of rounds.",
        TRUE_ERROR + r"P_S[\,y f(x) \le \theta\,] + \frac{2}{\theta}\sqrt{\frac{2v\ln(em/v)}{m}}"
        r" + \sqrt{\frac{\ln(1/\delta)}{2m}}",
        RUN,
        margin_bound_steps,
        (SIZE, Knob("theta", "Margin θ", (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5)), DELTA, TARGET),
    ),
    Entry(
        "margin-costs",
        "Smooth costs on margins (Definition 1)",
        "A smooth cost C on the margin can stand in for counting errors, if it is at least the "
        "expected charge Ψ on N voters drawn at random from the vote.",
        r"\mathbb{1}[a \le 0] \le E[\Psi_N(Z)] \le C_N(a), \qquad"
        r"\text{ours: } C_N(a) = B\,P[Z \le \theta]",
        "Z is the mean of N votes of ±1, each with expectation a, the margin. Our Ψ charges B "
        f"when Z ≤ θ, with B set so that a margin of 0 costs 1. {RUN}",
        margin_costs_steps,
        (VOTERS, Knob("theta", "Margin θ", (0.0, 0.05, 0.1, 0.2, 0.3, 0.5)), SIZE, TARGET),
    ),
    Entry(
        "convergence-rates",
        "A slow rate and a fast one (Lemma 2 and Theorem 2)",
        "The test error is at most the margins' mean cost plus a penalty that falls as 1/√m, or "
        "almost as 1/m if we count that cost a little higher.",
        TRUE_ERROR + r"E_S[C_N] + O\Big(\sqrt{\tfrac{B^2 N v \log m + "
        r"\log(N/\delta)}{m}}\Big) \\ " + TRUE_ERROR + r"\tfrac{1+s}{1-s\beta_N} E_S[C_N] + "
        r"O\Big(\tfrac{v N \log(m/v) + \log(1/\delta)}{m s/(1+2s)}\Big)",
        f"{RUN} The + points form a band, and the cost is the smooth one with θ = 0.",
        convergence_rates_steps,
        (SIZE, VOTERS, Knob("slack", "Slack s", (0.1, 0.2, 0.5, 1.0, 2.0)), DELTA),
    ),
    Entry(
        "confidence-rated",
        "Weak learners that give a confidence (Lemma 3)",
        "The slow rate still holds when each weak learner answers anywhere from −1 to 1, "
        "not only ±1.",
        TRUE_ERROR + r"E_S[C_N] + O\Big(\sqrt{\tfrac{L B^2 N p \log m + \log(N/\delta)}{m}}\Big)",
        "Two things change. The pseudo-dimension p takes the place of the VC dimension, and Ψ "
        "must have a slope of at most L, which multiplies the penalty's first term: a small change "
        "in confidence may change the cost only a little. Our Ψ is a step, so it does not qualify. "
        "The rate stays 1/√m. The result has no constant, so there is nothing to plot.",
    ),
)
