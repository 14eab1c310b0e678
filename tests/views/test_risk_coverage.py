import contextlib
import io
import json
import subprocess
import sys

import numpy as np
import plotly.graph_objects as go
import pytest

from selviz.figures.pictures import figures
from selviz.picture import wire
from selviz.picture.export import python_script
from selviz.picture.numbers import format_fraction
from selviz.sample import Sample
from selviz.scene import Data, Recipe, Scene
from selviz.scene.presets import PRESETS, drawn
from selviz.scene.recipe import Component
from selviz.scene.sampling import new_sample, with_consistent_truth, with_more_points
from selviz.selective.operating import MODELS
from selviz.selective.rivals import RULES
from selviz.selective.spaces import CLASSES
from selviz.selective.spaces.thresholds import Threshold
from selviz.views.context import RenderContext
from selviz.views.risk import VIEWS
from selviz.views.risk.text import format_near_one

TWELVE, NOISY, IRIS, MOONS = (
    PRESETS[name]() for name in ("Twelve random points", "Noisy blobs", "Iris", "Moons")
)
REAL_UNITS = Sample(IRIS.data.X * (1e3, 1e-6) + (1.7e9, 0), IRIS.data.y)

AWKWARD = {
    "none": Data(),
    "one class": drawn([], [(2, 2), (7, 3), (4, 8)]),
    "two points": drawn([(7, 5)], [(3, 5)]),
    "collinear": drawn([(6, 6), (8, 8)], [(1, 1), (2, 2)]),
    "both labels": drawn([(5, 5)], [(5, 5)]),
    "outside": drawn([(40, 5)], [(30, 5), (31, 9)]),
    "nothing disputed": drawn([(5.000001, 0), (5.000001, 10)], [(5, 0), (5, 10)]),
    "real units": Data.from_file(REAL_UNITS),
    "arcs": new_sample(Recipe("arcs", 8, 0), "lines"),
}


def picture_of(scene, context=None, **changes):
    scene = scene.with_settings(**changes)
    scene = scene.with_data(with_consistent_truth(scene.data, scene.settings.hypotheses))
    return VIEWS[scene.settings.risk_view].draw(scene, context or RenderContext())


@pytest.fixture
def every_digit(monkeypatch):
    """Readouts unrounded, to check them more closely than the page shows them."""
    for name in "format_fraction", "format_near_one":
        monkeypatch.setattr(f"selviz.views.risk.text.{name}", str)


def numbers(picture):
    return {each.label: each.value for each in (*picture.slider.now.readouts, *picture.readouts)}


def words(picture):
    return " ".join(notice.text for notice in picture.notices)


def accept(scene, start):
    actions = [action for notice in picture_of(scene).notices for action in notice.actions]
    return next(action for action in actions if action.label.startswith(start)).edit(scene)


def trace_ids(picture):
    return [trace.get("uid") for trace in picture.panels[0].traces]


@pytest.mark.parametrize("name", AWKWARD)
def test_every_view_draws_awkward_points(name):
    scene = Scene(AWKWARD[name]).with_settings(redraw_count=20, show_test_points=True, mixing=0.333)
    context = RenderContext()
    for hypotheses, view in [*(("lines", view) for view in VIEWS), ("intervals", "envelopes")]:
        for context.dragging in False, True:
            picture = picture_of(scene, context, hypotheses=hypotheses, risk_view=view)
            parts = json.loads(wire.encode(wire.light_parts(picture, scene.settings)))
            assert parts["layers"]["count"] == len(scene.data.y)
            assert picture.slider or picture.notices[0].actions


@pytest.mark.parametrize("hypotheses", CLASSES)
def test_every_class_has_every_view_and_its_charts_are_plotlys(hypotheses):
    scene, context = Scene(new_sample(Recipe("uniform", 60, 3), hypotheses)), RenderContext()
    for view in VIEWS:
        picture = picture_of(scene, context, hypotheses=hypotheses, risk_view=view, redraw_count=20)
        assert not any(notice.alert for notice in picture.notices)
        assert numbers(picture)["Risk"] == "0.000" or view == "best"
        assert picture.downloads[0].text().startswith("curve,mixing,coverage,risk")
        if hypotheses == "lines":
            assert all(go.Figure(make()).data for make in figures(picture).values())


@pytest.mark.parametrize(
    "scene",
    [
        TWELVE,
        TWELVE.with_settings(predictor=(1.0, 0.1, -4.0)),
        NOISY.with_settings(mistakes=8),
        MOONS.with_settings(mistakes=12),
        IRIS.with_settings(risk_view="rivals", rejection_rule="anywhere, by distance"),
        *(TWELVE.with_settings(risk_view="best", risk_goal=goal) for goal in MODELS),
    ],
)
def test_the_python_offered_prints_the_numbers_shown(scene):
    picture = picture_of(scene, mixing=0.37)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(python_script(picture), {})
    found = dict(line.split() for line in printed.getvalue().splitlines())
    for label in "Coverage", "Risk":
        assert format_fraction(float(found[label])) == numbers(picture)[label]


@pytest.mark.parametrize("rule", RULES)
def test_a_drag_shows_the_numbers_and_curves_of_its_release_and_sends_no_frames(rule, every_digit):
    scene = TWELVE.with_settings(risk_view="rivals", rejection_rule=rule, mixing=0.6)
    context = RenderContext()
    released = picture_of(scene, context)
    context.dragging = True
    during = picture_of(scene, context)
    assert not during.slider.frames
    assert wire.encode(during.panels[0].spec()) == wire.encode(released.panels[0].spec())
    for label, value in numbers(released).items():
        assert float(numbers(during)[label]) == pytest.approx(float(value), abs=1e-12)


@pytest.mark.parametrize("rule", RULES)
def test_test_points_are_answered_about_as_often_as_the_coverage_says(rule):
    picture = picture_of(TWELVE, risk_view="rivals", rejection_rule=rule, show_test_points=True)
    coverage, answered = np.array(
        [[float(each.value) for each in frame.readouts[::2]] for frame in picture.slider.frames]
    ).T
    assert answered / 200 == pytest.approx(coverage, abs=0.09)
    assert (np.diff(answered) >= 0).all()
    assert answered[-1] == 200


def test_noisy_points_need_one_click_and_then_have_risk_at_mixing_zero():
    assert "No line fits" in words(picture_of(NOISY))
    picture = picture_of(accept(NOISY, "Allow up to"))
    assert float(numbers(picture)["Risk"]) == pytest.approx(0.05)
    assert "flipped 5%" in words(picture)
    assert picture.board.hollow is None


def test_without_a_truth_risk_is_counted_on_points_that_the_fit_never_sees(every_digit):
    scene = accept(MOONS, "Allow up to")
    picture = picture_of(scene, mixing=1.0)
    held, data = picture.board.hollow, scene.data
    assert held.sum() == 30
    flipped = scene.with_data(data.with_points(data.X, np.where(held, -data.y, data.y)))
    risks = [float(numbers(each)["Risk"]) for each in (picture, picture_of(flipped, mixing=1.0))]
    assert sum(risks) == pytest.approx(1, abs=2e-4)


def test_a_hold_out_needs_fifty_points():
    def of_size(m):
        return Scene(Data.from_file(Sample(IRIS.data.X[25:][:m], IRIS.data.y[25:][:m])))

    assert "needs 50 points" in words(picture_of(of_size(49)))
    assert picture_of(of_size(50)).board.hollow.sum() == 15
    assert picture_of(accept(of_size(49), "Start a random sample")).slider


def test_envelopes_are_drawn_only_where_they_hold():
    def has_envelope(scene, **changes):
        return "lower" in trace_ids(picture_of(scene, risk_view="envelopes", **changes))

    data = TWELVE.data
    edited = TWELVE.with_data(data.with_points(data.X[1:], data.y[1:]))
    assert has_envelope(TWELVE)
    assert has_envelope(IRIS)
    assert "if these rows are a random sample" in words(picture_of(IRIS, risk_view="envelopes"))
    assert not has_envelope(edited)
    assert has_envelope(accept(edited.with_settings(risk_view="envelopes"), "Draw a random"))
    assert not has_envelope(PRESETS["Three points"]())
    assert not has_envelope(TWELVE, mistakes=1)
    assert not has_envelope(TWELVE, predictor=(0.0, 1.0, -5.0))
    assert not has_envelope(NOISY, mistakes=8)


@pytest.mark.parametrize("view", VIEWS)
def test_a_new_point_or_another_delta_moves_the_curves_and_not_the_axes(view):
    data, context = TWELVE.data, RenderContext()
    more = TWELVE.with_data(data.with_points(np.vstack([data.X, (3.6, 1)]), np.append(data.y, 1)))
    changed = with_more_points(data, 1) if view == "envelopes" else more.data
    scenes = TWELVE, TWELVE.with_settings(envelope_delta=0.01), TWELVE.with_data(changed)
    pictures = [picture_of(each, context, risk_view=view, redraw_count=20) for each in scenes]
    first, *others = ((each.panels[0].x, each.panels[0].y) for each in pictures)
    assert others == [first, first]


def test_the_axes_swap():
    paper, today = (picture_of(TWELVE, coverage_across=flag) for flag in (False, True))
    paper, today = (each.panels[0].spec()["layout"] for each in (paper, today))
    assert paper["xaxis"]["title"]["text"] == today["yaxis"]["title"]["text"] == "risk"


@pytest.mark.parametrize("hypotheses", CLASSES)
def test_a_dragged_predictor_can_be_reset(hypotheses):
    scene = Scene(new_sample(Recipe("uniform", 60, 3), hypotheses))
    scene = scene.with_settings(hypotheses=hypotheses)
    dragged = picture_of(scene).board.handles[0].move(scene, (0.2, 0.2))
    assert float(numbers(picture_of(dragged))["Risk"]) > 0
    assert "Your predictor mislabels" in words(picture_of(dragged))
    assert float(numbers(picture_of(accept(dragged, "Reset")))["Risk"]) == 0


def test_no_envelope_is_promised_where_rounding_the_points_would_cross_it():
    def picture(m):
        recipe = Recipe("mixture", m, 0, components=(Component(1.0, 5.0, 5.0, 0.1, 0.1),))
        scene = Scene(Data.sampled(recipe, Threshold(5.0)))
        return picture_of(scene, risk_view="envelopes", hypotheses="thresholds")

    assert "lower" in trace_ids(picture(100))
    crowded = picture(10_000)
    assert "lower" not in trace_ids(crowded)
    assert "rounded" in words(crowded)


def test_redraws_count_the_envelopes_that_are_vacuous():
    def meaning(data):
        return picture_of(Scene(data), risk_view="redraws", redraw_count=20).readouts[0].meaning

    assert "vacuous for 20" in meaning(AWKWARD["arcs"])
    assert "vacuous" not in meaning(TWELVE.data)


def test_a_true_threshold_is_not_said_to_be_no_line():
    text = words(picture_of(Scene(new_sample(Recipe("uniform", 30, 1), "thresholds"))))
    assert "may not be a line" in text


def test_all_four_ways_meet_one_typed_ceiling_in_one_table():
    scene = Scene(new_sample(Recipe("uniform", 500, 0), "lines")).with_settings(risk_view="best")
    for rule in RULES:
        table = picture_of(scene, risk_ceiling=0.0004, rejection_rule=rule).panels[1]
        assert table.columns["Coverage"] == ["0.9942", "0.9967", "0.9964", "0.000"]
        assert table.columns["Risk"] == ["0.00040", "0.00040", "0.00040", "none"]
    (typed,) = (
        each for each in VIEWS["best"].controls(scene) if getattr(each, "kind", "") == "number"
    )
    assert typed.kind == "number"
    assert typed.change(scene, 0.0004).settings.risk_ceiling == 0.0004


def test_a_floor_beyond_the_slider_is_kept_as_typed():
    picture = picture_of(TWELVE, risk_view="best", risk_goal="coverage floor", coverage_floor=0.1)
    assert picture.slider.now.value == 0.1 < picture.slider.least
    assert picture.panels[1].title.endswith("at least 0.1")


def test_coverage_near_one_keeps_two_digits_of_what_is_rejected():
    shares = 0.5, 0.99, 0.99424, 0.9999871, 1 - 1e-16, 1
    expected = ["0.500", "0.990", "0.9942", "0.999987", "1.000", "1.000"]
    assert [format_near_one(share) for share in shares] == expected


@pytest.mark.parametrize(("hypotheses", "last_delta"), [("lines", 0.15), ("intervals", 0.08)])
def test_an_upper_envelope_that_vanishes_is_called_vacuous(hypotheses, last_delta):
    scene = Scene(new_sample(Recipe("uniform", 60, 3), hypotheses))
    scene = scene.with_settings(risk_view="envelopes", hypotheses=hypotheses)
    for delta, is_drawn in (last_delta, True), (last_delta + 0.01, False):
        picture = picture_of(scene, envelope_delta=delta)
        assert ("upper" in trace_ids(picture)) == is_drawn
        assert ("The upper is vacuous" in words(picture)) != is_drawn


def test_with_nothing_answered_there_is_no_risk():
    anywhere = picture_of(TWELVE, risk_view="rivals", rejection_rule="anywhere, by coin")
    for picture in anywhere, picture_of(Scene(AWKWARD["arcs"])):
        assert numbers(picture) == {"Coverage": "0.000", "Risk": "none"}
        assert len(picture.slider.now.traces["marker"][0]) == 0


def test_redraws_follow_a_drag_and_wait_only_for_a_new_truth():
    scene, context = TWELVE.with_settings(risk_view="redraws", redraw_count=20), RenderContext()
    predictor, *_, truth = picture_of(scene, context).board.handles
    context.dragging = True
    for handle, crossed in (predictor, "0"), (truth, "…"):
        picture = picture_of(handle.move(scene, np.add(handle.at, (0.1, 0))), context)
        assert numbers(picture)["Crossed"] == crossed
        assert "yours" in [trace["name"] for trace in picture.panels[0].traces]


def test_no_view_needs_scipy_on_the_opening_scene_or_a_drawing():
    script = """
import sys
sys.modules["scipy"] = None
from selviz.scene.presets import PRESETS, opening_scene
from selviz.scene.sampling import with_consistent_truth
from selviz.views.agreement.stream import stream_view
from selviz.views.context import RenderContext
from selviz.views.risk import VIEWS
for scene in opening_scene("selective"), PRESETS["Narrow gap"](), PRESETS["Iris"]():
    scene = scene.with_data(with_consistent_truth(scene.data, "lines"))
    scene = scene.with_settings(show_test_points=True, redraw_count=20)
    for draw in stream_view, *(view.draw for view in VIEWS.values()):
        assert draw(scene, RenderContext()).panels
"""
    subprocess.run([sys.executable, "-c", script], check=True)
