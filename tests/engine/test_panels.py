"""The panels' rules, which are the same in every host."""

import io

import pandas as pd
import pytest

from selviz.scene.presets import PRESETS
from selviz.scene.stored import scene_file
from tests.engine.browser import Tab

BIRDS = "bill,wing,mass,kind\n1,2,9,a\n3,4,8,b\n5,1,7,a\n2,2,6,c\n"
PLAIN = "confidence,correct,text\n.9,1,a\n.8,0,b\n.7,1,c\n"
# `p_positive` may be the probability of one class, or the confidence itself.
DOUBTFUL = "p_positive,correct\n.05,1\n.9,1\n.3,0\n.6,0\n"
TEN = "".join(f"{1 + row * 0.7}\t{(row * 3) % 7 + 1.25}\t{'+-'[row % 2]}\n" for row in range(10))


def points_panel(way, page="agreement", **options):
    return Tab(page, **options).set("points", True).set("points:way", way)


def models(tab):
    return tab.engine.state.own.on("scores").scene.data.models


@pytest.mark.parametrize("page", ["agreement", "models", "boosting", "scores", "guarantees"])
def test_at_most_three_panels_are_offered_and_one_is_open(page):
    def panels():
        shown = tab.parts["controls"]["controls"]
        return [one for one in shown if one["kind"] == "panel" and not one["inHeading"]]

    tab = Tab(page)
    assert 1 <= len(panels()) <= 3 and not any(one["children"] for one in panels())
    for id in [one["id"] for one in panels()]:
        tab.set(id, True)
        assert [one["id"] for one in panels() if one["children"]] == [id]


def test_fields_change_a_sample_at_once_and_wait_after_an_edit():
    tab = points_panel("Sample", "boosting").set("points:size", 40)
    assert tab.points == 40 and "New sample" not in tab.said
    tab.add(5, 5).set("points:size", 7)
    assert tab.points == 41 and "wait for “New sample”" in tab.said
    assert tab.set("points:new").points == 7
    assert tab.do("undo").points == 41


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("x", None, "“Centre x” must be a number"),
        ("weight", -1, "“Weight” must be 0 or more"),
        ("sd_y", 0, "“Spread y” must be a standard deviation"),
        ("correlation", 1, "“Correlation” must be between"),
        ("class", 1, "each class a Gaussian"),
        ("remove", None, "each class a Gaussian"),
    ],
)
def test_a_gaussian_that_cannot_be_is_named_and_changes_nothing(name, value, message):
    tab = points_panel("Sample", "boosting").set("points:source", "classes")
    before = tab.set("points:gaussians", True).scene
    assert message in tab.set(f"points:gaussian-{name}", value).notices and tab.scene is before


def test_a_gaussian_is_added_edited_and_taken_back():
    tab = points_panel("Sample", "boosting").set("points:source", "mixture")
    tab.set("points:gaussians", True).set("points:gaussian-add").set("points:gaussian-y", 1.5)
    assert [part.y for part in tab.scene.data.recipe.components] == [6.25, 1.5, 3.75]
    assert len(tab.do("undo").do("undo").scene.data.recipe.components) == 2


def test_a_half_typed_line_is_kept_through_a_reload_and_a_point_drawn_meanwhile():
    tab = points_panel("Table").set("points:typed", "1 1 +\n9 9")
    assert tab.points == 12 and "Line 2" in tab.said
    tab.load().set("points", True).set("points:way", "Table")
    assert tab.controls["points:typed"]["value"]["text"] == "1 1 +\n9 9"
    tab.add(4, 4).set("points:typed", "1 1 +\n9 9 -")
    assert tab.scene.data.X.tolist() == [[1, 1], [9, 9], [4, 4]] and not tab.said


def test_new_points_pasted_over_the_table_are_not_tested_on_the_old_truth_or_file():
    tab = points_panel("File", "boosting").set("points:use", "Test set").give("points:file", TEN)
    assert tab.scene.data.test and tab.scene.data.truth
    text = tab.set("points:way", "Table").controls["points:typed"]["value"]["text"]
    assert tab.set("points:typed", text + "1 1 +").scene.data.test
    data = tab.set("points:typed", TEN).scene.data
    assert (len(data.y), data.test, data.truth, data.recipe) == (10, None, None, None)
    assert tab.do("undo").scene.data.test


def test_the_columns_of_points_can_be_changed_and_follow_undo():
    tab = points_panel("File").give("points:file", BIRDS).set("points:read-change", True)
    assert tab.scene.data.axis_names == ("bill", "wing") and "4 points" in tab.said
    assert tab.set("points:read-y", "mass").scene.data.X[:, 1].tolist() == [9, 8, 7, 6]
    assert tab.do("undo").controls["points:read-y"]["value"] == "wing"
    assert "has changed since" in tab.do("undo").said
    assert tab.set("points:again").scene.data.axis_names == ("bill", "mass")


def test_a_bad_file_is_named_and_loses_nothing():
    tab = points_panel("File").give("points:file", "x,y,label\n1,2,a\n3,oops,b\n4,5,a\n", "bad.csv")
    assert "bad.csv" in tab.said and "oops" in tab.said and tab.points == 12
    assert "oops" not in tab.set("points:read-dismiss").said


@pytest.mark.parametrize("id", ["points:file", ""])
def test_a_file_past_the_hosts_limit_is_refused_unread(id):
    tab = points_panel("File", most_file_bytes=2 * 10**6)
    tab.do("open", id=id, name="big.csv", content="", size=3 * 10**6)
    assert "2 MB" in tab.notices and tab.points == 12


def test_a_test_set_follows_its_own_training_file_and_no_other():
    tab = points_panel("File", "boosting").give("points:file", BIRDS)
    tab.set("points:use", "Test set").give("points:file", BIRDS, "held.csv")
    tab.set("points:use", "Points").set("points:read-change", True).set("points:read-y", "mass")
    assert tab.scene.data.test.X[:, 1].tolist() == [9, 8, 7, 6]
    tab.give("points:file", "x,y,label\n1,1,a\n2,3,b\n")
    assert tab.scene.data.test is None and "“held.csv” belonged to the earlier points" in tab.said
    assert "was removed" not in tab.do("undo").said


def test_another_sheet_can_be_chosen():
    frame = pd.DataFrame({"x": [1, 3, 5], "y": [2, 4, 1], "label": [*"aba"]})
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        frame.to_excel(writer, sheet_name="all", index=False)
        frame[:2].to_excel(writer, sheet_name="some", index=False)
    tab = points_panel("File").give("points:file", book.getvalue()).set("points:read-change", True)
    assert (tab.points, tab.set("points:read-sheet", "some").points) == (3, 2)


@pytest.mark.parametrize(
    ("formula", "confidence"),
    [("score", [0.95, 0.9, 0.7, 0.6]), ("confidence", [0.05, 0.9, 0.3, 0.6])],
)
def test_doubtful_scores_wait_for_an_answer(formula, confidence):
    tab = Tab("scores").give("scores:file", DOUBTFUL)
    assert not models(tab) and "scores:1-accept" in tab.controls
    (model,) = models(tab.set("scores:1-formula", formula))
    assert model.confidence.tolist() == confidence


def test_a_changed_reading_replaces_only_its_own_model_and_keeps_its_name():
    tab = Tab("scores").give("scores:file", PLAIN, "a.csv").set("scores:name", "mine")
    tab.set("scores:pastes", True).set("scores:paste", PLAIN).set("scores_model", 0)
    tab.set("scores:1-change", True).set("scores:1-lower_is_surer", True)
    assert {one.name: one.lower_is_surer for one in models(tab)} == {
        "mine": True,
        "Pasted table": False,
    }
    assert tab.do("undo").controls["scores:1-lower_is_surer"]["value"] is False


def test_a_dropped_file_opens_on_the_page_that_suits_it_and_never_in_a_lesson():
    tab = Tab("guarantees").give("", PLAIN)
    assert (tab.page, len(models(tab))) == ("scores", 1)
    assert tab.load(query="?lesson=lines").give("", BIRDS).engine.state.lesson is None
    assert (tab.page, tab.points) == ("agreement", 4)
    assert tab.give("", scene_file("boosting", PRESETS["XOR"]())).page == "boosting"


def test_forgetting_leaves_no_file_or_text_in_a_panel():
    tab = Tab("scores").give("scores:file", DOUBTFUL, "private.csv").set("scores:pastes", True)
    tab.do("forget")
    assert "private" not in tab.said and "scores:paste" not in tab.controls


def test_each_figure_of_a_page_has_its_own_file_name():
    tab = Tab("boosting").set("share", True)
    titles = [title for title, _ in tab.controls["share:figure"]["options"]]
    names = {
        tab.set("share:figure", one).set("share:svg").effects[-1]["filename"] for one in titles
    }
    assert len(names) == len(titles) > 1


def test_the_axes_switch_holds_on_other_pages():
    tab = Tab("risk-coverage").set("coverage_across", True)
    assert tab.go("scores").controls["coverage_across"]["value"] is True
    assert tab.set("coverage_across", False).go("risk-coverage").scene.settings.paper_axes is False
