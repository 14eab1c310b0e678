from hashlib import pbkdf2_hmac
from threading import Thread

import numpy as np
import pytest
import shapely
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from selviz.models.catalogue import KINDS
from selviz.models.fitting import BuiltInModel, OwnModel, entry_at, fit_steps
from selviz.models.surface import surface_steps
from selviz.sample import Window
from selviz.scene.presets import PRESETS
from selviz.sources.predictions import predictions
from selviz.steps import finish
from selviz.views.models.board import QUICK_FIT_SECONDS
from selviz.views.models.split import QUADRATURE_POINTS

DATA = PRESETS["Overlapping classes"]().data
KNOBS = {"logistic": None, "svm": 1.0, "neighbours": 15, "forest": 5, "boosting": 20}


def predictor(key, X=DATA.X):
    return finish(BuiltInModel(key, KNOBS[key]).fit_steps(X, DATA.y))


@pytest.mark.parametrize("key", ["logistic", "svm", "neighbours", "forest"])
def test_answers_and_confidences_are_those_of_a_scikit_learn_pipeline(key):
    estimator = KINDS[key].estimator(KNOBS[key], len(DATA.y))
    if key == "logistic":
        estimator.set_params(solver="newton-cholesky", tol=1e-14)
    pipeline = make_pipeline(StandardScaler(), estimator).fit(DATA.X, DATA.y)
    Q = np.vstack([DATA.source.draw(1000, 5), (500, -500)])
    ours, theirs = predictor(key)(Q), predictions(pipeline, Q)
    assert (ours.positive == (pipeline.predict(Q) > 0)).all()
    assert ours.confidence == pytest.approx(theirs.confidence, abs=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_logistic_probabilities_are_scikit_learns_on_awkward_samples(seed):
    rng = np.random.default_rng(seed)
    X = rng.standard_cauchy((m := rng.choice([2, 30, 5000]), 2)) * (1, seed % 3)
    y = np.where(X[:, 0] > np.sort(X[:, 0])[rng.choice([0, m // 2 - 1])], 1, -1)
    exact = LogisticRegression(solver="newton-cholesky", tol=1e-12)
    chances = make_pipeline(StandardScaler(), exact).fit(X, y).predict_proba(X)
    gap = finish(KINDS["logistic"].fit_steps(None, X, y, as_gap=True))(X)
    assert gap == pytest.approx(chances @ (-1, 1), abs=1e-7)


def test_other_threads_work_does_not_count_as_the_fits():
    class Waiting:
        def fit_steps(self, X, y):
            yield 0.0
            (other := Thread(target=pbkdf2_hmac, args=("sha256", b"", b"", 500_000))).start()
            other.join()
            return predictor("logistic")

    assert finish(fit_steps(Waiting(), DATA.X, DATA.y, DATA)).seconds < QUICK_FIT_SECONDS


@pytest.mark.parametrize("key", KINDS)
def test_units_do_not_matter(key):
    Q, scale = DATA.source.draw(300, 5), (2.0**60, 2.0**-60)
    scaled = predictor(key, DATA.X * scale)(Q * scale)
    assert scaled.confidence == pytest.approx(predictor(key)(Q).confidence)
    assert np.isfinite(predictor(key)(np.array([[1e100, -1e100]])).confidence).all()


@pytest.mark.parametrize("key", KINDS)
def test_the_hatched_region_holds_the_rejected_probability(key):
    window = Window(-3, -3, 13, 13)
    fit = finish(
        fit_steps(BuiltInModel(key, KNOBS[key]), DATA.X, DATA.y, DATA.source.quadrature(10_000))
    )
    surface = finish(surface_steps(fit.predictor, window, 200, True))
    for entry in entry_at(fit.curve, [0.5, 0.9]):
        rejected = DATA.source.mass(surface.rejected(fit.curve.thresholds[entry]))
        assert rejected == pytest.approx(1 - fit.curve.coverage[entry], abs=0.02)


def test_an_unseeded_forest_gives_the_same_numbers_twice():
    own = OwnModel(make_pipeline(StandardScaler(), RandomForestClassifier(5)))
    first, second = (finish(own.fit_steps(DATA.X, DATA.y))(DATA.X) for _ in range(2))
    assert (first.confidence == second.confidence).all()
    assert own.estimator[-1].random_state is None


def test_a_band_thinner_than_a_cell_is_unbroken():
    surface = finish(surface_steps(predictor("logistic"), DATA.window, 32, True))
    band = surface.rejected(0.05)
    assert shapely.get_num_geometries(band) == 1
    assert band.buffer(0.02).contains(surface.boundary())


@pytest.mark.parametrize("key", ["svm", "forest", "boosting"])
def test_the_pages_quadrature_is_right_to_three_decimals(key):
    model, coverage = BuiltInModel(key, KNOBS[key]), np.linspace(0.05, 1, 96)
    page, finer = (
        finish(fit_steps(model, DATA.X, DATA.y, DATA.source.quadrature(count))).curve
        for count in (QUADRATURE_POINTS, 300_000)
    )
    assert page.risk_at(coverage) == pytest.approx(finer.risk_at(coverage), abs=5e-4)
    assert page.aurc == pytest.approx(finer.aurc, abs=5e-4)
