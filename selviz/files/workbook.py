"""Excel workbooks, measured before they are opened."""

import io
import re
import zipfile
import zlib
from collections import Counter
from dataclasses import replace
from typing import Any

from selviz.files.errors import check_bytes, check_size, question, quoted
from selviz.files.layout import grid_table
from selviz.files.table import FileTable
from selviz.sample import InputError

MAX_SHEET_CELLS = 6_000_000

_FILLED_CELL = re.compile(rb"<(?:\w+:)?c(\s[^<>]*)?(?<!/)>")
_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,7})(\d{1,12})["']""")
_SHARED_TEXT = re.compile(rb"""\st\s*=\s*["']s["'][^<>]{0,999}>\s*<(?:\w+:)?v>\s*(\d{1,12})""")


def read_workbook(data: bytes, sheet: str | None) -> FileTable:
    """The table on this sheet, or else on the first that has one."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(_measured(data))
        if sheet is not None and sheet not in workbook.sheet_names:
            raise question(f"There is no sheet {quoted(sheet)}.", sheet=workbook.sheet_names)
        return _first_table(workbook) if sheet is None else _sheet_table(workbook, sheet)
    except InputError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise InputError("The workbook is damaged. Save it again, or as CSV.") from None


def _first_table(workbook: Any) -> FileTable:
    """A short table of two columns is often a summary, so a later sheet's table comes first."""
    refusals, summaries = [], []
    for name in workbook.sheet_names:
        try:
            table = _sheet_table(workbook, name)
        except InputError as refusal:
            refusals.append(f"Sheet {quoted(name)}: {refusal}")
            continue
        if len(table.columns) > 2 or table.size >= 20:
            return table
        summaries.append(table)
    if named := [table for table in summaries if table.columns[0].named]:
        return named[0]
    raise InputError(" ".join(refusals[:3]) or "No sheet holds a table with column names.")


def _sheet_table(workbook: Any, name: str) -> FileTable:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    except TypeError:  # A browser's python-calamine is older than this option.
        sheet = workbook.get_sheet_by_name(name)
    grid = (list(map(_text, row)) for row in sheet.to_python())
    top = sheet.start[0] + 1 if sheet.start else 1
    sheets = len(workbook.sheet_names)
    form = f"Sheet {quoted(name)}" + (f" (only this one of {sheets} is read)" if sheets > 1 else "")
    return replace(grid_table(grid, form, top), sheet=name, sheets=tuple(workbook.sheet_names))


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
    last_row, letters, unaddressed = 0, {b""}, False
    for cell in _FILLED_CELL.finditer(xml):
        if address := _ADDRESS.search(cell[0]):
            last_row = max(last_row, int(address[2]))
            letters.add(address[1])
        else:
            unaddressed = True
    width = max(map(_column_number, letters))
    if unaddressed:
        # Such a cell follows the one before it, in a row that follows the one before it.
        rows = re.split(rb"<(?:\w+:)?row\b", xml)
        addresses = _ADDRESS.findall(xml)
        last_row = len(rows) + max((int(row) for _, row in addresses), default=0)
        width = max((_column_number(column) for column, _ in addresses), default=0)
        width += max(len(re.findall(rb"<(?:\w+:)?c\b", row)) for row in rows)
    check_size(last_row, width, MAX_SHEET_CELLS)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))
