"""Setting the present scene as homework. Only its own two buttons carry the task."""

from functools import partial

import streamlit as st

from selviz.engine.controls import controls
from selviz.engine.sharing import scene_download, shared_scene
from selviz.hosts.streamlit.controls import controlled_widget
from selviz.hosts.streamlit.panels.link import link_button
from selviz.hosts.streamlit.session import Session
from selviz.scene.settings import TABLE
from selviz.scene.settings.board import ANSWERS
from selviz.scene.settings.table import MAX_TEXT


def homework_section(session: Session) -> None:
    state = session.engine.state
    if state.lesson and state.lesson.is_exercise:
        st.caption("This scene is passed on with its task, and with whatever it hides.")
        return
    # Widgets forget their values when their panel closes.
    draft = session.kept.setdefault("homework", {"hidden": (), "task": ""})
    if not st.toggle("Set as homework", any(draft.values())):
        return
    # Some may have been chosen on another page, which has other controls.
    names = [*(control.id for control in controls(state)), *draft["hidden"]]
    words = ANSWERS | {name: f"Control: {TABLE[name].label}" for name in names if name in TABLE}
    controlled_widget(
        st.multiselect,
        "hide",
        list(draft["hidden"]),
        lambda hidden: draft.update(hidden=hidden),
        label="Hide from whoever opens it",
        options=list(words),
        format_func=words.__getitem__,
        placeholder="Nothing",
    )
    controlled_widget(
        st.text_input,
        "task",
        draft["task"],
        lambda task: draft.update(task=task),
        label=TABLE["task"].label,
        max_chars=MAX_TEXT,
        placeholder="None",
        help=TABLE["task"].help,
    )
    scene = shared_scene(state).with_settings(**draft)
    link_button(session, "Copy homework link", scene)
    save = partial(session.engine.save, scene_download(session.page, scene, "selviz-homework.json"))
    st.button("Homework file", width="stretch", on_click=session.do, args=(save,))
