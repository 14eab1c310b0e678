"""Lazy CSS (Lemma 39): ask about one spot, and see why it is answered or rejected."""

import numpy as np
import shapely

from selviz.picture import Board, Notice, Panel, Picture, Readout, TapTool
from selviz.picture.layers import Layer, Marks, Shape
from selviz.picture.numbers import counted
from selviz.picture.palette import CLASS_COLORS, FOCUS, INK
from selviz.scene import Data, Point, Scene, drawing
from selviz.selective.spaces import NESTED, Probe, VersionSpace
from selviz.steps import Steps
from selviz.views.agreement import mistakes
from selviz.views.agreement.linked import large_rings
from selviz.views.agreement.plane import ParameterView, parameter_plane, parameter_view, part_layer
from selviz.views.agreement.regions import caveats, coverage_readout, nothing_fits
from selviz.views.agreement.richer import coverage_bars
from selviz.views.common.sources import source_layers
from selviz.views.common.spaces import region_layers, region_name, space_of, strict_space
from selviz.views.context import RenderContext

SENTENCE = "Must this spot have one label? Point anywhere to ask, and click to keep the spot."
TAP = TapTool("Probe", lambda scene, at: scene.with_settings(probe=at))


def probe_view(scene: Scene, context: RenderContext) -> Picture:
    data, space = scene.data, space_of(scene, context)
    if space.is_empty:
        return nothing_fits(scene, context, TAP)
    at = _spot(scene, space, context)
    probe = space.probe(at, data.window)
    readouts = [_verdict(probe, data, at, space.mistakes), coverage_readout(space, data)]
    notices = [Notice(_reason(probe, space, data))]
    notices += caveats(scene, space) + mistakes.notices(scene, space)
    regions = space.regions(data.window)
    layers = region_layers(regions, data, space.mistakes)
    if label := scene.settings.preview:
        name = data.class_names[label > 0]
        strict = strict_space(scene, context)
        after = context.run("Adding the probe", _with_probe, strict, at, label, space.mistakes)
        if after.is_empty:
            notices.insert(0, Notice(f"Labelled {name}, it leaves no {space.noun}.", alert=True))
        else:
            name_before, id = "sure without the probe", "sure-without-probe"
            before = Shape(regions.answered, None, INK, 1, "dot", name=name_before, id=id)
            layers = [*region_layers(after.regions(data.window), data, space.mistakes), before]
            readouts.append(coverage_readout(after, data, f"Coverage if {name:.12}"))
    layers += [*source_layers(data), *_evidence(probe, data), Marks([at], "diamond", FOCUS, 15)]
    view = parameter_view(space, data, context)
    panels: list[Panel] = []
    if view:
        panels = [parameter_plane(view, space, None, _split(view, space, at))]
    elif scene.settings.hypotheses in NESTED[1:]:
        panels = [coverage_bars(space, scene.settings.hypotheses, data, context)]
    return Picture(
        SENTENCE,
        Board(data, layers, tap=TAP, reports_hover=True),
        readouts,
        notices,
        mistakes.slider(scene, context),
        panels,
    )


def _with_probe(strict: VersionSpace, at: Point, label: int, allowed: int) -> Steps[VersionSpace]:
    return strict.with_point(at, label).allowing_steps(allowed)


def _spot(scene: Scene, space: VersionSpace, context: RenderContext) -> Point:
    if context.hover and context.hover.over == "board":
        return drawing.placed(scene, context.hover.at)
    if scene.settings.probe:
        return scene.settings.probe
    window = scene.data.window
    disputed = space.regions(window).rejected
    middle = (disputed if disputed.area else shapely.box(*window)).point_on_surface()
    return drawing.placed(scene, (middle.x, middle.y))


def _verdict(probe: Probe, data: Data, at: Point, allowed: int) -> Readout:
    sure = region_name(data, probe.label, allowed, letters=12)
    where = "at ({:.12g}, {:.12g})".format(*at)
    return Readout("Answer", sure if probe.label else "don't know", where, id="answer")


def _reason(probe: Probe, space: VersionSpace, data: Data) -> str:
    if not probe.label and space.mistakes:
        return (
            f"Neither line makes over {counted(space.mistakes, 'mistake')}, and they disagree here."
        )
    if not probe.label:
        return (
            f"Both {space.noun}s fit the sample, and they disagree here. Whatever we answered, "
            "one of them could be the truth and make us wrong (Theorem 7)."
        )
    other = data.class_names[probe.label < 0]
    if not len(probe.forcing):
        return f"Every {space.noun} that says {other} here makes too many mistakes."
    return (
        f"The label is forced by {counted(len(probe.forcing), 'ringed point')}: no {space.noun} "
        f"can get {'them' if len(probe.forcing) > 1 else 'it'} right and say {other} here."
    )


def _evidence(probe: Probe, data: Data) -> list[Layer]:
    if probe.label:
        return [large_rings(data, probe.forcing.tolist(), "force the label")]
    return [
        Shape(
            rival.boundary(data.window),
            stroke=CLASS_COLORS[label],
            width=3.5,
            dash="solid" if label > 0 else "dash",
            name=f"says {data.class_names[label > 0]:.12} here",
            id="probe-witness",
        )
        for rival, label in zip(probe.rivals, (1, -1), strict=True)
    ]


def _split(view: ParameterView, space: VersionSpace, at: Point) -> list[Layer]:
    """The part of the version space that gives the spot each label."""
    whole, layers = view.parameters, []
    for label, color in CLASS_COLORS.items():
        part = space.with_point(at, label).parameters(view.data.window, whole.anchors)
        if part is not None and np.array_equal(part.anchors, whole.anchors):  # type: ignore[arg-type]
            name = f"say {view.data.class_names[label > 0]:.12} here"
            layers.append(part_layer(whole, part.polygon, color, 0.35, name))
    return list(layers)
