import csv
import json

from playwright.sync_api import expect

from selviz.commands import run_command
from selviz.scene import Scene
from selviz.scene.presets import drawn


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
    lecturer.type("Points, at least", 3).page.reload()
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

    upload = lecturer.sidebar.locator("input[type=file]")
    upload.set_input_files(marking)
    expect(lecturer.page.get_by_text("The marking file is open")).to_be_visible()
    upload.set_input_files(handed_in)
    expect(lecturer.stage).to_contain_text("Handed in by Ada. 3 of 4 right.")
    expect(lecturer.expect_points(3).stage).to_contain_text("Call <b>both</b> spots.")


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
