import csv

from playwright.sync_api import expect

from selviz.experiments.catalogue import CATALOGUE
from selviz.experiments.singletons import coverage_limit
from selviz.picture.mathml import clauses
from selviz.scene import Scene
from selviz.scene.links import link
from selviz.scene.settings import TABLE
from selviz.selective import bounds

TITLES = TABLE["result"].options
# In pixels. KaTeX pads the last symbol of a formula by two.
OVERFLOWS = """() => {
    const [formula, side, page] = [".katex-display", ".sv-side", "[data-testid=stMain]"]
        .map((selector) => document.querySelector(selector));
    const down = (box) => box.scrollHeight - box.clientHeight;
    return [formula.scrollWidth - formula.clientWidth, down(side), down(page)];
}"""


def pick(tab, key):
    tab.page.get_by_role("combobox", name="Result").fill(CATALOGUE[key].title)
    tab.page.get_by_role("option", name=TITLES[key], exact=True).click()
    expect(tab.stage).to_contain_text(CATALOGUE[key].claim)
    return tab.settle()


def test_sliders_move_the_experiment_and_its_download(tab):
    tab.open("guarantees")
    assert tab.number("The bound") == 0.831
    pick(tab, "coverage-limit")
    tab.page.get_by_role("slider", name="Sample size m").press("ArrowRight")
    bound = bounds.finite_coverage_limit(20, 200, 0.05)
    expect(tab.readout("The bound")).to_have_text(f"{bound:.3f}")
    tab.settle().press("New samples")
    expected = coverage_limit(m=200, seed=1)
    (tally,) = expected.tallies
    label = "Coverage was as low as the bound (Theorem 11)"
    expect(tab.readout(label)).to_have_text(f"{tally.count:,} of 2,000")
    with tab.download("Results (CSV)").open(encoding="utf-8-sig") as file:
        assert [float(row["y"]) for row in csv.DictReader(file)] == expected.table["y"]
    tab.page.reload()
    tab.arrive("guarantees")
    expect(tab.readout(label)).to_have_text(f"{tally.count:,} of 2,000")


def test_the_fullest_results_have_their_formulas_and_fit_the_screen(tab):
    tab.open("guarantees")
    for key in ("convergence-rates", "confidence-rated", "linear-coverage", "upper-envelope"):
        entry = CATALOGUE[key]
        pick(tab, key)
        expect(tab.page.locator(".katex annotation")).to_have_text(clauses(entry.formula))
        expect(tab.stage.locator(".js-plotly-plot")).to_have_count(2 if entry.steps else 0)
        assert max(tab.page.evaluate(OVERFLOWS)) <= 2, key


def test_a_long_experiment_can_be_stopped(tab):
    long = {"experiment_m": 1_000_000, "experiment_trials": 100}
    scene = Scene().with_settings(result="rejection-decay", **long)
    tab.page.goto(link(tab.url, "guarantees", scene))
    expect(tab.stage.locator("progress")).to_be_visible()
    tab.page.get_by_role("button", name="Stop", exact=True).click()
    expect(tab.page.get_by_role("button", name="Continue", exact=True)).to_be_visible()
    expect(tab.stage).to_contain_text("(stopped)")
    expect(tab.stage).to_contain_text(CATALOGUE["rejection-decay"].claim)
    pick(tab, "finite-coverage")
    assert tab.number("The bound") == 0.831
