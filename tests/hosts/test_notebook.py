import base64
import io
import json
import shutil
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import nbclient
import nbformat
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import selviz
from selviz.scene.links import read_link
from selviz.scene.pages import PAGES
from tests.browser.notebooks import private

ROOT = Path(__file__).parents[2]
RELEASED = json.loads((ROOT / "tests/scene/version_1/scenes.json").read_bytes())
POINTS = [(0, 0), (0, 2), (2, 1)]
PETS = pd.DataFrame({"height": [0, 0, 2], "weight": [0, 2, 1], "pet": ["dog", "dog", "cat"]})
END = {"type": "end"}


class View:
    """Speaks to a board as the stage does."""

    def __init__(self, board):
        self.board, self.count, self.parts = board, 0, {}
        board.send = self.receive
        self.say(opening={})

    def receive(self, content, buffers):
        self.edits, self.answer = content["edits"], json.loads(buffers[0])
        self.parts |= self.answer["parts"]

    def say(self, *events, **more):
        page = self.answer["status"]["page"] if events else ""
        numbered = [
            one | {"page": page, "number": self.count + i} for i, one in enumerate(events, 1)
        ]
        self.count += len(events)
        message = json.dumps({"client": "view", "events": numbered} | more)
        self.board._receive(self.board, {"message": message}, [])
        return self

    def control(self, id):
        return next(one for one in self.parts["controls"]["controls"] if one["id"] == id)


def add(x, y, label):
    return {"type": "add", "at": [x, y], "label": label, "zoom": 1}


@pytest.mark.parametrize(
    "labels",
    [
        [1, 1, 0],
        [1, 1, -1],
        [True, True, False],
        ["yes", "yes", "no"],
        [2.5, 2.5, 1.0],
        np.array([[7], [7], [3]], dtype=np.uint8),
        pd.Series(["b", "b", "a"], dtype="category"),
    ],
    ids=repr,
)
def test_drawn_points_come_back_in_the_labels_given(labels):
    board, given = selviz.board(POINTS, labels), np.ravel(labels)
    View(board).say(add(1.5, 0.5, -1), END, add(0.25, 1, 1), END)
    assert board.X.tolist() == [*map(list, POINTS), [1.5, 0.5], [0.25, 1]]
    assert board.y.tolist() == [*given, given[2], given[0]] and board.y.dtype == given.dtype


def test_points_of_one_class_keep_their_kind_of_label():
    board = selviz.board(POINTS, [True] * 3)
    assert repr(View(board).say(add(1, 1, -1), END).board.y[-2:].tolist()) == "[True, False]"


def test_it_keeps_copies_of_the_points():
    X = np.array(POINTS, dtype=float)
    board = selviz.board(X, [1, 1, 0])
    X[0], board.X[1] = 9, 9
    assert board.X.tolist() == list(map(list, POINTS))


def test_a_data_frame_names_the_axes_and_the_classes():
    for given in (PETS, "pet"), (PETS[["height", "weight"]], PETS.pet):
        shown = View(selviz.board(*given)).parts["board"]
        assert shown["axes"] == ["height", "weight"]
        assert {one["label"]: one["name"] for one in shown["classes"]} == {1: "dog", -1: "cat"}
    read = selviz.board(selviz.read_points(PETS.to_csv(index=False).encode()))
    assert read.y.tolist() == [1, 1, -1]


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_link_opens(name):
    token = RELEASED[name]["token"]
    (page, scene), board = read_link(token), selviz.board(f"http://localhost:8501/?scene={token}")
    assert board._engine.state.page == page
    assert board._engine.state.scene.settings == scene.settings
    assert np.array_equal(board._engine.state.scene.data.X, scene.data.X)


def test_every_page_and_a_lesson_open_with_their_controls():
    for page in PAGES:
        view = View(selviz.board(page=page))
        assert view.answer["status"]["page"] == page and view.parts["controls"]["pages"]
    assert View(selviz.board("localhost:8501/?lesson=lines")).parts["words"]["heading"]


def test_settings_reach_the_page():
    board = selviz.board(page="boosting", view="margins", rounds=np.int64(7), window=(0, 0, 20, 9))
    view = View(board)
    assert (view.control("boosting_view")["value"], view.control("rounds")["value"]) == (
        "margins",
        7,
    )
    assert view.parts["board"]["window"] == [0, 0, 20, 9] and not view.answer["status"]["canUndo"]


def test_observers_hear_of_each_edit_once_and_not_of_a_drag_or_a_setting():
    board, heard = selviz.board(POINTS, [1, 1, 0]), []
    board.observe(lambda change: heard.append((change.old.tolist(), change.new.tolist())), "y")
    view = View(board).say(add(1, 1, -1))
    view.say({"type": "move", "start": None, "at": [2, 2], "reach": [1, 1], "zoom": 1})
    assert (heard, view.edits, board.X[-1].tolist()) == ([], 0, [2, 2])
    view.say(END).say({"type": "snap"}).say({"type": "undo"})
    assert heard == [([1, 1, 0], [1, 1, 0, 0]), ([1, 1, 0, 0], [1, 1, 0])] and view.edits == 2


def test_assigning_points_redraws_and_can_be_undone():
    board, heard = selviz.board(POINTS, [1, 1, 0]), []
    board.observe(lambda change: heard.append(change.new[1].tolist()), "points")
    view = View(board)
    window = view.parts["board"]["window"]
    board.points = POINTS[:2], [1, 1]
    assert view.parts["layers"]["count"] == 2 and view.edits == 0
    view.say(add(0, 1, -1), END)
    board.points = np.multiply(POINTS, 100), ["b", "b", "a"]
    assert view.parts["board"]["window"][2] > 200
    view.say({"type": "undo"}, {"type": "undo"}, {"type": "undo"})
    assert heard == [[1, 1], [1, 1, 0], ["b", "b", "a"], [1, 1, 0]]
    assert view.parts["board"]["window"] == window
    board.points = [], []
    assert board.X.shape == (0, 2) and view.say(add(1, 1, -1), END).board.y.tolist() == [0]


def test_a_callback_may_assign_points():
    board = selviz.board(POINTS, [1, 1, 0])

    def keep_three(_):
        board.points = board.X[-3:], board.y[-3:]

    board.observe(keep_three, "points")
    view = View(board).say(add(1, 1, -1), END)
    assert board.y.tolist() == [1, 0, 0] and view.parts["layers"]["count"] == 3


def test_the_drawing_goes_along_from_page_to_page():
    view = View(selviz.board(POINTS, [1, 1, 0]))
    for count, page in enumerate(["boosting", "models", "agreement"], 4):
        view.say(add(count / 4, 1, -1), END, {"type": "visit", "to": "guarantees"})
        assert len(view.board.y) == count
        assert view.say({"type": "visit", "to": page}).parts["layers"]["count"] == count


def test_a_cell_and_the_browser_may_change_the_points_at_once():
    view = View(board := selviz.board(POINTS, [1, 1, 0]))
    clicks = threading.Thread(target=lambda: [view.say(add(2, 2, -1), END) for _ in range(30)])
    clicks.start()
    for count in range(30):
        board.points = np.add(POINTS, count), [1, 1, 0]
    clicks.join()
    assert view.parts["layers"]["count"] == len(board.y)


def test_a_pipeline_is_fitted_to_the_users_own_labels_and_columns():
    X, y = make_moons(80, noise=0.3, random_state=0)
    frame, fitted = pd.DataFrame(X, columns=["u", "v"]).assign(pet=np.where(y, "dog", "cat")), []
    by_name = make_column_transformer((StandardScaler(), ["v"]))
    model = make_pipeline(by_name, LogisticRegression(class_weight={"cat": 1, "dog": 3}))

    def confidence(clone, Q):
        fitted.append(clone)
        return clone.predict_proba(Q).max(axis=1)

    board = selviz.board(frame, "pet", model=model, confidence=confidence, share_answered=1.0)
    picture = board.picture
    held = frame[picture.board.hollow]
    risk = next(one.value for one in picture.slider.now.readouts if one.label == "Risk")
    assert float(risk) == pytest.approx(1 - fitted[-1].score(held, held.pet), abs=5e-4)
    assert fitted[-1].classes_.tolist() == ["cat", "dog"] and not hasattr(model, "classes_")
    view = View(board)
    assert view.control("classifier")["value"] == "own"
    view.say({"type": "set", "id": "classifier", "value": "svm"})
    assert view.control("classifier")["value"] == "svm" and view.control("svm_gamma")


def test_a_models_own_error_is_shown_over_the_points():
    picture = selviz.board(model=SVC(C=-1)).picture
    assert "'C' parameter of SVC" in picture.notices[0].text and len(picture.board.data.y)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"X": POINTS}, "both the points X and their labels"),
        ({"X": PETS}, "y may name a column"),
        ({"X": PETS, "y": "kind"}, "has the columns"),
        ({"X": PETS.assign(age=1), "y": "pet"}, "must have two columns"),
        ({"X": POINTS, "y": [0, 1, 2]}, "two different labels"),
        ({"X": POINTS, "y": [0, 1]}, "one label for each"),
        ({"X": np.eye(3), "y": [0, 1, 1]}, r"shape \(m, 2\)"),
        ({"X": POINTS, "y": [0, 1, 1], "page": "scores"}, "has no points"),
        ({"X": "points.csv"}, "read_points"),
        ({"X": "http://localhost:8501/?scene=eNo1"}, "cut off"),
        ({"page": "home"}, "one of agreement"),
        ({"view": "vote"}, "one of regions"),
        ({"round_count": 3}, "no setting named"),
        ({"rounds": -3}, "must be from"),
        ({"height": "tall"}, "whole number"),
        ({"model": SVC}, r"such as SVC\(\)"),
        ({"confidence": abs}, "needs a model"),
        ({"model": SVC(), "confidence": 0.9}, "must be a function"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(selviz.InputError, match=cause):
        selviz.board(**arguments)


def test_a_refused_assignment_changes_nothing():
    board = selviz.board(POINTS, ["b", "b", "a"])
    for points in POINTS, (POINTS, [1, 2, 3]), ([(0, np.nan)], [1]), (POINTS, None):
        with pytest.raises(selviz.InputError):
            board.points = points
    with pytest.raises(selviz.InputError, match=r"board\.points = X, y"):
        board.X = POINTS
    assert board.y.tolist() == ["b", "b", "a"]


def test_the_example_runs_from_a_wheel_and_is_saved_with_pictures(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site := tmp_path / "site")
    for name, value in private(tmp_path, site).items():
        monkeypatch.setenv(name, value)
    example = shutil.copy(ROOT / "examples/model-to-rule.ipynb", tmp_path)
    notebook = nbformat.read(example, 4)
    notebook.cells.append(nbformat.v4.new_code_cell("print(selviz.__file__)"))
    nbclient.execute(notebook, cwd=tmp_path, timeout=120)

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    table, certified, figure, widget, still, where = outputs
    assert where.text.startswith(str(site)) and (site / "selviz/py.typed").exists()
    assert widget.data["text/plain"] == "<board: scores, 3 models>"
    assert "AURC" in table.data["text/plain"] and "<Certificate" in certified.data["text/plain"]
    assert (tmp_path / "scores.html").read_text("utf-8").startswith("<!doctype html>")
    for output in still, figure:
        picture = Image.open(io.BytesIO(base64.b64decode(output.data["image/png"])))
        assert len(picture.getcolors(10**6)) > 100
    assert (tmp_path / "risk-coverage.pdf").read_bytes().startswith(b"%PDF")
    # The widget's state is saved too. With plotly.js it would be several megabytes.
    assert len(nbformat.writes(notebook)) < 600_000 and notebook.metadata.widgets


ROWS = pd.DataFrame({"text": ["secret one", "two", None], "y": [1, 0, 0]}, index=[7, 3, 5])
SCORES = selviz.Scores.from_probabilities([0.9, 0.6, 0.2], ROWS.y)


def test_rows_follow_the_ids_of_the_scores_or_are_refused():
    mistakes = selviz.board(scores={"net": SCORES}, rows=ROWS[::-1]).picture.panels[2]
    assert mistakes.columns["“text”"] == ["two"]
    for rows, cause in ((ROWS.rename(index={7: 8}), "index"), (pd.DataFrame({"a": [1]}), "1 rows")):
        with pytest.raises(selviz.InputError, match=cause):
            selviz.board(scores=SCORES, rows=rows)


def test_more_than_two_columns_are_pointed_to_scores():
    for given in ((np.eye(3), [0, 1, 1]), (PETS.assign(age=1), "pet")):
        with pytest.raises(selviz.InputError, match="scores="):
            selviz.board(*given)


def test_a_saved_page_holds_only_the_columns_asked_for_and_replaces_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr("selviz.hosts.notebook.widget.single_page", lambda held, *_: held.decode())
    board, page = selviz.board(scores=SCORES, rows=ROWS), tmp_path / "page.html"
    for columns, is_held in ((False, False), (["truth"], False), ("text", True), (True, True)):
        board.save(page, columns=columns)
        assert ("secret" in page.read_text("utf-8")) == is_held
    page.write_text("mine")
    with pytest.raises(selviz.InputError, match="would be lost"):
        board.save(page)
    with pytest.raises(selviz.InputError, match="your model"):
        selviz.board(model=SVC()).save(tmp_path / "other.html")


def test_the_panels_keep_the_points_and_their_labels_right():
    view = View(board := selviz.board(PETS, "pet"))

    def choose(id, value):
        view.say({"type": "set", "id": id, "value": value})

    choose("points", True)
    choose("points:way", "Table")
    choose("points:typed", "0, 0, dog\n0, 2, dog\n2, 1, cat\n3, 1, cat")
    assert board.y.tolist() == ["dog", "dog", "cat", "cat"] and board.X[3].tolist() == [3, 1]
    choose("points:way", "Sample")
    choose("points:new", None)
    assert board.X.shape == (30, 2) and set(board.y) == {"cat", "dog"}
    content = base64.b64encode(b"x,y,label\n1,2,owl\n3,4,bat\n5,7,owl").decode()
    view.say({"type": "open", "id": "", "name": "birds.csv", "content": content})
    assert board.y.tolist() == [1, -1, 1] and view.edits == 3
