"""Which of the sample's points are drawn, and how large."""

import numpy as np

from selviz.picture import Action, Board, Notice
from selviz.picture.numbers import counted
from selviz.sample import Floats, Ints, Window
from selviz.scene import Data, Scene, drawing

MAX_SHOWN = 6_000
LATEST_SHOWN = 500
SMALLEST, LARGEST = 5, 56
SIZES = (20, 15), (60, 13), (300, 10), (1_500, 6.5)


def shown(data: Data) -> Ints:
    """All the points, or an even thinning that keeps the latest ones and any small class."""
    count = len(data.y)
    if count <= MAX_SHOWN:
        return np.arange(count)
    kept = np.zeros(count, dtype=bool)
    kept[:: -(-count // (MAX_SHOWN - 2 * LATEST_SHOWN))] = kept[-LATEST_SHOWN:] = True
    for members in (data.y > 0, data.y < 0):
        if members.sum() <= LATEST_SHOWN:
            kept |= members
    return np.flatnonzero(kept)


def unseen_notices(board: Board) -> list[Notice]:
    """Says so when points that count are not on show."""
    data, notices = board.data, []
    if (count := len(data.y)) > MAX_SHOWN:
        text = f"{len(shown(data)):,} of {count:,} points are drawn. Every number uses all."
        notices.append(Notice(text))
    if outside := count - int(data.window.holds(data.X).sum()):
        # A sample's tails may well be outside, and a new window would end its being i.i.d.
        actions = [FIT] if board.editable and data.origin != "sampled" else []
        notices.append(
            Notice(f"Outside the window, but counted: {counted(outside, 'point')}.", actions)
        )
    return notices


def fitted(scene: Scene) -> Scene:
    return scene.with_data(drawing.reframed(scene.data, Window.around(scene.data.X)))


FIT = Action("points:fit", "Fit the window", fitted)


def class_word(data: Data, label: int) -> str:
    """A class's name, fit to stand in a sentence or beside a count."""
    name = data.class_names[label > 0]
    return name if name in ("+", "−") else f"“{name:.16}”"


def marker_size(count: int) -> float:
    """Pixels across: large for a few points, small for a crowd."""
    return next((size for most, size in SIZES if count <= most), 4)


def diameters(weights: Floats) -> Floats:
    """Pixels across, with area in proportion to weight, down to a dot that is still visible."""
    usual = marker_size(len(weights))
    least = min(SMALLEST, 0.6 * usual)
    if not weights.any():
        return np.full(len(weights), least)
    roots = np.sqrt(weights / weights.mean())
    return np.maximum(least, roots * min(usual, LARGEST / roots.max()))
