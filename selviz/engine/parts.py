"""The picture and what surrounds it, as the named parts that the stage paints."""

from dataclasses import replace
from typing import Any

import numpy as np

from selviz.engine import lessons
from selviz.engine.diff import LazyPart
from selviz.engine.sheet import sheet
from selviz.engine.state import State
from selviz.picture import UNDO, Action, Board, Notice, Picture, Table, wire
from selviz.picture.hiding import is_hidden, show_in
from selviz.picture.markers import shown


def picture_parts(state: State, picture: Picture) -> dict[str, Any]:
    board, slider, hidden = picture.board, picture.slider, state.hidden
    parts = wire.light_parts(picture, state.scene.settings)
    heading = lessons.heading(state)
    notices = _notices(state, picture)
    parts["words"] = wire.words(picture.sentence, notices, heading, lessons.shown_buttons(state))
    if (progress := state.lesson_here) and not progress.is_exercise:
        parts["step"] = {"focused": progress.step.show is not None}
    if answers := sheet(state):
        parts["sheet"] = answers
    if board:
        # While a point is moved the browser draws it, and the others are not sent again.
        lifted_from = state.stroke and state.stroke.lifted_from
        still = replace(board, data=lifted_from.data) if lifted_from else board
        hollow = None if lifted_from else board.hollow
        if show := show_in(hidden):
            parts["tools"] = show.tools
        parts["points"] = LazyPart((still.data, hollow), lambda: wire.points(still))
    if slider and slider.frames:
        inputs = slider.frames, *hidden
        parts["frames"] = LazyPart(inputs, lambda: wire.frames(slider, board, hidden))
    return parts


def lifted(state: State, board: Board | None) -> int | None:
    """Where the point being moved stands among those drawn."""
    stroke = state.stroke
    if not (board and stroke and stroke.lifted is not None):
        return None
    places = np.flatnonzero(shown(board.data) == stroke.lifted)
    return int(places[0]) if len(places) else None


def _notices(state: State, picture: Picture) -> list[Notice]:
    can_undo = state.opened.latest(state.page, state.opened.past)
    notices = [
        replace(notice, actions=[one for one in notice.actions if one != UNDO or can_undo])
        for notice in picture.notices
    ]
    if state.refusal:
        notices.insert(0, Notice(state.refusal, alert=True))
    # Beside a board there is room for them only under a table; Share always has them.
    tabular = not picture.board or any(isinstance(panel, Table) for panel in picture.panels)
    tables = [
        Action(f"file:{download.filename}", download.label)
        for download in picture.downloads
        if download.filename.endswith(".csv")
    ]
    if tables and tabular and not is_hidden("file", state.hidden):
        last = notices.pop() if notices and not notices[-1].text else Notice("")
        notices.append(replace(last, actions=[*last.actions, *tables]))
    return notices
