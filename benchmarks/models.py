"""The Models page after an edit: against scikit-learn's own plot, and our share of the wait."""

import io
import time
from contextlib import contextmanager
from functools import partial
from statistics import median
from unittest.mock import patch

from benchmarks.measure import FIRST_SEED, Row, duration, medians, ratio
from benchmarks.pages import new_tab
from selviz.models.catalogue import KINDS, Kind
from selviz.picture import wire
from selviz.scene import Data, Recipe, Scene
from selviz.scene.data import WINDOW
from selviz.scene.sampling import classes_in
from selviz.scene.settings.models import KNOBS
from selviz.steps import finish
from selviz.views.context import RenderContext, Unfinished
from selviz.views.models.view import models_view
from tests.browser.driver import Server, chromium

SHARE_TARGET = 0.05
NEVER = 1e300


def scene_of(key, m, seed):
    data = Data.sampled(Recipe("classes", m, seed, components=classes_in(WINDOW)), None)
    return (Scene(data).with_settings(classifier=key),)


def first_picture(scene, dragging=False):
    """The first answer to an edit: the board, the readouts and the chosen model's curve."""
    try:
        picture = models_view(scene, RenderContext(dragging, deadline=NEVER))
    except Unfinished as work:
        picture = work.picture
    return wire.encode(wire.light_parts(picture, scene.settings))


def whole_picture(scene):
    """With the slider's frames and all five models."""
    picture = models_view(scene, RenderContext())
    frames = wire.frames(picture.slider, picture.board, ())
    return wire.encode([wire.light_parts(picture, scene.settings), frames])


def display(scene):
    from matplotlib.figure import Figure
    from sklearn.inspection import DecisionBoundaryDisplay
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    data, key = scene.data, scene.settings.classifier
    estimator = KINDS[key].estimator(vars(scene.settings).get(KNOBS.get(key)), len(data.y))
    model = make_pipeline(StandardScaler(), estimator).fit(data.X, data.y)
    figure = Figure()
    axes = figure.subplots()
    DecisionBoundaryDisplay.from_estimator(model, data.X, ax=axes)
    axes.scatter(*data.X.T, c=data.y)
    figure.savefig(io.BytesIO(), format="png")


class Stopwatch:
    seconds = 0.0

    def timed(self, work, *arguments):
        start = time.perf_counter()
        result = work(*arguments)
        self.seconds += time.perf_counter() - start
        return result


@contextmanager
def models_own_time():
    """A stopwatch that runs during each fit and each prediction."""
    watch, fit_steps = Stopwatch(), Kind.fit_steps

    def timed_steps(*arguments):
        yield 0.0
        return partial(watch.timed, watch.timed(finish, fit_steps(*arguments)))

    with patch.object(Kind, "fit_steps", timed_steps):
        yield watch


def our_share(work, key):
    """The median wait, and the median of what is left of it without the models' own work."""
    waits, shares = [], []
    for seed in range(FIRST_SEED, FIRST_SEED + 7):
        (scene,) = scene_of(key, 200, seed)
        with models_own_time() as watch:
            start = time.perf_counter()
            work(scene)
            waits.append(time.perf_counter() - start)
        shares.append(waits[-1] - watch.seconds)
    return median(waits), median(shares)


def browser_rows():
    with Server() as server, chromium() as browser:
        tab = new_tab(browser, server)
        for key in ("logistic", "svm", "forest"):
            (scene,), title = scene_of(key, 200, 3), KINDS[key].title
            tab.open("models", scene).page.wait_for_selector(".js-plotly-plot")
            result = tab.settle().page.evaluate("seconds => probes.scrub(seconds)", 2)
            measured = "{rate:.0f} frames/s, {messages} messages".format(**result)
            met = result["rate"] >= 50 and not result["messages"]
            yield Row(f"{title}: the slider, 200 points", measured, "", "50/s, none", met)
            if key != "forest":
                spot = tab.spot(*WINDOW.normalise(scene.data.X[-1]))
                tab.page.mouse.move(*spot)
                tab.page.mouse.down()
                rate = tab.page.evaluate("where => probes.drag(where)", [*spot, 2])["rate"]
                tab.page.mouse.up()
                work = f"{title}: board and chart during a drag, 200 points"
                yield Row(work, f"{rate:.0f} updates/s", "", "15/s", rate >= 15)


def rows():
    for work in display, whole_picture:
        work(*scene_of("svm", 200, 0))  # loads the libraries
    for key in ("logistic", "svm"):
        for m in (200, 2000):
            ours, theirs = medians([first_picture, display], partial(scene_of, key, m), 2)
            work = f"{KINDS[key].title}: board and curve, {m:,} points"
            yield ratio(work, ours, "DecisionBoundaryDisplay to PNG", theirs, 2)
    for key, kind in KINDS.items():
        wait, share = our_share(first_picture, key)
        work = f"{kind.title}: our share of the wait after an edit, 200 points"
        yield Row(work, duration(share), f"of {duration(wait)}", "50 ms", share < SHARE_TARGET)
    for key in ("svm", "forest"):
        wait, share = our_share(whole_picture, key)
        work = f"{KINDS[key].title}: the same until the slider's frames and all five curves are in"
        yield Row(work, duration(share), f"of {duration(wait)}")
    for key in ("logistic", "svm", "neighbours", "boosting"):
        (taken,) = medians([partial(first_picture, dragging=True)], partial(scene_of, key, 200))
        yield Row(f"{KINDS[key].title}: one update of a drag, 200 points", duration(taken))
    yield from browser_rows()
