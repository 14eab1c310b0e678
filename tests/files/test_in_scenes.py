from dataclasses import replace

import numpy as np

from selviz.sample import Sample
from selviz.scene import Data, Scene
from selviz.scene.data import Model
from selviz.scene.stored import read_scene_file, scene_file

MODEL = Model(
    "log",
    np.array([0.9, 0.6]),
    np.array([True, False]),
    measure="“p”",
    notes=("“ok” marks right rows",),
    other_columns={"patient": ["Ada", "Bo"]},
)


def saved(**fields):
    return scene_file("scores", Scene(Data(**fields)))


def test_a_saved_scene_says_which_columns_were_used():
    test = Sample(np.ones((1, 2)), np.ones(1, int))
    names = {"label_name": "kind", "unused_weights": "w", "test_name": "test.csv"}
    data = read_scene_file(saved(models=(MODEL,), test=test, **names))[1].data
    assert {name: getattr(data, name) for name in names} == names
    assert (data.models[0].measure, data.models[0].notes) == (MODEL.measure, ())


def test_other_columns_are_saved_only_when_asked_for():
    assert b"Ada" not in saved(models=(MODEL,)) and b"patient" not in saved(models=(MODEL,))
    (model,) = read_scene_file(saved(models=(replace(MODEL, share_columns=True),)))[1].data.models
    assert model.other_columns == {"patient": ["Ada", "Bo"]} and model.share_columns
