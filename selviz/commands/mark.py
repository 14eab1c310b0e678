"""Mark handed-in homework against your own task, and write one row for each file.

Exits with 0 if every file was marked, 1 if some row says why it was not, and 2 if the task or the
output cannot be used.
"""

import argparse
import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qs

from selviz.files.write import csv_text
from selviz.picture.numbers import counted
from selviz.sample import InputError
from selviz.scene.homework import Marking, Work, is_same_task, read_hand_in, read_task
from selviz.scene.links import read_link
from selviz.scene.marks import Mark, Marker, total
from selviz.scene.stored import MAX_SCENE_BYTES, document_kind, scene_file

MARKED = "marked"


@dataclass
class MarkedFile:
    file: str
    name: str = ""
    status: str = MARKED
    note: str = ""
    marks: list[list[Mark]] = field(default_factory=list)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "task",
        metavar="TASK",
        help="your marking file, homework file, lesson file or homework link",
    )
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="handed-in files, or folders of them"
    )
    parser.add_argument("-o", "--output", type=Path, help="a CSV file; default: print it")


def run(arguments: argparse.Namespace) -> int:
    output, files = arguments.output, _files(arguments.files, arguments.output)
    if output and output.is_file() and document_kind(_read(output)):
        raise InputError(f"{output} is a selviz file, which the marks would overwrite.")
    try:
        marking = read_task(_task_content(arguments.task))
        marker = Marker(marking)
    except InputError as error:
        raise InputError(f"{arguments.task:.80}: {error}") from None
    rows = [_row(file, marking, marker) for file in files]
    _note_doubtful_names(rows)
    text = csv_text(_columns(rows, marker.marks([Work() for _ in marking.task.steps])))
    if output:
        try:
            # Excel takes a file for UTF-8 only if it starts with the mark that "sig" writes.
            output.write_text(text, "utf-8-sig", "replace", newline="")
        except OSError as error:
            raise InputError(f"{output} cannot be written: {error.strerror}.") from None
    else:
        sys.stdout.buffer.write(text.encode(errors="replace"))
    done = sum(row.status == MARKED for row in rows)
    print(f"Marked {done} of {counted(len(rows), 'file')}.", file=sys.stderr)
    if unmarked := marker.numbers_without_answer():
        advice = "Give the marking file as TASK to have them marked."
        print(f"Numbers with no right answer: {unmarked}. {advice}", file=sys.stderr)
    return 0 if done == len(rows) else 1


def _files(paths: list[Path], output: Path | None) -> list[Path]:
    """A folder stands for every file under it, so that one of the wrong kind gets its row."""
    found = []
    for path in paths:
        inside = sorted(path.rglob("[!.]*")) if path.is_dir() else []
        found += [one for one in inside if one.is_file()] or [path]
    unique = {file.resolve(): file for file in found}
    return [file for place, file in unique.items() if not output or place != output.resolve()]


def _task_content(task: str) -> bytes:
    if token := parse_qs(task.partition("?")[2]).get("scene"):
        return scene_file(*read_link(token[0]))
    return _read(Path(task))


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(MAX_SCENE_BYTES + 1)
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror}.") from None


def _row(file: Path, marking: Marking, marker: Marker) -> MarkedFile:
    row = MarkedFile(str(file))
    try:
        content = _read(file)
        if (kind := document_kind(content)) not in (None, "hand-in"):
            return MarkedFile(
                row.file, "", "not handed in", f"It is a {kind} file, not made by “Hand in”."
            )
        hand_in = read_hand_in(content)
        row.name = hand_in.name
        if is_same_task(marking.task, hand_in.task):
            row.marks = marker.marks(hand_in.work)
        else:
            first = hand_in.task.steps[0]
            words = first.text or first.settings.get("task") or hand_in.task.title
            row.status, row.note = "another task", f"Its task is “{words!s:.80}”."
    except InputError as error:
        row.status, row.note = "damaged", str(error)
    return row


def _note_doubtful_names(rows: list[MarkedFile]) -> None:
    marked = [(row, " ".join(row.name.casefold().split())) for row in rows if row.marks]
    counts = Counter(name for _, name in marked)
    for row, name in marked:
        if not name:
            row.note = "It gives no name."
        elif counts[name] > 1:
            row.note = f"{counts[name]} files have this name."


def _columns(rows: list[MarkedFile], blank: list[list[Mark]]) -> dict[str, list[object]]:
    """`blank` has the marks of a student who did nothing, and so names every item."""
    columns: dict[str, list[object]] = {
        "file": [_as_text(row.file) for row in rows],
        "name": [_as_text(row.name) for row in rows],
        "status": [row.status for row in rows],
        "mark": [total(row.marks)[0] if row.marks else None for row in rows],
        "out of": [total(row.marks)[1] if row.marks else None for row in rows],
        "note": [_as_text(row.note) for row in rows],
    }
    for step, items in enumerate(blank):
        for index, item in enumerate(items):
            title = f"step {step + 1} {item.item}" if len(blank) > 1 else item.item
            marks = [row.marks[step][index] if row.marks else None for row in rows]
            columns[title] = [mark and _as_text(mark.given) for mark in marks]
            if item.right is not None:
                columns[f"{title} mark"] = [mark and int(bool(mark.right)) for mark in marks]
    return columns


def _as_text(text: str) -> str:
    """`csv_text` guards formulas. A spreadsheet would also alter 007 and 1/3, and a terminal
    would obey control characters.
    """
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\s]+", " ", text).strip()
    is_plain_number = re.fullmatch(r"-?(0|[1-9]\d{0,10})(\.\d{1,10})?", text)
    is_altered = re.fullmatch(r"[.(]?\d[\d\W]*([eE][-+]?\d+)?", text) and not is_plain_number
    return f"'{text}" if is_altered else text
