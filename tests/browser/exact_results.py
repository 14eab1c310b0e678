"""Exact geometry on large and degenerate samples. It runs both here and in a browser's Python."""

import hashlib
import json

import numpy as np

import selviz
from selviz.geometry.exact import side
from selviz.sources import uniforms

WINDOW = (0, 0, 10, 10)


def digest(values):
    return hashlib.sha256(np.asarray(values, dtype="<i8").tobytes()).hexdigest()[:12]


def samples():
    """Made by exact arithmetic only, so that both sides start from the same bits."""
    cloud = (10 * uniforms(1, (200_000, 2))).round(3)
    yield "large", cloud, np.where(cloud[:, 0] + 2 * cloud[:, 1] > 14.0005, 1, -1)
    grid = np.mgrid[0:300, 0:300].reshape(2, -1).T / 32
    yield "grid", grid, np.where(grid[:, 0] > grid[:, 1], 1, -1)
    along = np.arange(70_000) / 8192
    yield "collinear", np.column_stack([along, along / 2]), np.where(along > 4, 1, -1)
    yield "repeated", np.tile(cloud[:7], (10_000, 1)), np.tile([1] * 7, 10_000)
    yield "bent", np.column_stack([along, along**2 / 8])[::40], np.where(along > 4, 1, -1)[::40]
    yield "far away", cloud[:500] + 3e9, np.where(cloud[:500, 0] > 5, 1, -1)


def results():
    found, queries = {}, (10 * uniforms(2, (3_000, 2))).round(1)
    for name, X, y in samples():
        shift = 3e9 * (name == "far away")
        for hypotheses in ("lines", "rectangles", "thresholds", "intervals"):
            space = selviz.version_space(X, y, hypotheses)
            found[f"{name}, {hypotheses}"] = (
                ["empty", digest(space.conflict)]
                if space.is_empty
                else [
                    digest(space.predict(queries + shift)),
                    digest(space.compression_set),
                    round(space.coverage(selviz.Uniform(np.add(WINDOW, shift))), 6),
                ]
            )
        rows = slice(None, None, len(y) // 400)
        few, noisy = X[rows], np.where(uniforms(3, len(y[rows])) < 0.1, -y[rows], y[rows])
        fewest = int((selviz.best_line(few, noisy).predict(few) != noisy).sum())
        tolerant = selviz.version_space(few, noisy, mistakes=fewest + 1)
        errors = selviz.adaboost(few, noisy, rounds=8).errors
        found[f"{name}, noisy"] = [
            fewest,
            digest(tolerant.predict(queries + shift)),
            np.round(errors, 9).tolist(),
        ]
        circles = selviz.version_space(few, y[rows], "circles")
        found[f"{name}, circles"] = digest(circles.predict(queries[:300] + shift))
        found[f"{name}, sides"] = digest(side(X[0], X[len(X) // 2], X))
    return json.dumps(found)
