"""See when a classifier should say "I don't know", and why boosting works.

Nothing here loads Streamlit, so a notebook can use all the maths and every figure.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from selviz.boosting import adaboost, best_line
from selviz.files.errors import ChoiceError
from selviz.geometry.line import Line
from selviz.sample import InputError
from selviz.selective.comparison import compare, summary
from selviz.selective.curve import risk_coverage
from selviz.selective.scores import Scores
from selviz.selective.spaces import version_space
from selviz.selective.strategies import controllable
from selviz.sources import GaussianMixture, TwoArcs, TwoClasses, Uniform

if TYPE_CHECKING:
    from selviz.figures.figure import figure
    from selviz.files.points import read_points
    from selviz.files.roles import read_scores
    from selviz.hosts.notebook import board
    from selviz.selective.classifier import SelectiveClassifier

# These load the views, the readers or scikit-learn, so they wait until they are used.
_LAZY = {
    "board": "selviz.hosts.notebook",
    "figure": "selviz.figures.figure",
    "read_points": "selviz.files.points",
    "read_scores": "selviz.files.roles",
    "SelectiveClassifier": "selviz.selective.classifier",
}

__all__ = [
    "ChoiceError",
    "GaussianMixture",
    "InputError",
    "Line",
    "Scores",
    "SelectiveClassifier",
    "TwoArcs",
    "TwoClasses",
    "Uniform",
    "adaboost",
    "best_line",
    "board",
    "compare",
    "controllable",
    "figure",
    "read_points",
    "read_scores",
    "risk_coverage",
    "summary",
    "version_space",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'selviz' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})
