"""Delimited text as people save it: commas, semicolons, tabs, bars or runs of spaces."""

import csv
import io
import re
from array import array
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, tee
from statistics import mode
from typing import Any

import numpy as np

from selviz.files.cells import is_number, is_word
from selviz.files.errors import check_size, quoted
from selviz.files.layout import find_layout, first_rows, framed
from selviz.files.table import HAS_ARROW, Cells, FileTable, as_texts, filled_columns
from selviz.sample import MAX_BOARD_POINTS, Bools, InputError

MAX_LINE = 10_000_000
# Leaves room for the rows of classes that are not chosen.
MAX_BOARD_LINES = 10 * MAX_BOARD_POINTS
# The end of a file, where a footer may be, is always read line by line.
TAIL_BYTES = 2_000
LONG_BYTES = 64_000
# The later ones turn up inside cells more often, so they need stronger evidence.
DELIMITERS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
# Not a spreadsheet error (#N/A), a colour (#1f77b4), a numbered item (#12) or a column named #.
COMMENT = re.compile(r"[ \t]*(#(?![A-Z/0]+[!?]|N/A|([0-9a-fA-F]{6}|\d+|)[,;\t|])|%|//|```)")
# A column's name is blank, or starts with a letter and has no digit after a point or comma.
_NAME = re.compile(r"(?!.*[.,]\d)([^\W\d].*)?")

# The line on which it starts, its cells, and whether it starts with a comment sign.
Record = tuple[int, list[str], bool]


def read_delimited(data: bytes, for_board: bool) -> FileTable:
    delimiter = max(DELIMITERS, key=partial(_fitness, data))
    top = list(_top(data, delimiter))
    plain = [row for _, row, signed in top if not signed and any(row)] or [top[0][1]]
    plain = [row for row in plain if any(map(is_number, row))] or plain
    numbers_first = sum(is_number(row[0]) for row in plain) > len(plain) / 2
    body = Body(delimiter, mode(map(len, plain)), numbers_first)
    head = [[] if body.is_comment(record) or record[1] == [""] else record[1] for record in top]
    header, first = find_layout(head)
    if not (rows := list(filter(any, head[first:]))):
        raise InputError("The file has no rows of data.")
    if not header and first:
        header = _commented_header(top[first - 1], delimiter, len(rows[0]))
    if header and _has_row_names(rows, len(header), delimiter):
        header = ["", *header]
    width, line = mode(map(len, rows)), top[first][0]
    if header and delimiter == " " and len(header) != width:
        # Either a title, or single spaces with nothing between them where a value is missing.
        lines = filter(str.strip, islice(text_lines(data), line - 1, top[-1][0]))
        as_written = csv.reader(lines, delimiter=" ")
        header = header if all(len(row) == len(header) for row in as_written) else None
    if header and (width < len(header) or mode(any(row[len(header) :]) for row in rows)):
        width = len(header)
    if top[-1][0] == len(top):  # So far a line is a row, so counting lines gives the size.
        _check_lines(data, width, for_board)
    return replace(body, width=width).read(data, header, line)


def text_lines(data: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="")


def records(
    data: bytes, delimiter: str, quote: str = '"', number: int = 1, width: int = 0
) -> Iterator[Record]:
    """RFC 4180's records, except that a run of spaces is one delimiter, unless `width` needs it."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    lines = text_lines(data)
    if delimiter == " ":
        lines = (
            line
            if line.count(" ") == width - 1 >= len(line.split())
            else " ".join(line.split()) + "\n"
            for line in lines
        )
    dialect = csv.reader([], delimiter=delimiter, quotechar=quote, skipinitialspace=True).dialect
    while line := next(lines, ""):
        if len(line) > MAX_LINE:
            raise InputError(f"Line {number:,} is over the limit of {MAX_LINE:,} characters.")
        signed, length = COMMENT.match(line) is not None, 1
        if quote not in line:
            cells = line.rstrip("\r\n").split(delimiter)
        else:
            lines, ahead = tee(lines)
            reader = csv.reader(chain([line], ahead), dialect, strict=True)
            try:
                cells, length, lines = next(reader), reader.line_num, ahead
            except csv.Error:
                # A stray quote is harmless in a comment, or if it closes on its own line.
                if reader.line_num > 1 and not signed:
                    raise InputError(
                        f"Line {number:,} opens a quote that it does not close."
                    ) from None
                cells = next(csv.reader([line.rstrip("\r\n")], dialect))
        yield number, cells, signed
        number += length


def _top(data: bytes, delimiter: str) -> Iterator[Record]:
    for line, row, signed in first_rows(records(data, delimiter), lambda record: len(record[1])):
        yield line, [cell.strip() for cell in row], signed


def _fitness(data: bytes, delimiter: str) -> tuple[bool, float, bool]:
    """Whether it cuts the first lines into names and rows of one width; then how many numbers."""
    top: list[Record] = []
    with suppress(InputError):
        top.extend(record for record in _top(data, delimiter) if any(record[1]))
    rows = [row[:30] for _, row, signed in top if not signed]
    rows = rows if rows[1:] else [row[:30] for _, row, _ in top]
    counts, rank = [sum(map(is_number, row)) for row in rows], list(DELIMITERS).index(delimiter)
    widths = [len(row) for row, n in zip(rows, counts, strict=True) if n or not any(counts)]
    width = mode([width for width in widths if width > 1] or [0])
    total, rivals = 0.0, list(DELIMITERS)[:rank]
    for row, numbers in zip(rows, counts, strict=True):
        share = max(numbers / len(row), 0.8 * (numbers > 1 and delimiter != " "))
        # A likelier delimiter left inside a cell suggests a wrong cut, as of "a;0,5" at its comma.
        miscut = any(rival in cell and is_word(cell) for rival in rivals for cell in row)
        total += share * (0.1 if miscut else 1) * (len(row) == width)
    names = [len(row) == width and all(map(_NAME.fullmatch, row)) for row in rows[:10]]
    is_regular = delimiter != " " and {len(row) for row in rows} == {width} and not counts[0]
    total *= (1 - rank / 11) * (20 if any(names) else 1)
    return is_regular and any(counts), total, is_regular


@dataclass(frozen=True)
class Body:
    """The rows of data, below any header."""

    delimiter: str
    width: int
    numbers_first: bool = True
    quote: str = '"'

    def read(self, data: bytes, header: list[str] | None, line: int) -> FileTable:
        start = len("".join(islice(text_lines(data), line - 1)).encode())
        form = f"Text separated by {DELIMITERS[self.delimiter]}"
        cut = data.rfind(b"\n", start, max(0, len(data) - TAIL_BYTES)) + 1
        is_long = HAS_ARROW and cut > LONG_BYTES
        bulk, filled = self._regular(data[start:cut]) if is_long else ([], np.zeros(0))
        comments = array("i")

        def rows() -> Iterator[tuple[int, list[str]]]:
            rest = data[cut if bulk else start :]
            for record in records(rest, self.delimiter, self.quote, line + len(filled), self.width):
                number, row, signed = record
                if signed and self.is_comment(record):
                    comments.append(number)
                else:
                    yield number, row if len(row) == self.width else self._fitted(row, number)

        columns, lines = filled_columns(rows())
        if bulk and columns:
            import pyarrow as pa

            tails = (pa.array(as_texts(column), pa.string()) for column in columns)
            bulk = [pa.chunked_array([*column.chunks, next(tails)]) for column in bulk]
        places: Any = range(line, line + len(filled) + len(lines))
        if not filled.all() or (lines and lines[-1] != places[-1]):
            places = np.concatenate([np.flatnonzero(filled) + line, lines]).astype(np.int32)
        table = framed(header, bulk or columns, form, "line", places)
        skipped = [f"Skipped comments: {len(comments):,}, from line {n:,}" for n in comments[:1]]
        return replace(table, notes=(*table.notes, *skipped))

    def is_comment(self, record: Record) -> bool:
        """A full row whose text starts with a comment sign, such as a hashtag, is still a row."""
        _, row, signed = record
        if not signed or self.delimiter == " " or len(row) != self.width:
            return signed
        commented_out = self.numbers_first and is_number(COMMENT.sub("", row[0], 1).strip())
        return commented_out or not any(map(is_number, row[1:]))

    def _regular(self, data: bytes) -> tuple[list[Cells], Bools]:
        """The quick way, if each line is one full row: the columns, and the lines that are used."""
        import pyarrow as pa
        import pyarrow.compute as pc
        from pyarrow import csv as arrow

        names, nothing = list(map(str, range(self.width))), np.zeros(0, bool)
        quote, types = self.quote.encode() in data, dict.fromkeys(names, pa.string())
        parsing = {"delimiter": self.delimiter, "quote_char": quote and self.quote}
        try:
            table = arrow.read_csv(
                pa.BufferReader(_single_spaced(data) if self.delimiter == " " else data),
                arrow.ReadOptions(column_names=names, block_size=max(2**20, self.width << 13)),
                arrow.ParseOptions(**parsing, newlines_in_values=quote, ignore_empty_lines=False),
                arrow.ConvertOptions(check_utf8=False, column_types=types),
            )
        except pa.ArrowInvalid:
            return [], nothing
        signs = [sign for sign in ("#", "%", "//", "```") if sign[0].encode() in data]
        first = pc.ascii_ltrim_whitespace(table[0]) if signs else None
        # pyarrow lets a quote that is never closed swallow the rows below it.
        texts = (bytes(part.buffers()[2] or b"") for column in table for part in column.chunks)
        swallowed = quote and any(b"\n" in text or b"\r" in text for text in texts)
        if swallowed or any(pc.any(pc.starts_with(first, sign)).as_py() for sign in signs):
            return [], nothing
        filled = np.zeros(len(table), bool)
        for column in table:
            filled |= filled.all() or pc.binary_length(column).to_numpy() > 0
        return (table if filled.all() else table.filter(filled)).columns, filled

    def _fitted(self, row: list[str], line: int) -> list[str]:
        """Rows may stop early, except where nothing would show which cell is the missing one."""
        width, delimiter = self.width, self.delimiter
        if delimiter == "\t" and any(row[width:]):
            row = list(filter(None, row))  # Tabs were repeated to line the columns up.
        has_gap = delimiter == " " and len(row) != width and sum(map(is_number, row)) > 1
        if has_gap or any(map(str.strip, row[width:])):
            raise InputError(
                f"Line {line:,} has {len(row)} cells where the table has {width}: "
                f"{quoted(delimiter.join(row))}. Put quotes round a value that holds "
                f"{DELIMITERS[delimiter]}, write NA for a missing one, "
                "or start a remark with #."
            )
        return (row + [""] * width)[:width]


def _single_spaced(data: bytes) -> bytes:
    """Each run of spaces as one, and none at either end of a line."""
    text = np.frombuffer(data.replace(b"\t", b" "), np.uint8)
    spare = text == ord(" ")
    spare[:-1] &= text[1:] <= ord(" ")
    return text.compress(~spare).tobytes().replace(b"\n ", b"\n").removeprefix(b" ")


def _check_lines(data: bytes, width: int, for_board: bool) -> None:
    blocks = np.array_split(np.frombuffer(data, np.uint8), len(data) // 500_000 + 1)
    end = ord("\n" if b"\n" in data else "\r")
    lines = sum(int(np.count_nonzero(block == end)) for block in blocks)
    if for_board and lines > MAX_BOARD_LINES:
        raise InputError(
            f"The file has {lines:,} lines, and the board holds up to {MAX_BOARD_POINTS:,} points. "
            "If these are a model's scores, add them on the Scores page."
        )
    check_size(lines, width)


def _commented_header(above: Record, delimiter: str, width: int) -> list[str] | None:
    """The "# x y label" that numpy and gnuplot write."""
    _, row, signed = above
    names = [row[0].lstrip("#%/ \t"), *row[1:]]
    names = names[1:] if delimiter in " \t" and not names[0] else names
    return names if signed and len(names) == width and all(map(is_word, names)) else None


def _has_row_names(body: list[list[str]], named: int, delimiter: str) -> bool:
    """Whether the first column is row names, for which R and pandas print no header cell."""
    first = [row[0] for row in body]
    if len(set(first)) < len(first) or any(len(row) != named + 1 or not row[-1] for row in body):
        return False
    if not all(name.isdecimal() or is_word(name) for name in first):
        return False
    # In a few rows cut at commas, the extra cell could also come from a decimal comma.
    counted = first == [str(number + 1) for number in range(len(first))]
    return delimiter != "," or counted or len(first) > 9 or all(map(is_word, first))
