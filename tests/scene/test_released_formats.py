"""What a released selviz saved must open whole for ever, so `version_1/` is only added to."""

import hashlib
import json
from pathlib import Path

import numpy as np
import pytest

from selviz.scene import Settings
from selviz.scene.links import read_link
from selviz.scene.settings import DEFAULTS
from selviz.scene.stored import read_scene_file, scene_file
from selviz.views.context import RenderContext
from selviz.views.pages import view_of

FROZEN = Path(__file__).parent / "version_1"
SCENES, SETTINGS = (json.loads((FROZEN / f"{n}.json").read_bytes()) for n in ("scenes", "settings"))


@pytest.mark.parametrize("name", SCENES)
def test_a_released_link_and_file_open_whole(name):
    saved = SCENES[name]
    for page, scene in (
        read_link(saved["token"]),
        read_scene_file(json.dumps(saved["file"]).encode()),
    ):
        rows = np.column_stack([scene.data.X, scene.data.y]).astype("<f8")
        assert hashlib.sha256(rows.tobytes()).hexdigest().startswith(saved["points"])
        assert json.loads(scene_file(page, scene)) == saved["file"]
    assert view_of(page, scene).draw(scene, RenderContext()).sentence


def test_released_settings_keep_their_defaults_and_their_values():
    assert SETTINGS.keys() == DEFAULTS.keys(), "Add a new setting to version_1/settings.json."
    for name, released in SETTINGS.items():
        assert Settings().changed({name: released["default"]}) == Settings()
        for value in released["takes"]:
            assert getattr(Settings().changed({name: value}), name) == value
