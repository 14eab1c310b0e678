"""From a path or bytes to a table. The content decides the format, never the file's name."""

import os
from typing import IO, TYPE_CHECKING, Any, TypeAlias

from selviz.files.errors import check_bytes
from selviz.sample import MAX_FILE_BYTES, InputError

if TYPE_CHECKING:
    from selviz.files.table import FileTable

File: TypeAlias = "str | os.PathLike[str] | bytes | IO[Any] | FileTable"


def read_table(file: File, sheet: str | None = None, for_board: bool = False) -> "FileTable":
    """The table in a file given by its path, its bytes or an open file object.

    `for_board` refuses, before parsing it, a text with far more rows than the board holds.
    """
    from selviz.files import arrays, table, text, workbook

    if isinstance(file, table.FileTable):
        return file
    data, sheet = _contents(file), None if sheet is None else str(sheet)
    if arrays.is_mat(data) or arrays.is_numpy(data):
        return arrays.read_arrays(data, sheet)
    if data.startswith(b"PK\x03\x04"):
        return workbook.read_workbook(data, sheet)
    if sheet is not None:
        raise InputError("This file holds one table, so it has no sheet to choose.")
    return arrays.read_parquet(data) if data[:5] == b"PAR1\x15" else text.read_text(data, for_board)


def _contents(file: str | os.PathLike[str] | bytes | IO[Any]) -> bytes:
    if isinstance(file, str | os.PathLike):
        try:
            with open(os.path.expanduser(file), "rb") as opened:
                check_bytes(os.fstat(opened.fileno()).st_size, "The file")
                return _contents(opened)
        except OSError as error:
            raise InputError(f"Cannot open {file}: {error.strerror}.") from None
    if not isinstance(file, bytes) and not hasattr(file, "read"):
        raise InputError(f"Give a path, bytes or an open file, not a {type(file).__name__}.")
    data = file if isinstance(file, bytes) else file.read(MAX_FILE_BYTES + 1)
    check_bytes(len(data), "The file")
    return data.encode() if isinstance(data, str) else data
