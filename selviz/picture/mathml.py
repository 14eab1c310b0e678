"""The little LaTeX that our formulas use, as MathML, which browsers set without any library."""

import re
import unicodedata

# A tag, its attributes, and then its children, which are nodes or one text.
Node = list

TOKEN = re.compile(r"\\(?:text|mathrm|mathbb)\{[^}]*\}|\\[a-zA-Z]+|\\.|\S")
OPERATORS = {
    "ge": "≥",
    "le": "≤",
    "approx": "≈",
    "cdot": "⋅",
    "times": "×",
    "in": "∈",
    "subseteq": "⊆",
    "implies": "⟹",
    "sum": "∑",
    "lfloor": "⌊",
    "rfloor": "⌋",
    "{": "{",
    "}": "}",
}
FUNCTIONS = ("ln", "log", "exp", "min", "max", "Pr")
SPACES = {",": 0.17, ";": 0.28, " ": 0.3, "quad": 1, "qquad": 2}
ACCENTS = {"hat": "^", "overline": "‾"}
DOUBLE_STRUCK = {"E": "𝔼", "P": "ℙ", "R": "ℝ", "1": "𝟙"}


def clauses(latex: str) -> list[str]:
    """A formula's lines and clauses, between which a narrow page can wrap."""
    return [*filter(str.strip, re.split(r"\\\\|\\qquad", latex))]


def formula_lines(latex: str) -> list[Node]:
    rows = (_row(TOKEN.findall(clause)[::-1]) for clause in clauses(latex))
    return [["math", {"displaystyle": "true"}, *row] for row in rows]


def _row(tokens: list[str], end: str = "") -> list[Node]:
    """Takes nodes off the end of `tokens`, up to and including the token `end`."""
    nodes: list[Node] = []
    while tokens and tokens[-1] != end:
        if tokens[-1] in "^_":
            tag = "msup" if tokens.pop() == "^" else "msub"
            nodes[-1] = [tag, {}, nodes[-1], _atom(tokens)]
        else:
            nodes.append(_atom(tokens))
    del tokens[-1:]
    return nodes


def _atom(tokens: list[str]) -> Node:
    token = tokens.pop()
    if token == "{":
        return ["mrow", {}, *_row(tokens, "}")]
    if token.startswith("\\"):
        worded = re.fullmatch(r"\\(\w+)\{(.*)\}", token)
        return _command(worded[1], worded[2], tokens) if worded else _command(token[1:], "", tokens)
    if token.isalnum():
        return ["mn" if token.isdigit() else "mi", {}, token]
    spacing = {"lspace": "0", "rspace": "0"} if token in "|/'." else {}
    return ["mo", {"stretchy": "false"} | spacing, token.replace("-", "−").replace("'", "′")]


def _command(name: str, word: str, tokens: list[str]) -> Node:
    match name:
        case "frac" | "tfrac":
            style = {"displaystyle": "false"} if name == "tfrac" else {}
            return ["mfrac", style, _atom(tokens), _atom(tokens)]
        case "binom":
            return _fenced(["mfrac", {"linethickness": "0"}, _atom(tokens), _atom(tokens)])
        case "big" | "Big":
            tokens.pop()
            inside = _row(tokens, f"\\{name}")
            tokens.pop()
            return _fenced(*inside)
        case "sqrt":
            return ["msqrt", {}, _atom(tokens)]
        case "text":
            return ["mtext", {}, word.replace(" ", "\N{NO-BREAK SPACE}")]
        case "mathrm" | "mathbb":
            return [
                "mi",
                {"mathvariant": "normal"},
                DOUBLE_STRUCK[word] if name == "mathbb" else word,
            ]
    if name in ACCENTS:
        return ["mover", {"accent": "true"}, _atom(tokens), ["mo", {}, ACCENTS[name]]]
    if name in SPACES:
        return ["mspace", {"width": f"{SPACES[name]}em"}]
    if name in FUNCTIONS:
        return ["mo", {"lspace": "0.1em", "rspace": "0.1em"}, name]
    if name in OPERATORS:
        return ["mo", {"stretchy": "false"}, OPERATORS[name]]
    # Unicode spells lambda without its b.
    case, letter = "CAPITAL" if name.istitle() else "SMALL", name.replace("mbd", "md")
    upright = {"mathvariant": "normal"} if name.istitle() else {}
    return ["mi", upright, unicodedata.lookup(f"GREEK {case} LETTER {letter.removeprefix('var')}")]


def _fenced(*nodes: Node) -> Node:
    return ["mrow", {}, ["mo", {}, "("], *nodes, ["mo", {}, ")"]]
