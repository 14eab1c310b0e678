"""Scenes to start from: the presets, and the other pages' points."""

import streamlit as st

from selviz.scene.pages import OTHER_BOARD, PAGES
from selviz.scene.presets import PRESETS, with_preset
from selviz.ui.controls import controlled_widget
from selviz.ui.session import Session


def start_controls(session: Session) -> None:
    other = OTHER_BOARD[session.slot.name]
    copy = f"Points from {PAGES[other].title}"

    def start(name: str | None) -> None:
        if name == copy:
            session.edit(lambda scene: scene.with_new_data(session.desk.slot(other).scene.data))
        elif name:
            session.edit(lambda scene: with_preset(scene, name))

    controlled_widget(
        st.selectbox,
        "preset",
        None,
        start,
        label="Start from",
        options=[*PRESETS, copy],
        placeholder="Choose a preset",
        help="Replaces the points. Undo brings them back.",
    )
