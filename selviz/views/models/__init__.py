"""The models page: where a real classifier rejects, and how far it is from the best possible."""

from selviz.scene import Scene
from selviz.scene.settings.models import KNOBS
from selviz.views.controls import control
from selviz.views.models.view import models_view
from selviz.views.view import Controls, View, by_key


def _controls(scene: Scene) -> Controls:
    yield "classifier"
    if knob := KNOBS.get(scene.settings.classifier):
        yield control(scene, knob, kind="steps") if knob == "svm_gamma" else knob
    yield "show_sure_regions"
    if scene.settings.show_sure_regions:
        yield "hypotheses"


VIEWS = by_key(View("models", "Models", models_view, _controls))
