"""A file's cells as named columns, whatever its format was."""

import os
import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property, partial
from importlib.util import find_spec
from itertools import islice, zip_longest
from typing import Any

import numpy as np

from selviz.files import cells
from selviz.files.errors import MAX_CELLS, check_size, listed, quoted
from selviz.files.names import suggests
from selviz.sample import Floats, InputError, Ints

MAX_CLASSES = 100_000
BATCH_ROWS = 2_000
# pyarrow holds text compactly and converts it quickly, but a browser does not have it.
HAS_ARROW = find_spec("pyarrow") is not None
# A numpy array of numbers or of strings, or a pyarrow ChunkedArray of strings.
Cells = Any

_LIST = re.compile(r"(?:tensor\(|array\()?\[((?:[-+.\de\s,\[\]]|np\.float\d\d\(|\))+)\]\)?")
_LIST_ITEM = re.compile(r"(?<![\w.])[-+]?\.?\d[\d.]*(?:e[-+]?\d+)?")


@dataclass(frozen=True, eq=False)
class Column:
    """Its kind is judged from a sample of cells; its values are always read from all of them."""

    name: str
    cells: Cells
    named: bool = True
    sample_size: int = 200
    # Its numbers under each choice of decimal mark, kept from finding a reading until using it.
    parsed: dict[str | None, Any] = field(default_factory=dict)

    def text(self, row: int) -> str:
        return str(self.cells[row])

    @cached_property
    def sample(self) -> list[str]:
        """The cells of evenly spread rows, which are the same rows in every column."""
        rows = range(0, len(self.cells), len(self.cells) // self.sample_size | 1)
        return [cells.tidy(self.text(row)) for row in rows]

    @cached_property
    def sampled_numbers(self) -> Floats:
        values = np.array([cells.as_number(t.replace(",", "."), ".") for t in self.sample], float)
        return np.where(np.abs(values) < 1e100, values, np.nan)

    @cached_property
    def sampled_values(self) -> list[str]:
        """The cells of `sample` that hold something."""
        return [text for text in self.sample if text.lower() not in cells.MISSING_CLASS]

    @cached_property
    def is_numeric(self) -> bool:
        numbers = sum(map(cells.is_number, values := self.sampled_values))
        return numbers > len(values) / 2 or numbers > sum(map(cells.is_word, values))

    @cached_property
    def distinct_values(self) -> set[str]:
        """Those among the sampled values."""
        return set(map(cells.class_key, set(self.sampled_values)))

    @cached_property
    def is_whole(self) -> bool:
        keys = map(cells.class_key, dict.fromkeys(self.sampled_values))
        return self.is_numeric and all(key.lstrip("-").isdecimal() for key in keys)

    @cached_property
    def counts_rows(self) -> bool:
        """Whether it holds whole numbers that rise by one a row."""
        if not self.is_whole or len(self.distinct_values) < max(3, len(self.sampled_values)):
            return False
        first = [float(text) for text in as_texts(self.cells[:200]) if text.strip().isdecimal()]
        return len(first) > 2 and bool((np.diff(first) == 1).all())

    def suggests(self, *roles: str) -> bool:
        return self.named and suggests(self.name, *roles)

    def spellings(self) -> tuple[list[str], Ints]:
        """The different texts, and each row's index among them."""
        if not isinstance(self.cells, np.ndarray):
            import pyarrow as pa

            chunks = in_parallel(pa.Array.dictionary_encode, self.cells)
            encoded = pa.chunked_array(chunks).combine_chunks()
            return encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
        index: dict[str, int] = {}
        codes = [index.setdefault(text, len(index)) for text in as_texts(self.cells)]
        return list(index), np.array(codes)

    @cached_property
    def classes(self) -> tuple[list[str], Ints]:
        """The class names in order, and each row's index among them, or -1 where it has none."""
        spellings, spelled = self.spellings()
        if len(spellings) > MAX_CLASSES:
            raise InputError(
                f"Column {quoted(self.name)} has {len(spellings):,} different values; "
                f"a column of classes is limited to {MAX_CLASSES:,}."
            )
        keys = list(map(cells.class_key, spellings))
        names = dict(zip(reversed(keys), map(cells.tidy, reversed(spellings)), strict=True))
        ordered = sorted(names.keys() - cells.MISSING_CLASS, key=cells.class_order)
        index = {key: position for position, key in enumerate(ordered)}
        codes = np.array([index.get(key, -1) for key in keys], dtype=np.int32)
        return [key if cells.is_number(key) else names[key] for key in ordered], codes.take(spelled)


@dataclass(frozen=True, eq=False)
class Texts(Sequence[str]):
    """Some rows of a column, which become strings only when they are asked for."""

    cells: Cells
    rows: Ints | range

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: Any) -> Any:
        rows = self.rows[index]
        return Texts(self.cells, rows) if isinstance(index, slice) else str(self.cells[int(rows)])

    def __iter__(self) -> Iterator[str]:
        return iter(as_texts(self.cells.take(np.asarray(self.rows, np.intp))))


@dataclass(frozen=True, eq=False)
class FileTable:
    """`notes` say how the file was understood. It holds only data, so it pickles cheaply."""

    columns: tuple[Column, ...]
    notes: tuple[str, ...]
    # What the file's rows are called, such as "line", and the number of each.
    unit: str
    places: Sequence[int] | Ints
    # The column of classes, where the format itself names one.
    label: str | None = None
    # Where the file holds several tables: this one's name, and the names of all.
    sheet: str | None = None
    sheets: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        header: Sequence[str] | None,
        values: Sequence[Cells],
        notes: Sequence[str],
        unit: str = "row",
        places: Sequence[int] | Ints = range(1, 2**31 - 1),
    ) -> "FileTable":
        """A table of the columns that have a name or a value, each under a name of its own."""
        check_size(len(values[0]) if values else 0, len(values))
        columns, uses = [], Counter[str]()
        sample_size = max(16, min(200, 10_000 // max(1, len(values))))
        for position, each in enumerate(values):
            given = cells.tidy(header[position]) if header else ""
            name = given or (f"unnamed {position + 1}" if header else f"column {position + 1}")
            while uses[name]:
                uses[name] += 1
                name = f"{name} ({uses[name]})"
            uses[name] += 1
            column = Column(name, each, bool(header), sample_size)
            if given or column.sampled_values:
                columns += _spread(column)
                check_size(len(each), len(columns))
        if not columns or not len(columns[0].cells):
            raise InputError("The file has no rows of data.")
        return cls(tuple(columns), tuple(notes), unit, places)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def size(self) -> int:
        return len(self.columns[0].cells)

    @property
    def nbytes(self) -> int:
        return sum(column.cells.nbytes for column in self.columns)

    def forget_numbers(self) -> None:
        for column in self.columns:
            column.parsed.clear()

    def place(self, row: int) -> str:
        return f"{self.unit} {self.places[row]:,}"

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        loosely = {cells.class_key(column.name): column for column in reversed(self.columns)}
        return loosely | {column.name: column for column in self.columns}

    def column(self, name: str | int) -> Column:
        """The column of this name, or at this position from 0."""
        if isinstance(name, int | np.integer) and -len(self.columns) <= name < len(self.columns):
            return self.columns[name]
        if column := self._by_name.get(str(name)) or self._by_name.get(cells.class_key(name)):
            return column
        raise InputError(f"There is no column {quoted(str(name))}, only {listed(self.names)}.")

    def refusal(self, column: Column, row: int, reason: str) -> str:
        """A message that names the place and the value."""
        value = quoted(column.text(row).strip())
        return f"In {self.place(row)}, column {quoted(column.name)} holds {value}, {reason}"


# The tables of one file by name, each read only when it is called.
Sheets = dict[str, Callable[[], FileTable]]


def _spread(column: Column) -> list[Column]:
    """A list of numbers in each cell, as in "[0.9, 0.1]", gives a column for each place."""
    if not column.sampled_values or not all(map(_LIST.fullmatch, column.sampled_values)):
        return [column]
    found = ((_LIST.fullmatch(text.strip()), text) for text in as_texts(column.cells))
    places = text_columns(
        _LIST_ITEM.findall(match[1]) if match else [text] for match, text in found
    )
    names = [f"{column.name} {at}" if places[1:] else column.name for at in range(len(places))]
    return [Column(*each, True, column.sample_size) for each in zip(names, places, strict=True)]


def as_texts(values: Cells) -> list[str]:
    return list(map(str, values.tolist())) if isinstance(values, np.ndarray) else values.to_pylist()


def text_columns(rows: Iterable[Sequence[str]], most_cells: int = MAX_CELLS) -> list[Cells]:
    """Rows of any lengths as columns. With pyarrow, only one batch is held as Python strings."""
    rows, count = iter(rows), 0
    columns: list[list[Any]] = []
    pack, join = partial(np.array, dtype=object), np.concatenate
    while batch := list(islice(rows, BATCH_ROWS)):
        # A short table is read sooner than pyarrow is imported.
        if HAS_ARROW and len(batch) == BATCH_ROWS:
            import pyarrow as pa

            pack, join = partial(pa.array, type=pa.string()), pa.chunked_array
        width = max(len(columns), *map(len, batch))
        check_size(count + len(batch), width, most_cells)
        columns += [[pack([""] * count)] for _ in range(len(columns), width)]
        texts = zip_longest(*batch, fillvalue="")
        for chunks in columns:
            chunks.append(pack(next(texts, [""] * len(batch))))
        count += len(batch)
    return list(map(join, columns))


def filled_columns(rows: Iterable[tuple[int, list[str]]]) -> tuple[list[Cells], Sequence[int]]:
    """The columns of the numbered rows that are not blank, and those rows' numbers."""
    places = array("i")

    def filled() -> Iterator[list[str]]:
        for place, row in rows:
            if any(map(str.strip, row)):
                places.append(place)
                yield row

    return text_columns(filled()), places


def in_parallel(convert: Callable[[Any], Any], texts: Cells) -> list[Any]:
    """For each chunk of a pyarrow column."""
    if len(texts) < 50_000:
        return list(map(convert, texts.chunks))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(convert, texts.chunks))
