import pytest
from playwright.sync_api import expect

from selviz.sample import Window
from selviz.scene import Scene
from selviz.scene.presets import drawn

PAGE = "weak-learners"


def test_lemma_1_on_drawn_points_and_weights(tab):
    data = drawn([(1, 5), (5, 5)], [(3, 5)])
    tab.open(PAGE, Scene(data).with_settings(weighting="equal", direction=0))
    assert (tab.number("Edge"), tab.number("Promised edge")) == (0.167, 0.083)
    tab.click(0.75, 0.8)
    tab.expect_points(4)
    assert tab.number("Promised edge") == 0.062
    tab.press("Double weight")
    tab.click(0.15, 0.5)
    expect(tab.readout("Pivot's weight")).to_have_text("0.400")
    tab.settle().type("Weight of the point last doubled", 7)
    expect(tab.readout("Pivot's weight")).to_have_text("0.700")
    edges = [tab.slide("Step", step).number("Edge") for step in (4, 5, 6, 7)]
    assert edges == [0.4, 0.3, -0.4, -0.3]
    tab.view("Coin flips")
    expect(tab.readout("Promised edge")).to_have_text("0.062")
    assert tab.number("Edge") >= 1 / 8


def test_theorem_1_with_dragged_and_worst_masses(tab):
    # The bars must not be rounded to this drawing's coarse grid.
    scene = Scene(drawn([(0, 0)], [], Window(0, 0, 1e6, 1e6)))
    tab.open(PAGE, scene.with_settings(weak_view="intervals", snap=True))
    tab.switch("Worst masses")
    assert (tab.number("True edge"), tab.number("Promised edge")) == (0.1, 0.05)
    assert 0.1 <= tab.slide("Sample size m", 3000).number("Sample's edge") < 0.13
    tab.drag((0.5, 1 / 1.35), (0.5, 0.6 / 1.35))
    heights = tab.scene(PAGE).settings.interval_heights
    assert heights == pytest.approx((0.8, 0.8, 0.4, 0.8, 0.8), abs=0.02)
    assert tab.number("True edge") == pytest.approx(1 / 6, abs=0.005)


def test_figure_1_and_a_partition_sent_to_boosting(tab):
    tab.open(PAGE).view("Regions (Figure 1)")
    expect(tab.readout("Our exponent")).to_have_text("0.62")
    assert tab.number("Paper's exponent") == 3
    assert tab.slide("Partition", 1).number("Edge") == 0.5
    tab.slide("Partition", 3).press("Boost this partition")
    tab.arrive("boosting").expect_points(1000)
    assert len(tab.scene("boosting").data.truth.lines) == 4
