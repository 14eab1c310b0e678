"""A student's work on every challenge and exercise so far, which outlasts the tab."""

from dataclasses import dataclass, field
from difflib import SequenceMatcher

from msgspec import Struct, json

from selviz.engine.backup.records import PAGE_OF, Record, Texts, json_record, scope_of, title
from selviz.engine.backup.scenes import kept_scenes, scene_records
from selviz.engine.progress import LessonProgress
from selviz.engine.uploads import as_public
from selviz.engine.workspace import Workspace
from selviz.scene import Point
from selviz.scene.homework import Work, task_id
from selviz.scene.links import unpack
from selviz.scene.questions import SPOT_NAMES, Goal, Question
from selviz.scene.settings.board import NO_HOMEWORK

# The share of their letters that two wordings of one task or question have in common.
LEAST_LIKENESS = 0.7


class Asked(Struct):
    """What work was done for, so that it can be found after the task is reworded."""

    # The step's number and page, and a digest of its points and rules.
    setup: str
    words: str
    goals: tuple[Goal, ...]
    spots: tuple[Point, ...]
    questions: tuple[Question, ...]
    # How many earlier wordings the work has come through.
    version: int = 0

    @classmethod
    def of(cls, progress: LessonProgress) -> "Asked":
        settings, start = progress.start.settings, progress.start.with_settings(task_id="")
        setup = f"{progress.index} {progress.page} {task_id(start)}"
        words = progress.step.text or settings.task
        return cls(setup, words, progress.goals, settings.spots, settings.questions)

    def is_like(self, other: "Asked") -> bool:
        texts = (one.words or " ".join(q.text for q in one.questions) for one in (self, other))
        return self.setup == other.setup and _likeness(*texts) >= LEAST_LIKENESS

    def carried(self, earlier: "Asked", answers: dict[str, str]) -> dict[str, str]:
        """Answers follow their spot or question, which may have moved in the list."""
        was = dict(zip(earlier.spots, SPOT_NAMES, strict=False))
        keys = {name: was.get(spot) for name, spot in zip(SPOT_NAMES, self.spots, strict=False)}
        pairs = [
            (-_likeness(new.text, old.text), i, j)
            for i, new in enumerate(self.questions, start=1)
            for j, old in enumerate(earlier.questions, start=1)
        ]
        for unlikeness, i, j in sorted(pairs):
            if -unlikeness >= LEAST_LIKENESS and str(j) not in keys.values():
                keys.setdefault(str(i), str(j))
        return {new: answers[old] for new, old in keys.items() if old and answers.get(old)}


@dataclass
class TaskWork:
    records: dict[str, Record] = field(default_factory=dict)
    # By owner, for the tasks that this tab has opened.
    _asked: dict[str, Asked] = field(default_factory=dict)
    _steps: dict[str, LessonProgress] = field(default_factory=dict)

    def adopt(self, name: str, text: str) -> None:
        """A record that the browser has already."""
        self.records[name] = Record(title(name), text, scope_of(name, "browser"), "")

    def keep(self, progress: LessonProgress) -> None:
        if not progress.task:
            return
        owner = f"work-{progress.task}"
        self._steps[owner] = progress
        found = scene_records(owner, progress.workspace, "browser")
        for name, record in list(self.records.items()):
            if name.startswith(owner) and record.scope == "tab":
                del self.records[name]
        if answers := progress.opened.answers:
            found |= json_record(f"{owner}/answers", Work.of(answers), "browser")
        if found:
            self.records |= found | json_record(f"{owner}/task", self._asked[owner], "browser")

    def resume(self, progress: LessonProgress, own: Workspace) -> list[str]:
        """Put earlier work on the task back. Gives the titles of what could not be read."""
        if not progress.task:
            return []
        # A task's points are no upload, unless it was set in this tab on the user's own.
        if progress.start.data.is_upload and not own.holds_upload(progress.start.data):
            progress.start = progress.opened.scene = as_public(progress.start)
        texts = Texts({name: record.text for name, record in self.records.items()})
        owner = present = f"work-{progress.task}"
        asked = self._asked[present] = Asked.of(progress)
        if not progress.step.id and not any(name.startswith(f"{owner}/") for name in texts.texts):
            owner = _reworded(texts, asked) or owner
        answers = texts.decode(f"{owner}/answers", Work, Work()).replies
        if earlier := texts.decode(f"{owner}/task", Asked):
            asked.version = earlier.version
            if owner != present or earlier != asked:
                answers, progress.changed = asked.carried(earlier, answers), True
                asked.version += 1
        progress.opened.answers = answers
        for page, scene, past in kept_scenes(texts, owner):
            opened = progress.workspace.on(page)
            task = {name: getattr(opened.scene.settings, name) for name in NO_HOMEWORK}
            opened.resume(page, scene.with_settings(**task), past)
        return texts.lost

    def take_in(self, name: str, text: str, known: str | None) -> bool:
        """As `BrowserBackup.take_in`."""
        owner, scene, _ = (*name.split("/"), "", "")[:3]
        if not (progress := self._steps.get(owner)):
            self.adopt(name, text)
            return False
        replaced = False
        if scene == "answers":
            theirs, base = (json.decode(one or "{}", type=Work).replies for one in (text, known))
            replaced = _merge_answers(progress, theirs, base)
        elif page := PAGE_OF.get(scene):
            opened, other = progress.workspace.on(page), unpack(text)[1]
            if opened.differs_from(unpack(known)[1] if known else progress.start):
                replaced = opened.keep_in_history(page, other)
            else:
                opened.resume(page, other, [])
        self.keep(progress)
        return replaced


def _merge_answers(progress: LessonProgress, theirs: dict[str, str], base: dict[str, str]) -> bool:
    """Where both tabs have changed an answer, this one's stands."""
    opened = progress.opened
    mine = {key: one for key, one in opened.answers.items() if one != base.get(key)}
    opened.answers |= {key: one for key, one in theirs.items() if one != base.get(key)}
    return opened.answer(progress.page, mine)


def _reworded(texts: Texts, asked: Asked) -> str | None:
    """The owner of the work on this task's latest earlier wording."""
    names = (name for name in texts.texts if name.endswith("/task"))
    kept = ((Texts(texts.texts).decode(name, Asked), name) for name in names)
    alike = [(one.version, name) for one, name in kept if one and asked.is_like(one)]
    return max(alike)[1].removesuffix("/task") if alike else None


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other, autojunk=False).ratio()
