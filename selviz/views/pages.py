"""Each page's views, and which of them a scene has open."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from selviz.sample import InputError
from selviz.scene import Scene
from selviz.scene.pages import PAGES
from selviz.views import agreement, boosting, guarantees, models, risk, scores, weak_learners
from selviz.views.controls import Control, control
from selviz.views.lessons import gallery_view
from selviz.views.view import View, by_key


def view_of(page: str, scene: Scene) -> View:
    views, setting = VIEWS[page], PAGES[page].view_setting
    key = getattr(scene.settings, setting) if setting else next(iter(views))
    if key not in views:
        raise InputError(f"“View” must be one of {', '.join(views)}; got {key!r:.40}.")
    return views[key]


def controls_of(page: str, scene: Scene) -> list[Control]:
    """The switch between the page's views, and the controls of the open one."""
    declared, setting = view_of(page, scene).controls, PAGES[page].view_setting
    own = declared(scene) if callable(declared) else declared
    controls = [control(scene, one) if isinstance(one, str) else one for one in own]
    return [*_switches(page, scene, setting), *controls] if setting else controls


def _switches(page: str, scene: Scene, setting: str) -> Iterator[Control]:
    """Tabs for the views in sight, and a menu for any others."""
    tabs = control(scene, setting, kind="choice", in_heading=True)
    menu = replace(tabs, id=f"{setting}:more", kind="menu", label="More views")
    for switch, in_sight in ((tabs, True), (menu, False)):
        titles = {key: view.title for key, view in VIEWS[page].items() if view.in_sight == in_sight}
        if titles:
            yield replace(
                switch, options=titles, value=tabs.value if tabs.value in titles else None
            )


VIEWS: dict[str, dict[str, View]] = {
    "agreement": agreement.VIEWS,
    "risk-coverage": risk.VIEWS,
    "models": models.VIEWS,
    "boosting": boosting.VIEWS,
    "weak-learners": weak_learners.VIEWS,
    "guarantees": guarantees.VIEWS,
    "scores": scores.VIEWS,
    "lessons": by_key(
        View("gallery", "Lessons", partial(gallery_view, view_of), uses_points=False)
    ),
}
