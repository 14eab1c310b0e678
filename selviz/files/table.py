"""A file's cells as columns of text, whatever its format was."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from selviz.files import cells
from selviz.files.errors import MAX_CELLS, check_size, listed, quoted
from selviz.files.names import suggests
from selviz.sample import Floats, InputError, Ints

MAX_CLASSES = 100_000
MOST_CLASSES_GUESSED = 30


@dataclass(frozen=True, eq=False)
class Column:
    """Its kind is judged from a sample of cells; its values are always read from all of them."""

    name: str
    text: pa.ChunkedArray
    named: bool
    sample_size: int

    @cached_property
    def sample(self) -> list[str]:
        """The cells of evenly spread rows, which are the same rows in every column."""
        rows = range(0, len(self.text), len(self.text) // self.sample_size | 1)
        return [cells.tidy(self.text[row].as_py()) for row in rows]

    @cached_property
    def sampled_numbers(self) -> Floats:
        values = np.full(len(self.sample), np.nan)
        for row, text in enumerate(self.sample):
            with suppress(ValueError):
                values[row] = float(text.replace(",", ".").replace(" ", "").replace("%", "e-2"))
        return np.where(np.abs(values) < 1e100, values, np.nan)

    @cached_property
    def sampled_values(self) -> list[str]:
        """The cells of `sample` that hold something."""
        return [text for text in self.sample if text.lower() not in cells.MISSING_CLASS]

    @cached_property
    def is_numeric(self) -> bool:
        numbers = sum(map(cells.is_number, self.sampled_values))
        return numbers > len(self.sampled_values) / 2 or numbers > sum(
            map(cells.is_word, self.sampled_values)
        )

    @cached_property
    def distinct_values(self) -> set[str]:
        """Those among the sampled values."""
        return set(map(cells.class_key, set(self.sampled_values)))

    @cached_property
    def is_whole(self) -> bool:
        keys = map(cells.class_key, dict.fromkeys(self.sampled_values))
        return self.is_numeric and all(key.lstrip("-").isdecimal() for key in keys)

    @property
    def could_be_classes(self) -> bool:
        if self.is_numeric and not self.is_whole:
            return len(set(self.sampled_values)) <= 2
        return (
            0
            < len(self.distinct_values)
            <= max(3, min(MOST_CLASSES_GUESSED, len(self.sampled_values) // 2))
        )

    @cached_property
    def counts_rows(self) -> bool:
        """Whether it holds whole numbers that rise by one a row."""
        if not self.is_whole or len(self.distinct_values) < max(3, len(self.sampled_values)):
            return False
        first = [text for text in self.text[:200].to_pylist() if text.strip().isdecimal()]
        return len(first) > 2 and bool((np.diff(list(map(float, first))) == 1).all())

    def suggests(self, *roles: str) -> bool:
        return self.named and suggests(self.name, *roles)

    @cached_property
    def classes(self) -> tuple[list[str], Ints]:
        """The class names in order, and each row's index among them, or -1 where it has none."""
        encoded = pa.chunked_array(in_parallel(pc.dictionary_encode, self.text)).combine_chunks()
        if len(encoded.dictionary) > MAX_CLASSES:
            raise InputError(
                f"Column {quoted(self.name)} has {len(encoded.dictionary):,} different values; "
                f"a column of classes is limited to {MAX_CLASSES:,}."
            )
        spellings = [cells.tidy(text) for text in encoded.dictionary.to_pylist()]
        keys = [cells.class_key(spelling) for spelling in spellings]
        names = dict(zip(reversed(keys), reversed(spellings), strict=True))
        ordered = sorted(names.keys() - cells.MISSING_CLASS, key=cells.class_order)
        index = {key: position for position, key in enumerate(ordered)}
        codes = np.array([index.get(key, -1) for key in keys], dtype=np.int32)
        shown = [key if cells.is_number(key) else names[key] for key in ordered]
        return shown, codes.take(encoded.indices.to_numpy())


@dataclass(frozen=True, eq=False)
class Texts(Sequence[str]):
    """Some rows of a column, which become strings only when they are asked for."""

    text: pa.ChunkedArray
    rows: Ints | range

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Texts(self.text, self.rows[index])
        return self.text[int(self.rows[index])].as_py()


@dataclass(frozen=True, eq=False)
class FileTable:
    """`notes` say how the file was understood. It holds only data, so it pickles cheaply."""

    columns: tuple[Column, ...]
    notes: tuple[str, ...]
    # What the file's rows are called, such as "line", and the number of each.
    unit: str
    places: Sequence[int]
    # The column of classes, where the format itself names one.
    label: str | None = None
    # Where the file holds several tables: this one's name, and the names of all.
    sheet: str | None = None
    sheets: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        header: Sequence[str] | None,
        texts: Sequence[pa.Array | pa.ChunkedArray],
        notes: Sequence[str],
        unit: str = "row",
        places: Sequence[int] = range(1, 2**31),
    ) -> "FileTable":
        """A table of the columns that have a name or a value, each under a name of its own."""
        check_size(len(texts[0]) if texts else 0, len(texts))
        columns, uses = [], Counter[str]()
        sample_size = max(16, min(200, 10_000 // max(1, len(texts))))
        for position, text in enumerate(texts):
            given = cells.tidy(header[position]) if header else ""
            name = given or (f"unnamed {position + 1}" if header else f"column {position + 1}")
            while uses[name]:
                uses[name] += 1
                name = f"{name} ({uses[name]})"
            uses[name] += 1
            column = Column(name, pa.chunked_array(text), bool(header), sample_size)
            if given or column.sampled_values:
                columns.append(column)
        if not columns or not len(columns[0].text):
            raise InputError("The file has no rows of data.")
        return cls(tuple(columns), tuple(notes), unit, places)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def place(self, row: int) -> str:
        return f"{self.unit} {self.places[row]:,}"

    def column(self, name: str | int) -> Column:
        """The column of this name, or at this position from 0."""
        if isinstance(name, int | np.integer) and -len(self.columns) <= name < len(self.columns):
            return self.columns[name]
        for spelled in (str, cells.class_key):
            for column in self.columns:
                if spelled(column.name) == spelled(name):
                    return column
        raise InputError(f"There is no column {quoted(str(name))}, only {listed(self.names)}.")

    def refusal(self, column: Column, row: int, reason: str) -> str:
        """A message that names the place and the value."""
        value = quoted(column.text[row].as_py().strip())
        return f"In {self.place(row)}, column {quoted(column.name)} holds {value}, {reason}"


def in_parallel(convert: Callable[[pa.Array], pa.Array], text: pa.ChunkedArray) -> list[pa.Array]:
    if len(text) < 50_000:
        return list(map(convert, text.chunks))
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return list(pool.map(convert, text.chunks))


def text_columns(rows: Iterable[list[str]], most_cells: int = MAX_CELLS) -> list[pa.ChunkedArray]:
    """Rows of any lengths as columns. Only one batch is ever held as Python strings."""
    rows, count = iter(rows), 0
    columns: list[list[pa.Array]] = []
    while batch := list(islice(rows, 2_000)):
        width = max(len(columns), *map(len, batch))
        check_size(count + len(batch), width, most_cells)
        columns += [[pa.repeat("", count)] for _ in range(len(columns), width)]
        texts = zip_longest(*batch, fillvalue="")
        for chunks, text in zip_longest(columns, texts, fillvalue=("",) * len(batch)):
            chunks.append(pa.array(text, pa.string()))  # type: ignore[union-attr]
        count += len(batch)
    return [pa.chunked_array(chunks) for chunks in columns]
