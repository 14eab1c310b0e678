import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.datasets import make_blobs
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from selviz import InputError, SelectiveClassifier

# Each does arithmetic on the predictions, or scores them as classes, and None is neither.
MUST_FAIL = {
    "check_classifier_data_not_an_array",
    "check_classifiers_train",
    "check_estimators_pickle",
    "check_fit_idempotent",
    "check_methods_sample_order_invariance",
    "check_methods_subset_invariance",
    "check_supervised_y_2d",
}
POINTS, BLOBS = make_blobs(2000, 3, centers=3, cluster_std=3.5, random_state=1)
X, y = pd.DataFrame(POINTS, columns=list("abc")), np.array(["cat", "dog", "owl"])[BLOBS]


class Numbered(SelectiveClassifier):
    """Gives the labels' own type back, with the first class in place of None."""

    def predict(self, X):
        answers = super().predict(X)
        return np.where(self.accepts(X), answers, self.classes_[0]).astype(self.classes_.dtype)


@pytest.mark.filterwarnings("ignore")
def test_it_fails_only_the_estimator_checks_that_cannot_take_none():
    def failed(kind, risk):
        model = kind(LogisticRegression(), risk, random_state=0)
        results = check_estimator(model, on_fail=None)
        return {result["check_name"] for result in results if result["status"] == "failed"}

    assert failed(SelectiveClassifier, 0.05) == MUST_FAIL
    assert not failed(Numbered, 0.9)


@pytest.mark.parametrize("measure", ["probability", "margin", "entropy"])
@pytest.mark.parametrize("kind", [LinearDiscriminantAnalysis, RidgeClassifier])
def test_a_frozen_estimator_answers_exactly_the_rows_that_were_counted(kind, measure):
    fitted = kind().fit(X[:500], y[:500])
    model = SelectiveClassifier(FrozenEstimator(fitted), 0.05, measure=measure).fit(
        X[500:], y[500:]
    )
    answers, taken = model.predict(X[500:]), model.accepts(X[500:])
    assert 0 < taken.mean() == model.certificate_.coverage < 1
    assert (answers[taken] == fitted.predict(X[500:])[taken]).all() and set(answers[~taken]) == {
        None
    }
    assert (answers != y[500:])[taken].mean() == model.certificate_.risk


def test_it_clones_pickles_keeps_names_and_ends_a_pipeline():
    last = SelectiveClassifier(LinearDiscriminantAnalysis(), random_state=0)
    model = make_pipeline(StandardScaler().set_output(transform="pandas"), last).fit(X, y)
    assert list(last.feature_names_in_) == list("abc") and not hasattr(last.estimator, "classes_")
    for twin in (pickle.loads(pickle.dumps(model)), clone(model).fit(X, y)):
        assert (twin.predict(X) == model.predict(X)).all()
    with pytest.raises(ValueError, match="feature names"):
        last.predict(X[["b", "a", "c"]])
    with pytest.raises(InputError, match="different indexes"):
        last.fit(X, pd.Series(y).sort_values())


def test_it_takes_text_and_says_how_many_rows_it_needs():
    texts, labels = ["good film", "bad film"] * 200, [1, 0] * 200
    model = SelectiveClassifier(make_pipeline(CountVectorizer(), MultinomialNB()), random_state=0)
    assert model.fit(texts, labels).predict(["good", "film"]).tolist() == [1, None]
    with pytest.warns(UserWarning, match="30 held-out rows.*roughly 59, or 197 rows"):
        assert model.fit(texts[:100], labels[:100]).predict(["good"]).tolist() == [None]


def test_a_model_that_memorises_is_certified_on_other_rows():
    with pytest.warns(UserWarning, match="rejects every row"):
        SelectiveClassifier(KNeighborsClassifier(1), 0.3).fit(X, np.arange(2000) % 2)


class Rising(ClassifierMixin, BaseEstimator):
    """Says 1, and is the less sure the larger x is."""

    def fit(self, X, y):
        self.classes_ = np.arange(2)
        return self

    def predict(self, X):
        return np.ones(len(X), dtype=int)

    def predict_proba(self, X):
        return np.hstack([X / 2, 1 - X / 2])


@pytest.mark.filterwarnings("ignore:It rejects")
def test_the_promise_is_broken_at_most_delta_of_the_time():
    """A row is wrong with probability 0.08 + 0.2 x, so the risk up to t is 0.08 + 0.1 t."""
    random, risks = np.random.default_rng(0), []
    for seed in range(300):
        x, luck = random.random((2, 5000))
        model = SelectiveClassifier(Rising(), 0.11, 0.3, random_state=seed)
        if model.fit(x[:, None], (luck > 0.08 + 0.2 * x).astype(int)).certificate_:
            risks.append(0.08 + 0.1 * 2 * (1 - model.certificate_.threshold))
    assert len(risks) > 100 and 0 < (np.array(risks) > 0.11).sum() <= 0.3 * 300
