"""Excel workbooks, measured before they are opened."""

import io
import re
import zipfile
from collections import Counter
from functools import lru_cache, partial
from typing import Any

from selviz.files.errors import check_bytes, check_size, quoted
from selviz.files.layout import grid_table
from selviz.files.table import FileTable, Sheets
from selviz.sample import InputError

MAX_SHEET_CELLS = 6_000_000

_TAG = re.compile(rb"<(?:\w+:)?(c|row)(\s[^<>]*|/)?>")
_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,7})(\d{1,12})["']""")
_SHARED_TEXT = re.compile(rb"""\st\s*=\s*["']s["'][^<>]{0,999}>\s*<(?:\w+:)?v>\s*(\d{1,12})""")


def sheets(data: bytes) -> Sheets:
    from python_calamine import CalamineWorkbook

    workbook = CalamineWorkbook.from_filelike(_measured(data))
    return {name: partial(_table, workbook, name) for name in workbook.sheet_names}


def _table(workbook: Any, name: str) -> FileTable:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    except TypeError:  # A browser's python-calamine is older than this option.
        sheet = workbook.get_sheet_by_name(name)
    grid = (list(map(_text, row)) for row in sheet.to_python())
    return grid_table(grid, f"Sheet {quoted(name)}", sheet.start[0] + 1 if sheet.start else 1)


def _text(cell: object) -> str:
    """A stored number is written so that its point cannot be taken for a thousands separator."""
    if not isinstance(cell, float):
        return str(cell)
    text = repr(cell).removesuffix(".0")
    return text + "0" if text[-4:-3] == "." else text


def _measured(data: bytes) -> io.BytesIO:
    """The workbook's XML, repacked so that the reader meets only what was measured here."""
    archive, repacked = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    if not any(name.endswith("workbook.xml") for name in archive.namelist()):
        raise InputError("This archive is not an .xlsx workbook. Unpack it, or save it as CSV.")
    parts = {part.filename: part for part in archive.infolist()}
    parts = {name: part for name, part in parts.items() if name.endswith((".xml", ".rels"))}
    check_bytes(sum(part.file_size for part in parts.values()))
    text_sizes: list[int] = []
    text_uses = Counter[int]()
    with zipfile.ZipFile(repacked, "w") as output:
        for name, part in parts.items():
            xml = archive.open(part).read(part.file_size)
            if name.lower().endswith("sharedstrings.xml"):
                text_sizes = [len(text) for text in re.split(rb"<(?:\w+:)?si\b", xml)[1:]]
            _check_extent(xml)
            text_uses.update(int(use[1]) for use in _SHARED_TEXT.finditer(xml))
            output.writestr(name, xml)
    check_bytes(sum(size * text_uses[index] for index, size in enumerate(text_sizes)))
    repacked.seek(0)
    return repacked


def _check_extent(xml: bytes) -> None:
    """The reader fills the whole rectangle round a sheet's cells, however few they are."""
    row = column = rows = columns = 0
    for tag in _TAG.finditer(xml):
        if address := _ADDRESS.search(tag[0]):
            row, column = int(address[2]), _column_number(address[1])
        else:  # It follows the one before it.
            row, column = (row, column + 1) if tag[1] == b"c" else (row + 1, 0)
        if tag[1] == b"c" and not tag[0].endswith(b"/>"):
            rows, columns = max(rows, row), max(columns, column)
    check_size(rows, columns, MAX_SHEET_CELLS)


@lru_cache(maxsize=2_000)
def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))
