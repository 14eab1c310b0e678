"""A record of the backup, and reading records that may be damaged.

A record is named OWNER/SCENE/KIND. The owner is `own`, `lesson` or `work-TASK`. The kind is
`scene` or `undo`, or `files` or `files-undo` if it holds an upload and so ends with the tab.
Beside these are `work-TASK/answers`, `work-TASK/task`, `lesson`, `name`, `draft` and `typed`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import DecodeError, Struct, json

from selviz.sample import InputError
from selviz.scene.pages import PAGES

# The first page that shows each scene.
PAGE_OF = {page.scene: name for name, page in reversed(PAGES.items())}
TITLES = {
    "lesson": "your place in the lesson",
    "answers": "your answers",
    "name": "your name",
    "typed": "the table that you are typing",
    "draft": "the homework or lesson that you are writing",
}

# Kept until the tab closes, for later tabs, or both.
Scope = Literal["tab", "browser", "both"]


class Record(Struct):
    title: str
    # None if it is too large to keep.
    text: str | None
    scope: Scope
    # Names this tab's last edit, as only a new edit may replace what another tab has written.
    # None where every change to the text is an edit.
    edit: str | None = None


@dataclass
class Texts:
    """The records' texts by name. None stands for one that the browser could not keep."""

    texts: Mapping[str, str | None]
    # Titles of those that could not be read.
    lost: list[str] = field(default_factory=list)

    def read(self, name: str, read: Callable[[str], Any], otherwise: Any = None) -> Any:
        try:
            if (text := self.texts.get(name)) is not None:
                return read(text)
        except (InputError, DecodeError):
            pass
        if name in self.texts:
            self.lost.append(title(name))
        return otherwise

    def decode(self, name: str, kind: Any, otherwise: Any = None) -> Any:
        return self.read(name, json.Decoder(kind).decode, otherwise)


def json_record(name: str, value: object, scope: Scope) -> dict[str, Record]:
    return {name: Record(title(name), json.encode(value).decode(), scope)}


def scope_of(name: str, usual: Scope) -> Scope:
    return "tab" if "/files" in name else usual


def title(name: str) -> str:
    owner, scene, kind = (*name.split("/"), "", "")[:3]
    if scene not in PAGE_OF:
        return TITLES.get(scene or owner, "this tab's backup")
    what = "the undo history" if kind.endswith("undo") else "your work"
    return f"{what} on {PAGES[PAGE_OF[scene]].title}{'' if owner == 'own' else ' in the lesson'}"
