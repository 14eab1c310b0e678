"""The best point of each way to reject, under section 9's three rejection models."""

from collections.abc import Mapping

import numpy as np

from selviz.picture import Frame, Picture, Readout, Slider, Table, charts
from selviz.picture.chart_parts import marker
from selviz.picture.controls import control
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import FOCUS
from selviz.scene import Scene, Settings
from selviz.selective.operating import MODELS, OperatingPoint, RejectCost, RejectionModel
from selviz.selective.rivals import CONTROLLABLE, Rejector
from selviz.selective.strategies import Tradeoff
from selviz.steps import Steps
from selviz.views.context import RenderContext
from selviz.views.risk import export, text
from selviz.views.risk.axes import RULE_STYLES, RiskAxes, spot
from selviz.views.risk.board import board, pool_layers
from selviz.views.risk.evaluation import Evaluation
from selviz.views.view import Controls

# A way's best mixing and point, or None if it has none.
Best = tuple[float, OperatingPoint] | None
Bests = dict[str, Best]

# For each model: the page's sentence, the name of its line on the chart, and the table's title.
WORDS = {
    "reject cost": (
        "A wrong answer costs 1, and “I don't know” costs less. Which point is cheapest?",
        "a line of equal cost",
        "Least cost, when a rejection costs {:g}",
    ),
    "risk ceiling": (
        "Answer as much as possible while the risk stays under a ceiling.",
        "the ceiling",
        "Most coverage with a risk of at most {:g}",
    ),
    "coverage floor": (
        "Risk as little as possible while coverage stays above a floor.",
        "the floor",
        "Least risk with a coverage of at least {:g}",
    ),
}
STEPS = 100
SYMBOLS = ("square", "triangle-up", "diamond", "x")


def best_controls(scene: Scene) -> Controls:
    label = f"Type a {scene.settings.risk_goal}"
    typed = control(scene, _setting(scene.settings), kind="number", label=label, step=0.01)
    return "risk_goal", typed, "rejection_rule"


def best_view(scene: Scene, evaluation: Evaluation, context: RenderContext) -> Picture:
    """Its slider has no frames, as each value needs a search of its own along every curve."""
    settings, rejectors = scene.settings, evaluation.rejectors(context)
    goal, rule, setting = settings.risk_goal, settings.rejection_rule, _setting(settings)
    sentence, line, title = WORDS[goal]
    value = getattr(settings, setting)
    model, curves = MODELS[goal](value), {name: each.outline for name, each in rejectors.items()}
    bests = context.run("Finding the best points", _bests, rejectors, model)
    mixing, point = bests[rule] or (0.0, None)
    rejection = context.run("Finding the band", rejectors[rule].at_steps, np.array([mixing]))

    fitted = _axes(settings, curves)
    axes = fitted.steadied(context, "the best points")
    least = fitted.least_coverage if goal == "coverage floor" else 0
    most = fitted.most_risk if goal == "risk ceiling" else 1
    caption = f"{value:g}: best at mixing {text.format_near_one(mixing)}"
    (layers,), readouts = pool_layers(evaluation, rejection), _readouts(evaluation, model, point)
    now = Frame(value, caption if point else f"{value:g}: out of reach", layers, readouts)

    x, y = _spot(axes, bests[rule])
    traces = [
        *axes.rule_lines(curves, rule),
        charts.curve(*model.contour(point), line, FOCUS, width=1.5, showlegend=False, id="ceiling"),
        marker() | {"x": x, "y": y, "name": "best point", "meta": "best-point"},
        *(
            charts.dots(*_spot(axes, best), "", RULE_STYLES[name][0], 9, symbol)
            for (name, best), symbol in zip(bests.items(), SYMBOLS, strict=True)
        ),
    ]
    chart = axes.chart(f"Each way's best point, and {line}", traces)
    # The table leaves little height, so the plainest case goes without its footnote.
    is_plain = evaluation.held is None and not (scene.data.noise or evaluation.space.mistakes)
    basis = [] if is_plain else [text.basis(evaluation)]
    return Picture(
        sentence,
        board(evaluation, rejection.rule),
        notices=[*basis, *text.cautions(scene, evaluation)],
        slider=Slider(setting, least, most, float(f"{(most - least) / STEPS:.3g}"), now),
        panels=[chart, _table(title.format(value), bests, model)],
        downloads=[export.curves_download(curves)],
        code=(lambda: export.best_code(scene, evaluation, rule, model)) if point else None,
    )


def _setting(settings: Settings) -> str:
    return settings.risk_goal.replace(" ", "_")


def _bests(rejectors: Mapping[str, Rejector], model: RejectionModel) -> Steps[Bests]:
    bests: Bests = {}
    for name, rejector in rejectors.items():
        yield len(bests) / len(rejectors)
        bests[name] = rejector.outline.best(model)
    return bests


def _axes(settings: Settings, curves: Mapping[str, Tradeoff]) -> RiskAxes:
    """Room for the disputed points, and for as long as rejecting by distance lowers the risk."""
    by_distance = curves["anywhere, by distance"]
    some = by_distance.coverage > 0
    coverage, risk = by_distance.coverage[some], by_distance.risk[some]
    nearly_least = risk <= risk.min() + 0.01 * (risk[-1] - risk.min())
    least = min(coverage[nearly_least].max(), curves[CONTROLLABLE].coverage[0])
    risks = [curve.risk[curve.coverage >= least] for curve in curves.values()]
    return RiskAxes.around(settings, least, np.concatenate(risks))


def _spot(axes: RiskAxes, best: Best) -> tuple[list[float], list[float]]:
    if best and best[1].coverage >= axes.least_coverage - 1e-9:
        return spot(best[1].coverage, best[1].risk)
    return [], []


def _cost(model: RejectCost, point: OperatingPoint) -> str:
    return format_fraction(max(0.0, round(float(model.expected(point.coverage, point.risk)), 12)))


def _readouts(
    evaluation: Evaluation, model: RejectionModel, point: OperatingPoint | None
) -> list[Readout]:
    if point is None:
        return [
            Readout("Coverage", "none", "this way cannot meet the ceiling", id="coverage"),
            Readout("Risk", "none", "even its least is above it", id="risk"),
        ]
    readouts = text.readouts(evaluation, point.coverage, point.risk)
    if isinstance(model, RejectCost):
        readouts.append(Readout("Cost", _cost(model, point), "on average, per point", id="cost"))
    return readouts


def _table(title: str, bests: Bests, model: RejectionModel) -> Table:
    points = [best[1] if best else None for best in bests.values()]
    columns = {
        "Way to reject": [name.capitalize() for name in bests],
        "Coverage": [text.format_near_one(at.coverage) if at else "out of reach" for at in points],
        "Risk": [text.format_risk(at.coverage, at.risk) if at else "none" for at in points],
    }
    if isinstance(model, RejectCost):
        columns["Cost"] = [_cost(model, point) for point in points if point]
    return Table(title, columns, id="best-points")
