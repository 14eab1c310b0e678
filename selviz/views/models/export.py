"""The models' results in forms that leave the page: scores, a table of curves, and Python."""

from collections.abc import Mapping, Sequence

import numpy as np

from selviz.files import csv_text
from selviz.models.catalogue import KINDS
from selviz.models.fitting import BuiltInModel, Candidate, Fit
from selviz.picture.export import hold_out_code, import_code, source_code
from selviz.scene import Scene
from selviz.scene.data import decimals
from selviz.scene.scores import with_scores
from selviz.scene.stored import MAX_MODELS
from selviz.selective.curve import Curve
from selviz.selective.scores import Scores
from selviz.sources.quadrature import SourceCurve
from selviz.steps import finish
from selviz.views.models.chart import thinned
from selviz.views.models.split import (
    FRESH_POINTS,
    FRESH_SEED,
    HOLD_OUT_SEED,
    MOST_TRAINING_POINTS,
    DataSplit,
)

# It ends the name of a model that this page sent.
SENT = " (Models)"


def with_test_scores(
    split: DataSplit, models: Sequence[Candidate], fits: Mapping[Candidate, Fit], scene: Scene
) -> Scene:
    """The Scores page's scene, with as many models as it has room for beside the user's own."""
    sent = [one for one in scene.data.models if one.name.endswith(SENT)]
    room, scored = MAX_MODELS - len(scene.data.models) + len(sent), {}
    for model in models[: max(room, 1)]:
        fit = fits.get(model)
        predictor = fit.predictor if fit else finish(model.fit_steps(split.X, split.y))
        positive, confidence = predictor(split.test.X)
        scored[model.title + SENT] = Scores(confidence, positive == (split.test.y > 0))
    return with_scores(scene, scored, replacing=sent, same_rows=True)


def curves_csv(fits: Mapping[Candidate, Fit], best: SourceCurve | None) -> str:
    curves: dict[str, Curve | SourceCurve] = {model.title: fit.curve for model, fit in fits.items()}
    if best:
        curves["Best possible"] = best
    parts = {name: thinned(curve) for name, curve in curves.items()}
    columns = map(np.concatenate, zip(*parts.values(), strict=True))
    names = [name for name, part in parts.items() for _ in part[0]]
    return csv_text(
        {"model": names, **dict(zip(("threshold", "coverage", "risk"), columns, strict=True))}
    )


def python_code(split: DataSplit, model: BuiltInModel, share: float) -> str:
    return "\n".join(
        [
            *_test_code(split),
            *_fitting_code(split, model),
            *_curve_code(split),
            f"entry = np.searchsorted(curve.coverage, {share} - 1e-12)",
            'print("Coverage", curve.coverage[entry])',
            f'print("Risk", {_with_noise(split, "curve.risk[entry]")})',
            f'print("AURC", {_with_noise(split, "curve.aurc")})',
        ]
    )


def _test_code(split: DataSplit) -> list[str]:
    data = split.data
    if split.basis == "training":
        return ["X_test, y_test = X, y"]
    if split.basis == "second file":
        return [
            "# Give the second file's name, and its columns if it asks.",
            'test = selviz.read_points("test.csv")',
            "X_test, y_test = test.X, test.y",
        ]
    if split.basis == "held-out":
        return [
            hold_out_code(HOLD_OUT_SEED),
            "X, y, X_test, y_test = X[~held], y[~held], X[held], y[held]",
        ]
    assert data.source
    if split.basis == "quadrature":
        return ["from selviz import GaussianMixture", f"source = {source_code(data.source)}"]
    rest = f"{FRESH_POINTS}, {FRESH_SEED}, {data.noise}, {decimals(data.window)}"
    return [
        f"{import_code(data.truth)}from selviz.sources import labelled",
        f"source, truth = {source_code(data.source)}, {data.truth!r}",
        f"X_test, y_test = labelled(source, truth, {rest})",
    ]


def _fitting_code(split: DataSplit, model: BuiltInModel) -> list[str]:
    lines = []
    if len(split.y) == MOST_TRAINING_POINTS:
        lines += [
            "from selviz.sources import uniforms",
            f"rows = np.sort(uniforms(0, len(y)).argsort()[:{MOST_TRAINING_POINTS}])",
            "X, y = X[rows], y[rows]",
        ]
    if (make := KINDS[model.key].estimator) is None:
        return [*lines, f'model = selviz.adaboost(X, y, {model.knob}, "stump")']
    estimator = make(model.knob, len(split.y))
    package = type(estimator).__module__.split("._")[0]
    return [
        *lines,
        f"from {package} import {type(estimator).__name__}",
        "from sklearn.pipeline import make_pipeline",
        "from sklearn.preprocessing import StandardScaler",
        f"model = make_pipeline(StandardScaler(), {estimator!r}).fit(X, y)",
    ]


def _curve_code(split: DataSplit) -> list[str]:
    if split.basis == "quadrature":
        return ["curve = source.curve(model)"]
    return [
        "from selviz.sources.predictions import predictions",
        "positive, confidence = predictions(model, X_test)",
        "curve = selviz.risk_coverage(confidence, positive == (y_test > 0))",
    ]


def _with_noise(split: DataSplit, risk: str) -> str:
    noise = split.data.noise if split.basis == "quadrature" else 0
    return f"{noise} + (1 - 2 * {noise}) * {risk}" if noise else risk
