"""What the page lets one take away: its curves, and Python that repeats its numbers."""

from collections.abc import Mapping

import numpy as np

from selviz.files import csv_text
from selviz.picture import Download
from selviz.picture.export import hold_out_code, import_code, source_code
from selviz.scene import Scene
from selviz.selective.operating import RejectionModel
from selviz.selective.rivals import CONTROLLABLE
from selviz.selective.strategies import SourceTest, Tradeoff
from selviz.views.risk.evaluation import HOLD_OUT_SEED, Evaluation


def curves_download(curves: Mapping[str, Tradeoff]) -> Download:
    def text() -> str:
        columns = {
            name: np.concatenate([getattr(curve, name) for curve in curves.values()])
            for name in ("mixing", "coverage", "risk")
        }
        names = [name for name, curve in curves.items() for _ in curve.mixing]
        return csv_text({"curve": names, **columns})

    return Download("Curves (CSV)", "risk-coverage.csv", text)


def mixing_code(scene: Scene, evaluation: Evaluation, rule: str, mixing: float) -> str:
    test = evaluation.test
    if rule != CONTROLLABLE or not isinstance(test, SourceTest):
        at = round(100 * mixing)
        printing = _printing(f"curve.coverage[{at}]", f"curve.risk[{at}]")
        return _curve_code(scene, evaluation, rule) + printing
    return (
        f"{_fitting_code(scene, evaluation)}"
        f"point = selviz.controllable(space, predictor, truth, source, {mixing}, {test.noise})\n"
        f"{_printing('point.coverage', 'point.risk')}"
    )


def best_code(scene: Scene, evaluation: Evaluation, rule: str, model: RejectionModel) -> str:
    return (
        f"{import_code(model)}{_curve_code(scene, evaluation, rule)}"
        f"mixing, point = curve.best({model!r})\n{_printing('point.coverage', 'point.risk')}"
    )


def _curve_code(scene: Scene, evaluation: Evaluation, rule: str) -> str:
    """Code that leaves the rule's `Tradeoff` in `curve`."""
    test = "HeldOutTest(space, predictor, X[held], y[held])"
    if isinstance(evaluation.test, SourceTest):
        test = f"SourceTest(space, predictor, truth, source, {evaluation.test.noise})"
    return (
        "from selviz.selective.rivals import RULES, rejection\n"
        f"{import_code(evaluation.test)}{_fitting_code(scene, evaluation)}test = {test}\n"
        f"curve = rejection(test, RULES[{rule!r}], window).curve\n"
    )


def _printing(coverage: str, risk: str) -> str:
    return f'print("Coverage", {coverage})\nprint("Risk", {risk})'


def _fitting_code(scene: Scene, evaluation: Evaluation) -> str:
    test, predictor = evaluation.test, evaluation.predictor
    if isinstance(test, SourceTest):
        points = "X, y"
        code = import_code(test.truth)
        code += f"source = {source_code(test.source)}\ntruth = {test.truth!r}\n"
    else:
        points = "X[~held], y[~held]"
        code = hold_out_code(HOLD_OUT_SEED) + "\n"
    hypotheses, mistakes = scene.settings.hypotheses, evaluation.space.mistakes
    code += f"space = selviz.version_space({points}, {hypotheses!r}, mistakes={mistakes})\n"
    if evaluation.is_dragged:
        return f"{code}{import_code(predictor)}predictor = {predictor!r}\n"
    return f"{code}predictor = space.typical(window)\n"
