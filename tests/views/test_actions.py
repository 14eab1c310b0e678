"""Whatever a page offers leads to a scene that draws, and that survives a reload."""

import random

import pytest

from selviz.engine.workspace import Workspace
from selviz.scene import drawing
from selviz.scene.links import pack, unpack
from selviz.scene.presets import PRESETS
from selviz.scene.settings import TABLE
from selviz.views import pages
from selviz.views.context import RenderContext
from selviz.views.pages import view_of

VIEWS = {
    "agreement": "agreement_view",
    "risk-coverage": "risk_view",
    "boosting": "boosting_view",
    "weak-learners": "weak_view",
}


def edits_on_offer(page, scene, rng):
    picture = view_of(page, scene).draw(scene, RenderContext())
    found = [
        (one.edit, one.page) for notice in picture.notices for one in notice.actions if one.edit
    ]
    if picture.board:
        window = picture.board.data.window
        at = tuple((window.corner + window.size * (rng.random(), rng.random())).tolist())
        found += [(lambda s, h=h: h.move(s, at), None) for h in picture.board.handles[:1]]
        found.append((lambda s: s.with_data(drawing.added(s.data, at, rng.choice([-1, 1]))), None))
    return found


@pytest.mark.parametrize("hypotheses", TABLE["hypotheses"].options)
@pytest.mark.parametrize("preset", ["Iris", "Noisy blobs", "XOR"])
def test_offers_lead_to_scenes_that_reopen(preset, hypotheses):
    rng = random.Random(preset + hypotheses)
    scene = PRESETS[preset]().with_settings(hypotheses=hypotheses, rounds=5, redraw_count=20)
    for page in VIEWS:
        for _ in range(2):
            for edit, destination in edits_on_offer(page, scene, rng):
                opened = Workspace().put(destination or page, scene)
                opened.edit(destination or page, edit)
                reopened = unpack(pack(page, opened.scene))[1]
                assert reopened.data.digest == opened.scene.data.digest
                edits_on_offer(destination or page, reopened, rng)
            views = [view for view in pages.VIEWS[page] if view != "partitions"]
            scene = scene.with_settings(**{VIEWS[page]: rng.choice(views)})
