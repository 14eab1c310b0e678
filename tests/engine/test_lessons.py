import json
import re

import numpy as np
import pytest

import selviz
from selviz import InputError
from selviz.engine.progress import LessonProgress
from selviz.scene import Scene
from selviz.scene.challenges import judge
from selviz.scene.lesson import built_in, read_lesson
from selviz.scene.links import link, pack
from selviz.scene.presets import PRESETS, drawn
from selviz.views.context import RenderContext
from selviz.views.pages import controls_of, view_of
from tests.engine.browser import Tab

LESSONS = built_in()
STEPS = [(name, index) for name, lesson in LESSONS.items() for index in range(len(lesson.steps))]
ROW = [(0.4 + 0.4 * step, 5) for step in range(24)]
BOW = [(1, 2), (2.5, 4), (2.5, 6), (1, 8)]
HEPTAGON = [(5 + 4 * np.cos(a), 5 + 4 * np.sin(a)) for a in np.arange(7) * 2 * np.pi / 7]

# For each challenge: (positive, negative) points that solve it, and some that nearly do.
ATTEMPTS = {
    ("thresholds", 4): (([(5.2, 1)], [(4.9, 8)]), ([(5.5, 1)], [(4.9, 8)])),
    ("rectangles", 3): (
        ([(0.1, 0.1), (9.9, 9.8)], [(5, 9.9), (9.95, 5)]),
        ([(2, 2), (8, 8)], [(5, 9.9), (9.95, 5)]),
    ),
    ("lines", 5): (
        ([(4.8, 0), (4.8, 10)], [(5.2, 0), (5.2, 10)]),
        ([(4, 0), (4, 10)], [(6, 0), (6, 10)]),
    ),
    ("lines", 6): (
        (BOW, [(10 - x, y) for x, y in BOW]),
        ([*BOW, (0.5, 5)], [(10 - x, y) for x, y in BOW]),
    ),
    ("noise", 3): (([(2, 2), (8, 8)], [(2, 8), (8, 2)]), ([(2, 2), (8, 8)], [(5, 5), (8, 2)])),
    ("guarantees", 2): ((ROW[:3], ROW[-3:]), (ROW[:6:2], ROW[1:6:2])),
    ("adaboost", 4): ((ROW[::2], ROW[1::2]), (ROW[:4:2], ROW[1:4:2])),
    ("weak-learners", 3): ((ROW[:7:2], ROW[1:7:2]), (HEPTAGON[:4], HEPTAGON[4:])),
}


def test_there_are_enough_lessons_and_each_asks_for_a_prediction():
    assert len(LESSONS) >= 8
    assert all(any(step.answer for step in lesson.steps) for lesson in LESSONS.values())
    assert {(name, i) for name, i in STEPS if LESSONS[name].steps[i].goals} == set(ATTEMPTS)


@pytest.mark.parametrize(("name", "index"), ATTEMPTS)
def test_a_challenge_can_be_solved_and_can_be_failed(name, index):
    progress = LessonProgress(LESSONS[name], index)
    assert not all(
        result.met for result in judge(progress.goals, progress.start, progress.scene.data)
    )
    for points, solves in zip(ATTEMPTS[name, index], (True, False), strict=True):
        progress.workspace.on(progress.page).edit(
            progress.page, lambda s, points=points: s.with_data(drawn(*points))
        )
        assert (
            all(result.met for result in judge(progress.goals, progress.start, progress.scene.data))
            == solves
        )


@pytest.mark.parametrize(("name", "index"), STEPS)
def test_a_step_draws_and_its_answer_quotes_the_numbers_on_screen(name, index):
    progress = LessonProgress(LESSONS[name], index)
    progress.reveal()
    step, page, scene = progress.step, progress.page, progress.scene
    picture = view_of(page, scene).draw(scene, RenderContext())
    shown = [*(picture.slider.now.readouts if picture.slider else ()), *picture.readouts]
    assert shown
    assert set(re.findall(r"0\.\d+", step.answer or "")) <= {readout.value for readout in shown}


def at_step(name, index):
    tab = Tab("lessons")
    tab.engine.state.follow(LessonProgress(LESSONS[name], index))
    return tab.exchange({}).finish()


@pytest.mark.parametrize(("name", "index"), STEPS)
def test_all_that_a_step_lists_is_in_its_view(name, index):
    step = LESSONS[name].steps[index]
    page, start = step.opened()
    found = {kind: [] for kind in ("controls", "readouts", "layers", "panels", "curves")}
    for scene in (start, start.with_settings(**step.then))[: 1 + bool(step.then)]:
        picture = view_of(page, scene).draw(scene, RenderContext())
        for part in (picture, picture.board, picture.slider and picture.slider.now):
            found["readouts"] += [one.id or one.label for one in getattr(part, "readouts", ())]
            found["layers"] += [
                one.id or getattr(one, "name", "") for one in getattr(part, "layers", ())
            ]
        found["controls"] += [one.id for one in controls_of(page, scene)]
        found["controls"] += [picture.slider.setting] if picture.slider else []
        for panel in picture.panels:
            found["panels"].append(panel.id or panel.title)
            found["curves"] += [
                one.get(key, "") for one in getattr(panel, "traces", ()) for key in ("meta", "name")
            ]
    appear_later = ("page", "conflicting-points", "force")
    for kind, words in found.items():
        listed = getattr(step.show, kind)
        for start in () if isinstance(listed, bool) else listed:
            assert start in appear_later or any(one.startswith(start) for one in words), start


def test_the_first_reveal_brings_one_idea_and_nothing_else():
    tab = at_step("thresholds", 1).press("step:reveal")
    names = {layer.get("name") for layer in tab.parts["layers"]["layers"]} - {"", None}
    assert names == {"“I don't know”", "surely +", "surely −", "thresholds that fit", "this spot"}
    assert (tab.readouts, tab.controls, tab.parts["tools"], tab.notices) == ({}, {}, [], "")
    assert "panel0" not in tab.parts
    assert not tab.parts["board"]["editable"]


def test_a_step_that_lets_points_be_changed_shows_a_conflict():
    for name, index in STEPS:
        show = LESSONS[name].steps[index].show
        if {"draw", "flip"} & set(show.tools):
            assert show.layers is True or "conflicting-points" in show.layers, (name, index)


def test_a_control_that_a_step_names_is_out_of_the_sidebar():
    controls = at_step("risk", 3).controls
    assert {id: one["inHeading"] for id, one in controls.items()} == {"rejection_rule": True}


def test_a_student_drags_a_cut_of_their_own():
    tab = at_step("thresholds", 0)
    assert tab.readouts == {"Mistakes": "1", "At the gold spot": "+"}
    for cut, mistakes, label in ((5, "0", "+"), (6.5, "0", "−"), (8.5, "2", "−")):
        tab.stroke("handle", index=0, at=(cut, 5), zoom=1)
        assert tab.readouts == {"Mistakes": mistakes, "At the gold spot": label}
    assert tab.do("undo").readouts["Mistakes"] == "0"


def test_lessons_are_numbered_and_each_ends_with_what_was_learnt_and_leads_on():
    tab, names = at_step("tour", 8), list(LESSONS)
    assert tab.actions == ["page", "step:back", "lesson:chow", "step:finish"]
    assert tab.press("lesson:chow").parts["words"]["heading"] == "0. The reject option · 1/6"
    for number, name in enumerate(names[1:]):
        lesson = LESSONS[name]
        assert lesson.title.startswith(f"{number}. ")
        assert lesson.steps[-1].text.startswith("You learnt")
        assert ("Next: " in lesson.steps[-1].text) == bool(lesson.next) == (name != names[-1])


def test_the_tour_has_coverage_across_in_every_chart():
    tabs = [at_step("tour", index) for index in range(len(LESSONS["tour"].steps))]
    charts = [part for tab in tabs for part in tab.parts.values() if "figure" in (part or ())]
    layouts = [chart["figure"]["layout"] for chart in charts]
    titles = [[one[axis]["title"]["text"] for axis in ("xaxis", "yaxis")] for one in layouts]
    across = [x for x, y in titles if "posterior" not in y]
    assert len(across) == 4
    assert all(title.startswith("coverage") for title in across)
    assert tabs[0].parts["slider"]["now"]["readouts"][0]["meaning"].startswith("58 of")
    assert tabs[5].readouts["Coverage"] in tabs[5].parts["words"]["sentence"]


def test_a_page_visited_from_a_built_in_lesson_has_coverage_across():
    figure = Tab(query="lesson=disputed").go("risk-coverage").parts["panel0"]["figure"]
    assert figure["layout"]["xaxis"]["title"]["text"].startswith("coverage")


def test_work_kept_by_the_first_release_survives_a_rewording():
    work = pack("agreement", Scene(drawn([(5.2, 1)], [(4.9, 8)])))
    tab = Tab(shared={"work-34325146294abecd/selective/scene": work}, query="lesson=thresholds")
    for button in ("next", "reveal", "next", "next", "next"):
        tab.press(f"step:{button}")
    assert tab.notices.startswith("Solved!")


def test_the_gold_spots_have_the_labels_that_the_answers_give():
    labels = []
    for name, index in STEPS:
        if (step := LESSONS[name].steps[index]).mark:
            _, scene = step.opened()
            space = selviz.version_space(scene.data.X, scene.data.y, scene.settings.hypotheses)
            labels += space.predict([step.mark]).tolist()
    assert labels == [1, 0, 0, 1, 1, -1, 1, 0]


def test_a_thousand_rounds_overfit_only_with_noise():
    def test_errors(index):
        data = LESSONS["margins"].steps[index].opened()[1].data
        fresh, flips = data.source.draw(4000, 99), data.noise
        run = selviz.adaboost(data.X, data.y, 1000)
        assert run.history(data.X, data.y).errors[: 1000 if flips else 50].min() == 0
        return run.history(fresh, data.truth.predict(fresh)).errors

    clean, noisy = test_errors(0), test_errors(2)
    assert clean[-1] <= clean[99]
    assert noisy[-1] > noisy.min() + 0.03


def test_risk_falls_as_the_lessons_reject_band_widens():
    page, scene = LESSONS["margins"].steps[3].opened()
    frames = view_of(page, scene).draw(scene, RenderContext()).slider.frames
    risks = [float(frame.readouts[1].value) for frame in frames[::8]]
    assert risks == sorted(risks, reverse=True)
    assert risks[0] > 0.05 > risks[1]


@pytest.mark.parametrize(("name", "index"), [("guarantees", 2), ("weak-learners", 3)])
def test_stacking_points_solves_no_challenge(name, index):
    progress = LessonProgress(LESSONS[name], index)
    stacks = [(1, 1)] * 3, [(9 if name == "guarantees" else 1, 1)] * 4
    progress.workspace.on(progress.page).edit(
        progress.page, lambda scene: scene.with_data(drawn(*stacks))
    )
    assert not all(
        result.met for result in judge(progress.goals, progress.start, progress.scene.data)
    )


def lesson_file(**step):
    steps = [{"text": "Look."} | step]
    return json.dumps(
        {"format": "selviz-lesson", "version": 1, "title": "T", "steps": steps}
    ).encode()


def test_a_step_can_be_a_copied_link():
    address = link("http://localhost:8501", "boosting", PRESETS["Schapire's ten"]())
    page, scene = read_lesson(lesson_file(link=address, settings={"round": 2})).steps[0].opened()
    assert (page, scene.settings.learner, scene.settings.round) == ("boosting", "stump", 2)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"preset": "Moon"}, "Step 1.*Moons"),
        ({"link": "http://localhost/?scene=abc"}, "Step 1.*cut off"),
        ({"goals": [{"measure": "beauty"}]}, "coverage"),
        ({"then": {"sen": 3}}, "Step 1.*sen"),
        ({"own_rule": [1]}, "Step 1.*number of parameters"),
        ({"show": {"tools": ["pencil"]}}, "pencil"),
        ({"anser": "Yes."}, "anser"),
    ],
)
def test_a_slip_in_a_lesson_is_named(step, cause):
    with pytest.raises(InputError, match=cause):
        read_lesson(lesson_file(**step))


def test_a_slip_in_the_json_is_placed_by_line():
    with pytest.raises(InputError, match=r"trailing comma.*\(line 4\)"):
        read_lesson(b'{\n"format": "selviz-lesson",\n"version": 1,\n}')


def test_another_pages_sentence_is_not_numbered_as_a_step():
    tab = Tab(query="?lesson=tour")
    assert tab.go("boosting").parts["words"]["heading"] == "The tour (paused)"
    assert tab.press("step:return").parts["words"]["heading"] == "The tour · 1/9"
