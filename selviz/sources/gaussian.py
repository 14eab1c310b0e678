"""Mixtures of Gaussians, the sources of El-Yaniv and Wiener's Lemmas 31 and 32."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from selviz.sample import (
    Floats,
    InputError,
    Window,
    as_count,
    as_numbers,
    as_points,
    as_weights,
    as_window,
)
from selviz.sources.sampling import point_uniforms
from selviz.sources.source import Shapes, Source, outlines, seen_from_origin

Pair = tuple[float, float]

# Less than 1e-18 of a Gaussian lies further out than this many standard deviations.
REACH = 9.0
# Roughly the probability inside each density contour.
CONTOUR_MASSES = (0.25, 0.5, 0.75, 0.95)


@dataclass(frozen=True, init=False)
class GaussianMixture(Source):
    """k Gaussians: relative `weights` (k,), `means` (k, 2) and `covariances` (k, 2, 2)."""

    weights: tuple[float, ...]
    means: tuple[Pair, ...]
    covariances: tuple[tuple[Pair, Pair], ...]

    def __init__(self, weights: ArrayLike, means: ArrayLike, covariances: ArrayLike) -> None:
        shares, centres = as_numbers(weights, "The weights"), as_points(means, "The means")
        spreads = as_numbers(covariances, "The covariances")
        k = len(centres)
        if shares.shape != (k,) or spreads.shape != (k, 2, 2):
            raise InputError(
                f"With {k} means, the weights need shape ({k},) and the covariances ({k}, 2, 2), "
                f"but they have shapes {shares.shape} and {spreads.shape}."
            )
        as_weights(shares, as_count(k, "The number of Gaussians", 1))
        for index, ((xx, xy), (yx, yy)) in enumerate(spreads.tolist()):
            scale = xx**0.5 * yy**0.5 if xx > 0 and yy > 0 else 0.0
            if abs(xy) >= scale * (1 - 1e-12) or abs(xy - yx) > scale * 1e-9:
                raise InputError(f"Covariance {index} must be symmetric and positive definite.")
        object.__setattr__(self, "weights", tuple(shares.tolist()))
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
        from scipy.special import ndtri

        pick, first, second = point_uniforms(m, seed, 3).T
        component = np.searchsorted(np.cumsum(self._shares)[:-1], pick)
        first, second = ndtri(first), ndtri(second)
        width, shear, height = self._factors.take(component, axis=1)
        X = np.take(self.means, component, axis=0)
        X[:, 0] += width * first
        X[:, 1] += shear * first + height * second
        return X

    def density(self, Q: ArrayLike) -> Floats:
        width, _, height = self._factors
        squares = np.square(self._whitened(as_points(Q, "Q"))).sum(axis=2)
        return self._shares / (2 * np.pi * width * height) @ np.exp(-squares / 2)

    def contours(self, window: Window) -> list[Floats]:
        import contourpy

        # Each component brings its own grid lines, so a narrow one is not missed.
        ticks = self._spans(np.linspace(-4, 4, max(21, 161 // len(self.means)))).reshape(-1, 2)
        xs, ys = map(np.unique, ticks.clip(window[:2], window[2:]).T)
        if min(len(xs), len(ys)) < 2:
            return []
        grid = np.stack(np.meshgrid(xs, ys), axis=-1)
        heights = self.density(grid.reshape(-1, 2)).reshape(grid.shape[:2])
        levels = np.quantile(self.density(self.draw(2000, 0)), 1 - np.array(CONTOUR_MASSES))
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
        return np.bincount(region, self._shares @ triangles, len(regions)).astype(float)

    @cached_property
    def _shares(self) -> Floats:
        return as_weights(self.weights, len(self.weights))

    @cached_property
    def _factors(self) -> Floats:
        """(3, k): the Cholesky factors [[width, 0], [shear, height]], the same on any machine."""
        xx, xy, _, yy = np.reshape(self.covariances, (-1, 4)).T
        shear = xy / np.sqrt(xx)
        return np.array([np.sqrt(xx), shear, np.sqrt(yy - shear * shear)])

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
