"""The pictures that are computed at publishing, and the buttons that lead from one to another."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from msgspec import Raw, Struct, json

from selviz.engine import Engine, lessons
from selviz.engine.messages import Message
from selviz.engine.rendering import Renderer
from selviz.engine.state import State
from selviz.hosts.page.assets import Assets, compressed
from selviz.hosts.page.documents import Document
from selviz.hosts.page.places import GALLERY, page_key, place_of
from selviz.picture import Card, Picture
from selviz.picture.charts import Chart
from selviz.scene import Scene
from selviz.scene.lesson import built_in
from selviz.scene.pages import PAGES
from selviz.views.context import RenderContext
from selviz.views.lessons import card
from selviz.views.pages import view_of

MOST_STOPS = 41
# Fewer stops are kept if they would make a single file too large to e-mail.
MOST_STOPS_BYTES = 400_000


class Stored(Struct, omit_defaults=True, rename="camel"):
    """One picture. Its large pieces are assets, which it names."""

    page: str
    # Whose points it shows, in the words of the backup's records.
    scene: str
    answer: str
    charts_only: bool
    frames: str | None = None
    # For a slider with no frames: a list of its values, each with the parts that differ there.
    stops: str | None = None
    # The keys of other pictures, by the ids of the lesson's buttons.
    next: dict[str, str] = {}


class _Answer(Struct):
    status: Raw
    parts: dict[str, Raw]


@dataclass
class PrecomputedPictures:
    assets: Assets
    # Makes an engine that offers what the page's own will.
    new_engine: Callable[[], Engine]
    with_stops: bool = False
    stored: dict[str, Stored] = field(default_factory=dict)
    # The first picture of each lesson and document, by its name.
    first: dict[str, str] = field(default_factory=dict)

    def add_pages(self) -> None:
        for page in PAGES.keys() - {GALLERY}:
            self._add(page_key(page), State(page))

    def add_built_in_lessons(self) -> None:
        def opened(name: str) -> State:
            state = State()
            state.open_lesson(built_in()[name])
            return state

        for name in built_in():
            self.first[name] = self._add_reachable(partial(opened, name), {})

    def add_document(self, document: Document) -> None:
        given = {f"file/{document.name}": document.opened().scene}
        self.first[document.name] = self._add_reachable(document.opened, given)

    def add_gallery(self, documents: Sequence[Document], with_built_in: bool) -> None:
        def draw(scene: Scene, context: RenderContext) -> Picture:
            usual = view_of(GALLERY, scene).draw(scene, context) if with_built_in else Picture("")
            return replace(usual, panels=[*map(_card, documents), *usual.panels])

        self._add(page_key(GALLERY), State(GALLERY), {GALLERY: draw})

    def _add_reachable(self, opened: Callable[[], State], given: Mapping[str, Scene]) -> str:
        """Adds all that a lesson's buttons lead to, and returns the key of the first picture."""

        def after(presses: list[int]) -> tuple[str, State]:
            state = opened()
            for index in presses:
                lessons.press(state, lessons.buttons(state)[index])
            place = place_of(state, {} if presses else given)
            return place.key if place else "", state

        routes: list[list[int]] = [[]]
        for route in routes:
            key, state = after(route)
            if key in self.stored or (route and not state.lesson):
                continue
            onward = {one.id: [*route, i] for i, one in enumerate(lessons.buttons(state))}
            self._add(key, state).next = {id: after(way)[0] for id, way in onward.items()}
            routes += onward.values()
        return after([])[0]

    def _add(self, key: str, state: State, draws: Any = None) -> Stored:
        engine, progress = self.new_engine(), state.lesson
        engine.state, engine.is_open, engine.options.sends_backup = state, True, False
        engine.renderer = Renderer(slice_seconds=math.inf, draws=draws or {})
        if progress:
            scene = f"work-{progress.task}" if progress.task else key.rpartition("/")[0]
        else:
            scene = f"own/{PAGES[state.page].scene}"
        answer = _idle_answer(engine)
        frames = answer.parts.pop("frames", None)
        picture, slider = engine.renderer.picture, engine.renderer.picture.slider
        charts_only = not picture.board and any(isinstance(one, Chart) for one in picture.panels)
        stored = Stored(state.page, scene, self.assets.add(json.encode(answer)), charts_only)
        self.stored[key] = stored
        if frames:
            stored.frames = self.assets.add(bytes(frames))
        elif self.with_stops and slider and not slider.hidden:
            stops, now = _stops(engine, answer.parts), slider.now.value
            while len(packed := compressed(json.encode(stops))) > MOST_STOPS_BYTES and stops[6:]:
                kept = {now, stops[-1][0], *(value for value, _ in stops[::2])}
                stops = [stop for stop in stops if stop[0] in kept]
            stored.stops = self.assets.add_as_it_is(packed)
        return stored


def _idle_answer(engine: Engine) -> _Answer:
    return json.decode(engine.answer(Message("")), type=_Answer)


def _stops(engine: Engine, first: dict[str, Raw]) -> list[tuple[float, dict[str, Raw]]]:
    slider, opened = engine.renderer.picture.slider, engine.state.opened
    assert slider
    steps = round((slider.most - slider.least) / slider.step)
    counts = np.linspace(0, steps, min(steps + 1, MOST_STOPS)).round().astype(int).tolist()
    values = {min(slider.most, round(slider.least + count * slider.step, 12)) for count in counts}
    stops, start, parts = [], opened.scene, dict(first)
    for value in sorted(values | {slider.now.value}):
        opened.show(start.with_settings(**{slider.setting: value}))
        parts |= _idle_answer(engine).parts
        stops.append(
            (value, {name: part for name, part in parts.items() if part != first.get(name)})
        )
    return stops


def _card(document: Document) -> Card:
    state = document.opened()
    steps = state.lesson.lesson.steps if state.lesson and document.is_lesson else []
    first = Renderer(slice_seconds=math.inf).render(state)
    return card(document.name, document.title(), document.summary(), steps, first)
