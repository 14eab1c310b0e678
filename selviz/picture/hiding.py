"""Withholds answers, and what a lesson step does not use, so that the browser never gets them."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from selviz.picture import UNDO, Board, Frame, Notice, Panel, Picture, Readout, Rules, Slider, Table
from selviz.picture.charts import Chart
from selviz.picture.layers import Layer, Text
from selviz.scene.lesson import Show

# A name hides what it names, and a lesson step's Show hides all that it does not list.
Hidden = Collection[str | Show]

HIDDEN = "Some answers are hidden here, for you to work out."
WORDS = json.loads(Path(__file__).with_name("released_words.json").read_bytes())
EDITING_TOOLS = {"draw", "spray", "erase", "flip", "clear"}


def show_in(hidden: Hidden) -> Show | None:
    return next((one for one in hidden if isinstance(one, Show)), None)


def is_hidden(id: str, hidden: Hidden) -> bool:
    """Whether a control or a button is: up to any colon, its id is the name that hides it."""
    name, show = id.partition(":")[0], show_in(hidden)
    return name in hidden or (show is not None and name not in (*show.controls, UNDO.id))


def shows_notes(hidden: Hidden) -> bool:
    show = show_in(hidden)
    return show is None or show.notes


def withheld(picture: Picture, hidden: Hidden) -> Picture:
    """The picture without the answers named in `hidden`; `frames` are left to `withheld_frame`."""
    if "tools" not in hidden:
        picture = replace(picture, sentence=f"{picture.sentence} {picture.invitation}".strip())
    if not hidden:
        return picture
    if show := show_in(hidden):
        picture = _only(picture, show)
    board, slider = picture.board, picture.slider
    if board and "regions" in hidden:
        board = replace(board, layers=(), handles=(), reports_hover=False)
    if board and "tools" in hidden:
        board = replace(board, editable=False, handles=())
    # Words and downloads would give the answers away.
    hides_answers = "numbers" in hidden or "regions" in hidden
    return replace(
        picture,
        sentence=HIDDEN if hides_answers else picture.sentence,
        board=board,
        slider=slider and _slider(slider, hidden),
        readouts=_readouts(picture.readouts, hidden),
        panels=[panel for panel in picture.panels if not _is_withheld(panel, hidden)],
        notices=() if hides_answers else [_notice(notice, hidden) for notice in picture.notices],
        downloads=() if hides_answers else picture.downloads,
        code=None,
    )


def withheld_frame(frame: Frame, hidden: Hidden) -> Frame:
    if show := show_in(hidden):
        layers, readouts = _layers(frame.layers, show), _listed_readouts(frame.readouts, show)
        frame = replace(frame, layers=layers, readouts=readouts)
    return replace(
        frame,
        caption=f"{frame.value:g}" if "numbers" in hidden else frame.caption,
        sentence="" if "numbers" in hidden or "regions" in hidden else frame.sentence,
        layers=() if "regions" in hidden else frame.layers,
        readouts=_readouts(frame.readouts, hidden),
        traces={} if "charts" in hidden else frame.traces,
        tables={} if {"charts", "numbers", "regions"} & {*hidden} else frame.tables,
    )


def _only(picture: Picture, show: Show) -> Picture:
    panels = [*picture.panels, *picture.lesson_panels]
    return replace(
        picture,
        board=picture.board and _board(picture.board, show),
        readouts=_listed_readouts(picture.readouts, show),
        panels=[_curves(one, show) for one in panels if _lists(show, "panels", one.id, one.title)],
        notices=[notice for notice in picture.notices if notice.alert or show.notes],
    )


def _lists(show: Show, sort: str, id: str, words: str) -> bool:
    """By its id, or by how its words begin, now or when lessons could only name it by them."""
    names = getattr(show, sort)
    if isinstance(names, bool):
        return names
    return id in names or any(one.startswith(names) for one in (words, *WORDS[sort].get(id, ())))


def _listed_readouts(readouts: Sequence[Readout], show: Show) -> list[Readout]:
    return [one for one in readouts if _lists(show, "readouts", one.id, one.label)]


def _board(board: Board, show: Show) -> Board:
    return replace(
        board,
        layers=_layers(board.layers, show),
        handles=board.handles if "handles" in show.tools else (),
        tap=board.tap if "tap" in show.tools else None,
        editable=board.editable and not EDITING_TOOLS.isdisjoint(show.tools),
        # What the pointer picks out is explained only by a note.
        reports_hover=board.reports_hover and (show.notes or "tap" in show.tools),
    )


def _layers(layers: Sequence[Layer], show: Show) -> list[Layer]:
    """A layer without a name adds nothing to the legend, and stays if any layer is shown."""
    names = (layer.text if isinstance(layer, Text) else layer.name for layer in layers)
    return [
        layer
        for layer, name in zip(layers, names, strict=True)
        if (_lists(show, "layers", layer.id, name) if name else show.layers)
    ]


def _curves(panel: Panel, show: Show) -> Panel:
    if not isinstance(panel, Chart) or show.curves is True:
        return panel
    kept = [
        one
        for one in panel.traces
        if not one.get("name") or _lists(show, "curves", one.get("meta", ""), one["name"])
    ]
    return replace(panel, traces=kept)


def _is_withheld(panel: Panel, hidden: Hidden) -> bool:
    if "regions" in hidden and isinstance(panel, Rules):
        return True
    return "charts" in hidden or ("numbers" in hidden and isinstance(panel, Table))


def _notice(notice: Notice, hidden: Hidden) -> Notice:
    actions = [action for action in notice.actions if not is_hidden(action.id, hidden)]
    return replace(notice, actions=actions)


def _slider(slider: Slider, hidden: Hidden) -> Slider:
    now, show = withheld_frame(slider.now, hidden), show_in(hidden)
    unlisted = show is not None and slider.setting not in show.controls
    # The slider of mistakes is there only when nothing fits, and its range tells how badly.
    if unlisted or "slider" in hidden or ("numbers" in hidden and slider.setting == "mistakes"):
        return Slider(
            slider.setting, now.value, now.value, 1, replace(now, caption=""), hidden=True
        )
    return replace(slider, now=now)


def _readouts(readouts: Sequence[Readout], hidden: Hidden) -> Sequence[Readout]:
    if "numbers" not in hidden:
        return readouts
    return [replace(readout, value="?", meaning="hidden for now") for readout in readouts]
