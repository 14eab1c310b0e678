"""A scene as a JSON file. See docs/reference/formats.md."""

import re
from dataclasses import astuple, replace
from typing import Annotated, Any, Literal, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Struct

from selviz.arguments import as_sample
from selviz.geometry.hypothesis import Hypothesis
from selviz.sample import MAX_BOARD_POINTS, InputError, Sample
from selviz.scene.data import MAX_NAME, Data, Model, Origin
from selviz.scene.drawing import usable_window
from selviz.scene.pages import PAGES
from selviz.scene.recipe import TRUTHS, Recipe
from selviz.scene.scene import Scene
from selviz.scene.settings import Settings
from selviz.sources import Arrangement

VERSION = 1
MAX_SCENE_BYTES = 50_000_000
MAX_SCENE_VALUES = 2_500_000
MAX_MODELS = 8
LEFT_OUT = "Left out: "
MAX_NOTES = 20
MAX_OTHER_COLUMNS = 100

Document = TypeVar("Document")
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Sentence = Annotated[str, Meta(max_length=2_000)]
Column = Annotated[list[float], Meta(max_length=MAX_BOARD_POINTS)]


class Part(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Strict, so that a misspelt key is refused and never silently dropped."""


class StoredPoints(Part):
    x: Column
    y: Column
    labels: Annotated[str, Meta(pattern=r"\A[+-]*\Z", max_length=MAX_BOARD_POINTS)]


class StoredTruth(Part):
    kind: str
    parameters: Annotated[list[float], Meta(max_length=150)]


class StoredModel(Part):
    name: Name
    confidence: Annotated[list[float], Meta(min_length=1)]
    correct: Annotated[str, Meta(pattern=r"\A[01]*\Z")]
    lower_is_surer: bool = False
    measure: Sentence = Model.measure
    # Only read: a parser's notes are not passed on, but older files list the rows left out here.
    notes: Annotated[tuple[Sentence, ...], Meta(max_length=MAX_NOTES)] = ()
    other_columns: Annotated[dict[str, list[str]], Meta(max_length=MAX_OTHER_COLUMNS)] = {}
    left_out: Annotated[tuple[Sentence, ...], Meta(max_length=MAX_NOTES)] = ()
    pairing: Name = ""
    # Row numbers of four bytes each, little-endian. JSON holds them in base64.
    order: bytes | None = None


class StoredData(Part):
    origin: Origin
    window: tuple[float, float, float, float]
    points: StoredPoints | None = None
    recipe: Recipe | None = None
    truth: StoredTruth | None = None
    class_names: tuple[Name, Name] = Sample.class_names
    axis_names: tuple[Name, Name] = Sample.axis_names
    test: StoredPoints | None = None
    models: Annotated[tuple[StoredModel, ...], Meta(max_length=MAX_MODELS)] = ()
    label_name: Name = ""
    unused_weights: Name = ""
    test_name: Name = ""
    uploaded: bool | None = None


class SceneFile(Part):
    format: Literal["selviz-scene"]
    version: int
    page: str
    data: StoredData
    settings: dict[str, Any] = {}


class Header(Struct):
    format: str
    version: int


def scene_file(page: str, scene: Scene) -> bytes:
    # Millions of rows would take seconds to write, only to be refused.
    if stored_rows(scene.data) > MAX_SCENE_VALUES:
        raise _too_large("scene")
    document = SceneFile("selviz-scene", VERSION, page, _store(scene.data), scene.settings.chosen())
    content = msgspec.json.encode(document)
    _check_size(content, "scene")
    return content


def read_scene_file(content: bytes) -> tuple[str, Scene]:
    """The page and the scene."""
    document = read_document(content, "scene", SceneFile)
    scene = Scene(restore(document.data), Settings().changed(document.settings))
    return known_page(document.page), scene


def read_document(content: bytes, noun: str, schema: type[Document]) -> Document:
    """One of our JSON files, checked against its schema once its version is known to be ours."""
    _check_size(content, noun)
    try:
        text = content.decode("utf-8-sig")
        header = msgspec.json.decode(text, type=Header)
        if header.format != f"selviz-{noun}":
            problem = f"its format is {header.format!r:.40}"
        elif header.version == VERSION:
            return msgspec.json.decode(text, type=schema)
        else:
            problem = (
                f"it has format version {header.version}, and this selviz reads version {VERSION}. "
                "A newer one needs an upgrade of selviz"
            )
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        problem = _by_line(f"{error!s:.200}", content)
    raise InputError(f"This cannot be opened as a selviz {noun}: {problem}.")


def _by_line(problem: str, content: bytes) -> str:
    """Lessons are written in an editor, which counts lines and not bytes."""

    def line(byte: re.Match[str]) -> str:
        number = content.count(b"\n", 0, int(byte[1])) + 1
        return f"(line {number})"

    return re.sub(r"\(byte (\d+)\)", line, problem)


def _check_size(content: bytes, noun: str) -> None:
    """Values are counted before parsing, since each takes far more memory than its letters."""
    if len(content) > MAX_SCENE_BYTES or sum(map(content.count, b",[{")) > MAX_SCENE_VALUES:
        raise _too_large(noun)


def _too_large(noun: str) -> InputError:
    return InputError(
        f"A {noun} file is limited to {MAX_SCENE_BYTES // 10**6} MB "
        f"and {MAX_SCENE_VALUES:,} values."
    )


def document_kind(content: bytes) -> str | None:
    """Which of our files this says it is, even if the rest is damaged."""
    found = re.findall(rb'"format"\s*:\s*"selviz-([a-z-]+)"', content)
    # The first two hold a lesson, whose own format may stand earlier in the file.
    kinds = "marking", "hand-in", "lesson", "scene"
    return next((kind for kind in kinds if kind.encode() in found), None)


def known_page(page: str) -> str:
    if page not in PAGES:
        raise InputError(f"There is no page named {page!r:.40}. The pages: {', '.join(PAGES)}.")
    return page


def stored_rows(data: Data) -> int:
    """How many rows a stored form spells out; an unedited sample needs none."""
    points = 0 if data.origin == "sampled" else len(data.y)
    return points + len(data.test.y if data.test else ()) + sum(len(m.correct) for m in data.models)


def restore(stored: StoredData) -> Data:
    window, recipe = usable_window(stored.window), stored.recipe
    truth = _restore_truth(stored.truth) if stored.truth else None
    has_labels = recipe is not None and recipe.draws_labels == (truth is None)
    if stored.origin == "sampled" and recipe and has_labels and not stored.points:
        data = Data.sampled(recipe, truth, window)
    elif stored.points and (
        (stored.origin == "edited" and has_labels)
        or (stored.origin == "drawn" and not recipe)
        or (stored.origin == "file" and not recipe and not truth)
    ):
        points = restore_points(stored.points)
        data = Data(
            points.X, points.y, window=window, origin=stored.origin, recipe=recipe, truth=truth
        )
        _ = data.source  # Refuses a mixture that is no distribution.
    else:
        raise InputError(
            f"The origin “{stored.origin}” does not go with the points, recipe and truth given."
        )
    return replace(
        data,
        class_names=stored.class_names,
        axis_names=stored.axis_names,
        test=restore_points(stored.test) if stored.test else None,
        models=tuple(map(_restore_model, stored.models)),
        label_name=stored.label_name,
        unused_weights=stored.unused_weights,
        test_name=stored.test_name,
        uploaded=stored.uploaded,
    )


def _store(data: Data) -> StoredData:
    return StoredData(
        data.origin,
        data.window,
        None if data.origin == "sampled" else store_points(data),
        data.recipe,
        _store_truth(data.truth) if data.truth else None,
        data.class_names,
        data.axis_names,
        store_points(data.test) if data.test else None,
        tuple(map(_store_model, data.models)),
        data.label_name,
        data.unused_weights,
        data.test_name,
        data.uploaded,
    )


def _store_model(model: Model) -> StoredModel:
    shared = model.other_columns if model.share_columns else {}
    return StoredModel(
        model.name,
        model.confidence.tolist(),
        _spell(model.correct, "01"),
        model.lower_is_surer,
        model.measure,
        (),
        {name: list(texts) for name, texts in shared.items()},
        model.left_out,
        model.pairing,
        None if model.order is None else model.order.astype("<i4").tobytes(),
    )


def store_points(points: Sample) -> StoredPoints:
    x, y = points.X.T.tolist()
    return StoredPoints(x, y, _spell(points.y > 0, "-+"))


def restore_points(points: StoredPoints) -> Sample:
    if not len(points.x) == len(points.y) == len(points.labels):
        raise InputError("The points need as many x, y and labels as each other.")
    labels = np.where(_spelt(points.labels, "+"), 1, -1)
    return Sample(*as_sample(np.column_stack([points.x, points.y]), labels))


def _store_truth(truth: Any) -> StoredTruth:
    return StoredTruth(truth.kind, np.ravel(astuple(truth)).tolist())


def _restore_truth(truth: StoredTruth) -> Hypothesis:
    if truth.kind not in TRUTHS:
        raise InputError(f"There is no kind of truth named {truth.kind!r:.40}.")
    kind = TRUTHS[truth.kind]
    try:
        return kind(tuple(truth.parameters)) if kind is Arrangement else kind(*truth.parameters)
    except TypeError:
        raise InputError(
            f"The truth has the wrong number of parameters for {truth.kind}."
        ) from None


def _restore_model(model: StoredModel) -> Model:
    if len(model.confidence) != len(model.correct):
        raise InputError("A model needs as many confidences as marks of correctness.")
    if any(len(texts) != len(model.correct) for texts in model.other_columns.values()):
        raise InputError("A model's other columns need one text for each confidence.")
    order = None
    if model.order is not None:
        order = np.frombuffer(model.order, "<i4", len(model.order) // 4).astype(np.intp)
        if not np.array_equal(np.sort(order), np.arange(len(model.correct))):
            raise InputError("A model's order must list each of its rows once.")
    left_out = tuple(one.removeprefix(LEFT_OUT) for one in model.notes if one.startswith(LEFT_OUT))
    return Model(
        model.name,
        np.array(model.confidence),
        _spelt(model.correct, "1"),
        model.lower_is_surer,
        model.measure,
        other_columns=model.other_columns,
        left_out=model.left_out + left_out,
        share_columns=bool(model.other_columns),
        pairing=model.pairing,
        order=order,
    )


def _spell(flags: Any, letters: str) -> str:
    return np.frombuffer(letters.encode(), np.uint8)[flags.astype(np.uint8)].tobytes().decode()


def _spelt(text: str, letter: str) -> Any:
    return np.frombuffer(text.encode(), np.uint8) == ord(letter)
