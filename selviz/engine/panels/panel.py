"""How a panel is declared, and the controls that panels are made of."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from selviz.engine.state import State
from selviz.engine.tab import Tab
from selviz.picture.controls import Control, Kind


@dataclass(frozen=True)
class Panel:
    """A part of the sidebar. Every host draws it from this, and its rules need no browser."""

    # The ids of its controls begin with this and a colon.
    id: str
    title: str
    # Called only while it is open.
    controls: Callable[[Tab], Iterable[Control]]
    is_offered: Callable[[State], bool] = lambda state: True
    # Whether it closes, so that one is open at a time.
    folds: bool = True
    # It opens from a button beside the page's title. In a lesson's step, every panel does.
    in_heading: bool = False


def field(
    id: str, kind: Kind, label: str, value: Any, act: Callable[[Any], object], **more: Any
) -> Control:
    return Control(id, kind, label, value, act=act, **more)


def attribute(id: str, kind: Kind, label: str, owner: object, name: str, **more: Any) -> Control:
    """A field that edits one attribute of a form."""
    return field(id, kind, label, getattr(owner, name), partial(setattr, owner, name), **more)


def button(
    id: str, label: str, act: Callable[[], object], kind: Kind = "button", **more: Any
) -> Control:
    return field(id, kind, label, None, lambda _: act(), **more)


def note(*lines: str) -> Control:
    return Control("", "note", "\n".join(lines), None)


def problem(text: str) -> Control:
    return Control("", "problem", text, None)


def row(*controls: Control, label: str = "") -> Control:
    return Control("", "row", label, None, children=controls)


def as_named(names: Iterable[str]) -> Mapping[Any, str]:
    """Options that are shown as they are."""
    return {name: name for name in names}
