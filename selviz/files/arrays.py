"""Binary tables: MATLAB's .mat, numpy's .npz and .npy, and Parquet."""

import io
import re
import struct
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from selviz.files.errors import check_bytes, check_size, question, quoted
from selviz.files.names import suggests
from selviz.files.table import FileTable
from selviz.sample import MAX_FILE_BYTES, InputError

MAX_ARRAY_CELLS = 20_000_000

_PART = re.compile("(?i)train|test|val(?!ue)")


def is_mat(data: bytes) -> bool:
    return data.startswith(b"MATLAB") and data[124:128] in (b"\0\1IM", b"\0\2IM", b"\1\0MI")


def is_numpy(data: bytes) -> bool:
    return bool(re.match(rb"(?s)\x93NUMPY|PK\x03\x04.{26}[^\0]{1,99}\.npy", data))


def read_arrays(data: bytes, sheet: str | None) -> FileTable:
    """Arrays of one length are one table. Those named like "X_test" are a sheet of their own."""
    form, first = ("MATLAB", 1) if is_mat(data) else ("numpy", 0)
    with _refusing_damage(form):
        arrays = {name: np.squeeze(array) for name, array in _loaded(data).items()}
    arrays = {
        name: a for name, a in arrays.items() if a.ndim in (1, 2) and a.dtype.kind in "biufUS"
    }
    lengths = {len(array) for array in arrays.values() if array.ndim == 1}
    arrays = {
        name: a.T if len(a) not in lengths and len(a.T) in lengths else a
        for name, a in arrays.items()
    }
    # "y_test" goes with "y_pred", unless "y" or "y_train" is as long.
    stems = Counter((len(a), _PART.sub("", name).strip("_")) for name, a in arrays.items())
    split = {length for (length, _), count in stems.items() if count > 1}
    groups: dict[object, dict[str, Any]] = {}
    for name, array in arrays.items():
        part = "".join(_PART.findall(name)[:1]).lower() if len(array) in split else ""
        if suggests(_PART.sub("", name), "truth") and _is_one_hot(array):
            array = array.argmax(axis=1) + first
        groups.setdefault((len(array), part), {})[name] = array
    # Lists of names or of parameters often come along, and are no table.
    tables = (g for g in groups.values() if len(g) > 1 or next(iter(g.values())).ndim == 2)
    ordered = sorted(tables, key=lambda g: (bool(re.search("(?i)test|val", min(g))), len(g) < 2))
    sheets = {", ".join(group): group for group in ordered}
    if not sheets:
        raise InputError("The file holds no table. Save a matrix X and labels y, a row a point.")
    if (sheet := next(iter(sheets)) if sheet is None else sheet) not in sheets:
        raise question(f"There is no sheet {quoted(sheet)}.", sheet=list(sheets))
    chosen, columns = sheets[sheet], {}
    rows = len(next(iter(chosen.values())))
    check_size(rows, sum(array.size for array in chosen.values()) // max(1, rows), MAX_ARRAY_CELLS)
    with _refusing_damage(form):
        for name, array in chosen.items():
            array = array.astype(array.dtype.newbyteorder("="))
            for at, values in enumerate(np.atleast_2d(array.T), first):
                columns[f"{name} {at}" if array.ndim == 2 else name] = _text(pa.array(values))
    others = f" (only this set of {len(sheets)} is read)" if len(sheets) > 1 else ""
    header = list(columns) if len(chosen) > 1 else None
    table = FileTable.of(header, list(columns.values()), [f"{form} arrays {quoted(sheet)}{others}"])
    return replace(table, sheet=sheet, sheets=tuple(sheets))


def _is_one_hot(array: Any) -> bool:
    return bool(array.ndim == 2 and np.isin(array, (0, 1)).all() and (array.sum(axis=1) == 1).all())


def _loaded(data: bytes) -> dict[str, Any]:
    if data.startswith(b"\x93NUMPY"):
        return {"array": np.load(io.BytesIO(data), allow_pickle=False)}
    if not is_mat(data):
        check_bytes(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        return dict(np.load(io.BytesIO(data), allow_pickle=False))
    if data[124:126] == b"\0\2":
        raise InputError("MATLAB's version 7.3 cannot be read. Save it with save(name, '-v7').")
    from scipy.io import loadmat

    at, unpacked = 128, 0
    while at + 8 <= len(data):
        kind, size = struct.unpack_from("<II" if data[126] == ord("I") else ">II", data, at)
        if kind == 15:  # A compressed variable.
            packed = data[at + 8 : at + 8 + size]
            unpacked += len(zlib.decompressobj().decompress(packed, MAX_FILE_BYTES + 1))
            check_bytes(unpacked)
        at += 8 + size
    found = loadmat(io.BytesIO(data), simplify_cells=True)
    for fields in [value for value in found.values() if isinstance(value, dict)]:
        found = fields | found
    arrays = {name: value for name, value in found.items() if isinstance(value, np.ndarray)}
    is_text = {name for name, a in arrays.items() if all(isinstance(v, str) for v in a.flat)}
    return {name: array.astype(str) if name in is_text else array for name, array in arrays.items()}


def read_parquet(data: bytes) -> FileTable:
    from pyarrow.parquet import ParquetFile

    columns = {}
    with _refusing_damage("Parquet"):
        file = ParquetFile(pa.BufferReader(data))
        groups = list(map(file.metadata.row_group, range(file.num_row_groups)))
        values = sum(g.column(at).num_values for g in groups for at in range(g.num_columns))
        check_size(file.metadata.num_rows, values // max(1, file.metadata.num_rows))
        check_bytes(sum(group.total_byte_size for group in groups))
        table = file.read().flatten()
        for name, column in zip(table.column_names, table.columns, strict=True):
            if not pa.types.is_nested(column.type):
                columns[name] = column
            elif hasattr(column.type, "value_type"):
                # Lists of one length, such as class probabilities, are a column for each place.
                lengths = pc.list_value_length(column).unique().drop_null().to_pylist()
                check_size(0, len(columns) + (places := lengths[0] if len(lengths) == 1 else 0))
                columns |= {f"{name} {at}": pc.list_element(column, at) for at in range(places)}
        usable = {n: c for n, c in columns.items() if "binary" not in str(c.type)}
        usable = {n: c for n, c in usable.items() if not pa.types.is_nested(c.type)}
        return FileTable.of(list(usable), list(map(_text, usable.values())), ["Parquet"])


def _text(values: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Numbers as their shortest exact text, to be read like those of any other format."""
    exact = values.cast(pa.float64()) if pa.types.is_floating(values.type) else values
    return exact.cast(pa.string()).fill_null("")


@contextmanager
def _refusing_damage(form: str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # These libraries raise a dozen unrelated kinds.
        if "allow_pickle" in str(error):
            raise InputError(
                "The file holds pickled objects, which are never loaded as they can run code. "
                "Save plain arrays, with text as y.astype(str)."
            ) from None
        raise InputError(f"The {form} file is damaged. Save it again, or as CSV.") from None
