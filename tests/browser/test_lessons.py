import json
import os

import pytest
from playwright.sync_api import expect

from selviz.scene.lesson import built_in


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


# The parts of a step that end below the screen, or lie over its words.
MISPLACED = """() => {
    const words = document.querySelector(".sv-head").getBoundingClientRect();
    const parts = ".sv-plot, .sv-readouts, .sv-slider, .sv-panels > :first-child";
    return [...document.querySelectorAll(parts)].filter((node) => {
        const { top, bottom, left, height } = node.getBoundingClientRect();
        return height && (bottom > innerHeight || (top < words.bottom - 1 && left < words.right));
    }).map((node) => node.className || node.textContent);
}"""


@pytest.mark.parametrize(("width", "height", "type_size"), [(1280, 720, 24), (390, 760, 15)])
@pytest.mark.parametrize("name", built_in() if os.environ.get("CI") else ["disputed"])
def test_every_step_is_whole_on_the_first_screen(new_tab, name, width, height, type_size):
    tab = new_tab(viewport={"width": width, "height": height})
    tab.page.goto(f"{tab.url}/lessons?lesson={name}")
    sentence = tab.stage.locator(".sv-sentence")
    for step in built_in()[name].steps:
        for words in filter(None, (step.text, step.answer)):
            expect(sentence).to_contain_text(words)
            assert tab.settle().page.evaluate(MISPLACED) == [], words
            size = sentence.evaluate("(node) => parseFloat(getComputedStyle(node).fontSize)")
            assert size >= type_size
            tab.page.keyboard.press("PageDown")
