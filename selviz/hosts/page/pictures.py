"""The pictures that are computed at publishing, and the buttons that lead from one to another."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from msgspec import Raw, Struct, json

from selviz.engine import Engine, HostOptions, lessons, sheet
from selviz.engine.messages import Message
from selviz.engine.rendering import Renderer
from selviz.engine.state import State
from selviz.hosts.page.assets import Assets, compressed
from selviz.hosts.page.documents import Document
from selviz.hosts.page.places import GALLERY, homework_key, page_key, place_of
from selviz.picture import Action, Card, Picture
from selviz.picture.charts import Chart
from selviz.scene import Scene
from selviz.scene.lesson import built_in
from selviz.scene.pages import PAGES
from selviz.steps import Steps, portion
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
    # For homework: its key, and a _BlankHandIn.
    homework: str = ""
    hand_in: str | None = None


class _BlankHandIn(Struct):
    """The page fills in the answers itself if Python cannot start."""

    file: Raw
    # For each step, the `scene` of its pictures.
    scenes: list[str]


class _Answer(Struct):
    status: Raw
    parts: dict[str, Raw]


@dataclass
class PrecomputedPictures:
    """They are added in steps, so that the work can be stopped."""

    assets: Assets
    options: HostOptions
    with_stops: bool = False
    stored: dict[str, Stored] = field(default_factory=dict)
    # The first picture of each lesson and document, by its name.
    first: dict[str, str] = field(default_factory=dict)

    def add_built_in(self) -> Steps[None]:
        """Every page and built-in lesson."""

        def opened(name: str) -> State:
            state = State()
            state.open_lesson(built_in()[name])
            return state

        for page in PAGES:
            if page != GALLERY:
                yield from self._add(page_key(page), State(page))
        for name in built_in():
            self.first[name] = yield from self._add_reachable(partial(opened, name), {})

    def add_document(self, document: Document) -> Steps[None]:
        given = {f"file/{document.name}": document.opened().scene}
        self.first[document.name] = yield from self._add_reachable(document.opened, given)

    def add_gallery(self, documents: Sequence[Document], with_built_in: bool) -> Steps[None]:
        def draw(scene: Scene, context: RenderContext) -> Picture:
            usual = view_of(GALLERY, scene).draw(scene, context) if with_built_in else Picture("")
            return replace(usual, panels=[*cards, *usual.panels])

        cards = []
        for document in documents:
            cards.append((yield from _card(document)))
        yield from self._add(page_key(GALLERY), State(GALLERY), {GALLERY: draw})

    def _add_reachable(self, opened: Callable[[], State], given: Mapping[str, Scene]) -> Steps[str]:
        """Adds all that a lesson's buttons lead to, and returns the key of the first picture."""
        start = opened()
        steps = len(start.lesson.lesson.steps) if start.lesson else 1
        hand_in = self.assets.add(_blank_hand_in(opened())) if homework_key(start) else None
        states = [(_key(start, given), start)]
        for key, state in states:
            if key in self.stored or (state is not start and not state.lesson):
                continue
            onward = {one.id: _pressed(state, one) for one in lessons.buttons(state)}
            keys = {id: _key(after, {}) for id, after in onward.items()}
            states += zip(keys.values(), onward.values(), strict=True)
            step = state.lesson.index if state.lesson else 0
            stored = yield from portion(self._add(key, state), step / steps, (step + 1) / steps)
            # A button that only warns is left to Python.
            stored.next = {id: after for id, after in keys.items() if after != key}
            stored.homework, stored.hand_in = homework_key(state), hand_in
        return states[0][0]

    def _add(self, key: str, state: State, draws: Any = None) -> Steps[Stored]:
        options = replace(self.options, sends_backup=False)
        engine = Engine(state, Renderer(draws=draws or {}), options, is_open=True)
        if progress := state.lesson:
            scene = f"work-{progress.task}" if progress.task else key.rpartition("/")[0]
        else:
            scene = f"own/{PAGES[state.page].scene}"
        answer = yield from portion(_finished_answer(engine), 0, 0.2)
        frames = answer.parts.pop("frames", None)
        picture, slider = engine.renderer.picture, engine.renderer.picture.slider
        charts_only = not picture.board and any(isinstance(one, Chart) for one in picture.panels)
        stored = Stored(state.page, scene, self.assets.add(json.encode(answer)), charts_only)
        self.stored[key] = stored
        if frames:
            stored.frames = self.assets.add(bytes(frames))
        elif self.with_stops and slider and not slider.hidden:
            stops = yield from portion(_stops(engine, answer.parts), 0.2, 1)
            while len(packed := compressed(json.encode(stops))) > MOST_STOPS_BYTES and stops[6:]:
                kept = {slider.now.value, stops[-1][0], *(value for value, _ in stops[::2])}
                stops = [stop for stop in stops if stop[0] in kept]
                yield 1
            stored.stops = self.assets.add_compressed(packed)
        return stored


def _key(state: State, given: Mapping[str, Scene]) -> str:
    place = place_of(state, given)
    return place.key if place else ""


def _pressed(state: State, button: Action) -> State:
    """A new state, as it would be after a press of one of the lesson's buttons."""
    after, progress = State(), state.lesson
    assert progress
    after.follow(replace(progress, revealed=False))
    if progress.revealed:
        lessons.press(after, lessons.REVEAL)
    lessons.press(after, button)
    return after


def _blank_hand_in(state: State) -> bytes:
    progress, state.backup.name = state.lesson, "?"
    assert progress
    later = (progress.at(index) for index in range(1, len(progress.lesson.steps)))
    file = Raw("".join(sheet.hand_in(state).text()))
    return json.encode(_BlankHandIn(file, [f"work-{one.task}" for one in (progress, *later)]))


def _rendered(renderer: Renderer, state: State) -> Steps[Picture]:
    while True:
        picture = renderer.render(state)
        yield renderer.progress[1] if renderer.progress else 1
        if not renderer.progress:
            return picture


def _finished_answer(engine: Engine) -> Steps[_Answer]:
    yield from _rendered(engine.renderer, engine.state)
    return json.decode(engine.answer(Message("")), type=_Answer)


def _stops(engine: Engine, first: dict[str, Raw]) -> Steps[list[tuple[float, dict[str, Raw]]]]:
    slider, opened = engine.renderer.picture.slider, engine.state.opened
    assert slider
    steps = round((slider.most - slider.least) / slider.step)
    counts = np.linspace(0, steps, min(steps + 1, MOST_STOPS)).round().astype(int).tolist()
    values = {min(slider.most, round(slider.least + count * slider.step, 12)) for count in counts}
    values.add(slider.now.value)
    stops, start, parts = [], opened.scene, dict(first)
    for done, value in enumerate(sorted(values)):
        opened.show(start.with_settings(**{slider.setting: value}))
        shares = done / len(values), (done + 1) / len(values)
        parts |= (yield from portion(_finished_answer(engine), *shares)).parts
        stops.append(
            (value, {name: part for name, part in parts.items() if part != first.get(name)})
        )
    return stops


def _card(document: Document) -> Steps[Card]:
    state = document.opened()
    steps = state.lesson.lesson.steps if state.lesson and document.is_lesson else []
    first = yield from _rendered(Renderer(), state)
    return card(document.name, document.title(), document.summary(), steps, first)
