import contextlib
import io
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import selviz
from selviz.models.catalogue import KINDS, Kind
from selviz.models.fitting import OwnModel
from selviz.picture.export import python_script
from selviz.sample import Sample
from selviz.scene import Data, Recipe, Scene, drawing
from selviz.scene.presets import PRESETS, drawn, opening_scene
from selviz.scene.sampling import new_sample, remade
from selviz.scene.scores import with_scores
from selviz.scene.stored import read_scene_file, scene_file
from selviz.views.context import RenderContext, Unfinished, WaitsForRelease
from selviz.views.models import board
from selviz.views.models.split import split_of
from selviz.views.models.view import models_view

OPENING, MOONS = opening_scene("models"), PRESETS["Moons"]()
NOISY = Scene(remade(OPENING.data, Recipe("classes", 60, 1, 0.2, OPENING.data.recipe.components)))


def show(scene, own=None, **settings):
    return models_view(
        scene.with_settings(**settings), RenderContext(own_model=own and OwnModel(*own))
    )


def first_picture(scene, own=None, **settings):
    """The model on the board, without the others."""
    context = RenderContext(dragging=True, own_model=own and OwnModel(*own))
    return models_view(scene.with_settings(**settings), context)


def numbers(frame):
    return {one.label: float(one.value.lstrip("<> ")) for one in frame.readouts}


def words(picture):
    return " ".join(notice.text for notice in picture.notices)


def action(picture, id):
    return next(one for notice in picture.notices for one in notice.actions if one.id == id)


def test_the_opening_picture_has_every_model_above_the_best_curve():
    assert len(show(OPENING, show_all_models=False).panels[0].traces) == 3
    picture = show(OPENING, show_all_models=True)
    best, *curves, _ = picture.panels[0].traces
    assert best["name"] == "best possible" and len(curves) == len(KINDS)
    for curve in curves:
        assert (curve["y"] >= np.interp(curve["x"], best["x"], best["y"]) - 1e-5).all()
    rings = [len(frame.layers[1].points) for frame in picture.slider.frames]
    assert rings == sorted(rings) and rings[-1] > 10 + rings[0]
    assert picture.slider.frames[-1].layers[0].geometry.is_empty


@pytest.mark.parametrize(
    ("scene", "key", "basis"),
    [
        (OPENING, "svm", "Probabilities"),
        (NOISY, "boosting", "20% of labels flipped"),
        (PRESETS["Circles"](), "forest", "newly drawn"),
        (MOONS, "neighbours", "30 hollow points"),
        (PRESETS["Schapire's ten"](), "logistic", "the very points"),
    ],
)
def test_the_basis_is_named_and_the_script_prints_the_readouts(scene, key, basis):
    picture = show(scene, classifier=key)
    assert basis in words(picture)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(python_script(picture), {})
    lines = dict(line.split() for line in printed.getvalue().splitlines())
    assert len(lines) == 3
    for label, value in lines.items():
        assert numbers(picture.slider.now)[label] == pytest.approx(float(value), abs=1e-3)


def test_ties_are_never_split():
    picture = show(OPENING, classifier="neighbours", neighbours=3, share_answered=0.3)
    assert len({numbers(frame)["Coverage"] for frame in picture.slider.frames}) == 2
    assert numbers(picture.slider.now)["Coverage"] > 0.5
    assert "equally sure" in picture.slider.now.caption


def test_only_points_that_were_not_fitted_go_to_scores():
    picture = show(MOONS, classifier="logistic", share_answered=1.0)
    send = action(picture, "send-scores")
    _, scene = read_scene_file(scene_file("scores", send.edit(Scene())))
    first = scene.data.models[0]
    assert (send.page, first.name) == ("scores", "Logistic regression (Models)")
    assert len(send.edit(scene).data.models) == len(scene.data.models) == 5
    assert len(first.correct) == picture.board.hollow.sum()
    curve = selviz.risk_coverage(first.confidence, first.correct)
    assert curve.aurc == pytest.approx(numbers(picture.slider.now)["AURC"], abs=5e-4)
    assert not first_picture(PRESETS["XOR"]()).notices[0].actions


def test_sending_scores_keeps_the_users_own_models():
    send = action(show(MOONS, show_all_models=False), "send-scores").edit
    scores = selviz.Scores(np.arange(3.0), np.ones(3, bool))
    for count, total in ((1, 6), (6, 8)):
        names = ["RBF SVM", *"abcde"][:count]
        own = with_scores(Scene(), dict.fromkeys(names, scores))
        models = send(send(own)).data.models
        assert models[:count] == own.data.models and len(models) == total


def test_held_out_mistakes_have_their_own_mark_and_are_those_counted():
    frame = first_picture(MOONS, share_answered=1.0).slider.now
    _, training, held = frame.layers
    assert training.symbol != held.symbol and len(training.points)
    assert len(held.points) / 30 == pytest.approx(numbers(frame)["Risk"], abs=5e-4)


@pytest.mark.parametrize("key", ["neighbours", "forest"])
def test_a_board_of_one_colour_says_why_and_offers_a_cure(key):
    scene = PRESETS["Twelve random points"]().with_settings(classifier=key, forest_leaf=12)
    picture = first_picture(scene)
    assert "everywhere, as 12" in words(picture)
    assert "everywhere" not in words(first_picture(picture.notices[0].actions[0].edit(scene)))


def test_a_second_file_is_the_test_and_large_samples_are_capped():
    tested = replace(MOONS.data, test=Sample(MOONS.data.X[:7], -MOONS.data.y[:7]))
    picture = first_picture(Scene(tested), classifier="svm", share_answered=1.0)
    assert "second file's 7 points" in words(picture) and numbers(picture.slider.now)["Risk"] == 1
    large = split_of(new_sample(Recipe("uniform", 20_000, 0), "lines"))
    assert len(large.y) == 5_000 and "fitted to 5,000" in large.describe()


def test_a_model_answers_where_the_lines_that_fit_disagree():
    scene = PRESETS["Separable blobs"]().with_settings(show_sure_regions=True, share_answered=1.0)
    data = scene.data
    disputed = 1 - selviz.version_space(data.X, data.y).coverage(selviz.Uniform(data.window))
    shown = numbers(first_picture(scene).slider.now)["Overconfident"]
    assert shown == pytest.approx(disputed, abs=0.015)
    sure = first_picture(OPENING, show_sure_regions=True)
    assert "No line fits" in words(sure)
    assert sure.slider.now.readouts[:-1] == first_picture(OPENING).slider.now.readouts
    unfit = first_picture(OPENING, show_sure_regions=True, hypotheses="rectangles")
    assert "no region is sure" in words(unfit)


@pytest.mark.parametrize(
    "data",
    [
        Data(),
        drawn([(1, 1)], []),
        drawn([(1, 1)], [(1, 1)]),
        drawn([(1, 1)], [(1, 2)]),
        PRESETS["XOR"]().data,
    ],
)
def test_awkward_points_give_a_picture(data):
    for key in KINDS:
        picture = first_picture(Scene(data), classifier=key, show_sure_regions=True)
        assert picture.board and (picture.slider is not None) == (len(set(data.y)) == 2)


def test_the_slider_refits_nothing_and_a_quick_model_follows_a_drag(monkeypatch):
    context = RenderContext()
    monkeypatch.setattr(board, "QUICK_FIT_SECONDS", 60)
    before = models_view(MOONS, context)
    with monkeypatch.context() as patch:
        patch.delattr(Kind, "fit_steps")
        after = models_view(MOONS.with_settings(share_answered=0.5), context)
    assert after.slider.frames is before.slider.frames
    moved = MOONS.with_data(drawing.moved(MOONS.data, 1, (9.0, 1.0)))
    live = models_view(moved, replace(context, dragging=True))
    assert live.slider.now.readouts == show(moved).slider.now.readouts
    assert not live.slider.frames and len(live.panels[0].traces) == len(before.panels[0].traces)
    monkeypatch.setattr(board, "QUICK_FIT_SECONDS", 0)
    with pytest.raises(WaitsForRelease):
        models_view(moved, replace(context, dragging=True))


def test_the_chosen_model_is_shown_before_the_others_are_fitted():
    with pytest.raises(Unfinished) as work:
        models_view(MOONS, RenderContext(deadline=1e300))
    assert work.value.picture.slider.now.readouts == show(MOONS).slider.now.readouts


def test_an_own_pipeline_is_cloned_and_measured_by_its_own_rule():
    model, data = make_pipeline(StandardScaler(copy=False), GaussianNB()), OPENING.data
    kept, centre = data.X.copy(), data.X.mean(axis=0)
    for rule in None, lambda Q: -np.hypot(*(Q - centre).T), lambda fit, Q: fit.predict(Q):
        shown = numbers(first_picture(OPENING, (model, rule)).slider.now)
        expected = data.source.curve(GaussianNB().fit(data.X, data.y), rule)
        assert shown["AURC"] == pytest.approx(expected.aurc, abs=2e-3)
    assert not hasattr(model[-1], "classes_") and (kept == data.X).all()
    picture = show(MOONS, (model, None))
    assert picture.panels[0].traces[-2]["name"] == "your model"
    swapped = first_picture(MOONS.with_settings(show_own_model=False), (model, None))
    assert swapped.slider.now.readouts == first_picture(MOONS).slider.now.readouts


@pytest.mark.parametrize(
    ("own", "error"),
    [
        ((make_pipeline(StandardScaler(), MultinomialNB()), None), "ValueError: Negative values"),
        ((LogisticRegression(), lambda Q: {}["gone"]), "KeyError: 'gone'"),
        ((LogisticRegression(), lambda Q: Q), "one number a point"),
        ((["no model"], None), "TypeError"),
    ],
)
def test_an_own_models_error_is_shown_and_the_points_stay(own, error):
    picture = show(MOONS, own)
    assert error in words(picture) and picture.board.data is MOONS.data
