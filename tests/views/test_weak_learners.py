import contextlib
import io

import numpy as np
import plotly.graph_objects as go
import pytest

import selviz
from selviz.boosting import best_stump
from selviz.experiments.partitions import nth_partition_steps
from selviz.figures import pictures as figures
from selviz.picture import export, wire
from selviz.sample import Sample
from selviz.scene import Data, Recipe, Scene, drawing
from selviz.scene.links import pack, unpack
from selviz.scene.presets import PRESETS, drawn, opening_scene
from selviz.steps import finish
from selviz.views.context import RenderContext, Unfinished, ViewCache
from selviz.views.weak_learners import VIEWS
from selviz.views.weak_learners.weights import by_hand, with_latest_weight, with_weight
from tests.engine.browser import Tab

OPENING = opening_scene("boosting")
ROW = Scene(drawn([(1, 5), (3, 5)], [(5, 5), (7, 5)])).with_settings(weighting="equal", direction=0)
AWKWARD = {
    "no points": Data(),
    "one point": drawn([(1, 1)], []),
    "one class": drawn([(1, 1), (2, 5)], []),
    "contradiction": drawn([(1, 1)], [(1, 1)]),
    "tied column": drawn([(1, 1), (1, 3)], [(1, 2), (1, 2)]),
    "real units": Data.from_file(
        Sample(
            np.array([[1.7e9, 1e-6], [1.7e9 + 5, 3e-6], [1.7e9 + 9, 2e-6]]), np.array([1, -1, 1])
        )
    ),
    "xor": PRESETS["XOR"]().data,
}
SHARED = ViewCache()


def show(view, scene=OPENING, **settings):
    return VIEWS[view].draw(scene.with_settings(**settings), RenderContext(cache=SHARED))


def numbers(picture):
    readouts = [*(picture.slider.now.readouts if picture.slider else ()), *picture.readouts]
    return {r.label: float(r.value.replace("−", "-")) for r in readouts}


@pytest.mark.parametrize("weighting", ["equal", "random", "boosted"])
@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("view", ["lemma", "coins"])
def test_the_promise_is_kept_on_awkward_points(view, name, weighting):
    scene = Scene(AWKWARD[name])
    picture = show(view, scene, weighting=weighting, direction=0)
    assert wire.encode(wire.light_parts(picture, scene.settings))
    if len(scene.data.y):
        assert numbers(picture)["Edge"] >= numbers(picture)["Promised edge"] >= 0
    else:
        assert len(picture.notices[0].actions[0].edit(scene).data.y)


@pytest.mark.parametrize("view", VIEWS)
def test_every_figure_exports(view):
    for make in figures.figures(show(view)).values():
        assert go.Figure(make()).data


@pytest.mark.parametrize(
    ("view", "settings"),
    [
        ("lemma", {"proof_step": 8}),
        ("lemma", {"proof_step": 6}),
        ("intervals", {}),
        ("partitions", {"partition": 6}),
    ],
)
def test_the_python_script_prints_the_numbers_on_screen(view, settings):
    picture = show(view, **settings)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(export.python_script(picture), {})
    printed = dict(line.rsplit(" ", 1) for line in output.getvalue().splitlines())
    assert len(printed) > 1
    for label, value in printed.items():
        assert numbers(picture)[label] == pytest.approx(float(value), rel=0.01, abs=5e-4)


def test_the_proof_shows_nothing_before_its_step():
    pictures = [show("lemma", proof_step=step) for step in (1, 3, 4)]
    assert [len(numbers(picture)) for picture in pictures] == [1, 2, 3]
    assert [len(picture.panels[1].columns["rule"]) for picture in pictures] == [0, 0, 4]


def test_the_steps_show_each_candidate_of_a_typed_exercise():
    scene = ROW
    for row, weight in enumerate([0.24, 0.28, 0.24, 0.24]):
        scene = with_weight(scene, row, weight)
    edges = [numbers(show("lemma", scene, proof_step=step))["Edge"] for step in range(4, 9)]
    assert edges == [-0.22, 0.5, 0.22, -0.5, 0.5]


def test_a_weight_stays_with_its_point():
    scene = show("lemma", ROW).board.tap.place(ROW, (5.2, 5.5))
    assert by_hand(scene) == {2: 2}
    scene = with_latest_weight(scene, 7)
    erased = drawing.erased(scene.data, np.array([2]))
    edits = {
        "erased, and another added": (drawing.added(erased, (9, 9), 1), {}),
        "another erased": (drawing.erased(scene.data, np.array([0])), {1: 7}),
        "erased": (erased, {}),
    }
    for name, (data, weights) in edits.items():
        assert by_hand(scene.with_data(data)) == weights, name
    moved = show("lemma", scene).board.handles[1].move(scene, (9, 9))
    assert moved.data.X[2].tolist() == [9, 9]
    assert by_hand(moved) == by_hand(moved.with_data(scene.data)) == {2: 7}
    assert by_hand(unpack(pack("weak-learners", scene))[1]) == {2: 7}
    assert by_hand(scene.with_new_data(OPENING.data)) == {}


def test_erasing_points_leaves_the_others_their_random_weights():
    def weights(scene):
        return show("lemma", scene).slider.now.weights.tolist()

    tab, expected = Tab("weak-learners"), weights(OPENING)
    for row in (0, 7, 117, 7):
        tab.stroke("erase", path=[tab.scene.data.X[row].tolist()], reach=(0.001, 0.001))
        del expected[row]
        assert weights(tab.scene) == expected
    assert weights(tab.load().add(1, 1).scene)[:-1] == expected
    for _ in range(5):
        tab.do("undo")
    assert weights(tab.scene) == weights(OPENING)


def test_deleting_a_typed_row_leaves_the_others_their_random_weights():
    tab, expected = Tab("weak-learners"), show("lemma").slider.now.weights.tolist()
    lines = tab.set("points", True).set("points:way", "Table").controls["points:typed"]["value"]
    lines = lines["text"].splitlines()
    del lines[3], expected[3]
    tab.set("points:typed", "\n".join(lines))
    assert show("lemma", tab.scene).slider.now.weights.tolist() == expected


@pytest.mark.parametrize(("count", "seed"), [(4, 0), (120, 0), (120, 1), (300, 2)])
def test_boosting_the_coin_flips_fits_them_all(count, seed):
    scene = Scene(Data.sampled(Recipe("uniform", count, 1), OPENING.data.truth))
    (notice,) = show("coins", scene, weak_seed=seed).notices
    flips = notice.actions[0].edit(scene.with_settings(round=1))
    run = selviz.adaboost(flips.data.X, flips.data.y, flips.settings.rounds, flips.settings.learner)
    assert run.margins(flips.settings.round).min() > 0
    assert "replaces your own" in notice.text


@pytest.mark.parametrize("view", ["coins", "partitions"])
def test_boosting_other_points_offers_the_way_back_on_arrival(view):
    tab = Tab("weak-learners", OPENING.with_settings(weak_view=view, survey_size=30)).add(1, 1)
    own = tab.scene.data
    assert "replaced" in tab.press("boost").load().notices
    assert (tab.page, tab.actions[0]) == ("boosting", "undo")
    assert "replaced" not in tab.press("undo").notices
    assert tab.scene.data.y.tolist() == own.y.tolist()


def test_the_grip_aims_the_direction():
    (grip,) = show("lemma").board.handles
    assert grip.move(OPENING, (5, 9)).settings.direction == 90


def test_dragging_a_bar_starts_from_the_worst_masses():
    worst = OPENING.with_settings(interval_count=3, worst_masses=True)
    picture = show("intervals", worst)
    assert numbers(picture)["True edge"] == pytest.approx(1 / 6, abs=1e-3)
    lowered = picture.board.handles[1].move(worst, (0.5, 0.4))
    assert numbers(show("intervals", lowered))["True edge"] == 0.3


def test_an_end_cannot_cross_its_neighbour():
    end = show("intervals").board.handles[5]
    assert end.move(OPENING, (0.95, 0)).settings.interval_ends == (0.39, 0.4, 0.6, 0.8)


@pytest.mark.parametrize("k", [2, 3, 20])
def test_any_intervals_that_a_link_can_carry_are_drawn(k):
    picture = show(
        "intervals", interval_count=k, interval_ends=(1.0,) * (k - 1), interval_heights=(0.0,) * k
    )
    assert min(numbers(picture).values()) == numbers(picture)["Promised edge"]


@pytest.mark.parametrize("number", [1, 2, 60])
def test_a_partition_goes_to_boosting_with_the_points_that_were_measured(number):
    (action,) = show("partitions", partition=3).notices[1].actions
    data = action.edit(OPENING.with_settings(partition=number)).data
    part = finish(nth_partition_steps(number - 1))
    assert action.page == "boosting"
    assert np.array_equal(data.X, part.X)
    assert np.array_equal(data.y, part.y)


def test_the_fit_is_shown_while_partitions_are_still_being_found():
    context, counts = RenderContext(deadline=0), [0]
    while counts[-1] < 5:
        with pytest.raises(Unfinished) as work:
            VIEWS["partitions"].draw(OPENING, context)
        if picture := work.value.picture:
            counts.append(picture.slider.now.value)
    assert set(counts) == set(range(6))
    assert numbers(picture) == numbers(show("partitions", partition=5))


def test_coin_flips_replace_the_labels_only_when_asked():
    picture = show("coins")
    assert np.array_equal(picture.board.data.X, OPENING.data.X)
    assert 0.3 < (picture.board.data.y == OPENING.data.y).mean() < 0.7
    boosted = picture.notices[0].actions[0].edit(OPENING)
    assert (boosted.settings.learner, boosted.data.truth) == ("pivot", None)


def saved_points(picture, folder):
    (download,) = (one for one in picture.downloads if one.label == "Points (CSV)")
    (folder / "points.csv").write_text(download.text(), encoding="utf-8")
    sample = selviz.read_points(folder / "points.csv")
    return sample.X, sample.y


def test_the_saved_points_of_theorem_1_have_the_edge_on_screen(tmp_path):
    picture = show("intervals", interval_points=70)
    X, y = saved_points(picture, tmp_path)
    edge = np.mean(best_stump(X, y).predict(X) == y) - 0.5
    assert (len(y), edge) == (70, pytest.approx(numbers(picture)["Sample's edge"], abs=5e-4))


def test_the_saved_points_of_figure_1_are_the_partition_on_screen(tmp_path):
    X, y = saved_points(show("partitions", partition=4), tmp_path)
    part = finish(nth_partition_steps(3))
    assert (X.tolist(), y.tolist()) == (part.X.tolist(), part.y.tolist())


@pytest.mark.parametrize("view", ["lemma", "partitions"])
def test_every_frame_gives_every_trace(view):
    assert len({tuple(frame.traces) for frame in show(view).slider.frames}) == 1


def test_the_proof_opens_at_its_first_step_and_its_charts_follow_a_drag():
    live = VIEWS["lemma"].draw(OPENING, RenderContext(dragging=True))
    assert (live.slider.now.value, len(live.slider.frames)) == (1, 0)
    assert wire.encode(live.panels) == wire.encode(show("lemma").panels)
