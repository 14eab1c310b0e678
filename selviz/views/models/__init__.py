"""The models page: where a real classifier rejects, and how far it is from the best possible."""

from dataclasses import replace
from functools import partial

from selviz.models.fitting import OwnModel
from selviz.picture.controls import Control, control
from selviz.picture.paper_axes import axes_switch
from selviz.scene import Scene
from selviz.scene.settings.models import KNOBS
from selviz.views.models.chow import chow_view
from selviz.views.models.view import models_view
from selviz.views.view import Controls, View, by_key

TERMS = {
    "Posterior": "the probability of a class at a spot",
    "Cost of a decision": "on average: the cost of a rejection × (1 − coverage) + risk × coverage",
}


def _model_controls(scene: Scene) -> Controls:
    yield "classifier"
    if knob := KNOBS.get(scene.settings.classifier):
        yield control(scene, knob, kind="steps") if knob == "svm_gamma" else knob


def _curves_controls(scene: Scene) -> Controls:
    yield from _model_controls(scene)
    yield "show_all_models"
    yield "show_sure_regions"
    if scene.settings.show_sure_regions:
        yield "hypotheses"
    yield axes_switch(scene, "models")


def _with_own_model(controls: list[Control], scene: Scene) -> list[Control]:
    """The user's model heads the menu. While it is on the board, no other's knob is shown."""
    shown, found = scene.settings.show_own_model, []
    for one in controls:
        if one.id == "classifier":
            options = {OwnModel.key: OwnModel.title, **(one.options or {})}
            value = OwnModel.key if shown else one.value
            found.append(replace(one, options=options, value=value, change=_choose))
        elif not (shown and one.id in KNOBS.values()):
            found.append(one)
    return found


def _choose(scene: Scene, key: str) -> Scene:
    if key == OwnModel.key:
        return scene.with_settings(show_own_model=True)
    return scene.with_settings(show_own_model=False, classifier=key)


_view = partial(View, with_own_model=_with_own_model, glossary=lambda _: TERMS)
VIEWS = by_key(
    _view("models", "Curves", models_view, _curves_controls),
    _view("chow", "Chow's rule", chow_view, _model_controls),
)
