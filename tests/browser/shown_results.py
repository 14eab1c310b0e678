"""What every view, result and lesson step shows. It runs both here and in a browser's Python."""

import json

from selviz.engine import Engine, HostOptions, lessons
from selviz.engine.messages import Message
from selviz.experiments.catalogue import CATALOGUE
from selviz.models.catalogue import KINDS
from selviz.scene import Scene
from selviz.scene.lesson import built_in
from selviz.scene.pages import PAGES
from selviz.scene.presets import drawn, opening_scene
from selviz.selective.spaces import CLASSES
from selviz.views.pages import VIEWS

DRAWING = Scene(drawn([(1, 6), (2, 8), (4, 9), (3, 5)], [(6, 1), (8, 4), (9, 2), (5, 3)]))


def scenes():
    for page, views in VIEWS.items():
        setting, opening = PAGES[page].view_setting, opening_scene(PAGES[page].scene)
        for key, view in views.items():
            chosen = {setting: key} if setting else {}
            yield f"{page}/{key}", page, opening.with_settings(**chosen)
            if view.uses_points:
                yield f"{page}/{key} on a drawing", page, DRAWING.with_settings(**chosen)
    for page, setting, values in (
        ("agreement", "hypotheses", CLASSES),
        ("models", "classifier", KINDS),
        ("guarantees", "result", CATALOGUE),
    ):
        for value in values:
            scene = opening_scene(PAGES[page].scene).with_settings(**{setting: value})
            yield f"{page} with {value}", page, scene


def shown(engine):
    """The words and numbers on screen. The whole answer is made, so any fault in it is met."""
    engine.answer(Message(""))
    picture = engine.renderer.picture
    frames = [picture.slider.now] if picture.slider else []
    return {
        "words": [one.sentence for one in (picture, *frames)],
        "notices": [notice.text for notice in picture.notices],
        "numbers": [[one.label, one.value] for part in (picture, *frames) for one in part.readouts],
    }


def results():
    def new_engine():
        engine = Engine(options=HostOptions(sends_controls=True), is_open=True)
        engine.renderer.slice_seconds = float("inf")
        return engine

    found = {}
    for name, page, scene in scenes():
        engine = new_engine()
        engine.state.open_scene(page, scene)
        found[name] = shown(engine)
    for name, lesson in built_in().items():
        state = (engine := new_engine()).state
        state.open_lesson(lesson)
        while progress := state.lesson:
            found[f"{name}, step {progress.index + 1}, {progress.revealed}"] = shown(engine)
            onward = lessons.REVEAL, lessons.NEXT, lessons.FINISH
            lessons.press(state, next(one for one in lessons.buttons(state) if one in onward))
    return json.dumps(found)
