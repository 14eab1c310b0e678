"""Setting the present scene as homework or as a lesson step. Only these buttons carry a task."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from msgspec import Struct, json

from selviz.engine.controls import controls
from selviz.engine.draft import SPOTS_PAGE, Draft, DraftQuestion
from selviz.engine.sharing import scene_download
from selviz.engine.state import State
from selviz.engine.uploads import without_uploads
from selviz.hosts.streamlit.controls import controlled_widget, escape_markdown
from selviz.hosts.streamlit.opening import document_uploader
from selviz.hosts.streamlit.panels.link import link_button
from selviz.hosts.streamlit.session import Session
from selviz.picture import Download
from selviz.picture.numbers import counted
from selviz.scene import Scene
from selviz.scene.challenges import MAX_GOALS, MEASURES
from selviz.scene.data import MAX_NAME
from selviz.scene.questions import MAX_QUESTION_LETTERS, MAX_QUESTIONS
from selviz.scene.settings import TABLE
from selviz.scene.settings.board import ANSWERS, MAX_WORDS
from selviz.scene.stored import MAX_SCENE_BYTES

HOMEWORK_PANEL = "Set homework"
MARKING_HELP = "For you alone: it holds the right answers. `selviz mark` takes it as the task."


def can_set_homework(state: State) -> bool:
    lesson = state.lesson
    return not (lesson and (lesson.is_homework or lesson.step.show))


def homework_panel(session: Session) -> None:
    backup = session.engine.state.backup
    draft = backup.draft = backup.draft or Draft()
    _field(st.text_area, draft, "task", "Task", max_chars=MAX_WORDS, help=TABLE["task"].help)
    _hidden(session, draft)
    if session.engine.state.view.uses_points or draft.goals:
        _goals(draft)
    if session.page == SPOTS_PAGE:
        _spots(session)
    _questions(session, draft)
    uses = {False: "Homework", True: "Lesson step"}
    choices: dict[str, Any] = {"options": list(uses), "format_func": uses.get, "required": True}
    _field(st.segmented_control, draft, "is_step", "Use it as", **choices)
    (_lesson if draft.is_step else _homework_buttons)(session, draft)
    hand_in_uploader()


def hand_in_uploader() -> None:
    how = "Open your marking file first, and numbers are marked too."
    document_uploader("Open handed-in work", MAX_SCENE_BYTES, how)


def _field(
    widget: Callable[..., Any], owner: Struct, name: str, label: str, key: str = "", **more: Any
) -> None:
    change = partial(setattr, owner, name)
    controlled_widget(
        widget, f"draft {key} {name}", getattr(owner, name), change, label=label, **more
    )


def _button(session: Session, label: str, act: Callable[[], Any], **more: Any) -> None:
    more.setdefault("width", "stretch")
    st.button(label, on_click=session.do, args=(act,), **more)


def _save_button(
    session: Session, label: str, filename: str, make: Callable[[], Struct], **more: Any
) -> None:
    def save() -> None:
        session.engine.save(Download(label, filename, json.format(json.encode(make())).decode))

    _button(session, label, save, key=filename, **more)


def _hidden(session: Session, draft: Draft) -> None:
    # Some may have been chosen on another page, which has other controls.
    names = [*(control.id for control in controls(session.engine.state)), *draft.hidden]
    words = ANSWERS | {name: f"Control: {TABLE[name].label}" for name in names if name in TABLE}
    choices: dict[str, Any] = {
        "options": list(words),
        "format_func": words.get,
        "placeholder": "Nothing",
    }
    _field(st.multiselect, draft, "hidden", "Hide from whoever opens it", **choices)


def _goals(draft: Draft) -> None:
    def choose(measures: list[str]) -> None:
        draft.goals = {name: draft.goals.get(name, (None, None)) for name in measures}

    def limit(measure: str, end: int, value: float | None) -> None:
        least, most = draft.goals[measure]
        draft.goals[measure] = (least, value) if end else (value, most)

    controlled_widget(
        st.multiselect,
        "draft goals",
        list(draft.goals),
        choose,
        label="Goals for the drawing",
        options=list(MEASURES),
        format_func=lambda name: MEASURES[name].words.capitalize(),
        max_selections=MAX_GOALS,
        placeholder="None",
        help="Students draw until all are met, which earns one mark. Coverage is from 0 to 1.",
    )
    for measure, ends in draft.goals.items():
        for end, (column, word) in enumerate(zip(st.columns(2), ("least", "most"), strict=True)):
            with column:
                controlled_widget(
                    _number_input,
                    f"draft {measure} {word}",
                    ends[end],
                    partial(limit, measure, end),
                    label=f"{MEASURES[measure].words.capitalize()}, at {word}",
                )


def _number_input(label: str, **more: Any) -> None:
    st.number_input(label, value=None, step=1e-9, format="%.10g", **more)


def _spots(session: Session) -> None:
    count = len(session.scene.settings.spots)
    st.caption(
        f"**{counted(count, 'spot')} to call.** Choose “Mark a spot” above the board, and click. "
        "Students call each +, − or “don't know”, with the regions hidden."
    )
    if count:
        st.button("Remove the spots", width="stretch", on_click=_remove_spots, args=(session,))


def _remove_spots(session: Session) -> None:
    session.edit(lambda scene: scene.with_settings(spots=()))


def _questions(session: Session, draft: Draft) -> None:
    for number, question in enumerate(draft.questions, start=1):
        key, label = f"question {number}", f"Question {number}, for a {question.kind}"
        _field(st.text_input, question, "text", label, key, max_chars=MAX_QUESTION_LETTERS)
        if question.kind == "number":
            left, right = st.columns(2)
            with left:
                _field(_number_input, question, "value", "Right answer", key)
            with right:
                limits = {"min_value": 0.0, "step": 1e-9, "format": "%.10g"}
                _field(st.number_input, question, "within", "Give or take", key, **limits)
        remove = partial(draft.questions.pop, number - 1)
        _button(session, f"Remove question {number}", remove, type="tertiary", width="content")
    if len(draft.questions) < MAX_QUESTIONS:
        for kind in ("number", "sentence"):
            add = partial(draft.questions.append, DraftQuestion(kind))
            _button(session, f"Ask for a {kind}", add)


def _homework_buttons(session: Session, draft: Draft) -> None:
    engine, page = session.engine, session.page

    def homework() -> Scene:
        return draft.homework(page, session.scene)

    def save() -> None:
        engine.save(scene_download(page, homework(), "selviz-homework.json"))

    link_button(session, "Copy homework link", homework)
    _button(session, "Homework file", save)
    _save_button(
        session,
        "Marking file",
        "selviz-homework-marking.json",
        lambda: draft.homework_marking(page, session.scene),
        help=MARKING_HELP,
    )
    _button(session, "Try it as a student", lambda: engine.state.open_scene(page, homework()))


def _lesson(session: Session, draft: Draft) -> None:
    def add() -> None:
        data = session.scene.data
        draft.add_step(session.page, session.scene, without_uploads(data) is not data)
        _remove_spots(session)

    def swap(index: int) -> None:
        draft.steps.insert(index - 1, draft.steps.pop(index))

    how = "Makes the step a question. What is hidden stays so until Reveal shows these words."
    _field(st.text_area, draft, "answer", "Answer to reveal", max_chars=MAX_WORDS, help=how)
    _button(session, "Add this scene as a step", add)
    if not draft.steps:
        return
    for index, one in enumerate(draft.steps):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.caption(escape_markdown(f"{index + 1}. {one.step.text:.40}"))
            small = {"type": "tertiary", "width": "content"}
            up = {"key": f"step up {index}", "disabled": not index} | small
            _button(session, "Up", partial(swap, index), **up)
            remove = partial(draft.steps.pop, index)
            _button(session, "Remove", remove, key=f"step out {index}", **small)
    _field(st.text_input, draft, "title", "Title of the lesson", max_chars=MAX_NAME)
    _save_button(session, "Lesson file", "selviz-lesson.json", draft.lesson)
    if draft.lesson().hand_in:
        label, filename = "Marking file for the lesson", "selviz-lesson-marking.json"
        _save_button(session, label, filename, draft.lesson_marking, help=MARKING_HELP)
    _button(session, "Try the lesson", lambda: session.engine.state.open_lesson(draft.lesson()))
