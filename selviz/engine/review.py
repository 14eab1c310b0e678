"""A handed-in file as it is looked at: its task, its work, and marks made afresh."""

from selviz.picture import Notice
from selviz.scene.homework import HandIn, Marking, is_same_task, marking_of
from selviz.scene.lesson import check_steps
from selviz.scene.marks import Marker, total


class Review:
    def __init__(self, hand_in: HandIn, marking: Marking | None = None) -> None:
        check_steps(hand_in.task)
        self.hand_in, self.marking = hand_in, marking
        self.basis = "Marked against your own task."
        if not (marking and is_same_task(marking.task, hand_in.task)):
            other = "This is for another task than your marking file's. " if marking else ""
            self.basis = f"{other}Marked against the task inside this file, which anyone can edit."
            marking = marking_of(hand_in.task, [])
        self.task, self.marks = marking.task, Marker(marking).marks(hand_in.work)

    def verdict(self) -> Notice:
        won, most = total(self.marks)
        unread = sum(mark.right is None for step in self.marks for mark in step)
        score = f"{won} of {most} right." if most else "Nothing here is marked by selviz."
        left = f" Answers left to the lecturer: {unread}." if unread else ""
        text = f"Handed in by {self.hand_in.name}. {score}{left} {self.basis}"
        return Notice(text, alert=True, good=0 < most == won)
