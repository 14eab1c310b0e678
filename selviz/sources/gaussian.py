"""Mixtures of Gaussians, the sources of El-Yaniv and Wiener's Lemmas 31 and 32."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from selviz.arguments import as_count, as_numbers, as_points, as_weights, as_window
from selviz.sample import Floats, InputError, Ints, Window
from selviz.sources.normal import normal_quantiles
from selviz.sources.sampling import point_uniforms
from selviz.sources.source import Shapes, Source, outlines, seen_from_origin

Pair = tuple[float, float]

# Less than 1e-18 of a Gaussian lies further out than this many standard deviations.
REACH = 9.0
# Roughly the probability inside each density contour.
CONTOUR_MASSES = (0.25, 0.5, 0.75, 0.95)
GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


@dataclass(frozen=True, init=False)
class GaussianMixture(Source):
    """k Gaussians: relative `weights` (k,), `means` (k, 2) and `covariances` (k, 2, 2).

    >>> mixture = GaussianMixture([1, 3], [(0, 0), (2, 1)], [np.eye(2), np.eye(2) / 4])
    >>> mixture.draw(100, seed=0).shape
    (100, 2)
    """

    weights: tuple[float, ...]
    means: tuple[Pair, ...]
    covariances: tuple[tuple[Pair, Pair], ...]

    def __init__(self, weights: ArrayLike, means: ArrayLike, covariances: ArrayLike) -> None:
        sizes, centres = as_numbers(weights, "The weights"), as_points(means, "The means")
        spreads = as_numbers(covariances, "The covariances")
        k = len(centres)
        if sizes.shape != (k,) or spreads.shape != (k, 2, 2):
            raise InputError(
                f"With {k} means, the weights need shape ({k},) and the covariances ({k}, 2, 2), "
                f"but they have shapes {sizes.shape} and {spreads.shape}."
            )
        as_weights(sizes, as_count(k, "The number of Gaussians", 1))
        for index, ((xx, xy), (yx, yy)) in enumerate(spreads.tolist()):
            scale = xx**0.5 * yy**0.5 if xx > 0 and yy > 0 else 0.0
            if abs(xy) >= scale * (1 - 1e-12) or abs(xy - yx) > scale * 1e-9:
                raise InputError(f"Covariance {index} must be symmetric and positive definite.")
        object.__setattr__(self, "weights", tuple(sizes.tolist()))
        object.__setattr__(self, "means", tuple(map(tuple, centres.tolist())))
        object.__setattr__(
            self, "covariances", tuple(tuple(map(tuple, rows)) for rows in spreads.tolist())
        )

    @property
    def support(self) -> Window:
        ends = self._spans([-REACH, REACH]).reshape(-1, 2)
        try:
            return as_window([*ends.min(axis=0), *ends.max(axis=0)])
        except InputError:
            raise InputError("The covariances are too large or too small for floats.") from None

    def draw(self, m: int, seed: int) -> Floats:
        return self.draw_with_components(m, seed)[0]

    def draw_with_components(self, m: int, seed: int) -> tuple[Floats, Ints]:
        """The points of `draw`, and the index (m,) of the Gaussian that each came from."""
        pick, first, second = point_uniforms(m, seed, 3).T
        component = np.searchsorted(np.cumsum(self.shares)[:-1], pick)
        standard = normal_quantiles(first), normal_quantiles(second)
        return self._from_standard(component, *standard), component

    def lattice(self, count: int) -> tuple[Floats, Floats]:
        """About `count` points (n, 2) and their masses (n,), for quadrature.

        Each Gaussian gets a spiral that turns by the golden angle from one quantile of the radius
        to the next. Its sums converge much faster than those of random points.
        """
        sizes = np.ceil(count * self.shares).astype(int)
        component = np.repeat(np.arange(len(sizes)), sizes)
        place = np.concatenate([np.arange(size) for size in sizes]) + 0.5
        radius, angle = np.sqrt(-2 * np.log(place / sizes[component])), GOLDEN_ANGLE * place
        X = self._from_standard(component, radius * np.cos(angle), radius * np.sin(angle))
        return X, self.shares[component] / sizes[component]

    def density(self, Q: ArrayLike) -> Floats:
        """The density (n,) at the points Q (n, 2)."""
        return np.exp(self.log_density(Q))

    def log_density(self, Q: ArrayLike) -> Floats:
        """The logarithm of `density`, which does not underflow far from the means."""
        width, _, height = self._factors
        with np.errstate(divide="ignore", over="ignore"):
            white = self._whitened(as_points(Q, "Q"))
            peaks = np.log(self.shares / (2 * np.pi * width * height))
            logs = peaks[:, None] - (white[..., 0] ** 2 + white[..., 1] ** 2) / 2
        return np.logaddexp.reduce(logs)

    def contours(self, window: Window, masses: Sequence[float] = CONTOUR_MASSES) -> list[Floats]:
        import contourpy

        window = as_window(window)
        # Each component brings its own grid lines, so a narrow one is not missed.
        ticks = self._spans(np.linspace(-4, 4, max(21, 161 // len(self.means)))).reshape(-1, 2)
        xs, ys = map(np.unique, ticks.clip(window[:2], window[2:]).T)
        if min(len(xs), len(ys)) < 2:
            return []
        grid = np.stack(np.meshgrid(xs, ys), axis=-1)
        heights = self.density(grid.reshape(-1, 2)).reshape(grid.shape[:2])
        levels = np.quantile(self.density(self.lattice(2000)[0]), 1 - np.array(masses))
        tracer = contourpy.contour_generator(xs, ys, heights, line_type="Separate")
        return [np.asarray(path) for level in levels for path in tracer.lines(level)]

    def _measure(self, regions: Shapes) -> Floats:
        """Sums the signed triangles from each mean to each edge, by Owen's T function."""
        from scipy.special import owens_t

        starts, ends, region = outlines(regions)
        edges = np.stack([self._whitened(starts), self._whitened(ends)])
        with np.errstate(all="ignore"):
            along, distance = seen_from_origin(*edges)
            slopes = (edges * along).sum(axis=-1) / distance
        to_start, to_end = np.arctan(slopes) / (2 * np.pi) - owens_t(distance, slopes)
        # An edge in line with the mean spans no triangle.
        triangles = np.where(np.abs(distance) > 0, to_end - to_start, 0.0)
        return np.bincount(region, self.shares @ triangles, len(regions)).astype(float)

    @cached_property
    def shares(self) -> Floats:
        """The weights, scaled to sum to 1."""
        return as_weights(self.weights, len(self.weights))

    @cached_property
    def _factors(self) -> Floats:
        """(3, k): the Cholesky factors [[width, 0], [shear, height]], the same on any machine."""
        xx, xy, _, yy = np.reshape(self.covariances, (-1, 4)).T
        shear = xy / np.sqrt(xx)
        return np.array([np.sqrt(xx), shear, np.sqrt(yy - shear * shear)])

    def _from_standard(self, component: Ints, first: Floats, second: Floats) -> Floats:
        """(n, 2): each pair of standard normal coordinates, mapped to its component."""
        width, shear, height = self._factors.take(component, axis=1)
        X = np.take(self.means, component, axis=0)
        X[:, 0] += width * first
        X[:, 1] += shear * first + height * second
        return X

    def _whitened(self, points: Floats) -> Floats:
        """(k, n, 2): the points in the coordinates where each component is standard."""
        width, shear, height = self._factors[:, :, None]
        white = points - np.array(self.means)[:, None]
        white[..., 0] /= width
        white[..., 1] = (white[..., 1] - shear * white[..., 0]) / height
        return white

    def _spans(self, deviations: ArrayLike) -> Floats:
        """(n, k, 2): each mean moved along both axes by n numbers of standard deviations."""
        scales = np.sqrt(np.diagonal(self.covariances, axis1=1, axis2=2))
        return self.means + np.multiply.outer(deviations, scales)
