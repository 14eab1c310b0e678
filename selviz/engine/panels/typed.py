"""Points as lines of text. Unlike in a file, no row is ever guessed at or left out."""

import re

from selviz.files.cells import is_word
from selviz.files.errors import listed, quoted
from selviz.sample import MAX_COORDINATE, InputError, Sample

Row = tuple[float, float, int]

SIGNS = {"-": -1, "-1": -1, "0": -1, "+": 1, "+1": 1, "1": 1}
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.ASCII)


def rows_of(sample: Sample) -> list[Row]:
    return list(zip(*sample.X.T.tolist(), sample.y.tolist(), strict=True))


def rows_text(sample: Sample) -> str:
    names = sample.class_names if _named(sample.class_names) else Sample.class_names
    lines = (f"{x!r}\t{y!r}\t".replace(".0\t", "\t") + names[s > 0] for x, y, s in rows_of(sample))
    return "".join(f"{line}\n" for line in lines)


def read_rows(text: str, class_names: tuple[str, str], most: int) -> list[Row]:
    """Cells are cut at tabs or semicolons if a line has them, and else at commas or spaces."""
    labels, rows = SIGNS | _named(class_names), []
    lines = [(at, line) for at, line in enumerate(text.split("\n"), start=1) if line.strip()]
    if len(lines) > most + 1:
        raise InputError(f"The table holds up to {most:,} points. Give more as a file.")
    for number, line in lines:
        line = line.strip().lstrip("([")
        marks = "[\t;]" if len(re.findall("[\t;]+", line)) > 1 else r"[,;\s]"
        cells = re.split(rf"[)\]]? *(?:\t+|{marks}) *", line, maxsplit=2)
        place = f"Line {number}, {quoted(' '.join(line.split()))},"
        if len(cells) < 3:
            raise InputError(f"{place} needs three things: x, y and a label.")
        label = labels.get(_key(cells[2])) or labels.get(_key(cells[2].rstrip(")],;")))
        if not label and number == lines[0][0] and all(map(is_word, cells)):
            continue  # A header.
        x, y = (_number(cell, place) for cell in cells[:2])
        if not label:
            known = listed(list(dict.fromkeys([*class_names, "−", "+"])))
            raise InputError(f"{place} has the label {quoted(cells[2])}. Use one of {known}.")
        rows.append((x, y, label))
    return rows


def _named(class_names: tuple[str, str]) -> dict[str, int]:
    """The classes by name, if they can be told apart on one line."""
    negative, positive = map(_key, class_names)
    usable = "" != negative != positive != "" and "".join(class_names).isprintable()
    return {negative: -1, positive: 1} if usable else {}


def _key(text: str) -> str:
    return re.sub("[−–]", "-", text.strip().casefold()).removesuffix(".0")


def _number(cell: str, place: str) -> float:
    text = re.sub("[−–]", "-", cell.lower())
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        raise InputError(f"{place} has a comma that could mark decimals or thousands. Use a point.")
    if not _NUMBER.fullmatch(text) or abs(value := float(text.replace(",", "."))) > MAX_COORDINATE:
        raise InputError(f"{place} has {quoted(cell)} where a number like -12.5 is needed.")
    return value
