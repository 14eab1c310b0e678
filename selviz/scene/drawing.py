"""Edits by hand, as plain functions from Data to Data."""

from dataclasses import replace

import numpy as np

from selviz.arguments import as_points, as_window
from selviz.sample import Floats, InputError, Ints, Window
from selviz.scene.data import Data, decimals
from selviz.scene.scene import Point, Scene
from selviz.scene.settings.table import MAX_ITEMS


def grid_steps(window: Window) -> Floats:
    """For each axis, the round step that cuts the window into about ten parts."""
    power = 10.0 ** np.floor(np.log10(window.size / 10))
    steps = power[:, None] * [1, 2, 5, 10]
    return steps[[0, 1], np.abs(np.log(steps * 10 / window.size[:, None])).argmin(axis=1)]


def placed(scene: Scene, at: Point, zoom: float = 1.0) -> Point:
    """Where a point made at the pointer goes: on a short decimal, so that links are exact."""
    window, (spot,) = scene.data.window, as_points([at], "The point")
    if scene.settings.snap:
        steps = grid_steps(window)
        spot = np.round(spot / steps) * steps
    x, y = map(round, spot.tolist(), decimals(window, zoom))
    return x + 0.0, y + 0.0


def within(data: Data, at: Point, reach: Point, to: Point | None = None) -> Ints:
    """Indices of points within reach of a place, or of the way from it `to` another.

    The nearest comes first, and of equals the latest, which is painted on top.
    """
    offsets = (data.X - at) / reach
    if to is not None and to != at:
        way = np.subtract(to, at) / reach
        offsets -= np.outer((offsets @ way / (way @ way)).clip(0, 1), way)
    distances = np.hypot(*offsets.T)
    near = np.flatnonzero(distances <= 1)[::-1]
    return near[np.argsort(distances[near], kind="stable")]


def added(data: Data, at: Point, label: int) -> Data:
    return data.with_points(
        np.vstack([data.X, as_points([at], "The point")]), np.append(data.y, label)
    )


def moved(data: Data, index: int, to: Point) -> Data:
    X = data.X.copy()
    X[index] = to
    return data.with_points(X, data.y)


def erased(data: Data, indices: Ints) -> Data:
    if not len(indices):
        return data
    return data.with_points(np.delete(data.X, indices, axis=0), np.delete(data.y, indices))


def without(scene: Scene, indices: Ints) -> Scene:
    """With these points erased, and their rows noted so that the others keep their weights."""
    rows = (*scene.settings.erased_rows, *original_rows(scene)[indices].tolist())
    return scene.with_data(erased(scene.data, indices)).with_settings(erased_rows=rows[:MAX_ITEMS])


def original_rows(scene: Scene) -> Ints:
    """The row that each point would have if none had been erased."""
    count, gone = len(scene.data.y), scene.settings.erased_rows
    return np.flatnonzero(~np.isin(np.arange(count + len(gone)), gone))[:count]


def flipped(data: Data, indices: Ints) -> Data:
    if not len(indices):
        return data
    y = data.y.copy()
    y[indices] *= -1
    return data.with_points(data.X, y)


def cleared(data: Data) -> Data:
    """An empty drawing in the same window. A file's names go with its points."""
    if data.is_upload:
        return Data(window=data.window)
    return Data(window=data.window, class_names=data.class_names, axis_names=data.axis_names)


def usable_window(edges: tuple[float, ...]) -> Window:
    """A window whose width and height floats can resolve into many steps."""
    window = as_window(edges)
    if (window.size < np.abs(window.corner) * 1e-12).any():
        raise InputError("The window is too narrow for its distance from zero.")
    return window


def reframed(data: Data, edges: tuple[float, ...]) -> Data:
    """The same points in another window. A recipe would no longer make them."""
    window = usable_window(edges)
    if window == data.window:
        return data
    return replace(data.with_points(data.X, data.y), window=window)
