"""Settings of the scores page."""

from dataclasses import dataclass

from selviz.scene.settings.table import setting


@dataclass(frozen=True)
class ScoreSettings:
    scores_view: str = setting("curves", "View")
    scores_model: int = setting(0, "Model", least=0, most=100)
    scores_coverage: float = setting(0.8, "Share to answer", least=0.005, most=1, step=0.005)
    target_risk: float = setting(
        0.02,
        "Target risk",
        "The most that may be wrong among the answers on new data.",
        least=0.00001,
        most=0.99,
        step=0.001,
    )
    certificate_delta: float = setting(
        0.05,
        "Delta",
        "The chance you accept that unlucky rows lead to a false certificate.",
        least=1e-9,
        most=0.5,
        step=0.001,
    )
