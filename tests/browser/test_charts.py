"""What the stage adds to a plotly chart: its legend, and turning the slider's points."""

from itertools import combinations

from playwright.sync_api import expect

from selviz.scene.presets import opening_scene


def overlap(a, b):
    sides = ("x", "width"), ("y", "height")
    return all(a[at] + 1 < b[at] + b[size] and b[at] + 1 < a[at] + a[size] for at, size in sides)


def test_curves_are_named_at_their_ends_unless_several_meet(tab):
    tab.open("risk-coverage", opening_scene("selective").with_settings(risk_view="rivals"))
    expect(tab.stage.locator(".sv-charted > .sv-legend:first-child > span")).to_have_count(4)
    names = tab.go("Boosting", "boosting").stage.locator(".sv-ends > span")
    expect(names).to_have_count(2)
    boxes = [one.bounding_box() for one in (*names.all(), tab.settle().stage.locator(".sv-chart"))]
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))


def test_the_sliders_point_turns_with_the_chart(tab):
    tab.open("models", opening_scene("models").with_settings(paper_axes=True))
    tab.stage.locator(".sv-chart .point").first.wait_for()
    tab.stage.locator(".sv-slider input").fill("0.5")
    point = "document.querySelector('.sv-chart').data.find(({uid}) => uid === 'marker')"
    tab.settle().page.wait_for_function(f"Math.abs({point}.y[0] - 0.5) < 0.02")
    assert round(tab.page.evaluate(f"{point}.x[0]"), 3) == tab.number("Risk")
