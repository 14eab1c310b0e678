"""The installed plotly.js. This is the one place that relies on what is inside it."""

import json
import re
from importlib.resources import files

# The kinds of trace that our charts use, besides "scatter", which plotly.js always has.
TRACES = "bar", "heatmap"


def plotly_script() -> bytes:
    return (files("plotly") / "package_data" / "plotly.min.js").read_bytes()


def quick_plotly_script() -> bytes:
    """plotly.js sets up some fifty kinds of trace, and the page is frozen meanwhile.

    This one stops once it has ours, so it is for pages that hold no other charts. If a release
    sets them up in another way it is left whole, and a test fails.
    """
    until_ours = (
        b"(found,make)=>%s.every(name=>found.some(one=>one.name==name))?found:[...found,make()]"
        % json.dumps(TRACES).encode()
    )
    return re.sub(
        rb"\.register\((\[(?:[\w$]+\(\),?){20,}\])\)",
        lambda call: b".register(%s.reduce(%s,[]))" % (call[1].replace(b"()", b""), until_ours),
        plotly_script(),
    )
