"""The page's readouts, what they are measured against, and the terms that it uses."""

from functools import partial
from math import floor, log10

from selviz.picture import Action, Notice, Readout
from selviz.picture.numbers import counted, format_fraction
from selviz.scene import Scene
from selviz.selective.strategies import SourceTest
from selviz.sources import TwoArcs, Uniform
from selviz.views.common.no_fit import foreign_truth_notice
from selviz.views.common.sources import mass_meaning, truth_notices
from selviz.views.risk.evaluation import Evaluation

RESET = Action("predictor", "Reset the predictor", partial(Scene.with_settings, predictor=()))

TERMS = {
    "Truth": "the green boundary, which gives the right labels",
    "Predictor": "the dashed boundary, learnt from the points, which gives every answer",
    "Disputed": "where two hypotheses that both fit the points disagree",
}


def format_near_one(share: float) -> str:
    """A share with enough decimals to show two digits of what it lacks of 1."""
    lack = round(1 - share, 12)
    if not 0 < lack < 0.00995:
        return format_fraction(share if lack else 1.0)
    return f"{share:.{1 - floor(log10(lack))}f}"


def format_risk(coverage: float, risk: float) -> str:
    return format_fraction(risk) if coverage else "none"


def readouts(evaluation: Evaluation, coverage: float, risk: float) -> list[Readout]:
    test = evaluation.test
    answered, wrong = "fraction of held-out points answered", "fraction of those answers wrong"
    if isinstance(test, SourceTest):
        meaning, wrong = mass_meaning(test.source), "chance an answer is wrong"
        answered = "chance of answering" if meaning == "probability" else f"{meaning} answered"
    if not coverage:
        wrong = "nothing is answered"
    elif not risk and test.everywhere.errors[0] > 0 and coverage < 1:
        wrong = "all would-be errors rejected"
    return [
        Readout("Coverage", format_near_one(coverage), answered, id="coverage"),
        Readout("Risk", format_risk(coverage, risk), wrong, id="risk"),
    ]


def basis(evaluation: Evaluation) -> Notice:
    """What the figures are measured against, and what the predictor is."""
    space, test = evaluation.space, evaluation.test
    if isinstance(test, SourceTest):
        names = {Uniform: "uniform on the window", TwoArcs: "from the two arcs"}
        source = names.get(type(test.source), "from the Gaussian mixture")
        truth = "the green truth" if evaluation.data.recipe else "a truth that fits your points"
        flips = f" and flipped {100 * test.noise:g}% of the time" if test.noise else ""
        text = f"For new points {source}, labelled by {truth}{flips}."
    else:
        text = f"Counted on the {len(test.X):,} hollow points, 30% held out from fitting."
    if space.mistakes:
        text += (
            f" Lines with up to {counted(space.mistakes, 'mistake')} decide what is disputed, "
            "so other answers may be wrong too."
        )
    if not evaluation.is_dragged:
        which = "the line farthest from the points"
        if space.mistakes:
            which = "the line with the fewest"
        elif space.noun != "line":
            which = f"a central {space.noun} of those that fit"
        text += f" The predictor is {which}."
    return Notice(text)


def cautions(scene: Scene, evaluation: Evaluation) -> list[Notice]:
    """Departures from the paper's setting that the board does not show."""
    data, noun = scene.data, evaluation.space.noun
    notices = truth_notices(data) if data.truth or data.classes_overlap else []
    if data.truth and not data.truth_is_in(scene.settings.hypotheses):
        notices.append(foreign_truth_notice(noun))
    if evaluation.is_outside:
        text = (
            f"Your predictor mislabels {counted(evaluation.predictor_mistakes, 'point')}, so it "
            "can be wrong even where nothing is disputed."
        )
        notices.append(Notice(text, [RESET]))
    elif evaluation.is_dragged:
        notices.append(Notice("The predictor is where you dragged it.", [RESET]))
    return notices
