import re

import numpy as np
import plotly.graph_objects as go
import pytest

from selviz.scene import Data, Scene
from selviz.scene.data import Model
from selviz.selective.curve import risk_coverage
from selviz.views import export, figures, wire
from selviz.views.context import RenderContext
from selviz.views.scores import VIEWS, curve_chart


def model(confidence, correct, name="mine", **more):
    return Model(name, np.array(confidence, dtype=float), np.array(correct, dtype=bool), **more)


def show(view, *models, **settings):
    scene = Scene(Data(models=models)).with_settings(**settings)
    return VIEWS[view].draw(scene, RenderContext())


def readouts(picture):
    shown = picture.slider.now.readouts if picture.slider else picture.readouts
    return {readout.label: readout.value for readout in shown}


FIVE = model([0.95, 0.9, 0.8, 0.7, 0.6], [1, 0, 1, 1, 0])
ENTROPY = model(-np.arange(400) / 7, np.arange(400) < 300, lower_is_surer=True)
SCREENS = [
    ("curves", {}),
    ("certify", {}),
    *(
        ("operating", {"risk_goal": goal})
        for goal in ("reject cost", "risk ceiling", "coverage floor")
    ),
]
AWKWARD = [model([1], [1]), model([1], [0]), model([2, 2], [1, 0], "<b>$x$</b>" * 20), FIVE]


@pytest.mark.parametrize(("view", "settings"), SCREENS)
def test_awkward_models_can_be_painted_and_exported(view, settings):
    for chosen in (0, 1, 2, 100):
        picture = show(view, *AWKWARD, scores_model=chosen, **settings)
        sent = wire.encode(wire.light_parts(picture, Scene().settings))
        assert b"Threshold" in sent
    (make,) = figures.figures(picture).values()
    assert "<b>" not in go.Figure(make()).data[4].name


@pytest.mark.parametrize("models", [(), (ENTROPY,)])
@pytest.mark.parametrize(("view", "settings"), SCREENS)
def test_the_code_prints_the_numbers_shown(view, settings, models, tmp_path, monkeypatch, capsys):
    picture = show(view, *models, **settings)
    monkeypatch.chdir(tmp_path)
    for download in picture.downloads:
        (tmp_path / download.filename).write_text(download.text())
    exec(export.python_script(picture), {})
    printed = dict(line.rsplit(" ", 1) for line in capsys.readouterr().out.splitlines())
    shown = readouts(picture)
    assert shown["Threshold"] == ("≤ " if models else "≥ ") + printed.pop("Threshold")
    assert printed.keys() >= {"Coverage", "Risk"}
    for label, value in printed.items():
        assert float(shown[label]) == pytest.approx(float(value), rel=1e-3)


def test_the_example_is_called_simulated_and_only_the_example():
    assert "simulated" in show("curves").notices[0].text
    assert not any("simulated" in notice.text for notice in show("curves", FIVE).notices)


@pytest.mark.parametrize(
    ("settings", "threshold"),
    [
        ({"risk_goal": "reject cost", "reject_cost": 0.2}, "≥ 0.95"),
        ({"risk_goal": "reject cost", "reject_cost": 0.5}, "≥ 0.7"),
        ({"risk_goal": "risk ceiling", "risk_ceiling": 0.3}, "≥ 0.7"),
        ({"risk_goal": "coverage floor", "coverage_floor": 0.9}, "≥ 0.6"),
    ],
)
def test_operating_points(settings, threshold):
    assert readouts(show("operating", FIVE, **settings))["Threshold"] == threshold


@pytest.mark.parametrize("value", [0.0, 1.0])
@pytest.mark.parametrize("goal", ["reject cost", "risk ceiling", "coverage floor"])
def test_the_ends_of_each_slider(goal, value):
    picture = show("operating", FIVE, risk_goal=goal, **{goal.replace(" ", "_"): value})
    assert readouts(picture)["Coverage"] == ("1" if value else "0.2")


def test_rejecting_everything_is_chosen_when_it_is_cheapest():
    shown = readouts(
        show("operating", model([1, 1], [1, 0]), risk_goal="reject cost", reject_cost=0.1)
    )
    assert (shown["Coverage"], shown["Cost"]) == ("0", "0.1")


def test_too_few_rows_are_told_how_many_it_would_take():
    verdict = show("certify", model([1] * 10, [1] * 10), target_risk=0.05).notices[0]
    assert verdict.alert and re.search("from 10 rows.*roughly 59", verdict.text)


def test_a_large_curve_is_thinned_onto_itself():
    confidence, luck = np.random.default_rng(0).random((2, 100_000))
    curve = risk_coverage(confidence, luck < confidence)
    drawn = curve_chart(curve).traces[0]
    assert len(drawn["x"]) < 1200
    assert drawn["y"] == pytest.approx(np.interp(drawn["x"], curve.coverage, curve.risk), abs=1e-6)
