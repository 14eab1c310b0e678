"""How large a run the app will start, and what it offers when one is too large."""

import math
from functools import partial

from selviz.boosting import LEARNERS
from selviz.picture import Action, Notice
from selviz.sample import MAX_SWEEP_POINTS
from selviz.scene import Scene
from selviz.views.boosting.edits import subsampled

MAX_SQUARED_WORK = 2 * 10**10  # points squared times rounds
MAX_WORK = 2 * 10**8  # points times rounds


def most_points(learner: str, rounds: int) -> int:
    if LEARNERS[learner].quadratic:
        return min(MAX_SWEEP_POINTS, math.isqrt(MAX_SQUARED_WORK // rounds))
    return MAX_WORK // rounds


def learner_action(learner: str) -> Action:
    use = partial(Scene.with_settings, learner=learner)
    return Action(f"learner:{learner}", f"Use the {LEARNERS[learner].title.lower()}", use)


def too_large(points: int, learner: str, rounds: int) -> Notice | None:
    most = most_points(learner, rounds)
    if points <= most:
        return None
    rule = f"points × rounds may be at most {MAX_WORK:,}"
    if LEARNERS[learner].quadratic:
        rule = (
            f"it takes up to {MAX_SWEEP_POINTS:,} points, and "
            f"points² × rounds may be at most {MAX_SQUARED_WORK:,}"
        )
    size = most // 100 * 100
    actions = [learner_action("stump")] if points <= most_points("stump", rounds) else []
    keep = partial(subsampled, size=size)
    actions.append(Action("points:keep", f"Keep {size:,} random points", keep))
    if fewer := next((one for one in (1000, 100) if points <= most_points(learner, one)), None):
        shorten = partial(Scene.with_settings, rounds=fewer)
        actions.append(Action("rounds", f"Run {fewer:,} rounds", shorten))
    text = f"{points:,} points and {rounds:,} rounds are too many for this learner: {rule}."
    return Notice(text, actions, alert=True)
