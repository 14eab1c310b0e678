"""Adding models' scores to a scene."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields, replace

from selviz.sample import InputError
from selviz.scene.data import Model
from selviz.scene.scene import Scene
from selviz.scene.stored import MAX_MODELS, MAX_NOTES
from selviz.selective.comparison import sorted_ids
from selviz.selective.scores import Scores

LONGEST_NAME = 150


def with_scores(
    scene: Scene,
    named: Mapping[str, Scores],
    *,
    replacing: Collection[Model] = (),
    same_rows: bool = False,
) -> Scene:
    """The scene with these models after its others, and the first of them chosen.

    Models with the same ids are paired by them. `same_rows` pairs those without by position.
    """
    models = [model for model in scene.data.models if model not in replacing]
    first = len(models)
    if first + len(named) > MAX_MODELS:
        advice = " Remove one first." * bool(first)
        raise InputError(f"Up to {MAX_MODELS} models are shown at once.{advice}")
    together = _digest(*(one.confidence.tobytes() for one in named.values())) if same_rows else ""
    for name, scores in named.items():
        parts = {part.name: getattr(scores, part.name) for part in fields(Scores)}
        parts |= {"notes": (), "left_out": scores.left_out[:MAX_NOTES]}
        model = Model(unused_name(name, models), **parts, pairing=together)
        models.append(_paired_by_ids(model))
    return with_models(scene, models, first)


def with_models(scene: Scene, models: Sequence[Model], chosen: int = 0) -> Scene:
    data = replace(scene.data, models=tuple(models))
    return scene.with_data(data).with_settings(scores_model=chosen)


def turned(scene: Scene, index: int) -> Scene:
    """With the other end of one model's measure taken as the surer."""
    models = list(scene.data.models)
    model = models[index]
    models[index] = replace(
        model, confidence=0.0 - model.confidence, lower_is_surer=not model.lower_is_surer
    )
    return with_models(scene, models, index)


def unused_name(name: str, models: Sequence[Model]) -> str:
    name, taken = name[:LONGEST_NAME], [model.name for model in models]
    numbered = (f"{name} ({number})" for number in range(2, len(taken) + 3))
    return next(candidate for candidate in (name, *numbered) if candidate not in taken)


def _paired_by_ids(model: Model) -> Model:
    """Ids may be private, so a model keeps only a digest of them all, and their order."""
    if (found := sorted_ids(model)) is None:
        return replace(model, ids=None)
    ids, order = found
    in_order = (order[1:] > order[:-1]).all()
    pairing = _digest(ids.tobytes() if ids.dtype.kind == "i" else repr(ids.tolist()).encode())
    return replace(model, ids=None, pairing=pairing, order=None if in_order else order)


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:12]
