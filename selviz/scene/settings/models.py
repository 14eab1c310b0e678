"""Settings of the models page."""

from dataclasses import dataclass

from selviz.models.catalogue import KINDS, TREES
from selviz.scene.settings.table import setting

LEAST_SHARE, SHARE_STEP = 0.05, 0.01
# From a cost of 1/2 on, a guess is never dearer than a rejection.
COST_STEP, MOST_COST = 0.01, 0.5
# The setting that is each model's knob.
KNOBS = {
    "svm": "svm_gamma",
    "neighbours": "neighbours",
    "forest": "forest_leaf",
    "boosting": "stump_rounds",
}


@dataclass(frozen=True)
class ModelSettings:
    models_view: str = setting("models", "View")
    classifier: str = setting(
        "logistic",
        "Model",
        "The one on the board. The RBF SVM is a support vector machine with a Gaussian kernel.",
        options={key: kind.title for key, kind in KINDS.items()},
    )
    share_answered: float = setting(
        0.8, "Share to answer", least=LEAST_SHARE, most=1, step=SHARE_STEP
    )
    svm_gamma: float = setting(
        1.0,
        "Kernel sharpness γ",
        "The larger it is, the more the boundary can bend round single points.",
        options={gamma: f"{gamma:g}" for gamma in (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0)},
    )
    neighbours: int = setting(
        15, "Neighbours", "How many of the nearest points vote.", least=1, most=50
    )
    forest_leaf: int = setting(
        5,
        "Fewest points in a leaf",
        f"The forest has {TREES} trees. Small leaves let them follow single points.",
        least=1,
        most=50,
    )
    stump_rounds: int = setting(
        50, "Rounds", "AdaBoost adds one cut across an axis in each round.", least=1, most=200
    )
    show_all_models: bool = setting(
        True, "Compare all models", "Adds the other models' curves to the chart."
    )
    chow_cost: float = setting(
        0.2, "Cost of a rejection", least=COST_STEP, most=MOST_COST, step=COST_STEP
    )
    # The two ends of the line along which posteriors are charted, in shares of the window.
    chow_line: tuple[float, float, float, float] = setting(
        (0.05, 0.35, 0.95, 0.5), "The line from A to B", least=0, most=1
    )
    show_sure_regions: bool = setting(
        False,
        "Show the sure regions",
        "Where all the simple rules that fit the points agree. Anywhere else the points do not "
        "settle the answer, however confident the model is.",
    )
    # It matters only in a notebook that was given a model.
    show_own_model: bool = setting(True, "Show your model")
