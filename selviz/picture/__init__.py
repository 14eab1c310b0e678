"""Everything a view shows for one scene. The stage paints a Picture and knows no theory."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from numpy.typing import ArrayLike

from selviz.picture.charts import Chart
from selviz.picture.layers import Layer
from selviz.picture.part import Part
from selviz.sample import Bools, Floats, Window
from selviz.scene import Data, Edit, Point, Scene

# What pointing at a place does to the scene.
Placement = Callable[[Scene, Point], Scene]


@dataclass(frozen=True)
class DragHandle:
    """A square on the board to drag. `move` gets the scene as it was when the drag began."""

    at: Point
    move: Placement
    color: str


@dataclass(frozen=True)
class TapTool:
    """A view's own tool: a click or drag calls `place`. If `chosen`, the view opens on it."""

    label: str
    place: Placement
    chosen: bool = True


@dataclass(frozen=True)
class Board:
    """The drawing surface. The stage paints the points of `data` itself."""

    data: Data
    layers: Sequence[Layer] = ()
    hollow: Bools | None = None
    handles: Sequence[DragHandle] = ()
    tap: TapTool | None = None
    # False where `data` is not the scene's own, which takes the drawing tools away.
    editable: bool = True
    reports_hover: bool = False


@dataclass(frozen=True)
class Plane(Part):
    """A second canvas beside the board, which reports the pointer and takes no edits."""

    title: str
    window: Window
    axis_names: tuple[str, str]
    layers: Sequence[Layer]


@dataclass(frozen=True)
class Table(Part):
    """Cells are text. Keep it to a few hundred rows, and offer the rest as a Download."""

    title: str
    columns: Mapping[str, Sequence[str]]
    # On a page without a board, it takes a row of its own under the other panels.
    wide: bool = False


@dataclass(frozen=True)
class Pictures(Table):
    """A row of small square images, from the columns "picture", "caption" and "mark".

    A picture has one base-17 digit a pixel, from 0 for blank to G for full ink, by rows from the
    top. One whose mark is "wrong" stands out.
    """


@dataclass(frozen=True)
class Rules(Table):
    """Small copies of the board, one for each row of the columns "region" and "caption".

    A region is where a rule says +: a convex SVG polygon in the unit square, y upward. A row
    without one shows only its caption, so a frame can keep the places of boards to come.
    """


@dataclass(frozen=True)
class Card(Part):
    """A lesson in the gallery."""

    name: str
    title: str
    summary: str
    length: str
    window: Window
    layers: Sequence[Layer]


Panel = Chart | Plane | Table | Card


@dataclass(frozen=True)
class Readout(Part):
    """A number, with a few words that say what kind of number it is."""

    label: str
    value: str
    meaning: str = ""


@dataclass(frozen=True)
class Action:
    """A button. With a `page`, it goes there, and the edit applies to that page's scene.

    The id is unique in its picture. Up to any colon it is the name that hides the button: that of
    the setting it changes, or "points".
    """

    id: str
    label: str
    edit: Edit | None = None
    page: str | None = None
    # The keys that press it, with spaces between.
    key: str | None = None


UNDO = Action("undo", "Undo")


@dataclass(frozen=True)
class Notice:
    """A sentence or two. Without `alert` it is a quiet footnote."""

    text: str
    actions: Sequence[Action] = ()
    alert: bool = False
    good: bool = False


@dataclass(frozen=True)
class Download:
    label: str
    filename: str
    # A large file comes in pieces, so that making it blocks nobody.
    text: Callable[[], str | Iterator[str]]


@dataclass(frozen=True)
class Frame:
    """All that changes with the slider, at one of its values."""

    value: float
    caption: str
    layers: Sequence[Layer] = ()
    readouts: Sequence[Readout] = ()
    # One for each point of the board; marker area is in proportion.
    weights: Floats | None = None
    # New (x, y) for the chart traces with these uids.
    traces: Mapping[str, tuple[ArrayLike, ArrayLike]] = field(default_factory=dict)
    # It takes the place of the picture's sentence.
    sentence: str = ""
    # New columns for the tables with these titles.
    tables: Mapping[str, Mapping[str, Sequence[str]]] = field(default_factory=dict)


@dataclass(frozen=True)
class Slider:
    """The live slider of a setting, which gives it its label.

    `now` is the exact frame at its value. While it moves, the browser shows the last of `frames`
    at or below it; keep them with `RenderContext.run`, so that they are sent once. Without
    frames, the view is asked again as it moves.
    """

    setting: str
    least: float
    most: float
    step: float
    now: Frame
    frames: Sequence[Frame] = ()
    # Seconds a frame when playing.
    pace: float = 0.08
    mark: tuple[float, str] | None = None
    hidden: bool = False


@dataclass(frozen=True)
class Picture:
    """During a drag, empty `panels` and a missing `slider` leave those parts as they were."""

    sentence: str
    board: Board | None = None
    readouts: Sequence[Readout] = ()
    notices: Sequence[Notice] = ()
    slider: Slider | None = None
    panels: Sequence[Panel] = ()
    downloads: Sequence[Download] = ()
    # Python that prints these numbers, given `selviz`, `np`, and the board's `X`, `y` and `window`.
    code: Callable[[], str] | None = None
    # Follows the sentence, unless the drawing tools are hidden.
    invitation: str = ""
    # Panels that only a lesson step can ask for, as they would crowd the page.
    lesson_panels: Sequence[Panel] = ()
