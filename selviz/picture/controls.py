"""Controls, described once. Streamlit draws them as widgets, and in other hosts the stage does."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from selviz.scene import Scene
from selviz.scene.settings import TABLE

Kind = Literal[
    "toggle",
    # Of the options: one, shown side by side, in a list or along a slider; or any number.
    "choice",
    "menu",
    "steps",
    "several",
    "slider",
    "number",
    # Text: a line, a paragraph, lines that count as they are typed, and lines with a Read button.
    "line",
    "paragraph",
    "typing",
    "paste",
    # Each file is reported by itself, as a File.
    "file",
    "files",
    # Some browsers must be told within the click that a button copies.
    "button",
    "copy",
    # These only show their label. A grid shows its value, which is columns of text by name.
    "note",
    "problem",
    "question",
    "code",
    "grid",
    # Its children side by side, or under a title. A panel's value says if it is open.
    "row",
    "panel",
    "section",
]

# Options this short fit side by side in the sidebar.
ROW_LETTERS = 22
MOST_SLIDER_STEPS = 200


class File(NamedTuple):
    name: str
    content: bytes
    # A file that is too large is not sent, and the browser says how large it is.
    stated_size: int = 0

    @property
    def size(self) -> int:
        return max(self.stated_size, len(self.content))


@dataclass(frozen=True)
class Control:
    """Up to any colon, the id is the name that hides it: a setting's, or "points"."""

    id: str
    kind: Kind
    label: str
    value: Any
    # What a new value does to the scene, as one step of Undo.
    change: Callable[[Scene, Any], Scene] | None = None
    help: str = ""
    options: Mapping[Any, str] | None = None
    # The limits of a number. `most` also limits letters, bytes and how many options are chosen.
    least: float | None = None
    most: float | None = None
    step: float | None = None
    # It stands beside the page's title, and not with the others.
    in_heading: bool = False
    # In place of `change`, for a panel's control that does more than edit the scene.
    act: Callable[[Any], object] | None = None
    children: Sequence["Control"] = ()
    # A number that may be left blank, and a button that stands out.
    optional: bool = False
    primary: bool = False


def flattened(controls: Iterable[Control]) -> Iterator[Control]:
    for one in controls:
        yield one
        yield from flattened(one.children)


def noise_slider(id: str, noise: float, **effect: Any) -> Control:
    help = "The probability that each label is flipped, in training and in testing."
    limits: dict[str, Any] = {"least": 0.0, "most": 0.5, "step": 0.01}
    return Control(id, "slider", "Label noise", noise, help=help, **limits, **effect)


def control(scene: Scene, name: str, **changes: Any) -> Control:
    """A setting's control, from its declaration, with any of its fields changed."""
    setting, value = TABLE[name], getattr(scene.settings, name)

    def change(scene: Scene, value: Any) -> Scene:
        return scene.with_settings(**{name: value})

    usual = Control(name, "toggle", setting.label, value, change, setting.help, setting.options)
    if setting.options is not None:
        short = sum(map(len, setting.options.values())) <= ROW_LETTERS
        usual = replace(usual, kind="choice" if short else "menu")
    elif type(value) in (int, float):
        least, most, step = map(type(value), (setting.least, setting.most, setting.step or 1))
        few = (most - least) / step <= MOST_SLIDER_STEPS
        usual = replace(
            usual, kind="slider" if few else "number", least=least, most=most, step=step
        )
    return replace(usual, **changes)
