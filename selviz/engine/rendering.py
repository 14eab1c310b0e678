"""Asks the open view for its picture, a slice of time at once, and adds what a lesson says."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from selviz.engine.draft import SPOTS_PAGE, with_spot_tool
from selviz.engine.lessons import with_lesson
from selviz.engine.sheet import with_spots
from selviz.engine.state import State, explained
from selviz.picture import UNDO, Board, Notice, Picture
from selviz.picture.hiding import withheld
from selviz.picture.markers import unseen_notices
from selviz.scene import Scene
from selviz.views.common.sources import truth_layers
from selviz.views.context import HoverSpot, RenderContext, Unfinished, ViewCache, WaitsForRelease
from selviz.views.pages import controls_of
from selviz.views.view import Draw

# Long work runs this long between answers, so that edits and other users get their turn.
SLICE_SECONDS = 0.15
DRAG_SLICE_SECONDS = 0.07
# After this many slow updates in a row, the view waits for the end of the drag.
MOST_OVERRUNS = 3


class ViewId(NamedTuple):
    """What a picture is of, apart from its scene."""

    page: str = ""
    # The values of the heading's controls, and the place in a lesson.
    chosen: tuple[object, ...] = ()
    step: object = None


@dataclass
class Renderer:
    slice_seconds: float = SLICE_SECONDS
    cache: ViewCache = field(default_factory=ViewCache)
    # A host's own pictures, by page.
    draws: dict[str, Draw] = field(default_factory=dict)
    hover: HoverSpot | None = None
    # The scene whose long work the user stopped.
    stopped: Scene | None = None

    # The last picture, and what it is of.
    picture: Picture = field(default_factory=lambda: Picture(""))
    view_id: ViewId = field(default_factory=ViewId)
    # Its scene, or None if the picture is a placeholder or unfinished.
    scene: Scene | None = None
    progress: tuple[str, float] | None = None
    is_placeholder: bool = False

    def render(self, state: State) -> Picture:
        stroke = state.stroke
        if not stroke:
            self._turn_to(_view_id(state))
        seconds = (
            DRAG_SLICE_SECONDS if stroke else 0 if self.is_stopped(state) else self.slice_seconds
        )
        context = RenderContext(bool(stroke), self.hover, self.cache, own_model=state.own_model)
        context.deadline = context.now() + seconds
        drawn = self._draw(state, context)
        if stroke:
            stroke.overruns = 0 if drawn else stroke.overruns + 1
        self.is_placeholder = drawn is None
        self.scene = state.scene if drawn and not self.progress else None
        picture = withheld(drawn or self._placeholder(state), state.hidden)
        if state.drafting and state.page == SPOTS_PAGE:
            picture = with_spots(with_spot_tool(picture), state.scene.settings.spots)
        lesson = state.lesson_here
        self.picture = with_lesson(picture, lesson, state.hidden, context) if lesson else picture
        return self.picture

    def is_of(self, state: State) -> bool:
        return self.scene is state.scene and self.view_id == _view_id(state)

    def is_stopped(self, state: State) -> bool:
        return self.stopped is state.scene

    def has_stopped(self, state: State) -> bool:
        """Whether there is work left, which the user stopped."""
        return self.progress is not None and self.is_stopped(state)

    def _turn_to(self, view_id: ViewId) -> None:
        if view_id.page != self.view_id.page:
            self.cache = ViewCache()
        if view_id != self.view_id:
            self.view_id, self.picture, self.hover, self.stopped = view_id, Picture(""), None, None

    def _draw(self, state: State, context: RenderContext) -> Picture | None:
        """None while there is nothing new to show."""
        self.progress = None
        if state.stroke and state.stroke.overruns >= MOST_OVERRUNS:
            return None
        try:
            draw = self.draws.get(state.page) or state.view.draw
            marks = state.class_work
            picture = marks.picture(context) if state.is_marking else draw(state.scene, context)
        except WaitsForRelease:
            return None
        except Unfinished as work:
            self.progress = work.name, work.share
            return work.picture
        except ModuleNotFoundError:
            raise
        except Exception as error:
            # The board must stay on screen whatever went wrong, or nothing could be undone.
            notices = [Notice(explained(error), [UNDO], alert=True)]
            picture = replace(self._placeholder(state), readouts=(), notices=notices)
        self.cache.job = None
        unseen = unseen_notices(picture.board) if picture.board else []
        return replace(picture, notices=[*picture.notices, *unseen])

    def _placeholder(self, state: State) -> Picture:
        """The bare points, so that drawing goes on while there is nothing else to show."""
        last, board = self.picture, self.picture.board
        if state.view.uses_points and (board is None or board.editable):
            # It may be the truth that is being dragged.
            data, layers = state.scene.data, board.layers if board else ()
            was_shown = any(one.id == "truth" for one in layers)
            truth = truth_layers(data) if was_shown else []
            board = Board(data, truth, tap=board.tap if board else None)
        return Picture(last.sentence, board, () if self.is_stopped(state) else last.readouts)


def _view_id(state: State) -> ViewId:
    chosen = tuple(one.value for one in controls_of(state.page, state.scene) if one.in_heading)
    lesson = state.lesson
    return ViewId(
        state.page, chosen, lesson and (lesson.lesson.title, lesson.index, lesson.revealed)
    )
