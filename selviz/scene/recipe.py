"""How a random sample was made: enough to make it again, point for point."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import UNSET, Meta, Struct, UnsetType

from selviz.arguments import as_weights
from selviz.geometry.hypothesis import Hypothesis
from selviz.sample import MAX_BOARD_POINTS, InputError, Window
from selviz.selective.spaces import CLASSES
from selviz.sources import (
    Arrangement,
    Disc,
    GaussianMixture,
    Source,
    TwoArcs,
    TwoClasses,
    Uniform,
    uniforms,
)

MAX_SEED = 999_999_999
MAX_COMPONENTS = 12

SourceName = Literal["uniform", "mixture", "classes", "arcs"]
SOURCES = {
    "uniform": "Uniform",
    "mixture": "Gaussian mixture",
    "classes": "Two overlapping classes",
    "arcs": "Two arcs (Theorem 14)",
}

_TRUTH_TYPES: list[Any] = [*(space.member for space in CLASSES.values()), Disc, Arrangement]
TRUTHS: dict[str, type] = {truth.kind: truth for truth in _TRUTH_TYPES}

Spread = Annotated[float, Meta(ge=1e-100, le=1e100)]


class Component(Struct, frozen=True, forbid_unknown_fields=True):
    """One Gaussian of a mixture."""

    weight: float
    x: float
    y: float
    sd_x: Spread
    sd_y: Spread
    correlation: Annotated[float, Meta(gt=-1, lt=1)] = 0.0
    # Its class, in a source of two classes.
    label: Literal[-1, 1] | UnsetType = UNSET

    @property
    def covariance(self) -> list[list[float]]:
        shared = self.correlation * self.sd_x * self.sd_y
        return [[self.sd_x**2, shared], [shared, self.sd_y**2]]


Components = Annotated[tuple[Component, ...], Meta(max_length=MAX_COMPONENTS)]


class Recipe(Struct, frozen=True, forbid_unknown_fields=True):
    source: SourceName
    size: Annotated[int, Meta(ge=0, le=MAX_BOARD_POINTS)]
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    noise: Annotated[float, Meta(ge=0, le=0.5)] = 0.0
    components: Components = ()

    def distribution(self, window: Window) -> Source:
        if self.source == "uniform":
            return Uniform(window)
        if self.source == "arcs":
            return TwoArcs()
        return (_two_classes if self.draws_labels else _mixture)(self.components)

    @property
    def draws_labels(self) -> bool:
        """Whether the source gives each point a class, so that its samples have no truth."""
        return self.source == "classes"


def _mixture(parts: Sequence[Component]) -> GaussianMixture:
    return GaussianMixture(
        [part.weight for part in parts],
        [(part.x, part.y) for part in parts],
        [part.covariance for part in parts],
    )


def _two_classes(parts: Sequence[Component]) -> TwoClasses:
    """A class's share of all the weight is its prior."""
    if {part.label for part in parts if part.weight} != {-1, 1}:
        raise InputError(
            "Each Gaussian needs a class, and each class a Gaussian with a weight above 0."
        )
    shares = as_weights([part.weight for part in parts], len(parts))
    prior = shares[[part.label == 1 for part in parts]].sum()
    negative, positive = ([part for part in parts if part.label == label] for label in (-1, 1))
    return TwoClasses(_mixture(negative), _mixture(positive), prior)


def random_truth(kind: str, window: Window, seed: int) -> Hypothesis:
    """A rule that cuts the window into sizeable parts."""
    if kind in CLASSES:
        return CLASSES[kind].random_truth(window, seed)
    if kind == "disc":
        centre = window.corner + window.size * (0.4 + 0.2 * uniforms(seed, 2)).round(2)
        return Disc(*centre, *(window.size * 0.35))
    lines = [CLASSES["lines"].random_truth(window, 2 * seed + offset) for offset in (0, 1)]
    return Arrangement(tuple(np.ravel([list(vars(line).values()) for line in lines])))
