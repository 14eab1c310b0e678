"""The views of the scores page."""

from collections.abc import Mapping

from selviz.picture.controls import control
from selviz.scene import Scene
from selviz.views.scores.certify import certify_view
from selviz.views.scores.curves import curves_view
from selviz.views.scores.models import models_in
from selviz.views.scores.operating import operating_view
from selviz.views.view import Controls, Draw, View, by_key

TERMS = {
    "Confidence": "how sure the model is of a row; it rejects the least sure first",
    "Ideal": "the curve if every mistake were rejected before any right answer",
    "Random rejection": "the curve if rows were rejected blindly",
}
AREA_TERMS = {
    "AURC": "the area under the risk-coverage curve",
    "Excess AURC": "how much more that is than the ideal curve's",
    "AUGRC": "the same kind of area, with errors as a share of all rows, not of the answers",
}


def _view(key: str, title: str, draw: Draw, *own: str, terms: Mapping[str, str] = TERMS) -> View:
    def controls(scene: Scene) -> Controls:
        models, chosen = models_in(scene)
        if not scene.data.models:
            yield "scores_example"
        if len(models) > 1:
            # Numbered, since a scene file could repeat a name.
            names = {index: f"{index + 1}. {model.name}" for index, model in enumerate(models)}
            yield control(scene, "scores_model", kind="menu", options=names, value=chosen)
        yield from own

    return View(
        key, title, draw, controls, uses_points=False, takes_scores=True, glossary=lambda _: terms
    )


VIEWS = by_key(
    _view("curves", "Curves", curves_view, terms=TERMS | AREA_TERMS),
    _view("operating", "Operating point", operating_view, "risk_goal"),
    _view("certify", "Certify", certify_view, "target_risk", "certificate_delta"),
)
