"""What a lecturer is writing: a task for the present scene, and the steps of a lesson so far.

The spots to call are in the scene's own settings, so that Undo takes one back.
"""

from dataclasses import replace
from typing import Literal

import numpy as np
from msgspec import Struct, json, structs

from selviz.picture import Picture, TapTool
from selviz.sample import InputError
from selviz.scene import Point, Scene
from selviz.scene.challenges import judge
from selviz.scene.homework import Marking, RightAnswer, exercise, marking_of, task_id
from selviz.scene.lesson import MAX_STEPS, Lesson, Step, read_lesson
from selviz.scene.marks import right_calls
from selviz.scene.questions import MAX_SPOTS, MEASURES, Goal, Question
from selviz.scene.settings.board import NO_HOMEWORK
from selviz.scene.stored import VERSION, scene_file

SPOTS_PAGE = "agreement"
# These would give away, or change, what is marked.
HIDDEN_BY_SPOTS = ("regions", "numbers", "charts", "slider", "hypotheses", "points")
IDLE_WITH_SPOTS = ("agreement_view", "show_truth", "show_fan")
HIDDEN_BY_GOALS = ("hypotheses", "learner", "points", "hold_out")
# A click this near a spot, as a share of the window, removes it.
REACH = 0.025


class DraftQuestion(Struct):
    kind: Literal["number", "sentence"]
    text: str = ""
    value: float | None = None
    within: float = 0.0


class DraftStep(Struct):
    step: Step
    questions: list[DraftQuestion]
    # It holds an uploaded file, so the draft ends with the tab.
    uploaded: bool


class Draft(Struct):
    task: str = ""
    hidden: list[str] = []
    # The least and the most of each measure.
    goals: dict[str, tuple[float | None, float | None]] = {}
    questions: list[DraftQuestion] = []
    is_step: bool = False
    # What Reveal says, in a step of a lesson.
    answer: str = ""
    title: str = ""
    steps: list[DraftStep] = []

    def homework(self, page: str, scene: Scene) -> Scene:
        """The scene as students get it. It has no right answer in it."""
        scene = self._asking(page, scene).with_settings(task=self.task.strip())
        if not scene.settings.is_homework:
            raise InputError("Write a task, or choose something to hide or to ask.")
        return scene.with_settings(task_id=task_id(scene))

    def homework_marking(self, page: str, scene: Scene) -> Marking:
        task = exercise(scene_file(page, self.homework(page, scene)))
        return marking_of(task, _right_answers([self.questions]))

    def add_step(self, page: str, scene: Scene, uploaded: bool) -> None:
        """The task moves into the step, which leaves the form empty for the next one."""
        if not self.task.strip():
            raise InputError("Write the step's words under “Task” first.")
        if len(self.steps) == MAX_STEPS:
            raise InputError(f"A lesson is limited to {MAX_STEPS} steps.")
        (step,) = exercise(scene_file(page, self._asking(page, scene))).steps
        step.text, step.answer = self.task.strip(), self.answer.strip() or None
        if step.answer:
            step.hide = tuple(step.settings.pop("hidden", step.hide))
        steps = [*self.steps, DraftStep(step, self.questions, uploaded)]
        read_lesson(json.encode(structs.replace(self, steps=steps).lesson()))
        self.steps, self.task, self.answer = steps, "", ""
        self.hidden, self.goals, self.questions = [], {}, []

    def lesson(self) -> Lesson:
        steps = [one.step for one in self.steps]
        asks = any(
            name in step.settings for step in steps for name in ("goals", "spots", "questions")
        )
        title = self.title.strip() or "My lesson"
        return Lesson("selviz-lesson", VERSION, title, steps, hand_in=asks)

    def lesson_marking(self) -> Marking:
        return marking_of(self.lesson(), _right_answers([one.questions for one in self.steps]))

    def merged(self, theirs: "Draft", base: "Draft") -> "Draft":
        """With what another tab has written since both had `base`."""
        mine, old = structs.asdict(self), structs.asdict(base)
        taken = {
            name: new for name, new in structs.asdict(theirs).items() if mine[name] == old[name]
        }
        added = [step for step in theirs.steps if step not in (*self.steps, *base.steps)]
        return structs.replace(self, **{"steps": [*self.steps, *added]} | taken)

    def _asking(self, page: str, scene: Scene) -> Scene:
        spots = scene.settings.spots if page == SPOTS_PAGE else ()
        goals = [_goal(measure, *ends) for measure, ends in self.goals.items()]
        if not all(one.text.strip() for one in self.questions):
            raise InputError("A question has no words. Write them, or remove it.")
        for number, one in enumerate(self.questions, start=1):
            if one.kind == "number" and one.value is None:
                raise InputError(f"Give question {number} its right answer, or ask for a sentence.")
        if goals and "tools" in self.hidden:
            raise InputError("Goals are met by drawing, so the drawing tools cannot be hidden.")
        hidden = [*self.hidden, *(HIDDEN_BY_GOALS if goals else ())]
        if spots:
            scene = scene.with_settings(agreement_view="regions")
            hidden += [*HIDDEN_BY_SPOTS, *IDLE_WITH_SPOTS, *(() if goals else ("tools",))]
        asked = {
            "hidden": list(dict.fromkeys(hidden)),
            "goals": goals,
            "spots": spots,
            "questions": [Question(one.text.strip(), one.kind) for one in self.questions],
        }
        scene = scene.with_settings(**NO_HOMEWORK | asked)
        # What could not be marked is refused now, and not after the class has done it.
        right_calls(scene)
        if goals and all(result.met for result in judge(tuple(goals), scene, scene.data)):
            raise InputError("These points meet the goals already, so there is nothing to do.")
        return scene


def with_spot_tool(picture: Picture) -> Picture:
    tap = TapTool("Mark a spot", _toggled_spot, chosen=False)
    return replace(picture, board=picture.board and replace(picture.board, tap=tap))


def _toggled_spot(scene: Scene, at: Point) -> Scene:
    spots, reach = scene.settings.spots, REACH * scene.data.window.size
    others = tuple(spot for spot in spots if (abs(np.subtract(spot, at)) > reach).any())
    if others == spots and len(spots) == MAX_SPOTS:
        raise InputError(f"A task has up to {MAX_SPOTS} spots. Click one to remove it.")
    return scene.with_settings(spots=(*spots, at) if others == spots else others)


def _goal(measure: str, least: float | None, most: float | None) -> Goal:
    given = {"at_least": least, "at_most": most}
    ends = {name: end for name, end in given.items() if end is not None}
    goal, words = Goal(measure, **ends), MEASURES[measure]
    if not ends:
        raise InputError(f"Give the goal “{words}” a least or a most value.")
    if goal.at_least > min(goal.at_most, 1 if measure == "coverage" else goal.at_most):
        raise InputError(f"The goal “{words}” cannot be met with those limits.")
    return goal


def _right_answers(steps: list[list[DraftQuestion]]) -> list[RightAnswer]:
    return [
        RightAnswer(step, number, question.value, question.within)
        for step, questions in enumerate(steps, start=1)
        for number, question in enumerate(questions, start=1)
        if question.value is not None
    ]
