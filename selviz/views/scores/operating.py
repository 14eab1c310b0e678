"""The best point of each curve under section 9's three rejection models."""

import numpy as np

from selviz.scene import Scene
from selviz.selective.curve import Curve
from selviz.selective.operating import MODELS, Model, OperatingPoint, RejectCost
from selviz.steps import Steps
from selviz.views import charts
from selviz.views.context import RenderContext
from selviz.views.palette import FOCUS
from selviz.views.picture import Frame, Notice, Picture, Readout, Slider
from selviz.views.scores.chart import marker, with_traces
from selviz.views.scores.models import READING_CODE, Scored, comparison, digits

# For each goal: the setting of its slider, the name of its contour, and the page's sentence.
GOALS = {
    "reject cost": (
        "reject_cost",
        "equal cost",
        "An error costs 1 and a rejection costs less. Which threshold makes a row cheapest?",
    ),
    "risk ceiling": (
        "risk_ceiling",
        "ceiling",
        "Answer as many rows as possible while the risk stays under a ceiling.",
    ),
    "coverage floor": (
        "coverage_floor",
        "floor",
        "Risk as little as possible while answering at least a given share of the rows.",
    ),
}
CAUTION = Notice(
    "These points are the best on these rows, so new rows will tend to do a little worse. "
    "For a threshold with a guarantee, see Certify."
)


def operating_view(scene: Scene, context: RenderContext) -> Picture:
    models, name = comparison(scene, context), scene.settings.risk_goal
    setting, contour_name, sentence = GOALS[name]
    value, step = getattr(scene.settings, setting), 0.005
    goal, chosen, most = MODELS[name](value), models.chosen, 1.0
    if name == "risk ceiling":
        most, step = min(1.0, round(max(value + 0.0005, models.chart.y["range"][1]), 3)), 0.001
    values = np.arange(0, most + step / 2, step).round(6).tolist()
    frames = context.run("Finding the best points", _frames, chosen, name, values)
    contour = charts.curve([], [], contour_name, FOCUS, width=1.5, uid="contour")
    return Picture(
        sentence,
        notices=[*models.notices, CAUTION],
        slider=Slider(setting, 0, most, step, _frame(chosen, name, value), frames, pace=0.04),
        panels=[
            with_traces(models.chart, contour, marker()),
            models.table(
                f"Best points at {name} {value:g}",
                [readout.label for readout in frames[0].readouts],
                lambda each: [readout.value for readout in _frame(each, name, value).readouts],
            ),
        ],
        downloads=chosen.downloads(),
        code=(lambda: _code(chosen, goal)) if _best(chosen.curve, goal) else None,
    )


def _best(curve: Curve, goal: Model) -> OperatingPoint | None:
    """None where it is best, or necessary, to answer nothing."""
    corners = curve.corners
    best = goal.best(curve.coverage[corners], curve.risk[corners])
    if best is None or (isinstance(goal, RejectCost) and best.risk > goal.cost):
        return None
    return best._replace(position=int(corners[best.position]))


def _frames(scored: Scored, name: str, values: list[float]) -> Steps[list[Frame]]:
    frames: list[Frame] = []
    for value in values:
        yield len(frames) / len(values)
        frames.append(_frame(scored, name, value))
    return frames


def _frame(scored: Scored, name: str, value: float) -> Frame:
    goal = MODELS[name](value)
    best = _best(scored.curve, goal)
    if best:
        readouts = scored.readouts(best.position)
    else:
        readouts = [
            Readout("Threshold", "none", f"every threshold's risk is above {value:g}"),
            Readout("Coverage", "0", "answer nothing"),
            Readout("Risk", "–", "no answers"),
        ]
    if isinstance(goal, RejectCost):
        cost = float(goal.expected(best.coverage, best.risk)) if best else value
        readouts.append(Readout("Cost", digits(cost), "mean cost of a row"))
    coverage, risk = goal.contour(best)
    traces = {
        "contour": (coverage.round(5), risk.round(6)),
        "point": (np.array(best[1:2] if best else []), np.array(best[2:] if best else [])),
    }
    return Frame(value, f"{value:g}", readouts=readouts, traces=traces)


def _code(scored: Scored, goal: Model) -> str:
    return (
        f"from selviz.selective.operating import {type(goal).__name__}\n\n{READING_CODE}"
        f"point = {goal!r}.best(curve.coverage, curve.risk).position\n{scored.point_code()}"
    )
