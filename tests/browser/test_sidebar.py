"""The sidebar as the stage draws it. A published page shows it before Python starts."""

from playwright.sync_api import expect


def test_panels_leave_the_board_its_room_and_close_as_menus_do(site, new_reader):
    reader = new_reader(site, viewport={"width": 900, "height": 720})
    site.hold(".wasm")
    page, opened = reader.visit("boosting/").page, reader.stage.locator("details[open]")
    for close in (lambda: page.keyboard.press("Escape"), page.locator(".sv-sentence").click):
        page.get_by_text("Glossary", exact=True).click()
        expect(opened.locator(".sv-fields")).to_have_css("background-color", "rgb(255, 255, 255)")
        close()
        expect(opened).to_have_count(0)
    sidebar, board = (
        reader.panel("Set homework").sidebar.bounding_box(),
        reader.board.bounding_box(),
    )
    assert sidebar["x"] + sidebar["width"] < board["x"] and board["width"] > 250
