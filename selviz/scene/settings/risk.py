"""Settings of the risk-coverage page."""

from dataclasses import dataclass

from selviz.scene.settings.table import setting
from selviz.selective.operating import MODELS
from selviz.selective.rivals import RULES

MOST_REDRAW_SEEDS = 1_000_000
LEAST_DELTA = 0.01


@dataclass(frozen=True)
class RiskSettings:
    risk_view: str = setting("mixing", "View")
    mixing: float = setting(0.0, "Mixing parameter", least=0, most=1, step=0.01)
    # The parameters of a predictor that was dragged by hand.
    predictor: tuple[float, ...] = setting((), "Predictor", follows_points=True)
    show_test_points: bool = setting(
        False,
        "Show test points",
        "Points the predictor has not seen. Each keeps its own coin toss as the slider moves.",
    )
    # Where `paper_axes` is None, Risk-coverage and Abstain go by this.
    coverage_across: bool = setting(False, "Coverage on the x-axis")
    paper_axes: bool | None = setting(
        None,
        "Axes as in the paper",
        "El-Yaniv and Wiener put risk across and coverage up. It holds for every page.",
    )
    envelope_delta: float = setting(
        0.05,
        "Chance of failure δ",
        "The chance of a sample so unlucky that its guarantee, the lower envelope, fails.",
        least=LEAST_DELTA,
        most=0.25,
        step=0.01,
    )
    rejection_rule: str = setting(
        "disputed, by distance",
        "Way shown on the board",
        "Reject by coin toss, or nearest the predictor first. Do so anywhere, or only at disputed "
        "points, where the hypotheses that fit disagree.",
        options={name: name.capitalize() for name in RULES},
    )
    risk_goal: str = setting(
        "risk ceiling",
        "Choose the point by",
        "What a rejection costs when a wrong answer costs 1, "
        "the most risk you accept, or the least coverage you need (section 9 of the paper).",
        options={name: name.capitalize() for name in MODELS},
    )
    reject_cost: float = setting(0.3, "Reject cost", least=0, most=1)
    risk_ceiling: float = setting(0.02, "Risk ceiling", least=0, most=1)
    coverage_floor: float = setting(0.8, "Coverage floor", least=0, most=1)
    redraw_count: int = setting(
        100, "Samples to draw", options={count: f"{count:,}" for count in (20, 100, 1000)}
    )
    redraw_seed: int = setting(0, "Seed of the redraws", least=0, most=MOST_REDRAW_SEEDS)
