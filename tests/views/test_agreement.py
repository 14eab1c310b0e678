import contextlib
import io
import json
import subprocess
import sys

import numpy as np
import plotly.graph_objects as go
import pytest
import shapely

import selviz
from selviz.figures.pictures import figures
from selviz.picture import wire
from selviz.picture.export import python_script
from selviz.picture.hiding import withheld
from selviz.picture.markers import MAX_SHOWN, shown
from selviz.sample import Sample
from selviz.scene import Data, Recipe, Scene
from selviz.scene.presets import PRESETS, drawn, with_preset
from selviz.scene.sampling import new_sample
from selviz.scene.stored import read_scene_file, scene_file
from selviz.selective.spaces import CLASSES
from selviz.views import risk
from selviz.views.agreement import VIEWS
from selviz.views.context import HoverSpot, RenderContext

AWKWARD = {
    "none": Data(),
    "one point": drawn([(5, 5)], []),
    "one class": drawn([], [(2, 2), (7, 3), (4, 8)]),
    "two points": drawn([(3, 5)], [(7, 5)]),
    "collinear": drawn([(1, 1), (2, 2)], [(6, 6), (8, 8)]),
    "both labels": drawn([(5, 5)], [(5, 5)]),
    "outside": drawn([(30, 5), (31, 9)], [(40, 5)]),
    "real units": Data.from_file(
        Sample(
            np.array([(1.7e9, 1e-6), (1.7e9 + 9, 3e-6), (1.7e9 + 4, 9e-6)]), np.array([1, 1, -1])
        )
    ),
    "arcs": new_sample(Recipe("arcs", 30, 0), "lines"),
} | {name: PRESETS[name]().data for name in ("Noisy blobs", "Iris")}


def picture_of(scene, hover=None, context=None):
    return VIEWS[scene.settings.agreement_view].draw(scene, context or RenderContext(hover=hover))


def named(layers, name):
    return next(layer for layer in layers if getattr(layer, "name", "") == name)


def action(picture, start):
    return next(o for note in picture.notices for o in note.actions if o.label.startswith(start))


@pytest.mark.parametrize("hypotheses", CLASSES)
@pytest.mark.parametrize("name", AWKWARD)
def test_every_view_draws_awkward_points(name, hypotheses):
    data = AWKWARD[name]
    middle, reach = data.window.corner + data.window.size / 2, data.window.size / 30
    hovers = [
        None,
        HoverSpot("board", tuple(middle), tuple(reach)),
        HoverSpot("plane", (0.5, 0), (1, 1)),
    ]
    choices = [
        {"show_truth": True},
        {"mistakes": 2},
        {"agreement_view": "probe", "preview": 1},
        {"agreement_view": "probe", "preview": -1, "mistakes": 7},
    ]
    for changes in choices:
        scene = Scene(data).with_settings(hypotheses=hypotheses, **changes)
        for hover in hovers:
            picture = picture_of(scene, hover)
            parts = json.loads(wire.encode(wire.light_parts(picture, scene.settings)))
            assert parts["layers"]["count"] == len(data.y)


@pytest.mark.parametrize("view", VIEWS)
def test_figures_are_valid_plotly_with_labelled_axes(view):
    for make in figures(picture_of(PRESETS["Iris"]().with_settings(agreement_view=view))).values():
        assert go.Figure(make()).layout.xaxis.title.text


def test_three_points_show_the_textbook_coverage():
    picture = picture_of(PRESETS["Three points"]())
    assert picture.readouts[0].value == "0.222"
    assert "share of the window" in picture.readouts[0].meaning
    features = json.loads(picture.downloads[0].text())["features"]
    assert [shapely.geometry.shape(f["geometry"]).area for f in features] == [6, 2, 28]


def test_a_spot_in_the_plane_is_a_line_that_fits_only_inside_the_shape():
    scene = PRESETS["Twelve random points"]()
    plane = picture_of(scene).panels[0]
    inside = plane.layers[0].geometry.centroid.coords[0]
    for at, verdict in ((inside, "fits every point"), (plane.window[:2], "mislabels")):
        assert verdict in picture_of(scene, HoverSpot("plane", at, (1e-6, 1e-6))).notices[0].text


def test_an_edge_shows_the_two_points_that_hold_it():
    picture = picture_of(PRESETS["Three points"](), HoverSpot("board", (-1, 2.5), (0.1, 0.1)))
    assert sorted(picture.board.layers[-1].points.tolist()) == [[0, 2], [2, 1]]


def test_a_new_point_cuts_the_shape_on_the_same_axes():
    scene, context = PRESETS["Twelve random points"](), RenderContext()
    before = picture_of(scene, context=context).panels[0].layers[0].geometry
    data = scene.data.with_points(np.vstack([scene.data.X, (5.4, 4)]), np.append(scene.data.y, 1))
    plane = picture_of(scene.with_data(data), context=context).panels[0]
    after = plane.layers[0].geometry
    assert named(plane.layers, "before the last edit").geometry == before
    assert before.buffer(1e-9).contains(after)
    assert after.area < before.area


def test_noisy_points_start_at_the_true_lines_count_and_are_never_called_sure():
    scene = PRESETS["Noisy blobs"]()
    stuck = picture_of(scene)
    allowed = action(stuck, "Allow").edit(scene)
    picture = picture_of(allowed)
    names = [getattr(layer, "name", "") for layer in picture.board.layers]
    assert allowed.settings.mistakes == scene.data.truth_mistakes == picture.slider.mark[0]
    assert not any("surely" in name or "compression" in name for name in names)
    kept = action(stuck, "Drop").edit(scene).data
    fewest = selviz.version_space(scene.data.X, scene.data.y).fewest_mistakes
    assert len(kept.y) == len(scene.data.y) - fewest
    assert not selviz.version_space(kept.X, kept.y).is_empty


def test_the_stream_asks_only_where_it_must():
    scene = PRESETS["Twelve random points"]().with_settings(agreement_view="stream")
    X, y = scene.data.X, scene.data.y
    disputed = [selviz.version_space(X[:i], y[:i]).predict(X[[i]])[0] == 0 for i in range(12)]
    asked, coverage = picture_of(scene).slider.frames[12].readouts
    assert int(asked.value) == sum(disputed)
    assert coverage.value == picture_of(Scene(scene.data)).readouts[0].value


@pytest.mark.parametrize(("name", "mistakes"), [("Iris", 0), ("Noisy blobs", 8), ("arcs", 0)])
def test_the_python_lines_print_the_numbers_on_screen(name, mistakes):
    picture = picture_of(Scene(AWKWARD[name]).with_settings(mistakes=mistakes))
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(python_script(picture), {})
    values = dict(line.rsplit(" ", 1) for line in printed.getvalue().splitlines())
    for readout in picture.readouts[:2]:
        assert float(values[readout.label]) == pytest.approx(float(readout.value), abs=5e-4)


def test_hidden_answers_never_reach_the_browser():
    scene = PRESETS["Three points"]()
    picture = withheld(picture_of(scene), ["regions", "numbers", "charts"])
    sent = wire.encode(wire.light_parts(picture, scene.settings)).decode()
    assert "0.222" not in sent
    assert "Polygon" not in sent


def test_thinning_is_for_display_only_and_keeps_a_small_class():
    data = new_sample(Recipe("uniform", 200_000, 0), "lines")
    y = np.where(np.arange(200_000) % 9_973 == 1, 1, -1)
    rows = shown(data.with_points(data.X, y))
    assert len(rows) <= MAX_SHOWN
    assert (y[rows] == 1).sum() == (y == 1).sum()
    assert picture_of(Scene(data)).readouts[-1].value == "200,000"


def test_the_probe_claims_no_fit_where_mistakes_are_allowed():
    scene = PRESETS["Noisy blobs"]().with_settings(mistakes=8)
    reason = VIEWS["probe"].draw(scene, RenderContext()).notices[0].text
    assert "8 mistakes" in reason
    assert "Theorem 7" not in reason


@pytest.mark.parametrize(("name", "richer"), [("Circles", "circles"), ("XOR", "conics")])
def test_a_curve_is_offered_when_no_line_fits(name, richer):
    scene = action(picture_of(PRESETS[name]()), "Use ").edit(PRESETS[name]())
    picture = picture_of(scene)
    assert scene.settings.hypotheses == richer
    assert not any(notice.actions for notice in picture.notices)
    bars = {getattr(layer, "text", "") for layer in picture.panels[0].layers}
    assert {"lines: none fits", f"{richer}: {picture.readouts[0].value}"} <= bars


def test_no_curve_is_offered_when_none_fits():
    assert "Use" not in str(picture_of(PRESETS["Moons"]()).notices[0].actions)


def test_the_offer_of_a_curve_needs_no_scipy():
    code = (
        "import sys; sys.modules['scipy'] = None\n"
        "from selviz.scene.presets import PRESETS\n"
        "from selviz.views.agreement import VIEWS\n"
        "from selviz.views.context import RenderContext\n"
        "assert 'conic' in VIEWS['regions'].draw(PRESETS['XOR'](), RenderContext()).notices[0].text"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("kind", ["disc", "circles", "conics"])
def test_a_truth_is_saved_under_its_own_kind(kind):
    scene = Scene(new_sample(Recipe("uniform", 9, 0), kind)).with_settings(hypotheses="conics")
    content = scene_file("agreement", scene)
    assert json.loads(content)["data"]["truth"]["kind"] == kind
    assert read_scene_file(content)[1].data.truth == scene.data.truth
    assert scene.data.truth_is_in("conics")


def test_the_thresholds_that_fit_are_a_segment():
    scene = Scene(drawn([(7, 1)], [(4, 9)])).with_settings(hypotheses="thresholds")
    segment = picture_of(scene).panels[0].layers[0].geometry
    assert segment.geom_type == "LineString"
    assert segment.bounds[::2] == (4, 7)


@pytest.mark.parametrize("hypotheses", ["lines", "rectangles"])
def test_noisy_blobs_open_on_a_picture(hypotheses):
    scene = with_preset(Scene().with_settings(hypotheses=hypotheses), "Noisy blobs")
    for view in (VIEWS["regions"], next(iter(risk.VIEWS.values()))):
        picture = view.draw(scene, RenderContext())
        assert picture.panels and not any(notice.alert for notice in picture.notices)


def test_a_click_only_probes_when_nothing_fits():
    scene = PRESETS["XOR"]().with_settings(agreement_view="probe")
    tap = picture_of(scene).board.tap
    assert tap.chosen and tap.place(scene, (1.0, 2.0)).data is scene.data


def test_odd_pictures_say_why_and_what_to_do():
    (hint,) = picture_of(PRESETS["XOR"]().with_settings(hypotheses="conics")).notices
    assert "Nothing is sure yet" in hint.text and "Add more points" in hint.text
    backwards = Scene(drawn([(2, 5)], [(7, 5)])).with_settings(hypotheses="thresholds")
    (alert,) = picture_of(backwards).notices
    assert "only to its right" in alert.text
    swapped = next(one for one in alert.actions if one.id == "points:swap").edit(backwards)
    assert picture_of(swapped).readouts[0].value == "0.500"
