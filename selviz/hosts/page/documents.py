"""The scene files and lesson files that are published."""

import re
from dataclasses import dataclass
from pathlib import Path

from selviz.engine import one_page
from selviz.engine.opening import open_document
from selviz.engine.state import State
from selviz.scene.lesson import read_lesson
from selviz.scene.pages import HOME, PAGES, path
from selviz.scene.stored import document_kind, read_scene_file, scene_file


@dataclass(frozen=True)
class Document:
    # Its name in addresses, and what a scene is called, as it has no title of its own.
    name: str
    label: str
    content: bytes

    @classmethod
    def of_file(cls, file: Path, content: bytes) -> "Document":
        """One that cannot be opened is refused."""
        document = cls(re.sub(r"[\W_]+", "-", file.stem).strip("-") or "file", file.stem, content)
        document.opened()
        return document

    @classmethod
    def of_home_page(cls) -> "Document":
        return cls(HOME, PAGES[HOME].title, scene_file(HOME, State().scene))

    @property
    def is_lesson(self) -> bool:
        return document_kind(self.content) == "lesson"

    def opened(self) -> State:
        state = State()
        open_document(state, self.content)
        return state

    def title(self) -> str:
        return read_lesson(self.content).title if self.is_lesson else self.label

    def address(self) -> str:
        """Relative to the site's root."""
        if self.is_lesson:
            return f"lessons/?lesson={self.name}"
        return f"{path(self.opened().page)}/?file={self.name}".lstrip("/")

    def summary(self) -> str:
        if self.is_lesson:
            return read_lesson(self.content).summary
        page, scene = read_scene_file(self.content)
        return scene.settings.task or f"A scene on {PAGES[page].title}."

    def contents(self) -> str:
        """A sentence that says what data it holds."""
        if self.is_lesson:
            return one_page.lesson_contents(read_lesson(self.content))
        return one_page.scene_contents(read_scene_file(self.content)[1].data)
