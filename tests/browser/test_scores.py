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
    expect(tab.readout("AURC")).to_have_text("0.297")
    expect(tab.sidebar).to_contain_text("line 3")
    tab.slide("Share to answer", 0.5)
    assert (tab.number("Coverage"), tab.number("Risk")) == (0.6, 0.333)
    assert tab.download("Curve (CSV)").read_text().splitlines()[2] == "0.9,0.4,0.5,2,1"
    tab.press("Dismiss").switch("Change how it is read").choose("Surer is", "Lower")
    expect(tab.readout("Threshold")).to_have_text("≤ 0.8")

    upload(tab, {"second.csv": ENTROPY})
    expect(tab.stage.locator(".sv-wide tbody tr")).to_have_count(2)
    tab.view("Certify").type("Target risk", 0.05)
    expect(tab.readout("Threshold")).to_have_text("≤ 0.3")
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
    expect(tab.stage.locator("td[data-column=Coverage]")).to_have_text(["1.000", "1.000"])
    expect(rejected).to_have_count(0)


def test_no_table_is_cut_off_on_a_phone(new_tab):
    tab = new_tab(viewport={"width": 390, "height": 844}).open("scores")
    for view in ("Curves", "Certify"):
        table = tab.view(view).stage.locator(".sv-wide")
        assert table.evaluate("table => table.scrollWidth - table.clientWidth") == 0


def test_who_is_rejected_follows_the_slider(new_tab):
    tab = new_tab().open("scores").view("Who is rejected")
    worst = tab.stage.locator("tbody tr").first
    expect(worst).to_contain_text("0.331 (40)")
    tab.slide("Share to answer", 0.6)
    expect(worst).to_contain_text("0.744 (90)")
    expect(tab.stage.locator(".sv-chart .bars .point")).to_have_count(30)
