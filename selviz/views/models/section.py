"""A line across the board, and the two posteriors along it (Bishop 2006, figure 1.26)."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import shapely

from selviz.models.fitting import Predictor
from selviz.picture import DragHandle
from selviz.picture.charts import Chart, area, axis, curve
from selviz.picture.layers import Layer, Shape, Text
from selviz.picture.markers import class_word
from selviz.picture.palette import CLASS_COLORS, FOCUS, INK, MUTED, VIOLET, faded
from selviz.sample import Floats, Window
from selviz.scene import Data, Point, Scene

ALONG = np.linspace(0, 1, 201).round(3)
# The letters at the ends stand this share of the window above them.
LETTER_RISE = 0.04
# Where the model's rejections are marked, under the curves.
MODEL_BAR = -0.08, -0.03


@dataclass(frozen=True)
class Section:
    """`line` is (x, y, x, y) in shares of the window. A confidence is a gap of probabilities."""

    line: tuple[float, ...]
    window: Window
    # The one whose posteriors are charted, and perhaps a model to compare with it.
    predictors: tuple[Predictor, ...]

    def layers(self) -> list[Layer]:
        rise = np.where(np.array(self.line[1::2]) > 0.9, -LETTER_RISE, LETTER_RISE)
        places = self._ends + np.outer(rise, (0, self.window.size[1]))
        return [
            Shape(shapely.LineString(self._ends), None, FOCUS, 3, name="A to B", id="line"),
            *(
                Text(tuple(at), name, id="line")
                for at, name in zip(places.tolist(), "AB", strict=True)
            ),
        ]

    def handles(self) -> list[DragHandle]:
        """One at each end, and one between them that moves both."""
        return [
            DragHandle(tuple(self._ends[ends].mean(axis=0).tolist()), partial(_moved, ends), FOCUS)
            for ends in ([0], [1], [0, 1])
        ]

    def chart(self, data: Data) -> Chart:
        main, *estimate = self._gaps
        hatching = {"shape": "/", "fgcolor": faded(INK, 0.35), "size": 8, "solidity": 0.12}
        band = area([], [], "“I don't know”", faded(MUTED, 0.14), uid="rejected", id="rejected")
        traces = [band | {"fillpattern": hatching | {"bgcolor": band["fillcolor"]}}]
        for label, color in CLASS_COLORS.items():
            name, id = f"P({class_word(data, label)} | x)", "posterior"
            traces.append(curve(ALONG, _chance(label * main), name, color, width=4.5, id=id))
        for gap in estimate:
            # Its belief in its own answer, to be read against the threshold.
            name, id = "the model", "model"
            traces.append(curve(ALONG, _chance(abs(gap)), name, VIOLET, "dash", 2, id=id))
            traces.append(area([], [], "the model rejects", faded(VIOLET, 0.5), uid="model", id=id))
        traces.append(curve([], [], "1 − cost", INK, "dot", 2, uid="threshold", id="threshold"))
        return Chart(
            "The probability of each class, from A to B",
            traces,
            axis("point x on the gold line", (0, 1), tickvals=[0, 1], ticktext=["A", "B"]),
            axis("posterior", (-0.1, 1.03), dtick=0.2),
            id="posteriors",
        )

    def traces(self, cost: float) -> dict[str, tuple[Floats, Floats]]:
        """The chart's threshold and rejected intervals."""
        bands = zip(("rejected", "model"), self._gaps, ((0, 1), MODEL_BAR), strict=False)
        moved = {uid: _rejected(gap, cost, *heights) for uid, gap, heights in bands}
        return moved | {"threshold": (np.array([0, 1]), np.full(2, round(1 - cost, 6)))}

    @cached_property
    def _ends(self) -> Floats:
        return self.window.corner + self.window.size * np.reshape(self.line, (2, 2))

    @cached_property
    def _gaps(self) -> list[Floats]:
        """P(+1) - P(-1) along the line, for each predictor."""
        start, stop = self._ends
        points = np.linspace(start, stop, len(ALONG))
        answers = [predictor(points) for predictor in self.predictors]
        return [np.where(positive, gap, -gap) for positive, gap in answers]


def _chance(gap: Floats) -> Floats:
    return ((1 + gap) / 2).round(4)


def _rejected(gap: Floats, cost: float, bottom: float, top: float) -> tuple[Floats, Floats]:
    """The outline of a box over each stretch of the line that is rejected. NaN parts them."""
    level = max(1 - 2 * cost - 1e-9, 1e-12)
    inside = shapely.clip_by_rect(shapely.linestrings(ALONG, gap), -1, -level, 2, level)
    start, _, stop, _ = shapely.bounds(shapely.get_parts(inside)).round(4).T
    x = np.column_stack([start, start, stop, stop, start, start * np.nan])[start < stop]
    return x.ravel(), np.tile([bottom, top, top, bottom, bottom, np.nan], len(x))


def _moved(ends: list[int], scene: Scene, to: Point) -> Scene:
    line = np.reshape(scene.settings.chow_line, (2, 2)).astype(float)
    line[ends] += scene.data.window.normalise(np.array(to)) - line[ends].mean(axis=0)
    return scene.with_settings(chow_line=tuple(line.clip(0, 1).round(3).ravel().tolist()))
