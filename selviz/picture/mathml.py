"""LaTeX as MathML, which browsers set without any library."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# A tag, its attributes, and then its children, which are nodes or one text.
Node = list

# Browsers would run these words into their neighbours, and set these signs far apart.
SPACING = dict.fromkeys(("ln", "log", "exp"), "0.15em") | dict.fromkeys("|/", "0")


def clauses(latex: str) -> list[str]:
    """A formula's lines and clauses, between which a narrow page can wrap."""
    return [*filter(str.strip, re.split(r"\\\\|\\qquad", latex))]


def formula_lines(latex: str) -> list[Node]:
    return [_line(clause) for clause in clauses(latex)]


@cache
def _line(clause: str) -> Node:
    # Imported late, so that a page with no formula does not wait for it.
    from latex2mathml.converter import convert_to_element

    # It would take 2em for a length, and leave a bracket small if it has an exponent.
    clause = re.sub(r"(?<=\d)(?=e[mx])", "{}", clause)
    clause = clause.replace(r"\Big(", r"\left(").replace(r"\Big)", r"\right)")
    return ["math", {"displaystyle": "true"}, *map(_node, convert_to_element(clause))]


def _node(element: "Element") -> Node:
    text = html.unescape(element.text or "")
    if text in SPACING:
        return ["mo", {"stretchy": "false", "lspace": SPACING[text], "rspace": SPACING[text]}, text]
    return [element.tag, element.attrib, *filter(None, [text]), *map(_node, element)]
