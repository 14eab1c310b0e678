"""The Models page after an edit: against scikit-learn's own plot, and in a drag."""

import io
from functools import partial

from benchmarks.measure import Row, medians, ratio
from benchmarks.pages import new_tab
from selviz.models.catalogue import KINDS
from selviz.picture import wire
from selviz.scene import Data, Recipe, Scene
from selviz.scene.data import WINDOW
from selviz.scene.presets import opening_scene
from selviz.scene.sampling import classes_in
from selviz.scene.settings.models import KNOBS
from selviz.views.context import RenderContext, Unfinished
from selviz.views.models import VIEWS
from selviz.views.models.view import models_view
from tests.browser.driver import Server, chromium

NEVER = 1e300


def scene_of(key, m, seed):
    data = Data.sampled(Recipe("classes", m, seed, components=classes_in(WINDOW)), None)
    return (Scene(data).with_settings(classifier=key),)


def first_picture(scene):
    """The first answer to an edit: the board, the readouts and the chosen model's curve."""
    try:
        picture = models_view(scene, RenderContext(deadline=NEVER))
    except Unfinished as work:
        picture = work.picture
    return wire.encode(wire.light_parts(picture, scene.settings))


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


def drag_rate(tab, place):
    spot = tab.spot(*WINDOW.normalise(place))
    tab.page.mouse.move(*spot)
    tab.page.mouse.down()
    result = tab.page.evaluate("where => probes.drag(where)", [*spot, 2])
    tab.page.mouse.up()
    tab.settle()
    return result["rate"], result["charts"]


def browser_rows():
    opening = opening_scene("models")
    point = opening.data.X[opening.data.X[:, 0].argmin()]
    end = WINDOW.size * opening.settings.chow_line[:2]
    drags = {"models": {"a point": point}, "chow": {"a point": point, "the line": end}}
    with Server() as server, chromium() as browser:
        for view, places in drags.items():
            tab, title = new_tab(browser, server), VIEWS[view].title
            tab.open("models", opening.with_settings(models_view=view))
            tab.page.wait_for_selector(".js-plotly-plot")
            result = tab.settle().page.evaluate("seconds => probes.scrub(seconds)", 2)
            measured = "{rate:.0f} frames/s, {messages} messages".format(**result)
            met = result["rate"] >= 50 and not result["messages"]
            yield Row(f"{title}: the slider", measured, "", "50/s, none", met)
            for what, place in places.items():
                rate, charts = drag_rate(tab, place)
                work = f"{title}: dragging {what} of the opening scene"
                yield Row(
                    work, f"{rate:.0f} updates/s", f"chart {charts:.0f}/s", "30/s", rate >= 30
                )


def rows():
    for work in display, first_picture:
        work(*scene_of("svm", 200, 0))  # loads the libraries
    for key in ("logistic", "svm"):
        for m in (200, 2000):
            ours, theirs = medians([first_picture, display], partial(scene_of, key, m), 2)
            work = f"{KINDS[key].title}: board and curve, {m:,} points"
            yield ratio(work, ours, "DecisionBoundaryDisplay to PNG", theirs, 2)
    yield from browser_rows()
