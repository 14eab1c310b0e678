"""The boosting page's views."""

from selviz.boosting import LEARNERS
from selviz.scene import Scene
from selviz.views.boosting.abstain import abstain_view
from selviz.views.boosting.boosted import with_run
from selviz.views.boosting.bound import bound_view
from selviz.views.boosting.compare import compare_view
from selviz.views.boosting.edits import noise_control
from selviz.views.boosting.follow import follow_view
from selviz.views.boosting.generalisation import generalisation_view
from selviz.views.boosting.margins import margins_view
from selviz.views.boosting.slow_motion import slow_motion_view
from selviz.views.boosting.table import table_view
from selviz.views.boosting.vote import vote_view
from selviz.views.view import Controls, Draw, View, by_key

TERMS = {
    "Weight": "how much a point counts when a rule is fitted, drawn as its area",
    "Edge": "how far a rule beats a coin flip: ½ less the weight that it gets wrong",
    "Margin": "the share of the vote for a point's label, less the share against it",
}


def _view(key: str, title: str, draw: Draw, *own: str, in_sight: bool = True) -> View:
    def controls(scene: Scene) -> Controls:
        settings = scene.settings
        names = ["learner", "rounds", *own, *["hold_out"] * settings.hold_out]
        if LEARNERS[settings.learner].seeded or settings.hold_out:
            names.append("boosting_seed")
        return [noise_control(scene) if name == "noise" else name for name in dict.fromkeys(names)]

    return View(
        key, title, draw, controls, takes_test_set=True, in_sight=in_sight, glossary=lambda _: TERMS
    )


VIEWS = by_key(
    _view("vote", "Vote", with_run(vote_view)),
    _view("slow", "Slow motion", with_run(slow_motion_view), "slow_round"),
    _view("margins", "Margins", with_run(margins_view)),
    _view("test", "Test error", with_run(generalisation_view), "noise", "hold_out"),
    _view("abstain", "Abstain", with_run(abstain_view), "noise", "hold_out", "coverage_across"),
    _view("table", "Table of rounds", with_run(table_view), in_sight=False),
    _view("follow", "Follow a point", with_run(follow_view), in_sight=False),
    _view("compare", "Compare learners", compare_view, "boosting_seed", in_sight=False),
    _view("bound", "Margin bound (eq. 2)", with_run(bound_view), in_sight=False),
)
