"""All that the slider changes: the rejected region, the ringed mistakes and the readouts."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from selviz.models.fitting import Fit, entry_at
from selviz.models.surface import Surface
from selviz.picture import Frame, Readout
from selviz.picture.layers import Layer, Marks, Raster, Shape
from selviz.picture.markers import marker_size
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import ALARM, VIOLET
from selviz.sample import Floats
from selviz.scene.settings.models import LEAST_SHARE, SHARE_STEP
from selviz.selective.curve import Curve
from selviz.sources.quadrature import SourceCurve
from selviz.steps import Steps, mapped
from selviz.views.models.board import hatched
from selviz.views.models.split import DataSplit
from selviz.views.models.sure import SureRegions

SHARES = np.arange(LEAST_SHARE, 1 + SHARE_STEP / 2, SHARE_STEP).round(2)
# Among more points than this, rings would hide them.
MOST_POINTS_FOR_RINGS = 500
DEEPEST_SHADE = 0.5


@dataclass(frozen=True)
class Frames:
    """Makes the frames of the model on the board."""

    split: DataSplit
    fit: Fit
    surface: Surface
    best: SourceCurve | None
    sure: SureRegions | None

    @cached_property
    def board_layers(self) -> list[Layer]:
        surface = self.surface
        shade = DEEPEST_SHADE * surface.signs * surface.ranks()
        boundary = Shape(surface.boundary(), None, VIOLET, 2.5, "dash", name="model's boundary")
        return [
            Raster(shade, "answer, deeper if surer", id="answer"),
            replace(boundary, id="model-boundary"),
            *(self.sure.layers if self.sure else ()),
        ]

    def at(self, share: float) -> Frame:
        curve = self.fit.curve
        entry = int(entry_at(curve, share))
        coverage, risk = float(curve.coverage[entry]), float(curve.risk[entry])
        # The last entry answers everything, also where no test point fell.
        threshold = float(curve.thresholds[entry]) if coverage < 1 else -np.inf
        layers: list[Layer] = [hatched(self.surface, threshold)]
        for marks, confidence in self._mistakes:
            layers.append(replace(marks, points=np.asarray(marks.points)[confidence >= threshold]))
        readouts = self._readouts(entry)
        if self.sure:
            readouts.append(self.sure.readout(self.surface, threshold))
        caption = f"{whole_percent(coverage)} answered"
        if self._is_large_tie(entry):
            caption += ", as equally sure points go together"
        return Frame(share, caption, layers, readouts, traces={"marker": ([coverage], [risk])})

    def steps(self) -> Steps[list[Frame]]:
        """One frame for each share at which the threshold changes, and one at the end."""
        changes = np.diff(entry_at(self.fit.curve, SHARES), prepend=-1) > 0
        return mapped(self.at, SHARES[changes | (SHARES == 1)].tolist())

    def _is_large_tie(self, entry: int) -> bool:
        """Whether the entry adds several points at once, and more than a step of the slider."""
        curve = self.fit.curve
        added = curve.coverage[entry] - (curve.coverage[entry - 1] if entry else 0)
        return added > max(SHARE_STEP, 1.5 / curve.rows if isinstance(curve, Curve) else 0)

    def _readouts(self, entry: int) -> list[Readout]:
        curve = self.fit.curve
        coverage, risk = curve.coverage[entry], curve.risk[entry]
        answered, wrong, least = "chance of an answer", "chance an answer is wrong", []
        if isinstance(curve, Curve):
            answered = f"{curve.accepted[entry]:,} of {self.split.test_name}"
            wrong = f"{curve.errors[entry]:,} of those answers wrong"
        if self.best:
            value = measured(self.best.risk_at(coverage), curve)
            meaning = "least risk at this coverage"
            least = [Readout("Best possible", value, meaning, id="best-possible")]
        return [
            Readout("Coverage", format_fraction(coverage), answered, id="coverage"),
            Readout("Risk", measured(risk, curve), wrong, id="risk"),
            *least,
            Readout("AURC", measured(curve.aurc, curve), "mean risk along the curve", id="aurc"),
        ]

    @cached_property
    def _mistakes(self) -> list[tuple[Marks, Floats]]:
        """Marks on the points that the model gets wrong, each with its confidence in them."""
        data, held = self.split.data, self.split.held
        if len(data.y) > MOST_POINTS_FOR_RINGS:
            return []
        positive, confidence = self.fit.predictor(data.X)
        wrong = positive != (data.y > 0)
        kinds = [("answered wrongly", "circle", wrong)]
        if held is not None:
            kinds = [
                ("training mistake", "circle", wrong & ~held),
                ("held-out mistake", "square", wrong & held),
            ]
        size = max(18, marker_size(len(data.y)) + 10)
        rings = partial(Marks, color=ALARM, size=size, hollow=True, id="answered-wrongly")
        return [(rings(data.X[at], shape, name=name), confidence[at]) for name, shape, at in kinds]


def measured(share: Any, curve: Curve | SourceCurve) -> str:
    """Under a source, with no more digits than the quadrature gets right."""
    if isinstance(curve, Curve) or share >= 0.01:
        return format_fraction(float(share))
    return "< 0.001" if share < 0.0005 else f"{share:.3f}"


def whole_percent(share: float) -> str:
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"
