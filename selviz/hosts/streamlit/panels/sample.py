"""A seeded random sample: its source, size, noise and truth."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
import streamlit as st

from selviz.hosts.streamlit.controls import controlled_widget
from selviz.hosts.streamlit.panels.gaussians import gaussians_dialog
from selviz.hosts.streamlit.session import Session
from selviz.sample import MAX_BOARD_POINTS
from selviz.scene import Recipe, Scene
from selviz.scene.recipe import (
    MAX_SEED,
    SOURCES,
    TRUTHS,
)
from selviz.scene.sampling import (
    classes_in,
    mixture_in,
    new_sample,
    next_seed,
    remade,
    window_for,
    with_more_points,
)

TRUTH_WORDS = {"disc": "Upright ellipse", "arrangement": "Two crossing lines"}
FIRST_RECIPE = Recipe("uniform", 30, 1)
FIRST_GAUSSIANS = {"mixture": mixture_in, "classes": classes_in}


class Fields(NamedTuple):
    """What the panel shows, and the recipe of the points that were on the board at the time."""

    recipe: Recipe
    truth_kind: str
    beneath: Recipe | None


def sample_panel(session: Session) -> None:
    """The fields change an unedited sample at once. Other points wait for "New sample"."""
    data = session.scene.data
    live, key = data.origin == "sampled", f"recipe {session.engine.state.opened.name}"
    # Fields that wait are dropped once the sample beneath them changes, as it may after Undo.
    if live or key not in session.kept or session.kept[key].beneath != data.recipe:
        kind = data.truth.kind if data.truth and data.recipe else session.scene.settings.hypotheses
        session.kept[key] = Fields(data.recipe or FIRST_RECIPE, kind, data.recipe)
    recipe, kind, _ = session.kept[key]

    def sampled(scene: Scene, new: Recipe, new_kind: str) -> Scene:
        if live and (new.seed, new.source, new_kind) == (recipe.seed, recipe.source, kind):
            return scene.with_data(remade(scene.data, new))
        return scene.with_new_data(new_sample(new, new_kind, window_for(scene.data)))

    def revise(new_kind: str = kind, **changes: Any) -> None:
        new = msgspec.structs.replace(recipe, **changes)
        session.kept[key] = Fields(new, new_kind, data.recipe)
        if live:
            session.edit(lambda scene: sampled(scene, new, new_kind))

    def choose_source(source: str) -> None:
        parts = FIRST_GAUSSIANS[source](window_for(data)) if source in FIRST_GAUSSIANS else ()
        revise(source=source, components=parts)

    words = {name: TRUTH_WORDS.get(name, name.removesuffix("s").capitalize()) for name in TRUTHS}
    _choice("Source", recipe.source, SOURCES, choose_source)
    if recipe.source in FIRST_GAUSSIANS and st.button("Edit the Gaussians", width="stretch"):
        gaussians_dialog(
            recipe, lambda parts: revise(components=parts), f"gaussians {session.runs}"
        )
    if recipe.source != "arcs" and not recipe.draws_labels:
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


def _more_points(session: Session) -> None:
    def add(count: int) -> None:
        session.edit(lambda scene: scene.with_data(with_more_points(scene.data, count)))

    st.markdown("Add random points")
    with st.container(horizontal=True, gap="xsmall"):
        for count in (1, 10, 100):
            st.button(f"+{count}", on_click=add, args=(count,))
