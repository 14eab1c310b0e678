"""What this page's views share: an edge as a number, and the picture without points."""

from selviz.picture import Action, Board, Notice, Picture, Readout
from selviz.picture.numbers import format_fraction
from selviz.scene.presets import opening_scene
from selviz.scene.scene import Scene


def edge_text(edge: float) -> str:
    """An edge is a difference, so an exact 0 can come out as 1e-17."""
    return format_fraction(round(edge, 12))


def edge_readout(label: str, edge: float, meaning: str, id: str) -> Readout:
    return Readout(label, edge_text(edge), meaning, id=id)


def without_points(sentence: str, scene: Scene) -> Picture:
    example = Action(
        "points:example",
        "Use an example",
        lambda s: s.with_new_data(opening_scene("boosting").data),
    )
    notice = Notice("Lemma 1 needs at least one point. Click the board to add some.", [example])
    return Picture(sentence, Board(scene.data), notices=[notice])
