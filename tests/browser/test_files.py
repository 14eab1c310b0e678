import re

import pytest
from playwright.sync_api import expect

from selviz.files.scores import FORMULAS
from selviz.scene.presets import PRESETS


@pytest.fixture
def tab(new_tab):
    """Tall enough that the sidebar need not scroll, which would close its menus."""
    return new_tab(viewport={"width": 1280, "height": 2200})


def upload(tab, **files):
    tab.sidebar.locator("input[type=file]").set_input_files(
        [
            {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
            for name, text in files.items()
        ]
    )
    expect(tab.sidebar).to_contain_text(list(files)[-1])
    expect(tab.sidebar.get_by_test_id("stFileChip")).to_have_count(0)
    return tab.settle()


def test_an_exercise_can_be_typed_and_pasted_with_real_keys(tab):
    tab.open().press("Clear").panel("Your points").view("Table")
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


def test_an_edit_is_shown_and_kept_with_no_enter(tab):
    area = tab.open(scene=PRESETS["Three points"]()).panel("Your points").view("Table").sidebar
    area.locator("textarea").click()
    tab.page.keyboard.press("Control+End")
    tab.page.keyboard.type("3 3 -")
    tab.expect_points(4).page.reload()
    tab.arrive("agreement").expect_points(4)


def test_a_question_is_answered_and_the_reading_changed_and_undone(tab):
    def confidence():
        return tab.scene("scores").data.models[0].confidence.tolist()

    upload(tab.open("scores"), lone="p_positive,correct\n.05,1\n.9,1\n.3,0\n.6,0\n")
    expect(tab.sidebar.get_by_role("table")).to_contain_text("0.95, right")
    tab.press("Read it this way")
    assert confidence() == [0.95, 0.9, 0.7, 0.6]
    tab.switch("Change how it is read").choose("What it is", FORMULAS["confidence"])
    assert confidence() == [0.05, 0.9, 0.3, 0.6]
    menu = tab.press("Undo").sidebar.get_by_role("combobox", name="What it is")
    expect(menu).to_have_value(FORMULAS["score"])


def test_points_from_a_file_and_a_pasted_test_set_that_takes_their_columns(tab):
    tab.open("boosting").panel("Your points")
    expect(upload(tab, broken="x,y,label\n1,2,a\n3,oops,b\n4,5,a\n").sidebar).to_contain_text(
        "line 3"
    )
    upload(tab.expect_points(120), train="u,v,label\n1,2,a\n3,4,b\n5,1,a\n")
    tab.switch("Change how it is read").choose("Positive class", "a")
    tab.view("Test set").switch("Paste instead")
    tab.page.get_by_label("Table to read").fill("label\tv\tu\nb\t3\t2\na\t1.5\t4\n")
    test = tab.press("Read").expect_points(3).scene("boosting").data.test
    assert (test.X.tolist(), test.y.tolist()) == ([[2, 3], [4, 1.5]], [-1, 1])

    tab.page.get_by_label("Table to read").fill("kg,cm,sex\n70,180,m\n60,165,f\n")
    expect(tab.press("Read").sidebar).to_contain_text("outside the window")
    assert tab.scene("boosting").data.test.X.tolist() == test.X.tolist()


def test_names_in_a_file_stay_text_in_the_sidebar(tab):
    names = [
        "www.a.org http://b.org c@d.org",
        "**b** :smile: $x$ ![i](/j)",
        "1. <i>k</i> `l` :red[m]",
    ]
    tab.open().panel("Your points")
    upload(tab, marked="\t".join(names) + "\n1\t2\t- a\n3\t4\t# b\n").switch(
        "Change how it is read"
    )
    for name in (*names, "- a", "# b"):
        expect(tab.sidebar.get_by_role("table")).to_contain_text(name)
    assert not tab.sidebar.get_by_role("table").locator("a, img, li, strong, code, h1").count()


def test_a_file_that_is_still_arriving_survives_a_change_of_view(tab):
    held = []
    tab.open("scores").page.route("**/upload_file/**", lambda route: held.append(route))
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"confidence,correct\n.9,1\n.8,0\n"}
    with tab.page.expect_request("**/upload_file/**"):
        tab.sidebar.locator("input[type=file]").set_input_files(file)
    tab.view("Certify")
    held[0].continue_()
    expect(tab.sidebar).to_contain_text("a.csv: Confidence is")


def test_forgetting_leaves_no_pasted_text_or_listed_file(tab):
    upload(tab.open("scores"), secret="confidence,correct\n.9,1\n").switch("Paste instead")
    tab.page.get_by_label("Table to read").fill("private words")
    tab.panel("Share and save").press("Forget everything").press("Forget it all")
    expect(tab.sidebar).not_to_contain_text("secret")
    expect(tab.switch("Paste instead").page.get_by_label("Table to read")).to_have_value("")
