"""How a setting is declared. One declaration drives its control, its checks and its link."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from selviz.sample import InputError

MAX_ITEMS = 10_000
MAX_TEXT = 200


@dataclass(frozen=True)
class Setting:
    label: str
    help: str = ""
    # Each allowed value, with the words its control shows.
    options: Mapping[Any, str] | None = None
    # Limits of a number, or of every number in a tuple.
    least: float = -1e100
    most: float = 1e100
    step: float | None = None
    # It describes the present points, so it returns to its default when they are replaced.
    follows_points: bool = False
    most_letters: int = MAX_TEXT

    def check(self, value: Any) -> None:
        if isinstance(value, tuple):
            if len(value) > MAX_ITEMS:
                raise InputError(f"“{self.label}” is limited to {MAX_ITEMS:,} values.")
            for item in value:
                self.check(item)
        elif self.options is not None:
            if value not in self.options:
                allowed = ", ".join(map(str, self.options))
                raise InputError(f"“{self.label}” must be one of {allowed}; got {value!r:.40}.")
        elif isinstance(value, str):
            if len(value) > self.most_letters:
                raise InputError(f"“{self.label}” is limited to {self.most_letters} characters.")
        elif isinstance(value, int | float) and not self.least <= value <= self.most:
            raise InputError(f"“{self.label}” must be from {self.least:g} to {self.most:g}.")


def setting(default: Any, label: str, help: str = "", **details: Any) -> Any:
    """A dataclass field. Links leave defaults out, so a released default never changes."""
    return field(default=default, metadata={"setting": Setting(label, help, **details)})
