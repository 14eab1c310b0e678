"""Marking a class's files. While this is open, the stage shows the table of marks."""

from collections.abc import Iterator
from functools import partial

from selviz.engine.class_work import ClassWork
from selviz.engine.opening import open_for_review
from selviz.engine.panels.panel import Panel, button, field, note
from selviz.engine.tab import Tab
from selviz.picture import Download
from selviz.picture.controls import Control
from selviz.scene.homework import read_hand_in
from selviz.scene.stored import MAX_SCENE_BYTES

TASK_HELP = "If no question asks for a number, your homework file or lesson file will do."


def _controls(tab: Tab) -> Iterator[Control]:
    state, work = tab.state, tab.state.class_work
    most = min(MAX_SCENE_BYTES, tab.options.most_file_bytes)
    yield field(
        "marking:task", "file", "Marking file", None, work.set_task, most=most, help=TASK_HELP
    )
    if work.task_file:
        yield note(f"Marking against {work.task_file}.")
    yield field("marking:files", "files", "Handed-in files", None, work.add, most=most)
    if not work.files:
        return

    def look_at(file: str) -> None:
        open_for_review(state, read_hand_in(work.files[file]))

    files = {file: file for file in sorted(work.files)}
    yield field("marking:open", "menu", "Open one student's work", None, look_at, options=files)
    if book := work.book:
        # Excel takes a file for UTF-8 only if it starts with this mark.
        table = Download("Marks", "marks.csv", lambda: "\ufeff" + book.csv(work.rows()))
        yield button("marking:csv", "Save the marks (CSV)", partial(tab.save, table), primary=True)
    yield button("marking:clear", "Start again", partial(setattr, state, "class_work", ClassWork()))


MARKING = Panel("marking", "Mark", _controls, lambda state: state.page == "lessons")
