"""What the panels of points and of scores share: taking a file in, and how it is read."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any
from weakref import ref

from selviz.engine.opening import open_document
from selviz.engine.panels import panel
from selviz.engine.panels.panel import as_named, attribute, button, note, problem
from selviz.engine.state import explained
from selviz.engine.tab import Tab
from selviz.picture.controls import Control, File
from selviz.scene.stored import document_kind

if TYPE_CHECKING:
    from selviz.files.question import Answers, Question
    from selviz.files.table import FileTable

MAX_PASTED_LETTERS = 5_000_000


@dataclass
class AppliedReading:
    """One reading of a file, and the array that it put in a scene. Undo may bring it back."""

    array: ref[Any]
    reading: Any  # of points, or of scores
    table: FileTable
    notes: Sequence[str] = ()

    @cached_property
    def question(self) -> Question:
        return self.reading.question(self.table)


@dataclass(eq=False)
class Upload:
    """A file given to a panel. Its table is kept so that it can be read another way."""

    name: str
    table: FileTable | None = None
    # Kept only if it has several sheets.
    content: bytes = b""
    # What stands between it and the scene.
    problem: str = ""
    question: Question | None = None
    made: list[AppliedReading] = field(default_factory=list)
    is_changing: bool = False

    @property
    def waits(self) -> bool:
        return bool(self.problem or self.question)

    def made_of(self, array: object) -> AppliedReading | None:
        return next((one for one in self.made if one.array() is array), None)

    def attempt(self, work: Callable[[], Question | None]) -> None:
        """Bad input becomes this file's problem, and the scene stays as it was."""
        try:
            self.question, self.problem = work(), ""
        except ModuleNotFoundError:
            raise
        except Exception as error:
            self.problem = explained(error)

    def dismiss(self) -> None:
        self.problem, self.question = "", None


# Reads an upload's table under these answers into the scene, or gives a question.
Read = Callable[[Upload, "Answers"], "Question | None"]


def load(tab: Tab, file: File, for_board: bool = False) -> Upload:
    upload = Upload(file.name)

    def parse() -> None:
        table = upload.table = tab.options.read_table(file.content, None, for_board)
        upload.content = file.content if len(table.sheets) > 1 else b""

    upload.attempt(parse)
    return upload


def intake(
    tab: Tab, id: str, label: str, help: str, take: Callable[[File], None], several: bool = False
) -> Iterator[Control]:
    """Upload or paste. A scene or lesson file simply opens."""

    def receive(file: File) -> None:
        if document_kind(file.content):
            open_document(tab.state, file.content)
        else:
            take(file)

    def pasted(text: str) -> None:
        receive(File("Pasted table", text.encode(errors="replace")))

    most, pastes = tab.options.most_file_bytes, tab.forms.get("pastes", False)
    kind: Any = "files" if several else "file"
    yield panel.field(f"{id}:file", kind, label, None, receive, help=help, most=most)
    switch = partial(tab.forms.__setitem__, "pastes")
    yield panel.field(f"{id}:pastes", "toggle", "Paste instead", pastes, switch)
    if pastes:
        most = MAX_PASTED_LETTERS
        yield panel.field(f"{id}:paste", "paste", "Table to read", None, pasted, most=most)


def reading_controls(
    tab: Tab, id: str, upload: Upload, made: AppliedReading | None, read: Read
) -> Iterator[Control]:
    """The file's problem or question; or else the reading on screen, and a way to change it."""

    def reread(table: FileTable, answers: Answers) -> None:
        def work() -> Question | None:
            sheet, upload.table = answers.get("sheet"), table
            if sheet not in (None, table.sheet):
                upload.table = tab.options.read_table(upload.content, sheet, False)
            return read(upload, answers)

        upload.attempt(work)

    question, table = upload.question, upload.table
    if upload.problem:
        yield problem(f"{upload.name}: {upload.problem}")
    elif question:
        yield Control("", "question", f"{upload.name}: {question.text}", None)
    elif made:
        yield note(f"{upload.name}: {made.reading.sentence}.")
        yield attribute(f"{id}-change", "toggle", "Change how it is read", upload, "is_changing")
    if made and upload.is_changing and not question:
        question, table = made.question, made.table
    if question and table:
        yield from _question_controls(tab, id, question, table, reread)
    elif table and upload.problem and len(table.sheets) > 1:
        sheets, turn = as_named(table.sheets), lambda sheet: reread(table, {"sheet": sheet})
        yield panel.field(f"{id}-sheet", "menu", "Sheet", table.sheet, turn, options=sheets)
    if upload.waits:
        yield button(f"{id}-dismiss", "Dismiss", upload.dismiss)
    elif made and made.notes:
        yield note(*(f"{one}." for one in made.notes))


def _question_controls(
    tab: Tab,
    id: str,
    question: Question,
    table: FileTable,
    reread: Callable[[FileTable, Answers], None],
) -> Iterator[Control]:
    """What is in doubt comes first, then the rows as they would be read, then all other choices."""
    from selviz.files.formats import with_labels

    def answer(keyword: str, value: object) -> None:
        reread(table, question.answer(keyword, value))

    def add_labels(file: File) -> None:
        reread(
            with_labels(table, tab.options.read_table(file.content, None, False)), question.given
        )

    menus = [
        panel.field(
            f"{id}-{one.keyword}",
            "menu",
            one.label,
            one.value,
            partial(answer, one.keyword),
            options=one.options,
        )
        for one in question.fields
    ]
    asked = sum(one.keyword in question.asked for one in question.fields)
    if "labels" in question.asked:
        label, most = "A file of the true labels", tab.options.most_file_bytes
        yield panel.field(f"{id}-labels", "file", label, None, add_labels, most=most)
    yield from menus[:asked]
    if asked:
        accept = partial(reread, table, question.accept())
        yield button(f"{id}-accept", "Read it this way", accept, primary=True)
    yield Control("", "grid", "The first rows", question.preview)
    yield from menus[asked:]
