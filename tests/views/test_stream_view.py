import numpy as np
import pytest

import selviz
from selviz.sample import Sample
from selviz.scene import Data, Recipe, Scene
from selviz.scene.presets import PRESETS
from selviz.scene.sampling import new_sample
from selviz.scene.settings.agreement import MAX_STREAM
from selviz.views.agreement.stream import stream_view
from selviz.views.context import RenderContext


def marked(frame, name):
    return [point for layer in frame.layers if layer.name == name for point in layer.points]


def streamed(scene):
    picture = stream_view(scene, RenderContext())
    return picture, np.array(
        [marked(frame, "newest point")[0] for frame in picture.slider.frames[1:]]
    )


def test_a_file_streams_each_of_its_own_rows_once():
    scene = PRESETS["Iris"]().with_settings(seen=MAX_STREAM)
    data, (picture, X) = scene.data, streamed(scene)
    assert sorted(X.tolist()) == sorted(data.X.tolist())
    y = selviz.version_space(data.X, data.y).predict(X)
    assert len(set(y[:10])) == 2
    disputed = [selviz.version_space(X[:at], y[:at]).predict(X[[at]])[0] == 0 for at in range(100)]
    assert picture.slider.most == picture.slider.now.value == 100
    assert picture.slider.now.readouts[0].value == str(sum(disputed))
    assert "your 100 rows" in picture.notices[0].text


def test_labels_inferred_wrongly_are_counted_where_nothing_fits():
    scene = PRESETS["Moons"]()
    picture, X = streamed(scene)
    labels = dict(zip(map(tuple, scene.data.X), scene.data.y, strict=True))
    kept, wrong = [], 0
    for point in map(tuple, X):
        guess = selviz.version_space(kept, [labels[each] for each in kept]).predict([point])[0]
        kept += [point] * int(guess == 0)
        wrong += guess == -labels[point]
    last = picture.slider.frames[-1]
    assert len(marked(last, "wrong")) == wrong > 0
    assert f"{wrong} inferred wrongly" in last.readouts[0].meaning


@pytest.mark.parametrize("rows", [1, MAX_STREAM + 50])
def test_a_file_of_any_length_streams(rows):
    X = np.random.default_rng(0).random((rows, 2))
    picture, shown = streamed(Scene(Data.from_file(Sample(X, np.where(X[:, 0] > 0.5, 1, -1)))))
    assert len(shown) == min(rows, MAX_STREAM)
    assert set(map(tuple, shown)) <= set(map(tuple, X))
    assert picture.notices[0].text.startswith(f"These are {MAX_STREAM} of") == (rows > 1)


def test_a_stream_stops_where_its_regions_can_no_longer_be_drawn(monkeypatch):
    monkeypatch.setattr("selviz.geometry.facets.MOST_FACETS", 100)
    data = new_sample(Recipe("arcs", 30, 1), "conics")
    picture, X = streamed(Scene(data).with_settings(hypotheses="conics", seen=MAX_STREAM))
    assert 6 < len(X) == picture.slider.most < 30
    assert f"stops after {len(X)} points" in picture.notices[-1].text
    assert [readout.value for readout in picture.slider.now.readouts] == [str(len(X)), "0.000"]
