"""Which of a scene's data were uploaded, and so must not outlast the tab."""

from dataclasses import replace

import numpy as np

from selviz.scene import Data
from selviz.scene.presets import PRESETS


def without_uploads(data: Data, given: Data | None = None) -> Data | None:
    """What may outlast the tab, as computers are shared. A task's `given` points are no upload."""
    if data.models or (data.is_upload and not _is_made_from(data, given)):
        return None
    return replace(data, test=None, test_name="") if data.test else data


def public_start(start: Data, own: list[Data]) -> Data:
    """A task's points, or none if it was set in this tab on the user's own upload."""
    uploads = (data for data in own if data.is_upload)
    return (
        Data() if start.is_upload and any(_is_made_from(one, start) for one in uploads) else start
    )


def _is_made_from(data: Data, given: Data | None) -> bool:
    """Whether the points are those of the task or of the Iris preset, perhaps edited."""
    public = given if given and given.is_upload else PRESETS["Iris"]().data
    named_alike = data.axis_names == public.axis_names
    return named_alike and bool(np.isin(public.X @ (1, 1j), data.X @ (1, 1j)).mean() > 0.5)
