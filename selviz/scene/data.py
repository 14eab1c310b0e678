"""Data: the points of a scene, their window, and where they came from."""

import hashlib
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from selviz.arguments import as_sample
from selviz.geometry.hypothesis import Hypothesis
from selviz.sample import MAX_BOARD_POINTS, Floats, InputError, Ints, Sample, Window
from selviz.scene.recipe import Recipe
from selviz.selective.scores import Scores
from selviz.selective.spaces import CLASSES
from selviz.sources import Source, TwoArcs, Uniform, labelled

Origin = Literal["sampled", "edited", "drawn", "file"]

MAX_NAME = 200
WINDOW = Window(0.0, 0.0, 10.0, 10.0)


@dataclass(frozen=True, eq=False)
class Named:
    name: str


@dataclass(frozen=True, eq=False, repr=False)
class Model(Scores, Named):
    """One model's scores in a scene. Its name is the first field."""

    _: KW_ONLY
    # Other columns may be private, so links, scene files and backups hold them only if this is set.
    share_columns: bool = False
    # Models with the same `pairing` were scored on the same rows. Each one's `order`, if it has
    # one, lists its rows in the order that they have in common.
    pairing: str = ""
    order: Ints | None = None


@dataclass(frozen=True, eq=False)
class Data(Sample):
    """A sampled or edited origin has a recipe, and a truth unless the recipe draws the labels.

    A file has neither.
    """

    X: Floats = field(default_factory=lambda: np.empty((0, 2)))
    y: Ints = field(default_factory=lambda: np.empty(0, dtype=np.int64))
    _: KW_ONLY
    window: Window = WINDOW
    origin: Origin = "drawn"
    recipe: Recipe | None = None
    truth: Hypothesis | None = None
    # Whether the points are a file's, where new labels have made the origin say otherwise.
    uploaded: bool | None = None
    # Of a file: the column that gave the classes, and a column of weights that was not used.
    label_name: str = ""
    unused_weights: str = ""
    # A second file, to test on, and its name.
    test: Sample | None = None
    test_name: str = ""
    models: tuple[Model, ...] = ()
    # The last edit contradicted the truth, so another was chosen.
    truth_redrawn: bool = False

    def __post_init__(self) -> None:
        if len(self.X) > MAX_BOARD_POINTS:
            raise InputError(
                f"The board holds up to {MAX_BOARD_POINTS:,} points; this would be {len(self.X):,}."
            )

    @classmethod
    def sampled(cls, recipe: Recipe, truth: Hypothesis | None, window: Window = WINDOW) -> "Data":
        if recipe.source == "arcs" and recipe.size > TwoArcs.max_points:
            raise InputError(
                f"The arcs take up to {TwoArcs.max_points:,} points. With more, neighbours come so "
                "close that rounding hides the bend between them, and coverage would not be zero."
            )
        source = recipe.distribution(window)
        X, y = labelled(source, truth, recipe.size, recipe.seed, recipe.noise, decimals(window))
        return cls(*as_sample(X, y), window=window, origin="sampled", recipe=recipe, truth=truth)

    @classmethod
    def from_file(cls, sample: Sample) -> "Data":
        names = _shortened(sample.class_names), _shortened(sample.axis_names)
        return cls(sample.X, sample.y, *names, window=Window.around(sample.X), origin="file")

    def with_points(self, X: Floats, y: Ints) -> "Data":
        """After an edit by hand, which ends a sample's claim to be i.i.d."""
        origin = "edited" if self.origin == "sampled" else self.origin
        return replace(self, X=X, y=y, origin=origin, truth_redrawn=False)

    def relabelled(self, y: Ints, origin: Origin) -> "Data":
        """The bare points, with labels that are not their own."""
        bare = Data(self.X, y, axis_names=self.axis_names, window=self.window)
        return replace(bare, origin=origin, uploaded=self.is_upload)

    @cached_property
    def source(self) -> Source | None:
        """Where new points would come from: for a drawing, uniformly from the window."""
        if self.recipe:
            return self.recipe.distribution(self.window)
        return Uniform(self.window) if self.origin == "drawn" else None

    @property
    def is_upload(self) -> bool:
        return self.origin == "file" if self.uploaded is None else self.uploaded

    @property
    def noise(self) -> float:
        return self.recipe.noise if self.recipe else 0.0

    @property
    def classes_overlap(self) -> bool:
        """Whether the source draws the labels, so that no rule gets them all right."""
        return bool(self.recipe and self.recipe.draws_labels)

    @property
    def can_label_new_points(self) -> bool:
        """Whether `labelled(source, truth, ...)` gives more points like these."""
        return self.classes_overlap or (self.source is not None and self.truth is not None)

    @property
    def truth_mistakes(self) -> int | None:
        """How many of the points the truth mislabels."""
        return None if self.truth is None else int((self.truth.predict(self.X) != self.y).sum())

    def truth_is_in(self, hypotheses: str) -> bool:
        return self.truth is not None and CLASSES[hypotheses].includes(self.truth)

    @cached_property
    def digest(self) -> bytes:
        """Stands for everything here that can change a number."""
        arrays: list[np.ndarray] = [self.X, self.y]
        if self.test:
            arrays += [self.test.X, self.test.y]
        for model in self.models:
            arrays += [model.confidence, model.correct]
            arrays += [] if model.order is None else [model.order]
        names = (
            self.class_names,
            self.axis_names,
            (self.label_name, self.unused_weights, self.test_name),
            [
                (m.name, m.lower_is_surer, m.measure, m.left_out, m.pairing, *m.other_columns)
                for m in self.models
            ],
        )
        rest = self.window, self.origin, self.recipe, self.truth, names, list(map(len, arrays))
        state = hashlib.sha256(repr(rest).encode())
        for array in arrays:
            # It seeds random choices, and a browser's integers have 32 bits.
            wide = np.int64 if array.dtype == np.int32 else None
            state.update(np.ascontiguousarray(array, wide).data)
        return state.digest()


def _shortened(names: tuple[str, str]) -> tuple[str, str]:
    return names[0][:MAX_NAME], names[1][:MAX_NAME]


def decimals(window: Window, zoom: float = 1.0) -> list[int]:
    """Each axis's decimal places for steps of about 1/10,000 of the view."""
    return np.round(4 - np.log10(window.size / zoom)).astype(int).tolist()
