"""What someone drew or typed is kept until they discard it, and a tab opens on the right thing."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from selviz.engine import Engine
from selviz.engine.engine import read_message
from selviz.engine.opening import Launch
from selviz.geometry.line import Line
from selviz.sample import Sample
from selviz.scene import Data, Model, Recipe, Scene
from selviz.scene.homework import task_id
from selviz.scene.links import pack, unpack
from selviz.scene.presets import PRESETS
from selviz.scene.sampling import new_sample, with_truth
from tests.engine.browser import Tab
from tests.engine.test_homework import HOMEWORK, rows

XOR = PRESETS["XOR"]()
SECRET = Sample(np.array([(1.25, 2.5), (7.75, 3.5)]), np.array([1, -1]))
UPLOADS = {
    "points": ("agreement", lambda data: Data.from_file(SECRET)),
    "test set": ("boosting", lambda data: replace(data, test=SECRET, test_name="secret.csv")),
    "scores": ("scores", lambda data: Data(models=(Model("m", SECRET.X[0], SECRET.y > 0),))),
}


@pytest.mark.parametrize(
    ("query", "points", "heading"),
    [
        ("embed=true", 4, ""),
        ("scene=", 4, ""),
        ("lesson=lines&embed=true", None, "3. "),
        (f"lesson=lines&scene={pack('agreement', PRESETS['Three points']())}", 3, ""),
    ],
    ids=["no link", "empty link", "lesson", "both"],
)
def test_a_link_opens_on_top_of_the_launch_file(query, points, heading):
    tab = Tab()
    tab.options["launch"] = Launch("digest", lambda: tab.engine.state.open_scene("agreement", XOR))
    assert tab.load(query=query).parts["words"]["heading"][:3] == heading
    assert points in (None, tab.points)
    assert ("cut off" in tab.notices) == (query == "scene=")


def test_the_launch_file_opens_once_in_a_tab_and_leads_to_its_page():
    tab = Tab()
    tab.options["launch"] = Launch("digest", lambda: tab.engine.state.open_scene("boosting", XOR))
    tab.load()
    assert (tab.page, tab.add(5, 5).load().points) == ("boosting", 5)
    assert tab.load("agreement").page == "agreement"


def test_a_new_tab_opens_on_the_last_drawing_and_open_tabs_stay_apart():
    browser = {}
    first = Tab(shared=browser).add(9, 1)
    second = Tab(shared=browser)
    assert second.points == 13
    second.add(9, 2).add(9, 3)
    assert first.load().points == 13
    assert Tab(shared=browser).points == 15


def test_looking_in_an_older_tab_replaces_nothing_and_an_edit_stays_within_undo():
    older = Tab().add(9, 1)
    Tab(shared=older.shared).add(9, 2).add(9, 3)
    older.set("agreement_view", "stream").slide(3).do("snap").load().set(
        "agreement_view", "regions"
    )
    assert (older.points, Tab(shared=older.shared).points) == (13, 15)
    assert "another tab" in older.add(1, 9).notices
    for tab in (Tab(shared=dict(older.shared)), older):
        assert [tab.points, *(tab.do("undo").points for _ in range(4))] == [14, 13, 15, 13, 12]


def test_answers_from_two_tabs_are_combined_and_a_replaced_one_stays_within_undo():
    older = Tab(scene=HOMEWORK).set("sheet:answers:1", "1")
    newer = Tab(scene=HOMEWORK, shared=older.shared).set("sheet:answers:1", "2")
    newer.set("sheet:calls:A", "-").set("sheet:answers:2", "Newer.")
    assert "another tab" in older.set("sheet:answers:2", "Older.").notices
    later = Tab(scene=HOMEWORK, shared=older.shared)
    assert rows(later) == rows(older) == ["-", "", "", "2", "Older.", ""]
    assert (rows(later.do("undo"))[4], rows(later.do("redo"))[4]) == ("Newer.", "Older.")


def test_an_older_tab_catches_up_with_homework_or_keeps_it_within_undo():
    older = Tab(scene=HOMEWORK)
    newer = Tab(scene=HOMEWORK, shared=older.shared).add(5, 1).set("sheet:calls:A", "-")
    assert (older.do("snap").focus().points, rows(older)[0], older.notices.count("tab")) == (
        3,
        "-",
        0,
    )
    newer.add(5, 2).add(5, 3)
    assert older.add(6, 1).points == 4
    later = Tab(scene=HOMEWORK, shared=older.shared)
    assert [later.points, later.do("undo").points, later.do("undo").points] == [4, 3, 5]


def test_steps_written_in_two_tabs_are_all_kept():
    first = Tab()
    for tab, words in ((Tab(shared=first.shared), "One."), (first, "Two.")):
        tab.set("homework:is_step", True).set("homework:task", words).set("homework:add-step")
    steps = Tab(shared=first.shared).engine.state.backup.draft.steps
    assert [one.step.text for one in steps] == ["One.", "Two."]


def test_a_link_never_costs_the_drawing():
    browser = {}
    tab = Tab(shared=browser).add(9, 1).load(scene=XOR).load()
    assert (tab.points, Tab(shared=browser).do("undo").points) == (4, 13)
    assert (tab.do("undo").points, tab.do("undo").points) == (13, 12)


@pytest.mark.parametrize("kind", UPLOADS)
def test_uploads_survive_a_reload_and_end_with_the_tab(kind):
    browser, (page, uploaded) = {}, UPLOADS[kind]
    tab = Tab(page, shared=browser)
    tab.engine.state.edit(lambda scene: scene.with_data(uploaded(scene.data)))
    digest = tab.exchange({}).scene.data.digest
    assert tab.load().scene.data.digest == digest
    tab.do("clear")
    tokens = [text for name, text in browser.items() if name.endswith("scene")]
    tokens += [
        step["data"] for name in browser if "undo" in name for step in json.loads(browser[name])
    ]
    for data in (unpack(token)[1].data for token in tokens):
        assert (data.origin != "file", data.test, data.test_name, data.models) == (
            True,
            None,
            "",
            (),
        )


@pytest.mark.parametrize("change", ["clear", "relabel", "coins"])
def test_nothing_made_of_an_upload_outlasts_the_tab(change):
    browser, page = {}, "weak-learners" if change == "coins" else "agreement"
    tab, named = Tab(page, shared=browser), replace(SECRET, axis_names=("secret", "pay"))
    tab.engine.state.edit(lambda scene: scene.with_data(Data.from_file(named)))
    if change == "clear":
        tab.do("clear")
    elif change == "coins":
        tab.set("weak_view", "coins").press("boost")
    else:
        tab.engine.state.edit(lambda one: one.with_data(with_truth(one.data, Line(1, 0, -5))))
    tab.exchange({}).load().add(4, 3)
    later = Tab(page, shared=browser)
    for data in (later.scene.data, later.do("undo").scene.data):
        assert "secret" not in data.axis_names
        assert not np.isin(SECRET.X[:, 0], data.X).any()


def test_after_an_upload_a_new_tab_has_the_drawing_with_its_own_history():
    browser = {}
    tab = Tab(shared=browser).add(9, 1)
    tab.engine.state.edit(lambda scene: scene.with_data(Data.from_file(SECRET)))
    tab.exchange({})
    assert Tab(shared=browser).do("undo").points == 12


def test_a_drawing_from_before_an_upload_stays_within_undo_of_later_tabs():
    tab = Tab().add(9, 1)
    tab.engine.state.edit(lambda scene: scene.with_data(Data.from_file(SECRET)))
    assert Tab(shared=dict(tab.preset("XOR").shared)).do("undo").points == 13
    assert tab.load().do("undo").points == 2


def test_a_drawing_with_coin_flips_for_labels_outlasts_the_tab():
    browser = {}
    Tab("weak-learners", shared=browser).set("weak_view", "coins").press("boost").add(5, 5)
    assert Tab("boosting", shared=browser).points == 121


def test_drawing_on_the_iris_preset_or_beside_a_test_set_outlasts_the_tab():
    browser = {}
    tab = Tab(shared=browser).preset("Iris").add(5, 3).go("boosting")
    tab.engine.state.edit(lambda scene: scene.with_data(UPLOADS["test set"][1](scene.data)))
    tab.add(5, 5)
    assert (Tab(shared=browser).points, Tab("boosting", shared=browser).points) == (101, 121)


def test_all_work_on_an_exercise_is_there_when_its_link_is_opened_again():
    browser, exercise = {}, XOR.with_settings(task="Separate them.")
    tab = Tab(scene=exercise, shared=browser).set("hypotheses", "rectangles").press("boost")
    tab.add(1, 1).add(2, 1).press("step:leave")
    for later in (tab.load("agreement", exercise), Tab(scene=exercise, shared=browser)):
        assert later.scene.settings.hypotheses == "rectangles"
        assert later.go("boosting").points == 6


def test_work_on_a_files_points_outlasts_the_tab_unless_the_file_is_ones_own():
    upload = Scene(Data.from_file(SECRET))
    for own, kept in ((XOR, 3), (upload, 2)):
        browser, exercise = {}, upload.with_settings(task="Add one.")
        tab = Tab(scene=own, shared=browser).load(scene=exercise).add(5, 3)
        assert tab.load().points == 3
        assert Tab(scene=exercise, shared=browser).points == kept


@pytest.mark.parametrize("task", ["", "Keep two."])
def test_public_points_outlast_the_tab_however_few_are_left(task):
    exercise = task and PRESETS["Iris"]().with_settings(task=task)
    tab = Tab(scene=exercise) if task else Tab().preset("Iris")
    left = tab.stroke("erase", path=[(6, 3)] * 2, reach=(1.3, 9)).load().add(5, 3).points
    later = Tab(scene=exercise, shared=tab.shared)
    assert later.points == left < 20
    assert later.do("undo").do("undo").points == 100


def test_an_upload_that_resembles_public_points_ends_with_the_tab():
    iris, tab = PRESETS["Iris"]().data, Tab().preset("Iris")
    own = replace(iris, X=np.vstack([iris.X, SECRET.X]), y=np.hstack([iris.y, SECRET.y]))
    tab.engine.state.edit(lambda scene: scene.with_data(Data.from_file(own)))
    assert Tab(shared=tab.add(5, 3).shared).points == 100


def test_a_drawing_on_iris_that_the_second_release_kept_still_outlasts_the_tab():
    tab = Tab(shared={"own/selective/scene": pack("agreement", PRESETS["Iris"]())}).add(5, 3)
    assert Tab(shared=tab.shared).points == 101
    assert task_id(tab.do("undo").scene) == task_id(PRESETS["Iris"]())


def test_a_task_tried_on_ones_own_earlier_upload_ends_with_the_tab():
    upload = Scene(Data.from_file(SECRET))
    exercise = upload.with_settings(task="Add one.")
    tab = Tab(scene=upload).preset("XOR").load(scene=exercise).add(5, 3)
    assert Tab(scene=exercise, shared=tab.shared).points == 2


def test_work_on_a_large_exercise_is_kept():
    browser = {}
    exercise = Scene(new_sample(Recipe("uniform", 7000, 1), "lines")).with_settings(task="Add one.")
    Tab(scene=exercise, shared=browser).add(5, 5)
    tab = Tab(scene=exercise, shared=browser)
    assert (tab.points, tab.do("undo").points) == (7001, 7000)


@pytest.mark.parametrize("damage", [None, "eNqrVg", "{"])
def test_what_cannot_be_brought_back_is_named_and_the_rest_returns(damage):
    tab = Tab().add(9, 1).go("boosting").add(5, 5)
    tab.own["own/boosting/scene"] = damage
    assert "could not bring back your work on Boosting" in tab.load("agreement").notices
    assert tab.points == 13


def test_forgetting_leaves_nothing():
    browser = {}
    tab = Tab(shared=browser).add(9, 1).load(scene=XOR.with_settings(task="T")).add(1, 1)
    assert (tab.do("forget").points, tab.load().points, browser) == (12, 12, {})


def test_a_control_used_before_the_backup_arrives_applies_on_top_of_it():
    records, engine = Tab().add(9, 1).own, Engine()
    engine.do(lambda: engine.state.edit(lambda scene: scene.with_settings(show_fan=False)))
    engine.answer(read_message(json.dumps({"client": "", "opening": {"records": records}})))
    assert (len(engine.state.scene.data.y), engine.state.scene.settings.show_fan) == (13, False)


def test_what_the_first_release_kept_in_a_tab_opens_whole():
    saved = json.loads((Path(__file__).parents[1] / "scene/version_1/backup.json").read_text())
    tab = Tab()
    tab.own = {"mirror": json.dumps(saved["mirror"])}
    assert (tab.load().parts["words"]["heading"], tab.points) == ("Exercise", 6)
    assert "bring back" not in tab.notices
    assert tab.press("step:leave").points == 13
    assert (tab.go("boosting").points, tab.scene.settings.round) == (121, 37)
    assert tab.load("agreement", query=f"scene={saved['earlier exercise']}").points == 4


def test_what_the_second_release_kept_in_a_browser_opens_whole():
    saved = json.loads(
        (Path(__file__).parents[1] / "scene/version_1/homework/browser.json").read_text()
    )
    tab = Tab("boosting", shared=saved["lasting"])
    assert len(tab.engine.state.backup.draft.steps) == 2
    tab.own = saved["tab"]
    assert rows(tab.load()) == ["3", "Bo"]
    assert (tab.press("step:back").points, rows(tab)[0]) == (3, "-")
    assert (tab.press("step:leave").points, tab.do("undo").points) == (14, 13)
    tab.load(query=f"scene={saved['link']}")
    assert (tab.points, rows(tab)[:5]) == (3, [*"-?+", "0.7", "They disagree."])
    assert ("changed" in tab.notices, tab.do("undo").points) == (False, 2)
