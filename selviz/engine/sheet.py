"""The answer sheet on the stage: spots to call, questions, a name, and handing in."""

import re
from dataclasses import replace
from typing import Literal

import numpy as np
from msgspec import Struct, ValidationError, convert, json

from selviz.engine.history import changed_settings
from selviz.engine.progress import LessonProgress
from selviz.engine.state import State
from selviz.picture import Action, Board, Download, Notice, Picture
from selviz.picture.layers import Layer, Marks, Text
from selviz.picture.palette import FOCUS
from selviz.sample import InputError
from selviz.scene import Point
from selviz.scene.challenges import are_met
from selviz.scene.data import MAX_NAME
from selviz.scene.homework import HandIn, Work
from selviz.scene.questions import MAX_ANSWER_LETTERS, SPOT_NAMES, typed_number
from selviz.scene.settings.board import NO_HOMEWORK
from selviz.scene.stored import VERSION, Name, store_points

# Ids on the sheet begin with this.
PREFIX = "sheet:"
NAME, HAND_IN, SPOTS = "sheet:name", "sheet:hand-in", "sheet:spots"
SAVE, OPEN = "sheet:save", "sheet:open"


class SheetRow(Struct):
    id: str
    kind: Literal["call", "number", "sentence", "name"]
    label: str
    value: str
    note: str = ""
    # Given only for work that was handed in.
    right: bool | None = None
    letters: int = MAX_ANSWER_LETTERS


class Sheet(Struct):
    rows: list[SheetRow]
    calls: list[tuple[str, str]]
    locked: bool
    # Whether it can be saved. It can be handed in where it asks for a name.
    due: bool
    note: str


def sheet(state: State) -> Sheet | None:
    if not (progress := state.lesson_here):
        return None
    rows, last, due = _rows(progress), len(progress.lesson.steps) - 1, progress.is_due
    note = ""
    if due and progress.index == last:
        steps = f" on all {last + 1} steps" if last else ""
        note = f"Saves your work{steps} as one file, for you to send.{_left_to_do(state, progress)}"
        rows.append(SheetRow(NAME, "name", "Your name", state.backup.name, letters=MAX_NAME))
    negative, positive = progress.start.data.class_names
    calls = [("+", positive), ("-", negative), ("?", "don't know")]
    return Sheet(rows, calls, bool(progress.review), due, note) if rows or due else None


def reply(state: State, id: str, value: object) -> None:
    """To a row of the sheet. One that has gone from the screen is passed over."""
    shown, progress = sheet(state), state.lesson
    if not (shown and progress) or shown.locked or id not in [row.id for row in shown.rows]:
        return
    try:
        if id == NAME:
            state.backup.name = convert(value, Name)
        else:
            progress.opened.answers |= Work.of({id.rpartition(":")[2]: value}).replies
            if id.startswith(f"{PREFIX}calls"):
                progress.spots_over = progress.scene.data
    except ValidationError as error:
        raise InputError(f"That answer cannot be kept: {error}.") from None


def hand_in(state: State, button: str = HAND_IN) -> Download:
    progress, name, unfinished = state.lesson, state.backup.name.strip(), button == SAVE
    if not (progress and progress.is_due):
        raise InputError("There is no homework open to hand in.")
    if not (name or unfinished):
        raise InputError("Type your name first.")
    work = list(map(_work, state.steps()))
    file = HandIn("selviz-hand-in", VERSION, name, work, progress.lesson, unfinished)
    progress.handed_in = progress.handed_in if unfinished else progress.work
    stem = re.sub(r"\W+", "-", name).strip("-")[:40] or "student"
    filename = "unfinished-homework.json" if unfinished else f"homework-{stem}.json"
    return Download("Hand in", filename, json.encode(file).decode)


def with_spots(picture: Picture, spots: tuple[Point, ...]) -> Picture:
    """Each letter stands beside its spot, on the side that faces the middle of the window."""
    board = picture.board
    if not (board and spots):
        return picture
    window = board.data.window
    middle, gap = window.corner + window.size / 2, 0.028 * window.size
    places = np.add(spots, np.where(np.less_equal(spots, middle), gap, -gap)).tolist()
    letters = (Text(tuple(at), name) for name, at in zip(SPOT_NAMES, places, strict=False))
    marks = Marks(spots, "diamond", FOCUS, 15, name="spots", id="spots")
    return replace(picture, board=replace(board, layers=[*clear_of(spots, board), marks, *letters]))


def clear_of(spots: tuple[Point, ...], board: Board) -> list[Layer]:
    """The board's layers, less any words that would cover a spot."""
    room = board.data.window.size * (0.15, 0.05)
    return [
        one
        for one in board.layers
        if not (isinstance(one, Text) and (abs(np.subtract(one.at, spots)) < room).all(1).any())
    ]


def with_spots_to_call(picture: Picture, progress: LessonProgress) -> Picture:
    """They are marked on the task's own points, so they are never shown among any others."""
    spots, start, data = progress.start.settings.spots, progress.start.data, progress.scene.data
    if not spots or (np.array_equal(data.X, start.X) and np.array_equal(data.y, start.y)):
        return with_spots(picture, spots)
    shown = progress.spots_over is data
    switch = Action(SPOTS, "Back to the drawing" if shown else "Show the spots")
    text = "The spots ask about the points that the task started with."
    picture = replace(picture, notices=[*picture.notices, Notice(text, [switch], alert=True)])
    if not shown:
        return picture
    return with_spots(replace(picture, board=Board(start, editable=False)), spots)


def _rows(progress: LessonProgress) -> list[SheetRow]:
    settings, review, answers = progress.start.settings, progress.review, progress.opened.answers
    right = {mark.item: mark.right for mark in review.marks[progress.index]} if review else {}
    rows = []
    for name in SPOT_NAMES[: len(settings.spots)]:
        id, verdict = f"{PREFIX}calls:{name}", right.get(f"spot {name}")
        rows.append(SheetRow(id, "call", f"Spot {name}", answers.get(name, ""), "", verdict))
    for number, question in enumerate(settings.questions, start=1):
        text = answers.get(str(number), "")
        note = _reading(text) if question.kind == "number" else ""
        id, verdict = f"{PREFIX}answers:{number}", right.get(f"question {number}")
        rows.append(SheetRow(id, question.kind, question.text, text, note, verdict))
    return rows


def _left_to_do(state: State, last: LessonProgress) -> str:
    """Blank answers on every step, and unmet goals on those that are out of sight."""
    if last.left_elsewhere is None:
        last.left_elsewhere = {
            one.index + 1: _blanks(one) + (not are_met(one.goals, one.start, one.scene.data))
            for one in state.steps()[:-1]
        }
    left = last.left_elsewhere | {last.index + 1: _blanks(last)}
    if not (steps := [str(step) for step, count in left.items() if count]):
        return ""
    where = f", on step{'s' * (len(steps) > 1)} {', '.join(steps)}" if last.index else ""
    return f" Not answered yet: {sum(left.values())}{where}."


def _blanks(progress: LessonProgress) -> int:
    return sum(not row.value.strip() for row in _rows(progress))


def _reading(text: str) -> str:
    """How a typed number will be taken, where that is not plain."""
    try:
        number = f"{float(typed_number(text)):.10g}"
    except InputError as error:
        return str(error) if text.strip() else ""
    return f"Read as {number}." if re.search("[,%/]", text) else ""


def _work(progress: LessonProgress) -> Work:
    start, scene, work = progress.start, progress.scene, Work.of(progress.opened.answers)
    changed = changed_settings(start, scene) - NO_HOMEWORK.keys()
    work.settings = {name: getattr(scene.settings, name) for name in sorted(changed)}
    # Even unchanged points are sent, as the start may be the student's own copy of the task.
    if scene.data.origin != "sampled" or scene.data.digest != start.data.digest:
        work.points = store_points(scene.data)
    return work
