from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import selviz
from selviz.engine import workspace
from selviz.engine.state import State
from selviz.engine.workspace import Workspace
from selviz.sample import Window
from selviz.scene import Data, Recipe, Scene, drawing, sampling
from selviz.scene.presets import PRESETS, drawn, with_preset


def add(at, label):
    return lambda scene: scene.with_data(drawing.added(scene.data, at, label))


def test_the_opening_sample_has_plenty_to_see():
    data = State().scene.data
    space = selviz.version_space(data.X, data.y)
    full = selviz.controllable(space, space.typical(data.window), data.truth, data.source, 1)
    assert len(data.y) == 12
    assert 0.5 <= space.coverage(data.source) <= 0.7
    assert full.risk >= 0.03


def test_no_line_fits_the_points_that_boosting_opens_on():
    data = State("boosting").scene.data
    assert selviz.version_space(data.X, data.y).is_empty


@pytest.mark.parametrize("name", PRESETS)
def test_presets_are_in_their_window_and_separable_as_named(name):
    data = PRESETS[name]().data
    inside = (abs(data.window.normalise(data.X) - 0.5) <= 0.5).all()
    tangled = name in ("XOR", "Moons", "Circles", "Schapire's ten")
    tangled |= data.classes_overlap or data.noise > 0
    assert inside
    assert selviz.version_space(data.X, data.y).is_empty == tangled


def test_a_preset_is_a_whole_scene_seen_through_the_open_view():
    before = Scene().with_settings(agreement_view="probe", mistakes=3)
    after = with_preset(before, "Schapire's ten").settings
    assert (after.learner, after.agreement_view, after.mistakes) == ("stump", "probe", 0)


def test_pages_share_scenes_in_pairs():
    open_scenes = Workspace()
    assert open_scenes.on("agreement") is open_scenes.on("risk-coverage")
    assert open_scenes.on("boosting") is open_scenes.on("weak-learners")
    assert open_scenes.on("agreement") is not open_scenes.on("boosting")


def test_history_is_bounded_in_steps_and_in_points():
    state = State("boosting")
    for step in range(workspace.MAX_UNDO_STEPS + 20):
        state.edit(add((step / 20, 1), 1))
    assert len(state.opened.past) == workspace.MAX_UNDO_STEPS
    large = sampling.new_sample(Recipe("uniform", 200_000, 0), "disc")
    for _ in range(10):
        state.edit(lambda _: Scene(replace(large)))
    assert sum(len(step.data.y) for step in state.opened.past) <= workspace.MAX_UNDO_ROWS


def test_a_refused_edit_says_why_and_changes_nothing():
    state = State()
    before = state.scene
    with state.attempt():
        state.edit(add((np.nan, 1), 1))
    assert "NaN" in state.refusal
    assert state.scene is before


def test_a_drawings_truth_stays_until_a_point_contradicts_it():
    state = State()
    state.edit(lambda _: Scene(drawn([(2, 2), (2, 8)], [(8, 2), (8, 8)])))
    truth = state.scene.data.truth
    state.edit(add((1, 5), 1))
    assert state.scene.data.truth == truth
    assert not state.scene.data.truth_redrawn
    state.edit(add((5, 5), -int(truth.predict([(5, 5)])[0])))
    assert state.scene.data.truth_redrawn
    assert state.scene.data.truth_mistakes == 0
    state.edit(add((1, 5), -1))
    assert state.scene.data.truth is None


def test_adding_random_points_keeps_a_sample_iid():
    data = PRESETS["Separable blobs"]().data
    more = sampling.with_more_points(data, 10)
    assert more.origin == "sampled"
    assert np.array_equal(more.X[:40], data.X)
    assert np.array_equal(more.y, data.truth.predict(more.X))


@given(st.floats(0, 1), st.floats(0, 1), st.integers(-6, 6), st.sampled_from([1, 10, 400]))
def test_a_drawn_point_is_a_short_decimal_under_the_pointer(across, up, power, zoom):
    window = Window(0, 0, 3 * 10.0**power, 7)
    at = window.size * (across, up)
    placed = drawing.placed(Scene(Data(window=window)), tuple(at), zoom)
    assert (abs(placed - at) <= window.size / zoom * 2e-4).all()
    assert all(value == float(f"{value:.8g}") for value in placed)


def test_snapping_lands_exactly_on_the_grid():
    scene = Scene(Data(window=Window(0, 0, 1, 11))).with_settings(snap=True)
    assert drawing.placed(scene, (0.31, 6.6)) == (0.3, 7)


def test_a_sweep_erases_all_along_its_way():
    data = drawn([(1, 1), (5, 1.1), (9, 1)], [(5, 3)])
    assert sorted(drawing.within(data, (0, 1), (0.2, 0.2), to=(6, 1))) == [0, 1]
