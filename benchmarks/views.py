"""Python's share of every view's picture, frames and encoding included, on many kinds of points."""

import time

import numpy as np

from benchmarks.measure import Row, duration, peak_megabytes
from selviz.picture import wire
from selviz.scene import Data, Scene
from selviz.scene.pages import PAGES
from selviz.scene.sampling import with_consistent_truth
from selviz.views.context import RenderContext
from selviz.views.pages import VIEWS, view_of

VIEW_SETTINGS = {
    "agreement": "agreement_view",
    "risk-coverage": "risk_view",
    "boosting": "boosting_view",
    "weak-learners": "weak_view",
}
SIZES = 20, 200, 2000


def samples(separable):
    """Uniform points of each size, then awkward ones of the largest."""
    rng, count = np.random.default_rng(11), SIZES[-1]
    scattered, angles = rng.uniform(0, 10, (count, 2)).round(3), rng.uniform(0, 2 * np.pi, count)
    points = {f"{size:,} points": scattered[:size] for size in SIZES} | {
        "on a circle": 5 + 4 * np.column_stack([np.cos(angles), np.sin(angles)]),
        "collinear": scattered[:, [0, 0]],
        "repeated": scattered.round(),
        "one tiny class": scattered,
    }
    for name, X in points.items():
        score = X @ (1, 0.37) - 6.9 if separable else np.sin(X[:, 0]) + np.cos(0.7 * X[:, 1])
        cut = np.sort(score)[-4] if name == "one tiny class" else 0
        yield (
            name,
            with_consistent_truth(
                Data(X, np.where(score > cut, 1, -1)), "lines" if separable else None
            ),
        )


def paint(page, scene):
    picture = view_of(page, scene).draw(scene, RenderContext())
    frames = picture.slider and wire.frames(picture.slider, picture.board, ())
    return wire.encode([wire.light_parts(picture, scene.settings), frames])


def timed(page, scene):
    start = time.perf_counter()
    paint(page, scene)
    return time.perf_counter() - start


def rows():
    for page, setting in VIEW_SETTINGS.items():
        datas = dict(samples(PAGES[page].scene == "selective"))
        for view, declared in VIEWS[page].items():
            scenes = {name: Scene(d).with_settings(**{setting: view}) for name, d in datas.items()}
            times = {name: timed(page, scene) for name, scene in scenes.items()}
            plain = ", ".join(map(duration, list(times.values())[: len(SIZES)]))
            worst = max(list(times)[len(SIZES) :], key=times.get)
            memory = peak_megabytes(lambda page=page, scene=scenes[worst]: paint(page, scene))
            awkward = f"slowest awkward: {worst}, {duration(times[worst])}, {memory:.0f} MB"
            yield Row(f"{PAGES[page].title}: {declared.title}", plain, awkward)
