"""The dialog that edits a source's Gaussians as a table."""

import re
from collections.abc import Callable
from typing import Any

import msgspec
import streamlit as st

from selviz.hosts.streamlit.controls import escape_markdown
from selviz.sample import InputError
from selviz.scene import Recipe
from selviz.scene.data import WINDOW
from selviz.scene.recipe import MAX_COMPONENTS, Component, Components

LABELS = {"+": 1, "−": -1}
# What each column must hold.
RULES = {
    "class": "+ or −",
    "weight": "a number, 0 or more",
    "x": "a number",
    "y": "a number",
    "sd_x": "a number above 0",
    "sd_y": "a number above 0",
    "correlation": "between −1 and 1",
}


@st.dialog("The source's Gaussians", width="medium")
def gaussians_dialog(
    recipe: Recipe, change: Callable[[tuple[Component, ...]], None], key: str
) -> None:
    """Streamlit keeps a table's edits under its key, so each opening needs a new one."""
    import pandas as pd

    caption = "One a row: its weight, its centre, its standard deviations and their correlation."
    rows = pd.DataFrame(map(msgspec.structs.asdict, recipe.components))
    labels = rows.pop("label")
    rows = rows.astype(float)
    if recipe.draws_labels:
        rows.insert(0, "class", ["+" if label == 1 else "−" for label in labels])
        caption += " The weights also say how common each class is."
    st.caption(caption)
    edited = st.data_editor(
        rows,
        key=key,
        num_rows="dynamic",
        hide_index=True,
        column_config={"class": st.column_config.SelectboxColumn(options=list(LABELS))},
        alt="The Gaussians",
    )
    if st.button("Use these Gaussians"):
        try:
            parts = read_gaussians(recipe, edited)
        except InputError as error:
            st.error(escape_markdown(str(error)))
        else:
            change(parts)
            st.rerun()


def read_gaussians(recipe: Recipe, table: Any) -> tuple[Component, ...]:
    """The components in a data frame. Empty rows are skipped, and a blank correlation is 0."""
    table = table.reset_index(drop=True).dropna(how="all").fillna({"correlation": 0.0})
    if not 1 <= len(table) <= MAX_COMPONENTS:
        raise InputError(f"A source has from 1 to {MAX_COMPONENTS} Gaussians.")
    records = table.to_dict("records")
    for row, record in zip(table.index, records, strict=True):
        if blank := table.columns[table.loc[row].isna()].tolist():
            raise InputError(
                f"In row {row + 1}, {blank[0]} is blank. It must be {RULES[blank[0]]}."
            )
        if record["weight"] < 0:
            raise _broken_rule(row, "weight")
        if recipe.draws_labels:
            record["label"] = LABELS[record.pop("class")]
    try:
        parts = msgspec.convert(records, Components)
    except msgspec.ValidationError as error:
        # The schema names a place such as `$[0].sd_x`.
        index, column = re.findall(r"\$\[(\d+)\]\.(\w+)", str(error))[0]
        raise _broken_rule(table.index[int(index)], column) from None
    _ = msgspec.structs.replace(recipe, components=parts).distribution(WINDOW).support
    return parts


def _broken_rule(row: int, column: str) -> InputError:
    return InputError(f"In row {row + 1}, {column} must be {RULES[column]}.")
