import contextlib
import io
import subprocess
import sys

import numpy as np
import pytest
import shapely
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from selviz.models.catalogue import KINDS
from selviz.models.fitting import OwnModel
from selviz.picture.export import python_script
from selviz.scene import Data, Scene, drawing
from selviz.scene.presets import PRESETS, drawn
from selviz.views.context import RenderContext
from selviz.views.models.chow import chow_view
from tests.engine.browser import Tab
from tests.views.test_models_page import MOONS, NOISY, OPENING, words

SOURCE = OPENING.data.source


def show(scene, own=None, dragging=True, **settings):
    return chow_view(
        scene.with_settings(**settings), RenderContext(dragging, own_model=own and OwnModel(*own))
    )


def numbers(frame):
    return {one.id: float(one.value.lstrip("<> ").replace("none", "0")) for one in frame.readouts}


def test_the_readouts_and_the_script_give_chows_rule():
    picture = show(OPENING, dragging=False)
    for frame in picture.slider.frames[::7]:
        shown, rule = numbers(frame), SOURCE.chow(frame.value)
        assert [shown[id] for id in rule._fields[1:]] == pytest.approx(rule[1:], abs=5e-4)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(python_script(picture), {})
    assert printed.getvalue().strip() == repr(SOURCE.chow(0.2))


@pytest.mark.parametrize(
    ("own", "pipeline"),
    [(None, LogisticRegression()), ((GaussianNB(), lambda Q: Q[:, 0], ("z", "a")), GaussianNB())],
)
def test_the_models_readouts_are_what_its_probabilities_give_on_fresh_points(own, pipeline):
    model = make_pipeline(StandardScaler(), pipeline).fit(OPENING.data.X, OPENING.data.y)
    Q, y = SOURCE.sample(200_000, 7)
    answered, wrong = model.predict_proba(Q).max(axis=1) >= 0.85, model.predict(Q) != y
    expected = answered.mean(), wrong[answered].mean(), np.where(answered, wrong, 0.15).mean()
    shown = numbers(show(OPENING, own, chow_cost=0.15).slider.now)
    found = [shown[f"model-{id}"] for id in ("coverage", "risk", "cost")]
    assert found == pytest.approx(expected, abs=0.004)


@pytest.mark.parametrize("key", KINDS)
def test_no_model_costs_less_than_the_best_or_much_more_than_always_rejecting(key):
    for scene, cost in ((OPENING, 0.2), (NOISY, 0.35)):
        shown = numbers(show(scene, classifier=key, chow_cost=cost).slider.now)
        assert shown["cost"] < shown["model-cost"] < cost + 0.03


@pytest.mark.parametrize("cost", [0.15, 0.3, 0.48, 0.5])
def test_the_chart_and_the_hatching_follow_the_true_posterior(cost):
    picture = show(OPENING, chow_cost=cost, chow_line=(0.7, 0, 0.6, 1))
    along = np.linspace(0, 1, 201)
    Q = np.linspace((7, 0), (6, 10), 201)
    chance, frame = SOURCE.posterior(Q), picture.slider.now
    _, positive, negative, *_ = picture.panels[0].traces
    assert positive["y"] == pytest.approx(chance, abs=1e-4) == 1 - negative["y"]
    assert list(frame.traces["threshold"][1]) == pytest.approx([1 - cost] * 2)
    excess = np.maximum(chance, 1 - chance) - (1 - cost)
    spans = np.reshape(frame.traces["rejected"][0], (-1, 6))[:, [0, 2]]
    assert len(spans) == 2 * (cost < 0.5)
    clear = abs(excess) > 0.01
    in_chart = ((spans[:, :1] <= along) & (along <= spans[:, 1:])).any(axis=0)
    for rejected in in_chart, shapely.intersects_xy(frame.layers[0].geometry, Q):
        assert (rejected == (excess < 0))[clear].all()


def test_the_line_is_dragged_by_an_end_or_whole_and_undone():
    tab = Tab("models", OPENING.with_settings(models_view="chow", chow_line=(0.1, 0.5, 0.9, 0.5)))
    before = tab.readouts
    tab.stroke("handle", index=1, at=(7, 30), zoom=1)
    assert tab.scene.settings.chow_line == (0.1, 0.5, 0.7, 1)
    tab.do("undo").stroke("handle", index=2, at=(5.5, 2), zoom=1)
    assert tab.scene.settings.chow_line == (0.15, 0.2, 0.95, 0.2) and tab.readouts == before


def test_without_a_known_posterior_it_shows_the_model_on_held_out_points():
    picture = show(MOONS, classifier="svm")
    assert list(numbers(picture.slider.now)) == ["coverage", "risk", "cost"]
    assert "30 hollow points" in words(picture) and "unknown" in words(picture)
    assert numbers(show(picture.notices[-1].actions[0].edit(MOONS)).slider.now)["model-cost"]


def test_without_a_model_it_still_shows_the_best_rule():
    bare = OPENING.with_data(drawing.erased(OPENING.data, np.arange(149)))
    for picture, cause in (
        (show(bare), "both classes"),
        (show(OPENING, (SVC(), None)), "predict_proba"),
    ):
        assert len(picture.slider.now.readouts) == 3 and cause in words(picture)


@pytest.mark.parametrize("data", [Data(), drawn([(1, 1)], [(1, 1)]), PRESETS["XOR"]().data])
def test_awkward_points_and_a_line_of_no_length_give_a_picture(data):
    for key in KINDS:
        picture = show(Scene(data), classifier=key, chow_line=(1, 1, 1, 1))
        assert picture.board and (picture.slider is not None) == bool(len(data.y))


def test_both_views_open_without_scikit_learn_or_scipy():
    code = (
        "import sys; from tests.engine.browser import Tab; "
        "from selviz.scene.presets import opening_scene;"
        "tab = Tab('models', opening_scene('models').with_settings(show_all_models=False));"
        "assert tab.readouts and tab.set('models_view', 'chow').readouts; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sklearn", "scipy"} & set(loaded)
