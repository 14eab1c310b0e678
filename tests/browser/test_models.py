from playwright.sync_api import expect

from selviz.scene.presets import PRESETS


def field(tab, label):
    return tab.page.get_by_label(label, exact=True).and_(tab.page.locator("input"))


def edit_first_x(tab, keys):
    """In the open dialog, whose table is a canvas and so is reached by the keyboard."""
    table = tab.page.get_by_role("dialog").get_by_test_id("data-grid-canvas")
    selected = table.locator("td[aria-selected=true]")
    expect(table.locator("td").first).to_be_attached()
    tab.page.wait_for_timeout(400)  # the dialog slides in
    box = table.bounding_box()
    tab.page.mouse.click(box["x"] + 60, box["y"] + 52)
    expect(selected).to_have_text("−")
    for shown in ("1", "3.8"):
        tab.page.keyboard.press("ArrowRight")
        expect(selected).to_have_text(shown)
    tab.page.keyboard.press("Enter")
    tab.page.locator(".gdg-input").fill(keys)
    tab.settle().page.keyboard.press("Enter")
    expect(table.locator("td", has_text="3.8")).to_have_count(0)
    tab.settle()


def test_sliding_dragging_and_sending_scores(tab):
    tab.open("models").expect_points(150)
    tab.slide("Share to answer", 1)
    everything = tab.number("Risk")
    tab.slide("Share to answer", 0.5)
    assert tab.number("Coverage") == 0.5
    assert tab.number("Best possible") < tab.number("Risk") < everything / 2
    expect(tab.page.locator(".js-plotly-plot .legend .traces")).to_have_count(6)

    before, data = tab.readout("AURC").inner_text(), PRESETS["Overlapping classes"]().data
    tab.page.mouse.move(*tab.spot(*data.X[data.X[:, 0].argmin()] / 10))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.spot(0.95, 0.95), steps=3)
    expect(tab.readout("AURC")).not_to_have_text(before)
    tab.page.mouse.up()
    tab.settle().press("Undo")
    expect(tab.readout("AURC")).to_have_text(before)

    tab.press("Send held-out scores to Scores").arrive("scores")
    expect(tab.stage).to_contain_text("Nearest neighbours")


def test_the_gaussians_forget_cancelled_edits_and_the_fields_follow_undo(tab):
    tab.open("models").panel("Random sample")
    dialog, best = tab.page.get_by_role("dialog"), tab.number("Best possible")
    edit_first_x(tab.press("Edit the Gaussians"), "")
    tab.press("Use these Gaussians")
    expect(dialog).to_contain_text("In row 1, x is blank")
    dialog.get_by_role("button", name="Close").click()

    edit_first_x(tab.settle().press("Edit the Gaussians"), "1")
    dialog.get_by_role("button", name="Close").click()
    tab.settle().press("Edit the Gaussians").press("Use these Gaussians")
    expect(dialog).to_be_hidden()
    assert tab.settle().number("Best possible") == best

    edit_first_x(tab.press("Edit the Gaussians"), "3")
    tab.press("Use these Gaussians")
    expect(dialog).to_be_hidden()
    assert tab.settle().number("Best possible") < best

    tab.click(0.95, 0.95)
    tab.expect_points(151).type("Points", 40).press("New sample").expect_points(40)
    tab.press("Undo").expect_points(151)
    expect(field(tab, "Points")).to_have_value("150")
