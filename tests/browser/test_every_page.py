"""What must hold on all pages: they fit a projector, pass axe-core, and survive any clicking."""

import random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from selviz.scene.pages import PAGES
from selviz.views.pages import VIEWS

BOARD_PAGES = ["agreement", "risk-coverage", "models", "boosting", "weak-learners"]
WALK_STEPS = 14

OVERFLOWING = """() => [...document.querySelectorAll(
    "[data-testid=stMain], .sv-side, .sv-body > .sv-surface .sv-legend")]
    .filter((node) => node.scrollHeight > node.clientHeight + 2).map((node) => node.className)"""


@pytest.mark.parametrize("page", BOARD_PAGES)
def test_every_view_fits_a_projector_in_both_modes(tab, page):
    tab.open(page)
    expect(tab.page.get_by_role("heading", name=PAGES[page].title)).to_be_visible()
    overflows = {}
    for view in VIEWS[page].values():
        if len(VIEWS[page]) > 1:
            tab.view(view.title)
        for mode in ("normal", "presenting"):
            overflows[view.title, mode] = tab.settle().page.evaluate(OVERFLOWING)
            assert tab.sidebar.is_visible() == (mode == "normal")
            tab.page.keyboard.press("p")
    assert {place: found for place, found in overflows.items() if found} == {}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_what_we_render(new_tab, scheme):
    tab, found = new_tab(color_scheme=scheme).open(), []
    for page, (title, *_) in PAGES.items():
        tab.go(title, page)
        report = Axe().run(tab.page, context="[data-testid=stMain]").response
        serious = [v for v in report["violations"] if v["impact"] in ("serious", "critical")]
        found += [(page, v["id"], v["nodes"][0]["html"]) for v in serious]
    assert found == []


def wander(tab, choice):
    """Works one of the controls that are on show, or the board."""
    page = tab.page
    controls = page.locator(
        ".sv-stage button:enabled, [data-testid=board], .sv-slider input, [role=radio], "
        "[data-testid=stSidebarUserContent] :is(summary, [role=combobox], input[type=number]), "
        "[data-testid=stCheckbox] label, [data-testid=stSlider], [data-testid=stButton] button"
    ).filter(visible=True)
    target = controls.nth(choice.randrange(controls.count()))
    if target.get_attribute("data-testid") == "board":
        tab.drag(*((choice.random(), choice.random()) for _ in "ab"), steps=2)
    elif target.get_attribute("type") == "number":
        target.fill(choice.choice(["0", "1", "3", "40", "0.2"]))
        target.press("Enter")
    else:
        opens_a_list = target.get_attribute("role") == "combobox"
        # Any scrolling closes an open menu, so it has to be over first.
        target.evaluate("(node) => node.scrollIntoView({block: 'center'})")
        tab.settle()
        target.click()
        if opens_a_list:
            options = page.get_by_role("option")
            options.first.wait_for()
            options.nth(choice.randrange(options.count())).click()
    tab.settle().page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("page", PAGES)
def test_a_random_walk_through_the_controls(tab, page):
    choice = random.Random(page)
    tab.open(page)
    for _ in range(WALK_STEPS):
        wander(tab, choice)
        expect(tab.stage).to_be_visible()
        expect(tab.page.get_by_test_id("stException")).to_have_count(0)
