"""Changes to the points that the boosting page offers."""

from msgspec.structs import replace as revised

from selviz.picture.controls import Control, noise_slider
from selviz.sample import Ints
from selviz.scene import Data, Scene
from selviz.scene.sampling import remade
from selviz.sources import uniforms


def noise_control(scene: Scene) -> Control:
    """A sample's noise is part of its recipe. Other points have their labels edited."""
    if scene.data.origin != "sampled":
        label, meaning = "Flip 10% of the labels", "Label noise. Undo takes it back."
        return Control("points:flip", "button", label, None, with_flipped_tenth, meaning)
    return noise_slider("points:noise", scene.data.noise, change=with_noise)


def with_noise(scene: Scene, noise: float) -> Scene:
    """The same sample with each label flipped with that probability."""
    data = scene.data
    if data.origin != "sampled" or data.recipe is None:
        return scene
    return scene.with_data(remade(data, revised(data.recipe, noise=noise)))


def with_flipped_tenth(scene: Scene, _: None = None) -> Scene:
    data = scene.data
    y = data.y.copy()
    y[_random_rows(data, -(-len(y) // 10))] *= -1
    return scene.with_data(data.with_points(data.X, y))


def subsampled(scene: Scene, size: int) -> Scene:
    data = scene.data
    if data.origin == "sampled" and data.recipe:
        return scene.with_data(remade(data, revised(data.recipe, size=size)))
    rows = _random_rows(data, size)
    return scene.with_data(data.with_points(data.X[rows], data.y[rows]))


def _random_rows(data: Data, count: int) -> Ints:
    rows = uniforms(int.from_bytes(data.digest[:4]), len(data.y)).argsort()[:count]
    rows.sort()
    return rows
