"""The one switch that turns every risk-coverage chart, to put risk across as the paper does."""

from selviz.picture.controls import Control, control
from selviz.scene import Scene, Settings

# Until the switch is touched, these pages go by `coverage_across`, which their saved scenes hold.
PAPER_FIRST = ("risk-coverage", "boosting")


def as_in_paper(settings: Settings, page: str) -> bool:
    """The `turned` of the page's risk-coverage charts, which are made with coverage as x."""
    if settings.paper_axes is None:
        return page in PAPER_FIRST and not settings.coverage_across
    return settings.paper_axes


def axes_switch(scene: Scene, page: str) -> Control:
    """Lessons and homework show or hide it as "coverage_across"."""
    value = as_in_paper(scene.settings, page)
    return control(scene, "paper_axes", id="coverage_across", value=value)
