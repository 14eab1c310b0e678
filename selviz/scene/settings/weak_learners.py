"""Settings of the weak-learners page."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from msgspec import Meta

from selviz.scene.settings.table import setting

PROOF_STEPS = 8
MAX_INTERVAL_POINTS = 3000
SURVEY_SIZES = (30, 60, 120, 240)
MAX_WEIGHED = 100
LIGHTEST, HEAVIEST = 0.001, 1e6


class Weighed(NamedTuple):
    """A weight given by hand to the point at a place."""

    x: float
    y: float
    weight: Annotated[float, Meta(ge=LIGHTEST, le=HEAVIEST)]


@dataclass(frozen=True)
class WeakLearnerSettings:
    weak_view: str = setting("lemma", "View")
    weak_seed: int = setting(0, "Seed", "Another seed, another random draw.", least=0, most=999_999)
    proof_step: int = setting(PROOF_STEPS, "Step", least=1, most=PROOF_STEPS)
    direction: int = setting(
        30,
        "Direction",
        "The angle of the line that the points are projected on, in degrees.",
        least=0,
        most=359,
    )
    weighting: str = setting(
        "random",
        "Weights",
        "How much each point counts: 1 on average. “Double weight” on the board changes one.",
        options={"equal": "Equal", "random": "Random", "boosted": "After 10 rounds of boosting"},
    )
    weighed: Annotated[tuple[Weighed, ...], Meta(max_length=MAX_WEIGHED)] = setting(
        (), "Weights set by hand", follows_points=True
    )
    # Random weights go by row, and skip these so that erasing a point leaves the others theirs.
    erased_rows: tuple[int, ...] = setting((), "Erased", least=0, most=1e9, follows_points=True)
    interval_count: int = setting(5, "Intervals k", least=2, most=20)
    # Edits by hand. Each applies while its length suits the number of intervals.
    interval_ends: tuple[float, ...] = setting((), "Interval ends", least=0, most=1)
    interval_heights: tuple[float, ...] = setting((), "Interval masses", least=0, most=1)
    worst_masses: bool = setting(
        False,
        "Worst masses",
        "Give the intervals the chances that leave the best cut the least edge.",
    )
    interval_points: int = setting(100, "Sample size m", least=10, most=MAX_INTERVAL_POINTS)
    survey_size: int = setting(60, "Partitions", options={size: str(size) for size in SURVEY_SIZES})
    partition: int = setting(SURVEY_SIZES[-1], "Partition", least=1, most=SURVEY_SIZES[-1])
