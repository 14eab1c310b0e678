import csv

import numpy as np
import pytest
from playwright.sync_api import expect

import selviz
from selviz.scene.presets import PRESETS, opening_scene


def near(value):
    return pytest.approx(value, abs=5e-4)


def test_scrubbing_stepping_and_playing_show_the_runs_numbers(tab):
    data = opening_scene("boosting").data
    run = selviz.adaboost(data.X, data.y, 100)
    tab.open("boosting")
    slider = tab.page.get_by_role("slider", name="Round", exact=True)
    expect(slider).to_have_value("100")
    assert tab.number("Least margin") == near(run.margins().min())

    sent = len(tab.sent)
    slider.evaluate("input => { input.value = 4; input.dispatchEvent(new Event('input')); }")
    expect(tab.readout("Training error")).to_have_text(f"{np.mean(run.margins(4) <= 0):.3f}")
    assert len(tab.sent) == sent

    tab.slide("Round", 36).press("Step forward")
    assert tab.number("Rule's error") == near(run.errors[36])
    tab.page.reload()
    tab.arrive("boosting")
    expect(slider).to_have_value("37")

    tab.slide("Round", 97).press("Play")
    expect(slider).to_have_value("100")

    tab.click(0.5, 0.5)
    data = tab.expect_points(121).scene("boosting").data
    assert tab.number("Least margin") == near(selviz.adaboost(data.X, data.y, 100).margins().min())


def test_schapires_ten_through_the_views(tab):
    tab.open("boosting", PRESETS["Schapire's ten"]().with_settings(rounds=3))
    assert tab.number("Least margin") == 0.075
    terms = tab.page.locator(".sv-rules > div")
    expect(terms).to_have_text(["0.42 h₁", "+ 0.65 h₂", "+ 0.92 h₃"])
    tab.slide("Round", 2)
    expect(terms).to_have_text(["0.42 h₁", "+ 0.65 h₂", ""])
    assert tab.view("Margins").number("Exponential loss") == 0.752
    tab.slide("Round", 3)

    tab.view("Slow motion").press("Next round").slide("Step", 8)
    assert (tab.number("Rule's error"), tab.number("Mistakes' weight")) == (0.214, 0.5)

    with tab.view("Table of rounds").download("Rounds (CSV)").open(encoding="utf-8") as table:
        errors = [float(row["error"]) for row in csv.DictReader(table)]
    assert errors == pytest.approx([3 / 10, 3 / 14, 3 / 22])

    # One point has the unanimous vote, and each of the others has one rule against it.
    tab.view("Abstain").slide("Reject band", 0.9)
    assert (tab.number("Coverage"), tab.number("Risk")) == (0.1, 0)


def test_a_stuck_learner_offers_the_other(tab):
    tab.open("boosting", PRESETS["XOR"]().with_settings(learner="stump"))
    expect(tab.stage).to_contain_text("no rule better than chance")
    assert tab.press("Use the best line").slide("Round", 1).number("Rule's error") == 0.25


def test_the_numbers_and_the_chart_follow_a_drag(tab):
    tab.open("boosting", PRESETS["Schapire's ten"]().with_settings(rounds=3))
    curve = tab.page.locator(".sv-chart .js-line").first
    before, mouse = curve.get_attribute("d"), tab.page.mouse
    mouse.move(*tab.spot(3 / 11, 1 / 11))
    mouse.down()
    mouse.move(*tab.spot(9 / 11, 1 / 11), steps=4)
    X, y = PRESETS["Schapire's ten"]().data.X.copy(), [1] * 5 + [-1] * 5
    X[5] = 9, 1
    least = selviz.adaboost(X, y, 3, "stump").margins().min()
    assert least != near(0.075)
    expect(tab.readout("Least margin")).to_have_text(f"{least:.3f}")
    expect(curve).not_to_have_attribute("d", before)
    mouse.up()
