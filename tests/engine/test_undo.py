"""Undo takes back the last thing the user did to what is on screen, whole."""

import pytest

from selviz.scene import Scene
from selviz.scene.presets import PRESETS, drawn
from selviz.scene.stored import scene_file
from tests.engine.browser import Tab

FIVE = Scene(drawn([(2, 3), (3, 8), (4.5, 5)], [(7, 2), (8, 7)]))


def test_allowing_mistakes_is_a_step_of_its_own():
    tab = Tab(scene=FIVE)
    before = tab.readouts
    assert tab.add(3, 5.5, -1).press("mistakes:allow").scene.settings.mistakes == 1
    assert (tab.do("undo").points, tab.scene.settings.mistakes) == (6, 0)
    assert tab.do("undo").readouts == before
    assert (tab.do("redo").do("redo").points, tab.scene.settings.mistakes) == (6, 1)


def test_a_scene_file_is_one_step_even_if_it_arrives_twice():
    content = scene_file("boosting", FIVE)
    tab = Tab().give("", content).give("", content)
    assert (tab.page, tab.points, tab.do("undo").points) == ("boosting", 5, 120)


def test_a_preset_sets_only_what_it_needs_and_undo_restores_that():
    tab = Tab(scene=FIVE).set("hypotheses", "rectangles").do("snap")
    before = tab.scene.settings
    # That one needs lines, as only they can allow its mistakes.
    assert tab.preset("Noisy blobs").do("undo").scene.settings == before
    for name in PRESETS.keys() - {"Noisy blobs"}:
        assert (tab.preset(name).scene.settings.hypotheses, tab.scene.settings.snap) == (
            "rectangles",
            True,
        )
        assert (tab.do("undo").points, tab.scene.settings) == (5, before)
    assert tab.do("undo").scene.settings.hypotheses == "lines"


def test_moving_the_slider_or_switching_views_is_no_step():
    tab = Tab("boosting").add(5, 5).slide(7).set("boosting_view", "margins").do("undo")
    assert (tab.points, tab.scene.settings.round, tab.scene.settings.boosting_view) == (
        120,
        7,
        "margins",
    )
    assert not tab.status["canUndo"]


def test_a_doubled_weight_is_a_step_and_returns_with_its_points():
    tab = Tab("weak-learners").add(5, 5).stroke("tap", at=(5, 5), zoom=1)
    weighed = tab.scene.settings.weighed
    assert len(weighed) == 1
    assert (tab.do("undo").points, tab.scene.settings.weighed) == (121, ())
    tab.do("redo").set("weak_view", "partitions").press("boost")
    assert (tab.page, tab.scene.settings.weighed) == ("boosting", ())
    assert (tab.do("undo").points, tab.scene.settings.weighed) == (121, weighed)


def test_a_view_of_other_points_undoes_only_its_own_changes():
    tab = Tab("weak-learners").add(5, 5).set("weak_view", "intervals")
    assert not tab.status["canUndo"]
    tab.set("interval_count", 3).set("weak_view", "lemma").add(6, 6).set("weak_view", "intervals")
    tab.do("undo").do("undo")
    assert (len(tab.scene.data.y), tab.scene.settings.interval_count) == (122, 5)


def test_a_dragged_predictor_is_undone_where_it_is_shown():
    tab = Tab("risk-coverage").add(9, 1)
    x, y = tab.parts["layers"]["handles"][0]
    assert tab.stroke("handle", index=0, at=(x + 0.2, y + 0.2), zoom=1).scene.settings.predictor
    assert (tab.do("undo").points, tab.scene.settings.predictor) == (13, ())
    assert tab.do("redo").go("agreement").do("undo").points == 12


@pytest.mark.parametrize(
    ("id", "value", "cause"),
    [
        ("rounds", 0, "from 1 to"),
        ("rounds", 2.5, "whole number"),
        ("learner", "oracle", "no choice"),
    ],
)
def test_a_refused_value_says_why_and_is_no_step(id, value, cause):
    tab = Tab("boosting").set(id, value)
    assert cause in tab.notices
    assert not tab.status["canUndo"]
