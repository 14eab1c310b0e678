"""The Share panel asks for the picture too, and so does some of any long work."""

import pytest

from selviz.engine.rendering import Renderer
from selviz.picture import Picture
from tests.engine.browser import Tab


def work(length):
    yield from [0.5] * length


@pytest.mark.parametrize("length", [1, 2, 3, 4])
def test_long_work_is_shown_whoever_finishes_it(length):
    def draw(scene, context):
        if len(scene.data.y) == 13:
            context.run("Working", work, length)
        return Picture(f"{len(scene.data.y)} points")

    tab = Tab(renderer=Renderer(slice_seconds=0, draws={"agreement": draw})).set("share", True)
    tab.engine.state.edit(lambda scene: scene.with_data(added(scene.data)))
    assert tab.exchange({}).finish().parts["words"]["sentence"] == "13 points"


def added(data):
    return data.with_points(data.X[[0, *range(12)]], data.y[[0, *range(12)]])
