"""A handed-in file as it is looked at: its task, its work, and marks made afresh."""

from dataclasses import dataclass

from selviz.picture import Notice
from selviz.scene import Scene
from selviz.scene.homework import HandIn, Marking, is_same_task, marking_of
from selviz.scene.lesson import Lesson, check_steps
from selviz.scene.marks import Mark, Marker, total, with_work


@dataclass(frozen=True)
class Review:
    hand_in: HandIn
    task: Lesson
    marks: list[list[Mark]]
    # What the marks rest on.
    basis: str

    @classmethod
    def of(cls, hand_in: HandIn, marking: Marking | None = None) -> "Review":
        check_steps(hand_in.task)
        basis = "Marked against your own task."
        if not (marking and is_same_task(marking.task, hand_in.task)):
            basis = "Marked against the task inside this file, which anyone could have edited."
            if marking:
                basis = f"This is for another task than your marking file's. {basis}"
            marking = marking_of(hand_in.task, [])
        return cls(hand_in, marking.task, Marker(marking).marks(hand_in.work), basis)

    def scene(self, index: int, start: Scene) -> Scene:
        return with_work(start, self.hand_in.work[index])

    def verdict(self) -> Notice:
        won, most = total(self.marks)
        unread = sum(mark.right is None for step in self.marks for mark in step)
        score = f"{won} of {most} right." if most else "Nothing here is marked by selviz."
        left = f" Answers left to the lecturer: {unread}." if unread else ""
        text = f"Handed in by {self.hand_in.name}. {score}{left} {self.basis}"
        return Notice(text, alert=True, good=0 < most == won)
