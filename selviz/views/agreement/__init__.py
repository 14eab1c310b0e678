"""The agreement page's views."""

from selviz.picture.controls import control
from selviz.scene import Scene
from selviz.selective.spaces import CLASSES
from selviz.views.agreement.probe import probe_view
from selviz.views.agreement.regions import regions_view
from selviz.views.agreement.stream import stream_view
from selviz.views.view import Controls, View, by_key


def _regions_controls(scene: Scene) -> Controls:
    noun = CLASSES[scene.settings.hypotheses].noun
    return "hypotheses", control(scene, "show_truth", label=f"Show the true {noun}"), "show_fan"


VIEWS = by_key(
    View("regions", "Regions", regions_view, _regions_controls),
    View("probe", "Probe", probe_view, ("hypotheses", "preview")),
    View("stream", "Stream", stream_view, ("hypotheses",)),
)
