"""Scenes to start from."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from selviz.arguments import as_sample
from selviz.geometry.line import Line
from selviz.sample import MAX_ROUNDS, Floats, Sample, Window
from selviz.scene.data import WINDOW, Data
from selviz.scene.recipe import Component, Recipe
from selviz.scene.sampling import classes_in, mixture_in, new_sample
from selviz.scene.scene import Scene
from selviz.sources import Disc, GaussianMixture, uniforms


def drawn(positive: Floats | list, negative: Floats | list, window: Window = WINDOW) -> Data:
    X = np.reshape([*positive, *negative], (-1, 2)).astype(float).round(3)
    return Data(X, np.repeat([1, -1], [len(positive), len(negative)]), window=window)


def twelve_points() -> Scene:
    return Scene(new_sample(Recipe("uniform", 12, 0), "lines"))


def blobs() -> Scene:
    parts = Component(1.0, 3.0, 6.8, 0.9, 0.9), Component(1.0, 7.0, 3.2, 0.9, 0.9)
    return Scene(Data.sampled(Recipe("mixture", 40, 1, components=parts), Line(-1, 0.8, 1)))


def narrow_gap() -> Scene:
    along, out = uniforms(3, (2, 30))
    side = np.tile([1, -1], 15)
    x = 0.7 + 8.6 * along
    X = np.column_stack([x, 3.5 + 0.3 * x + side * (0.12 + 3 * out**2)])
    return Scene(drawn(X[side > 0], X[side < 0]))


def three_points() -> Scene:
    return Scene(drawn([(0, 0), (0, 2)], [(2, 1)], Window(-2, -2, 4, 4)))


def xor() -> Scene:
    return Scene(drawn([(3, 3), (7, 7)], [(3, 7), (7, 3)]))


def moons() -> Scene:
    angles = np.linspace(0, np.pi, 50)
    arc = 2.7 * np.column_stack([np.cos(angles), 1.25 * np.sin(angles)])
    jitter = GaussianMixture([1], [(0, 0)], [np.eye(2) * 0.09]).draw(100, seed=1)
    return Scene(
        drawn(np.add((3.65, 4.3), arc) + jitter[:50], np.subtract((6.35, 5.7), arc) + jitter[50:])
    )


def circles() -> Scene:
    return Scene(Data.sampled(Recipe("uniform", 120, 1), Disc(5, 5, 3.5, 3.5)))


def noisy_blobs(noise: float = 0.05) -> Scene:
    recipe = Recipe("mixture", 80, 2, noise=noise, components=mixture_in(WINDOW))
    return Scene(Data.sampled(recipe, Line(-1, 0.8, 1)))


def very_noisy_blobs() -> Scene:
    """Boosted stumps overfit these: the test error climbs from 0.24 to 0.35."""
    return noisy_blobs(0.2).with_settings(learner="stump", rounds=1000)


def overlapping_classes() -> Scene:
    return Scene(Data.sampled(Recipe("classes", 150, 2, components=classes_in(WINDOW)), None))


def four_clusters() -> Scene:
    centres = (3.3, 3.3), (6.7, 6.7), (3.3, 6.7), (6.7, 3.3)
    parts = tuple(Component(1.0, x, y, 1.1, 1.1, label=1 if y == x else -1) for x, y in centres)
    return Scene(Data.sampled(Recipe("classes", 200, 2, components=parts), None))


def schapire() -> Scene:
    """Our coordinates, placed to give the errors of Schapire's ten-point example."""
    positive = [(1, 5), (2, 2), (5, 8), (7, 9), (8, 7)]
    negative = [(3, 1), (4, 6), (6, 4), (9, 10), (10, 3)]
    data = drawn(positive, negative, Window(0, 0, 11, 11))
    return Scene(data).with_settings(learner="stump")


def iris() -> Scene:
    """Anderson's irises (Fisher, 1936)."""
    rows = np.loadtxt(Path(__file__).with_name("iris.csv"), delimiter=",")
    sample = Sample(
        *as_sample(rows[:, :2], rows[:, 2]),
        ("setosa", "versicolor"),
        ("sepal length (cm)", "sepal width (cm)"),
    )
    return Scene(Data.from_file(sample))


PRESETS: dict[str, Callable[[], Scene]] = {
    name: cache(make)
    for name, make in {
        "Twelve random points": twelve_points,
        "Separable blobs": blobs,
        "Narrow gap": narrow_gap,
        "Three points": three_points,
        "Noisy blobs": noisy_blobs,
        "Very noisy blobs": very_noisy_blobs,
        "Overlapping classes": overlapping_classes,
        "Overlapping XOR": four_clusters,
        "XOR": xor,
        "Moons": moons,
        "Circles": circles,
        "Schapire's ten": schapire,
        "Iris": iris,
    }.items()
}


# The points and settings that each scene of `PAGES` opens on. Links keep the defaults.
OPENINGS: dict[str, tuple[Callable[[], Scene], dict[str, Any]]] = {
    "selective": (PRESETS["Twelve random points"], {"coverage_across": True}),
    "boosting": (PRESETS["Circles"], {"coverage_across": True, "proof_step": 1}),
    "models": (PRESETS["Overlapping classes"], {"show_all_models": False}),
    "scores": (Scene, {"scores_example": "digits", "scores_coverage": 0.9}),
    "guarantees": (Scene, {"coverage_across": True}),
}


def opening_scene(name: str) -> Scene:
    make, settings = OPENINGS.get(name, (Scene, {}))
    return make().with_settings(**settings)


def with_preset(scene: Scene, name: str) -> Scene:
    """The preset's points and the settings that it needs. The others stay as they are."""
    preset = PRESETS[name]()
    # Lessons use the presets as they are: at the last round, and with no mistakes allowed.
    starts: dict[str, dict[str, Any]] = {
        "Schapire's ten": {"round": 1, "hold_out": False},
        "Very noisy blobs": {"round": MAX_ROUNDS, "hold_out": False},
        "Noisy blobs": {"hypotheses": "lines", "mistakes": preset.data.truth_mistakes},
    }
    start = starts.get(name, {})
    return scene.with_new_data(preset.data).with_settings(**preset.settings.chosen(), **start)
