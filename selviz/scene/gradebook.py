"""A class's handed-in files, marked against one task: a row for each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from selviz.files.write import csv_text
from selviz.sample import InputError
from selviz.scene.homework import Marking, Work, is_same_task, read_hand_in
from selviz.scene.marks import Mark, Marker, total
from selviz.scene.stored import document_kind

MARKED = "marked"


@dataclass
class MarkedFile:
    file: str
    name: str = ""
    status: str = MARKED
    note: str = ""
    marks: list[list[Mark]] = field(default_factory=list)


class Gradebook:
    def __init__(self, marking: Marking) -> None:
        self.marking, self.marker = marking, Marker(marking)
        # The marks of a student who did nothing, which name every item.
        self.blank = self.marker.marks([Work() for _ in marking.task.steps])
        unmarked = len(marking.numbers_asked - self.marker.answers.keys())
        advice = f"Numbers with no right answer: {unmarked}. Give the marking file to mark them."
        self.warning = advice if unmarked else ""

    def row(self, file: str, content: bytes) -> MarkedFile:
        if (kind := document_kind(content)) not in (None, "hand-in"):
            return MarkedFile(
                file, "", "not handed in", f"It is a {kind} file, not made by “Hand in”."
            )
        row = MarkedFile(file)
        try:
            hand_in = read_hand_in(content)
            row.name = hand_in.name
            if is_same_task(self.marking.task, hand_in.task):
                row.marks = self.marker.marks(hand_in.work)
                row.note = "It was saved as unfinished." * hand_in.unfinished
            else:
                first = hand_in.task.steps[0]
                words = first.text or first.settings.get("task") or hand_in.task.title
                row.status, row.note = "another task", f"Its task is “{words!s:.80}”."
        except InputError as error:
            row.status, row.note = "damaged", str(error)
        return row

    def items(self, rows: Sequence[MarkedFile]) -> Iterator[tuple[str, bool, list[Mark | None]]]:
        """For each thing that was asked: its title, whether it counts, and every row's mark."""
        for step, items in enumerate(self.blank):
            for index, item in enumerate(items):
                title = f"step {step + 1} {item.item}" if len(self.blank) > 1 else item.item
                marks = [row.marks[step][index] if row.marks else None for row in rows]
                yield title, item.right is not None, marks

    def csv(self, rows: Sequence[MarkedFile]) -> str:
        columns: dict[str, list[object]] = {
            "file": [_as_text(row.file) for row in rows],
            "name": [_as_text(row.name) for row in rows],
            "status": [row.status for row in rows],
            "mark": [total(row.marks)[0] if row.marks else None for row in rows],
            "out of": [total(row.marks)[1] if row.marks else None for row in rows],
            "note": [_as_text(note) for note in notes(rows)],
        }
        for title, counts, marks in self.items(rows):
            columns[title] = [mark and _as_text(mark.given) for mark in marks]
            if counts:
                columns[f"{title} mark"] = [mark and int(bool(mark.right)) for mark in marks]
        return csv_text(columns)


def notes(rows: Sequence[MarkedFile]) -> Iterator[str]:
    names = [" ".join(row.name.casefold().split()) if row.marks else None for row in rows]
    counts = Counter(names)
    for row, name in zip(rows, names, strict=True):
        doubt = "It gives no name." if name == "" else ""
        if name and counts[name] > 1:
            doubt = f"{counts[name]} files have this name."
        yield f"{row.note} {doubt}".strip()


def _as_text(text: str) -> str:
    """`csv_text` guards formulas. A spreadsheet would also alter 007 and 1/3, and a terminal
    would obey control characters.
    """
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\s]+", " ", text).strip()
    is_plain_number = re.fullmatch(r"-?(0|[1-9]\d{0,10})(\.\d{1,10})?", text)
    is_altered = re.fullmatch(r"[.(]?\d[\d\W]*([eE][-+]?\d+)?", text) and not is_plain_number
    return f"'{text}" if is_altered else text
