"""The ways to bring points besides drawing them: a file, a random sample and a typed table."""

from collections.abc import Iterator
from functools import partial

from selviz.engine.panels.panel import Panel, as_named, field
from selviz.engine.panels.points_file import file_controls
from selviz.engine.panels.sample import sample_controls
from selviz.engine.panels.table import table_controls
from selviz.engine.state import State
from selviz.engine.tab import Tab
from selviz.picture.controls import Control
from selviz.picture.hiding import is_hidden

WAYS = {"File": file_controls, "Sample": sample_controls, "Table": table_controls}


def _controls(tab: Tab) -> Iterator[Control]:
    way, choose = tab.forms.get("way", "File"), partial(tab.forms.__setitem__, "way")
    yield field("points:way", "choice", "Take them from", way, choose, options=as_named(WAYS))
    yield from WAYS[way](tab)


def _is_offered(state: State) -> bool:
    return state.view.uses_points and not is_hidden("points", state.hidden)


POINTS = Panel("points", "Your points", _controls, _is_offered)
