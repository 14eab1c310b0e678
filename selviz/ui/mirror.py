"""The copy of the open scenes that the browser keeps, so that a reload loses nothing."""

from dataclasses import dataclass, field

import msgspec

from selviz.sample import MAX_BOARD_POINTS, InputError
from selviz.scene import Scene
from selviz.scene.desk import Desk
from selviz.scene.lesson import Course, read_lesson
from selviz.scene.links import pack, unpack
from selviz.scene.pages import PAGES
from selviz.scene.stored import stored_rows
from selviz.scene.workbook import Workbook
from selviz.ui.messages import Bookmark, Mirror

A_PAGE_OF = {page.scene: name for name, page in PAGES.items()}


@dataclass
class Mirrored:
    recovered: bool = False
    # Stands for the file that the server was started on.
    launch: str = ""
    # The link that was opened, which the browser's Back button can bring up again.
    link: str = ""
    workbook: Workbook = field(default_factory=Workbook)
    # The scenes as last packed; None where one was too large.
    packed: dict[Scene, str | None] = field(default_factory=dict)

    last: Mirror = field(default_factory=lambda: Mirror([]))

    def of(self, desk: Desk, course: Course | None) -> Mirror:
        earlier, self.packed = self.packed, {}
        scenes, bookmark = self._tokens(desk, earlier), None
        if course:
            lesson = msgspec.json.encode(course.lesson).decode()
            bookmark = Bookmark(
                lesson,
                course.index,
                course.revealed,
                self._tokens(course.desk, earlier),
                course.task,
            )
        mirror = Mirror(
            scenes,
            bookmark,
            self.launch,
            self.link,
            self.workbook.entries,
            partial=None in self.packed.values(),
        )
        # The same object while nothing changes, so that it is not encoded again.
        if mirror != self.last:
            self.last = mirror
        return self.last

    def recover(self, desk: Desk, saved: Mirror) -> Course | None:
        """Put the saved scenes on the desk, and return the lesson that was in progress."""
        self.recovered, self.link = True, self.link or saved.link
        self.workbook = Workbook(saved.workbook)
        if saved.launch != self.launch:
            # The browser's copy is from before this file was opened, so the file wins.
            for slot in desk.slots.values():
                slot.touched |= slot.from_launch
        _recover(desk, saved.scenes)
        if saved.bookmark is None:
            return None
        with desk.attempt():
            lesson = read_lesson(saved.bookmark.lesson.encode())
            course = Course(lesson, index=min(saved.bookmark.index, len(lesson.steps) - 1))
            course.revealed, course.task = saved.bookmark.revealed, saved.bookmark.task
            _recover(course.desk, saved.bookmark.scenes)
            return course
        return None

    def _tokens(self, desk: Desk, earlier: dict[Scene, str | None]) -> list[str]:
        touched = {slot.scene: A_PAGE_OF[slot.name] for slot in desk.slots.values() if slot.touched}
        for scene, page in touched.items():
            if scene in earlier:
                self.packed[scene] = earlier[scene]
            else:
                fits = stored_rows(scene.data) <= MAX_BOARD_POINTS
                self.packed[scene] = pack(page, scene, level=1) if fits else None
        return [token for scene in touched if (token := self.packed[scene])]


def _recover(desk: Desk, tokens: list[str]) -> None:
    for token in tokens[: len(A_PAGE_OF)]:
        try:
            desk.recover(*unpack(token))
        except InputError as error:
            desk.refusal = f"The scene from before the reload cannot be brought back. {error}"
