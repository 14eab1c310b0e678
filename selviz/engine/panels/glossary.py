"""What the open view's terms mean."""

from collections.abc import Iterator

from selviz.engine.panels.panel import Panel, note
from selviz.engine.state import State
from selviz.engine.tab import Tab
from selviz.picture.controls import Control
from selviz.picture.hiding import shows_notes


def _terms(tab: Tab) -> Iterator[Control]:
    assert tab.state.view.glossary
    for term, words in tab.state.view.glossary(tab.state.scene).items():
        yield note(f"{term}: {words}.")


def _has_terms(state: State) -> bool:
    return state.view.glossary is not None and shows_notes(state.hidden)


def _explains_a_formula(state: State) -> bool:
    return _has_terms(state) and state.page == "guarantees" and not state.lesson


GLOSSARY = Panel(
    "glossary",
    "Glossary",
    _terms,
    lambda state: _has_terms(state) and not _explains_a_formula(state),
    in_heading=True,
)
# A theorem cannot be read without them, so they stay on show.
SYMBOLS = Panel("symbols", "Symbols", _terms, _explains_a_formula, folds=False)
