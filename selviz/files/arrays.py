"""Tables of arrays: MATLAB's .mat, numpy's .npz and .npy, Parquet, and frames."""

import io
import re
import struct
import zipfile
import zlib
from collections import Counter
from functools import partial
from typing import Any

import numpy as np

from selviz.files.errors import MAX_CELLS, check_bytes, check_size, quoted
from selviz.files.names import suggests
from selviz.files.table import HAS_ARROW, Cells, FileTable, Sheets
from selviz.sample import MAX_FILE_BYTES, InputError

MAX_ARRAY_CELLS = 20_000_000

_PART = re.compile("(?i)train|test|val(?!ue)")


def sheets(data: bytes) -> Sheets:
    """Arrays of one length are one table. Those named like "X_test" are a sheet of their own."""
    form, first = ("MATLAB", 1) if data.startswith(b"MATLAB") else ("numpy", 0)
    arrays = {name: np.squeeze(array) for name, array in _loaded(data).items()}
    arrays = {n: a for n, a in arrays.items() if a.ndim in (1, 2) and a.dtype.kind in "biufUS"}
    check_size(max((a.size for a in arrays.values()), default=0), 1, MAX_ARRAY_CELLS)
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
        if (len(arrays) == 1 or suggests(_PART.sub("", name), "truth")) and _is_one_hot(array):
            array = array.argmax(axis=1) + first
        groups.setdefault((len(array), part), {})[name] = array
    # Lists of names or of parameters often come along, and are no table.
    tables = (g for g in groups.values() if len(g) > 1 or len(arrays) == 1 or g[min(g)].ndim == 2)
    ordered = sorted(tables, key=lambda g: (bool(re.search("(?i)test|val", min(g))), len(g) < 2))
    if not ordered:
        raise InputError("The file holds no table. Save a matrix X and labels y, a row a point.")

    def table(group: dict[str, Any]) -> FileTable:
        columns = _columns(group, MAX_ARRAY_CELLS, first)
        header, note = list(columns), f"{form} arrays {quoted(', '.join(group))}"
        return FileTable.of(header if len(group) > 1 else None, list(columns.values()), [note])

    return {", ".join(group): partial(table, group) for group in ordered}


def _columns(
    arrays: dict[str, Any], most_cells: int = MAX_CELLS, first: int = 0
) -> dict[str, Cells]:
    """Numbers stay numbers, anything else becomes text, and a matrix gives numbered columns."""
    rows, columns = max(map(len, arrays.values()), default=0), {}
    check_size(rows, sum(array.size for array in arrays.values()) // max(1, rows), most_cells)
    for name, array in arrays.items():
        for at, values in enumerate(np.atleast_2d(array.T), first):
            if values.dtype.kind not in "biuf":
                values = values.astype(str) if values.dtype.kind == "S" else values
                texts = (v.tolist() if isinstance(v, np.ndarray) else v for v in values)
                values = np.array(["" if text is None else str(text) for text in texts], object)
            columns[f"{name} {at}" if array.ndim == 2 else name] = np.array(values)
    return columns


def read_frame(frame: Any) -> FileTable:
    """A pandas or polars frame. An index with a name is a column."""
    if any(getattr(getattr(frame, "index", None), "names", ())):
        frame = frame.reset_index(allow_duplicates=True)
    if len(set(frame.columns)) < len(frame.columns):
        raise InputError("The frame has two columns of one name. Rename one of them.")
    columns = _columns({str(name): frame[name].to_numpy() for name in frame.columns})
    return FileTable.of(list(columns), list(columns.values()), [])


def _is_one_hot(array: Any) -> bool:
    return bool(array.ndim == 2 and np.isin(array, (0, 1)).all() and (array.sum(axis=1) == 1).all())


def _loaded(data: bytes) -> dict[str, Any]:
    if data.startswith(b"\x93NUMPY"):
        return {"array": np.load(io.BytesIO(data), allow_pickle=False)}
    if data.startswith(b"PK"):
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
    if not HAS_ARROW:
        raise InputError("Parquet cannot be read in a browser. Save the table as CSV.")
    import pyarrow as pa
    import pyarrow.compute as pc

    table, columns = _measured_parquet(data).flatten(), dict[str, Any]()
    for name, column in zip(table.column_names, table.columns, strict=True):
        if not pa.types.is_nested(column.type):
            columns[name] = column
        elif hasattr(column.type, "value_type"):
            # Lists of one length, such as class probabilities, are a column for each place.
            lengths = pc.list_value_length(column).unique().drop_null().to_pylist()
            check_size(0, len(columns) + (places := lengths[0] if len(lengths) == 1 else 0))
            columns |= {f"{name} {at}": pc.list_element(column, at) for at in range(places)}
    usable = {
        name: c.to_numpy() if pa.types.is_floating(c.type) else c.cast(pa.string()).fill_null("")
        for name, c in columns.items()
        if not re.search("binary|list|struct|map", str(c.type))
    }
    return FileTable.of(list(usable), list(usable.values()), ["Parquet"])


def _measured_parquet(data: bytes) -> Any:
    """A repeated text is stored once, so it is counted by its uses before it is spelled out."""
    import pyarrow as pa
    import pyarrow.compute as pc
    from pyarrow.parquet import ParquetFile

    file = ParquetFile(pa.BufferReader(data))
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    parts = [(file.schema.column(at), g.column(at)) for g in groups for at in range(g.num_columns)]
    rows = file.metadata.num_rows
    check_size(rows, sum(part.num_values for _, part in parts) // max(1, rows))
    size = sum(max(p.total_uncompressed_size, p.num_values * (c.length or 0)) for c, p in parts)
    check_bytes(size)
    prefixed = {c.path for c, part in parts if "DELTA_BYTE_ARRAY" in part.encodings}
    for batch in file.iter_batches(16, columns=list(prefixed)) if prefixed else ():
        check_bytes(size := size + batch.nbytes)
    texts = {c.path for c, _ in parts if c.physical_type == "BYTE_ARRAY"} - prefixed
    table, size = ParquetFile(pa.BufferReader(data), read_dictionary=list(texts)).read(), 0
    arrays = [chunk for column in table.flatten() for chunk in column.chunks]
    for array in (a.values if hasattr(a, "values") else a for a in arrays):
        if pa.types.is_dictionary(array.type) and "string" in str(array.type):
            used = pc.binary_length(array.dictionary).take(array.indices)
            check_bytes(size := size + (pc.sum(used).as_py() or 0))
    return table
