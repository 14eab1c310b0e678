"""Finding the table in a grid of cells: titles, header and units above it, totals below."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import TypeVar

from selviz.files.cells import is_number, is_word, tidy
from selviz.files.errors import quoted
from selviz.files.names import suggests
from selviz.files.table import Cells, FileTable, as_texts, filled_columns
from selviz.sample import InputError, Ints

Row = TypeVar("Row")

# How far down a table may start.
HEAD_ROWS = 120

_UNIT = re.compile(r"[\[(].*[\])]|[mckµn]?[mgsl]|%|°[CF]?|deg|units?|:?-+:?")
_SUMMARY = re.compile(r"(grand )?(totals?|sum|summe|gesamt|mean|average|median|count):?", re.I)


def first_rows(rows: Iterable[Row], width: Callable[[Row], int]) -> Iterator[Row]:
    """Enough rows to show the layout. Of wide ones, a few are enough."""
    wide = 0
    for row in islice(rows, HEAD_ROWS):
        yield row
        if (wide := wide + (width(row) > 500)) > 8:
            return


def find_layout(head: list[list[str]]) -> tuple[list[str] | None, int]:
    """The header, and the index of the first row of data, from a grid's first rows."""
    whole = head
    # The columns at either end are enough to tell a header from data.
    width = max(map(len, head), default=0)
    head = [[tidy(cell) for cell in row[:40] + row[max(40, width - 10) :]] for row in head]
    with_numbers = [row for row in head if any(map(is_number, row))]
    numeric = [
        position
        for position, column in enumerate(zip_longest(*with_numbers, fillvalue=""))
        if sum(map(is_number, column)) > max(sum(map(is_word, column)), len(with_numbers) / 4)
    ]

    def share(row: list[str], kind: Callable[[str], bool]) -> float:
        return sum(kind(row[at]) for at in numeric if at < len(row)) / max(1, len(numeric))

    first = next((at for at, row in enumerate(head) if share(row, is_number) > 0.5), None)
    if first is None:
        return _layout_of_words(whole)
    data = [row for row in head if share(row, is_number) > 0.5]
    width = max(map(len, data))
    classes = {(at, cell) for row in data for at, cell in enumerate(row) if is_word(cell)}
    has_class = [not classes.isdisjoint(enumerate(row)) for row in head[:first]]
    headings = [
        at
        for at, row in enumerate(head[:first])
        if share(row, is_word) >= 0.5 and not share(row, is_number) and _naming(row, width) > 1
    ]

    def merit(at: int) -> tuple[int, ...]:
        familiar = any(suggests(cell, "truth", "confidence", "verdict") for cell in head[at])
        return not has_class[at], _naming(head[at], width), familiar, at

    header = max(headings, key=merit, default=None)
    if header is None and _is_header_with_numbers(head[first], head[first + 1 :]):
        return whole[first], first + 1

    # Rows with a gap or a slip in them are data too, and must be reported rather than skipped.
    for at in range(0 if header is None else header + 1, first):
        row = head[at]
        complete = sum(map(bool, row)) >= sum(map(bool, head[first]))
        plausible = header is not None or complete or not share(row, is_word)
        if has_class[at] or (plausible and share(row, is_number)):
            first = at
            break
    return None if header is None else whole[header], first


def _layout_of_words(head: list[list[str]]) -> tuple[list[str] | None, int]:
    """Without numbers, only a file of labels is a table."""
    if head[1:] and any(suggests(cell, "truth", "confidence") for cell in head[0]):
        return head[0], 1
    if all(len(row) <= 1 for row in head) and 1 < len(set(map(tuple, head))) < len(head):
        return None, 0
    if len(head) == HEAD_ROWS:
        raise InputError(
            f"No rows of numbers were found. The limit is {HEAD_ROWS - 1} lines above the first "
            "row of data: if this is a table, remove some of them."
        )
    raise InputError("No rows of numbers were found, so this is not a table of data.")


def _naming(row: list[str], width: int) -> int:
    """How well a row names this many columns: its different names, less any cells too many."""
    names = {cell for cell in row if is_word(cell) and not _UNIT.fullmatch(cell)}
    is_full = len(set(row) - {""}) == width
    return max(len(names), 2 * is_full) - 2 * sum(map(bool, row[width:]))


def _is_header_with_numbers(row: list[str], below: list[list[str]]) -> bool:
    """Headers such as "2019,2020,class", or the "0,1,2" of a data frame without names."""
    columns = list(zip_longest(*below, fillvalue=""))
    for cell, column in zip(row, columns, strict=False):
        if is_word(cell) and cell not in column and suggests(cell, "label", "truth"):
            return len(cell) > 1 or not any(map(is_word, column))
    numbered = row[1:30] if row[0] == "" else row[:30]
    if len(numbered) < 3 or numbered != [str(position) for position in range(len(numbered))]:
        return False
    return row[0] == "" or not any(cell.isdecimal() for column in columns[:2] for cell in column)


def framed(
    header: list[str] | None, texts: list[Cells], form: str, unit: str, places: Sequence[int] | Ints
) -> FileTable:
    """The table of these columns, which run from the first row of data to the end of the grid."""
    if not texts:
        raise InputError("The file has no rows of data.")
    notes = [f"{form}, {'with a' if header else 'no'} header; data from {unit} {places[0]:,}"]
    rows = len(texts[0])
    for row in reversed(range(max(1, rows - 10), rows)):
        found = [(text, cell) for text in texts if (cell := str(text[row])).strip()]
        if not _SUMMARY.fullmatch(found[0][1].strip() if found else "") or _has_a_class(found, row):
            break
        notes.append(f"Skipped the {quoted(found[0][1])} row ({unit} {places[row]:,})")
        rows = row
    header = header and header + [""] * len(texts)
    return FileTable.of(header, [text[:rows] for text in texts], notes, unit, places)


def _has_a_class(cells: list[tuple[Cells, str]], row: int) -> bool:
    """Whether a row that starts with a word like "Total" repeats a class from above, as data do."""
    above = ((cell, set(as_texts(text[max(0, row - 5_000) : row])) - {""}) for text, cell in cells)
    return any(
        cell in seen and (not at or is_word(cell) or len(seen) == 2)
        for at, (cell, seen) in enumerate(above)
    )


def grid_table(grid: Iterable[list[str]], form: str, top: int = 1) -> FileTable:
    """The table in a grid whose first row has the number `top`."""
    grid = iter(grid)
    header, first = find_layout(head := list(first_rows(grid, len)))
    texts, places = filled_columns(enumerate(chain(head[first:], grid), top + first))
    return framed(header, texts, form, "row", places)
