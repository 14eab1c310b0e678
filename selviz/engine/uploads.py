"""Which of a scene's data were uploaded, and so must not outlast the tab."""

from dataclasses import replace

from selviz.scene import Data, Scene


def without_uploads(data: Data) -> Data | None:
    """What may outlast the tab, as computers are shared."""
    if data.models or data.is_upload:
        return None
    return replace(data, test=None, test_name="") if data.test else data


def as_public(scene: Scene) -> Scene:
    """Records that its points are a preset's or a task's, however they are edited later."""
    return scene.with_data(replace(scene.data, uploaded=False)) if scene.data.is_upload else scene
