"""Reads the backup that version 0.1 left in a browser."""

from msgspec import Struct, json

from selviz.engine.backup.bookmark import Bookmark
from selviz.scene.links import unpack
from selviz.scene.pages import PAGES


class _FirstBookmark(Bookmark, kw_only=True):
    scenes: list[str]


class _FirstBackup(Struct):
    scenes: list[str]
    bookmark: _FirstBookmark | None = None
    launch: str = ""
    workbook: dict[str, str] = {}


def from_first_release(text: str) -> dict[str, str]:
    """The records for the single one, `mirror`, that version 0.1 kept."""
    old = json.decode(text, type=_FirstBackup)
    owned = [("own", token) for token in old.scenes]
    owned += [(f"work-{task}", token) for task, token in old.workbook.items()]
    records = {"launch": old.launch}
    if old.bookmark:
        owned += [("lesson", token) for token in old.bookmark.scenes]
        records["lesson"] = json.encode(old.bookmark).decode()
    for owner, token in owned:
        records[f"{owner}/{PAGES[unpack(token)[0]].scene}/files"] = token
    return records
