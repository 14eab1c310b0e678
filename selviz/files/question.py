"""What a reader asks when a file can be read in several ways."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from selviz.files.errors import ChoiceError, question
from selviz.files.table import FileTable

Answers = Mapping[str, Any]
PREVIEW_ROWS = 5
MOST_CLASSES_OFFERED = 100
# Choosing what another field of the same set holds swaps the two.
_SWAPPED = ({"x", "y"}, {"negative", "positive"}, {"truth", "predicted"})


class Field(NamedTuple):
    """One choice. `options` maps each value to its words; `resets` depend on this answer."""

    keyword: str
    label: str
    options: dict[Any, str]
    value: Any
    resets: tuple[str, ...] = ()


def field(keyword: str, label: str, names: Iterable[str], value: str, *resets: str) -> Field:
    """A choice among names, of which "" is none."""
    return Field(keyword, label, {name: name or "None" for name in [*names, value]}, value, resets)


def format_fields(table: FileTable, decimal: str | None, asked: Sequence[str]) -> list[Field]:
    sheets = field("sheet", "Sheet", table.sheets, table.sheet or "")
    marks = Field("decimal", "Decimal mark", {".": "Point: 1.5", ",": "Comma: 1,5"}, decimal or ".")
    return [sheets] * (len(table.sheets) > 1) + [marks] * bool(decimal or "decimal" in asked)


@dataclass(frozen=True)
class Question:
    """`preview` is the first rows as the fields' values would read them."""

    text: str
    asked: tuple[str, ...]
    fields: tuple[Field, ...]
    preview: dict[str, list[str]]
    given: Answers
    # The same choices under the keywords of `read_points` or `read_scores`.
    choices: Mapping[str, Sequence[Any]]

    def __post_init__(self) -> None:
        ordered = sorted(self.fields, key=lambda field: field.keyword not in self.asked)
        object.__setattr__(self, "fields", tuple(ordered))

    def answer(self, keyword: str, value: Any) -> dict[str, Any]:
        """The answers after one field is changed."""
        changed = next(field for field in self.fields if field.keyword == keyword)
        kept = {key: old for key, old in self.given.items() if key not in changed.resets}
        for other in self.fields:
            if {keyword, other.keyword} in _SWAPPED and other.value == value != "":
                kept[other.keyword] = changed.value
        return ({} if keyword == "sheet" else kept) | {keyword: value}

    def accept(self) -> dict[str, Any]:
        """The answers that take the values shown."""
        return {
            **self.given,
            **{f.keyword: f.value for f in self.fields if f.keyword in self.asked},
        }

    def error(self) -> ChoiceError:
        ways = {"anyway": " That is anyway=True.", "labels": " Give it as labels=."}
        return question(
            self.text + "".join(ways.get(key, "") for key in self.asked), **self.choices
        )
