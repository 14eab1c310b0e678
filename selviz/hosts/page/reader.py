"""The host inside the reader's browser. static/worker.js calls it."""

import os
import sys
import zlib
from collections.abc import Sequence, Sized
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from msgspec import Raw, Struct, json

from selviz.engine import Engine
from selviz.engine.engine import read_message
from selviz.engine.opening import Launch, open_document
from selviz.hosts.page import runtime
from selviz.hosts.page.options import page_options
from selviz.hosts.page.places import GALLERY, Place, homework_key, place_of
from selviz.picture import UNDO, Action, Board, Notice, Picture
from selviz.sample import InputError
from selviz.scene import Scene
from selviz.scene.lesson import Lesson, lesson_named, read_lesson
from selviz.scene.pages import PAGES
from selviz.steps import Steps
from selviz.views.context import RenderContext, Unfinished
from selviz.views.pages import view_of

GZIP = 16 + zlib.MAX_WBITS
RETRY = Action("host:retry", "Try again")


class Unavailable(InputError, ImportError):
    """A library that tries an optional package takes it for an ImportError."""


class Setup(Struct, rename="camel"):
    page: str
    # Where copied links lead, and where a page saved from this one gets its runtime.
    address: str
    runtime_address: str | None
    keeps_work: bool
    has_gallery: bool
    # What the page can fetch from its own site. A published document is "file/NAME".
    files: list[str]
    # The document that a single file opens on.
    opens_on: str = ""


class Reply(Struct, omit_defaults=True, rename="camel"):
    # There is none if an event needs what is missing. The message is then repeated.
    answer: Raw | None = None
    # Given when there is no finished picture, so that a precomputed one can stand in.
    place: Place | None = None
    # The picture has only the points, so the last one should stay.
    is_bare: bool = False
    homework: str = ""


class Reader:
    def __init__(self, setup_json: str, being_fetched: Sized) -> None:
        setup = self.setup = json.decode(setup_json, type=Setup)
        self.fetched: dict[str, bytes] = {}
        self.documents = [name[5:] for name in setup.files if name.startswith("file/")]
        self.scenes: dict[str, Scene] = {}
        # What the last message lacked, which the worker then fetches.
        self.missing, self.being_fetched = "", being_fetched
        # What could not be fetched, and whether the picture needs any of it.
        self.unavailable: set[str] = set()
        self.went_without = False
        sys.meta_path.insert(0, self)

        engine = self.engine = Engine(options=page_options(setup.address, self._make_page))
        engine.state.page, options = setup.page, engine.options
        options.sends_backup, options.lesson_of = setup.keeps_work, self._lesson
        options.actions = {f"lesson:{name}": partial(self._open, name) for name in self.documents}
        options.actions[RETRY.id] = self.unavailable.clear
        engine.renderer.draws = {page: partial(self._draw, page) for page in PAGES}

    def reply(self, text: str) -> str:
        engine, message, reply = self.engine, read_message(text), Reply()
        self.missing, self.went_without = "", False
        if message.opening:
            engine.options.launch = self._launch(message.opening.query)
        try:
            reply.answer = Raw(engine.answer(message))
        except ModuleNotFoundError as error:
            self.missing = _package(error)
        if engine.is_open and not engine.state.stroke and self._is_unfinished():
            reply.place = place_of(engine.state, self.scenes)
        if reply.answer and not self.missing and not self.went_without:
            # So giving a file again, or coming back to a view, tries the download again.
            self.unavailable.clear()
        reply.is_bare, reply.homework = engine.renderer.is_placeholder, homework_key(engine.state)
        return json.encode(reply).decode()

    def supply(self, name: str, content: Any) -> None:
        self.fetched[name] = content.to_bytes()

    def file(self, name: str) -> bytes:
        """Compressed. One that is not here yet is asked for as a missing package is."""
        if name not in self.fetched:
            self._refuse_if_unavailable(name)
            raise ModuleNotFoundError(name=name)
        return self.fetched[name]

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> None:
        """An import hook. A package that is half installed is still missing."""
        self._refuse_if_unavailable(name)
        if name in runtime.ON_DEMAND and len(self.being_fetched):
            raise ModuleNotFoundError(name=name)

    def _draw(self, page: str, scene: Scene, context: RenderContext) -> Picture:
        """A download counts as long work, so the reader can go on drawing or leave the view."""
        # Drawing every lesson's card could need every package, and the gallery never changes.
        if page == GALLERY and self.setup.has_gallery:
            return Picture("")
        try:
            return view_of(page, scene).draw(scene, context)
        except (ModuleNotFoundError, Unavailable) as error:
            if (name := _package(error)) not in self.unavailable:
                self.missing = name
                raise Unfinished(f"Loading {runtime.ON_DEMAND.get(name, name)}", 0) from None
        self.went_without = True
        board = Board(scene.data) if view_of(page, scene).uses_points else None
        return Picture("", board, notices=[Notice(self._why_not(name), [RETRY, UNDO], alert=True)])

    def _refuse_if_unavailable(self, name: str) -> None:
        if name in self.unavailable:
            error = Unavailable(self._why_not(name))
            error.name = name
            raise error

    def _why_not(self, name: str) -> str:
        if name in runtime.CARRIED and name not in self.setup.files:
            return f"This needs {name}, which a single page has no room for. A selviz site has it."
        return (
            f"This needs {runtime.ON_DEMAND.get(name, name)}, which could not be downloaded. "
            "Your work is safe, and the other views still work."
        )

    def _make_page(self, content: bytes, title: str, note: str) -> Steps[str]:
        # Imported late, as Python's start waits for every module.
        from selviz.hosts.page.single import single_page_steps

        where = self.setup.address, self.setup.runtime_address or runtime.ADDRESS
        return single_page_steps(content, title, note, *where, self.file)

    def _is_unfinished(self) -> bool:
        engine = self.engine
        waits = bool(self.missing or engine.renderer.progress)
        return waits or self.went_without or engine.state.page == GALLERY

    def _launch(self, query: str) -> Launch | None:
        """A single file opens once in a tab, and a site's `?file=` each time it is asked for."""
        if name := self.setup.opens_on:
            return Launch(name, partial(self._open, name))
        names = parse_qs(query.removeprefix("?")).get("file")
        return Launch(os.urandom(4).hex(), partial(self._open, names[0])) if names else None

    def _document(self, name: str) -> bytes:
        if name not in self.documents:
            raise InputError(f"This site has no file named {name!r:.40}.")
        return zlib.decompress(self.file(f"file/{name}"), wbits=GZIP)

    def _open(self, name: str) -> None:
        open_document(self.engine.state, self._document(name))
        self.scenes = {f"file/{name}": self.engine.state.scene}

    def _lesson(self, name: str) -> Lesson:
        given = name in self.documents
        return read_lesson(self._document(name)) if given else lesson_named(name)


def _package(error: ImportError) -> str:
    return (error.name or "a package").partition(".")[0]
