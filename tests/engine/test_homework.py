import json
import zlib
from base64 import urlsafe_b64decode
from fractions import Fraction

import msgspec
import pytest

from selviz import InputError
from selviz.engine.draft import Draft, DraftQuestion
from selviz.engine.opening import open_document
from selviz.engine.state import State
from selviz.picture.layers import Text
from selviz.scene import Scene
from selviz.scene.gradebook import Gradebook
from selviz.scene.homework import read_hand_in
from selviz.scene.links import pack
from selviz.scene.marks import Marker, right_calls, total
from selviz.scene.presets import PRESETS, drawn
from selviz.scene.questions import typed_number
from selviz.scene.stored import read_scene_file
from tests.engine.browser import Tab

# Thresholds from 4 to 7 fit, so the spots are −, disputed and +.
SCENE = Scene(drawn([(7, 5)], [(4, 5)])).with_settings(
    hypotheses="thresholds", spots=[(1, 1), (5, 8), (9, 2)]
)
SECRET = 0.7123


def draft():
    questions = [
        DraftQuestion("number", "Coverage?", SECRET, 0.0123),
        DraftQuestion("sentence", "Why?"),
    ]
    return Draft(
        "Do it.", goals={"coverage": (0.9, None), "points": (None, 4.0)}, questions=questions
    )


HOMEWORK = draft().homework("agreement", SCENE)
MARKING = draft().homework_marking("agreement", SCENE)


def student(name="Ada", calls="-?+", number="0.7", words="They disagree.", cut=4.5, **options):
    tab = Tab(scene=HOMEWORK, **options).add(cut, 1)
    for spot, call in zip("ABC", calls, strict=False):
        tab.set(f"sheet:calls:{spot}", call)
    return tab.set("sheet:answers:1", number).set("sheet:answers:2", words).set("sheet:name", name)


def handed_in(tab):
    return tab.press("sheet:hand-in").effects[-1]["text"].encode()


def rows(tab, field="value"):
    return [row[field] for row in tab.parts["sheet"]["rows"]]


def opened(content, tab=None, marking=None):
    tab = tab or Tab()
    tab.engine.state.class_work.book = marking and Gradebook(marking)
    open_document(tab.engine.state, content)
    return tab.exchange({}).finish()


def test_no_right_answer_reaches_the_student():
    tab = student()
    link = zlib.decompress(urlsafe_b64decode(pack("agreement", HOMEWORK) + "==")).decode()
    for text in (link, json.dumps(tab.parts), handed_in(tab).decode()):
        assert str(SECRET) not in text
        assert "surely" not in text
    assert set(tab.readouts.values()) == {"?"}
    assert set(rows(tab, "right")) == {None}


def test_a_marking_file_cannot_be_opened_as_what_is_published_or_served():
    with pytest.raises(InputError, match="not for students"):
        open_document(State(), msgspec.json.encode(MARKING))


def test_answers_outlast_the_tab_and_the_name_does_not():
    browser, answers = {}, ["-", "?", "+", "0.7", "They disagree."]
    tab = student(shared=browser)
    assert rows(tab.load()) == [*answers, "Ada"]
    assert "sheet" not in tab.press("step:leave").load().parts
    assert rows(tab.load(scene=HOMEWORK)) == [*answers, "Ada"]
    assert rows(Tab(scene=HOMEWORK, shared=browser)) == [*answers, ""]
    assert "Ada" not in json.dumps(browser)
    assert set(rows(tab.do("forget").load(scene=HOMEWORK))) == {""}


def test_handing_in_needs_a_name_and_a_bad_answer_loses_nothing():
    tab = student(name=" ")
    assert "Type your name" in tab.press("sheet:hand-in").notices
    assert "cannot be kept" in tab.set("sheet:calls:A", "maybe").notices
    assert "cannot be kept" in tab.set("sheet:answers:2", "x" * 1001).notices
    assert rows(tab.set("sheet:answers:9", "none such"))[:5] == [*"-?+", "0.7", "They disagree."]
    assert not tab.effects


def test_handed_in_work_opens_with_its_task_and_verdict_and_leaves_ones_own_alone():
    content, mine = handed_in(student(calls="-++")), student("Me", number="1", cut=6)
    tab = opened(content, mine)
    for _ in range(2):
        assert (tab.points, tab.parts["words"]["sentence"]) == (3, "Do it.")
        assert "Handed in by Ada. 3 of 4 right." in tab.notices
        assert "Solved!" in tab.notices
        assert rows(tab, "right") == [True, False, True, None, None]
        assert rows(tab.set("sheet:calls:B", "?"))[:4] == ["-", "+", "+", "0.7"]
        tab.load()
    assert "4 of 5 right. Answers left to the lecturer: 1. Marked against your own" in (
        opened(content, tab, MARKING).notices
    )
    assert "4 of 5 right" in tab.load().notices
    assert rows(tab.load(scene=HOMEWORK))[3] == "1"
    assert tab.scene.data.X[-1].tolist() == [6, 1]


def test_work_carried_over_in_a_scene_file_is_still_the_same_task():
    saved = student().set("share:file:selviz-scene.json").effects[-1]["text"].encode()
    content = handed_in(opened(saved).set("sheet:name", "Ada"))
    assert "Marked against your own task" in opened(content, marking=MARKING).notices
    assert Marker(MARKING).marks(read_hand_in(content).work)[0][0].right


def test_spots_are_marked_by_clicks_and_stay_out_of_ordinary_files():
    tab = Tab()
    tab.engine.state.panel = "homework"
    for at in ((1, 1), (5, 5), (9, 9), (5.1, 5)):
        tab.exchange({}).stroke("tap", at=at, zoom=1)
    assert (tab.scene.settings.spots, tab.points) == (((1, 1), (9, 9)), 12)
    assert len(tab.do("undo").load().scene.settings.spots) == 3
    saved = tab.set("share:file:selviz-scene.json").effects[-1]["text"].encode()
    assert not read_scene_file(saved)[1].settings.is_homework
    assert not tab.engine.state.lesson


def test_a_lesson_of_ones_own_survives_a_reload_and_is_handed_in_whole():
    tab, mine = Tab(), draft()
    tab.engine.state.backup.draft = mine
    mine.add_step("agreement", SCENE, uploaded=False)
    mine.task, mine.answer = "How many rounds?", "Three."
    mine.questions = [DraftQuestion("number", "Rounds?", 3.0)]
    mine.add_step("boosting", PRESETS["Schapire's ten"](), uploaded=False)
    kept = Tab(shared=tab.exchange({}).shared).engine.state.backup.draft
    assert msgspec.json.encode(kept) == msgspec.json.encode(mine)

    pupil = opened(msgspec.json.encode(kept.lesson())).add(4.5, 1).set("sheet:calls:A", "-")
    assert "name" not in rows(pupil, "kind")
    pupil.press("step:next").set("sheet:answers:1", "3").set("sheet:name", "Bo").load()
    content = handed_in(pupil)
    assert total(Marker(kept.lesson_marking()).marks(read_hand_in(content).work)) == (3, 6)
    assert rows(opened(content).press("step:next")) == ["3"]


def test_an_empty_form_in_another_tab_leaves_the_draft_alone():
    first = Tab()
    second = Tab(shared=first.shared)
    for tab, task, kept in ((first, "Look.", "Look."), (second, "", "Look."), (first, "", "")):
        tab.engine.state.backup.draft = Draft(task)
        assert Tab(shared=tab.exchange({}).shared).engine.state.backup.draft.task == kept


def test_a_draft_that_holds_an_upload_ends_with_the_tab():
    tab, mine = Tab(), Draft("Look.")
    tab.engine.state.backup.draft = mine
    mine.add_step("agreement", SCENE, uploaded=True)
    assert "draft" not in tab.exchange({}).shared
    assert tab.load().engine.state.backup.draft.steps


@pytest.mark.parametrize(
    ("mine", "scene", "cause"),
    [
        (Draft(), PRESETS["XOR"](), "Write a task"),
        (Draft(), PRESETS["XOR"]().with_settings(spots=[(1, 1)]), "No line fits"),
        (Draft(goals={"coverage": (90, None)}), SCENE, "cannot be met"),
        (Draft(goals={"points": (None, None)}), SCENE, "a least or a most"),
        (Draft(goals={"points": (1, None)}), PRESETS["Circles"](), "up to 100 points"),
        (Draft(questions=[DraftQuestion("number")]), SCENE, "no words"),
        (Draft(questions=[DraftQuestion("number", "How many?")]), SCENE, "its right answer"),
        (Draft(goals={"coverage": (0.7, None), "points": (2, 2)}), SCENE, "goals already"),
    ],
)
def test_homework_that_could_not_be_marked_is_refused_when_it_is_set(mine, scene, cause):
    with pytest.raises(InputError, match=cause):
        mine.homework("agreement", scene)


def test_spots_are_shown_only_among_the_points_that_they_are_marked_on():
    def shown():
        return tab.points, "spots" in json.dumps(tab.parts["layers"])

    tab = Tab(scene=HOMEWORK).set("sheet:calls:A", "-")
    assert shown() == (2, True)
    tab.add(5.5, 1)
    assert shown() == (3, False)
    tab.press("sheet:spots")
    assert (shown(), tab.parts["board"]["editable"]) == ((2, True), False)
    tab.press("sheet:spots").add(6, 1).set("sheet:calls:B", "?")
    assert shown() == (2, True)
    tab.do("undo")
    assert shown() == (3, False)


def test_a_goal_neither_renames_a_readout_nor_shows_a_hidden_number():
    mine, blobs = Draft("More.", goals={"coverage": (0.5, None)}), PRESETS["Separable blobs"]()
    tab = Tab(scene=mine.homework("agreement", blobs))
    assert tab.readouts["Coverage"] == "0.706"
    assert tab.notices.startswith("Not yet. ✗ share of the window answered: 0.306 (at least 0.5).")
    mine.hidden = ["numbers"]
    tab = Tab(scene=mine.homework("agreement", blobs))
    assert tab.notices == "Not yet. ✗ share of the window answered (at least 0.5)."


def two_steps(first="Do it."):
    mine = draft()
    mine.task = first
    mine.add_step("agreement", SCENE, uploaded=False)
    mine.task, mine.questions = "How many rounds?", [DraftQuestion("number", "Rounds?", 3.0)]
    mine.add_step("boosting", PRESETS["Schapire's ten"](), uploaded=False)
    return msgspec.json.encode(mine.lesson())


def test_blanks_on_every_step_are_counted_and_finish_warns():
    tab = opened(two_steps()).set("sheet:calls:A", "-").press("step:next")
    assert tab.parts["sheet"]["note"].endswith("Not answered yet: 6, on steps 1, 2.")
    tab.press("step:back").add(4.5, 1).press("step:next").set("sheet:answers:1", "3")
    assert tab.parts["sheet"]["note"].endswith("Not answered yet: 4, on step 1.")
    assert "Press “Hand in” first" in tab.press("step:finish").notices
    assert not tab.parts["words"]["steps"][-1].get("key")
    assert tab.press("step:finish").page == "lessons"
    handed_in(opened(two_steps(), tab).press("step:next").set("sheet:name", "Ada"))
    assert tab.press("step:finish").page == "lessons"
    handed_in(opened(two_steps(), tab).press("step:next"))
    assert "Press “Hand in” first" in tab.add(5, 5).press("step:finish").notices


def test_a_reload_with_the_homework_in_the_address_keeps_the_step_and_undo():
    query = f"scene={pack('agreement', two_steps())}"
    tab = Tab(query=query).press("step:next").add(5, 5).add(6, 6).load(query=query)
    assert (tab.page, tab.points, tab.do("undo").points) == ("boosting", 12, 11)


def test_work_follows_a_task_that_is_reworded():
    browser, mine = {}, draft()
    student(shared=browser)
    mine.task, mine.questions = "Do it now.", [DraftQuestion("sentence", "How?"), *mine.questions]
    again = mine.homework("agreement", SCENE.with_settings(spots=[(5, 8), (9, 3), (1, 1)]))
    tab = Tab(scene=again, shared=browser)
    for _ in range(2):
        assert (tab.points, rows(tab)) == (3, ["?", "", "-", "", "0.7", "They disagree.", ""])
        assert tab.parts["words"]["sentence"] == "Do it now."
        assert "This task has changed" in tab.notices
        tab.load()
    tab.set("sheet:answers:1", "So.")
    assert "changed" not in Tab(scene=again, shared=browser).notices
    mine.task = "Do it, now."
    latest = mine.homework("agreement", SCENE)
    assert rows(Tab(scene=latest, shared=browser))[3] == "So."


def test_work_follows_a_reworded_step_but_no_other_task():
    first = opened(two_steps()).add(4.5, 1).set("sheet:calls:A", "-")
    tab = opened(two_steps("Do it now."), Tab(shared=first.shared))
    assert (tab.points, rows(tab)[0], "has changed" in tab.notices) == (3, "-", True)
    tab = opened(two_steps("Week 2: cover the window."), Tab(shared=first.shared))
    assert (tab.points, rows(tab)[0], "has changed" in tab.notices) == (2, "", False)


def test_unfinished_work_is_saved_and_opened_in_another_browser():
    saved = student().press("sheet:save").effects[-1]["text"]
    tab = Tab(scene=HOMEWORK).add(6, 6).set("sheet:answers:1", "0.2").give("", saved)
    assert rows(tab) == [*"-?+", "0.7", "They disagree.", "Ada"]
    assert set(rows(tab, "right")) == {None}
    assert total(Marker(MARKING).marks(read_hand_in(handed_in(tab)).work)) == (5, 5)
    assert rows(Tab(scene=HOMEWORK, shared=tab.shared))[3] == "0.7"
    assert rows(tab.do("undo"))[3] == "0.2"
    assert tab.do("undo").scene.data.X[-1].tolist() == [6, 6]

    tab = opened(two_steps()).add(4.5, 1).press("step:next").set("sheet:answers:1", "3")
    saved = tab.press("sheet:save").effects[-1]["text"]
    tab = opened(two_steps("Do it now.")).set("sheet:calls:C", "+").give("", saved)
    assert (tab.parts["words"]["sentence"], tab.points) == ("Do it now.", 3)
    assert rows(tab.press("step:next"))[0] == "3"


def test_open_saved_work_continues_from_a_handed_in_file_and_tells_no_verdict():
    tab = Tab(scene=HOMEWORK).give("sheet:open", handed_in(student(calls="+++")))
    assert (rows(tab.set("sheet:calls:A", "-"))[:3], set(rows(tab, "right"))) == ([*"-++"], {None})
    assert "cannot be opened" in tab.give("sheet:open", "x,y,label\n1,2,+\n3,4,-").notices
    assert (len(tab.scene.data.y), rows(tab)[-1]) == (3, "Ada")


def test_no_words_cover_a_spot_while_it_is_set():
    tab = Tab().set("homework", True)

    def words():
        return {one.text: one.at for one in tab.engine.picture().board.layers if type(one) is Text}

    tab.stroke("tap", at=words()["surely +"], zoom=1)
    assert {"A", "surely +", "surely −"} & words().keys() == {"A", "surely −"}


def test_the_right_calls_are_those_of_every_threshold_that_fits():
    assert right_calls(SCENE) == {"A": "-", "B": "?", "C": "+"}


@pytest.mark.parametrize("text", ["0.25", " .25 ", "0,25", "0,250", "25%", "25 %", "1/4", "2.5E-1"])
def test_a_number_may_be_typed_in_any_usual_way(text):
    assert typed_number(text) == Fraction(1, 4) == -typed_number(f"−{text.strip()}")


@pytest.mark.parametrize("text", ["", "about 3", "1,200", "1/0", "nan", "1e999", "9" * 5000])
def test_what_is_no_number_or_could_be_two_is_refused(text):
    with pytest.raises(InputError):
        typed_number(text)
