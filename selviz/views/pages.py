"""Each page's views, and which of them a scene has open."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from importlib import import_module

from selviz.picture.controls import Control, control
from selviz.sample import InputError
from selviz.scene import Scene
from selviz.scene.pages import PAGES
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
    return [*_switches(page, scene, setting), *controls] if len(VIEWS[page]) > 1 else controls


def _switches(page: str, scene: Scene, setting: str) -> Iterator[Control]:
    """Tabs, and a menu for the views that have none."""
    tabs = control(scene, setting, kind="choice", in_heading=True)
    menu = replace(tabs, id=f"{setting}:more", kind="menu", label="More views")
    for switch, has_tab in ((tabs, True), (menu, False)):
        titles = {key: view.title for key, view in VIEWS[page].items() if view.has_tab == has_tab}
        if titles:
            yield replace(
                switch, options=titles, value=tabs.value if tabs.value in titles else None
            )


class _Views(Mapping[str, dict[str, View]]):
    """A page's code is loaded on first use, so that a published page starts sooner."""

    def __getitem__(self, page: str) -> dict[str, View]:
        return _views_of(page)

    def __iter__(self) -> Iterator[str]:
        return iter(PAGES)

    def __len__(self) -> int:
        return len(PAGES)


@cache
def _views_of(page: str) -> dict[str, View]:
    if page == "lessons":
        gallery = partial(gallery_view, view_of)
        return by_key(View("gallery", "Lessons", gallery, uses_points=False))
    return import_module(f"selviz.views.{PACKAGES[page]}").VIEWS


PACKAGES = {
    "agreement": "agreement",
    "risk-coverage": "risk",
    "models": "models",
    "boosting": "boosting",
    "weak-learners": "weak_learners",
    "guarantees": "guarantees",
    "scores": "scores",
}
VIEWS = _Views()
