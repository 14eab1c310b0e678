"""The open lesson and the place reached in it, as a record."""

from typing import Annotated

from msgspec import Meta, Struct, json

from selviz.engine.progress import LessonProgress
from selviz.engine.review import Review
from selviz.scene.homework import Marking, read_hand_in
from selviz.scene.lesson import Lesson
from selviz.scene.stored import read_document


class Bookmark(Struct):
    # The lesson's file.
    lesson: str
    index: Annotated[int, Meta(ge=0)]
    revealed: bool
    task: str
    # The handed-in file that is being looked at, if any, and the marking file that marks it.
    hand_in: str = ""
    marking: Marking | None = None
    changed: bool = False


def bookmark(progress: LessonProgress) -> Bookmark:
    lesson, review = json.encode(progress.lesson).decode(), progress.review
    files = (json.encode(review.hand_in).decode(), review.marking) if review else ("", None)
    place = progress.index, progress.revealed, progress.task
    return Bookmark(lesson, *place, *files, progress.changed)


def read_bookmark(text: str) -> LessonProgress:
    place = json.decode(text, type=Bookmark)
    review = Review(read_hand_in(place.hand_in.encode()), place.marking) if place.hand_in else None
    lesson = review.task if review else read_document(place.lesson.encode(), "lesson", Lesson)
    index = min(place.index, len(lesson.steps) - 1)
    return LessonProgress(lesson, index, place.revealed, place.task, review, place.changed)
