from playwright.sync_api import expect

from selviz.scene.presets import PRESETS


def test_sliding_dragging_and_sending_scores(tab):
    tab.open("models").expect_points(150)
    tab.slide("Share to answer", 1)
    everything = tab.number("Risk")
    tab.slide("Share to answer", 0.5)
    assert tab.number("Coverage") == 0.5
    assert tab.number("Best possible") < tab.number("Risk") < everything / 2
    curves = tab.page.locator(".sv-charted .sv-legend > span")
    expect(curves).to_have_count(2)
    tab.switch("Compare all models")
    expect(curves).to_have_count(6)

    before, data = tab.readout("AURC").inner_text(), PRESETS["Overlapping classes"]().data
    tab.page.mouse.move(*tab.spot(*data.X[data.X[:, 0].argmin()] / 10))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.spot(0.95, 0.95), steps=3)
    expect(tab.readout("AURC")).not_to_have_text(before)
    tab.page.mouse.up()
    tab.settle().press("Undo")
    expect(tab.readout("AURC")).to_have_text(before)

    tab.view("Chow's rule").slide("Cost of a rejection", 0.05)
    assert tab.number("Cost of a decision") < min(0.05, tab.number("Model's cost"))
    posterior = tab.page.locator(".js-plotly-plot .js-line").first
    before = posterior.get_attribute("d")
    tab.drag((0.05, 0.35), (0.8, 0.05))
    expect(posterior).not_to_have_attribute("d", before)
    tab.expect_points(150).view("Curves")

    tab.press("Send held-out scores to Scores").arrive("scores")
    expect(tab.stage).to_contain_text("Nearest neighbours")
