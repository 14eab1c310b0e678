"""A seeded random sample: its source, size, noise and truth."""

import re
from collections.abc import Callable
from typing import Any

import msgspec
import pandas as pd
import streamlit as st

from selviz.hosts.streamlit.controls import controlled_widget, escape_markdown
from selviz.hosts.streamlit.session import Session
from selviz.sample import MAX_BOARD_POINTS, InputError
from selviz.scene import Recipe, Scene
from selviz.scene.data import WINDOW
from selviz.scene.recipe import (
    MAX_COMPONENTS,
    MAX_SEED,
    SOURCES,
    TRUTHS,
    Component,
    Components,
    truth_kind,
)
from selviz.scene.sampling import (
    mixture_in,
    new_sample,
    next_seed,
    remade,
    window_for,
    with_more_points,
)

TRUTH_WORDS = {"arrangement": "Two crossing lines"}


def sample_panel(session: Session) -> None:
    """The fields change an unedited sample at once. Other points wait for "New sample"."""
    data = session.scene.data
    live, key = data.origin == "sampled", f"recipe {session.engine.state.opened.name}"
    if data.recipe and data.truth and (live or key not in st.session_state):
        st.session_state[key] = data.recipe, truth_kind(data.truth)
    first = Recipe("uniform", 30, 1), session.scene.settings.hypotheses
    recipe, kind = st.session_state.setdefault(key, first)

    def sampled(scene: Scene, new: Recipe, new_kind: str) -> Scene:
        if live and (new.seed, new.source, new_kind) == (recipe.seed, recipe.source, kind):
            return scene.with_data(remade(scene.data, new))
        return scene.with_new_data(new_sample(new, new_kind, window_for(scene.data)))

    def revise(new_kind: str = kind, **changes: Any) -> None:
        new = msgspec.structs.replace(recipe, **changes)
        st.session_state[key] = new, new_kind
        if live:
            session.edit(lambda scene: sampled(scene, new, new_kind))

    def choose_source(source: str) -> None:
        parts = mixture_in(window_for(data)) if source == "mixture" else ()
        revise(source=source, components=parts)

    words = {name: TRUTH_WORDS.get(name, name.removesuffix("s").capitalize()) for name in TRUTHS}
    _choice("Source", recipe.source, SOURCES, choose_source)
    if recipe.source == "mixture" and st.button("Edit the Gaussians", width="stretch"):
        _mixture(recipe, lambda parts: revise(components=parts))
    if recipe.source != "arcs":
        _choice("True rule", kind, words, revise)
    left, right = st.columns(2)
    with left:
        _number("Points", recipe.size, MAX_BOARD_POINTS, lambda size: revise(size=size))
    with right:
        _number("Seed", recipe.seed, MAX_SEED, lambda seed: revise(seed=seed))
    controlled_widget(
        st.slider,
        "sample noise",
        recipe.noise,
        lambda noise: revise(noise=noise),
        label="Label noise",
        min_value=0.0,
        max_value=0.5,
        step=0.01,
        help="The probability that each label is flipped.",
    )
    if not live:
        st.caption("These apply when you press “New sample”, which replaces the points.")
    fresh = next_seed(recipe) if live else recipe
    st.button(
        "New sample",
        width="stretch",
        on_click=session.edit,
        args=(lambda scene: sampled(scene, fresh, kind),),
    )
    if data.origin != "file":
        _more_points(session)


def _choice(label: str, value: str, words: dict[str, str], change: Callable[[str], None]) -> None:
    options = {"options": list(words), "format_func": words.get}
    controlled_widget(st.selectbox, f"sample {label}", value, change, label=label, **options)


def _number(label: str, value: int, most: int, change: Callable[[int], None]) -> None:
    limits = {"min_value": 0, "max_value": most}
    controlled_widget(st.number_input, f"sample {label}", value, change, label=label, **limits)


@st.dialog("The mixture's Gaussians", width="medium")
def _mixture(recipe: Recipe, change: Callable[[tuple[Component, ...]], None]) -> None:
    st.caption("One a row: its weight, its centre, its standard deviations and their correlation.")
    rows = pd.DataFrame(map(msgspec.structs.asdict, recipe.components), dtype=float)
    edited = st.data_editor(rows, num_rows="dynamic", hide_index=True, alt="The Gaussians")
    if st.button("Use these Gaussians"):
        records = edited.dropna(how="all").fillna({"correlation": 0.0}).to_dict("records")
        try:
            parts = msgspec.convert(records, Components)
            msgspec.structs.replace(recipe, components=parts).distribution(WINDOW)
        except InputError as error:
            st.error(escape_markdown(str(error)))
        except msgspec.ValidationError as error:
            st.error(escape_markdown(_broken_rule(str(error))))
        else:
            change(parts)
            st.rerun()


def _broken_rule(complaint: str) -> str:
    """In plain words, from the schema's complaint about a place such as `$[0].sd_x`."""
    if not (place := re.search(r"\$\[(\d+)\]\.(\w+)", complaint)):
        return f"A mixture has up to {MAX_COMPONENTS} Gaussians."
    rule = "between −1 and 1" if place[2] == "correlation" else "a number above 0"
    return f"In row {int(place[1]) + 1}, {place[2]} must be {rule}."


def _more_points(session: Session) -> None:
    def add(count: int) -> None:
        session.edit(lambda scene: scene.with_data(with_more_points(scene.data, count)))

    st.markdown("Add random points")
    with st.container(horizontal=True, gap="xsmall"):
        for count in (1, 10, 100):
            st.button(f"+{count}", on_click=add, args=(count,))
