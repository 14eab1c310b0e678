"""The files that a lecturer is marking, and the table of their marks. None of it is backed up."""

from dataclasses import dataclass, field
from itertools import count

from selviz.picture import Notice, Picture, Readout, Table
from selviz.picture.controls import File
from selviz.picture.numbers import counted
from selviz.sample import InputError
from selviz.scene.gradebook import MARKED, Gradebook, MarkedFile, notes
from selviz.scene.homework import read_task
from selviz.scene.marks import total
from selviz.scene.stored import MAX_SCENE_BYTES, document_kind
from selviz.views.context import RenderContext, Unfinished

MAX_FILES = 1_000
TICKS = {True: "✓ ", False: "✗ ", None: ""}


@dataclass
class ClassWork:
    task_file: str = ""
    book: Gradebook | None = None
    # Their contents, by name.
    files: dict[str, bytes] = field(default_factory=dict)
    _rows: dict[str, MarkedFile] = field(default_factory=dict)

    def set_task(self, file: File) -> None:
        self.book, self.task_file, self._rows = Gradebook(read_task(file.content)), file.name, {}

    def add(self, file: File) -> None:
        """A file with another's name is numbered, unless it is the same file again."""
        name, content, _ = file
        if document_kind(content) == "marking":
            self.set_task(file)
            return
        size = len(content) + sum(map(len, self.files.values()))
        if len(self.files) == MAX_FILES or size > MAX_SCENE_BYTES:
            limit = f"{MAX_FILES:,} files and {MAX_SCENE_BYTES // 10**6} MB"
            raise InputError(f"Up to {limit} are marked here. For more, use selviz mark.")
        names = (f"{name} ({number})" if number > 1 else name for number in count(1))
        self.files[next(one for one in names if self.files.get(one, content) == content)] = content

    def rows(self, context: RenderContext | None = None) -> list[MarkedFile]:
        """With a context, it stops at the end of that slice of time."""
        assert self.book
        for name in self.files.keys() - self._rows.keys():
            if context and context.now() >= context.deadline:
                raise Unfinished("Marking", len(self._rows) / len(self.files))
            self._rows[name] = self.book.row(name, self.files[name])
        return [self._rows[name] for name in sorted(self.files)]

    def picture(self, context: RenderContext) -> Picture:
        if not self.book:
            given = f" {counted(len(self.files), 'handed-in file')} so far." * bool(self.files)
            return Picture(f"Give your marking file and the handed-in files.{given}")
        if not (rows := self.rows(context)):
            return Picture("Now give the files that your students handed in, all at once.")
        scores = [total(row.marks)[0] for row in rows if row.status == MARKED]
        readouts = [
            Readout("Marked", f"{len(scores):,}", f"of {counted(len(rows), 'file')}", id="marked")
        ]
        if scores and (most := total(self.book.blank)[1]):
            mean = f"{sum(scores) / len(scores):.1f}"
            readouts.append(Readout("Mean mark", mean, f"out of {most}", id="mean-mark"))
        return Picture(
            "Every mark is worked out afresh, from your task and the student's answers.",
            readouts=readouts,
            notices=[Notice(self.book.warning, alert=True)] if self.book.warning else [],
            panels=[Table("Marks", _columns(self.book, rows), id="marks")],
        )


def _columns(book: Gradebook, rows: list[MarkedFile]) -> dict[str, list[str]]:
    columns = {
        "name": [row.name for row in rows],
        "mark": ["{} of {}".format(*total(row.marks)) if row.marks else row.status for row in rows],
    }
    for title, _, marks in book.items(rows):
        columns[title] = [f"{TICKS[one.right]}{one.given}" if one else "" for one in marks]
    return columns | {"note": [*notes(rows)], "file": [row.file for row in rows]}
