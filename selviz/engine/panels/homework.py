"""Setting the present scene as homework or as a lesson step. Only these buttons carry a task."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct, json

from selviz.engine.draft import SPOTS_PAGE, Draft, DraftQuestion
from selviz.engine.panels.link import link_controls
from selviz.engine.panels.panel import Panel, attribute, button, field, note, row
from selviz.engine.sharing import scene_download
from selviz.engine.state import State
from selviz.engine.tab import Tab
from selviz.engine.uploads import without_uploads
from selviz.picture import Download
from selviz.picture.controls import Control
from selviz.picture.numbers import counted
from selviz.scene.data import MAX_NAME
from selviz.scene.questions import MAX_GOALS, MAX_QUESTION_LETTERS, MAX_QUESTIONS, MEASURES
from selviz.scene.settings import TABLE
from selviz.scene.settings.board import ANSWERS, MAX_WORDS
from selviz.views.pages import controls_of

MARKING_HELP = "For you alone: it holds the right answers. Give it to “Mark”, on the Lessons page."


def _controls(tab: Tab) -> Iterator[Control]:
    state, draft = tab.state, tab.state.backup.draft
    uses = {False: "Homework", True: "Lesson step"}
    yield _of(draft, "is_step", "choice", "Use it as", options=uses)
    yield _of(draft, "task", "paragraph", "Task", most=MAX_WORDS, help=TABLE["task"].help)
    yield _hidden(state, draft)
    if state.view.uses_points or draft.goals:
        yield from _goals(draft)
    if state.page == SPOTS_PAGE:
        yield from _spots(state)
    yield from _questions(draft)
    yield from (_lesson if draft.is_step else _homework)(tab, draft)


def _of(owner: Struct, name: str, kind: Any, label: str, key: str = "", **more: Any) -> Control:
    return attribute(f"homework:{name}{key}", kind, label, owner, name, **more)


def _button(id: str, label: str, act: Callable[[], object], **more: Any) -> Control:
    return button(f"homework:{id}", label, act, **more)


def _saving(tab: Tab, name: str, label: str, make: Callable[[], Struct], help: str = "") -> Control:
    def save() -> None:
        tab.save(Download(label, f"selviz-{name}.json", json.format(json.encode(make())).decode))

    return _button(f"{name}-file", label, save, help=help)


def _hidden(state: State, draft: Draft) -> Control:
    # Some may have been chosen on another page, which has other controls.
    names = [*(control.id for control in controls_of(state.page, state.scene)), *draft.hidden]
    words = ANSWERS | {name: f"Control: {TABLE[name].label}" for name in names if name in TABLE}
    return _of(draft, "hidden", "several", "Hide from whoever opens it", options=words)


def _goals(draft: Draft) -> Iterator[Control]:
    def choose(measures: list[str]) -> None:
        draft.goals = {name: draft.goals.get(name, (None, None)) for name in measures}

    def limit(measure: str, end: int, value: float | None) -> None:
        least, most = draft.goals[measure]
        draft.goals[measure] = (least, value) if end else (value, most)

    words = {name: one.capitalize() for name, one in MEASURES.items()}
    how = "Students draw until all are met, which earns one mark. A share is from 0 to 1."
    more: dict[str, Any] = {"options": words, "most": MAX_GOALS, "help": how}
    yield field(
        "homework:goals", "several", "Goals for the drawing", [*draft.goals], choose, **more
    )
    for name, ends in draft.goals.items():
        limits = (
            field(
                f"homework:{name}-{word}",
                "number",
                f"At {word}",
                ends[end],
                partial(limit, name, end),
                optional=True,
            )
            for end, word in enumerate(("least", "most"))
        )
        yield row(*limits, label=words[name])


def _spots(state: State) -> Iterator[Control]:
    count = len(state.scene.settings.spots)
    yield note(
        f"{counted(count, 'spot')} to call. Choose “Mark a spot” above the board, and click. "
        "Students call each +, − or “don't know”, with the regions hidden."
    )
    if count:
        yield _button("no-spots", "Remove the spots", partial(_remove_spots, state))


def _remove_spots(state: State) -> None:
    state.edit(lambda scene: scene.with_settings(spots=()))


def _questions(draft: Draft) -> Iterator[Control]:
    for number, question in enumerate(draft.questions, start=1):
        key, label = f"-{number}", f"Question {number}, for a {question.kind}"
        yield _of(question, "text", "line", label, key, most=MAX_QUESTION_LETTERS)
        if question.kind == "number":
            yield row(
                _of(question, "value", "number", "Right answer", key, optional=True),
                _of(question, "within", "number", "Give or take", key, least=0.0),
            )
        remove = partial(draft.questions.pop, number - 1)
        yield _button(f"no-question{key}", f"Remove question {number}", remove)
    for kind in ("number", "sentence") if len(draft.questions) < MAX_QUESTIONS else ():
        add = partial(draft.questions.append, DraftQuestion(kind))
        yield _button(f"ask-{kind}", f"Ask for a {kind}", add)


def _homework(tab: Tab, draft: Draft) -> Iterator[Control]:
    state, page = tab.state, tab.state.page
    homework = partial(draft.homework, page, state.scene)
    marking = partial(draft.homework_marking, page, state.scene)

    def save() -> None:
        tab.save(scene_download(page, homework(), "selviz-homework.json"))

    yield _button("try", "Try it as a student", lambda: state.open_scene(page, homework()))
    yield from link_controls(tab, "homework:link", "Copy homework link", homework)
    yield _button("file", "Homework file", save)
    yield _saving(tab, "homework-marking", "Marking file", marking, MARKING_HELP)


def _lesson(tab: Tab, draft: Draft) -> Iterator[Control]:
    state, steps = tab.state, draft.steps

    def add() -> None:
        data = state.scene.data
        draft.add_step(state.page, state.scene, without_uploads(data) is not data)
        _remove_spots(state)

    def move_up(index: int) -> None:
        steps.insert(index - 1, steps.pop(index))

    how = "Makes the step a question. What is hidden stays so until Reveal shows these words."
    yield _of(draft, "answer", "paragraph", "Answer to reveal", most=MAX_WORDS, help=how)
    yield _button("add-step", "Add this scene as a step", add, primary=True)
    if not steps:
        return
    for index, one in enumerate(steps):
        number = index + 1
        up = [_button(f"up-{number}", "Up", partial(move_up, index))] if index else []
        remove = _button(f"no-step-{number}", "Remove", partial(steps.pop, index))
        yield row(*up, remove, label=f"{number}. {one.step.text:.40}")
    yield _of(draft, "title", "line", "Title of the lesson", most=MAX_NAME)
    yield _button("try", "Try the lesson", lambda: state.open_lesson(draft.lesson()))
    yield from link_controls(
        tab, "homework:link", "Copy lesson link", lambda: json.encode(draft.lesson())
    )
    yield _saving(tab, "lesson", "Lesson file", draft.lesson)
    if draft.lesson().hand_in:
        yield _saving(tab, "lesson-marking", "Marking file", draft.lesson_marking, MARKING_HELP)


HOMEWORK = Panel("homework", "Set homework", _controls, lambda state: state.can_set_homework)
