"""A study in words: its readouts, what they are measured against, and code that repeats them."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from selviz.files import csv_text
from selviz.scene import Scene
from selviz.selective.rivals import CONTROLLABLE
from selviz.selective.strategies import SourceTest, Tradeoff
from selviz.sources import TwoArcs, Uniform
from selviz.views.export import source_code
from selviz.views.no_fit import foreign_truth_notice
from selviz.views.numbers import counted, format_fraction
from selviz.views.picture import Action, Download, Notice, Readout
from selviz.views.risk.study import HOLD_OUT_SEED, Study
from selviz.views.sources import mass_meaning, truth_notices

RESET = Action("predictor", "Reset the predictor", partial(Scene.with_settings, predictor=()))


def readouts(study: Study, coverage: float, risk: float) -> list[Readout]:
    if isinstance(study.test, SourceTest):
        answered = f"{mass_meaning(study.test.source)} answered"
        wrong = "chance an answer is wrong"
    else:
        answered, wrong = "held-out fraction answered", "fraction of those answers wrong"
    return [
        Readout("Coverage", format_fraction(coverage), answered),
        Readout("Risk", format_fraction(risk), wrong if coverage else "nothing is answered"),
    ]


def basis(study: Study) -> Notice:
    """What the figures are measured against, and what the predictor is."""
    data, space, test = study.scene.data, study.space, study.test
    if isinstance(test, SourceTest):
        names = {Uniform: "uniform on the window", TwoArcs: "from the two arcs"}
        source = names.get(type(test.source), "from the Gaussian mixture")
        truth = "the green truth" if data.recipe else "a truth chosen to fit your points"
        flips = f" and flipped {100 * test.noise:g}% of the time" if test.noise else ""
        text = f"Exact, for new points {source}, labelled by {truth}{flips}."
    else:
        text = f"Counted on the {len(test.X):,} hollow points, 30% held out from fitting."
    if not study.is_dragged:
        central = "maximum-margin" if space.noun == "line" else "central"
        text += f" The predictor is the {'best' if space.mistakes else central} {space.noun}."
    if space.mistakes:
        text += (
            f" Lines with up to {counted(space.mistakes, 'mistake')} decide what is disputed, "
            "so risk may be positive at mixing 0."
        )
    return Notice(text)


def cautions(study: Study) -> list[Notice]:
    """Whatever departs from the paper's setting without being plain to see."""
    data, noun = study.scene.data, study.space.noun
    notices = truth_notices(data) if data.truth else []
    if data.truth and not data.truth_is_in(study.scene.settings.hypotheses):
        notices.append(foreign_truth_notice(noun))
    if study.is_outside:
        text = (
            f"Your predictor mislabels {counted(study.predictor_mistakes, 'point')}, so it is "
            "outside the version space and can be wrong even at mixing 0."
        )
        notices.append(Notice(text, [RESET]))
    elif study.is_dragged:
        notices.append(Notice("The predictor is where you dragged it.", [RESET]))
    return notices


def curves_download(curves: Mapping[str, Tradeoff]) -> Download:
    def text() -> str:
        columns = {
            name: np.concatenate([getattr(curve, name) for curve in curves.values()])
            for name in ("mixing", "coverage", "risk")
        }
        names = [name for name, curve in curves.items() for _ in curve.mixing]
        return csv_text({"curve": names, **columns})

    return Download("Curves (CSV)", "risk-coverage.csv", text)


def mixing_code(study: Study, rule: str, mixing: float) -> str:
    test = study.test
    if rule != CONTROLLABLE or not isinstance(test, SourceTest):
        at = round(100 * mixing)
        return f"{curve_code(study, rule)}{printing(f'curve.coverage[{at}]', f'curve.risk[{at}]')}"
    return (
        f"{_fitting_code(study)}"
        f"point = selviz.controllable(space, predictor, truth, source, {mixing}, {test.noise})\n"
        f"{printing('point.coverage', 'point.risk')}"
    )


def curve_code(study: Study, rule: str) -> str:
    """Code that leaves the rule's `Tradeoff` in `curve`."""
    test = "HeldOutTest(space, predictor, X[held], y[held])"
    if isinstance(study.test, SourceTest):
        test = f"SourceTest(space, predictor, truth, source, {study.test.noise})"
    return (
        "from selviz.selective.rivals import RULES, rejection\n"
        f"{_import(study.test)}{_fitting_code(study)}test = {test}\n"
        f"curve = rejection(test, RULES[{rule!r}], window).curve\n"
    )


def printing(coverage: str, risk: str) -> str:
    return f'print("Coverage", {coverage})\nprint("Risk", {risk})'


def _fitting_code(study: Study) -> str:
    test, predictor = study.test, study.predictor
    if isinstance(test, SourceTest):
        points = "X, y"
        code = f"{_import(test.truth)}source = {source_code(test.source)}\ntruth = {test.truth!r}\n"
    else:
        points = "X[~held], y[~held]"
        code = "from selviz.selective.strategies import hold_out\n"
        code += f"held = hold_out(len(y), seed={HOLD_OUT_SEED})\n"
    hypotheses, mistakes = study.scene.settings.hypotheses, study.space.mistakes
    code += f"space = selviz.version_space({points}, {hypotheses!r}, mistakes={mistakes})\n"
    if study.is_dragged:
        return f"{code}{_import(predictor)}predictor = {predictor!r}\n"
    return f"{code}predictor = space.typical(window)\n"


def _import(value: object) -> str:
    return f"from {type(value).__module__} import {type(value).__name__}\n"
