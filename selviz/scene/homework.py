"""Homework's files: the one a student hands in, and the one with the right answers.

In both, the task is a lesson. See docs/reference/formats.md.
"""

import hashlib
from dataclasses import replace
from typing import Annotated, Any, Literal

from msgspec import Meta, convert, json

from selviz.sample import InputError
from selviz.scene.lesson import Lesson, Step, check_steps, read_lesson
from selviz.scene.pages import HOME
from selviz.scene.questions import MAX_ANSWER_LETTERS, MAX_QUESTIONS, MAX_SPOTS, Call
from selviz.scene.scene import Scene
from selviz.scene.stored import (
    VERSION,
    Name,
    Part,
    SceneFile,
    StoredPoints,
    document_kind,
    read_document,
    read_scene_file,
    scene_file,
)

Answer = Annotated[str, Meta(max_length=MAX_ANSWER_LETTERS)]


class Work(Part):
    """A student's, on one step. It has no points if they are the task's own random sample."""

    points: StoredPoints | None = None
    settings: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies an empty default)
    # By the spot's letter, and by the question's number.
    calls: Annotated[dict[str, Call], Meta(max_length=MAX_SPOTS)] = {}  # noqa: RUF012
    answers: Annotated[dict[str, Answer], Meta(max_length=MAX_QUESTIONS)] = {}  # noqa: RUF012

    @classmethod
    def of(cls, replies: dict[str, Any]) -> "Work":
        """From calls and answers together. It checks them."""
        calls = {key: one for key, one in replies.items() if key.isalpha() and one}
        answers = {key: one for key, one in replies.items() if not key.isalpha()}
        return convert({"calls": calls, "answers": answers}, cls)

    @property
    def replies(self) -> dict[str, str]:
        return {**self.calls, **self.answers}


class HandIn(Part):
    format: Literal["selviz-hand-in"]
    version: int
    name: Name
    work: list[Work]
    task: Lesson
    # Saved to be continued, so it opens to be worked on, with no verdict.
    unfinished: bool = False


class RightAnswer(Part):
    step: Annotated[int, Meta(ge=1)]
    question: Annotated[int, Meta(ge=1)]
    value: float
    within: Annotated[float, Meta(ge=0)] = 0.0


class Marking(Part):
    format: Literal["selviz-marking"]
    version: int
    answers: list[RightAnswer]
    task: Lesson

    @property
    def numbers_asked(self) -> set[tuple[int, int]]:
        """Each as its step and question, counted from 1."""
        return {
            (step, number)
            for step, one in enumerate(self.task.steps, start=1)
            for number, question in enumerate(one.opened()[1].settings.questions, start=1)
            if question.kind == "number"
        }


def exercise(content: bytes) -> Lesson:
    """A scene file as a lesson of one step with no words of its own."""
    stored = json.decode(content, type=SceneFile)
    step = Step("", stored.page, data=stored.data, settings=stored.settings)
    return Lesson("selviz-lesson", VERSION, "Exercise", [step])


def marking_of(task: Lesson, answers: list[RightAnswer]) -> Marking:
    return Marking("selviz-marking", VERSION, answers, task)


def read_hand_in(content: bytes) -> HandIn:
    hand_in = read_document(content, "hand-in", HandIn)
    if len(hand_in.work) != len(hand_in.task.steps):
        raise InputError("The work in this file does not go with the steps of its task.")
    return hand_in


def read_task(content: bytes) -> Marking:
    """The lecturer's own file: a marking file, or a scene or lesson, which has no right answers."""
    kind = document_kind(content)
    if kind == "scene":
        return marking_of(exercise(scene_file(*read_scene_file(content))), [])
    if kind == "lesson":
        return marking_of(read_lesson(content), [])
    if kind == "hand-in":
        raise InputError("This is a student's file. The task must be your own, and comes first.")
    marking = read_document(content, "marking", Marking)
    check_steps(marking.task)
    numbers = marking.numbers_asked
    for answer in marking.answers:
        if (answer.step, answer.question) not in numbers:
            raise InputError(
                f"Step {answer.step} asks for no number in question {answer.question}."
            )
    return marking


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def task_id(scene: Scene) -> str:
    """Stands for the data and rules that homework was set on, whatever is drawn on it later."""
    rules = {name: getattr(scene.settings, name) for name in ("hypotheses", "mistakes", "learner")}
    # Whether a file's points may outlast the tab is no part of the task.
    data = replace(scene.data, uploaded=None) if scene.data.origin == "file" else scene.data
    given = Scene(data).with_settings(**rules)
    return scene.settings.task_id or fingerprint(scene_file(HOME, given))


def is_same_task(one: Lesson, other: Lesson) -> bool:
    return len(one.steps) == len(other.steps) and all(
        a == b or _asked(a) == _asked(b) for a, b in zip(one.steps, other.steps, strict=True)
    )


def _asked(step: Step) -> object:
    scene = step.opened()[1]
    settings = scene.settings
    words = step.text, settings.task, settings.questions
    return words, step.goals + settings.goals, settings.spots, task_id(scene)
