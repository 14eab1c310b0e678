"""Where the two papers meet: the vote says "I don't know" wherever it is small."""

from itertools import islice

import numpy as np
import shapely

from selviz.files import csv_text
from selviz.sample import Floats
from selviz.selective.curve import Curve, risk_coverage
from selviz.steps import Steps
from selviz.views.boosting.charts import CURVE_POINTS
from selviz.views.boosting.generalisation import points_download
from selviz.views.boosting.round_frames import MOVING_PIXELS, final_vote, vote_layer
from selviz.views.boosting.study import NO_TEST, Study, TestSet
from selviz.views.chart_parts import marker
from selviz.views.charts import curve
from selviz.views.layers import Shape
from selviz.views.numbers import counted, format_fraction
from selviz.views.palette import MUTED, PAPER
from selviz.views.picture import Download, Frame, Notice, Picture, Readout, Slider
from selviz.views.risk.plane import Plane

SENTENCE = "Say “I don't know” where the vote is close, to trade coverage for fewer wrong answers."
BAND_STEPS = 200
# Only for the legend: the band is where the shading is left out.
BLANK = Shape(shapely.Polygon(), PAPER, MUTED, 1, name="“I don't know”")


def abstain_view(study: Study) -> Picture:
    test = study.test or TestSet(study.X, study.y, f"the {len(study.y):,} training points")
    margins = study.work("Voting on the test points", lambda: _margins(study, test))
    rc = study.context.remember(
        "abstention", study.key, lambda: risk_coverage(abs(margins), margins > 0)
    )
    # The slider ends just past the surest vote, where nothing is answered.
    steps = min(int(rc.thresholds[0] * BAND_STEPS) + 1, BAND_STEPS)
    widest = steps / BAND_STEPS
    band = min(study.settings.reject_band, widest)
    # Inside a tie, answering a random part of it traces the curve between its ends.
    counts = np.linspace(1, rc.rows, CURVE_POINTS).round()
    counts = np.union1d(counts, rc.accepted[:: -(-len(rc.accepted) // CURVE_POINTS)])
    risks = rc.risk_of_surest(counts)
    # The first few answers swing wildly, and must not flatten the rest.
    plane = Plane.around(study.settings, 0, 1.1 * risks[counts >= 0.05 * rc.rows])
    plane = plane.steadied(study.context, "abstention")
    traces = [
        curve(*plane.place(counts / rc.rows, risks), "reject close votes"),
        curve(*plane.place([0, 1], [rc.random_risk] * 2), "reject by coin", MUTED, "dash", 1.5),
        marker(),
    ]

    def frame(band: float, grid: Floats) -> Frame:
        return _frame(band, grid, rc, test, plane)

    def film() -> tuple[Floats, list[Frame]]:
        coarse = final_vote(study, MOVING_PIXELS)
        return final_vote(study), [frame(step / BAND_STEPS, coarse) for step in range(steps + 1)]

    fine, frames = study.context.remember("bands", (study.key, plane.coverage_across), film)
    text = (
        f"The vote of all {counted(study.run.rounds, 'round')}. Its mean risk over all coverages "
        f"(AURC) is {format_fraction(rc.aurc)}; a coin's is {format_fraction(rc.random_risk)}."
    )
    columns = {"threshold": rc.thresholds, "coverage": rc.coverage, "risk": rc.risk}
    points = "X_test, y_test" if study.test else "X, y"
    return Picture(
        SENTENCE,
        study.board([BLANK]),
        notices=[Notice(text) if study.test else NO_TEST],
        slider=Slider("reject_band", 0, widest, 1 / BAND_STEPS, frame(band, fine), frames),
        panels=[plane.chart("The risk-coverage curve", traces)],
        downloads=[
            Download("Risk-coverage curve (CSV)", "curve.csv", lambda: csv_text(columns)),
            *([points_download(test)] if study.test else []),
        ],
        code=lambda: study.code(
            f"points, labels = {points}",
            "margins = labels * run.vote(points)",
            f"answered = margins[abs(margins) >= {band}]",
            'print("Coverage", len(answered) / len(margins))',
            'print("Risk", np.sum(answered <= 0) / max(len(answered), 1))',
        ),
    )


def _margins(study: Study, test: TestSet) -> Steps[Floats]:
    run = study.run
    tallies = run.tallies(test.X)
    for done, _ in enumerate(islice(tallies, run.rounds)):
        yield done / run.rounds
    return test.y * run.normalise(next(tallies), run.rounds)


def _frame(band: float, grid: Floats, rc: Curve, test: TestSet, plane: Plane) -> Frame:
    last = int(np.searchsorted(-rc.thresholds, -band, side="right")) - 1
    answered, wrong = (int(rc.accepted[last]), int(rc.errors[last])) if last >= 0 else (0, 0)
    coverage, risk = answered / rc.rows, wrong / max(answered, 1)
    return Frame(
        band,
        f"answer where |vote| ≥ {band:g}",
        [vote_layer(np.where(abs(grid) >= band, grid, 0))],
        [
            Readout("Coverage", format_fraction(coverage), f"share answered of {test.name}"),
            Readout("Risk", format_fraction(risk), f"{wrong:,} wrong in {answered:,} answers"),
        ],
        traces={"marker": plane.place([coverage], [risk])},
    )
