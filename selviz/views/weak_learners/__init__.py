"""The weak-learners page's views."""

from selviz.picture.controls import control
from selviz.scene import Scene
from selviz.views.view import Controls, View, by_key
from selviz.views.weak_learners.coins import coins_view
from selviz.views.weak_learners.intervals import intervals_view
from selviz.views.weak_learners.lemma import lemma_view
from selviz.views.weak_learners.partitions import partitions_view
from selviz.views.weak_learners.weights import weight_controls


def _lemma_controls(scene: Scene) -> Controls:
    yield control(scene, "direction", kind="slider")
    yield from weight_controls(scene)
    if scene.settings.weighting == "random":
        yield "weak_seed"


def _coins_controls(scene: Scene) -> Controls:
    return control(scene, "direction", kind="slider"), "weak_seed"


def _partitions_controls(scene: Scene) -> Controls:
    return control(scene, "survey_size", kind="menu"), "weak_seed"


def _terms(_: Scene) -> dict[str, str]:
    return {
        "Edge": "how far a rule beats guessing: ½ less the share of the weight that it gets wrong",
        "Weak learner": "a way to find a rule with an edge, whatever the points' weights",
    }


def _lemma_terms(scene: Scene) -> dict[str, str]:
    return _terms(scene) | {"Pivot": "the point with the most weight, which is drawn largest"}


VIEWS = by_key(
    View("lemma", "Always an edge (Lemma 1)", lemma_view, _lemma_controls, glossary=_lemma_terms),
    View("coins", "Coin flips", coins_view, _coins_controls, glossary=_terms),
    View(
        "intervals",
        "Intervals (Theorem 1)",
        intervals_view,
        ("interval_count", "worst_masses", "weak_seed"),
        uses_points=False,
        glossary=_terms,
    ),
    View(
        "partitions",
        "Regions (Figure 1)",
        partitions_view,
        _partitions_controls,
        uses_points=False,
        glossary=_terms,
    ),
)
