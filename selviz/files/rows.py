"""Reading columns as values, while keeping account of the rows that are left out."""

from contextlib import suppress
from copy import copy
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from selviz.files import cells
from selviz.files.errors import ChoiceError, quoted
from selviz.files.table import Column, FileTable, Texts, in_parallel
from selviz.sample import MAX_COORDINATE, Bools, Floats, InputError, Ints


class Rows:
    """The rows of a table that have a value in every column read so far."""

    def __init__(self, table: FileTable, decimal: str | None) -> None:
        if decimal not in (None, ".", ","):
            raise InputError(f'decimal must be "." or ","; got {decimal!r}.')
        self.table, self.decimal = table, decimal
        self.kept = np.ones(len(table.columns[0].text), dtype=bool)
        self.left_out: list[str] = []
        self._faults: list[tuple[Column, Bools, str]] = []
        self._parsed: dict[Column, tuple[Floats, Bools | None, str]] = {}

    def copy(self) -> "Rows":
        """For trying a reading that may be dropped."""
        twin = copy(self)
        twin.kept, twin.left_out, twin._faults = copy(self.kept), [*self.left_out], [*self._faults]
        return twin

    def leave_out(self, unwanted: Bools, reason: str) -> None:
        rows = np.flatnonzero(unwanted & self.kept)
        if not len(rows):
            return
        self.kept[rows] = False
        rows = rows[~self._blank[rows]]
        if len(rows):
            count = f"{len(rows):,} rows" if len(rows) > 1 else "1 row"
            where = ("first in " if len(rows) > 1 else "") + self.table.place(int(rows[0]))
            self.left_out.append(f"{count} {reason} ({where})")

    def forbid(self, column: Column, faulty: Bools, reason: str) -> None:
        """Refuse the file if any of these rows is still in use at the end."""
        self._faults.append((column, faulty, reason))

    def finish(self) -> Bools | slice:
        """An index that selects the rows in use."""
        for column, faulty, reason in self._faults:
            if (faulty := faulty & self.kept).any():
                raise InputError(self.table.refusal(column, int(faulty.argmax()), reason))
        if not self.kept.any():
            raise InputError(f"No row is usable: {'; '.join(self.left_out) or 'all are blank'}.")
        return slice(None) if self.kept.all() else self.kept

    def texts(self, columns: list[Column]) -> dict[str, Texts]:
        """These columns' cells in the rows in use."""
        rows = range(len(self.kept)) if self.kept.all() else np.flatnonzero(self.kept)
        return {column.name: Texts(column.text, rows) for column in columns}

    def classes(self, column: Column) -> tuple[list[str], Ints]:
        names, codes = column.classes
        self.leave_out(codes < 0, f"with no value for {quoted(column.name)}")
        return names, codes

    def numbers(self, column: Column) -> Floats:
        """Each cell as the nearest double."""
        if column not in self._parsed:
            self._parsed[column] = self._parse(column)
        values, unreadable, mark = self._parsed[column]
        if unreadable is not None:
            reason = f"which is not a number like -12{mark}5. Correct or clear it."
            self.forbid(column, unreadable, reason)
        if not -MAX_COORDINATE <= values.min() <= values.max() <= MAX_COORDINATE:
            self.leave_out(np.isnan(values), f"with NaN or no value for {quoted(column.name)}")
            reason = f"but infinity and numbers beyond ±{MAX_COORDINATE:g} cannot be used."
            self.forbid(column, np.abs(values) > MAX_COORDINATE, f"{reason} Correct or clear it.")
        return values

    def _parse(self, column: Column) -> tuple[Floats, Bools | None, str]:
        """The values, the rows that are no number, and the decimal mark."""
        marks = {self.decimal} if self.decimal else self._marks_in_table
        with suppress(pa.ArrowInvalid):
            return _plain_numbers(column.text, marks), None, ""
        text = pc.utf8_trim(column.text, " \t\r\n\"'\0\u00a0\u200b\ufeff")
        missing = pc.is_in(pc.ascii_lower(text), pa.array(cells.MISSING_NUMBER))
        text = pc.if_else(missing, "nan", text)
        with suppress(pa.ArrowInvalid):
            return _plain_numbers(text, marks), None, ""

        fits = {mark: _matches(text, cells.number_pattern(mark)) for mark in ".,"}
        mark = self.decimal or self._decimal_mark(column, text, fits)
        readable = fits[mark] | _matches(text, "(?i)^(nan|[-+]?inf(inity)?)$")
        text = pc.if_else(readable, text, "0")
        text = pc.replace_substring_regex(text, f"[{cells.other_mark(mark)} '’\u00a0\u202f]", "")
        for written, meant in {mark: ".", "−": "-", "–": "-", "%": "e-2"}.items():
            text = pc.replace_substring(text, written, meant)
        return _doubles(text), ~readable, mark

    def _decimal_mark(self, column: Column, text: pa.ChunkedArray, fits: dict[str, Bools]) -> str:
        """The mark that the column's numbers show, or else the one the other columns show."""
        points, commas = (fits["."] & ~fits[","]).sum(), (fits[","] & ~fits["."]).sum()
        uses_commas = commas > points if commas or points else self._marks_in_table == {","}
        mark, gap = ",." if uses_commas else ".,"
        doubtful = fits["."] & fits[","] & _matches(text, f"[{gap}][0-9]")
        if doubtful.any() and not (fits[mark] & _matches(text, f"[{gap}].*[.,]")).any():
            reason = (
                f"where “{gap}” could mark decimals or thousands. Save the numbers without "
                'thousands separators, or choose the decimal mark (decimal="." or ",").'
            )
            message = self.table.refusal(column, int(doubtful.argmax()), reason)
            raise ChoiceError(message, decimal=".,")
        return mark

    @cached_property
    def _marks_in_table(self) -> set[str]:
        """The decimal marks without which some number in the table could not be read."""
        numeric = [column for column in self.table.columns[:50] if column.is_numeric]
        possible = (
            cells.decimal_marks(text) for column in numeric for text in column.sampled_values
        )
        return {marks.pop() for marks in possible if len(marks) == 1}

    @cached_property
    def _blank(self) -> Bools:
        blank = np.ones(len(self.kept), dtype=bool)
        for column in self.table.columns:
            blank &= pc.equal(pc.utf8_trim_whitespace(column.text), "").to_numpy()
        return blank


def _plain_numbers(text: pa.ChunkedArray, marks: set[str]) -> Floats:
    """The quick way, which fails on anything but ungrouped numbers with the file's one mark."""
    if "," in marks:
        text = pc.replace_substring(text, ".", "?")
    return _doubles(pc.replace_substring(text, ",", ".") if marks == {","} else text)


def _doubles(text: pa.ChunkedArray) -> Floats:
    return np.concatenate(in_parallel(lambda chunk: chunk.cast(pa.float64()), text))


def _matches(text: pa.ChunkedArray, pattern: str) -> Bools:
    return pc.match_substring_regex(text, pattern).to_numpy()
