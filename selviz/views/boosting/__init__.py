"""The boosting page's views."""

from collections.abc import Callable

from selviz.boosting import LEARNERS
from selviz.scene import Scene
from selviz.views.boosting.abstain import abstain_view
from selviz.views.boosting.bound import bound_view
from selviz.views.boosting.charts import run_chart
from selviz.views.boosting.compare import compare_view
from selviz.views.boosting.edits import noise_control
from selviz.views.boosting.follow import follow_view
from selviz.views.boosting.generalisation import generalisation_view
from selviz.views.boosting.margins import margins_view
from selviz.views.boosting.slow_motion import slow_motion_view
from selviz.views.boosting.study import Study, of_study
from selviz.views.boosting.table import table_view
from selviz.views.boosting.vote import vote_view
from selviz.views.picture import Picture
from selviz.views.view import Controls, View, by_key

__all__ = ["VIEWS", "run_chart"]


def _view(
    key: str, title: str, draw: Callable[[Study], Picture], *own: str, in_sight: bool = True
) -> View:
    def controls(scene: Scene) -> Controls:
        settings = scene.settings
        names = ["learner", "rounds", *own, *["hold_out"] * settings.hold_out]
        if LEARNERS[settings.learner].seeded or settings.hold_out:
            names.append("boosting_seed")
        return [noise_control(scene) if name == "noise" else name for name in dict.fromkeys(names)]

    return View(key, title, of_study(draw), controls, in_sight=in_sight)


VIEWS = by_key(
    _view("vote", "Vote", vote_view),
    _view("slow", "Slow motion", slow_motion_view, "slow_round"),
    _view("table", "Table", table_view),
    _view("follow", "Follow", follow_view),
    _view("compare", "Compare", compare_view, "boosting_seed"),
    _view("margins", "Margins", margins_view),
    _view("bound", "Equation (2)", bound_view),
    _view("test", "Test error", generalisation_view, "noise", "hold_out"),
    _view("abstain", "Abstain", abstain_view, "noise", "hold_out", "coverage_across"),
)
