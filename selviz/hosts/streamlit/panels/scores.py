"""The scores page's sidebar: which model is shown, and adding the user's own."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from selviz.files import ChoiceError, Scores, Table, read_scores
from selviz.files.names import suggests
from selviz.hosts.streamlit.controls import controlled_widget
from selviz.hosts.streamlit.panels.upload import Upload, intake
from selviz.hosts.streamlit.session import Session
from selviz.sample import InputError
from selviz.scene import Scene
from selviz.scene.data import Model
from selviz.scene.stored import MAX_MODELS
from selviz.views.scores.models import models_in

FORMATS = (
    "A row a prediction: confidence and correct; or true label, predicted label and confidence; "
    "or the true label and a probability for each class. Each file adds a model."
)
COLUMNS = {
    "confidence": "Confidence",
    "correct": "1 where right",
    "wrong": "1 where wrong",
    "truth": "True label",
    "predicted": "Predicted label",
}
LONGEST_NAME = 150


def scores_panel(session: Session) -> None:
    intake("Add your scores", FORMATS, lambda upload: take_scores(session, upload), several=True)
    uploads = _uploads(session)
    models, chosen = models_in(session.scene)
    for upload in uploads:
        if upload.problem or not upload.reported or models[chosen].name in upload.models:
            upload.report()
    # Only the last file's table is kept.
    if (
        uploads
        and (last := uploads[-1]).table
        and (last.problem or models[chosen].name in last.models)
    ):
        with st.expander("Columns", expanded=bool(last.problem)):
            _choices(last, partial(_read, session, last))
    if session.scene.data.models:
        _edit_controls(session)


def take_scores(session: Session, upload: Upload) -> None:
    """Add the file's models to the scores page."""
    uploads, present = _uploads(session), {model.name for model in _models(session)}
    for earlier in uploads:
        earlier.table, earlier.models = None, [name for name in earlier.models if name in present]
    uploads[:] = [*(each for each in uploads if each.models or not each.reported), upload]
    _read(session, upload)
    session.engine.state.page = "scores"


def _uploads(session: Session) -> list[Upload]:
    return session.kept.setdefault("scores files", [])


def _models(session: Session) -> tuple[Model, ...]:
    return session.engine.state.workspace.on("scores").scene.data.models


def _read(session: Session, upload: Upload) -> None:
    if upload.table is None:
        return
    with upload.reading():
        stem = upload.name.rsplit(".", 1)[0]
        readings = _readings(upload.table, upload.choices)
        models = [model for model in _models(session) if model.name not in upload.models]
        first = len(models)
        if first + len(readings) > MAX_MODELS:
            raise InputError(f"Up to {MAX_MODELS} models are shown at once. Remove one first.")
        for part, scores in readings.items():
            name = _unused_name(part or stem, models)
            models.append(Model(name, scores.confidence, scores.correct, scores.lower_is_surer))
            upload.notes += [*scores.notes, *(f"Left out: {rows}" for rows in scores.left_out)]
        upload.notes = list(dict.fromkeys(upload.notes))
        upload.models = [model.name for model in models[first:]]
        session.edit(lambda scene: _with_models(scene, models, first), "scores")


def _readings(table: Table, choices: dict[str, Any]) -> dict[str, Scores]:
    """One for each model in the file, or for each of its measures of confidence."""
    try:
        return {"": read_scores(table, **choices)}
    except ChoiceError as error:
        keyword, options = next(iter(error.choices.items()))
        # Where the user had to say which rows are right, each confidence may have its own answer.
        one_outcome = not any(choices.get(role) for role in ("correct", "wrong", "predicted"))
        measures = all(suggests(option, "confidence", "doubt") for option in options)
        if not (keyword == "model" or (keyword == "confidence" and one_outcome and measures)):
            raise
    if len(options) > MAX_MODELS:
        raise InputError(
            f"It has {len(options):,} to choose as {keyword}; {MAX_MODELS} fit at once."
        )
    return {
        f"{option} {part}".strip(): scores
        for option in options
        for part, scores in _readings(table, choices | {keyword: option}).items()
    }


def _unused_name(name: str, models: list[Model]) -> str:
    name, taken = name[:LONGEST_NAME], [model.name for model in models]
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 3))
    return next(candidate for candidate in (name, *numbered) if candidate not in taken)


def _with_models(scene: Scene, models: list[Model], chosen: int) -> Scene:
    data = replace(scene.data, models=tuple(models))
    return scene.with_data(data).with_settings(scores_model=chosen)


def _choices(upload: Upload, reread: partial[None]) -> None:
    assert upload.table
    names = upload.table.names

    def change(columns: list[str]) -> None:
        upload.choices["probabilities"] = columns
        reread()

    upload.decimal_choice(reread)
    for keyword, label in COLUMNS.items():
        upload.choice(keyword, label, {None: "Automatic"} | {name: name for name in names}, reread)
    chosen = upload.choices.get("probabilities", [])
    details = {"label": "Class probabilities", "options": names, "placeholder": "Automatic"}
    controlled_widget(st.multiselect, "file probabilities", chosen, change, **details)


def _edit_controls(session: Session) -> None:
    models, chosen = models_in(session.scene)
    model = models[chosen]

    def put(*replacement: Model) -> None:
        changed = [*models[:chosen], *replacement, *models[chosen + 1 :]]
        session.edit(lambda scene: _with_models(scene, changed, chosen if replacement else 0))

    def turn(lower: bool) -> None:
        put(replace(model, confidence=0.0 - model.confidence, lower_is_surer=lower))
        for upload in _uploads(session):
            if upload.models == [model.name]:
                upload.choices["lower_is_surer"] = lower

    meaning = "For a score such as an entropy or a variance."
    controlled_widget(
        st.toggle, "lower", model.lower_is_surer, turn, label="Lower is surer", help=meaning
    )
    st.button("Remove this model", width="stretch", on_click=put)
