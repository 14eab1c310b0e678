"""From a path, bytes or a frame to a table. The content decides the format, never a name."""

import os
import re
from dataclasses import replace
from typing import IO, Any, TypeAlias

import numpy as np

from selviz.files import arrays, text, workbook
from selviz.files.cells import class_key
from selviz.files.errors import check_bytes, listed, question, quoted
from selviz.files.table import Column, FileTable, Sheets, as_texts
from selviz.sample import MAX_FILE_BYTES, InputError

# Any is a pandas or polars frame.
File: TypeAlias = str | os.PathLike[str] | bytes | IO[Any] | FileTable | Any
_STARTS = {
    "MATLAB": rb"MATLAB.{118}(\0\x01IM|\0\x02IM|\x01\0MI)",
    "numpy": rb"\x93NUMPY|PK\x03\x04.{26}[^\0]{1,99}\.npy",
    "Excel": rb"PK\x03\x04",
    "Parquet": rb"PAR1\x15",
}
_DAMAGED = "is damaged. Save it again, or as CSV."
_PICKLED = "holds pickled objects, which could run code. Save text arrays as y.astype(str)."


def read_table(file: File, sheet: str | None = None, for_board: bool = False) -> FileTable:
    """The table in a frame, or in a file given by its path, its bytes or an open file object.

    `for_board` refuses, before parsing it, a text with far more rows than the board holds.
    """
    if isinstance(file, FileTable):
        return file
    if hasattr(file, "columns") and hasattr(file, "to_numpy"):
        return arrays.read_frame(file)
    data, sheet = _contents(file), None if sheet is None else str(sheet)
    form = next((form for form, start in _STARTS.items() if re.match(b"(?s)" + start, data)), "")
    if sheet is not None and form in ("", "Parquet"):
        raise InputError("This file holds one table, so it has no sheet to choose.")
    if not form:
        return text.read_text(data, for_board)
    try:
        if form == "Parquet":
            return arrays.read_parquet(data)
        return _chosen((workbook if form == "Excel" else arrays).sheets(data), sheet)
    except (InputError, ImportError):
        raise
    except MemoryError:
        problem = "claims more values than memory holds, far over the limit."
    except Exception as error:  # These libraries raise a dozen unrelated kinds.
        problem = _PICKLED if "allow_pickle" in str(error) else _DAMAGED
    raise InputError(f"The {form} file {problem}")


def _chosen(sheets: Sheets, sheet: str | None) -> FileTable:
    """By default the first table. A short one of two columns is often a summary, and comes last."""
    if sheet is not None and sheet not in sheets:
        raise question(f"There is no sheet {quoted(sheet)}.", sheet=list(sheets))
    refusals, tables = [], []
    for name in sheets if sheet is None else [sheet]:
        try:
            table = replace(sheets[name](), sheet=name, sheets=tuple(sheets))
        except InputError as refusal:
            refusals.append(f"Sheet {quoted(name)}: {refusal}")
            continue
        others = [f"Only this sheet of {len(sheets)} is read"] * (len(sheets) > 1)
        tables.append(replace(table, notes=(*table.notes, *others)))
        if len(table.columns) > 2 or table.size >= 20:
            return tables[-1]
    if not tables:
        raise InputError(" ".join(refusals[:3]) or "The file has no sheets.")
    return max(tables, key=lambda table: table.columns[0].named)


def _contents(file: Any) -> bytes:
    if isinstance(file, str | os.PathLike):
        try:
            with open(os.path.expanduser(file), "rb") as opened:
                check_bytes(os.fstat(opened.fileno()).st_size, "The file")
                return _contents(opened)
        except OSError as error:
            raise InputError(f"Cannot open {file}: {error.strerror}.") from None
    if not isinstance(file, bytes) and not hasattr(file, "read"):
        raise InputError(
            f"Give a path, bytes, an open file or a frame, not a {type(file).__name__}."
        )
    data = file if isinstance(file, bytes) else file.read(MAX_FILE_BYTES + 1)
    check_bytes(len(data), "The file")
    return data.encode() if isinstance(data, str) else data


def id_column(table: FileTable) -> Column | None:
    """The column that identifies the rows, which a row counter such as pandas writes does not."""
    named = [c for c in table.columns if c.suggests("key") and not c.suggests("truth", "predicted")]
    named += [c for c in table.columns[:1] if c.suggests("id") and not c.is_numeric]
    varied = [column for column in named if 2 * len(column.distinct_values) > len(column.sample)]
    return max(varied, key=lambda column: len(column.distinct_values), default=None)


def with_labels(table: FileTable, other: FileTable) -> FileTable:
    """The table with the true labels of another, joined on their ids or else row by row."""
    ours, theirs = id_column(table), id_column(other)
    free = [
        c for c in other.columns if c is not theirs and not (c.counts_rows and c.suggests("id"))
    ]
    found = [c for c in free if c.suggests("surely truth")] or [
        c for c in free if c.suggests("truth")
    ]
    if len(found := found or free) != 1:
        raise InputError(
            f"The labels' file must hold one column of labels, but has {listed(other.names)}."
        )
    labels, how = found[0].cells, "row by row"
    if ours and theirs:
        by_id = dict(zip(map(class_key, as_texts(theirs.cells)), as_texts(labels), strict=True))
        labels = np.array([by_id.get(class_key(key), "") for key in as_texts(ours.cells)], object)
        how = f"joining {quoted(ours.name)} to {quoted(theirs.name)}"
        if len(by_id) < other.size or not labels.any():
            raise InputError(f"The labels cannot be found by {how}: the ids repeat, or differ.")
    elif other.size != table.size:
        raise InputError(
            f"There are {other.size:,} labels for {table.size:,} rows, and no ids to join on."
        )
    kept = [column for column in table.columns if column.name != "true label"]
    column = Column("true label", labels, True, table.columns[0].sample_size)
    notes = (*table.notes, f"“true label” comes from a second file, {how}")
    return replace(table, columns=(*kept, column), notes=notes, label=column.name)
