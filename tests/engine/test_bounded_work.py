"""No step of any view is long, so Stop, an edit or a closed tab always ends the work soon.

Work is counted in function calls, which is the same on any machine. That finds a loop over points
or over rounds, but not one slow call into numpy or shapely.
"""

import os
import sys
from contextlib import suppress

import numpy as np
import pytest

from selviz import InputError
from selviz.experiments.catalogue import CATALOGUE
from selviz.hosts.page.assets import library
from selviz.hosts.page.single import single_page_steps
from selviz.sample import Window
from selviz.scene import Data
from selviz.scene.pages import PAGES
from selviz.scene.presets import opening_scene
from selviz.scene.settings.guarantees import knob_setting
from selviz.scene.stored import scene_file
from selviz.selective.spaces import CLASSES
from selviz.views.context import RenderContext
from selviz.views.pages import VIEWS

EVERYTHING = bool(os.environ.get("CI"))
POINTS = 2_500
# About a second of plain Python.
MOST_CALLS = 1_000_000


class TooLong(BaseException):
    """No `except Exception` in the product can swallow it."""


class Meter(float):
    """As a deadline it never passes, and each look at it starts a new step."""

    most, calls = MOST_CALLS, 0

    def __gt__(self, now):
        self.calls = 0
        return True

    def count(self, frame, event, argument):
        self.calls += event in ("call", "c_call")
        if self.calls > self.most:
            raise TooLong(f"Over {self.most:,} calls in one step.")

    def run(self, work, *arguments):
        """Past a stated limit, a refusal is as good as an answer."""
        sys.setprofile(self.count)
        try:
            with suppress(InputError):
                work(*arguments)
        except TooLong as error:
            raise AssertionError(error) from error
        finally:
            sys.setprofile(None)


def awkward(name, count):
    along = (np.arange(count) + 0.5) / count
    x, up = np.cos(2 * np.pi * along), np.sin(2 * np.pi * along)
    turn = np.resize([1, -1], count)
    column, row = np.divmod(np.arange(count), int(count**0.5))
    coins = np.random.default_rng(0).random((3, count))
    x, y, is_positive = {
        "circle": (x, up, up > 0),
        "rings": (x * (3 + turn), up * (3 + turn), turn > 0),
        "arcs": (np.sin(along - 0.5), turn * (2 - np.cos(along - 0.5)), turn > 0),
        "parabola": (np.arange(count), np.arange(count) ** 2, along > 0.5),
        "grid": (column, row, row > row.mean()),
        "chessboard": (column, row, (column + row) % 2 > 0),
        "line": (along, 2 * along, along > 0.5),
        "one spot": (0 * along, 0 * along, turn > 0),
        "one class": (x, up, along < 0),
        "one positive": (*coins[:2], along == along[0]),
        "coin flips": (*coins[:2], coins[2] > 0.5),
    }[name]
    X = np.column_stack([x, y]).astype(float)
    return Data(X=X, y=np.where(is_positive, 1, -1), window=Window.around(X), origin="file")


SAMPLES = ["circle", "rings", "arcs", "parabola", "grid", "chessboard", "line", "one spot"]
SAMPLES += ["one class", "one positive", "coin flips"]
EVERY_VIEW = [(page, key) for page, views in VIEWS.items() for key in views if page != "lessons"]


def opened(page, key, **settings):
    scene = opening_scene(PAGES[page].scene)
    return scene.with_settings(**{PAGES[page].view_setting: key}, **settings)


def cases():
    """Outside CI each view takes one of the samples, in turn."""
    for place, (page, key) in enumerate(EVERY_VIEW):
        if not VIEWS[page][key].uses_points:
            yield from [(page, key, None, "lines")] * EVERYTHING
            continue
        classes = list(CLASSES) if PAGES[page].scene == "selective" else ["lines"]
        every = [(page, key, sample, name) for sample in SAMPLES for name in classes]
        yield from every if EVERYTHING else [every[(4 + 7 * place) % len(every)]]


def draw(page, key, sample, count, **settings):
    scene, meter = opened(page, key, **settings), Meter("inf")
    if sample:
        scene = scene.with_new_data(awkward(sample, count))
    meter.run(VIEWS[page][key].draw, scene, RenderContext(deadline=meter))


@pytest.fixture(scope="module", autouse=True)
def _libraries_loaded():
    """An import is many calls, but happens once."""
    import scipy.optimize
    import scipy.spatial  # noqa: F401
    import sklearn.ensemble
    import sklearn.neural_network  # noqa: F401


@pytest.mark.parametrize(("page", "key", "sample", "hypotheses"), list(cases()))
def test_no_step_of_a_view_is_long(page, key, sample, hypotheses):
    draw(page, key, sample, POINTS, hypotheses=hypotheses, rounds=20)


@pytest.mark.parametrize("hypotheses", ["circles", "conics"])
def test_no_step_is_long_for_20_000_points_on_a_circle(hypotheses):
    draw("agreement", "regions", "circle", 20_000, hypotheses=hypotheses)


@pytest.mark.parametrize("result", CATALOGUE if EVERYTHING else ["lower-envelope"])
def test_no_step_of_an_experiment_is_long_at_its_largest_settings(result):
    """The number of samples changes only how many steps there are."""
    largest = {
        knob_setting(knob.keyword): knob.values[0 if knob.keyword == "trials" else -1]
        for knob in CATALOGUE[result].knobs
    }
    draw("guarantees", "result", None, 0, result=result, **largest)


def test_saving_long_work_as_one_page_goes_in_steps():
    """Its steps are slices of time, each of which ends with one of the steps counted above."""
    scene = opened("guarantees", "result", result="hull-growth", experiment_m=1_000_000)
    for packed_once in ("selviz", "plotly"):
        library(packed_once)
    steps = single_page_steps(scene_file("guarantees", scene), "", "")
    for _ in range(3):
        Meter("inf").run(next, steps)
