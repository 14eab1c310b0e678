"""Open scenes and their undo histories, as records."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Struct, json

from selviz.engine.backup.records import PAGE_OF, Record, Scope, Texts, scope_of, title
from selviz.engine.history import Change
from selviz.engine.uploads import as_public, without_uploads
from selviz.engine.workspace import OpenScene, Workspace
from selviz.sample import MAX_BOARD_POINTS
from selviz.scene import Scene, Settings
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


def scene_records(owner: str, workspace: Workspace, scope: Scope) -> dict[str, Record]:
    records = {}
    for name, opened in workspace.scenes.items():
        for kind, text in _texts(opened) if opened.touched else ():
            key = f"{owner}/{name}/{kind}"
            records[key] = Record(title(key), text, scope_of(key, scope), opened.edit_id)
    return records


def kept_scenes(texts: Texts, owner: str) -> Iterator[tuple[str, Scene, list[Change]]]:
    """Each with its page and its history."""
    for name, page in PAGE_OF.items():
        prefix = f"{owner}/{name}"
        found = texts.read(f"{prefix}/files", _scene) or texts.read(f"{prefix}/scene", _public)
        if found:
            past = texts.read(f"{prefix}/files-undo", partial(_changes, _scene))
            yield page, found, past or texts.read(f"{prefix}/undo", partial(_changes, _public), [])


def _scene(token: str) -> Scene:
    return unpack(token)[1]


def _public(token: str) -> Scene:
    """In version 0.2's records, only the record's kind says that the points are no upload."""
    return as_public(_scene(token))


def _texts(opened: OpenScene) -> Iterator[tuple[str, str | None]]:
    """The whole for the tab, if it holds an upload, and the rest for later tabs."""
    page, scene, past = PAGE_OF[opened.name], opened.scene, opened.past[-UNDO_STEPS_KEPT:]
    public = without_uploads(scene.data)
    data, public_past = scene.data, list[Change]()
    for change in reversed(past):
        data = change.data or data
        if without_uploads(data) is data:
            public_past.insert(0, change)
    if public is not scene.data:
        yield "files", _packed(page, scene)
    if public is None or public_past != past:
        yield "files-undo", _packed_changes(page, past)
    if public is not None:
        yield "scene", _packed(page, scene if public is scene.data else scene.with_data(public))
        yield "undo", _packed_changes(page, public_past)


def _packed_changes(page: str, past: list[Change]) -> str:
    kept: list[PackedChange] = []
    rows = 0
    for change in reversed(past):
        data = change.data
        rows += stored_rows(data) if data else 0
        if rows > (UNDO_ROWS_KEPT if any(one.data for one in kept) else MAX_BOARD_POINTS):
            break
        if data and change not in _tokens:
            _tokens[change] = pack(page, Scene(data), level=1)
        kept.insert(
            0, PackedChange(_tokens.get(change), change.settings, change.views, change.answers)
        )
    return json.encode(kept).decode()


def _packed(page: str, scene: Scene) -> str | None:
    if scene not in _tokens:
        fits = stored_rows(scene.data) <= MAX_BOARD_POINTS
        _tokens[scene] = pack(page, scene, level=1) if fits else None
    return _tokens[scene]


def _changes(read: Callable[[str], Scene], text: str) -> list[Change]:
    changes = []
    for packed in json.decode(text, type=list[PackedChange])[-UNDO_STEPS_KEPT:]:
        checked = Settings().changed(packed.settings)
        settings = {name: getattr(checked, name) for name in packed.settings}
        data = read(packed.data).data if packed.data else None
        changes.append(Change(data, settings, packed.views, packed.answers))
    return changes
