"""The picture in which the mixing parameter sweeps along one rule's curve."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from selviz.selective.rivals import RULES, Rejection
from selviz.selective.strategies import MIXINGS
from selviz.views.charts import Chart
from selviz.views.context import RenderContext
from selviz.views.picture import Frame, Notice, Picture, Slider
from selviz.views.risk import words
from selviz.views.risk.board import Trial, board, pool_layers
from selviz.views.risk.plane import MARKERS, Plane
from selviz.views.risk.study import Study

STEPS = len(MIXINGS) - 1


def sweep(
    study: Study,
    context: RenderContext,
    rule: str,
    sentence: str,
    notices: Sequence[Notice],
    chart: Callable[[], Chart],
) -> Picture:
    """The chart and the frames wait for the end of a drag."""
    settings = study.scene.settings
    at = round(STEPS * settings.mixing)
    mixing = float(MIXINGS[at])
    picture = Picture(
        sentence,
        board(study, RULES[rule]),
        notices=[*notices, *words.cautions(study)],
        code=lambda: words.mixing_code(study, rule, mixing),
    )
    if context.dragging:
        now = replace(_frames(study, study.rejection_at(rule, mixing))[0], traces={})
        return replace(picture, slider=_slider(now, context.recall("sweep") or ()))
    rejection = study.rejection(rule, context)
    key = study.key, rule, settings.coverage_across, _shows_test_points(study)
    frames = context.remember("sweep", key, lambda: _frames(study, rejection))
    downloads = [words.curves_download({rule: rejection.curve})]
    slider = _slider(frames[at], frames)
    return replace(picture, slider=slider, panels=[chart()], downloads=downloads)


def _slider(now: Frame, frames: Sequence[Frame]) -> Slider:
    return Slider("mixing", 0, 1, 1 / STEPS, now, frames, pace=0.04)


def _shows_test_points(study: Study) -> bool:
    settings = study.scene.settings
    return settings.show_test_points and settings.risk_view in ("mixing", "rivals")


def _frames(study: Study, rejection: Rejection) -> list[Frame]:
    curve, frames = rejection.curve, []
    plane = Plane.around(study.scene.settings, curve.coverage, curve.risk)
    trial = Trial(study, rejection) if _shows_test_points(study) else None
    pool = "the disputed points" if rejection.rule.only_disputed else "all points"
    points = zip(curve.mixing.tolist(), curve.coverage.tolist(), curve.risk.tolist(), strict=True)
    for (mixing, coverage, risk), layers in zip(
        points, pool_layers(study, rejection, curve.mixing), strict=True
    ):
        readouts = words.readouts(study, coverage, risk)
        if trial:
            marks, count = trial.at(mixing)
            layers, readouts = [*layers, *marks], [*readouts, count]
        traces = dict.fromkeys(MARKERS, plane.place([coverage], [risk]))
        caption = f"{mixing:.2f}: answer {mixing:.0%} of {pool}"
        frames.append(Frame(mixing, caption, layers, readouts, traces=traces))
    return frames
