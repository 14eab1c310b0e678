import csv
import io
import re
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

import selviz
from selviz.boosting import LEARNERS
from selviz.figures import pictures as figures
from selviz.geometry.line import Line
from selviz.picture import export, wire
from selviz.picture.hiding import withheld
from selviz.sample import Sample
from selviz.scene import Data, Recipe, Scene
from selviz.scene.presets import PRESETS, drawn, opening_scene, with_preset
from selviz.sources import Disc
from selviz.views.boosting import VIEWS
from selviz.views.boosting.charts import run_chart
from selviz.views.boosting.edits import with_flipped_tenth
from selviz.views.boosting.rounds_table import rule_text
from selviz.views.context import RenderContext, Unfinished

TEN = PRESETS["Schapire's ten"]().with_settings(rounds=3)


def disc(m, **settings):
    data = Data.sampled(Recipe("uniform", m, 1), Disc(5, 5, 3.5, 3.5))
    return Scene(data).with_settings(**{"rounds": 20} | settings)


def show(view, scene, **settings):
    return VIEWS[view].draw(scene.with_settings(boosting_view=view, **settings), RenderContext())


def values(frame):
    return {readout.label: readout.value for readout in frame.readouts}


def action(picture, label):
    return next(o for notice in picture.notices for o in notice.actions if o.label == label).edit


AWKWARD = {
    "no points": Scene(),
    "one class": Scene(drawn([(1, 1), (2, 5)], [])),
    "two points": Scene(drawn([(1, 1)], [(2, 5)])).with_settings(hold_out=True, learner="pivot"),
    "contradictory": Scene(drawn([(1, 1), (3, 3)], [(1, 1)])).with_settings(margin_theta=1.0),
    "collinear": Scene(drawn([(1, 1), (3, 3)], [(2, 2)])).with_settings(pinned_rounds=()),
    "xor": PRESETS["XOR"](),
    "real units": Scene(
        Data.from_file(Sample(TEN.data.X * [60, 1e-7] + [1.7e9, 0], TEN.data.y))
    ).with_settings(slow_round=999, reject_band=1.0, pinned_rounds=(1, 2, 3, 900, 901)),
}


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_scenes_can_be_sent_to_the_browser(view, name):
    scene = AWKWARD[name]
    picture = show(view, scene, rounds=8)
    assert picture.slider or picture.notices[0].text
    assert b"NaN" not in wire.encode(wire.light_parts(picture, scene.settings))
    if picture.slider:
        assert picture.slider.least <= picture.slider.now.value <= picture.slider.most
        assert wire.encode(wire.frames(picture.slider, picture.board, ()))


@pytest.mark.parametrize("view", VIEWS)
def test_every_figure_is_valid_plotly(view):
    assert all(go.Figure(make()).data for make in figures.figures(show(view, TEN)).values())


def test_a_frame_shows_the_weights_that_its_rule_was_fitted_to():
    frames = show("vote", TEN).slider.frames
    assert [values(frame)["Rule's error"] for frame in frames] == ["0.300", "0.214", "0.136"]
    assert sorted(frames[1].weights) == pytest.approx([1 / 14] * 7 + [1 / 6] * 3)
    assert values(frames[2])["Least margin"] == "0.075"


def test_a_long_run_has_few_frames_but_every_round_is_exact():
    scene = disc(20, rounds=700, learner="stump", round=651)
    slider = show("vote", scene).slider
    numbers = [frame.value for frame in slider.frames]
    assert numbers[:100] == list(range(1, 101))
    assert (len(numbers) <= 300, numbers[-1], 651 in numbers) == (True, 700, False)
    run = selviz.adaboost(scene.data.X, scene.data.y, 700, "stump")
    assert slider.now.weights == pytest.approx(run.weights(650), rel=1e-6, abs=1e-30)


def test_slow_motion_swells_the_mistakes_to_exactly_half():
    picture = show("slow", TEN, slow_round=2)
    frames, run = picture.slider.frames, selviz.adaboost(TEN.data.X, TEN.data.y, 3, "stump")
    lost = [frame.traces["balance"][0][0] for frame in frames[1:-1]]
    assert lost == sorted(lost)
    assert (lost[0], lost[-1]) == pytest.approx((3 / 14, 0.5))
    assert frames[-1].weights == pytest.approx(run.weights(2))
    assert action(picture, "Next round")(TEN.with_settings(slow_round=2)).settings.slow_round == 3


def test_the_csv_has_every_round_and_rules_that_make_their_errors():
    scene = disc(40)
    picture = show("table", scene)
    rows = list(csv.DictReader(io.StringIO(picture.downloads[0].text())))
    first = Line(*(float(rows[0][name]) for name in "abc"))
    assert len(rows) == 20
    assert np.mean(first.predict(scene.data.X) != scene.data.y) == float(rows[0]["train error"])
    assert float(rows[1]["product of Z"]) == float(rows[0]["Z"]) * float(rows[1]["Z"])
    assert "test error" in picture.panels[0].columns


def test_rules_in_words():
    data = Data(axis_names=("age", "pay"))
    rules = Line(-1, 0, 2.5), Line(0, 1, 3), Line(2, -1, 1), Line(0, 0, -1)
    expected = ["age < 2.5", "pay > −3", "pay < 1 + 2 age", "always −"]
    assert [rule_text(rule, data) for rule in rules] == expected


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), ((60, 1e-7), (1.7e9, 0)), (1e-3, 1e4)])
def test_each_printed_rule_makes_the_error_in_its_row(learner, scale, offset):
    sample = disc(150).data
    X, y = sample.X * scale + offset, sample.y
    scene = Scene(Data.from_file(Sample(X, y))).with_settings(learner=learner, rounds=100)
    run = selviz.adaboost(X, y, 100, learner)
    texts = show("table", scene).panels[0].columns["rule is positive where"]
    for number, text in enumerate(texts):
        typed = {"always +": "x == x", "always −": "x != x"}.get(text, text)
        typed = re.sub(r"(\d) x", r"\1 * x", typed.replace("−", "-"))
        positive = eval(typed, {"x": X[:, 0], "y": X[:, 1]})
        assert run.weights(number)[positive != (y > 0)].sum() == pytest.approx(run.errors[number])


def terms(frame):
    (columns,) = frame.tables.values()
    return " ".join(filter(None, columns["caption"])), list(filter(None, columns["region"]))


def test_the_sum_grows_with_the_round():
    frames = show("vote", TEN).slider.frames
    assert terms(frames[0])[0] == "0.42 h₁"
    assert terms(frames[2])[0] == "0.42 h₁ + 0.65 h₂ + 0.92 h₃"
    # The first stump says + left of x = 2.5, in a window 11 wide.
    corners = np.array(terms(frames[0])[1][0][1:-1].split(), float).reshape(-1, 2)
    assert {*map(tuple, corners)} == {(0, 0), (0.227, 0), (0.227, 1), (0, 1)}


def test_a_long_sum_shows_its_heaviest_rules_and_the_newest():
    scene = disc(60, rounds=40, round=30)
    alphas = selviz.adaboost(scene.data.X, scene.data.y, 29).alphas
    text, regions = terms(show("vote", scene).slider.now)
    *heaviest, newest, rest = text.split(" + ")
    says = sorted(float(term.split()[0]) for term in heaviest)
    assert says == pytest.approx(np.sort(alphas)[-6:], abs=0.005)
    assert (newest[-3:], rest, len(regions)) == ("h₃₀", "23 more", 7)


def test_a_perfect_rule_is_the_whole_sum_and_hidden_regions_hide_the_sum():
    assert terms(show("vote", PRESETS["Separable blobs"]()).slider.now)[0] == "1.0 h₁"
    assert [one.id for one in withheld(show("vote", TEN), ["regions"]).panels] == ["training-error"]


def test_the_points_on_the_loss_are_as_high_as_their_next_weights():
    picture = show("margins", TEN)
    run = selviz.adaboost(TEN.data.X, TEN.data.y, 3, "stump")
    for frame in picture.slider.frames:
        x, heights = np.hstack([frame.traces["loss1"], frame.traces["loss-1"]])
        weights = np.sort(run.weights(frame.value))
        assert heights == pytest.approx(np.exp(-x), abs=2e-4)
        assert heights.mean() == pytest.approx(run.losses[frame.value - 1], abs=1e-4)
        assert np.sort(heights / heights.sum()) == pytest.approx(weights, abs=1e-4)
        assert heights.max() < picture.panels[0].y["range"][1]


def test_a_pinned_round_stays_on_the_loss():
    scene = disc(60, pinned_rounds=(5,))
    (rings,) = (one for one in show("margins", scene).panels[0].traces if one["name"] == "round 5")
    run = selviz.adaboost(scene.data.X, scene.data.y, 5)
    assert rings["y"].mean() == pytest.approx(run.losses[-1], abs=1e-4)


def test_a_click_follows_the_nearest_point():
    scene = show("follow", TEN).board.tap.place(TEN, (4.8, 8.3))
    assert show("follow", scene).board.layers[0].points.tolist() == [[5, 8]]


def test_each_learner_is_compared_by_its_own_run():
    scene = disc(40, round=4)
    shown = values(show("compare", scene).slider.now)
    for learner, value in zip(LEARNERS, shown.values(), strict=True):
        run = selviz.adaboost(scene.data.X, scene.data.y, 4, learner)
        assert float(value) == pytest.approx(np.mean(run.margins() <= 0))


def test_the_margin_error_stays_under_both_bounds_at_every_theta():
    scene = disc(60, rounds=60)
    run = selviz.adaboost(scene.data.X, scene.data.y, 60)
    frames = show("bound", scene).slider.frames
    for frame in frames:
        measured, equation, product = (heights for _, heights in frame.traces.values())
        assert (measured <= product).all()
        assert (product.clip(max=1) <= equation).all()
        assert measured[11] == pytest.approx(np.mean(run.margins(12) <= frame.value), abs=1e-4)
        assert len(frame.layers[0].points) == (run.margins() <= frame.value).sum()
    assert [*values(frames[-1]).values()] == ["1.000", "vacuous", "vacuous"]


def test_a_pinned_round_stays():
    scene = disc(60, rounds=60, round=12)
    picture = show("margins", scene)
    pinned = show("margins", action(picture, "Pin this round")(scene), round=40).panels[1].traces[1]
    assert pinned["name"] == "round 12"
    assert (pinned["x"] == picture.slider.now.traces["margins"][0]).all()


def test_the_test_set_is_held_out_or_a_second_file_or_fresh():
    def meaning(scene):
        return show("test", scene).slider.now.readouts[-1].meaning.removeprefix("share wrong ")

    second = Scene(replace(TEN.data, test=Sample(TEN.data.X, -TEN.data.y)), TEN.settings)
    assert meaning(disc(30)) == "of 5,000 new points"
    assert meaning(second) == "of the 10 points in the test file"
    assert values(show("test", second).slider.now)["Test error"] == "1.000"
    held = action(show("test", TEN), "Hold out 30%")(TEN)
    assert meaning(held) == "of 3 held-out points"
    assert show("test", held).board.hollow.sum() == 3


def test_label_noise_makes_boosting_overfit():
    scene = with_preset(opening_scene("boosting"), "Very noisy blobs")
    training, test = (trace["y"] for trace in show("test", scene).panels[0].traces[:2])
    assert (training[-1], test.min().round(2), test[-1].round(2)) == (0, 0.24, 0.35)
    assert (with_flipped_tenth(TEN).data.y != TEN.data.y).sum() == 1


def test_a_wider_band_answers_less_and_hatches_more():
    frames = show("abstain", disc(60)).slider.frames
    coverage = [sum(frame.traces["marker"][0]) for frame in frames]
    hatched = [frame.layers[0].geometry.area / 100 for frame in frames]
    assert (coverage[0], coverage[-1], values(frames[-1])["Risk"]) == (1, 0, "none")
    assert coverage == sorted(coverage, reverse=True)
    assert 1 - np.array(hatched) == pytest.approx(coverage, abs=0.04)


@pytest.mark.parametrize("hold_out", [False, True])
@pytest.mark.parametrize("view", ["vote", "follow", "margins", "bound", "test", "abstain"])
def test_the_code_prints_the_readouts(view, hold_out, tmp_path, monkeypatch):
    picture, printed = show(view, disc(50, margin_theta=0.02), round=7, hold_out=hold_out), {}
    monkeypatch.chdir(tmp_path)
    for download in picture.downloads:
        (tmp_path / download.filename).write_text(download.text(), encoding="utf-8")
    exec(export.python_script(picture), {"print": printed.__setitem__})
    shown = values(picture.slider.now)
    assert len(printed) >= 2
    for label, value in printed.items():
        assert float(shown[label].replace("−", "-")) == pytest.approx(value, abs=5e-4)


def test_a_stopped_run_says_why_and_offers_the_other_learner():
    stuck = PRESETS["XOR"]().with_settings(learner="stump", rounds=5)
    picture = show("vote", stuck)
    assert "chance" in picture.notices[0].text
    assert show("vote", action(picture, "Use the best line")(stuck)).slider.most == 5
    assert not withheld(show("vote", stuck), ("learner",)).notices[0].actions
    assert "no mistake" in show("vote", PRESETS["Separable blobs"]()).notices[0].text


@pytest.mark.parametrize(("m", "rounds", "kept"), [(7000, 20, 6000), (3000, 10_000, 1400)])
def test_too_large_a_run_is_refused_before_any_work(m, rounds, kept):
    scene = disc(m, rounds=rounds)
    picture = VIEWS["vote"].draw(scene, RenderContext(deadline=0))
    assert action(picture, "Use the best stump")(scene).settings.learner == "stump"
    assert len(action(picture, f"Keep {kept:,} random points")(scene).data.y) == kept


def test_work_in_slices_gives_the_same_picture():
    scene, cache = disc(30, rounds=5, boosting_view="compare"), RenderContext().cache
    for _ in range(1000):
        try:
            picture = VIEWS["compare"].draw(scene, RenderContext(cache=cache, deadline=0))
            break
        except Unfinished:
            continue
    assert picture.panels[1] == show("compare", scene).panels[1]


def test_the_chart_of_a_run():
    chart = run_chart(selviz.adaboost(TEN.data.X, TEN.data.y, 3, "stump"))
    assert chart.traces[0]["y"].tolist() == [0.3, 0.3, 0]
    assert go.Figure(run_chart(selviz.adaboost([(0, 0)] * 2, [1, -1], 3)).spec()).data


@pytest.mark.parametrize(("learner", "rules"), [("stump", "stumps"), ("pivot", "lines")])
def test_the_best_possible_margin_names_the_rules_that_it_ranges_over(learner, rules):
    best = show("margins", TEN, learner=learner).readouts[-1]
    assert best.meaning == f"for any vote of {rules}"


def words(picture):
    readouts = picture.slider.now.readouts if picture.slider else ()
    parts = [*picture.notices, *readouts, *(panel.title for panel in picture.panels)]
    return " ".join(map(str, parts))


@pytest.mark.parametrize("view", ["test", "abstain", "table", "compare"])
def test_the_test_file_is_named_wherever_it_is_used(view):
    data = replace(TEN.data, test=Sample(TEN.data.X, TEN.data.y), test_name="exam.csv")
    assert "10 points in “exam.csv”" in words(show(view, TEN.with_data(data)))
    assert "10 points in" not in words(show(view, TEN.with_data(data), hold_out=True))


@pytest.mark.parametrize("view", VIEWS)
def test_an_unused_column_of_weights_is_mentioned(view):
    scene = TEN.with_data(replace(TEN.data, unused_weights="w"))
    assert "“w” column is not used" in words(show(view, scene))


def test_overlapping_classes_are_tested_on_new_points():
    assert "5,000 new points" in words(show("test", PRESETS["Overlapping classes"](), rounds=5))


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("scene", [PRESETS["XOR"](), PRESETS["Narrow gap"](), disc(6001)])
def test_compare_shows_every_learner_whichever_is_chosen(scene, learner):
    """No stump beats a coin on XOR, one line fits the gap, and 6,001 are too many for lines."""
    picture = show("compare", scene, learner=learner, rounds=6)
    titles = [one.title for one in LEARNERS.values()]
    assert list(values(picture.slider.now)) == list(picture.panels[1].columns)[1:] == titles
    assert [frame.value for frame in picture.slider.frames] == [1, 2, 3, 4, 5, 6]
    assert values(picture.slider.now) == values(show("compare", scene, rounds=6).slider.now)


@pytest.mark.parametrize("view", [view for view in VIEWS if view != "table"])
def test_a_drag_gives_the_same_numbers_and_charts_without_frames(view):
    scene = disc(40, round=9, phase=4)
    live, resting = VIEWS[view].draw(scene, RenderContext(dragging=True)), show(view, scene)
    assert (values(live.slider.now), len(live.slider.frames)) == (values(resting.slider.now), 0)
    for part in (lambda p: p.panels, lambda p: p.slider.now.traces, lambda p: p.slider.now.weights):
        assert wire.encode(part(live)) == wire.encode(part(resting))
    assert len({tuple(frame.traces) for frame in resting.slider.frames}) == 1


def test_a_pin_is_at_the_sliders_present_round():
    pin = action(show("margins", disc(60), round=3), "Pin this round")
    assert pin(disc(60, round=17)).settings.pinned_rounds == (5, 17)


def test_schapires_ten_opens_at_round_1_but_lessons_get_it_as_released():
    scene = with_preset(disc(30, hold_out=True), "Schapire's ten")
    assert values(show("vote", scene).slider.now)["Rule's error"] == "0.300"
    assert show("vote", TEN).slider.now.value == 3


def test_five_views_have_tabs():
    assert sum(view.has_tab for view in VIEWS.values()) == 5
