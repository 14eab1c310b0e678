"""Withholds answers for homework and lessons. What is hidden never reaches the browser."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from selviz.views.picture import Frame, Notice, Panel, Picture, Readout, Slider, Table

HIDDEN = "Some answers are hidden here, for you to work out."


def is_hidden(id: str, hidden: Collection[str]) -> bool:
    """Whether a control or a button is: up to any colon, its id is the name that hides it."""
    return id.partition(":")[0] in hidden


def withheld(picture: Picture, hidden: Collection[str]) -> Picture:
    """The picture without the answers named in `hidden`; `frames` are left to `withheld_frame`."""
    if "tools" not in hidden:
        picture = replace(picture, sentence=f"{picture.sentence} {picture.invitation}".strip())
    if not hidden:
        return picture
    board, slider = picture.board, picture.slider
    if board and "regions" in hidden:
        board = replace(board, layers=(), handles=(), reports_hover=False)
    if board and "tools" in hidden:
        board = replace(board, editable=False, handles=())
    # Words and downloads would give the answers away.
    telling = "numbers" in hidden or "regions" in hidden
    return replace(
        picture,
        sentence=HIDDEN if telling else picture.sentence,
        board=board,
        slider=slider and _slider(slider, hidden),
        readouts=_readouts(picture.readouts, hidden),
        panels=[panel for panel in picture.panels if not _is_withheld(panel, hidden)],
        notices=() if telling else [_notice(notice, hidden) for notice in picture.notices],
        downloads=() if telling else picture.downloads,
        code=None,
    )


def withheld_frame(frame: Frame, hidden: Collection[str]) -> Frame:
    return replace(
        frame,
        caption=f"{frame.value:g}" if "numbers" in hidden else frame.caption,
        sentence="" if "numbers" in hidden or "regions" in hidden else frame.sentence,
        layers=() if "regions" in hidden else frame.layers,
        readouts=_readouts(frame.readouts, hidden),
        traces={} if "charts" in hidden else frame.traces,
        tables={} if "charts" in hidden or "numbers" in hidden else frame.tables,
    )


def _is_withheld(panel: Panel, hidden: Collection[str]) -> bool:
    return "charts" in hidden or ("numbers" in hidden and isinstance(panel, Table))


def _notice(notice: Notice, hidden: Collection[str]) -> Notice:
    actions = [action for action in notice.actions if not is_hidden(action.id, hidden)]
    return replace(notice, actions=actions)


def _slider(slider: Slider, hidden: Collection[str]) -> Slider:
    now = withheld_frame(slider.now, hidden)
    # The slider of mistakes is there only when nothing fits, and its range tells how badly.
    if "slider" in hidden or ("numbers" in hidden and slider.setting == "mistakes"):
        return Slider(
            slider.setting, now.value, now.value, 1, replace(now, caption=""), hidden=True
        )
    return replace(slider, now=now)


def _readouts(readouts: Sequence[Readout], hidden: Collection[str]) -> Sequence[Readout]:
    if "numbers" not in hidden:
        return readouts
    return [Readout(readout.label, "?", "hidden for now") for readout in readouts]
