"""The host inside the reader's browser. static/worker.js calls it."""

import os
import sys
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from msgspec import Raw, Struct, json

from selviz.engine import Engine, HostOptions
from selviz.engine.engine import read_message
from selviz.engine.opening import Launch, open_document
from selviz.hosts.page import runtime
from selviz.hosts.page.places import GALLERY, Place, page_key, place_of
from selviz.picture import Picture
from selviz.sample import InputError
from selviz.scene import Scene
from selviz.scene.lesson import Lesson, lesson_named, read_lesson
from selviz.scene.pages import PAGES
from selviz.views.context import RenderContext, Unfinished
from selviz.views.pages import view_of

GZIP = 16 + zlib.MAX_WBITS

# Gives "selviz" or "plotly", as assets.library does.
Libraries = Callable[[str], bytes]


class Setup(Struct, rename="camel"):
    page: str
    # Where copied links lead, and where a page saved from this one gets its runtime.
    address: str
    runtime_address: str | None
    keeps_work: bool
    # The names of the published documents and of the precomputed pictures.
    documents: list[str]
    pictures: list[str]
    # The document that a single file opens on.
    opens_on: str = ""


class Reply(Struct, omit_defaults=True):
    # There is none if an event needs what is missing. The message is then repeated.
    answer: Raw | None = None
    # Given when there is no finished picture, so that a precomputed one can stand in.
    place: Place | None = None


def new_engine(address: str, runtime_address: str | None = None, **options: Any) -> Engine:
    def make_page(content: bytes, title: str, note: str) -> str:
        from selviz.hosts.page.single import single_page

        return single_page(
            content, title, note, address, runtime_address or runtime.ADDRESS, **options
        )

    return Engine(options=HostOptions(sends_controls=True, address=address, make_page=make_page))


class Reader:
    def __init__(self, setup_json: str) -> None:
        setup = self.setup = json.decode(setup_json, type=Setup)
        self.fetched: dict[str, bytes] = {}
        self.scenes: dict[str, Scene] = {}
        # What the last message lacked, which the worker then fetches.
        self.missing = ""
        self.being_fetched: set[str] = set()
        # What could not be fetched, and whether the last message asked for any of it.
        self.unavailable: set[str] = set()
        self.went_without = False
        sys.meta_path.insert(0, self)

        engine = self.engine = new_engine(setup.address, setup.runtime_address, libraries=self.file)
        engine.state.page, options = setup.page, engine.options
        options.sends_backup, options.lesson_of = setup.keeps_work, self._lesson
        options.actions = {f"lesson:{name}": partial(self._open, name) for name in setup.documents}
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
        if self.being_fetched and name in runtime.ON_DEMAND:
            raise ModuleNotFoundError(name=name)

    def _draw(self, page: str, scene: Scene, context: RenderContext) -> Picture:
        """A download counts as long work, so the reader can go on drawing or leave the view."""
        # Drawing every lesson's card could need every package, and the gallery never changes.
        if page == GALLERY and page_key(GALLERY) in self.setup.pictures:
            return Picture("")
        try:
            return view_of(page, scene).draw(scene, context)
        except ModuleNotFoundError as error:
            self._refuse_if_unavailable(name := _package(error))
            self.missing = name
            raise Unfinished(f"Fetching {runtime.ON_DEMAND.get(name, name)}", 0) from None

    def _refuse_if_unavailable(self, name: str) -> None:
        if name in self.unavailable:
            self.went_without = True
            what = runtime.ON_DEMAND.get(name, name)
            raise InputError(
                f"This needs {what}, which could not be downloaded. "
                "Your work is safe, and the other views still work."
            )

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
        if name not in self.setup.documents:
            raise InputError(f"This site has no file named {name!r:.40}.")
        return zlib.decompress(self.file(f"file/{name}"), wbits=GZIP)

    def _open(self, name: str) -> None:
        open_document(self.engine.state, self._document(name))
        self.scenes = {f"file/{name}": self.engine.state.scene}

    def _lesson(self, name: str) -> Lesson:
        given = name in self.setup.documents
        return read_lesson(self._document(name)) if given else lesson_named(name)


def _package(error: ModuleNotFoundError) -> str:
    return (error.name or "a package").partition(".")[0]
