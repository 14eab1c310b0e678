from playwright.sync_api import expect

from selviz import version_space
from selviz.scene.presets import PRESETS


def test_take_the_offer_of_a_circle_and_drag_a_point_that_matters(tab):
    scene = PRESETS["Circles"]()
    tab.open(scene=scene).press("Use circles")
    expect(tab.stage).to_contain_text("a richer class answers less")
    before, data = tab.number("Coverage"), scene.data
    kept = version_space(data.X, data.y, "circles").compression_set
    start = data.X[kept[data.y[kept] > 0][0]] / 10
    tab.drag(start, (start + 0.5) / 2)
    moved = tab.scene().data
    after = version_space(moved.X, moved.y, "circles").coverage(moved.source)
    assert tab.number("Coverage") == round(after, 3) < before
    assert tab.press("Undo").number("Coverage") == before
