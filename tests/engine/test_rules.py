"""Features used together in any order, with the engine's four rules checked after each step."""

import json
import os
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from selviz.engine import Engine, HostOptions
from selviz.engine.opening import open_tab
from selviz.engine.panels import PANELS
from selviz.engine.rendering import Renderer
from selviz.engine.state import State
from selviz.sample import Sample
from selviz.scene import Data, Model
from selviz.scene.lesson import built_in
from selviz.scene.links import pack, read_link, unpack
from selviz.scene.pages import PAGES
from selviz.scene.presets import PRESETS
from selviz.scene.stored import scene_file
from selviz.views.pages import view_of
from tests.engine.browser import REACH, Tab

PICK = st.integers(0, 1000)
PLACE = st.tuples(st.floats(0.05, 0.95), st.floats(0.05, 0.95))
SECRET = "secret"
FILE = Sample(
    np.array([(1.0, 2), (2, 4), (7, 3), (8, 6)]), np.array([1, 1, -1, -1]), axis_names=(SECRET, "y")
)
TASK = PRESETS["XOR"]().with_settings(
    task="Separate them.", hidden=("numbers",), questions=[{"text": "Why?"}, {"text": "How?"}]
)
# Ways of looking, which make no step of Undo.
LOOKING = {"snap", *(page.view_setting for page in PAGES.values())}
TABLE = "x,y,label\n1,2,+\n2,4,+\n7,3,-\n8,6,-\n"
# Slow, and covered by their own tests.
SLOW = {"partitions", "coins", "intervals", "redraws", "compare", "share:pdf"}
SHORT_LESSONS = [
    name for name in built_in() if name not in ("margins", "guarantees", "weak-learners")
]


def pick(items, number):
    items = list(items)
    return items[number % len(items)]


def saved(page, scene, ignoring=()):
    document = json.loads(scene_file(page, scene))
    kept = {
        name: value for name, value in document.get("settings", {}).items() if name not in ignoring
    }
    return document["data"], kept


class Person(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.tab, self.homework = Tab(address="https://example.org"), None
        # What another tab drew and answered, and how many edits this one has made since.
        self.others_points, self.others_answer, self.edits = None, None, 0

    @property
    def state(self):
        return self.tab.engine.state

    def at(self, shares):
        window = np.reshape(self.tab.parts["board"]["window"], (2, 2))
        return (window[0] + shares * (window[1] - window[0])).tolist()

    def editable(self):
        return self.tab.parts.get("board", {}).get("editable")

    def own_work(self):
        own = self.state.own
        return {page: saved(page, own.on(page).scene) for page in PAGES}

    def step(self, act):
        """Rule 1: what it changed is one step, which Undo takes back whole, and Redo too."""
        tab, workspace = self.tab, self.state.workspace
        earlier = {page: (workspace.on(page).scene, [*workspace.on(page).past]) for page in PAGES}
        told = tab.told
        act()
        if self.state.workspace is not workspace:
            return
        page, after, (before, past) = tab.page, tab.scene, earlier[tab.page]
        steps = [one for one in self.state.opened.past if one not in past]
        if not steps:
            assert np.array_equal(after.data.X, before.data.X)
            assert saved(page, after, LOOKING)[1] == saved(page, before, LOOKING)[1]
            return
        self.edits += 1
        # What it replaced of another tab's adds a step there and one back.
        assert len(steps) == 1 or (len(steps) == 3 and tab.told > told)
        for command, expected in (("undo", before), ("redo", after)):
            scene = tab.do(command).scene
            assert saved(page, scene, ["paper_axes"])[1] == saved(page, expected, ["paper_axes"])[1]
            assert np.array_equal(scene.data.X, expected.data.X)
            assert np.array_equal(scene.data.y, expected.data.y)

    @precondition(editable)
    @rule(place=PLACE, label=st.sampled_from([1, -1]))
    def draw(self, place, label):
        self.step(lambda: self.tab.add(*self.at(place), label))

    @precondition(lambda self: self.editable() and self.tab.points)
    @rule(number=PICK, place=PLACE)
    def drag(self, number, place):
        start = pick(self.tab.scene.data.X.tolist(), number)
        self.step(
            lambda: self.tab.stroke("move", start=start, at=self.at(place), reach=REACH, zoom=1)
        )

    @precondition(lambda self: self.tab.parts.get("layers", {}).get("handles"))
    @rule(number=PICK, place=PLACE)
    def drag_a_handle(self, number, place):
        index = number % len(self.tab.parts["layers"]["handles"])
        self.step(lambda: self.tab.stroke("handle", index=index, at=self.at(place), zoom=1))

    @precondition(lambda self: self.tab.parts.get("board", {}).get("tap"))
    @rule(place=PLACE)
    def tap(self, place):
        self.step(lambda: self.tab.stroke("tap", at=self.at(place), zoom=1))

    @rule(panel=st.sampled_from([one.id for one in PANELS]), numbers=st.lists(PICK, max_size=4))
    def use_a_panel(self, panel, numbers):
        self.tab.set(panel, True)
        for number in numbers:
            if inside := [one for id, one in self.tab.controls.items() if id.startswith(panel)]:
                self.use(pick(inside, number), number // 7)

    @precondition(lambda self: self.tab.controls)
    @rule(number=PICK, choice=PICK, stop=st.booleans())
    def use_a_control(self, number, choice, stop):
        self.use(pick(self.tab.controls.values(), number), choice, stop)

    def use(self, control, choice, stop=False):
        id, kind = control["id"], control["kind"]
        if id in SLOW:
            return
        if kind in ("file", "files"):
            self.step(lambda: self.tab.give(id, TABLE.replace("x", SECRET)))
            return
        if options := [value for value, _ in control["options"] if value not in SLOW]:
            value = pick(options[:2] if self.tab.page == "guarantees" else options, choice)
            value = [value] if kind == "several" else value
        elif kind in ("number", "slider"):
            least, step = control["least"] or 0, control["step"] or 1
            value = min(control["most"] or 9, least + choice % 5 * step)
        elif kind in ("line", "paragraph", "typing", "paste"):
            value = TABLE[10 + 6 * (choice % 3) :]
        else:
            value = not control["value"]

        def use():
            if self.tab.send("set", id=id, value=value).status["progress"] and stop:
                self.tab.send("stop").send("stop")
            self.tab.finish()

        self.step(use)

    @precondition(lambda self: self.tab.actions)
    @rule(number=PICK)
    def press(self, number):
        id = pick(self.tab.actions, number)
        if id == "undo" or id.startswith("step:"):
            own, self.others_points, self.others_answer = self.own_work(), None, None
            self.tab.press(id)
            assert id == "undo" or self.own_work() == own
        else:
            self.step(lambda: self.tab.press(id))

    @precondition(
        lambda self: self.tab.parts.get("frames") and not self.tab.parts["slider"]["hidden"]
    )
    @rule(number=PICK)
    def play(self, number):
        frame, past = pick(self.tab.parts["frames"], number), list(self.state.opened.past)
        assert (
            self.tab.slide(frame["value"]).parts["slider"]["now"]["readouts"] == frame["readouts"]
        )
        assert self.state.opened.past == past

    @rule(command=st.sampled_from(["undo", "redo", "snap"]))
    def command(self, command):
        scene = self.tab.scene
        self.tab.do(command)
        if command == "undo":
            # Undone, the other tab's work is discarded like any other.
            self.others_points = self.others_answer = None
        if self.tab.page == "weak-learners" and not view_of(self.tab.page, scene).uses_points:
            assert self.tab.scene.data is scene.data

    @rule(page=st.sampled_from(list(PAGES)))
    def visit(self, page):
        self.tab.go(page)

    @rule(kind=st.sampled_from(["points", "test", "scores"]))
    def upload(self, kind):
        edit, page = {
            "points": (lambda data: Data.from_file(FILE), "agreement"),
            "test": (lambda data: replace(data, test=FILE, test_name=SECRET), "boosting"),
            "scores": (
                lambda data: Data(models=(Model(SECRET, FILE.X[:, 0], FILE.y > 0),)),
                "scores",
            ),
        }[kind]
        self.edits += 1
        self.tab.engine.do(lambda: self.state.edit(lambda s: s.with_new_data(edit(s.data)), page))
        self.tab.exchange({}).finish()

    @rule(name=st.sampled_from(["Three points", "XOR"]))
    def open_a_link(self, name):
        """Rule 2: the link takes the drawing's place, and Undo brings that back."""
        before, linked = self.state.own.on("agreement").scene, PRESETS[name]()
        self.edits += 1
        self.tab.load("agreement", linked).load()
        if not np.array_equal(linked.data.X, before.data.X):
            assert np.array_equal(self.tab.do("undo").scene.data.X, before.data.X)
            self.tab.do("redo")

    @rule(page=st.sampled_from(["agreement", "boosting"]), times=st.integers(1, 2))
    def open_a_scene_file(self, page, times):
        content = scene_file(page, PRESETS["Narrow gap"]())
        self.step(lambda: [self.tab.give("", content) for _ in range(times)])

    @rule(place=PLACE)
    def draw_in_another_tab_and_close_it(self, place):
        other = Tab(shared=self.tab.shared).set("agreement_view", "regions").preset("XOR")
        self.others_points, self.edits = other.add(*np.multiply(place, 10)).scene.data.X, 0

    @rule(number=PICK, elsewhere=st.booleans(), question=st.sampled_from("12"))
    def answer(self, number, elsewhere, question):
        if elsewhere:
            other = Tab(scene=TASK, shared=self.tab.shared)
            other.set(f"sheet:answers:{question}", f"Other {number}")
            self.others_answer, self.edits = (question, f"Other {number}"), 0
        elif (
            self.others_answer and self.state.opened.answers.get(question) != self.others_answer[1]
        ):
            self.tab.set(f"sheet:answers:{question}", f"Mine {number}")

    @rule()
    def come_back_to_the_tab(self):
        self.tab.focus()

    @rule(name=st.sampled_from(SHORT_LESSONS))
    def open_a_lesson(self, name):
        own = self.own_work()
        self.tab.load("lessons", query=f"lesson={name}")
        assert self.own_work() == own

    @rule()
    def open_the_exercise(self):
        own, work = self.own_work(), self.homework
        self.tab.load("agreement", TASK)
        assert self.own_work() == own
        assert work is None or np.array_equal(self.tab.scene.data.X, work)

    @rule()
    def reload_or_restart(self):
        def shown():
            tab = self.tab
            return (
                self.own_work(),
                saved(tab.page, tab.scene),
                tab.readouts,
                tab.parts["words"]["heading"],
            )

        before, could_undo = (
            shown(),
            self.tab.status["canUndo"] and len(self.state.opened.past) <= 20,
        )
        self.tab.load()
        assert shown() == before
        assert self.tab.status["canUndo"] or not could_undo

    @precondition(lambda self: self.tab.page != "lessons")
    @rule()
    def copy_a_link(self):
        """Rule 4: only an exercise passes on a task."""
        page, scene = read_link(self.tab.set("share:link").effects[-1]["text"].partition("=")[2])
        in_exercise = self.tab.parts["words"]["heading"] == "Exercise"
        assert in_exercise or not scene.settings.is_homework
        assert saved(page, scene)[0] == saved(self.tab.page, self.tab.scene)[0]

    @invariant()
    def the_screen_is_that_of_the_present_scene(self):
        """Rule 3, against an engine that has seen nothing else."""
        state, tab = self.state, self.tab
        cold = replace(state)
        fresh = Engine(
            cold, Renderer(slice_seconds=1e9), HostOptions(sends_backup=False), is_open=True
        )
        parts = json.loads(fresh.answer())["parts"]
        for name in ("readouts", "words", "points", "board"):
            assert tab.parts.get(name) == parts.get(name), name
        assert tab.parts.get("slider", {}).get("now", {}).get("readouts") == parts.get(
            "slider", {}
        ).get("now", {}).get("readouts")
        titles = [
            [part["title"] for name, part in one.items() if name[:5] == "panel"]
            for one in (tab.parts, parts)
        ]
        assert titles[0] == titles[1]
        assert (tab.status["stale"], "fault in selviz" in tab.notices) == (None, False)

    @invariant()
    def another_tabs_work_is_within_undo(self):
        """Rule 2, as a new tab would find it."""
        if self.edits > 10:
            return
        later = State()
        open_tab(later, self.tab.shared, f"scene={pack('agreement', TASK)}")
        if self.others_points is not None:
            opened = later.own.on("agreement")
            kept = [one.data.X for one in (opened.scene, *opened.past) if one.data]
            assert any(np.array_equal(X, self.others_points) for X in kept)
        if self.others_answer:
            kept = [one.answers.items() for one in (later.opened, *later.opened.past)]
            assert any(self.others_answer in answers for answers in kept)

    @invariant()
    def no_upload_outlasts_the_tab(self):
        for name, text in self.tab.shared.items():
            assert SECRET not in text
            if not name.endswith(("scene", "undo")):
                continue
            tokens = (
                [step["data"] for step in json.loads(text)] if name.endswith("undo") else [text]
            )
            for token in filter(None, tokens):
                assert SECRET.encode() not in scene_file(*unpack(token))

    @invariant()
    def note_the_homework(self):
        if self.state.lesson and self.state.lesson.is_exercise:
            data = self.state.lesson.scene.data
            # An upload ends with the tab's record of it.
            self.homework = None if data.origin == "file" else data.X


@pytest.mark.parametrize(
    ("page", "preset"),
    [("agreement", "Overlapping classes"), ("risk-coverage", "XOR"), ("boosting", "Three points")],
)
def test_every_button_on_the_stage_and_in_the_panels_is_one_step(page, preset):
    person = Person()
    tab = person.tab.go(page).preset(preset)
    for number in range(1, len(tab.actions)):
        person.press(number)
        tab.do("undo").go(page)
    for way in ("Sample", "Table"):
        for control in tab.set("points", True).set("points:way", way).controls.values():
            if control["kind"] == "button":
                person.use(control, 0)


TestPerson = Person.TestCase
TestPerson.settings = settings(
    max_examples=100 if os.environ.get("CI") else 20,
    stateful_step_count=30,
    suppress_health_check=list(HealthCheck),
)
