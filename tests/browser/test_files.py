import io
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

ECHO = "label,probability,annot\n0,.05,0\n1,.9,1\n0,.3,1\n1,.62,0\n"
BLURRED = "blur_score,prediction,probability,correct\n6.1,0,.05,1\n4.2,1,.9,1\n7.7,0,.3,0\n"


@pytest.fixture
def tab(new_tab):
    """Tall enough that the sidebar need not scroll, which would close its menus."""
    return new_tab(viewport={"width": 1280, "height": 2200})


def upload(tab, **files):
    tab.sidebar.locator("input[type=file]").set_input_files(
        [
            {
                "name": name,
                "mimeType": "text/csv",
                "buffer": getattr(text, "encode", lambda t=text: t)(),
            }
            for name, text in files.items()
        ]
    )
    expect(tab.sidebar).to_contain_text(list(files)[-1])
    expect(tab.sidebar.get_by_test_id("stFileChip")).to_have_count(0)
    return tab.settle()


def test_an_exercise_can_be_typed_and_pasted_with_real_keys(tab):
    tab.open().press("Clear").panel("Table and window")
    area, keyboard = tab.page.get_by_label("The points, one a line"), tab.page.keyboard
    area.click()
    for key in re.findall(r"Tab|Enter|.", "1Tab3Tab-Enter2.125Tab4Tab+Enter5Tab6Tab0Enter"):
        keyboard.press(key, delay=20)
    data = tab.expect_points(3).scene().data
    assert (data.X.tolist(), data.y.tolist()) == ([[1, 3], [2.125, 4], [5, 6]], [-1, 1, -1])

    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.page.evaluate("navigator.clipboard.writeText('7\\t1\\t-1\\r\\n8, 2, +1\\r\\n')")
    keyboard.press("Control+v")
    assert tab.expect_points(5).scene().data.y.tolist() == [-1, 1, -1, -1, 1]

    # A half-typed row is named and kept, and so is a point drawn meanwhile.
    keyboard.type("9 9")
    tab.click(0.5, 0.9)
    area.blur()
    expect(tab.expect_points(6).sidebar).to_contain_text("Line 6, “9 9”, needs three things")
    area.focus()
    keyboard.type(" -\n")
    assert tab.expect_points(7).scene().data.X[5].tolist() == [9, 9]
    tab.press("Undo").press("Undo").expect_points(5)
    expect(area).to_have_value("1\t3\t−\n2.125\t4\t+\n5\t6\t−\n7\t1\t−\n8\t2\t+\n")


def test_two_files_that_need_columns_each_get_a_picker_that_follows_undo(tab):
    def pick(file, label, option):
        picker = tab.sidebar.locator("details", has_text=f"Columns of {file}")
        picker.get_by_role("combobox", name=label).click()
        tab.page.get_by_role("option", name=option, exact=True).click()
        return tab.settle().scene("scores").data.models

    upload(tab.open("scores"), echo=ECHO, blurred=BLURRED)
    expect(tab.sidebar.get_by_role("alert")).to_have_count(2)
    assert pick("echo", "True label", "annot")[0].correct.tolist() == [True, True, False, False]
    assert pick("blurred", "Confidence", "probability")[1].confidence.tolist() == [0.95, 0.9, 0.7]
    pick("blurred", "Confidence", "blur_score")
    picker = tab.press("Undo").sidebar.get_by_role("combobox", name="Confidence")
    expect(picker).to_have_value("probability")

    models = tab.type("Name of this model", "mine").scene("scores").data.models
    assert [model.name for model in models] == ["echo", "mine"] and not models[1].other_columns
    models = tab.switch("Share the other columns").scene("scores").data.models
    assert models[1].other_columns["blur_score"] == ["6.1", "4.2", "7.7"]


def test_a_test_set_belongs_to_its_training_file(tab):
    frame = pd.DataFrame({"x": [1, 3, 5], "y": [2, 4, 1], "label": [*"aba"], "weight": [1, 9, 2]})
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        frame.to_excel(writer, sheet_name="all", index=False)
        frame[:2].to_excel(writer, sheet_name="some", index=False)
    tab.open("boosting").panel("Your file")
    expect(upload(tab, first=book.getvalue()).sidebar).to_contain_text("“weight” is not used")
    tab.view("Test set").panel("Your file").panel("Your file")
    data = upload(tab, second=book.getvalue()).choose("Sheet", "some").scene("boosting").data
    assert (len(data.y), len(data.test.y), data.test_name) == (3, 2, "second")
    upload(tab.view("Points"), third="x,y,label\n1,1,a\n2,3,b\n")
    assert tab.expect_points(2).scene("boosting").data.test is None
    expect(tab.sidebar).to_contain_text("“second” belonged to the earlier points")
    expect(tab.press("Undo").expect_points(3).sidebar).not_to_contain_text("was removed")


@pytest.mark.parametrize(
    ("label", "confidence"),
    [
        ("Score of one class", [0.95, 0.9, 0.7, 0.6]),
        ("Confidence, as it is", [0.05, 0.9, 0.3, 0.6]),
    ],
)
def test_a_score_of_doubtful_kind_can_be_taken_either_way(tab, label, confidence):
    upload(tab.open("scores"), lone="p_positive,correct\n.05,1\n.9,1\n.3,0\n.6,0\n")
    (model,) = tab.choose(label, "p_positive").scene("scores").data.models
    assert model.confidence.tolist() == confidence
