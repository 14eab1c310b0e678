"""The declaration of a view, from which every host builds its page."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from selviz.picture import Picture
from selviz.picture.controls import Control
from selviz.scene import Scene
from selviz.views.context import RenderContext

Draw = Callable[[Scene, RenderContext], Picture]
# A setting's name stands for its usual control.
Controls = Iterable[str | Control]


@dataclass(frozen=True)
class View:
    # Links hold the key, so it never changes.
    key: str
    title: str
    draw: Draw
    controls: Sequence[str] | Callable[[Scene], Controls] = ()
    # Whether it is about the scene's points, so that presets, samples and files apply.
    uses_points: bool = True
    # Whether it takes a second file of points to test on, or files of a model's scores.
    takes_test_set: bool = False
    takes_scores: bool = False
    # Whether it has a tab of its own. The others share a menu.
    has_tab: bool = True
    # LaTeX to show above the picture, and terms to explain beside the controls.
    formula: Callable[[Scene], str] | None = None
    glossary: Callable[[Scene], Mapping[str, str]] | None = None
    # Its controls when a notebook has given a model of its own.
    with_own_model: Callable[[list[Control], Scene], list[Control]] | None = None


def by_key(*views: View) -> dict[str, View]:
    return {view.key: view for view in views}
