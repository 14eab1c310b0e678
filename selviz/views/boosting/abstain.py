"""Where the two papers meet: the vote says "I don't know" wherever it is small."""

from functools import partial

import numpy as np

from selviz.boosting import Run
from selviz.files import csv_text
from selviz.models.surface import Surface
from selviz.picture import Download, Frame, Notice, Picture, Readout, Slider
from selviz.picture.chart_parts import marker
from selviz.picture.charts import curve
from selviz.picture.layers import Shape
from selviz.picture.numbers import counted, format_fraction
from selviz.picture.palette import MUTED, PAPER, faded
from selviz.sample import Floats, Window
from selviz.selective.curve import Curve, risk_coverage
from selviz.steps import Steps, mapped
from selviz.views.boosting.boosted import NO_TEST, BoostedScene
from selviz.views.boosting.charts import CURVE_POINTS
from selviz.views.boosting.layers import vote_grid, vote_layer
from selviz.views.boosting.readouts import share_readout
from selviz.views.boosting.round_frames import pixels
from selviz.views.boosting.training_set import TestSet, TrainingSet, unused_test_notices
from selviz.views.common.spaces import rejected_layer
from selviz.views.risk.axes import RiskAxes, spot
from selviz.views.risk.text import format_risk

SENTENCE = "Say “I don't know” where the vote is close: fewer answers, and a smaller share wrong."
BAND_STEPS = 200
# The side of the grid that the band is traced on in the slider's frames.
BAND_PIXELS = 128


def abstain_view(boosted: BoostedScene) -> Picture:
    run, context, window = boosted.run, boosted.context, boosted.data.window
    name = _measured_on(boosted.points).name
    rc = context.run("Voting on the test points", _curve_steps, run, boosted.points)
    # The slider ends just past the surest vote, where nothing is answered.
    steps = min(int(rc.thresholds[0] * BAND_STEPS) + 1, BAND_STEPS)
    widest = steps / BAND_STEPS
    band = min(boosted.settings.reject_band, widest)
    # Inside a tie, answering a random part of it traces the curve between its ends.
    counts = np.linspace(1, rc.rows, CURVE_POINTS).round()
    counts = np.union1d(counts, rc.accepted[:: -(-len(rc.accepted) // CURVE_POINTS)])
    risks = rc.risk_of_surest(counts)
    # The risk of the first few answers is mostly luck, so it does not set the axis.
    axes = RiskAxes.around(boosted.settings, 0, 1.1 * risks[counts >= 0.05 * rc.rows])
    axes = axes.steadied(context, "abstention")
    traces = [
        curve(counts / rc.rows, risks, "reject close votes", id="reject-close"),
        curve([0, 1], [rc.random_risk] * 2, "reject at random", MUTED, "dash", 1.5, id="random"),
        marker(),
    ]
    grid = context.cached("final vote", vote_grid, run, window, pixels(context))
    now, frames = _frame(_surface(grid, window), rc, name, band), []
    if not context.dragging:
        frames = context.run("Drawing the bands", _frames, run, window, steps, rc, name)
    text = (
        f"This is the vote of all {counted(run.rounds, 'round')}. Its mean risk over all coverages "
        f"(AURC) is {format_fraction(rc.aurc)}; rejecting at random gives "
        f"{format_fraction(rc.random_risk)}."
    )
    columns = {"threshold": rc.thresholds, "coverage": rc.coverage, "risk": rc.risk}
    return Picture(
        SENTENCE,
        boosted.board([vote_layer(grid)]),
        notices=[Notice(text) if boosted.test else NO_TEST, *unused_test_notices(boosted.points)],
        slider=Slider("reject_band", 0, widest, 1 / BAND_STEPS, now, frames),
        panels=[axes.chart("The risk-coverage curve", traces)],
        downloads=[
            Download("Risk-coverage curve (CSV)", "curve.csv", lambda: csv_text(columns)),
            *([boosted.test.download()] if boosted.test else []),
        ],
        code=lambda: boosted.code(
            f"points, labels = {'X_test, y_test' if boosted.test else 'X, y'}",
            "margins = labels * run.vote(points)",
            f"answered = margins[abs(margins) >= {band}]",
            'print("Coverage", len(answered) / len(margins))',
            'print("Risk", np.mean(answered <= 0) if len(answered) else None)',
        ),
    )


def _measured_on(points: TrainingSet) -> TestSet:
    return points.test or TestSet(points.X, points.y, f"the {len(points.y):,} training points")


def _curve_steps(run: Run, points: TrainingSet) -> Steps[Curve]:
    X, y, _ = _measured_on(points)
    margins = y * (yield from run.vote_steps(X))
    return risk_coverage(abs(margins), margins > 0)


def _surface(grid: Floats, window: Window) -> Surface:
    return Surface(window, np.sign(grid), abs(grid), is_score=False)


def _frames(run: Run, window: Window, steps: int, rc: Curve, name: str) -> Steps[list[Frame]]:
    frame = partial(_frame, _surface(vote_grid(run, window, BAND_PIXELS), window), rc, name)
    return mapped(frame, [step / BAND_STEPS for step in range(steps + 1)])


def _frame(vote: Surface, rc: Curve, name: str, band: float) -> Frame:
    last = int(np.searchsorted(-rc.thresholds, -band, side="right")) - 1
    answered, wrong = (int(rc.accepted[last]), int(rc.errors[last])) if last >= 0 else (0, 0)
    coverage, risk = answered / rc.rows, wrong / max(answered, 1)
    region = vote.rejected(band)
    layers = [Shape(region, faded(PAPER, 0.8)), rejected_layer(region, 0.45)]
    tally = f"{wrong:,} wrong in {answered:,} answers"
    readouts = [
        share_readout("Coverage", coverage, f"share answered of {name}", "coverage"),
        Readout("Risk", format_risk(coverage, risk), tally, id="risk"),
    ]
    caption = f"answer where |vote| ≥ {band:g}"
    return Frame(band, caption, layers, readouts, traces={"marker": spot(coverage, risk)})
