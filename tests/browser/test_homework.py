import csv
import json

from playwright.sync_api import expect

from selviz.commands import run_command
from selviz.scene import Scene
from selviz.scene.links import pack
from selviz.scene.presets import PRESETS, drawn
from tests.engine.test_homework import HOMEWORK


def write(tab, label, text):
    field = tab.page.get_by_role("textbox", name=label)
    field.fill(text)
    field.blur()
    return tab.settle()


def test_homework_is_set_answered_handed_in_and_marked(new_tab, tmp_path):
    scene = Scene(drawn([(7, 5)], [(4, 5)])).with_settings(hypotheses="thresholds")
    lecturer = new_tab().open(scene=scene).panel("Set homework").press("Mark a spot")
    for across in (0.2, 0.55):
        lecturer.click(across, 0.8)
        lecturer.settle()
    write(lecturer, "Task", "Call <b>both</b> spots.").press("Ask for a number")
    write(lecturer, "Question 1", "What is the coverage?").type("Right answer", 0.7)
    lecturer.choose("Goals for the drawing", "Points").page.keyboard.press("Escape")
    lecturer.type("At least", 3).page.reload()
    lecturer.arrive("agreement").panel("Set homework").press("Ask for a sentence")
    write(lecturer, "Question 2", "Why?").press("Copy homework link")
    address = lecturer.sidebar.locator("code", has_text="?scene=").inner_text()
    marking = lecturer.download("Marking file")

    student = new_tab()
    student.page.goto(address)
    student.arrive("agreement").press("Spot A: −").press("Spot B: +").click(0.9, 0.1)
    student.page.get_by_label("What is the coverage?").press_sequentially("70%")
    student.page.get_by_label("Why?").press_sequentially("Zed plus: no keys fire")
    student.page.get_by_label("Your name").press_sequentially("Ada")
    student.settle().page.reload()
    expect(student.arrive("agreement").expect_points(3).stage).to_contain_text("Read as 0.7.")
    handed_in = student.download("Hand in")

    marks = tmp_path / "marks.csv"
    assert run_command("mark", [str(marking), str(handed_in), "-o", str(marks)]) == 0
    (row,) = csv.DictReader(marks.read_text("utf-8-sig").splitlines())
    assert (row["name"], row["mark"], row["out of"]) == ("Ada", "3", "4")
    assert row["question 2"] == "Zed plus: no keys fire"

    uploads = (
        lecturer.go("Lessons", "lessons").panel("Mark").sidebar.locator("details input[type=file]")
    )
    uploads.first.set_input_files(marking)
    expect(lecturer.sidebar).to_contain_text("Marking against")
    lecturer.settle()
    uploads.last.set_input_files([handed_in, marks])
    expect(lecturer.stage.get_by_role("row", name="Ada")).to_contain_text("3 of 4")
    lecturer.settle().choose("Open one student", handed_in.name).arrive("agreement")
    expect(lecturer.stage).to_contain_text("Handed in by Ada. 3 of 4 right.")
    expect(lecturer.expect_points(3).stage).to_contain_text("Call <b>both</b> spots.")
    saved = lecturer.press("Back to the marks").arrive("lessons").download("Save the marks (CSV)")
    table = {
        one["status"]: one for one in csv.DictReader(saved.read_text("utf-8-sig").splitlines())
    }
    assert (table["marked"] | {"file": ""}, len(table)) == (row | {"file": ""}, 2)


def test_work_in_two_tabs_is_kept_and_can_be_saved_for_later(new_tab):
    older = new_tab().open(scene=HOMEWORK)
    newer = older.beside().open()
    newer.click(0.9, 0.1)
    write(newer.expect_points(13).open(scene=HOMEWORK), "Why?", "Newer.").page.close()
    write(older, "Coverage?", "0.7")
    expect(older.page.get_by_label("Why?")).to_have_value("Newer.")
    saved = older.download("Save for later")
    write(older, "Why?", "Worse.").stage.locator(".sv-sheet [type=file]").set_input_files(saved)
    expect(older.page.get_by_label("Why?")).to_have_value("Newer.")

    older.press("Leave").expect_points(12).view("Probe").view("Regions").press("Clear")
    expect(older.stage).to_contain_text("another tab")
    older.settle().beside().open().press("Undo").expect_points(12).press("Undo").expect_points(13)


def test_in_a_frame_links_lead_to_the_app_and_a_reload_keeps_the_drawing(tab):
    outer = """<iframe style="width: 1240px; height: 690px"></iframe>
        <script>document.querySelector("iframe").src = "/" + location.search</script>"""
    tab.page.route("**/course*", lambda route: route.fulfill(body=outer, content_type="text/html"))
    tab.page.goto(f"{tab.url}/course?scene={pack('agreement', PRESETS['XOR']())}")
    frame = tab.page.frame_locator("iframe")
    board = frame.get_by_test_id("board")
    expect(board).to_have_attribute("data-points", "4")
    board.click(position={"x": 40, "y": 40})
    expect(board).to_have_attribute("data-points", "5")
    frame.locator("summary", has_text="Share and save").click()
    frame.get_by_role("button", name="Copy link").click()
    expect(frame.locator("code", has_text="?scene=")).to_contain_text(f"{tab.url}/?scene=")
    tab.page.reload()
    expect(board).to_have_attribute("data-points", "5")


def test_scenes_become_the_steps_of_a_lesson_file(tab):
    tab.open().panel("Set homework").view("Lesson step")
    write(tab, "Task", "Look.").press("Add this scene as a step")
    tab.go("Boosting", "boosting")
    write(write(tab, "Task", "Guess."), "Answer to reveal", "There.")
    tab.press("Add this scene as a step").press("Up")
    steps = json.loads(tab.download("Lesson file").read_bytes())["steps"]
    assert [(step["text"], step["page"]) for step in steps] == [
        ("Guess.", "boosting"),
        ("Look.", "agreement"),
    ]
    expect(tab.press("Try the lesson").press("Reveal").stage).to_contain_text("There.")
