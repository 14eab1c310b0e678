"""The sure regions of a version space, laid over a model's answers."""

import math
from dataclasses import dataclass

import numpy as np

from selviz.models.surface import Surface, grid_points
from selviz.picture import Action, Notice, Readout
from selviz.picture.layers import Layer, Shape
from selviz.picture.numbers import counted
from selviz.picture.palette import CLASS_COLORS, faded
from selviz.sample import Bools
from selviz.scene import Scene
from selviz.scene.presets import PRESETS
from selviz.selective.spaces import VersionSpace, version_space_steps
from selviz.steps import Steps, portion
from selviz.views.common.spaces import REGION_IDS, region_name
from selviz.views.models.split import DataSplit


def _with_separable_points(scene: Scene) -> Scene:
    data = PRESETS["Separable blobs"]().data
    return scene.with_new_data(data).with_settings(hypotheses="lines")


SEPARABLE = Action("points:separable", "Use points that a line fits", _with_separable_points)


@dataclass(frozen=True, eq=False)
class SureRegions:
    layers: list[Layer]
    # For each cell of the model's grid, whether the version space disagrees there.
    disputed: Bools

    def readout(self, surface: Surface, threshold: float) -> Readout:
        share = np.mean(self.disputed & (surface.confidence.ravel() >= threshold))
        value = "< 0.01" if share < 0.005 else f"{share:.2f}"
        return Readout("Overconfident", value, "share of the window", id="overconfident")


def sure_steps(
    split: DataSplit, hypotheses: str, size: int
) -> Steps[tuple[SureRegions | None, Notice]]:
    """The regions of the training points, on a grid of that size, and what to say about them."""
    space = yield from portion(version_space_steps(split.X, split.y, hypotheses), 0, 0.1)
    noun = space.noun
    if not space.is_empty:
        text = (
            f"Outside the two outlined regions, {noun}s that fit the points disagree. An answer "
            "there is overconfident."
        )
        return _regions(space, split, size), Notice(text)
    if not space.allows_mistakes:
        return None, Notice(f"No {noun} fits these points, so no region is sure.", [SEPARABLE])
    fewest = yield from portion(space.fewest_mistakes_steps(), 0.1, 0.5)
    # A count of mistakes varies by about its square root, so these lines are about as good.
    allowed = fewest + math.isqrt(fewest)
    space = yield from portion(space.allowing_steps(allowed), 0.5, 1)
    text = (
        f"No {noun} fits; the best makes {counted(fewest, 'mistake')}. Outside the outlined "
        f"regions, {noun}s that make up to {allowed:,} disagree, so an answer is overconfident."
    )
    return _regions(space, split, size), Notice(text, [SEPARABLE])


def _regions(space: VersionSpace, split: DataSplit, size: int) -> SureRegions:
    window = split.data.window
    regions = space.regions(window)
    layers: list[Layer] = []
    for label, region in ((1, regions.positive), (-1, regions.negative)):
        color, name = CLASS_COLORS[label], region_name(split.data, label, space.mistakes)
        layers.append(Shape(region, faded(color, 0.2), color, 3, name=name, id=REGION_IDS[label]))
    return SureRegions(layers, space.predict(grid_points(window, size)) == 0)
