"""The best point of each curve under the three rejection models of the paper's section 9."""

from collections.abc import Sequence

import numpy as np

from selviz.picture import Frame, Notice, Picture, Readout, Slider, Table, charts
from selviz.picture.export import import_code
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import FOCUS
from selviz.scene import Scene
from selviz.selective.curve import Curve
from selviz.selective.operating import MODELS, OperatingPoint, RejectCost, RejectionModel
from selviz.steps import Steps
from selviz.views.context import RenderContext
from selviz.views.scores.chart import chosen_point, with_traces
from selviz.views.scores.downloads import POINT_CODE, downloads, reading_code
from selviz.views.scores.examples import Examples, examples_steps
from selviz.views.scores.models import Scored, model_columns, scored_models

# For each goal: the setting of its slider, the name of its line on the chart, and what it asks.
GOALS = {
    "reject cost": ("reject_cost", "equal cost", "An error costs 1 and a rejection costs less."),
    "risk ceiling": ("risk_ceiling", "ceiling", "Answer as much as a limit on risk allows."),
    "coverage floor": (
        "coverage_floor",
        "floor",
        "Answer this share or more, with the least risk.",
    ),
}
BEST_POINTS = "Each model's best point"
CAUTION = Notice(
    "These points are the best on these rows, so new rows will tend to do a little worse. "
    "For a threshold with a guarantee, see Certify."
)

# None where it is best, or necessary, to answer nothing.
Best = OperatingPoint | None


def operating_view(scene: Scene, context: RenderContext) -> Picture:
    models, name = scored_models(scene, context), scene.settings.risk_goal
    setting, contour_name, _ = GOALS[name]
    value, chosen, most, step = getattr(scene.settings, setting), models.chosen, 1.0, 0.005
    if name == "risk ceiling":
        most, step = min(1.0, round(max(value + 0.0005, models.chart.y["range"][1]), 3)), 0.001
    values = np.arange(0, most + step / 2, step).round(6).tolist()
    examples = context.run(
        "Finding examples", examples_steps, chosen, scene.settings.scores_columns
    )
    shown = models.everyone, chosen, examples, name
    frames = context.run("Finding the best points", _frames, *shown, values)
    goal = MODELS[name](value)
    points = {each: best_points(each.curve, [goal])[0] for each in models.everyone}
    now, best = _frame(points, chosen, examples, name, value), points[chosen]
    contour = charts.curve([], [], contour_name, FOCUS, width=1.5, uid="contour", id="contour")
    return Picture(
        now.sentence,
        notices=[*models.notices, CAUTION],
        slider=Slider(setting, 0, most, step, now, frames, pace=0.04),
        panels=[
            with_traces(models.chart, contour, chosen_point("best point", "best-point")),
            *examples.panels(_position(best)),
            Table(BEST_POINTS, now.tables[BEST_POINTS], wide=True, id="best-points"),
        ],
        downloads=downloads(chosen),
        code=(lambda: _code(chosen, goal)) if best else None,
    )


def best_points(curve: Curve, goals: Sequence[RejectionModel]) -> list[Best]:
    """The best point under each goal. The goals are of one kind, in order of their value.

    A later goal's point never has less coverage. So the middle goal's point splits the curve
    between the goals before and after it, and 200 goals take about eight passes over the curve.
    """
    corners = curve.corners
    coverage, risk = curve.coverage[corners], curve.risk[corners]

    def within(goals: Sequence[RejectionModel], first: int, last: int) -> list[Best]:
        if not goals:
            return []
        middle = len(goals) // 2
        goal = goals[middle]
        best = goal.best(coverage[first : last + 1], risk[first : last + 1])
        split = first + best.position if best else first
        if best and isinstance(goal, RejectCost) and best.risk > goal.cost:
            best = None
        found = best._replace(position=int(corners[split])) if best else None
        return [
            *within(goals[:middle], first, split),
            found,
            *within(goals[middle + 1 :], split, last),
        ]

    return within(goals, 0, len(corners) - 1)


def _position(best: Best) -> int | None:
    return best.position if best else None


def _frames(
    everyone: Sequence[Scored], chosen: Scored, examples: Examples, name: str, values: list[float]
) -> Steps[list[Frame]]:
    goals = [MODELS[name](value) for value in values]
    points: dict[Scored, list[Best]] = {}
    for each in everyone:
        yield 0.5 * len(points) / len(everyone)
        points[each] = best_points(each.curve, goals)
    frames: list[Frame] = []
    for index, value in enumerate(values):
        yield 0.5 + 0.5 * index / len(values)
        at_value = {each: points[each][index] for each in everyone}
        frames.append(_frame(at_value, chosen, examples, name, value))
    return frames


def _frame(
    points: dict[Scored, Best], chosen: Scored, examples: Examples, name: str, value: float
) -> Frame:
    goal, best = MODELS[name](value), points[chosen]
    readouts = {each: _readouts(each, goal, point) for each, point in points.items()}
    coverage, risk = goal.contour(best)
    traces = {
        "contour": (coverage.round(5), risk.round(6)),
        "point": (np.array([best.coverage] if best else []), np.array([best.risk] if best else [])),
    }
    table = model_columns(list(points), list(readouts.values()))
    nothing = f"Every threshold's risk is above {value:g}, so answer nothing."
    return Frame(
        value,
        f"{value:g}",
        readouts=readouts[chosen],
        traces=traces,
        tables={BEST_POINTS: table, **examples.just_rejected(_position(best))},
        sentence=f"{GOALS[name][2]} {chosen.result(best.position) if best else nothing}",
    )


def _readouts(scored: Scored, goal: RejectionModel, best: Best) -> list[Readout]:
    readouts = scored.readouts(_position(best))
    if isinstance(goal, RejectCost):
        cost = float(goal.expected(best.coverage, best.risk)) if best else goal.cost
        meaning = "mean cost of a row, at its least"
        readouts.append(Readout("Cost", format_fraction(cost), meaning, id="cost"))
    return readouts


def _code(scored: Scored, goal: RejectionModel) -> str:
    return (
        f"{import_code(goal)}\n{reading_code(scored)}"
        f"point = {goal!r}.best(curve.coverage, curve.risk).position\n{POINT_CODE}"
    )
