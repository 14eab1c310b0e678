"""What the engine says to the browser. The parts of a picture are in picture/wire.py."""

from typing import Any, Literal

from msgspec import Raw, Struct

from selviz.picture.charts import Spec

Stale = Literal["all", "panels"] | None


class Status(Struct, rename="camel"):
    page: str
    # Changes when the stage comes to show something else: another view, result or lesson step.
    view_id: str
    can_undo: bool
    can_redo: bool
    dragging: bool
    # Where the point being moved stands among those drawn.
    lifted: int | None
    # The name of unfinished work, and the share of it that is done.
    progress: tuple[str, float] | None
    stopped: bool
    # The browser should ask again, as work or frames are still to come.
    more: bool
    # What is left on screen from an earlier scene.
    stale: Stale


class SaveText(Struct, tag=True):
    filename: str
    text: str


class SaveBytes(Struct, tag=True):
    filename: str
    bytes: bytes


class SaveAddress(Struct, tag=True):
    """The browser fetches the file, from an address relative to the host's root."""

    filename: str
    address: str


class SaveFigure(Struct, tag=True):
    """The browser has plotly make an image of the format that the filename ends in."""

    filename: str
    figure: Spec
    # A figure of the board shows the part that is zoomed in on.
    zooms: bool


class CopyText(Struct, tag=True):
    text: str


class ShowDialog(Struct, tag=True):
    """Code to copy, or an image as a data address."""

    title: str
    code: str = ""
    image: str = ""


class AskToForget(Struct, tag=True): ...


class EraseBackup(Struct, tag=True): ...


class Answer(Struct, rename="camel"):
    status: Status
    # Every part's name, and the content of those that have changed.
    names: list[str]
    parts: dict[str, Raw]
    # For each stage, the number of its last event that was applied.
    applied: dict[str, int]
    # The stage whose message this answers, if any.
    replies_to: str | None
    # What the browser is to do: any of the tagged structs above, or ask a question.
    effects: list[Any]
