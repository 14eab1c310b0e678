"""Replay, diffing, and what is on screen while work is unfinished."""

import json
import re
import subprocess
import sys

import pytest

from selviz import InputError
from selviz.engine.opening import open_document
from selviz.engine.rendering import Renderer
from selviz.scene import Recipe, Scene
from selviz.scene.links import read_link
from selviz.scene.presets import PRESETS
from selviz.scene.sampling import new_sample
from selviz.scene.stored import read_scene_file
from tests.engine.browser import REACH, Tab

ADD = {"type": "add", "page": "agreement", "at": (9, 1), "label": 1, "zoom": 1}


@pytest.mark.parametrize("module", ["selviz", "selviz.engine"])
def test_importing_loads_no_heavy_library(module):
    heavy = "streamlit starlette scipy pyarrow pandas plotly sklearn chardet anywidget"
    code = f"import sys, {module}; print(*set({heavy.split()}) & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_events_sent_again_are_applied_once_for_each_stage():
    tab, events = Tab(), [ADD | {"number": number} for number in (1, 2, 3)]
    tab.exchange({"events": events[:2]}).exchange({"events": events, "opening": {}})
    assert (tab.points, tab.answer["applied"]) == (15, {"test": 3})
    tab.exchange({"client": "other", "events": events[:1]}).exchange({"events": events})
    assert tab.points == 16


def test_only_what_changed_is_sent_and_a_new_connection_gets_everything():
    tab = Tab("risk-coverage")
    assert tab.exchange({}).answer["parts"] == {}
    changed = set(tab.send("slide", setting="mixing", value=0.5).answer["parts"])
    assert "slider" in changed
    assert not changed & {"frames", "points", "board", "palette"}
    assert list(tab.exchange({"opening": {}}).answer["parts"]) == tab.answer["names"]


def test_a_moved_point_is_not_sent_again_and_frames_wait_for_the_release():
    tab = Tab("risk-coverage")
    start = tab.scene.data.X[0].tolist()
    for step in (0.1, 0.2):
        tab.send("move", start=start, at=(start[0] + step, start[1]), reach=REACH, zoom=1)
        assert not {"points", "frames"} & set(tab.answer["parts"])
        assert (tab.status["lifted"], tab.status["stale"]) == (0, None)
    assert (tab.send("end").parts["frames"], tab.status["more"]) == ([], True)
    assert tab.finish().parts["frames"]


def test_a_view_too_slow_for_a_drag_is_marked_stale_until_the_release():
    scene = Scene(new_sample(Recipe("uniform", 1500, 1, 0.1), "disc"))
    tab = Tab("boosting", scene.with_settings(rounds=2))
    tab.engine.state.edit(lambda scene: scene.with_settings(rounds=5_000))
    tab.send("add", at=(5, 5), label=1, zoom=1)
    assert (tab.status["stale"], tab.points, "panel0" in tab.parts) == ("all", 1501, True)


def test_a_drag_that_the_view_refuses_leaves_no_earlier_number_on_screen():
    scene = Scene(new_sample(Recipe("uniform", 1500, 1), "disc"))
    tab = Tab("boosting", scene.with_settings(rounds=2))
    tab.engine.state.edit(lambda scene: scene.with_settings(rounds=10_000))
    assert "too many" in tab.send("add", at=(5, 5), label=1, zoom=1).notices
    assert not tab.readouts


def test_after_stop_another_result_runs_and_nothing_of_the_last_is_left():
    tab = Tab("guarantees", renderer=Renderer(slice_seconds=0))
    finished = tab.parts["words"]["sentence"]
    assert tab.send("set", id="result", value="hull-growth").status["progress"]
    assert tab.parts["words"]["sentence"] != finished
    assert not tab.readouts
    assert "panel0" not in tab.parts
    assert (tab.send("stop").status["more"], tab.status["stopped"]) == (False, True)
    assert tab.send("stop").status["more"]
    tab.send("stop").set("result", "finite-coverage")
    assert (tab.parts["words"]["sentence"], tab.status["progress"]) == (finished, None)


def test_a_button_acts_at_the_value_that_the_slider_reported_just_before():
    tab = Tab("boosting").set("boosting_view", "margins").slide(3)
    slide = {"type": "slide", "setting": "round", "value": 20, "number": 90, "page": "boosting"}
    press = {"type": "press", "id": "pinned_rounds:pin", "number": 91, "page": "boosting"}
    assert tab.exchange({"events": [slide, press]}).scene.settings.pinned_rounds == (5, 20)


def lesson(**step):
    steps = [{"text": "Look.", "answer": "So."} | step]
    return json.dumps({"format": "selviz-lesson", "version": 1, "title": "T", "steps": steps})


@pytest.mark.parametrize(
    ("step", "control"),
    [
        ({"page": "guarantees", "hide": ["experiment_m"]}, "experiment_m"),
        (
            {"page": "boosting", "settings": {"boosting_view": "test"}, "hide": ["points"]},
            "points:noise",
        ),
        ({"hide": ["points"]}, "points:start"),
    ],
)
def test_a_step_hides_its_controls_until_the_answer(step, control):
    tab = Tab()
    open_document(tab.engine.state, lesson(**step).encode())
    assert control not in tab.exchange({}).controls
    assert control in tab.press("step:reveal").controls


def test_an_unknown_view_is_refused_in_a_link_and_in_a_lesson():
    tab = Tab(scene=PRESETS["XOR"]().with_settings(risk_view="nowhere"))
    assert ("must be one of mixing" in tab.notices, tab.points) == (True, 12)
    with pytest.raises(InputError, match=r"Step 1.*must be one of"):
        open_document(tab.engine.state, lesson(then={"weak_view": "nowhere"}).encode())


@pytest.mark.parametrize("view", ["curves", "operating", "certify"])
def test_homework_that_hides_numbers_on_scores_sends_none_of_them(view):
    scene = Scene().with_settings(scores_view=view)
    numbers = set(re.findall(r"0\.\d{3,}", str(Tab("scores", scene).readouts)))
    tab = Tab("scores", scene.with_settings(hidden=("numbers",)))
    panels = [part for name, part in tab.parts.items() if name.startswith("panel")]
    assert numbers
    assert {panel["kind"] for panel in panels} == {"chart"}
    text = str([tab.readouts, tab.parts["words"], [panel["title"] for panel in panels]])
    assert not [number for number in numbers if number in text]


def test_what_a_lesson_hides_stays_out_of_links_and_files():
    tab = Tab(address="https://example.org")
    open_document(tab.engine.state, lesson(settings={"hidden": ["hypotheses"]}).encode())
    link, file = tab.set("share:link").set("share:file:selviz-scene.json").effects
    assert not read_link(link["text"].partition("=")[2])[1].settings.is_homework
    assert not read_scene_file(file["text"].encode())[1].settings.is_homework
