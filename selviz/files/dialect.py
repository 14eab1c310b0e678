"""How text is cut into records and cells, and which delimiter a file uses."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice, tee
from statistics import mode
from typing import NamedTuple

from selviz.files.cells import is_number, is_word
from selviz.sample import InputError

MAX_LINE = 10_000_000


class Delimiter(NamedTuple):
    name: str
    # Commas and spaces also turn up inside cells, so they need stronger evidence.
    weight: float
    # Left inside a cell, one of these suggests a wrong cut, as of "a;0,5" at its comma.
    rivals: str = ""


DELIMITERS = {
    "\t": Delimiter("tabs", 1.6),
    ";": Delimiter("semicolons", 1.5, "\t"),
    "|": Delimiter("bars", 1.3, "\t;"),
    ",": Delimiter("commas", 1.2, "\t;|"),
    " ": Delimiter("spaces", 1.0, ";|,"),
}
# Not a spreadsheet error (#N/A), a colour (#1f77b4), a numbered item (#12) or a column named #.
COMMENT = re.compile(r"[ \t]*(#(?![A-Z/0]+[!?]|N/A|([0-9a-fA-F]{6}|\d+|)[,;\t|])|%|//|```)")
# A column's name is blank, or starts with a letter and has no digit after a point or comma.
_NAME = re.compile(r"(?!.*[.,]\d)([^\W\d].*)?")
_QUOTED = re.compile(rb'(?<![^\r\n,;\t| ])"((?:[^"]++|"")*+)"(?![^\r\n,;\t| ])')
_RECORD = re.compile(rb'(?:[^\r\n"]++|%b|")++' % _QUOTED.pattern)

# The line on which it starts, its cells, and whether it starts with a comment sign.
Record = tuple[int, list[str], bool]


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


def likeliest_delimiter(data: bytes) -> str:
    """Judged with each quoted cell as one letter or digit, so that its text has no say."""
    found = (record[0] for record in islice(_RECORD.finditer(data, 0, MAX_LINE), 120))
    masked = (
        _QUOTED.sub(lambda cell: b"0" if is_number(cell[1].decode()) else b"a", r) for r in found
    )
    lines = [line.decode(errors="ignore") for line in masked if line.strip()]
    rows = [line for line in lines if not COMMENT.match(line)]
    rows = rows if len(rows) > 1 else lines
    return max(DELIMITERS, key=lambda delimiter: _fitness(rows, delimiter))


def _fitness(lines: list[str], delimiter: str) -> tuple[bool, float]:
    """Whether the lines are a header and rows of its width; then how much else speaks for it."""
    rows = [line.split(delimiter.strip(" ") or None, 30) for line in lines]
    rows = [[cell.strip() for cell in row[:30]] for row in rows]
    kind = DELIMITERS[delimiter]
    evidence = [(len(row), _evidence(row, kind)) for row in rows[-40:] if len(row) > 1]
    width = mode(
        [length for length, amount in evidence if amount] or [n for n, _ in evidence] or [0]
    )
    total = sum(amount * (2 if length == width else 1) for length, amount in evidence)
    headers = [len(row) == width and any(row) and all(map(_NAME.fullmatch, row)) for row in rows]
    regular = delimiter != " " and all(len(row) == width for row in rows)
    has_names = regular and not any(map(is_number, rows[0] if rows else ()))
    return has_names, total * kind.weight * (20 if any(headers[:10]) else 1)


def _evidence(row: list[str], delimiter: Delimiter) -> float:
    """The share of a row's cells that are numbers. Two are enough if it is not cut at spaces."""
    numbers = sum(map(is_number, row))
    share = numbers / max(1, sum(map(bool, row)))
    if numbers > 1 and delimiter is not DELIMITERS[" "]:
        share = max(share, 0.8)
    miscut = any(rival in cell and is_word(cell) for rival in delimiter.rivals for cell in row)
    return share * (0.1 if miscut else 1)
