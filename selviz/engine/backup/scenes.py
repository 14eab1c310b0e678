"""Open scenes and their undo histories, as records."""

from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Struct, json

from selviz.engine.backup.records import PAGE_OF, Record, Scope, Texts, title
from selviz.engine.history import Change
from selviz.engine.uploads import without_uploads
from selviz.engine.workspace import OpenScene, Workspace
from selviz.sample import MAX_BOARD_POINTS
from selviz.scene import Data, Scene, Settings
from selviz.scene.links import pack, unpack
from selviz.scene.stored import stored_rows

UNDO_STEPS_KEPT = 20
UNDO_ROWS_KEPT = 20_000

# Packing is slow, and every answer names every record.
_tokens = WeakKeyDictionary[Scene | Change, str | None]()


class PackedChange(Struct, omit_defaults=True):
    data: str | None
    settings: dict[str, Any]
    views: tuple[str, ...]
    answers: dict[str, str] = {}


def scene_records(
    owner: str, workspace: Workspace, scope: Scope, given: Data | None = None
) -> dict[str, Record]:
    """What holds an upload is kept only for the tab. A task's `given` points are no upload."""
    records = {}
    for name, opened in workspace.scenes.items():
        if opened.touched:
            for kind, text, is_public in _texts(opened, given):
                key = f"{owner}/{name}/{kind}"
                records[key] = Record(
                    title(key), text, scope if is_public else "tab", opened.edit_id
                )
    return records


def kept_scenes(texts: Texts, owner: str) -> Iterator[tuple[str, Scene, list[Change]]]:
    """Each with its page and its history."""
    for name, page in PAGE_OF.items():
        prefix = f"{owner}/{name}"
        if found := texts.read(f"{prefix}/files", unpack) or texts.read(f"{prefix}/scene", unpack):
            yield page, found[1], texts.read(f"{prefix}/undo", _changes, [])


def _texts(opened: OpenScene, given: Data | None) -> Iterator[tuple[str, str | None, bool]]:
    page, scene = PAGE_OF[opened.name], opened.scene
    public = without_uploads(scene.data, given)
    if public is not scene.data:
        yield "files", _packed(page, scene), False
    if public is not None:
        yield (
            "scene",
            _packed(page, scene if public is scene.data else scene.with_data(public)),
            True,
        )
    kept: list[PackedChange] = []
    rows, is_public = 0, public is not None
    for change in reversed(opened.past[-UNDO_STEPS_KEPT:]):
        data = change.data
        rows += stored_rows(data) if data else 0
        if rows > (UNDO_ROWS_KEPT if any(one.data for one in kept) else MAX_BOARD_POINTS):
            break
        if data and change not in _tokens:
            _tokens[change] = pack(page, Scene(data), level=1)
        kept.insert(
            0, PackedChange(_tokens.get(change), change.settings, change.views, change.answers)
        )
        is_public = is_public and (data is None or without_uploads(data, given) is data)
    yield "undo", json.encode(kept).decode(), is_public


def _packed(page: str, scene: Scene) -> str | None:
    if scene not in _tokens:
        fits = stored_rows(scene.data) <= MAX_BOARD_POINTS
        _tokens[scene] = pack(page, scene, level=1) if fits else None
    return _tokens[scene]


def _changes(text: str) -> list[Change]:
    changes = []
    for packed in json.decode(text, type=list[PackedChange])[-UNDO_STEPS_KEPT:]:
        checked = Settings().changed(packed.settings)
        settings = {name: getattr(checked, name) for name in packed.settings}
        data = unpack(packed.data)[1].data if packed.data else None
        changes.append(Change(data, settings, packed.views, packed.answers))
    return changes
