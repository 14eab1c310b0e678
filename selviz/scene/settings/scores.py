"""Settings of the scores page."""

from dataclasses import dataclass

from selviz.scene.settings.table import setting


@dataclass(frozen=True)
class ScoreSettings:
    scores_view: str = setting("curves", "View")
    # Shown while the scene has no models of its own.
    scores_example: str = setting(
        "simulated",
        "Example",
        options={"digits": "Handwritten digits", "simulated": "Simulated scores"},
    )
    # A checksum of the models that the user said were scored on the same rows, or 0.
    scores_same_rows: int = setting(0, "Scored on the same rows", least=0, most=2**32)
    scores_model: int = setting(0, "Model", least=0, most=100)
    # Names of a model's other columns. With none, the page chooses.
    scores_columns: tuple[str, ...] = setting((), "Columns to show")
    scores_group: str = setting("", "Group by")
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
        "Chance of a false certificate δ",
        "Unlucky rows can make a threshold look safer than it is. This limits how often.",
        least=1e-9,
        most=0.5,
        step=0.001,
    )
