"""The views of the scores page."""

from collections.abc import Mapping

from selviz.picture.controls import control
from selviz.picture.paper_axes import axes_switch
from selviz.scene import Scene
from selviz.views.scores.certify import certify_view
from selviz.views.scores.curves import curves_view
from selviz.views.scores.examples import shown_columns
from selviz.views.scores.groups import group_column, groups_view
from selviz.views.scores.models import models_in
from selviz.views.scores.operating import operating_view
from selviz.views.view import Controls, Draw, View, by_key

TERMS = {
    "Confidence": "how sure the model is of a row; it rejects the least sure first",
    "Ideal": "the chosen model's curve if it rejected its mistakes first",
}
AREA_TERMS = {
    "Ideal": TERMS["Ideal"],
    "Excess AURC": "the area between that and its own curve",
    "AUGRC": "as AURC, with errors as a share of all rows",
    "AUROC": "the chance that a right row is surer than a wrong one",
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
        model = models[chosen]
        columns = {name: name for name in model.other_columns}
        if key == "groups" and columns:
            value = group_column(model, scene.settings.scores_group)
            yield control(scene, "scores_group", kind="menu", options=columns, value=value)
        if key != "groups":
            if columns and scene.data.models:
                shown = tuple(shown_columns(model, scene.settings.scores_columns))
                yield control(scene, "scores_columns", kind="several", options=columns, value=shown)
            yield axes_switch(scene, "scores")

    return View(
        key, title, draw, controls, uses_points=False, takes_scores=True, glossary=lambda _: terms
    )


VIEWS = by_key(
    _view("curves", "Curves", curves_view, terms=AREA_TERMS),
    _view("operating", "Operating point", operating_view, "risk_goal"),
    _view("certify", "Certify", certify_view, "target_risk", "certificate_delta"),
    _view("groups", "Who is rejected", groups_view, terms={}),
)
