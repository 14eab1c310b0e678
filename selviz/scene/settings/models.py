"""Settings of the models page."""

from dataclasses import dataclass

from selviz.models.catalogue import KINDS, TREES
from selviz.scene.settings.table import setting

LEAST_SHARE, SHARE_STEP = 0.05, 0.01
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
    show_sure_regions: bool = setting(
        False,
        "Show the sure regions",
        "Where all the simple rules that fit the points agree. Anywhere else the points do not "
        "settle the answer, however confident the model is.",
    )
    # It matters only in a notebook that was given a model.
    show_own_model: bool = setting(True, "Show your model")
