"""Lessons that name parts by the words they were released with go on showing those parts."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from selviz.engine.progress import LessonProgress
from selviz.engine.rendering import Renderer
from selviz.engine.state import State
from selviz.picture import Picture, Readout
from selviz.picture.hiding import withheld
from selviz.scene.lesson import Show, read_lesson

FOLDER = Path(__file__).parent / "version_1"
SHOWN = json.loads((FOLDER / "shown.json").read_text())


def shown_parts(name):
    lesson = read_lesson((FOLDER / "lessons" / name).read_bytes())
    for index, step in enumerate(lesson.steps):
        state = State()
        state.follow(LessonProgress(lesson, index))
        picture = Renderer(slice_seconds=60).render(state)
        frames = [picture.slider.now] if picture.slider else []
        parts = {
            "readouts": [one for whole in (picture, *frames) for one in whole.readouts],
            "layers": [one for whole in (picture.board, *frames) if whole for one in whole.layers],
            "panels": picture.panels,
        }
        yield {
            sort: sorted({one.id for one in found} - {""})
            for sort, found in parts.items()
            if isinstance(getattr(step.show, sort), tuple)
        }


@pytest.mark.parametrize("name", SHOWN)
def test_a_released_lesson_shows_the_parts_that_it_did(name):
    assert list(shown_parts(name)) == SHOWN[name]


@pytest.mark.parametrize("name", ["Least", "Least margin", "least-margin"])
def test_a_reworded_part_is_still_found(name):
    reworded = Readout("Smallest lead", "0.1", id="least-margin")
    picture = Picture("", readouts=[reworded, replace(reworded, id="other")])
    assert withheld(picture, [Show(readouts=(name,))]).readouts == [reworded]
