"""The risk-coverage page's views."""

from collections.abc import Callable, Sequence

from selviz.picture.paper_axes import axes_switch
from selviz.scene import Scene
from selviz.views.common.spaces import allowed_mistakes
from selviz.views.risk.best import best_controls, best_view
from selviz.views.risk.envelopes import envelopes_view
from selviz.views.risk.mixing import mixing_view, ways_view
from selviz.views.risk.preconditions import DrawEvaluation, when_ready
from selviz.views.risk.redraws import redraws_view
from selviz.views.risk.text import TERMS
from selviz.views.view import Controls, View, by_key


def _view(
    key: str,
    title: str,
    draw: DrawEvaluation,
    own: Sequence[str] | Callable[[Scene], Controls],
) -> View:
    def controls(scene: Scene) -> Controls:
        yield "hypotheses"
        if allowed_mistakes(scene):
            yield "mistakes"
        yield from own(scene) if callable(own) else own
        yield axes_switch(scene, "risk-coverage")

    return View(key, title, when_ready(draw), controls, glossary=lambda _: TERMS)


VIEWS = by_key(
    _view("mixing", "Trade-off", mixing_view, ["show_test_points"]),
    _view("rivals", "Ways to reject", ways_view, ["rejection_rule", "show_test_points"]),
    _view("best", "Best point", best_view, best_controls),
    _view("envelopes", "Envelopes", envelopes_view, ["envelope_delta"]),
    _view("redraws", "Many samples", redraws_view, ["redraw_count", "envelope_delta"]),
)
