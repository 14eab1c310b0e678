"""What the browser keeps, so that a reload, a restart or a closed tab loses nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec import json

from selviz.engine.backup.bookmark import bookmark, read_bookmark
from selviz.engine.backup.first_release import from_first_release
from selviz.engine.backup.records import PAGE_OF, Record, Texts, json_record, title
from selviz.engine.backup.scenes import kept_scenes, scene_records
from selviz.engine.backup.tasks import TaskWork
from selviz.engine.draft import Draft
from selviz.engine.progress import LessonProgress
from selviz.engine.workspace import Workspace
from selviz.scene.links import unpack
from selviz.scene.stored import Name


@dataclass
class BrowserBackup:
    # Stands for the file that the server was started on, once this tab has opened it.
    launch: str = ""
    tasks: TaskWork = field(default_factory=TaskWork)
    # A student's name ends with the tab, or the next student would hand in under it.
    name: str = ""
    draft: Draft = field(default_factory=Draft)
    # By scene, a typed table that has a mistake in it, and so is not yet on the board.
    typed: dict[str, str] = field(default_factory=dict)
    # Titles of what the last recovery could not bring back.
    lost: list[str] = field(default_factory=list)
    _drafted: bool = False

    def records(self, own: Workspace, progress: LessonProgress | None) -> dict[str, Record]:
        records = {"launch": Record(title("launch"), self.launch, "tab")}
        if self.name:
            records |= json_record("name", self.name, "tab")
        if self.typed:
            records |= json_record("typed", self.typed, "tab")
        # A form that was only looked at must not replace what another tab has written.
        self._drafted = self._drafted or self.draft != Draft()
        if self._drafted:
            uploaded = any(step.uploaded for step in self.draft.steps)
            records |= json_record("draft", self.draft, "tab" if uploaded else "both")
        if progress:
            self.tasks.keep(progress)
            records |= json_record("lesson", bookmark(progress), "tab")
            if not progress.task:
                records |= scene_records("lesson", progress.workspace, "tab")
        return records | scene_records("own", own, "both") | self.tasks.records

    def recover(self, kept: Mapping[str, str | None]) -> tuple[Workspace, LessonProgress | None]:
        """What the records hold. One that is damaged or missing is listed in `lost`."""
        self.lost, self.tasks = [], TaskWork()
        migrated = Texts(kept, self.lost).read("mirror", from_first_release, {})
        texts = Texts(migrated | dict(kept), self.lost)
        self.launch = texts.texts.get("launch") or ""
        for name, text in texts.texts.items():
            if name.startswith("work-") and text:
                self.tasks.adopt(name, text)
        self.name = texts.decode("name", Name, "")
        self.draft = texts.decode("draft", Draft, Draft())
        self.typed = texts.decode("typed", dict[str, str], {})
        own = Workspace()
        _fill(own, texts, "own")
        if progress := texts.read("lesson", read_bookmark):
            self.lost += self.tasks.resume(progress, own)
            _fill(progress.workspace, texts, "lesson")
        return own, progress

    def take_in(self, own: Workspace, name: str, text: str, known: str | None) -> bool:
        """Add another tab's work. True if some of it is now only in the history."""
        owner, scene, _ = (*name.split("/"), "", "")[:3]
        if owner == "own" and (page := PAGE_OF.get(scene)):
            return own.on(page).keep_in_history(page, unpack(text)[1])
        if name == "draft":
            theirs, base = (json.decode(one or "{}", type=Draft) for one in (text, known))
            self.draft = self.draft.merged(theirs, base)
        return owner.startswith("work-") and self.tasks.take_in(name, text, known)


def _fill(workspace: Workspace, texts: Texts, owner: str) -> None:
    for page, scene, past in kept_scenes(texts, owner):
        if not workspace.on(page).touched:
            workspace.put(page, scene, touched=True).past = past
