"""The tour and homework on published pages."""

from playwright.sync_api import expect

from selviz.scene.homework import read_hand_in
from selviz.scene.lesson import built_in
from selviz.scene.links import pack
from selviz.scene.marks import Marker, total
from selviz.scene.stored import scene_file
from tests.browser.published import Reader
from tests.engine.test_homework import HOMEWORK, MARKING


def test_the_tour_needs_no_scipy_and_ends_with_a_saved_page(site, new_reader):
    reader = new_reader(site)
    site.refused = ["scipy"]
    reader.visit("").expect_python("live").press("Take the tour")
    steps = built_in()["tour"].steps
    for words in (words for step in steps[:-1] for words in (step.text, step.answer) if words):
        expect(reader.stage).to_contain_text(words)
        if words == steps[1].text:
            expect(reader.slide("Share to answer", 0.9).readout("Risk")).to_have_text("0.013")
        expect(reader.settle().stage).not_to_contain_text("could not be downloaded")
        reader.page.keyboard.press("n")
    reader.expect_points(3).click(0.9, 0.9)
    saved = reader.expect_points(4).press("Save as one page").download("Save")
    assert saved.read_text().lower().startswith("<!doctype html>")


def test_homework_is_answered_and_handed_in_from_a_single_file(single, distribution, new_reader):
    reader = new_reader(distribution).visit(single(scene_file("agreement", HOMEWORK)))
    reader.page.get_by_label("Coverage?").press_sequentially("0.71")
    reader.press("Spot A: −").page.get_by_label("Your name").fill("Ada")
    reader.expect_python("live").click(0.45, 0.1)
    hand_in = read_hand_in(reader.expect_points(3).download("Hand in").read_bytes())
    assert (hand_in.name, total(Marker(MARKING).marks(hand_in.work))) == ("Ada", (3, 5))


def test_homework_outlasts_a_tab_and_is_handed_in_even_if_python_cannot_start(site, new_reader):
    reader = new_reader(site)
    site.refused = [".wasm"]
    reader.visit("lessons/").expect_python("failed")
    reader.page.locator(".sv-card", has_text=HOMEWORK.settings.task).click()
    reader.page.get_by_label("Coverage?").press_sequentially("0.71")
    reader.press("Spot A: −").page.get_by_label("Your name").fill("Ada")
    without_python = read_hand_in(reader.download("Hand in").read_bytes())
    bookmark = reader.page.url
    assert bookmark == f"{reader.url}/?file=task"

    for python in ("failed", "live", "failed"):
        site.refused = [".wasm"] * (python == "failed")
        reader.page.close()
        reader = Reader(None, reader.url, reader.context).visit(bookmark).expect_python(python)
        expect(reader.page.get_by_label("Coverage?")).to_have_value("0.71")
        assert (reader.page.url, reader.problems) == (bookmark, [])
        reader.page.get_by_label("Your name").fill("Ada")
        assert read_hand_in(reader.download("Hand in").read_bytes()) == without_python
    site.refused = []

    link = f"{reader.url}/?scene={pack('agreement', HOMEWORK.with_settings(task='Another'))}"
    assert reader.visit(link).expect_python("live").page.url == link
    assert reader.press("Leave").page.url == f"{reader.url}/"
