"""JSON: a list of records, one record a line, a list of rows, or an object of columns."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from selviz.files.errors import check_size
from selviz.files.layout import grid_table
from selviz.files.names import suggests
from selviz.files.table import FileTable, text_columns
from selviz.sample import InputError

MAX_JSON_VALUES = 10_000_000

# Numbers stay as they were written, to be read like those of any other format.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)
_GAP = re.compile(r"\s*,?\s*")


def read_json(data: bytes) -> FileTable:
    if sum(map(data.count, b",[{")) > MAX_JSON_VALUES:
        raise InputError(f"JSON is limited to {MAX_JSON_VALUES:,} values. Save the table as CSV.")
    try:
        return _table(_values(data.decode()))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno:,}, character {error.colno:,}"
        raise InputError(f"The JSON is broken at {place}: {error.msg}.") from None
    except RecursionError:
        raise InputError("The JSON is nested too deeply to be a table.") from None
    except UnicodeEncodeError:
        raise InputError("The JSON holds a \\u escape that is half of a character.") from None


def _values(text: str) -> Iterator[Any]:
    """The values one by one, as all the records at once would take gigabytes."""
    position, end = 0, len(text)
    if (opening := re.match(r"\s*\[(?=\s*\{)", text)) and text[-99:].rstrip().endswith("]"):
        position, end = opening.end(), text.rindex("]")
    while (gap := _GAP.match(text, position)) and gap.end() < end:
        value, position = _DECODER.raw_decode(text, gap.end())
        yield value


def _table(values: Iterator[Any]) -> FileTable:
    first = list(islice(values, 2))
    if len(first) == 1:
        values = iter(_rows_of(first[0]) if isinstance(first[0], dict) else first[0])
        first = list(islice(values, 1))
    kind = list if first and isinstance(first[0], list) else dict
    names: dict[str, str] = {}

    def cells(row: Any) -> list[str]:
        if not isinstance(row, kind):
            raise InputError('This JSON is not a table. Use records: [{"x": 1, "y": 2, "c": "a"}].')
        if isinstance(row, list):
            return list(map(_text, row))
        record = _flat(row)
        check_size(1, len(names))
        if not record.keys() <= names.keys():
            names.update(dict.fromkeys(record, ""))
        return list((names | record).values())

    rows = map(cells, chain(first, values))
    if kind is list:
        return grid_table(rows, "JSON rows")
    texts = text_columns(rows, MAX_JSON_VALUES)
    return FileTable.of(list(names), texts, ["JSON records"], "record")


def _rows_of(value: dict[str, Any]) -> Iterable[Any]:
    """The rows of an object that wraps them, or that holds columns."""
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [value["columns"], *value["data"]]
    lists = {name: item for name, item in value.items() if isinstance(item, list) and item}
    if len(lists) == 1:
        return next(iter(lists.values()))
    if lists:
        if len(set(map(len, lists.values()))) > 1:
            raise InputError(
                "The JSON's lists differ in length, so they are not a table's columns."
            )
        return (dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True))
    first = next(iter(value.values()), None)
    if isinstance(first, dict) and any(
        suggests(key, "truth", "predicted", "verdict") for key in first
    ):
        return (
            {"id": key} | item if isinstance(item, dict) else item for key, item in value.items()
        )
    rows: dict[str, dict[str, Any]] = {}
    for name, column in value.items():
        for index, item in column.items() if isinstance(column, dict) else [("", column)]:
            rows.setdefault(index, {})[name] = item
    return rows.values()


def _flat(record: dict[str, Any], depth: int = 3) -> dict[str, str]:
    """A record in which {"p": [a, b]} has become {"p 0": a, "p 1": b}."""
    flat: dict[str, str] = {}
    for name, item in record.items():
        if depth and isinstance(item, list | dict):
            parts = enumerate(item) if isinstance(item, list) else item.items()
            flat |= _flat({f"{name} {key}": part for key, part in parts}, depth - 1)
        else:
            flat[name] = _text(item)
    return flat


def _text(item: object) -> str:
    return "" if item is None else str(item)
