"""The records that the browser keeps, so that a reload, a restart or a closed tab loses nothing.

A record is named OWNER/SCENE/KIND. The owner is `own`, `lesson` or `work-TASK`. The kind is
`scene`, `undo`, or `files` for a scene that holds an uploaded file and so ends with the tab.
Beside these are `work-TASK/answers`, the student's `name`, the lecturer's `draft` and `typed`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any
from weakref import WeakKeyDictionary

from msgspec import DecodeError, Meta, Struct, json

from selviz.engine.answers import Record
from selviz.engine.backup_migration import from_first_release
from selviz.engine.draft import Draft
from selviz.engine.history import Change
from selviz.engine.progress import LessonProgress
from selviz.engine.review import Review
from selviz.engine.uploads import public_start, without_uploads
from selviz.engine.workspace import OpenScene, Workspace
from selviz.sample import MAX_BOARD_POINTS, InputError
from selviz.scene import Data, Scene, Settings
from selviz.scene.homework import Work, read_hand_in
from selviz.scene.lesson import Lesson
from selviz.scene.links import pack, unpack
from selviz.scene.pages import PAGES
from selviz.scene.stored import Name, read_document, stored_rows

UNDO_STEPS_KEPT = 20
UNDO_ROWS_KEPT = 20_000
# The first page that shows each scene.
PAGE_OF = {page.scene: name for name, page in reversed(PAGES.items())}
TITLES = {
    "lesson": "your place in the lesson",
    "answers": "your answers",
    "name": "your name",
    "typed": "the table that you are typing",
    "draft": "the homework or lesson that you are writing",
}

Texts = Mapping[str, str | None]


class Bookmark(Struct):
    """A lesson's file, and the place reached in it."""

    lesson: str
    index: Annotated[int, Meta(ge=0)]
    revealed: bool
    task: str
    # The handed-in file that is being looked at, if any.
    hand_in: str = ""


class PackedChange(Struct):
    data: str | None
    settings: dict[str, Any]
    views: tuple[str, ...]


@dataclass
class BrowserBackup:
    # Stands for the file that the server was started on, once this tab has opened it.
    launch: str = ""
    # Work on every challenge and exercise so far.
    work: dict[str, Record] = field(default_factory=dict)
    # A student's name ends with the tab, or the next student would hand in under it.
    name: str = ""
    draft: Draft | None = None
    # By scene, a typed table that has a mistake in it, and so is not yet on the board.
    typed: dict[str, str] = field(default_factory=dict)
    # Titles of what the last recovery could not bring back.
    lost: list[str] = field(default_factory=list)
    _tokens: WeakKeyDictionary[Scene | Change, str | None] = field(
        default_factory=WeakKeyDictionary
    )
    _drafted: bool = False
    _bookmark: tuple[object, str, str] = (None, "", "")

    def records(self, own: Workspace, progress: LessonProgress | None) -> dict[str, Record]:
        records = {"launch": Record(_title("launch"), self.launch, "tab")}
        if self.name:
            records["name"] = Record(_title("name"), json.encode(self.name).decode(), "tab")
        if self.typed:
            records["typed"] = Record(_title("typed"), json.encode(self.typed).decode(), "tab")
        # A form that was only looked at must not replace what another tab has written.
        self._drafted = self._drafted or self.draft not in (None, Draft())
        if (draft := self.draft) and self._drafted:
            uploaded, text = any(step.uploaded for step in draft.steps), json.encode(draft).decode()
            records["draft"] = Record(_title("draft"), text, "tab" if uploaded else "both")
        for name, opened in own.scenes.items():
            records |= self._scene_records(f"own/{name}", opened)
            records |= self._undo_record(f"own/{name}/undo", opened)
        if progress:
            self.keep_work(progress, own)
            records["lesson"] = Record(_title("lesson"), self._bookmark_of(progress), "tab")
            for name, opened in progress.workspace.scenes.items():
                records |= self._undo_record(f"lesson/{name}/undo", opened, shared=False)
                if opened.touched:
                    key = f"lesson/{name}/scene"
                    records[key] = Record(_title(key), self._packed(name, opened.scene), "tab")
        return records | self.work

    def keep_work(self, progress: LessonProgress, own: Workspace) -> None:
        given = public_start(progress.start.data, [one.scene.data for one in own.scenes.values()])
        for name, opened in progress.workspace.scenes.items():
            if progress.task and opened.touched:
                prefix = f"work-{progress.task}/{name}"
                self.work.pop(f"{prefix}/files", None)
                self.work |= self._scene_records(prefix, opened, given)

    def answers(self, task: str) -> Work:
        record = self.work.get(f"work-{task}/answers")
        return _work(record.text) if record and record.text else Work()

    def keep_answers(self, task: str, work: Work) -> None:
        name = f"work-{task}/answers"
        self.work[name] = Record(_title(name), json.encode(work).decode(), "browser")

    def resume_work(self, progress: LessonProgress) -> None:
        """Put earlier work on the task back. Undo then gives the task as it was set."""
        texts = {name: record.text for name, record in self.work.items()}
        for page, scene in self._scenes(texts, f"work-{progress.task}"):
            opened = progress.workspace.on(page)
            same = scene.data.digest == opened.scene.data.digest
            opened.commit(page, opened.scene, scene.with_data(opened.scene.data) if same else scene)

    def recover(self, texts: Texts) -> tuple[Workspace, LessonProgress | None]:
        """What the records hold. One that is damaged or missing is listed in `lost`."""
        texts = self._read(texts, "mirror", from_first_release, {}) | dict(texts)
        self.launch = texts.get("launch") or ""
        self.work = {
            name: Record(_title(name), text, "tab" if name.endswith("/files") else "browser")
            for name, text in texts.items()
            if name.startswith("work-") and text
        }
        for name in [name for name in self.work if name.endswith("/answers")]:
            if self._read(texts, name, _work, None) is None:
                del self.work[name]
        self.name = self._read(texts, "name", json.Decoder(Name).decode, "")
        self.draft = self._read(texts, "draft", json.Decoder(Draft).decode, None)
        self.typed = self._read(texts, "typed", json.Decoder(dict[str, str]).decode, {})
        own = Workspace()
        self._fill(own, texts, "own")
        if progress := self._read(texts, "lesson", _progress, None):
            self._fill(progress.workspace, texts, "lesson")
        return own, progress

    def _fill(self, workspace: Workspace, texts: Texts, owner: str) -> None:
        for page, scene in self._scenes(texts, owner):
            opened = workspace.put(page, scene, touched=True)
            opened.past = self._read(texts, f"{owner}/{opened.name}/undo", _changes, [])

    def _scenes(self, texts: Texts, owner: str) -> Iterator[tuple[str, Scene]]:
        for name, page in PAGE_OF.items():
            for kind in ("files", "scene"):
                if found := self._read(texts, f"{owner}/{name}/{kind}", unpack, None):
                    yield page, found[1]
                    break

    def _read(self, texts: Texts, name: str, read: Any, otherwise: Any) -> Any:
        try:
            if (text := texts.get(name)) is not None:
                return read(text)
        except (InputError, DecodeError):
            pass
        if name in texts:
            self.lost.append(_title(name))
        return otherwise

    def _scene_records(
        self, prefix: str, opened: OpenScene, given: Data | None = None
    ) -> Iterator[tuple[str, Record]]:
        scene, title = opened.scene, _title(f"{prefix}/scene")
        if not opened.touched:
            return
        public = without_uploads(scene.data, given)
        if public is not scene.data:
            yield f"{prefix}/files", Record(title, self._packed(opened.name, scene), "tab")
        if public is not None:
            text = self._packed(
                opened.name, scene if public is scene.data else scene.with_data(public)
            )
            yield f"{prefix}/scene", Record(title, text, "browser" if given else "both")

    def _undo_record(self, name: str, opened: OpenScene, shared: bool = True) -> dict[str, Record]:
        kept: list[PackedChange] = []
        rows, shared = 0, shared and without_uploads(opened.scene.data) is not None
        for change in reversed(opened.past[-UNDO_STEPS_KEPT:]):
            data = change.data
            rows += stored_rows(data) if data else 0
            if rows > (UNDO_ROWS_KEPT if any(one.data for one in kept) else MAX_BOARD_POINTS):
                break
            if data and change not in self._tokens:
                self._tokens[change] = pack(PAGE_OF[opened.name], Scene(data), level=1)
            kept.insert(0, PackedChange(self._tokens.get(change), change.settings, change.views))
            shared = shared and (data is None or without_uploads(data) is data)
        if not opened.touched:
            return {}
        return {name: Record(_title(name), json.encode(kept).decode(), "both" if shared else "tab")}

    def _packed(self, name: str, scene: Scene) -> str | None:
        if scene not in self._tokens:
            fits = stored_rows(scene.data) <= MAX_BOARD_POINTS
            self._tokens[scene] = pack(PAGE_OF[name], scene, level=1) if fits else None
        return self._tokens[scene]

    def _bookmark_of(self, progress: LessonProgress) -> str:
        if self._bookmark[0] is not (progress.review or progress.lesson):
            hand_in = json.encode(progress.review.hand_in).decode() if progress.review else ""
            lesson = json.encode(progress.lesson).decode()
            self._bookmark = progress.review or progress.lesson, lesson, hand_in
        place = progress.index, progress.revealed, progress.task, self._bookmark[2]
        return json.encode(Bookmark(self._bookmark[1], *place)).decode()


def _title(name: str) -> str:
    owner, scene, kind = (*name.split("/"), "", "")[:3]
    if scene not in PAGE_OF:
        return TITLES.get(scene or owner, "this tab's backup")
    what = "the undo history" if kind == "undo" else "your work"
    return f"{what} on {PAGES[PAGE_OF[scene]].title}{'' if owner == 'own' else ' in the lesson'}"


def _changes(text: str) -> list[Change]:
    changes = []
    for packed in json.decode(text, type=list[PackedChange])[-UNDO_STEPS_KEPT:]:
        checked = Settings().changed(packed.settings)
        settings = {name: getattr(checked, name) for name in packed.settings}
        data = unpack(packed.data)[1].data if packed.data else None
        changes.append(Change(data, settings, packed.views))
    return changes


def _progress(text: str) -> LessonProgress:
    place = json.decode(text, type=Bookmark)
    lesson = read_document(place.lesson.encode(), "lesson", Lesson)
    index = min(place.index, len(lesson.steps) - 1)
    review = Review.of(read_hand_in(place.hand_in.encode())) if place.hand_in else None
    return LessonProgress(
        review.task if review else lesson, index, place.revealed, place.task, review
    )


_work = json.Decoder(Work).decode
