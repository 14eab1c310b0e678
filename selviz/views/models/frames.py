"""All that the slider changes: the rejected region, the ringed mistakes and the readouts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from selviz.models.fitting import Fit, entry_at
from selviz.models.surface import Surface
from selviz.picture import Frame, Readout
from selviz.picture.layers import Layer, Marks, Shape
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import ALARM, INK, MUTED, faded
from selviz.sample import Floats
from selviz.scene.settings.models import LEAST_SHARE, SHARE_STEP
from selviz.selective.curve import Curve
from selviz.sources.quadrature import SourceCurve
from selviz.steps import Steps
from selviz.views.models.split import DataSplit
from selviz.views.models.sure import SureRegions

SHARES = np.arange(LEAST_SHARE, 1 + SHARE_STEP / 2, SHARE_STEP).round(2)
# Among more points than this, rings would hide them.
MOST_POINTS_FOR_RINGS = 500


@dataclass(frozen=True)
class Frames:
    """Makes the frames of the model on the board."""

    split: DataSplit
    fit: Fit
    surface: Surface
    best: SourceCurve | None
    sure: SureRegions | None

    def at(self, share: float) -> Frame:
        curve = self.fit.curve
        entry = int(entry_at(curve, share))
        coverage, risk = float(curve.coverage[entry]), float(curve.risk[entry])
        # The last entry answers everything, also where no test point fell.
        threshold = float(curve.thresholds[entry]) if coverage < 1 else -np.inf
        rejected = self.surface.rejected(threshold)
        layers: list[Layer] = [
            Shape(
                rejected,
                faded(INK, 0.4),
                MUTED,
                1,
                hatched=True,
                name="“I don't know”",
                id="rejected-region",
            )
        ]
        if self._mistakes is not None:
            X, confidence = self._mistakes
            wrong = X[confidence >= threshold]
            layers.append(
                Marks(
                    wrong,
                    color=ALARM,
                    size=18,
                    hollow=True,
                    name="answered wrongly",
                    id="answered-wrongly",
                )
            )
        readouts = self._readouts(entry)
        if self.sure:
            readouts[2:] = [self.sure.readout(self.surface, threshold)]
        caption = f"{whole_percent(coverage)} answered"
        if self._is_large_tie(entry):
            caption += ", as equally sure points go together"
        return Frame(share, caption, layers, readouts, traces={"marker": ([coverage], [risk])})

    def steps(self) -> Steps[list[Frame]]:
        """One frame for each share at which the threshold changes, and one at the end."""
        changes = np.diff(entry_at(self.fit.curve, SHARES), prepend=-1) > 0
        shares, frames = SHARES[changes | (SHARES == 1)].tolist(), []
        for done, share in enumerate(shares):
            yield done / len(shares)
            frames.append(self.at(share))
        return frames

    def _is_large_tie(self, entry: int) -> bool:
        """Whether the entry adds several points at once, and more than a step of the slider."""
        curve = self.fit.curve
        added = curve.coverage[entry] - (curve.coverage[entry - 1] if entry else 0)
        return added > max(SHARE_STEP, 1.5 / curve.rows if isinstance(curve, Curve) else 0)

    def _readouts(self, entry: int) -> list[Readout]:
        curve = self.fit.curve
        coverage, risk = curve.coverage[entry], curve.risk[entry]
        area = "mean risk along the curve"
        if isinstance(curve, Curve):
            answered = f"{curve.accepted[entry]:,} of {self.split.test_name}"
            wrong = f"{curve.errors[entry]:,} of those answers wrong"
            return [
                Readout("Coverage", format_fraction(coverage), answered, id="coverage"),
                Readout("Risk", format_fraction(risk), wrong, id="risk"),
                Readout("AURC", format_fraction(curve.aurc), area, id="aurc"),
            ]
        assert self.best
        least = float(self.best.risk_at(coverage))
        return [
            Readout("Coverage", format_fraction(coverage), "chance of an answer", id="coverage"),
            Readout("Risk", three_decimals(risk), "chance an answer is wrong", id="risk"),
            Readout(
                "Best possible",
                three_decimals(least),
                "least risk at this coverage",
                id="best-possible",
            ),
            Readout("AURC", three_decimals(curve.aurc), area, id="aurc"),
        ]

    @cached_property
    def _mistakes(self) -> tuple[Floats, Floats] | None:
        """The points on the board that the model gets wrong, and its confidence in them."""
        data = self.split.data
        if len(data.y) > MOST_POINTS_FOR_RINGS:
            return None
        positive, confidence = self.fit.predictor(data.X)
        wrong = positive != (data.y > 0)
        return data.X[wrong], confidence[wrong]


def three_decimals(probability: float) -> str:
    """No more digits than the quadrature gets right."""
    return "< 0.001" if probability < 0.0005 else f"{probability:.3f}"


def whole_percent(share: float) -> str:
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"
