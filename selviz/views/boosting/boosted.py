"""The run that every view of the page shows, and what is said when there is none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from selviz.boosting import LEARNERS, Run, adaboost_steps
from selviz.boosting.run import History
from selviz.picture import UNDO, Action, Board, Notice, Picture
from selviz.picture.export import hold_out_code
from selviz.picture.layers import HELD_OUT, Layer
from selviz.sample import Floats
from selviz.scene import Data, Scene, Settings
from selviz.sources import Arrangement
from selviz.steps import Steps
from selviz.views.boosting.limits import learner_action, too_large
from selviz.views.boosting.training_set import TestSet, TrainingSet, unused_weights_notices
from selviz.views.context import RenderContext
from selviz.views.view import Draw

# The `label_name` of the labels that Weak learners sends.
COIN_FLIPS = "random coin flips"
IDLE = "AdaBoost adds up weak rules, each fitted to the points that the earlier ones got wrong."
NO_TEST = Notice(
    "There are no points to test on. Hold some out, or give a test set under “Your points”.",
    [Action("hold_out", "Hold out 30%", partial(Scene.with_settings, hold_out=True))],
)


@dataclass(frozen=True)
class BoostedScene:
    """One learner boosted on a scene's points. Each result is computed when first read."""

    data: Data
    settings: Settings
    context: RenderContext
    learner: str

    @cached_property
    def points(self) -> TrainingSet:
        arguments = self.data, self.settings.hold_out, self.settings.boosting_seed
        return self.context.cached("training set", TrainingSet, *arguments)

    @cached_property
    def refusal(self) -> Notice | None:
        """Why the run is not started, if it is not."""
        if not len(self.points.y):
            return Notice("Add points of both classes.")
        return too_large(len(self.points.y), self.learner, self.settings.rounds)

    @cached_property
    def run(self) -> Run:
        arguments = self.points, self.settings.rounds, self.learner
        return self.context.run(self._named("Boosting"), _run_steps, *arguments)

    @property
    def round(self) -> int:
        return min(self.settings.round, self.run.rounds)

    @cached_property
    def training(self) -> History:
        return self.context.run(self._named("Training error"), self.run.training_history_steps)

    @property
    def test(self) -> TestSet | None:
        return self.points.test

    @cached_property
    def test_errors(self) -> Floats | None:
        if self.test is None:
            return None
        name = self._named("Test error")
        return self.context.run(name, _testing_steps, self.run, self.points).errors

    def board(self, layers: Sequence[Layer] = ()) -> Board:
        if not self.points.held.any():
            return Board(self.data, layers)
        return Board(self.data, [*layers, HELD_OUT], hollow=self.points.held)

    def code(self, *lines: str) -> str:
        """Python that makes `run`, and `X_test` and `y_test` if these lines use them."""
        settings, made = self.settings, []
        if self.points.held.any():
            made += [
                hold_out_code(settings.boosting_seed),
                "X_test, y_test, X, y = X[held], y[held], X[~held], y[~held]",
            ]
        elif any("X_test" in line for line in lines):
            made += [
                "# Save the test points first, with Test points (CSV).",
                'test = selviz.read_points("test.csv", classes=("-1", "1"))',
                "X_test, y_test = test.X, test.y",
            ]
        arguments = f"{settings.rounds}, {self.learner!r}, seed={settings.boosting_seed}"
        return "\n".join([*made, f"run = selviz.adaboost(X, y, {arguments})", *lines])

    def _named(self, name: str) -> str:
        return f"{name}: {LEARNERS[self.learner].title}"


def with_run(view: Callable[[BoostedScene], Picture]) -> Draw:
    """A view that is drawn only when there is a run with at least one round to show."""

    def draw(scene: Scene, context: RenderContext) -> Picture:
        boosted = BoostedScene(scene.data, scene.settings, context, scene.settings.learner)
        if boosted.refusal or not boosted.run.rounds:
            return without_run(boosted)
        picture = view(boosted)
        stopped = [] if boosted.run.stop == "rounds" else [_stop_notice(boosted)]
        notices = [*stopped, *picture.notices, *data_notices(scene.data)]
        return replace(picture, notices=notices)

    return draw


def data_notices(data: Data) -> list[Notice]:
    """Where Weak learners has sent its own points or labels, the way back is offered."""
    if data.label_name == COIN_FLIPS:
        return [Notice("Coin flips have replaced the labels.", [UNDO], alert=True)]
    if data.origin == "sampled" and isinstance(data.truth, Arrangement):
        return [Notice("A random partition has replaced the points.", [UNDO], alert=True)]
    return unused_weights_notices(data)


def without_run(boosted: BoostedScene) -> Picture:
    notices = [boosted.refusal or _stop_notice(boosted), *data_notices(boosted.data)]
    return Picture(IDLE, boosted.board(), notices=notices)


def _stop_notice(boosted: BoostedScene) -> Notice:
    if boosted.run.y.min() == boosted.run.y.max():
        return Notice(f"{boosted.run.reason} Add points of the other class.", alert=True)
    other = "stump" if boosted.learner == "line" else "line"
    return Notice(f"Boosting stopped. {boosted.run.reason}", [learner_action(other)], alert=True)


def _run_steps(points: TrainingSet, rounds: int, learner: str) -> Steps[Run]:
    return adaboost_steps(points.X, points.y, rounds, learner, points.seed)


def _testing_steps(run: Run, points: TrainingSet) -> Steps[History]:
    assert points.test is not None
    return run.history_steps(points.test.X, points.test.y)
