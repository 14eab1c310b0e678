import base64
import json
import tracemalloc
import zlib
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from selviz import InputError
from selviz.files.roles import read_scores
from selviz.sample import Sample
from selviz.scene import Data, Model, Recipe, Scene, drawing, links, stored
from selviz.scene.data import WINDOW
from selviz.scene.presets import PRESETS
from selviz.scene.recipe import TRUTHS
from selviz.scene.sampling import mixture_in, new_sample
from selviz.scene.scores import with_scores
from selviz.scene.stored import read_scene_file, scene_file

ROOT = "http://localhost:8501"


def token_of(scene, page="agreement"):
    return links.link(ROOT, page, scene).partition("?scene=")[2]


def packed(content):
    return base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def assert_reopens(scene):
    page, opened = links.read_link(token_of(scene, "boosting"))
    assert page == "boosting"
    assert opened.settings == scene.settings
    assert opened.data.X.tobytes() == scene.data.X.tobytes()
    assert json.loads(stored.scene_file(page, opened)) == json.loads(stored.scene_file(page, scene))


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_reopens(name):
    assert_reopens(PRESETS[name]().with_settings(snap=True, probe=(0.1, 2.0), hidden=["charts"]))


@pytest.mark.parametrize("kind", TRUTHS)
@pytest.mark.parametrize("source", ["uniform", "mixture", "arcs"])
def test_an_unedited_sample_travels_as_its_recipe(source, kind):
    recipe = Recipe(source, 400, 7, 0.1, mixture_in(WINDOW) if source == "mixture" else ())
    scene = Scene(new_sample(recipe, kind))
    assert_reopens(scene)
    assert len(token_of(scene)) < 600


coordinates = st.floats(-1e100, 1e100)


@given(st.lists(st.tuples(coordinates, coordinates, st.sampled_from([-1, 1])), max_size=30))
def test_encoding_never_moves_a_point(rows):
    table = np.reshape(rows, (-1, 3)).astype(float)
    assert_reopens(Scene(Data(table[:, :2], table[:, 2].astype(int))))


def test_names_a_test_file_and_scores_travel_too():
    data = PRESETS["Iris"]().data
    model = Model("<b>net</b>", np.array([0.25, 1e-300]), np.array([True, False]))
    scene = Scene(replace(data, test=Sample(data.X[:3], data.y[:3]), models=(model,)))
    assert links.read_link(token_of(scene))[1].data.digest == scene.data.digest


def test_a_thousand_drawn_points_fit_in_a_link_and_more_are_sent_to_a_file():
    rng = np.random.default_rng(0)

    def by_hand(count):
        X = [drawing.placed(Scene(), at) for at in rng.uniform(0, 10, (count, 2))]
        return Scene(Data(np.array(X), rng.choice([-1, 1], count)))

    assert len(links.link(ROOT, "agreement", by_hand(1000))) <= 8000
    with pytest.raises(InputError, match="scene file"):
        links.link(ROOT, "agreement", by_hand(2000))


def test_every_cut_and_every_changed_letter_is_refused():
    token = token_of(PRESETS["Three points"]())
    for place in range(len(token)):
        other = "A" if token[place] != "A" else "B"
        for damaged in (token[:place], token[:place] + other + token[place + 1 :]):
            with pytest.raises(InputError, match="cut off or altered"):
                links.read_link(damaged)


def test_a_link_that_expands_hugely_is_refused_in_bounded_memory():
    bomb = packed(b" " * 5_000_000)
    tracemalloc.start()
    with pytest.raises(InputError, match="expands"):
        links.read_link(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3_000_000
    with pytest.raises(InputError, match="longer than"):
        links.read_link("A" * 9000)


def test_a_file_of_countless_small_values_is_refused_before_it_is_parsed():
    with pytest.raises(InputError, match="2,500,000 values"):
        stored.read_scene_file(b'{"format":"selviz-scene","x":[' + b"[]," * 2_000_000 + b"]}")


def test_a_file_with_very_long_names_still_reopens():
    points = PRESETS["XOR"]().data
    assert_reopens(Scene(Data.from_file(Sample(points.X, points.y, axis_names=("x" * 500, "y")))))


def document(name="Noisy blobs"):
    return json.loads(stored.scene_file("agreement", PRESETS[name]()))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2, "data": "anything"}, "version 2"),
        ({"format": "geojson"}, "its format is"),
        ({"page": "nowhere"}, "no page named"),
        ({"settings": {"mistakes": -1}}, "Mistakes allowed"),
        ({"settings": {"hypotheses": "cubes"}}, "must be one of"),
        ({"settings": {"mistaeks": 1}}, "no setting named"),
        ({"colour": "red"}, "unknown field"),
        ({"data": {"origin": "sampled", "window": [0, 0, 1, 1]}}, "does not go with"),
        ({"data": {"origin": "drawn", "window": [0, 0, 0, 1]}}, "xmin < xmax"),
    ],
)
def test_a_bad_scene_names_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        stored.read_scene_file(json.dumps(document() | change).encode())


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=6,
)


def places(value):
    """Every (container, key) in a JSON value."""
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@settings(max_examples=400)
@given(st.sampled_from(["Noisy blobs", "Three points", "Circles"]), st.integers(0), anything)
def test_any_value_anywhere_opens_whole_or_is_refused(name, choice, value):
    altered = document(name)
    spots = list(places(altered))
    container, key = spots[choice % len(spots)]
    container[key] = value
    with suppress(InputError):
        page, scene = stored.read_scene_file(json.dumps(altered).encode())
        again = stored.read_scene_file(stored.scene_file(page, scene))[1]
        assert again.data.digest == scene.data.digest


@given(st.binary(max_size=60) | st.text(max_size=60).map(str.encode))
def test_noise_is_refused(content):
    for attempt in (content.decode("latin-1"), packed(content)):
        with pytest.raises(InputError):
            links.read_link(attempt)


def test_a_parsers_notes_are_not_saved_but_older_rows_left_out_are_read():
    scores = read_scores(b"confidence,correct,secret\n.9,1,a\n.8,0,b\n")
    saved = json.loads(scene_file("scores", with_scores(Scene(), {"a": scores})))
    assert scores.notes and "notes" not in saved["data"]["models"][0]
    saved["data"]["models"][0]["notes"] = ["Text separated by commas", "Left out: 1 row"]
    (model,) = read_scene_file(json.dumps(saved).encode())[1].data.models
    assert model.left_out == ("1 row",)
