"""The boosting page's views."""

from functools import partial
from typing import Any

from selviz.boosting import LEARNERS
from selviz.picture.paper_axes import axes_switch
from selviz.scene import Scene
from selviz.views.boosting.abstain import abstain_view
from selviz.views.boosting.boosted import with_run
from selviz.views.boosting.bound import bound_view, equation
from selviz.views.boosting.compare import compare_view
from selviz.views.boosting.edits import noise_control
from selviz.views.boosting.follow import follow_view
from selviz.views.boosting.generalisation import generalisation_view
from selviz.views.boosting.margins import margins_view
from selviz.views.boosting.rounds_table import table_view
from selviz.views.boosting.slow_motion import slow_motion_view
from selviz.views.boosting.vote import vote_view
from selviz.views.view import Controls, Draw, View, by_key

TERMS = {
    "Weight": "how much a point counts when a rule is fitted, drawn as its area",
    "Edge": "how far a rule beats a coin flip: ½ less the weight that it gets wrong",
    "Margin": "the share of the vote for a point's label, less the share against it",
    "Exponential loss": "exp(−y F), for a label y of ±1 and the sum F of the rules",
}


def _controls(own: tuple[str, ...], scene: Scene) -> Controls:
    settings = scene.settings
    names = ["learner", "rounds", *own, *["hold_out"] * settings.hold_out]
    if LEARNERS[settings.learner].seeded or settings.hold_out:
        names.append("boosting_seed")
    made = {"noise": noise_control(scene), "axes": axes_switch(scene, "boosting")}
    return [made.get(name, name) for name in dict.fromkeys(names)]


def _view(key: str, title: str, draw: Draw, *own: str, **more: Any) -> View:
    controls = partial(_controls, own)
    return View(key, title, draw, controls, takes_test_set=True, glossary=lambda _: TERMS, **more)


VIEWS = by_key(
    _view("vote", "Vote", with_run(vote_view)),
    _view("slow", "Slow motion", with_run(slow_motion_view), "slow_round"),
    _view("margins", "Margins", with_run(margins_view)),
    _view("test", "Test error", with_run(generalisation_view), "noise", "hold_out"),
    _view("abstain", "Abstain", with_run(abstain_view), "noise", "hold_out", "axes"),
    _view("table", "Table of rounds", with_run(table_view), has_tab=False),
    _view("follow", "Follow a point", with_run(follow_view), has_tab=False),
    _view("compare", "Compare learners", compare_view, "boosting_seed", has_tab=False),
    _view("bound", "Margin bound (eq. 2)", with_run(bound_view), has_tab=False, formula=equation),
)
