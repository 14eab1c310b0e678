"""A scene's version space, and its regions as layers."""

from dataclasses import replace

import numpy as np
import shapely

from selviz.geometry.conic import to_window
from selviz.picture.layers import Layer, Shape, Text
from selviz.picture.palette import CLASS_COLORS, MUTED, faded
from selviz.sample import Window
from selviz.scene import Data, Scene
from selviz.scene.data import decimals
from selviz.selective.spaces import CLASSES, Regions, VersionSpace, version_space
from selviz.sources.source import solid
from selviz.views.context import RenderContext

# A region smaller than this share of the window has no room for its name.
ROOM_FOR_A_NAME = 0.07
# Shapes with more corners than this are simplified for the screen, by a share of the window.
MOST_CORNERS = 100
SCREEN_TOLERANCE = 2e-4
HATCHING = 0.3


REGION_IDS = {1: "sure-positive", -1: "sure-negative"}


def allowed_mistakes(scene: Scene) -> int:
    return scene.settings.mistakes if CLASSES[scene.settings.hypotheses].allows_mistakes else 0


def strict_space(scene: Scene, context: RenderContext) -> VersionSpace:
    """The hypotheses that make no mistake."""
    return context.cached("strict space", _fitted, scene.data, scene.settings.hypotheses)


def _fitted(data: Data, hypotheses: str) -> VersionSpace:
    return version_space(data.X, data.y, hypotheses)


def space_of(scene: Scene, context: RenderContext) -> VersionSpace:
    """The version space at the scene's number of mistakes."""
    strict, mistakes = strict_space(scene, context), allowed_mistakes(scene)
    if not mistakes:
        return strict
    return context.run("Trying every line", strict.allowing_steps, mistakes)


def region_layers(
    regions: Regions, data: Data, mistakes: int = 0, hatching: float = HATCHING
) -> list[Layer]:
    regions = screen_regions(regions)
    layers: list[Layer] = [rejected_layer(regions.rejected, hatching)]
    for label, region in ((1, regions.positive), (-1, regions.negative)):
        color, name = CLASS_COLORS[label], region_name(data, label, mistakes)
        width, id = 1.5 if region.area else 3, REGION_IDS[label]
        layers.append(Shape(region, faded(color, 0.2), color, width, name=name, id=id))
    return layers


def rejected_layer(region: shapely.Geometry, opacity: float) -> Shape:
    grey = faded(MUTED, opacity)
    return Shape(region, grey, hatched=True, name="“I don't know”", id="rejected-region")


def region_name(data: Data, label: int, mistakes: int, letters: int = 20) -> str:
    """With mistakes allowed the regions are not sure, so they are named by what they are."""
    return f"{'all say' if mistakes else 'surely'} {data.class_names[label > 0][:letters]}"


def screen_regions(regions: Regions) -> Regions:
    """The regions, with only the corners that a screen can show."""
    parts, window = [regions.positive, regions.negative], regions.window
    if regions.is_exact:
        return regions
    positive, negative = (solid(for_screen(part, window)) for part in parts)
    return replace(regions, positive=positive, negative=negative)


def for_screen(shape: shapely.Geometry, window: Window) -> shapely.Geometry:
    """A curved shape with few corners and short coordinates, which is quicker to send."""
    if shapely.get_num_coordinates(shape) <= MOST_CORNERS:
        return shape
    unit = shapely.transform(shape, window.normalise)
    simple = to_window(unit.simplify(SCREEN_TOLERANCE, preserve_topology=False), window)
    scales = 10.0 ** np.array(decimals(window, zoom=100))
    return shapely.transform(simple, lambda corners: np.rint(corners * scales) / scales)


def region_names(space: VersionSpace, data: Data) -> list[Text]:
    """Each region's name, written where it is clearest of edges and of points."""
    window = data.window
    if len(data.y) > 60:
        return []
    specks = shapely.buffer(shapely.multipoints(window.normalise(data.X)), 1e-3, quad_segs=1)
    names = []
    for layer in region_layers(space.regions(window), data, space.mistakes):
        assert isinstance(layer, Shape)
        if layer.geometry.area > ROOM_FOR_A_NAME * window.size.prod():
            room = shapely.transform(layer.geometry, window.normalise).difference(specks)
            centre = shapely.get_coordinates(shapely.maximum_inscribed_circle(room, 0.02))[0]
            x, y = window.corner + centre * window.size
            names.append(Text((x, y), layer.name, layer.stroke or MUTED, id=layer.id))
    return names
