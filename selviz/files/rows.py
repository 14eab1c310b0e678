"""Reading columns as values, while keeping account of the rows that are left out."""

import re
from contextlib import suppress
from functools import cached_property, partial

import numpy as np

from selviz.files import cells
from selviz.files.errors import ChoiceError, quoted
from selviz.files.table import Cells, Column, FileTable, in_parallel
from selviz.sample import MAX_COORDINATE, Bools, Floats, InputError, Ints


class Rows:
    """The rows of a table that have a value in every column read so far."""

    def __init__(self, table: FileTable, decimal: str | None) -> None:
        if decimal not in (None, ".", ","):
            raise InputError(f'decimal must be "." or ","; got {decimal!r}.')
        self.table, self.decimal = table, decimal
        self.kept = np.ones(table.size, dtype=bool)
        self.left_out: list[str] = []
        self._faults: list[tuple[Column, Bools, str]] = []

    def leave_out(self, unwanted: Bools, reason: str) -> None:
        if len(rows := np.flatnonzero(unwanted & self.kept)):
            self.kept[rows] = False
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

    def classes(self, column: Column) -> tuple[list[str], Ints]:
        names, codes = column.classes
        self.leave_out(codes < 0, f"with no value for {quoted(column.name)}")
        return names, codes

    def numbers(self, column: Column, absent: float | None = None) -> Floats:
        """Each cell as the nearest double. A blank, or -inf, stands for `absent` if given."""
        if self.decimal not in column.parsed:
            column.parsed[self.decimal] = self._parse(column)
        values, faults = column.parsed[self.decimal]
        self._faults += [(column, faulty, reason) for faulty, reason in faults]
        if -MAX_COORDINATE <= values.min() <= values.max() <= MAX_COORDINATE:
            return values
        if absent is not None:
            values = np.where(values > -np.inf, values, absent)
        self.leave_out(np.isnan(values), f"with NaN or no value for {quoted(column.name)}")
        reason = f"but infinity and numbers beyond ±{MAX_COORDINATE:g} cannot be used."
        self.forbid(column, np.abs(values) > MAX_COORDINATE, f"{reason} Correct or clear it.")
        return np.nan_to_num(values).clip(-MAX_COORDINATE, MAX_COORDINATE)

    def _parse(self, column: Column) -> tuple[Floats, list[tuple[Bools, str]]]:
        """The values, and the rows that cannot be read, with the reason."""
        if isinstance(column.cells, np.ndarray) and column.cells.dtype.kind in "biuf":
            return column.cells.astype(float), []
        mark = self.decimal or _mark([column]) or self._mark_in_table or "."
        gap = "," if mark == "." else "."
        if not isinstance(column.cells, np.ndarray):
            with suppress(ValueError):
                return np.concatenate(in_parallel(partial(_plain_numbers, mark), column.cells)), []
        texts, codes = column.spellings()
        values = np.array([cells.as_number(text, mark) for text in texts], dtype=object)
        unreadable = np.equal(values, None)  # type: ignore[call-overload]
        numbers = np.where(unreadable, 0, values).astype(float)
        faults = [
            (unreadable[codes], f"which is not a number like -12{mark}5. Correct or clear it.")
        ]
        percent = np.array(["%" in text for text in texts]) & ~unreadable
        if percent.any():
            reason = (
                f"but another row holds {quoted(texts[percent.argmax()])}. Write % in all or none."
            )
            faults.append(((~percent & (np.abs(numbers) > 1))[codes], reason))
        grouped = [at for at, text in enumerate(texts) if gap in text and not unreadable[at]]
        if not self.decimal and not any(re.search(f"[{gap}].*[.,]", texts[at]) for at in grouped):
            for at in (at for at in grouped if re.search(f"[{gap}][0-9]", texts[at])):
                reason = (
                    f"where “{gap}” could mark decimals or thousands. Save the numbers without "
                    'thousands separators, or choose the decimal mark (decimal="." or ",").'
                )
                message = self.table.refusal(column, int((codes == at).argmax()), reason)
                raise ChoiceError(message, decimal=".,")
        return numbers[codes], faults

    @cached_property
    def _mark_in_table(self) -> str:
        return _mark([column for column in self.table.columns[:50] if column.is_numeric])


def _plain_numbers(mark: str, texts: Cells) -> Cells:
    """pyarrow's quick way, which fails on anything but ungrouped numbers and missing values."""
    import pyarrow as pa
    import pyarrow.compute as pc

    if mark == ",":
        texts = pc.replace_substring(pc.replace_substring(texts, ".", "?"), ",", ".")
    with suppress(ValueError):
        return texts.cast("float64")
    texts = pc.ascii_trim_whitespace(texts)
    missing = pc.is_in(pc.ascii_lower(texts), pa.array(cells.MISSING_NUMBER))
    return pc.if_else(missing, "nan", texts).cast("float64")


def _mark(columns: list[Column]) -> str:
    """The decimal mark that most of these numbers need, if any does."""
    needed = [cells.decimal_marks(text) for column in columns for text in column.sampled_values]
    return max(["", ".", ","], key=lambda mark: needed.count({mark}))
