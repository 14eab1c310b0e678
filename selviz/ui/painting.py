"""One answer to the browser: ask the view for a picture, and send what changed."""

import logging
import time
from dataclasses import replace

import numpy as np

from selviz.sample import InputError
from selviz.scene.pages import OTHER_BOARD
from selviz.ui import teaching
from selviz.ui.courier import Courier, Heavy
from selviz.ui.session import Session
from selviz.views import wire
from selviz.views.charts import Spec
from selviz.views.context import RenderContext, Unfinished, WaitsForRelease
from selviz.views.hiding import withheld
from selviz.views.pages import view_of
from selviz.views.picture import UNDO, Action, Board, Notice, Picture, Table
from selviz.views.points import shown, unseen_notices

# Long work runs this long between answers, so that edits and other users get their turn.
SLICE_SECONDS = 0.15
DRAG_SLICE_SECONDS = 0.04


def answer(session: Session, courier: Courier, idle: bool) -> Spec:
    """`idle` when the browser has nothing to report, and only asks for what is still to come."""
    slot, stroke, sent = session.slot, session.stroke, courier.parts
    progress, stale, previous = None, False, session.picture
    try:
        picture = session.picture = _picture(session)
        session.pictured = session.scene
    except Unfinished as work:
        progress, stale = (work.name, work.share), work.picture is None
        so_far = work.picture and withheld(work.picture, session.hidden)
        picture = session.picture = so_far or _placeholder(session)
    parts = _parts(session, picture)
    if not stroke or "mirror" not in sent:
        parts["mirror"] = session.mirrored.of(session.own_desk, session.course)
    if stroke or (stale and previous):
        # What a drag or unfinished work leaves out stays as it was.
        parts = sent | parts
    # A slider's frames can be megabytes, so the picture goes first and they follow in a lull.
    frames_follow = not idle and "frames" in parts and not courier.has("frames", parts["frames"])
    if frames_follow:
        parts["frames"] = []
    download, session.download = session.download, None
    behind = session.script_is_behind()
    if behind:
        session.note_what_is_shown()
    status = {
        "client": session.client,
        "applied": session.applied,
        "recovered": session.mirrored.recovered,
        "page": session.page,
        "run": session.runs,
        "rerun": behind,
        "leaving": session.destination not in (None, session.page),
        "canUndo": bool(slot.past),
        "canRedo": bool(slot.future),
        "dragging": stroke is not None,
        "lifted": _lifted(session, picture.board),
        "progress": None if stroke else progress,
        "more": not stroke and (progress is not None or frames_follow),
        "stale": stale,
    }
    return courier.changes(parts) | {"status": status, "download": download}


def _picture(session: Session) -> Picture:
    dragging = session.stroke is not None
    deadline = time.perf_counter() + (DRAG_SLICE_SECONDS if dragging else SLICE_SECONDS)
    context = RenderContext(dragging, session.hover, session.cache, deadline)
    try:
        picture = view_of(session.page, session.scene).draw(session.scene, context)
    except Unfinished:
        raise
    except WaitsForRelease:
        raise Unfinished("", 0) from None
    except Exception as error:
        # The board must stay on screen whatever went wrong, or there would be no way to undo it.
        if isinstance(error, InputError):
            problem = str(error)
        else:
            logging.getLogger("selviz").exception("A view failed")
            problem = "This scene could not be drawn, which is a fault in selviz. Nothing is lost."
        picture = replace(_placeholder(session), notices=[Notice(problem, [UNDO], alert=True)])
    session.cache.job = None
    if picture.board:
        picture = replace(picture, notices=[*picture.notices, *unseen_notices(picture.board)])
    picture, course = withheld(picture, session.hidden), session.course
    on_its_page = course and course.page == session.page
    return teaching.taught(picture, course, context) if course and on_its_page else picture


def _placeholder(session: Session) -> Picture:
    """The bare points, so that drawing goes on while there is nothing else to show."""
    previous = session.picture or Picture("")
    if session.slot.name not in OTHER_BOARD:
        return Picture(previous.sentence)
    board = previous.board or Board(session.scene.data)
    if board.editable:
        board = Board(session.scene.data, tap=board.tap)
    return Picture(previous.sentence, board, previous.readouts)


def _parts(session: Session, picture: Picture) -> Spec:
    settings, board, slider = session.scene.settings, picture.board, picture.slider
    parts = wire.light_parts(picture, settings)
    heading, steps = "", []
    if course := session.course:
        heading = teaching.heading(course)
        steps = [action for action, _ in teaching.buttons(course, session.page).values()]
    parts["words"] = wire.words(picture.sentence, _notices(session, picture), heading, steps)
    if board:
        # While a point is moved the browser draws it, and the others are not sent again.
        lifted_from = session.stroke and session.stroke.lifted_from
        still = replace(board, data=lifted_from.data) if lifted_from else board
        hollow = None if lifted_from else board.hollow
        parts["points"] = Heavy((still.data, hollow), lambda: wire.points(still))
    if slider and slider.frames:
        hidden = session.hidden
        parts["frames"] = Heavy((slider.frames, hidden), lambda: wire.frames(slider, board, hidden))
    return parts


def _notices(session: Session, picture: Picture) -> list[Notice]:
    notices = [
        replace(notice, actions=[one for one in notice.actions if one != UNDO or session.slot.past])
        for notice in picture.notices
    ]
    if session.desk.refusal:
        notices.insert(0, Notice(session.desk.refusal, alert=True))
    # Beside a board there is room for them only under a table; the Share panel always has them.
    tabular = not picture.board or any(isinstance(panel, Table) for panel in picture.panels)
    tables = [
        Action(one.label, one.label) for one in picture.downloads if one.filename.endswith(".csv")
    ]
    if tables and tabular:
        last = notices.pop() if notices and not notices[-1].text else Notice("")
        notices.append(replace(last, actions=[*last.actions, *tables]))
    return notices


def _lifted(session: Session, board: Board | None) -> int | None:
    """Where the point being moved stands among those drawn."""
    stroke = session.stroke
    if not (board and stroke and stroke.lifted is not None):
        return None
    places = np.flatnonzero(shown(board.data) == stroke.lifted)
    return int(places[0]) if len(places) else None
