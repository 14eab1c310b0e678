import numpy as np
import pandas as pd
import pytest
import shapely
from scipy import integrate, stats
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import fbeta_score, make_scorer
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import selviz
from selviz import GaussianMixture, InputError, Line, TwoClasses
from selviz.scene import Recipe, drawing, sampling
from selviz.scene.data import WINDOW
from selviz.scene.presets import PRESETS
from selviz.scene.stored import read_scene_file, scene_file
from selviz.sources.predictions import predictions

UNIT = TwoClasses(*(GaussianMixture([1], [(x, 0)], [np.eye(2)]) for x in (-1, 1)))
TILTED = [[1, 0.5], [0.5, 2]]
UNEVEN = TwoClasses(
    GaussianMixture([1, 3], [(0, 0), (3, 1)], [TILTED, np.eye(2) / 3]),
    GaussianMixture([1], [(1.5, 0)], [np.eye(2)]),
    prior=0.3,
)


def test_chows_curve_has_its_closed_form():
    def coverage(t):
        return stats.norm.sf(t - 1) + stats.norm.cdf(-t - 1)

    def area(t):
        return stats.norm.cdf(-t - 1) / coverage(t) * stats.norm.pdf([t - 1, t + 1]).sum()

    curve = UNIT.best_curve()
    for cost in (0.05, 0.2, 0.5):
        t = np.log((1 - cost) / cost) / 2
        assert curve.risk_at(coverage(t)) == pytest.approx(
            stats.norm.cdf(-t - 1) / coverage(t), abs=1e-6
        )
        assert curve.coverage[curve.thresholds >= 1 - cost][-1] == pytest.approx(
            coverage(t), abs=2e-4
        )
    assert curve.aurc == pytest.approx(integrate.quad(area, 0, 12)[0], abs=1e-6)


@pytest.mark.parametrize("cost", [0.01, 0.05, 0.2, 0.37, 0.5, 0.9])
def test_chows_rule_has_its_closed_form_and_the_least_cost(cost):
    t = max(0, np.log((1 - cost) / cost) / 2)
    errors = stats.norm.cdf(-t - 1)
    coverage, rule = stats.norm.sf(t - 1) + errors, UNIT.chow(cost)
    assert rule[:3] == pytest.approx((1 - cost, coverage, errors / coverage), abs=2e-4)
    assert rule.cost == pytest.approx(cost * (1 - coverage) + errors, abs=2e-6)
    curve = UNEVEN.best_curve()
    costs = np.append(cost * (1 - curve.coverage) + curve.risk * curve.coverage, cost)
    assert UNEVEN.chow(cost).cost == pytest.approx(costs.min(), abs=1e-12)


def test_a_free_rejection_is_always_taken():
    assert UNIT.chow(0) == (1, 0, 0, 0)


@pytest.mark.filterwarnings("error")
def test_a_model_is_asked_by_its_own_columns_and_labels():
    X, y = UNIT.sample(200, 0)
    usual = UNIT.curve(make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y)).aurc
    scaler = make_column_transformer((StandardScaler(), ["width", "height"]))
    frame, labels = pd.DataFrame(X, columns=["width", "height"]), np.where(y > 0, "cat", "dog")
    model = make_pipeline("passthrough", scaler, LogisticRegression()).fit(frame, labels)
    assert UNIT.curve(model, classes=("dog", "cat")).aurc == pytest.approx(usual)
    for flipped in model, selviz.adaboost(X, labels, 3):
        assert UNIT.curve(flipped, classes=("dog", "cat")).risk[-1] < 0.2
        with pytest.raises(InputError, match=r"classes=\('dog', 'cat'\)"):
            UNIT.curve(flipped)
    assert UNIT.curve(LogisticRegression().fit(X, -y)).risk[-1] > 0.8


@pytest.mark.parametrize("response", ["auto", "decision_function"])
@pytest.mark.parametrize("label", [-1, 1])
def test_a_moved_threshold_is_where_the_model_is_least_sure(response, label):
    X, y = UNEVEN.sample(120, 0)
    scoring, inner = make_scorer(fbeta_score, beta=3, pos_label=label), LogisticRegression()
    tuned = TunedThresholdClassifierCV(
        inner, scoring=scoring, response_method=response, thresholds=20, cv=2
    )
    fixed = FixedThresholdClassifier(
        inner, threshold=0.3, pos_label=label, response_method=response
    )
    Q = np.linspace((-90, 0), (90, 0), 1801)
    for model in tuned, make_pipeline(StandardScaler(), fixed):
        positive, confidence = predictions(model.fit(X, y), Q)
        (change,) = np.flatnonzero(np.diff(positive))
        assert confidence.argmin() in (change, change + 1)


def test_the_posterior_is_bayes_rule_even_far_away():
    Q = UNEVEN.draw(50, 0)
    density = stats.multivariate_normal.pdf
    negative = density(Q, (0, 0), TILTED) / 4 + density(Q, (3, 1), 1 / 3) * 3 / 4
    positive = density(Q, (1.5, 0))
    assert UNEVEN.posterior(Q) == pytest.approx(0.3 * positive / (0.3 * positive + 0.7 * negative))
    assert UNIT.posterior([(-900, 0), (0, 900), (900, 0)]) == pytest.approx([0, 0.5, 1])


def test_samples_follow_the_prior_the_posterior_and_the_masses():
    X, y = UNEVEN.sample(100_000, 1)
    box = shapely.box(0, -1, 2, 1)
    inside = shapely.contains_xy(box, X)
    assert (y > 0).mean() == pytest.approx(0.3, abs=0.005)
    assert inside.mean() == pytest.approx(UNEVEN.mass(box), abs=0.005)
    assert (y[inside] > 0).mean() == pytest.approx(UNEVEN.posterior(X[inside]).mean(), abs=0.01)


def test_a_lines_error_is_the_exact_mass_on_its_wrong_sides():
    line, support = Line(1, -0.5, -1), UNEVEN.support
    side = line.positive_side(support)
    error = 0.7 * UNEVEN.negative.mass(side) + 0.3 * (1 - UNEVEN.positive.mass(side))
    curve = UNEVEN.curve(line)
    assert curve.coverage.tolist() == [1]
    assert curve.risk[0] == curve.aurc == pytest.approx(error, abs=5e-5)


@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(StandardScaler(), LogisticRegression()),
        KNeighborsClassifier(3),
        RandomForestClassifier(5, random_state=0),
    ],
)
def test_a_models_curve_is_what_many_fresh_points_give(model):
    X, y = UNEVEN.sample(200, 0)
    model.fit(X, np.where(y > 0, "yes", "no"))
    Q, labels = UNEVEN.sample(100_000, 1)
    right = (model.predict(Q) == "yes") == (labels > 0)
    counted = selviz.risk_coverage(model.predict_proba(Q).max(axis=1).round(12), right)
    curve, best = UNEVEN.curve(model), UNEVEN.best_curve()
    assert curve.aurc == pytest.approx(counted.aurc, abs=0.005)
    assert curve.risk[-1] == pytest.approx(counted.risk[-1], abs=0.005)
    assert (curve.risk >= best.risk_at(curve.coverage) - 1e-12).all()
    if len(counted.coverage) < 10:
        assert curve.coverage == pytest.approx(counted.coverage, abs=0.005)


def test_a_confidence_rule_takes_the_points_and_perhaps_the_model():
    model = LogisticRegression().fit(*UNIT.sample(200, 0))
    usual = UNIT.curve(model).aurc
    assert UNIT.curve(model, lambda Q: abs(model.decision_function(Q))).aurc == usual
    assert UNIT.curve(model, lambda fitted, Q: -abs(fitted.decision_function(Q))).aurc > 0.2


def test_wrong_arguments_are_named():
    X, y = UNIT.sample(50, 0)
    model = LogisticRegression().fit(X, y)
    for call, cause in [
        (lambda: TwoClasses(UNIT.negative, "blob"), "positive class"),
        (lambda: TwoClasses(UNIT.negative, UNIT.positive, 1), "prior"),
        (lambda: UNIT.curve(LogisticRegression), "fitted classifier"),
        (lambda: UNIT.curve(LogisticRegression()), "not fitted"),
        (lambda: UNIT.curve(LinearRegression().fit(X, y)), "two classes"),
        (lambda: UNIT.curve(model, model.predict_proba), "one number a point"),
        (lambda: UNIT.curve(model, 0.5), "function"),
        (lambda: UNIT.curve(model, classes=(0, 1)), "either order"),
        (lambda: UNIT.chow(-0.1), "cost of a rejection"),
        (lambda: Recipe("classes", 5, 0).distribution(WINDOW), "each class"),
    ]:
        with pytest.raises(InputError, match=cause):
            call()


@pytest.mark.parametrize("name", ["Overlapping classes", "Overlapping XOR"])
def test_a_sample_can_be_edited_grown_stored_and_relabelled(name):
    scene = PRESETS[name]()
    edited = sampling.with_consistent_truth(drawing.erased(scene.data, np.arange(148)), "lines")
    for data in scene.data, edited:
        more = sampling.with_more_points(data, 10)
        _, back = read_scene_file(scene_file("agreement", scene.with_data(more)))
        assert back.data.digest == more.digest
        assert (more.truth, more.source, len(more.y)) == (None, data.source, len(data.y) + 10)
        relabelled = sampling.with_truth(data, Line(1, 0, -5))
        assert (relabelled.X == data.X).all() and relabelled.truth_mistakes == 0
        assert not relabelled.classes_overlap
    assert sampling.resampled(scene).data.truth_is_in("lines")
