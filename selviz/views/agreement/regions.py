"""The agreement region, beside the version space that makes it."""

from selviz.picture import Board, Download, Notice, Panel, Picture, Readout, Table, TapTool
from selviz.picture.export import regions_geojson, source_code
from selviz.picture.layers import Layer, Shape, rings
from selviz.picture.markers import class_word
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import INK, faded
from selviz.sample import Ints
from selviz.scene import Data, Scene
from selviz.selective.spaces import NESTED, Regions, VersionSpace
from selviz.views.agreement import linked, mistakes
from selviz.views.agreement.plane import parameter_plane, parameter_view
from selviz.views.agreement.richer import coverage_bars
from selviz.views.common.no_fit import conflict_layers, foreign_truth_notice, no_fit_notice
from selviz.views.common.sources import (
    coverage_meaning,
    measure,
    source_layers,
    truth_handles,
    truth_layers,
    truth_notices,
)
from selviz.views.common.spaces import (
    HATCHING,
    for_screen,
    region_layers,
    region_names,
    space_of,
    strict_space,
)
from selviz.views.context import RenderContext

FAN = 8
# Lines that fit run through the hatching, so it is fainter behind them.
FAINT_HATCHING = 0.2
# Rings on more points than this would hide them.
MOST_RINGS = 60


def regions_view(scene: Scene, context: RenderContext) -> Picture:
    data, settings, space = scene.data, scene.settings, space_of(scene, context)
    if space.is_empty:
        return nothing_fits(scene, context)
    regions = space.regions(data.window)
    layers = [*source_layers(data), *space_layers(space, regions, data, settings.show_fan)]
    if not context.dragging:
        layers += context.cached("names", region_names, space, data)
    view = parameter_view(space, data, context)
    on_board, on_plane, hint = linked.highlights(space, view, data, context.hover)
    if len(data.y) and not context.hover and not (regions.positive.area or regions.negative.area):
        hint = _why_nothing_is_sure(space, data)
    notices = caveats(scene, space) + (mistakes.notices(scene, space) or [Notice(hint)])
    if settings.show_truth:
        layers += truth_layers(data)
        notices += truth_notices(data)
    panels: list[Panel]
    if space.mistakes:
        panels = mistakes.panels(scene, context)
    elif view:
        truth = (
            data.truth if settings.show_truth and data.truth_is_in(settings.hypotheses) else None
        )
        panels = [parameter_plane(view, space, truth, on_plane)]
    elif settings.hypotheses in NESTED[1:]:
        panels = [coverage_bars(space, settings.hypotheses, data, context)]
    else:
        panels = [points_table("The compression set", data, space.compression_set)]
    handles = truth_handles(data) if settings.show_truth else ()
    return Picture(
        _sentence(space),
        Board(data, [*layers, *on_board], handles=handles, reports_hover=not space.mistakes),
        readouts=[coverage_readout(space, data), _space_readout(space), _points_readout(data)],
        notices=notices,
        slider=mistakes.slider(scene, context),
        panels=panels,
        downloads=[
            Download("Regions (GeoJSON)", "regions.geojson", lambda: regions_geojson(regions))
        ],
        code=lambda: _code(scene, space),
        invitation="" if space.mistakes else "Click to add a point, or drag one.",
    )


def nothing_fits(scene: Scene, context: RenderContext, tap: TapTool | None = None) -> Picture:
    data, strict = scene.data, strict_space(scene, context)
    truth = truth_layers(data) if scene.settings.show_truth else []
    return Picture(
        f"There is nothing to agree on until some {strict.noun} fits all the points.",
        Board(data, [*source_layers(data), *truth, *conflict_layers(strict)], tap=tap),
        readouts=[
            Readout("Coverage", "none", f"no {strict.noun} fits", id="coverage"),
            _points_readout(data),
        ],
        notices=[no_fit_notice(scene, context)],
        slider=mistakes.slider(scene, context),
        panels=[points_table("The points that conflict", data, strict.conflict)],
    )


def space_layers(space: VersionSpace, regions: Regions, data: Data, fan: bool) -> list[Layer]:
    window = data.window
    layers = region_layers(regions, data, space.mistakes, FAINT_HATCHING if fan else HATCHING)
    extremes = space.extremes(window) if space.extremes_name else []
    name = f"{space.noun}s that fit"
    if fan:
        lines = for_screen(space.boundaries(space.members(window, FAN), window), window)
        layers.append(Shape(lines, stroke=faded(INK, 0.6), width=1.1, name=name, id="members"))
    if extremes:
        lines, name = space.boundaries(extremes, window), f"{space.extremes_name} {name}"
        layers.append(Shape(lines, None, INK, 1.8, "dash", name="" if fan else name, id="extremes"))
    if not space.mistakes and len(space.compression_set) <= MOST_RINGS:
        kept = space.X[space.compression_set]
        layers.append(rings(kept, name="compression set", id="compression-set"))
    return layers


def coverage_readout(space: VersionSpace, data: Data, label: str = "Coverage") -> Readout:
    source = measure(data)
    value = format_fraction(space.coverage(source))
    return Readout(label, value, coverage_meaning(source), id="coverage")


def points_table(title: str, data: Data, indices: Ints) -> Table:
    X, y = data.X[indices[:200]], data.y[indices[:200]]
    # The spaces keep the headings apart where a file gave two of them one name.
    across, up = data.axis_names
    cells = {
        name: [f"{value:.15g}" for value in column]
        for name, column in ((across, X[:, 0]), (f" {up}", X[:, 1]))
    }
    cells["label "] = [data.class_names[label > 0] for label in y.tolist()]
    return Table(title, cells, id="points")


def caveats(scene: Scene, space: VersionSpace) -> list[Notice]:
    """The regions are sure only if some member of the class labelled the points."""
    data = scene.data
    if space.mistakes or not data.recipe:
        return []
    if data.classes_overlap:
        return [Notice("The classes overlap, so even a sure answer can be wrong.")]
    if not data.truth_is_in(scene.settings.hypotheses):
        return [foreign_truth_notice(space.noun)]
    if data.noise and data.truth_mistakes:
        return [Notice("Noise flipped some of these labels, so even a sure answer can be wrong.")]
    return []


def _why_nothing_is_sure(space: VersionSpace, data: Data) -> str:
    advice = "Add more points of both classes, spread out and not along one curve."
    if len(set(data.y.tolist())) == 1:
        advice = f"Add a point labelled {class_word(data, -int(data.y[0]))}."
    return (
        f"Nothing is sure yet: at almost any new spot, one {space.noun} that fits these points "
        f"says + and another says −. {advice}"
    )


def _sentence(space: VersionSpace) -> str:
    if space.mistakes:
        return mistakes.sentence(space)
    return (
        f"Where every {space.noun} that fits the points agrees, we answer; elsewhere we say "
        "“I don't know”."
    )


def _points_readout(data: Data) -> Readout:
    split = ", ".join(f"{(data.y == y).sum():,} labelled {class_word(data, y)}" for y in (1, -1))
    return Readout("Points", f"{len(data.y):,}", split, id="points")


def _space_readout(space: VersionSpace) -> Readout:
    if space.mistakes:
        fewest = f"{space.fewest_mistakes:,}"
        return Readout("Fewest mistakes", fewest, "that any line makes", id="fewest-mistakes")
    size, meaning = f"{len(space.compression_set):,}", "points that alone give these regions"
    return Readout("Compression set", size, meaning, id="compression-set")


def _code(scene: Scene, space: VersionSpace) -> str:
    hypotheses = scene.settings.hypotheses
    count = "space.fewest_mistakes" if space.mistakes else "len(space.compression_set)"
    return (
        f"space = selviz.version_space(X, y, {hypotheses!r}, mistakes={space.mistakes})\n"
        f'print("Coverage", space.coverage({source_code(measure(scene.data))}))\n'
        f'print("{"Fewest mistakes" if space.mistakes else "Compression set"}", {count})'
    )
