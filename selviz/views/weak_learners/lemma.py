"""Lemma 1's proof, step by step, on the scene's points."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import shapely

from selviz.boosting.pivot import PivotConstruction, pivot_construction
from selviz.picture import (
    Board,
    DragHandle,
    Frame,
    Notice,
    Picture,
    Readout,
    Slider,
    Table,
    TapTool,
)
from selviz.picture.charts import Chart, axis, curve, dots
from selviz.picture.layers import Layer, Marks, Shape, class_marks
from selviz.picture.numbers import counted
from selviz.picture.palette import CLASS_COLORS, CLASS_SYMBOLS, FOCUS, INK, MUTED, faded
from selviz.sample import Floats, Ints
from selviz.scene import Data, Point, Scene
from selviz.scene.drawing import original_rows
from selviz.scene.settings.weak_learners import PROOF_STEPS
from selviz.steps import Steps
from selviz.views.boosting.layers import sides
from selviz.views.boosting.training_set import unused_weights_notices
from selviz.views.context import RenderContext, WaitsForRelease
from selviz.views.weak_learners.edges import edge_readout, edge_text, without_points
from selviz.views.weak_learners.weights import by_hand, doubled, pattern_steps, weight_handles

SENTENCE = (
    "Whatever the labels and weights, a cut beside the heaviest point beats guessing. "
    "Step through the proof."
)
NAMES = ("h1", "h2", "−h1", "−h2")
CAPTIONS = (
    "choose a direction",
    "project the points on it",
    "the heaviest point is the pivot",
    "rule h1 cuts beside it, and gets it right",
    "so does h2, which flips every other answer",
    "−h1 is the opposite of h1",
    "−h2 is the opposite of h2",
)
RULES = "The four rules that cut beside the pivot"
PROJECTION, PIVOT, FIRST_CANDIDATE = 2, 3, 4
MOST_PROJECTED = 600
MOST_LISTED = 2000
MOST_FOLLOWING_A_DRAG = 20_000
HANDLE_DISTANCE = 0.45


@dataclass(frozen=True, eq=False)
class Proof:
    data: Data
    weights: Floats
    built: PivotConstruction

    @property
    def direction(self) -> Floats:
        return np.array([math.cos(self.built.angle), math.sin(self.built.angle)])

    @property
    def heaviest(self) -> Ints:
        """The spots whose projections are drawn."""
        count = min(MOST_PROJECTED, len(self.built.net))
        return np.argpartition(-np.abs(self.built.net), count - 1)[:count]

    def along(self, distances: Floats) -> Floats:
        """Points on the axis of projection, which runs through the middle of the window."""
        window = self.data.window
        return window.corner + window.size * (0.5 + np.outer(distances, self.direction))


def lemma_view(scene: Scene, context: RenderContext) -> Picture:
    data, settings = scene.data, scene.settings
    if not len(data.y):
        return without_points(SENTENCE, scene)
    if context.dragging and len(data.y) > MOST_FOLLOWING_A_DRAG:
        raise WaitsForRelease
    pattern = settings.weighting, settings.weak_seed, original_rows(scene)
    proof = context.run(
        "Weighing the points", _proof, data, pattern, by_hand(scene), settings.direction
    )
    x, y = proof.along(np.array([HANDLE_DISTANCE]))[0].tolist()
    line = shapely.linestrings(proof.along(np.array([-1.0, 1.0])))
    board = Board(
        data,
        [Shape(line, stroke=MUTED, dash="dash", name="direction", id="direction")],
        handles=[DragHandle((x, y), _aimed, MUTED), *weight_handles(scene)],
        tap=TapTool("Double weight", partial(doubled, proof.weights), chosen=False),
    )
    now = _frame(proof, settings.proof_step)
    frames = () if context.dragging else context.cached("steps", _frames, proof)
    return Picture(
        SENTENCE,
        board,
        notices=[_notice(proof, settings.direction), *unused_weights_notices(data)],
        slider=Slider("proof_step", 1, PROOF_STEPS, 1, now, frames, pace=1.6),
        panels=[_projections(proof), Table(RULES, now.tables[RULES], id="rules")],
        code=partial(_code, proof, settings.proof_step) if _listable(proof) else None,
    )


def _proof(
    data: Data, pattern: tuple[str, int, Ints], given: dict[int, float], degrees: int
) -> Steps[Proof]:
    weights = yield from pattern_steps(data, *pattern)
    weights[list(given)] = list(given.values())
    built = pivot_construction(data.X, data.y, weights, math.radians(degrees), data.window)
    return Proof(data, weights, built)


def _aimed(scene: Scene, at: Point) -> Scene:
    x, y = scene.data.window.normalise(at) - 0.5
    return scene.with_settings(direction=round(math.degrees(math.atan2(y, x))) % 360)


def _frames(proof: Proof) -> list[Frame]:
    return [_frame(proof, step) for step in range(1, PROOF_STEPS + 1)]


def _frame(proof: Proof, step: int) -> Frame:
    built, data = proof.built, proof.data
    layers: list[Layer] = []
    readouts = [_promise(built)]
    ring: tuple[list[float], list[float]] = [], []
    if PROJECTION <= step < FIRST_CANDIDATE:
        layers += _projected(proof)
    if step >= PIVOT:
        pivot = data.X[built.rows[[built.pivot]]]
        layers.append(Marks(pivot, color=FOCUS, size=34, hollow=True, name="pivot", id="pivot"))
        ring = [0.0], [float(built.net[built.pivot])]
        weight = built.pivot_weight
        readouts.append(edge_readout("Pivot's weight", weight, "share of it all", "pivot-weight"))
    if step >= FIRST_CANDIDATE:
        index = _candidate(built, step)
        line = built.candidates[index]
        layers += [*sides(line, data.window), Shape(line.boundary(data.window), stroke=INK)]
        readouts.append(edge_readout("Edge", 0.5 - built.errors[index], "½ − its error", "edge"))
    caption = [*CAPTIONS, f"keep {NAMES[built.better]}, the better of h1 and h2"][step - 1]
    traces, tables = {"pivot": ring}, {RULES: _candidates(built, step)}
    return Frame(step, f"{step}: {caption}", layers, readouts, proof.weights, traces, tables=tables)


def _candidate(built: PivotConstruction, step: int) -> int:
    return step - FIRST_CANDIDATE if FIRST_CANDIDATE <= step < PROOF_STEPS else built.better


def _promise(built: PivotConstruction) -> Readout:
    size = f"1/(4m), m = {len(built.net):,}" if _uncancelled(built) == 1 else "less than 1/(4m)"
    return edge_readout("Promised edge", built.promised_edge, size, "promised-edge")


def _uncancelled(built: PivotConstruction) -> float:
    return round(float(np.abs(built.net).sum()), 12)


def _projected(proof: Proof) -> list[Layer]:
    data, rows = proof.data, proof.built.rows[proof.heaviest]
    projected = proof.along((data.window.normalise(data.X[rows]) - 0.5) @ proof.direction)
    drops = shapely.multilinestrings(np.stack([data.X[rows], projected], axis=1))
    return [
        Shape(drops, stroke=faded(MUTED, 0.3), width=1),
        *class_marks(projected, data.y[rows], size=7, hollow=True),
    ]


def _projections(proof: Proof) -> Chart:
    along, net = proof.built.projections[proof.heaviest], proof.built.net[proof.heaviest]
    gaps, top = np.full(len(net), np.nan), 1.25 * proof.built.pivot_weight or 1.0
    stems = np.column_stack([along, along, gaps]), np.column_stack([0 * net, net, gaps])
    traces = [curve(stems[0].ravel(), stems[1].ravel(), color=faded(MUTED, 0.4), width=1)]
    for label, color in CLASS_COLORS.items():
        own = net * label > 0
        traces.append(dots(along[own], net[own], "", color, 6, CLASS_SYMBOLS[label]))
    traces.append(dots([], [], "", FOCUS, 16, "circle-open", uid="pivot"))
    room = 0.04 * np.ptp(along) or 0.5
    x = axis(
        "distance from the heaviest point, in board widths",
        (along.min() - room, along.max() + room),
    )
    title = "The projected points"
    if len(net) < len(proof.built.net):
        title = f"The {len(net)} heaviest points, projected"
    return Chart(title, traces, x, axis("label × weight", (-top, top)), id="projection")


def _candidates(built: PivotConstruction, step: int) -> dict[str, Sequence[str]]:
    """No row until the proof has come to the rules."""
    columns: dict[str, Sequence[str]] = {
        "rule": NAMES,
        "pivot": ("right", "right", "wrong", "wrong"),
        "error": [*map(edge_text, built.errors)],
        "edge": [edge_text(0.5 - error) for error in built.errors],
    }
    return columns if step >= FIRST_CANDIDATE else dict.fromkeys(columns, ())


def _notice(proof: Proof, degrees: int) -> Notice:
    built = proof.built
    text = (
        "The plan: find two rules that agree only on the heaviest point, the pivot. "
        "Their edges add up to its weight, so one of them has at least half of that."
    )
    if built.angle != math.radians(degrees):
        turned = f"{math.degrees(built.angle):.1f}°"
        text += f" Another point projected onto the pivot, so the direction was turned to {turned}."
    if repeats := len(proof.data.y) - len(built.net):
        text += f" {counted(repeats, 'repeated point')} merged."
    if _uncancelled(built) < 1:
        text += (
            f" Repeats with opposite labels cancel {1 - _uncancelled(built):.3g} of the weight, "
            "and as much of the promised edge."
        )
    return Notice(text)


def _listable(proof: Proof) -> bool:
    return len(proof.weights) <= MOST_LISTED or not np.ptp(proof.weights)


def _code(proof: Proof, step: int) -> str:
    return f"""from selviz.boosting.pivot import pivot_construction

weights = {proof.weights.tolist() if np.ptp(proof.weights) else None}
built = pivot_construction(X, y, weights, {proof.built.angle!r}, window)
print("Edge", 0.5 - built.errors[{_candidate(proof.built, step)}])
print("Promised edge", built.promised_edge)
print("Pivot's weight", built.pivot_weight)"""
