"""The risk-coverage page's views."""

from collections.abc import Callable

from selviz.scene import Scene
from selviz.views.context import RenderContext
from selviz.views.picture import Picture
from selviz.views.risk.best import best_view
from selviz.views.risk.envelopes import envelopes_view
from selviz.views.risk.mixing import mixing_view, rivals_view
from selviz.views.risk.preconditions import when_ready
from selviz.views.risk.redraws import redraws_view
from selviz.views.risk.study import Study
from selviz.views.view import Controls, View, by_key


def _view(key: str, title: str, draw: Callable[[Study, RenderContext], Picture], *own: str) -> View:
    def controls(scene: Scene) -> Controls:
        yield "hypotheses"
        if scene.settings.mistakes and scene.settings.hypotheses == "lines":
            yield "mistakes"
        yield from (*own, "coverage_across")

    return View(key, title, when_ready(draw), controls)


VIEWS = by_key(
    _view("mixing", "Mixing", mixing_view, "show_test_points"),
    _view("envelopes", "Envelopes", envelopes_view, "envelope_delta"),
    _view("rivals", "Rivals", rivals_view, "rejection_rule", "show_test_points"),
    _view("best", "Best point", best_view, "risk_goal", "rejection_rule"),
    _view("redraws", "Redraws", redraws_view, "redraw_count", "envelope_delta"),
)
