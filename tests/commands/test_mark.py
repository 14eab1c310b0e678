import csv
import json
from pathlib import Path

import msgspec
import pytest

from selviz.commands import run_command
from selviz.scene.links import link
from selviz.scene.presets import drawn
from selviz.scene.stored import scene_file
from tests.engine.browser import Tab
from tests.engine.test_homework import HOMEWORK, MARKING, SCENE, draft, handed_in, student

RELEASED = Path(__file__).parents[1] / "scene/version_1/homework"


@pytest.fixture
def mark(tmp_path):
    """Marks the files given, and returns the exit status and the rows."""
    (tmp_path / "task.json").write_bytes(msgspec.json.encode(MARKING))
    (tmp_path / "in").mkdir()

    def run(*contents, task=tmp_path / "task.json", output=tmp_path / "marks.csv"):
        for number, content in enumerate(contents):
            (tmp_path / f"in/{number:02}.json").write_bytes(content)
        status = run_command("mark", [str(task), str(tmp_path / "in"), "-o", str(output)])
        lines = output.read_text("utf-8-sig").splitlines() if status < 2 else []
        return status, list(csv.DictReader(lines))

    return run


def edited(change, **answers):
    content = json.loads(handed_in(student(**answers)))
    change(content)
    return json.dumps(content).encode()


def test_each_item_gets_its_mark(mark):
    right, wrong = student(), student("Zoë 李", calls="+?", number="0.699", cut=6.5)
    status, (ada, zoe) = mark(handed_in(right), handed_in(wrong))
    assert status == 0
    assert list(ada.values())[1:] == [
        *("Ada", "marked", "5", "5", "", "coverage 0.95, points 3", "1"),
        *("−", "1", "don't know", "1", "+", "1", "0.7", "1", "They disagree."),
    ]
    marks = [value for name, value in zoe.items() if name.endswith("mark")]
    assert (zoe["name"], zoe["spot C"], marks) == ("Zoë 李", "", ["1", "0", "0", "1", "0", "0"])


def test_a_file_saved_again_by_an_editor_gets_the_same_marks(mark):
    content = handed_in(student("Zoë"))
    backwards = dict(reversed(json.loads(content).items()))
    _, (row, again) = mark(content, json.dumps(backwards, indent=2).encode("utf-8-sig"))
    assert again | {"file": ""} == row | {"file": ""}


def test_nothing_in_a_students_file_is_trusted(mark):
    def settings(content):
        return content["task"]["steps"][0]["settings"]

    def far_points(content):
        content["work"][0]["points"] = {"x": [-1, -2], "y": [5, 5], "labels": "+-"}

    def other_points(content):
        content["task"]["steps"][0]["data"]["points"]["labels"] = "++"

    _, rows = mark(
        edited(lambda content: settings(content).update(goals=[]), cut=6.5),
        edited(lambda content: content.update(mark=5), cut=6.5),
        edited(lambda content: content["work"][0].update(settings={"goals": []}), cut=6.5),
        edited(far_points),
        edited(other_points, calls="-++"),
    )
    assert [(row["status"], row["mark"]) for row in rows] == [
        ("another task", ""),
        ("damaged", ""),
        *[("marked", "4")] * 3,
    ]
    assert rows[2]["note"] == "3 files have this name."


def test_a_damaged_file_or_one_for_another_task_gets_a_row_that_says_so(mark):
    good = handed_in(student())
    other = draft().homework("agreement", SCENE.with_data(drawn([(8, 5)], [(4, 5)])))
    status, rows = mark(
        handed_in(Tab(scene=other).set("sheet:name", "Bo")),
        scene_file("agreement", HOMEWORK),
        good[:-40],
        b"",
        b"\x89PNG\xff",
        edited(lambda content: content.update(work=[])),
        edited(lambda content: content["work"][0]["points"].update(x=[1])),
        good,
    )
    assert status == 1
    statuses = ["another task", "not handed in", *["damaged"] * 5, "marked"]
    assert [row["status"] for row in rows] == statuses
    assert all(row["note"] and not row["mark"] for row in rows[:-1])


def test_names_and_answers_stay_text(mark):
    texts = ["=SUM(A1)", "@x", "\t+1+1", "007", "1/3", "12E5", 'a,"b"\n\x1b[2J']
    _, rows = mark(*(handed_in(student(text, number=text, words=text)) for text in texts))
    expected = ["'=SUM(A1)", "'@x", "'+1+1", "'007", "'1/3", "'12E5", 'a,"b" [2J']
    for column in ("name", "question 1", "question 2"):
        assert [row[column] for row in rows] == expected


def test_the_link_serves_as_the_task_but_marks_no_number(mark, capsys):
    _, (row,) = mark(handed_in(student()), task=link("http://localhost", "agreement", HOMEWORK))
    assert (row["mark"], row["out of"], row["question 1"]) == ("4", "4", "0.7")
    assert "Give the marking file" in capsys.readouterr().err


def test_a_students_file_is_no_task_and_no_work_is_overwritten(mark, tmp_path, capsys):
    content = handed_in(student())
    assert mark(content, task=tmp_path / "in/00.json")[0] == 2
    assert "a student's file" in capsys.readouterr().err
    assert mark(content, output=tmp_path / "in/00.json")[0] == 2
    assert (tmp_path / "in/00.json").read_bytes() == content


@pytest.mark.parametrize("task", ["thresholds", "blobs", "lesson"])
def test_files_handed_in_to_a_release_keep_their_marks(task, monkeypatch, capsys):
    monkeypatch.chdir(RELEASED / task)
    assert run_command("mark", ["marking.json", "in"]) == 0
    assert capsys.readouterr().out.replace("\\", "/") == Path("marks.csv").read_text("utf-8-sig")


def test_only_its_own_unchanged_output_is_replaced(mark, tmp_path):
    output, arguments = (
        tmp_path / "marks.csv",
        [str(tmp_path / name) for name in ("task.json", "in")],
    )
    assert mark(handed_in(student()))[0] == mark()[0] == 0
    typed = output.read_bytes() + b"Cy,4\n"
    output.write_bytes(typed)
    assert (mark()[0], output.read_bytes()) == (2, typed)
    assert run_command("mark", [*arguments, "-o", str(output), "--force"]) == 0
    assert b"Cy" not in output.read_bytes()


def test_patterns_are_expanded_and_hidden_or_empty_folders_get_no_row(mark, tmp_path, capsys):
    assert mark()[0] == 2
    for folder in ("in/.git", "in/nobody", "empty"):
        (tmp_path / folder).mkdir()
    (tmp_path / "in/.git/config").write_text("[core]")
    assert len(mark(handed_in(student()))[1]) == 1
    given = [str(tmp_path / name) for name in ("task.json", "*.json", "in/*.json", "empty")]
    assert run_command("mark", given) == 0
    assert len(capsys.readouterr().out.splitlines()) == 2
