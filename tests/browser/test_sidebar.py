"""The sidebar as the stage draws it. A published page shows it before Python starts."""

from playwright.sync_api import expect

from selviz.scene.stored import read_scene_file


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


DROP = """(node, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.csv"));
    node.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_a_file_dropped_on_the_board_opens_and_takes_a_test_set(site, new_reader):
    reader = new_reader(site).visit("boosting/").expect_python("live")
    reader.board.evaluate(DROP, "u,v,label\n1,2,a\n3,4,b\n5,1,a\n")
    reader.expect_points(3).press("Test set")
    file = {"name": "held.csv", "mimeType": "text/csv", "buffer": b"label,v,u\nb,3,2\na,1.5,4\n"}
    reader.sidebar.locator("input[type=file]").set_input_files(file)
    expect(reader.sidebar).to_contain_text("Test set: held.csv, 2 rows")
    saved = reader.panel("Share and save").download("Scene file").read_bytes()
    assert read_scene_file(saved)[1].data.test.X.tolist() == [[2, 3], [4, 1.5]]
