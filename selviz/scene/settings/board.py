"""Settings of every page."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from selviz.scene.questions import MAX_GOALS, MAX_QUESTIONS, MAX_SPOTS, Goal, Question
from selviz.scene.settings.table import setting

MAX_WORDS = 600
ANSWERS = {
    "regions": "Regions and lines on the board",
    "numbers": "Numbers",
    "charts": "Charts",
    "slider": "Live slider",
    "tools": "Drawing tools",
    "points": "Panels that change the points",
}
# The settings that make a scene homework, as they are when it is not.
NO_HOMEWORK = {"hidden": (), "task": "", "goals": (), "spots": (), "questions": (), "task_id": ""}

Goals = Annotated[tuple[Goal, ...], Meta(max_length=MAX_GOALS)]
Spots = Annotated[tuple[tuple[float, float], ...], Meta(max_length=MAX_SPOTS)]
Questions = Annotated[tuple[Question, ...], Meta(max_length=MAX_QUESTIONS)]


@dataclass(frozen=True)
class BoardSettings:
    snap: bool = setting(False, "Snap")
    # Keys of ANSWERS, and names of settings whose controls are left out.
    hidden: tuple[str, ...] = setting((), "Hidden")
    task: str = setting(
        "",
        "Task",
        "Shown above the board to whoever opens the link or the file.",
        most_letters=MAX_WORDS,
    )
    goals: Goals = setting((), "Goals")  # noqa: RUF009 (it gives a field)
    spots: Spots = setting((), "Spots to call")  # noqa: RUF009
    questions: Questions = setting((), "Questions")  # noqa: RUF009
    task_id: str = setting("", "Id of the task")

    @property
    def is_homework(self) -> bool:
        return any(getattr(self, name) for name in NO_HOMEWORK)
