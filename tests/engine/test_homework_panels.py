"""The panels that set homework and mark it."""

import csv
import json

import msgspec
import pytest

from selviz.commands import run_command
from selviz.engine.rendering import Renderer
from selviz.scene.homework import read_task
from tests.commands.test_mark import RELEASED
from tests.engine.browser import Tab
from tests.engine.test_homework import MARKING, SCENE, draft, handed_in, rows, student

SITE = "https://example.org/"


def saved(tab, id):
    return tab.set(id).effects[-1]["text"]


def marking_tab(**options):
    tab = Tab("lessons", **options).set("marking", True)
    return tab.give("marking:task", msgspec.json.encode(MARKING), "marking.json")


def test_the_form_gives_the_link_and_the_marking_file():
    tab = Tab(address=SITE).set("homework", True)
    tab.engine.state.edit(lambda _: SCENE)
    for id, value in {
        "task": "Do it.",
        "goals": ["coverage", "points"],
        "coverage-least": 0.9,
        "points-most": 4,
        "ask-number": None,
        "text-1": "Coverage?",
    }.items():
        tab.set(f"homework:{id}", value)
    assert "its right answer" in tab.set("homework:link").notices
    tab.set("homework:value-1", 0.7123).set("homework:within-1", 0.0123)
    tab.set("homework:ask-sentence").load().set("homework", True).set("homework:text-2", "Why?")
    marking = read_task(saved(tab, "homework:homework-marking-file").encode())
    assert msgspec.json.encode(marking.answers) == msgspec.json.encode(MARKING.answers)
    pupil = Tab(query=saved(tab, "homework:link").partition("?")[2])
    assert pupil.scene.settings == draft().homework("agreement", tab.scene).settings
    assert "homework" not in json.dumps(pupil.parts["controls"])
    assert tab.set("homework:link-qr").effects[-1]["image"].startswith("data:image/png")
    assert "homework:link-qr" not in tab.set("homework:task", "Other words.").controls


def test_a_lesson_is_written_and_opens_from_its_link():
    tab = Tab(address=SITE).set("homework", True).set("homework:is_step", True)
    tab.set("homework:task", "Look.").set("homework:add-step").go("boosting")
    tab.set("homework:task", "Guess.").set("homework:answer", "There.").set("homework:add-step")
    address = saved(tab.set("homework:up-2"), "homework:link")
    assert address.startswith(f"{SITE}boosting/?scene=")
    pupil = Tab(query=address.partition("?")[2])
    assert (pupil.page, pupil.press("step:reveal").parts["words"]["sentence"]) == (
        "boosting",
        "There.",
    )
    steps = json.loads(saved(tab.set("homework:no-step-1"), "homework:lesson-file"))["steps"]
    assert [step["text"] for step in steps] == ["Look."]


@pytest.mark.parametrize("task", ["thresholds", "blobs", "lesson"])
def test_the_saved_marks_are_those_of_the_command(task, monkeypatch, capsys):
    monkeypatch.chdir(RELEASED / task / "in")
    files = sorted((RELEASED / task / "in").iterdir())
    run_command("mark", ["../marking.json", *(file.name for file in files)])
    tab = Tab("lessons").set("marking", True)
    for file in (*reversed(files), RELEASED / task / "marking.json"):
        tab.give("marking:files", file.read_bytes(), file.name)
    assert saved(tab, "marking:csv") == "\ufeff" + capsys.readouterr().out
    marks = csv.DictReader(saved(tab, "marking:csv").splitlines())
    expected = [f"{row['mark']} of {row['out of']}" for row in marks]
    assert tab.parts["panel0"]["columns"]["mark"] == expected


def test_one_students_work_opens_from_the_table_and_leads_back():
    tab = marking_tab()
    for content in (handed_in(student()), handed_in(student("ada", calls="+")), b"{"):
        tab.give("marking:files", content, "a.json").give("", content, "a.json")
    table = tab.parts["panel0"]["columns"]
    assert table["mark"] == ["5 of 5", "2 of 5", "damaged"]
    assert (table["spot A"], table["note"][0]) == (["✓ −", "✗ +", ""], "2 files have this name.")
    assert "cannot be opened" in tab.set("marking:open", "a.json (3)").notices
    assert "ada. 2 of 5 right" in tab.set("marking:open", "a.json (2)").notices
    assert rows(tab, "right") == [False, False, False, True, None]
    assert tab.set("share", True).press("step:marks").parts["panel0"]["columns"] == table
    assert "0.7123" not in json.dumps([tab.own, tab.shared])
    assert "panel0" not in tab.set("marking:clear").parts


def test_marking_is_done_in_slices_and_a_wrong_task_file_loses_nothing():
    tab = marking_tab(renderer=Renderer(slice_seconds=1e9)).give(
        "marking:files", handed_in(student())
    )
    assert "a student's file" in tab.give("marking:task", handed_in(student())).notices
    assert tab.readouts == {"Marked": "1", "Mean mark": "5.0"}
    tab.renderer.slice_seconds = 0
    assert tab.send("open", id="marking:files", name="b", content="").status["progress"] == [
        "Marking",
        0.5,
    ]
