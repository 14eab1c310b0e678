"""Every risk-coverage chart opens with coverage across, and obeys the one switch."""

import pytest

from selviz.scene import Scene
from selviz.scene.pages import PAGES
from selviz.scene.presets import opening_scene
from tests.engine.browser import Tab

# Each view, and whether a link that does not mention the axes has risk across.
VIEWS = [
    *(("risk-coverage", view, True) for view in ("mixing", "rivals", "best", "envelopes")),
    ("boosting", "abstain", True),
    ("models", None, False),
    *(("scores", view, False) for view in ("curves", "operating", "certify")),
]


def figure(tab):
    return next(part["figure"] for part in tab.parts.values() if "figure" in (part or ()))


def has_risk_across(tab):
    return figure(tab)["layout"]["xaxis"]["title"]["text"].startswith("risk")


@pytest.mark.parametrize(("page", "view", "released_with_risk_across"), VIEWS)
def test_the_switch_mirrors_the_chart_and_links_keep_their_axes(
    page, view, released_with_risk_across
):
    chosen = {PAGES[page].view_setting: view} if view else {}
    opening = opening_scene(PAGES[page].scene).with_settings(**chosen)
    tab = Tab(page, opening)
    assert not has_risk_across(tab)
    before = [(trace["x"], trace["y"]) for trace in figure(tab)["data"]]
    assert has_risk_across(tab.set("coverage_across", True))
    assert [(trace["y"], trace["x"]) for trace in figure(tab)["data"]] == before
    assert not has_risk_across(tab.set("coverage_across", False))

    example = {"scores_example": opening.settings.scores_example}
    released = Scene(opening.data).with_settings(**chosen, **example)
    assert has_risk_across(Tab(page, released)) == released_with_risk_across
