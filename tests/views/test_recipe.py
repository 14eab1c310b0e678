"""“Adding a view”, as docs/architecture.md tells it, works on every page."""

from pathlib import Path

import pytest

from selviz.engine import panels
from selviz.picture import Picture
from selviz.scene.links import pack
from selviz.scene.pages import PAGES
from selviz.views.pages import VIEWS
from selviz.views.view import View
from tests.engine.browser import Tab


@pytest.mark.parametrize("page", [page for page in PAGES if page != "lessons"])
def test_an_added_view_has_a_tab_and_a_link(page, monkeypatch):
    view = View("new", "A new view", lambda scene, context: Picture("It is new."))
    monkeypatch.setitem(VIEWS[page], "new", view)
    tab, setting = Tab(page), PAGES[page].view_setting
    assert ["new", "A new view"] in tab.controls[setting]["options"]
    linked = Tab(page, query=f"?scene={pack(page, tab.set(setting, 'new').scene)}")
    assert linked.parts["words"]["sentence"] == "It is new."


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_file_lays_out_all_that_the_engine_offers_there(page):
    source = (Path(__file__).parents[2] / "pages" / f"{page.replace('-', '_')}.py").read_text()
    state = Tab(page).engine.state
    for name, panel in vars(panels).items():
        if panel in panels.PANELS and panel.is_offered(state) and not panel.in_heading:
            assert name in source.partition("layout.panels(")[2]
    assert f'layout.title("{PAGES[page].title}")' in source
    if any(view.formula for view in VIEWS[page].values()):
        assert "layout.formula()" in source
