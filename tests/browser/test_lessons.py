import json

from playwright.sync_api import expect


def test_a_lesson_asks_reveals_checks_and_leaves_the_drawing_alone(tab):
    tab.open().click(0.9, 0.1)
    tab.expect_points(13).go("Lessons", "lessons")
    tab.page.get_by_role("button", name="Thresholds").click()
    assert tab.arrive("agreement").number("Mistakes") == 1
    assert tab.drag((0.25, 0.5), (0.6, 0.5)).number("Mistakes") == 0
    expect(tab.press("Next").stage).not_to_contain_text("surely +")
    tab.press("Reveal").page.reload()
    expect(tab.arrive("agreement").stage).to_contain_text("surely +")
    assert tab.press("Next").press("Next").number("Coverage") == 0.7
    tools = tab.stage.locator(".sv-toolbar button:visible")
    expect(tools).to_have_text(["+", "−", "Draw", "Erase", "Undo", "Redo"])
    tab.press("Next")
    expect(tab.stage).to_contain_text("Not yet.")
    tab.click(0.52, 0.2)
    tab.press("Negative class: −").click(0.49, 0.8)
    expect(tab.stage).to_contain_text("Solved!")
    tab.press("Back").expect_points(6).press("Next").expect_points(2).press("Next")
    tab.press("Finish").arrive("lessons").go("Agreement", "agreement").expect_points(13)


def test_a_lecturers_own_file_and_a_link_to_a_lesson(tab, tmp_path):
    steps = [{"text": "**Look** <b>here</b>", "page": "boosting", "preset": "Schapire's ten"}]
    lesson = {"format": "selviz-lesson", "version": 1, "title": "Mine", "steps": steps}
    upload = tab.open("lessons").sidebar.locator("input[type=file]")
    (tmp_path / "slip.json").write_text(json.dumps(lesson).replace("boosting", "bosting"))
    upload.set_input_files(tmp_path / "slip.json")
    expect(tab.stage).to_contain_text("Step 1 of the lesson cannot be opened")
    (tmp_path / "mine.json").write_text(json.dumps(lesson))
    upload.set_input_files(tmp_path / "mine.json")
    expect(tab.arrive("boosting").expect_points(10).stage).to_contain_text(steps[0]["text"])
    tab.page.goto(f"{tab.url}/lessons?lesson=risk")
    expect(tab.arrive("risk-coverage").stage).to_contain_text("Trading risk for coverage · 1/")
    tab.press("Next").page.reload()
    tab.arrive("risk-coverage").page.go_back()
    expect(tab.arrive("lessons").stage).to_contain_text("Trading risk for coverage (paused)")
    tab.press("Return to the lesson")
    expect(tab.arrive("risk-coverage").stage).to_contain_text("Trading risk for coverage · 2/")


def test_page_down_turns_the_step_though_a_slider_has_the_focus(tab):
    tab.page.goto(f"{tab.url}/lessons?lesson=guarantees")
    tab.arrive("agreement").press("Reveal").press("Next").arrive("guarantees")
    tab.page.get_by_role("slider").first.press("ArrowRight")
    tab.settle().page.keyboard.press("PageDown")
    expect(tab.arrive("agreement").stage).to_contain_text("· 3/")
