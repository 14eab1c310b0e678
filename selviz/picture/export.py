"""A picture's points, regions and numbers in forms that other programs take."""

import json
import textwrap

import shapely

from selviz.picture import Picture
from selviz.scene import Data
from selviz.selective.spaces import Regions
from selviz.sources import Source, TwoArcs, Uniform

MAX_LISTED_POINTS = 200


def regions_geojson(regions: Regions) -> str:
    features = [
        {
            "type": "Feature",
            "properties": {"region": name},
            "geometry": json.loads(
                shapely.to_geojson(shapely.orient_polygons(getattr(regions, name)))
            ),
        }
        for name in ("positive", "negative", "rejected")
    ]
    return json.dumps({"type": "FeatureCollection", "features": features})


def python_script(picture: Picture) -> str:
    """The picture's code, after the lines that make its points. It holds no text of the user's."""
    assert picture.code is not None
    lines = ["import numpy as np", "import selviz", ""]
    if picture.board and picture.board.editable:
        lines += [*_points(picture.board.data), f"window = {tuple(picture.board.data.window)}"]
    return "\n".join([*lines, picture.code()]).strip() + "\n"


def source_code(source: Source) -> str:
    """An expression that makes the source, given `window`."""
    if isinstance(source, Uniform):
        return "selviz.Uniform(window)"
    return "selviz.TwoArcs()" if isinstance(source, TwoArcs) else f"selviz.{source!r}"


def import_code(value: object) -> str:
    """The line that imports the value's class."""
    return f"from {type(value).__module__} import {type(value).__name__}\n"


def hold_out_code(seed: int) -> str:
    """Lines that make `held`, which marks the held-out rows of `y`."""
    return f"from selviz.selective.strategies import hold_out\nheld = hold_out(len(y), seed={seed})"


def _points(data: Data) -> list[str]:
    if len(data.y) > MAX_LISTED_POINTS:
        return [
            "# Save the points first, with Points (CSV).",
            'sample = selviz.read_points("points.csv", x=0, y=1, label=2)',
            "X, y = sample.X, sample.y",
        ]
    listed = f"X = np.array({data.X.tolist()})", f"y = np.array({data.y.tolist()})"
    return [
        textwrap.fill(line, 96, subsequent_indent="    ", break_on_hyphens=False) for line in listed
    ]
