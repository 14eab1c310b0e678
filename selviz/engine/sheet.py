"""The answer sheet on the stage: spots to call, questions, a name, and handing in."""

import re
from dataclasses import replace
from typing import Literal

import numpy as np
from msgspec import Struct, ValidationError, convert, json, to_builtins

from selviz.engine.history import changed_settings
from selviz.engine.progress import LessonProgress
from selviz.engine.state import State
from selviz.picture import Board, Download, Picture
from selviz.picture.layers import Layer, Marks, Text
from selviz.picture.palette import FOCUS
from selviz.sample import InputError
from selviz.scene import Point
from selviz.scene.data import MAX_NAME
from selviz.scene.homework import HandIn, Work
from selviz.scene.questions import MAX_ANSWER_LETTERS, SPOT_NAMES, typed_number
from selviz.scene.settings.board import NO_HOMEWORK
from selviz.scene.stored import VERSION, Name, store_points

# Ids on the sheet begin with this.
PREFIX = "sheet:"
HAND_IN = f"{PREFIX}hand-in"


class SheetRow(Struct):
    id: str
    kind: Literal["call", "number", "sentence", "name"]
    label: str
    value: str
    note: str = ""
    # Given only for work that was handed in.
    right: bool | None = None
    letters: int = MAX_ANSWER_LETTERS


class Sheet(Struct, rename="camel"):
    rows: list[SheetRow]
    calls: list[tuple[str, str]]
    locked: bool
    # The id of the button that hands in, if there is one, and the words beside it.
    hand_in: str | None
    note: str


def sheet(state: State) -> Sheet | None:
    if not (progress := state.lesson_here):
        return None
    settings, review, work = progress.start.settings, progress.review, _answers(state, progress)
    right = {mark.item: mark.right for mark in review.marks[progress.index]} if review else {}
    rows = []
    for name in SPOT_NAMES[: len(settings.spots)]:
        id, verdict = f"{PREFIX}calls:{name}", right.get(f"spot {name}")
        rows.append(SheetRow(id, "call", f"Spot {name}", work.calls.get(name, ""), "", verdict))
    for number, question in enumerate(settings.questions, start=1):
        text = work.answers.get(str(number), "")
        note = _reading(text) if question.kind == "number" else ""
        id, verdict = f"{PREFIX}answers:{number}", right.get(f"question {number}")
        rows.append(SheetRow(id, question.kind, question.text, text, note, verdict))
    steps = len(progress.lesson.steps)
    hands_in = progress.is_homework and not review and progress.index + 1 == steps
    note = f"Saves your work{f' on all {steps} steps' * (steps > 1)} as one file, for you to send."
    if blank := sum(not row.value.strip() for row in rows):
        note += f" Not answered yet: {blank}."
    if hands_in:
        rows.append(
            SheetRow(f"{PREFIX}name", "name", "Your name", state.backup.name, letters=MAX_NAME)
        )
    negative, positive = progress.start.data.class_names
    calls = [("+", positive), ("-", negative), ("?", "don't know")]
    return Sheet(rows, calls, bool(review), HAND_IN if hands_in else None, note) if rows else None


def reply(state: State, id: str, value: object) -> None:
    """To a row of the sheet. One that has gone from the screen is passed over."""
    shown, progress = sheet(state), state.lesson
    if not (shown and progress) or shown.locked or id not in [row.id for row in shown.rows]:
        return
    _, field, *key = id.split(":")
    try:
        if field == "name":
            state.backup.name = convert(value, Name)
        else:
            work = to_builtins(_answers(state, progress))
            work[field] = work.get(field, {}) | {key[0]: value}
            state.backup.keep_answers(progress.task, convert(work, Work))
    except ValidationError as error:
        raise InputError(f"That answer cannot be kept: {error}.") from None


def hand_in(state: State) -> Download:
    progress, name = state.lesson, state.backup.name.strip()
    if not progress or not progress.is_homework or progress.review:
        raise InputError("There is no homework open to hand in.")
    if not name:
        raise InputError("Type your name first.")
    work = [_work(state, progress, index) for index in range(len(progress.lesson.steps))]
    content = json.encode(HandIn("selviz-hand-in", VERSION, name, work, progress.lesson))
    stem = re.sub(r"\W+", "-", name).strip("-")[:40]
    return Download("Hand in", f"homework-{stem or 'student'}.json", content.decode)


def with_spots(picture: Picture, spots: tuple[Point, ...]) -> Picture:
    board = picture.board
    if not (board and spots):
        return picture
    layers = [
        *board.layers,
        Marks(spots, "diamond", FOCUS, 15, name="spots", id="spots"),
        *_letters(spots, board),
    ]
    return replace(picture, board=replace(board, layers=layers))


def _letters(spots: tuple[Point, ...], board: Board) -> list[Layer]:
    """Each stands beside its spot, on the side that faces the middle of the window."""
    window = board.data.window
    middle, gap = window.corner + window.size / 2, 0.028 * window.size
    places = np.add(spots, np.where(np.less_equal(spots, middle), gap, -gap)).tolist()
    return [Text(tuple(at), name) for name, at in zip(SPOT_NAMES, places, strict=False)]


def _answers(state: State, progress: LessonProgress) -> Work:
    review = progress.review
    return review.hand_in.work[progress.index] if review else state.backup.answers(progress.task)


def _reading(text: str) -> str:
    """How a typed number will be taken, where that is not plain."""
    try:
        number = f"{float(typed_number(text)):.10g}"
    except InputError as error:
        return str(error) if text.strip() else ""
    return f"Read as {number}." if re.search("[,%/]", text) else ""


def _work(state: State, progress: LessonProgress, index: int) -> Work:
    if index != progress.index:
        progress = progress.at(index)
        state.backup.resume_work(progress)
    start, scene, work = progress.start, progress.scene, _answers(state, progress)
    changed = changed_settings(start, scene) - NO_HOMEWORK.keys()
    work.settings = {name: getattr(scene.settings, name) for name in sorted(changed)}
    # Even unchanged points are sent, as the start may be the student's own copy of the task.
    if scene.data.origin != "sampled" or scene.data.digest != start.data.digest:
        work.points = store_points(scene.data)
    return work
