"""Settings of the boosting page."""

from dataclasses import dataclass

from selviz.boosting import LEARNERS
from selviz.sample import MAX_ROUNDS
from selviz.scene.recipe import MAX_SEED
from selviz.scene.settings.table import setting

LAST_PHASE = 9


@dataclass(frozen=True)
class BoostingSettings:
    boosting_view: str = setting("vote", "View")
    learner: str = setting(
        "line",
        "Weak learner",
        "What finds each round's simple rule. A stump is a horizontal or vertical cut. The pivot "
        "learner cuts beside the point with the most weight, in a random direction.",
        options={name: learner.title for name, learner in LEARNERS.items()},
    )
    rounds: int = setting(
        100, "Length of the run", "How many rounds to boost for.", least=1, most=MAX_ROUNDS
    )
    # Past the end of a run, it means the last round.
    round: int = setting(MAX_ROUNDS, "Round", least=1, most=MAX_ROUNDS)
    boosting_seed: int = setting(
        0,
        "Seed of the run",
        "Chooses the pivot learner's directions, and the points to test on.",
        least=0,
        most=MAX_SEED,
    )
    hold_out: bool = setting(
        False, "Hold out 30%", "Leave those points, drawn hollow, out of training and test on them."
    )
    slow_round: int = setting(1, "Round to watch", least=1, most=MAX_ROUNDS)
    phase: int = setting(1, "Step", least=1, most=LAST_PHASE)
    # The training point nearest this place is followed; by default, the one of least margin.
    followed: tuple[float, float] | None = setting(None, "Followed point", follows_points=True)
    pinned_rounds: tuple[int, ...] = setting((5,), "Pinned rounds", least=1, most=MAX_ROUNDS)
    margin_theta: float = setting(0.05, "Margin θ", least=0, most=1)
    reject_band: float = setting(0.1, "Reject band", least=0, most=1)
