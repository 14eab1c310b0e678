"""Names for the states that have a precomputed picture. Publishing and the browser share them."""

import hashlib
from collections.abc import Mapping
from typing import Any

from msgspec import Struct, json

from selviz.engine.history import changed_settings
from selviz.engine.progress import LessonProgress
from selviz.engine.state import State
from selviz.scene import Scene
from selviz.scene.lesson import Lesson
from selviz.scene.pages import PAGES
from selviz.scene.presets import opening_scene

GALLERY = "lessons"


class Place(Struct):
    key: str
    # The settings that differ from those of the picture.
    changed: dict[str, Any]


def page_key(page: str) -> str:
    return f"page/{page}"


def lesson_key(lesson: Lesson) -> str:
    return f"lesson/{hashlib.sha256(json.encode(lesson)).hexdigest()[:12]}"


def homework_key(state: State) -> str:
    """How the keys of the open homework's pictures begin, if homework is open."""
    progress = state.lesson_here
    is_open = progress and progress.is_homework and not progress.review
    return lesson_key(progress.lesson) if progress and is_open else ""


def place_of(state: State, given: Mapping[str, Scene]) -> Place | None:
    """None once the points have changed. `given` has the published scenes as they opened."""
    if state.page == GALLERY:
        return None if state.is_marking else Place(page_key(GALLERY), {})
    if progress := state.lesson_here:
        lesson = lesson_key(progress.lesson)
        fresh = LessonProgress(progress.lesson, progress.index)
        if progress.revealed:
            fresh.reveal()
        starts = {f"{lesson}/{progress.index}/{progress.revealed:d}": fresh.scene}
    else:
        starts = {f"{name}/{state.page}": scene for name, scene in given.items()}
        starts[page_key(state.page)] = opening_scene(PAGES[state.page].scene)
    for key, start in starts.items():
        if start.data.digest == state.scene.data.digest:
            changed = changed_settings(start, state.scene)
            return Place(key, {name: getattr(state.scene.settings, name) for name in changed})
    return None
