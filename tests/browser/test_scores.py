import pytest
from playwright.sync_api import expect

FIVE = "confidence,correct\n.95,1\n.9,0\n.8,1\n.7,1\n.6,0\n"
ENTROPY = "truth;pred;entropy\n" + "a;a;0,25\n" * 200 + "a;b;1,5\n" * 50
BIRDS = """id,bill,depth,mass,species
1,39.1,18.7,3750,Adelie
2,46.5,13.5,4550,Gentoo
3,NA,18,3800,Adelie
4,49,19.5,3950,**Chinstrap**
5,38.2,18.1,3900,Adelie
"""


@pytest.fixture
def tab(new_tab):
    """Tall enough that the sidebar need not scroll, which would close its menus."""
    return new_tab(viewport={"width": 1280, "height": 1500})


def upload(tab, files):
    tab.sidebar.locator("input[type=file]").set_input_files(
        [
            {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
            for name, text in files.items()
        ]
    )
    expect(tab.sidebar).to_contain_text(f"{list(files)[-1]}".split(".")[0])
    expect(tab.sidebar.get_by_test_id("stFileChip")).to_have_count(0)
    tab.settle()


def test_scores_from_upload_to_certificate(tab):
    tab.open("scores")
    expect(tab.stage).to_contain_text("handwritten digits")
    upload(tab, {"broken.csv": "conf,correct\n.5,1\n.6,maybe\n", "five.csv": FIVE})
    expect(tab.readout("AURC")).to_have_text("0.2967")
    expect(tab.sidebar).to_contain_text("line 3")
    tab.slide("Share to answer", 0.5)
    assert (tab.number("Coverage"), tab.number("Risk")) == (0.6, 0.3333)
    assert tab.download("Curve (CSV)").read_text().splitlines()[2] == "0.9,0.4,0.5,2,1"
    tab.switch("Lower is surer")
    expect(tab.readout("Threshold")).to_have_text("≤ 0.8")

    upload(tab, {"second.csv": ENTROPY})
    expect(tab.stage.locator(".sv-wide tbody tr")).to_have_count(2)
    tab.view("Certify").type("Target risk", 0.05)
    expect(tab.readout("Threshold")).to_have_text("≤ 0.25")
    tab.type("Target risk", 0.001)
    expect(tab.stage).to_contain_text("it would take roughly")
    tab.view("Curves").press("Remove this model")
    expect(tab.stage.locator(".sv-wide tbody tr")).to_have_count(1)
    expect(tab.press("Undo").stage.locator(".sv-wide tbody tr")).to_have_count(2)


def test_the_words_digits_and_table_follow_the_slider_before_it_is_let_go(new_tab):
    tab = new_tab().open("scores").view("Operating point")
    rejected = tab.stage.locator(".sv-pictures").first.locator("canvas")
    expect(rejected).to_have_count(6)
    tab.stage.locator("input[type=range]").evaluate(
        "slider => { slider.value = slider.max; slider.dispatchEvent(new Event('input')); }"
    )
    expect(tab.stage).to_contain_text("Answering every row leaves errors at 4.8%.")
    expect(tab.stage.locator("td[data-column=Coverage]")).to_have_text(["1", "1"])
    expect(rejected).to_have_count(0)


def test_no_table_is_cut_off_on_a_phone(new_tab):
    tab = new_tab(viewport={"width": 390, "height": 844}).open("scores")
    for view in ("Curves", "Certify"):
        table = tab.view(view).stage.locator(".sv-wide")
        assert table.evaluate("table => table.scrollWidth - table.clientWidth") == 0


def test_points_from_a_file_with_choices(tab):
    tab.open().panel("Your file")
    upload(tab, {"broken.csv": "x,y,label\n1,2,a\n3,oops,b\n4,5,a\n"})
    expect(tab.sidebar).to_contain_text("line 3")
    tab.expect_points(12)

    upload(tab, {"birds.csv": BIRDS})
    tab.expect_points(4)
    expect(tab.sidebar).to_contain_text("1 row with NaN or no value for “bill” (line 4)")
    tab.choose("Up", "mass").choose("Positive class", "Gentoo").choose("Negative class", "Adelie")
    data = tab.expect_points(3).scene().data
    assert (data.axis_names, data.class_names) == (("bill", "mass"), ("Adelie", "Gentoo"))
    assert (data.X[1].tolist(), data.y.tolist()) == ([46.5, 4550], [-1, 1, -1])
    expect(tab.press("Undo").expect_points(4).sidebar).not_to_contain_text("Negative class")
    tab.press("Read it again").expect_points(3)


def test_a_pasted_test_set_takes_the_columns_and_classes_of_the_points(tab):
    tab.open("boosting").panel("Your file")
    upload(tab, {"train.csv": "u,v,label\n1,2,a\n3,4,b\n5,1,a\n"})
    tab.choose("Positive class", "a").view("Test set").switch("Paste instead")
    tab.page.get_by_label("Table to read").fill("label\tv\tu\nb\t3\t2\na\t1.5\t4\n")
    test = tab.press("Read").expect_points(3).scene("boosting").data.test
    assert (test.X.tolist(), test.y.tolist()) == ([[2, 3], [4, 1.5]], [-1, 1])

    tab.view("Points").choose("Across", "v")
    test = tab.scene("boosting").data.test
    assert (test.X.tolist(), test.y.tolist()) == ([[3, 2], [1.5, 4]], [-1, 1])
    assert tab.press("Undo").scene("boosting").data.test.X.tolist() == [[2, 3], [4, 1.5]]
    tab.press("Read it again")
    tab.view("Test set").page.get_by_label("Table to read").fill("kg,cm,sex\n70,180,m\n60,165,f\n")
    expect(tab.press("Read").sidebar).to_contain_text("outside the window")
    assert tab.scene("boosting").data.test.X.tolist() == test.X.tolist()
