"""The run that every view of the page looks at, and the points it is tested on."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple, TypeVar

import numpy as np

from selviz.boosting import LEARNERS, Run, adaboost_steps
from selviz.boosting.run import History
from selviz.sample import Bools, Floats, Ints
from selviz.scene import Data, Scene, Settings
from selviz.scene.data import decimals
from selviz.scene.recipe import MAX_SEED
from selviz.selective.strategies import hold_out
from selviz.sources import labelled
from selviz.steps import Steps
from selviz.views.boosting.limits import learner_action, too_large
from selviz.views.context import RenderContext, WaitsForRelease
from selviz.views.layers import Layer, Marks
from selviz.views.numbers import counted
from selviz.views.palette import MUTED
from selviz.views.picture import Action, Board, Notice, Picture, Table
from selviz.views.view import Draw

Value = TypeVar("Value")

FRESH_POINTS = 5_000
IDLE = "AdaBoost adds up weak rules, each fitted to the points that the earlier ones got wrong."
NO_TEST = Notice(
    "There are no points to test on. Hold some out, or give a test set under “Your file”.",
    [Action("hold_out", "Hold out 30%", partial(Scene.with_settings, hold_out=True))],
)


class TestSet(NamedTuple):
    X: Floats
    y: Ints
    name: str  # reads after "of" or "on"


@dataclass(frozen=True)
class Study:
    """One learner on the scene's points. Whatever it computes is kept until they change."""

    data: Data
    settings: Settings
    context: RenderContext
    learner: str

    @cached_property
    def held(self) -> Bools:
        if self.settings.hold_out:
            return hold_out(len(self.data.y), self.settings.boosting_seed)
        return np.zeros(len(self.data.y), dtype=bool)

    @cached_property
    def X(self) -> Floats:
        return self.data.X[~self.held]

    @cached_property
    def y(self) -> Ints:
        return self.data.y[~self.held]

    @property
    def sample_key(self) -> Hashable:
        return self.data.digest, self.settings.hold_out, self.settings.boosting_seed

    @property
    def key(self) -> Hashable:
        return self.sample_key, self.learner, self.settings.rounds

    def work(self, name: str, start: Callable[[], Steps[Value]], *reads: Hashable) -> Value:
        """Long work on the run, which may read more settings."""
        return self.context.work(name, (self.key, reads), start)

    @cached_property
    def run(self) -> Run:
        arguments = self.X, self.y, self.settings.rounds, self.learner, self.settings.boosting_seed
        return self.work(self._named("Boosting"), lambda: adaboost_steps(*arguments))

    @property
    def round(self) -> int:
        return min(self.settings.round, self.run.rounds)

    @cached_property
    def training(self) -> History:
        steps = partial(self.run.history_steps, self.X, self.y)
        return self.work(self._named("Training error"), steps)

    @cached_property
    def test(self) -> TestSet | None:
        return self.context.remember("test points", self.sample_key, self._test_set)

    @cached_property
    def test_errors(self) -> Floats | None:
        if self.test is None:
            return None
        steps = partial(self.run.history_steps, self.test.X, self.test.y)
        return self.work(self._named("Test error"), steps).errors

    def board(self, layers: Sequence[Layer] = ()) -> Board:
        held = self.context.remember("held out", self.sample_key, lambda: self.held)
        if not held.any():
            return Board(self.data, layers)
        legend = Marks([], color=MUTED, hollow=True, name="held out")
        return Board(self.data, [*layers, legend], hollow=held)

    def marker_weights(self, weights: Floats) -> Floats:
        """The training points' weights among the board's, where those held out stay middling."""
        spread = np.full(len(self.held), 1 / len(weights), dtype=np.float32)
        spread[~self.held] = weights
        return spread  # type: ignore[return-value]

    def code(self, *lines: str) -> str:
        """Python that makes `run`, and `X_test` and `y_test` if these lines use them."""
        settings, made = self.settings, []
        if self.held.any():
            made += [
                "from selviz.selective.strategies import hold_out",
                f"held = hold_out(len(y), {settings.boosting_seed})",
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

    def _test_set(self) -> TestSet | None:
        data, held = self.data, self.held
        if held.any():
            return TestSet(data.X[held], data.y[held], counted(int(held.sum()), "held-out point"))
        if data.test and len(data.test.y):
            name = f"the second file's {counted(len(data.test.y), 'point')}"
            return TestSet(data.test.X, data.test.y, name)
        if data.source is None or data.truth is None:
            return None
        # No sample has a seed this large, so these points are independent of the training points.
        seed, rounding = MAX_SEED + 1 + self.settings.boosting_seed, decimals(data.window)
        X, y = labelled(data.source, data.truth, FRESH_POINTS, seed, data.noise, rounding)
        return TestSet(X, y, f"{FRESH_POINTS:,} fresh points")


def of_study(view: Callable[[Study], Picture]) -> Draw:
    """A view that is asked only when there is a run with at least one round to show."""

    def scene_view(scene: Scene, context: RenderContext) -> Picture:
        if context.dragging:
            raise WaitsForRelease
        study = Study(scene.data, scene.settings, context, scene.settings.learner)
        if not len(study.y):
            return Picture(IDLE, study.board(), notices=[Notice("Add points of both classes.")])
        if refusal := too_large(len(study.y), study.learner, scene.settings.rounds):
            return Picture(IDLE, study.board(), notices=[refusal])
        picture = view(study) if study.run.rounds else Picture(IDLE, study.board())
        if study.run.stop == "rounds":
            return picture
        # The notice takes the room of a second chart.
        panels = [*picture.panels[:1], *(p for p in picture.panels[1:] if isinstance(p, Table))]
        return replace(picture, notices=[_stop_notice(study), *picture.notices], panels=panels)

    return scene_view


def _stop_notice(study: Study) -> Notice:
    if len(set(study.y)) == 1:
        return Notice(f"{study.run.reason} Add points of the other class.", alert=True)
    other = "stump" if study.learner == "line" else "line"
    return Notice(f"Boosting stopped. {study.run.reason}", [learner_action(other)], alert=True)
