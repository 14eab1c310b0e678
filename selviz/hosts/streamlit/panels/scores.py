"""The scores page's sidebar: adding the user's own models, and editing the one shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any
from weakref import ref

import streamlit as st

from selviz.files import ChoiceError, Scores, read_scores
from selviz.files.names import suggests
from selviz.files.scores import confidence_note
from selviz.hosts.streamlit import memory
from selviz.hosts.streamlit.controls import controlled_widget, escape_markdown
from selviz.hosts.streamlit.panels.upload import Upload, intake
from selviz.hosts.streamlit.session import Session, while_shown
from selviz.sample import Bools, InputError
from selviz.scene import Data, Scene
from selviz.scene.data import Model
from selviz.scene.stored import MAX_MODELS
from selviz.views.scores.models import models_in

if TYPE_CHECKING:
    from selviz.files.table import FileTable

FORMATS = (
    "One prediction in each row: confidence and correct; or true label, predicted label and "
    "confidence; or the true label and a probability for each class. Each file adds a model."
)
# The confidence is given as a score, so that the probability of one class is read as such.
COLUMNS = {
    "truth": "True label",
    "predicted": "Predicted label",
    "score": "Confidence",
    "correct": "1 where right",
    "wrong": "1 where wrong",
}
LONGEST_NAME = 150
# The most memory that the views take for each row of a model.
VIEW_BYTES = 85


@dataclass(eq=False)
class ScoresFile:
    """An upload with each reading of it, as Undo can bring any of them back."""

    upload: Upload
    # The sheet, the choices, and each model's `correct`, which editing a model leaves alone.
    readings: list[tuple[str | None, dict[str, Any], list[ref[Bools]]]] = field(
        default_factory=list
    )

    def made(self, model: Model) -> bool:
        return self.reading_of(model) is not None

    def reading_of(self, model: Model) -> tuple[str | None, dict[str, Any]] | None:
        found = (one[:2] for one in self.readings if any(r() is model.correct for r in one[2]))
        return next(found, None)


def scores_panel(session: Session) -> None:
    intake("Add your scores", FORMATS, partial(take_scores, session), for_board=False)
    data, pickers = _data(session), []
    models, chosen = models_in(session.scene)
    for file in _files(session):
        upload, reading = file.upload, file.reading_of(models[chosen])
        if reading and upload.seen is not data and (upload.table or upload.sheets):
            # After Undo or Redo, the choices must be those of the model on screen.
            if reading[0] != upload.sheet:
                upload.load(upload.content, reading[0])
            upload.choices, upload.problem, upload.seen = dict(reading[1]), "", data
        waiting = bool(upload.problem) and (not file.readings or upload.seen is data)
        if waiting:
            upload.report()
        if waiting and not file.readings:
            discard = while_shown(_files(session).remove, file)
            st.button("Dismiss", key=f"{upload.id} dismiss", type="tertiary", on_click=discard)
        if (waiting or reading) and (upload.table or upload.sheets):
            pickers.append((file, waiting))
    # Pickers are long, so they go below every file's message, and those that wait go first.
    for file, waiting in sorted(pickers, key=lambda picker: not picker[1]):
        title = escape_markdown(f"Columns of {file.upload.name}")
        with st.expander(title, expanded=waiting or bool(file.upload.choices)):
            _choices(file.upload, partial(_read, session, file))
    if data.models:
        _edit_controls(session)


def take_scores(session: Session, uploads: list[Upload]) -> None:
    """Add the files' models. Of earlier files, only those that wait for a choice are kept."""
    files = _files(session)
    files[:] = [file for file in files if file.upload.table and not file.readings][-MAX_MODELS:]
    for upload in uploads:
        files.append(ScoresFile(upload))
        _read(session, files[-1])
    session.engine.state.page = "scores"


def _files(session: Session) -> list[ScoresFile]:
    return session.kept.setdefault("scores files", [])


def _data(session: Session) -> Data:
    return session.engine.state.workspace.on("scores").scene.data


def _read(session: Session, file: ScoresFile) -> None:
    upload = file.upload
    if upload.table:
        with upload.reading():
            _add_models(session, file, _readings(upload.table, upload.choices))
    upload.seen = _data(session)


def _add_models(session: Session, file: ScoresFile, readings: dict[str, Scores]) -> None:
    """They replace those of an earlier reading. A single one keeps the name it was given."""
    upload, present = file.upload, _data(session).models
    earlier = [model for model in present if file.made(model)]
    models = [model for model in present if model not in earlier]
    first = len(models)
    if first + len(readings) > MAX_MODELS:
        raise InputError(f"Up to {MAX_MODELS} models are shown at once. Remove one first.")
    stem = earlier[0].name if len(earlier) == 1 else upload.name.rsplit(".", 1)[0]
    for part, read in readings.items():
        notes = *read.notes, *(f"Left out: {rows}" for rows in read.left_out)
        scores = read.confidence, read.correct, read.lower_is_surer
        name = _unused_name(part or stem, models)
        models.append(Model(name, *scores, read.measure, notes[:20], read.other_columns))
    memory.claim(models[-1].correct, VIEW_BYTES * sum(len(m.correct) for m in models[first:]))
    made = [ref(model.correct) for model in models[first:]]
    file.readings.append((upload.sheet, dict(upload.choices), made))
    session.edit(lambda scene: _with_models(scene, models, first), "scores")


def _readings(table: "FileTable", choices: dict[str, Any]) -> dict[str, Scores]:
    """One for each model in the file, or for each of its measures of confidence."""
    try:
        return {"": read_scores(table, **choices)}
    except ChoiceError as error:
        offered = [(key, option) for key, options in error.choices.items() for option in options]
        # Where the user had to say which rows are right, each confidence may have its own answer.
        one_outcome = not any(choices.get(role) for role in ("correct", "wrong", "predicted"))
        measures = one_outcome and all(
            key in ("confidence", "score") and suggests(option, "confidence", "doubt")
            for key, option in offered
        )
        if len(offered) > MAX_MODELS or not ("model" in error.choices or measures):
            raise
    return {
        f"{option} {part}".strip(): scores
        for key, option in offered
        for part, scores in _readings(table, choices | {key: option}).items()
    }


def _unused_name(name: str, models: Sequence[Model]) -> str:
    name, taken = name[:LONGEST_NAME], [model.name for model in models]
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 3))
    return next(candidate for candidate in (name, *numbered) if candidate not in taken)


def _with_models(scene: Scene, models: list[Model], chosen: int) -> Scene:
    data = replace(scene.data, models=tuple(models))
    return scene.with_data(data).with_settings(scores_model=chosen)


def _choices(upload: Upload, reread: partial[None]) -> None:
    upload.format_choices(reread, reread)
    if upload.table is None:
        return
    names, asked = upload.table.names, upload.asked
    numeric = [column.name for column in upload.table.columns if column.is_numeric]

    def change(columns: list[str]) -> None:
        upload.choices["probabilities"] = columns
        reread()

    if "model" in asked:
        upload.choice("model", "Model to add", {name: name for name in asked["model"]}, reread)
    wanted = {"score" if keyword == "confidence" else keyword for keyword in asked}
    labels = COLUMNS
    if upload.choices.get("confidence") or asked.get("confidence", ()) == asked.get("score"):
        # The reader cannot tell which kind of score one column is.
        labels = COLUMNS | {"score": "Score of one class", "confidence": "Confidence, as it is"}
        wanted |= set(asked)
    for keyword in sorted(labels, key=lambda keyword: keyword not in wanted):
        is_number = keyword in ("score", "confidence")
        options = {name: name for name in (numeric if is_number else names)}
        unset = "Choose one" if keyword in wanted else "Automatic"
        upload.choice(keyword, labels[keyword], {None: unset} | options, reread)
    chosen = upload.choices.get("probabilities", [])
    details = {"label": "Class probabilities", "options": numeric, "placeholder": "Automatic"}
    controlled_widget(st.multiselect, f"{upload.id} probabilities", chosen, change, **details)
    if upload.problem and not asked:
        st.button(
            "Try again", key=f"{upload.id} again", width="stretch", on_click=while_shown(reread)
        )


def _edit_controls(session: Session) -> None:
    models, chosen = models_in(session.scene)
    model, others = models[chosen], [*models[:chosen], *models[chosen + 1 :]]

    def put(**changes: Any) -> None:
        changed = [*others[:chosen], replace(model, **changes), *others[chosen:]]
        session.edit(lambda scene: _with_models(scene, changed, chosen))

    def rename(name: str) -> None:
        if name := " ".join(name.split()):
            put(name=_unused_name(name, others))

    def turn(lower: bool) -> None:
        put(confidence=0.0 - model.confidence, lower_is_surer=lower, notes=_turned(model, lower))

    controlled_widget(st.text_input, "model name", model.name, rename, label="Name of this model")
    meaning = "For a score such as an entropy or a variance."
    controlled_widget(
        st.toggle, "lower", model.lower_is_surer, turn, label="Lower is surer", help=meaning
    )
    if model.other_columns:
        controlled_widget(
            st.checkbox,
            "share columns",
            model.share_columns,
            lambda share: put(share_columns=share),
            label="Share the other columns",
            help="Put the file's labels and other columns in links and saved files. "
            "They may be private, so they stay out unless this is ticked.",
        )
    remove = partial(session.edit, lambda scene: _with_models(scene, others, 0))
    st.button("Remove this model", width="stretch", on_click=while_shown(remove))


def _turned(model: Model, lower: bool) -> tuple[str, ...]:
    note = confidence_note(model.measure, lower)
    return tuple(note if old.startswith("Confidence is") else old for old in model.notes)
