import re

import pytest

from selviz.experiments.catalogue import CATALOGUE
from selviz.picture.mathml import formula_lines


def spelt(node):
    """Tags that have structure are written as calls."""
    if isinstance(node, str):
        return node
    tag, _, *children = node
    if tag in ("mfrac", "msup", "msub", "msqrt", "mover"):
        return f"{tag[1:]}<{','.join(map(spelt, children))}>"
    return "".join(map(spelt, children))


@pytest.mark.parametrize(
    ("latex", "clauses"),
    [
        (r"\Phi \ge 1 - \frac1m \ln\frac{2}{\delta}", ["Φ≥1−frac<1,m>lnfrac<2,δ>"]),
        (r"\Big(\frac{2en}{d}\Big)^{d-1} a_{\hat n}", ["sup<(frac<2en,d>),d−1>sub<a,over<n,^>>"]),
        (r"\{\sqrt{x}\}, \qquad \mathbb{E}[\text{a}] \lambda", ["{sqrt<x>},", "𝔼[a]λ"]),
        (r"a \leq b \\ c", ["a≤b", "c"]),
    ],
)
def test_latex_keeps_its_structure(latex, clauses):
    assert [spelt(line) for line in formula_lines(latex)] == clauses


def test_every_formula_keeps_its_digits_and_loses_its_commands():
    for entry in CATALOGUE.values():
        text = "".join(map(spelt, formula_lines(entry.formula)))
        assert [*map(int, re.findall(r"\d", text))] == [*map(int, re.findall(r"\d", entry.formula))]
        assert "\\" not in text
