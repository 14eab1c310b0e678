"""“Save as one page”: what the file may hold, and what the user is told before it is made."""

import time
from collections.abc import Callable, Iterator

from msgspec import Struct, json

from selviz.engine import messages
from selviz.engine.sharing import shared_scene
from selviz.engine.state import State, explained
from selviz.picture import Download
from selviz.picture.numbers import counted
from selviz.scene import Data
from selviz.scene.lesson import Lesson
from selviz.scene.pages import PAGES
from selviz.scene.stored import scene_file
from selviz.steps import Steps

LABEL = "Save as one page"
ORIGINS = {
    "sampled": "of a random sample",
    "edited": "of an edited random sample",
    "drawn": "that were drawn",
    "file": "from a data file",
}

# From a scene file or a lesson file, a title and a note, to the HTML.
MakePage = Callable[[bytes, str, str], Steps[str]]


class Choice(Struct):
    lesson: bool
    label: str
    title: str
    contents: str


class AskAboutPage(Struct, tag=True, rename="camel"):
    """The stage asks for a title and a note, and answers with a SavePage event."""

    choices: list[Choice]
    most_letters: tuple[int, int] = messages.MAX_TITLE, messages.MAX_NOTE


def question(state: State) -> AskAboutPage:
    view = Choice(False, "This view", PAGES[state.page].title, scene_contents(state.scene.data))
    if not state.lesson or state.lesson.is_exercise:
        return AskAboutPage([view])
    lesson = state.lesson.lesson
    return AskAboutPage(
        [view, Choice(True, "The whole lesson", lesson.title, lesson_contents(lesson))]
    )


class SavingPage:
    """The page is made a slice of time at once, so that Stop or a closed tab ends the work."""

    def __init__(self, state: State, answer: messages.SavePage, make_page: MakePage) -> None:
        if answer.lesson and state.lesson:
            name, document = "lesson", json.encode(state.lesson.lesson)
        else:
            name, document = state.page, scene_file(state.page, shared_scene(state))
        self.filename, self.state = f"selviz-{name}.html", state
        self.start = lambda: make_page(document, answer.title, answer.note)
        self.steps = self.start()
        # None once it is over.
        self.progress: tuple[str, float] | None = "Saving the page", 0

    def advance(self, seconds: float) -> Download | None:
        deadline = time.perf_counter() + seconds
        try:
            while self.progress:
                self.progress = self.progress[0], next(self.steps)
                if time.perf_counter() >= deadline:
                    break
        except StopIteration as end:
            self.progress, html = None, end.value
            return Download(LABEL, self.filename, lambda: html)
        except ModuleNotFoundError:
            # The host fetches it, and then the work starts again.
            self.steps = self.start()
            raise
        except Exception as error:
            self.progress, self.state.refusal = None, explained(error)
        return None


def scene_contents(data: Data) -> str:
    held = "; ".join(_held(data))
    if not held:
        return "It contains this view's settings, and no data of yours."
    return f"Anyone who has it can read: {held}; and the settings."


def lesson_contents(lesson: Lesson) -> str:
    own = (step.opened()[1].data for step in lesson.steps if step.data or step.link)
    held = "".join(f"; {part}" for part in dict.fromkeys(p for data in own for p in _held(data)))
    steps = counted(len(lesson.steps), "step")
    return f"Anyone who has it can read: the lesson's {steps}, with any answers{held}."


def _held(data: Data) -> Iterator[str]:
    if len(data.y):
        named = ", with the names of their columns and classes" * (data.origin == "file")
        yield f"{counted(len(data.y), 'labelled point')} {ORIGINS[data.origin]}{named}"
    if data.truth:
        yield "the true rule"
    if data.test:
        yield f"{counted(len(data.test.y), 'labelled test point')} from a data file"
    for model in data.models:
        rows = counted(len(model.correct), "row")
        yield f"the confidence of “{model.name}”, and whether it was right, on {rows}"
        if model.share_columns and model.other_columns:
            yield f"those rows' other columns ({', '.join(model.other_columns)})"
