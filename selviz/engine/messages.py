"""What the browser may say. Places are in data coordinates."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_TITLE, MAX_NOTE = 200, 1_000

Coordinate = Annotated[float, Meta(ge=-1e101, le=1e101)]
Place = tuple[Coordinate, Coordinate]
Reach = tuple[Annotated[float, Meta(gt=0)], Annotated[float, Meta(gt=0)]]
Zoom = Annotated[float, Meta(ge=1, le=1e4)]


class Event(Struct, tag=str.lower):
    # Events are sent again until confirmed, so each is numbered.
    number: int
    page: str


class Add(Event):
    at: Place
    label: Literal[-1, 1]
    zoom: Zoom


class Move(Event):
    """Without a `start`, it moves the point that this stroke has just added."""

    start: Place | None
    at: Place
    reach: Reach
    zoom: Zoom


class Erase(Event):
    """A click at one place, or a sweep between two."""

    path: Annotated[list[Place], Meta(min_length=1, max_length=2)]
    reach: Reach


class Flip(Event):
    at: Place
    reach: Reach


class Handle(Event):
    """A drag of the board's handle with this index."""

    index: int
    at: Place
    zoom: Zoom


class Tap(Event):
    at: Place
    zoom: Zoom


class End(Event):
    """The pointer lifted, so the stroke is one step of the history."""


class Hover(Event):
    over: Literal["board", "plane"] | None = None
    at: Place = (0, 0)
    reach: Reach = (1, 1)


class Kept(Event):
    """Another tab has written this record of the backup, which this tab last knew as `known`."""

    name: str
    text: str
    known: str | None = None


class Slide(Event):
    setting: str
    value: int | float


class Press(Event):
    """A button of a notice, a lesson or the gallery."""

    id: str


class Set(Event):
    """A control that the stage draws."""

    id: str
    value: bool | int | float | str | list[int | str] | None = None


class SavePage(Event):
    """The answer to the question that the export "page" asks."""

    title: Annotated[str, Meta(max_length=MAX_TITLE)]
    note: Annotated[str, Meta(max_length=MAX_NOTE)]
    # The whole lesson, and not only the view.
    lesson: bool


class Open(Event):
    """A file that is given to the control with this id, or dropped anywhere."""

    content: bytes
    name: str = ""
    id: str = ""
    # A file past the limit is not sent, and this says why it is empty.
    size: int = 0


class Visit(Event):
    to: str


class Stop(Event):
    """Stops long work, or continues it."""


class Forget(Event): ...


class Undo(Event): ...


class Redo(Event): ...


class Clear(Event): ...


class Snap(Event): ...


Stroke = Add | Move | Erase | Flip | Handle | Tap
Edit = Slide | Press | Set | Undo | Redo | Clear | Snap
Command = Edit | SavePage | Open | Visit | Stop | Forget
AnyEvent = Stroke | End | Hover | Kept | Command


class Opening(Struct):
    """The first thing said on a connection."""

    # The backup's records by name. None stands for one that the browser could not keep.
    records: dict[str, str | None] = {}
    # The query string that the page was loaded with.
    query: str = ""


class Message(Struct):
    # Names the stage that numbered the events.
    client: str
    events: list[AnyEvent] = []
    opening: Opening | None = None
