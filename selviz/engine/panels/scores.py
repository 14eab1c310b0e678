"""Adding the user's own models to the scores page, and editing the one shown."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any
from weakref import ref

from selviz.engine.panels.panel import Panel, button, field, note
from selviz.engine.panels.upload import AppliedReading, Upload, intake, load, reading_controls
from selviz.engine.state import State
from selviz.engine.tab import Tab
from selviz.picture.controls import Control
from selviz.picture.hiding import is_hidden
from selviz.scene import Scene
from selviz.scene.scores import LONGEST_NAME, turned, unused_name, with_models, with_scores
from selviz.scene.stored import MAX_MODELS

if TYPE_CHECKING:
    from selviz.files.question import Answers, Question

FORMATS = (
    "One prediction in each row: confidence and correct; or true label, predicted label and "
    "confidence; or the true label and a probability for each class. Each file adds a model."
)
SHARING_HELP = (
    "Put the file's labels and other columns in links and saved files. "
    "They may be private, so they stay out unless this is on."
)
# The most memory that the views take for each row of a model.
VIEW_BYTES = 85


def take_scores(tab: Tab, upload: Upload) -> None:
    """Add the file's models, and go to their page."""
    if upload.table:
        upload.attempt(partial(_read, tab, upload, {}))
    earlier = tab.form("scores", dict[int, Upload])
    # A file that is given again takes the place of its earlier problem.
    kept = [
        (key, one)
        for key, one in earlier.items()
        if any(made.array() is not None for made in one.made)
        or (one.waits and one.name != upload.name)
    ]
    tab.forms["scores"] = dict([*kept, (max(earlier, default=0) + 1, upload)][-MAX_MODELS:])
    tab.state.page = "scores"


def _read(tab: Tab, upload: Upload, answers: Answers) -> Question | None:
    """The models replace those of an earlier reading. A single one keeps the name it was given."""
    from selviz.files.question import Question
    from selviz.files.roles import find_scores

    assert upload.table
    table, scene = upload.table, tab.state.workspace.on("scores").scene
    if isinstance(found := find_scores(table, answers), Question):
        return found
    earlier = [model for model in scene.data.models if upload.made_of(model.correct)]
    if len(found) == 1 < len(earlier) and (chosen := scene.data.models[_chosen(scene)]) in earlier:
        earlier = [chosen]
    kept_name = earlier[0].name if len(earlier) == len(found) == 1 else ""
    stem = upload.name.rsplit(".", 1)[0]
    named = {kept_name or one.name or stem: one.read(table) for one in found}
    for scores in named.values():
        tab.options.claim_memory(scores.correct, VIEW_BYTES * len(scores.correct))
    same_rows = len({one.rows for one in found}) == 1 < len(found)
    add = partial(with_scores, named=named, replacing=earlier, same_rows=same_rows)
    tab.state.edit(add, "scores")
    for reading, scores in zip(found, named.values(), strict=True):
        upload.made.append(AppliedReading(ref(scores.correct), reading, table, table.notes))
    return None


def _chosen(scene: Scene) -> int:
    return min(scene.settings.scores_model, len(scene.data.models) - 1)


def _controls(tab: Tab) -> Iterator[Control]:
    label, scene = "Add your scores", tab.state.scene
    yield from intake(tab, "scores", label, FORMATS, lambda f: take_scores(tab, load(tab, f)), True)
    model = scene.data.models[_chosen(scene)] if scene.data.models else None
    uploads = tab.form("scores", dict[int, Upload])
    made = {key: one.made_of(model.correct) if model else None for key, one in uploads.items()}
    for key, upload in sorted(uploads.items(), key=lambda item: not item[1].waits):
        yield from reading_controls(tab, f"scores:{key}", upload, made[key], partial(_read, tab))
    if model:
        yield from _model_controls(tab.state, is_read=any(made.values()))


def _model_controls(state: State, is_read: bool) -> Iterator[Control]:
    """Without its file, as after a reload, only the direction of a reading can be changed."""
    models, index = state.scene.data.models, _chosen(state.scene)
    model, others = models[index], [*models[:index], *models[index + 1 :]]

    def put(scene: Scene, **changes: Any) -> Scene:
        changed = [*others[:index], replace(model, **changes), *others[index:]]
        return with_models(scene, changed, index)

    def rename(scene: Scene, name: str) -> Scene:
        name = " ".join(name.split())
        return put(scene, name=unused_name(name, others)) if name else scene

    def share(scene: Scene, shares: bool) -> Scene:
        return put(scene, share_columns=bool(shares))

    if not is_read:
        yield note(f"Confidence is {model.measure}.")
        turn = partial(state.edit, partial(turned, index=index))
        lower, meaning = model.lower_is_surer, "For a score such as an entropy or a variance."
        yield field(
            "scores:lower", "toggle", "Lower is surer", lower, lambda _: turn(), help=meaning
        )
    yield Control(
        "scores:name", "line", "Name of this model", model.name, rename, most=LONGEST_NAME
    )
    if model.other_columns:
        label = "Share the other columns"
        yield Control("scores:share", "toggle", label, model.share_columns, share, SHARING_HELP)
    remove = partial(state.edit, partial(with_models, models=others))
    yield button("scores:remove", "Remove this model", remove)


def _is_offered(state: State) -> bool:
    return state.view.takes_scores and not is_hidden("points", state.hidden)


SCORES = Panel("scores", "Your scores", _controls, _is_offered, folds=False)
