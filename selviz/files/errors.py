"""Refusals and questions, and how they show the user's own text."""

from collections.abc import Sequence
from typing import Any

from selviz.sample import MAX_FILE_BYTES, InputError

MAX_COLUMNS = 2_000
MAX_CELLS = 60_000_000


class ChoiceError(InputError):
    """The file can be read in several ways. `choices` maps keywords to the values they can take.

    Read it again with one of them, as in `read_scores(path, truth=error.choices["truth"][0])`.
    """

    # The page's form of it, with the first rows, if a reader of points or scores asked.
    question: Any = None

    def __init__(self, message: str, **choices: Sequence[Any]) -> None:
        super().__init__(message)
        self.choices = {keyword: tuple(values) for keyword, values in choices.items()}


def question(problem: str, **choices: Sequence[Any]) -> ChoiceError:
    choices = {keyword: values for keyword, values in choices.items() if values}
    ways: dict[str, list[str]] = {}
    for keyword, values in choices.items():
        ways.setdefault(listed(list(map(str, values))), []).append(keyword)
    said = "; or ".join(f"{' or '.join(keywords)} from {names}" for names, keywords in ways.items())
    return ChoiceError(f"{problem} Choose {said}." if said else problem, **choices)


def quoted(text: str) -> str:
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - 12:,} more" if len(names) > 12 else ""
    return ", ".join(map(quoted, names[:12])) + more


def check_size(rows: int, columns: int, most_cells: int = MAX_CELLS) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"The table has {columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    if rows * columns > most_cells:
        raise InputError(
            f"The table spans {rows:,} rows by {columns:,} columns; "
            f"the limit for this format is {most_cells:,} cells."
        )


def check_bytes(size: int, subject: str = "Unpacked, the file") -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"{subject} is larger than the limit of {MAX_FILE_BYTES / 1e6:,.0f} MB.")
