"""The one CSV writer behind every download."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Columns = Mapping[str, Sequence[Any] | NDArray[Any]]

# Text that a spreadsheet would run, and text that looks like such text already guarded.
_FORMULA = re.compile(r"['\s]*[-+=@－＋＝＠]")
_HARMLESS = re.compile(r"[-+][0-9]*\.?[0-9]*")


def csv_text(columns: Columns) -> str:
    """Columns of one length as CSV. Numbers keep every digit, and no text can become a formula."""
    return "".join(csv_chunks(columns))


def csv_chunks(columns: Columns, rows: int = 2_000) -> Iterator[str]:
    """`csv_text` in pieces, for sending a long table without holding all of it."""
    yield ",".join(map(_cell, columns)) + "\n"
    for start in range(0, max(map(len, columns.values()), default=0), rows):
        texts = [_cells(values[start : start + rows]) for values in columns.values()]
        yield "\n".join(map(",".join, zip(*texts, strict=True))) + "\n"


def unguarded(text: str) -> str:
    """Text as it was before `csv_text` put an apostrophe in front of it."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _cells(values: Sequence[Any] | NDArray[Any]) -> list[str]:
    if isinstance(values, np.ndarray) and values.dtype.kind in "fiu":
        return f"{repr(values.tolist())[1:-1]}, ".replace(".0, ", ", ").split(", ")[:-1]
    return list(map(_cell, values))


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    if _FORMULA.match(value) and not _HARMLESS.fullmatch(value):
        value = "'" + value
    return '"' + value.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', value) else value
