"""What is kept from earlier pictures never shows in a later one."""

import json

import pytest

from selviz.picture import wire
from selviz.scene.pages import PAGES
from selviz.scene.presets import PRESETS, opening_scene
from selviz.views.context import RenderContext, cache_key
from selviz.views.pages import VIEWS, controls_of

EVERY_VIEW = [(page, key) for page, views in VIEWS.items() for key in views if page != "lessons"]
QUICK = {"rounds": 8, "redraw_count": 20, "survey_size": 30, "interval_count": 3}
# For settings that have no control and no slider.
OTHER_VALUES = {
    "agreement": {"probe": (2.0, 2.0), "mistakes": 1},
    "risk-coverage": {"predictor": (-1.0, 0.7, 1.5), "mistakes": 1, "redraw_seed": 1},
    "boosting": {"followed": (2.0, 2.0), "pinned_rounds": (2, 3), "hold_out": True},
    "weak-learners": {"interval_ends": (0.2, 0.3), "interval_heights": (0.2, 0.9, 0.4)},
    "guarantees": {"experiment_seed": 1, "result": "vc-risk"},
}


def start(page, key):
    setting = PAGES[page].view_setting
    return opening_scene(PAGES[page].scene).with_settings(
        **QUICK, **{setting: key} if setting else {}
    )


def sent(picture, scene, frames=True):
    """All that reaches the browser, but for axes, which hold still across edits on purpose."""
    parts = wire.light_parts(picture, scene.settings)
    if frames and picture.slider:
        parts["frames"] = wire.frames(picture.slider, picture.board, ())
    parts = json.loads(
        wire.encode(parts | {"words": wire.words(picture.sentence, picture.notices)})
    )
    for name, part in parts.items():
        if name.startswith("panel") and part["kind"] in ("chart", "plane"):
            parts[name] = part["title"], part.get("figure", {}).get("data")
    return parts


def changes(page, scene, slider):
    """Scenes that each differ from this one in one setting, or in its points."""
    for control in controls_of(page, scene):
        if control.in_heading:
            continue
        if control.options:
            values = [value for value in control.options if value != control.value][:1]
        elif control.kind in ("toggle", "button"):
            values = [not control.value]
        else:
            up = control.value + control.step
            values = [up if up <= control.most else control.value - control.step]
        yield from ((control.id, control.change(scene, value)) for value in values)
    if slider:
        value = type(slider.least)((slider.least + slider.most) / 2) + slider.step
        yield slider.setting, scene.with_settings(**{slider.setting: min(value, slider.most)})
    for name, value in OTHER_VALUES.get(page, {}).items():
        yield name, scene.with_settings(**{name: value})
    yield "points", scene.with_new_data(PRESETS["Narrow gap"]().data)


@pytest.mark.parametrize(("page", "key"), EVERY_VIEW)
def test_a_warm_picture_equals_a_cold_one(page, key):
    draw, scene, warm = VIEWS[page][key].draw, start(page, key), RenderContext()
    first = draw(scene, warm)
    kept = dict(warm.cache.results)
    for name, changed in changes(page, scene, first.slider):
        warm.cache.results = dict(kept)
        after = sent(draw(changed, warm), changed)
        assert after == sent(draw(changed, RenderContext()), changed), name


@pytest.mark.parametrize(("page", "key"), EVERY_VIEW)
def test_a_frame_equals_the_exact_picture_at_its_value(page, key):
    draw, scene, context = VIEWS[page][key].draw, start(page, key), RenderContext()
    slider = draw(scene, context).slider
    frames = slider.frames if slider else []
    for frame in frames[:: max(1, len(frames) // 3)]:
        value = type(getattr(scene.settings, slider.setting))(frame.value)
        exact = draw(scene.with_settings(**{slider.setting: value}), context)
        assert visible(frame) == visible(exact.slider.now), value


def visible(frame):
    """A moving raster is coarser on purpose, so layers are compared by kind and name."""
    layers = [(type(layer), getattr(layer, "name", "")) for layer in frame.layers]
    numbers = (
        frame.caption,
        frame.sentence,
        frame.readouts,
        frame.weights,
        frame.traces,
        frame.tables,
    )
    return layers, json.loads(wire.encode(numbers))


def test_a_closure_is_refused_as_cached_work():
    hidden_input = 1
    with pytest.raises(TypeError, match="closure"):
        cache_key(lambda: hidden_input)
