"""The main job in Firefox and in WebKit, which is Safari's engine."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest

from selviz.hosts.streamlit.assets import STAGE_LOADER
from selviz.scene.links import unpack
from selviz.scene.pages import PAGES
from tests.browser.others import eventually, firefox, webkit

BOARD = "$('[data-testid=board]')"
SLIDER = "$('.sv-slider input')"
SHARE = "[...document.querySelectorAll('summary')].find((one) => /Share/.test(one.innerText))"


@pytest.fixture(scope="module", params=[firefox, webkit])
def window(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as opened:
        yield opened


def test_draw_drag_slide_and_copy(window, server):
    def scene():
        window.settle()
        return unpack(
            window.until(f"sessionStorage['selviz:own/{PAGES['agreement'].scene}/scene']")
        )[1]

    window.load(server.url)
    count = int(window.until(f"{BOARD}?.dataset.points"))
    window.settle()
    window.stroke(BOARD, (0.9, 0.1))
    drawn = eventually(lambda: len((data := scene().data).y) > count and data, "a new point")

    window.stroke(BOARD, (0.9, 0.1), (0.8, 0.15), (0.7, 0.2))
    eventually(lambda: scene().data.X[-1, 0] < drawn.X[-1, 0] - 1, "the point has moved")
    assert (scene().data.X[:-1] == drawn.X[:-1]).all()

    window.stroke("$('a[href$=\"/risk-coverage\"]')")
    window.until("!!$('.sv-stage[data-page=risk-coverage]')")
    window.settle()
    before = window.until(f"{SLIDER}?.ariaValueText")
    window.stroke(SLIDER, (0.5, 0.5), (0.7, 0.5), (0.8, 0.5))
    window.until(f"{SLIDER}.ariaValueText !== {json.dumps(before)}")
    window.settle()

    window.stroke(SHARE)
    window.until("!!$('[class*=st-key-copy] button')")
    window.settle()
    window.stroke("$('[class*=st-key-copy] button')")
    shown = window.until("$('[data-testid=stSidebar] pre code')?.textContent")
    window.settle()
    assert window.clipboard() == shown
    assert unpack(parse_qs(urlsplit(shown).query)["scene"][0])[0] == "risk-coverage"


def test_the_loader_may_be_imported_twice_at_once(window, server):
    """Streamlit does that when a control is used while the stage is still loading."""
    window.load(server.url)
    blob = f"new Blob([{json.dumps(STAGE_LOADER)}], {{type: 'text/javascript'}})"
    window.value(f"window.loader = URL.createObjectURL({blob})")
    window.value(
        "void Promise.all([0, 1].map(async () => typeof (await import(loader)).default))"
        ".then((kinds) => (window.kinds = kinds), (error) => (window.kinds = `${error}`))"
    )
    assert window.until("window.kinds") == ["function", "function"]
