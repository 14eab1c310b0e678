"""The views of the scores page."""

from selviz.scene import Scene
from selviz.views.controls import control
from selviz.views.scores.certify import certify_view
from selviz.views.scores.chart import curve_chart
from selviz.views.scores.curves import curves_view
from selviz.views.scores.models import models_in
from selviz.views.scores.operating import operating_view
from selviz.views.view import Controls, Draw, View, by_key

__all__ = ["VIEWS", "curve_chart"]


def _view(key: str, title: str, draw: Draw, *own: str) -> View:
    def controls(scene: Scene) -> Controls:
        models, chosen = models_in(scene)
        if len(models) > 1:
            # Numbered, since a scene file could repeat a name.
            names = {index: f"{index + 1}. {model.name}" for index, model in enumerate(models)}
            yield control(scene, "scores_model", kind="menu", options=names, value=chosen)
        yield from own

    return View(key, title, draw, controls, uses_points=False)


VIEWS = by_key(
    _view("curves", "Curves", curves_view),
    _view("operating", "Operating point", operating_view, "risk_goal"),
    _view("certify", "Certify", certify_view, "target_risk", "certificate_delta"),
)
