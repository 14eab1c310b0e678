"""The guarantees page's one view: a result's claim, and its experiment beside the promise."""

from dataclasses import replace

from selviz.experiments.catalogue import CATALOGUE
from selviz.experiments.outcome import Outcome, formula_gives
from selviz.files import csv_text
from selviz.picture import Action, Download, Notice, Picture, Readout
from selviz.picture.controls import control
from selviz.picture.numbers import format_fraction
from selviz.picture.paper_axes import as_in_paper, axes_switch
from selviz.scene import Scene
from selviz.scene.settings.guarantees import MAX_SEED, knob_setting
from selviz.views.common.outcomes import outcome_chart, tally_readout
from selviz.views.context import RenderContext, Unfinished
from selviz.views.guarantees.terms import terms_of
from selviz.views.view import Controls, View, by_key

# The results whose first chart is of risk and coverage.
TRADE_OFFS = ("lower-envelope", "upper-envelope")


def guarantee(scene: Scene, context: RenderContext) -> Picture:
    entry = CATALOGUE[scene.settings.result]
    steps = entry.steps
    if steps is None:
        return Picture(f"{entry.claim} {entry.setup}")
    values = scene.settings.knob_values() | {"seed": scene.settings.experiment_seed}
    try:
        outcome: Outcome = context.run("Running the experiment", steps, **values)
    except Unfinished as work:
        # A new result's claim can be read during the wait. An old one's charts stay, as stale.
        if context.recall("result") != entry.key:
            work.picture = Picture(entry.claim)
        raise
    context.cached("result", str, entry.key)

    def code() -> str:
        name = steps.__name__.removesuffix("_steps")
        arguments = ", ".join(f"{keyword}={value!r}" for keyword, value in values.items())
        return (
            f"from {steps.__module__} import {name}\n\n"
            f"outcome = {name}({arguments})\n"
            "for tally in outcome.tallies:\n"
            "    print(tally.event, tally.rate)\n"
            'print(*outcome.notes, sep="\\n")'
        )

    charts = [outcome_chart(chart) for chart in outcome.charts]
    if entry.key in TRADE_OFFS:
        # The experiment has risk as x, as the paper does.
        charts[0] = replace(charts[0], turned=not as_in_paper(scene.settings, "risk-coverage"))
    notes = " ".join(outcome.notes)
    return Picture(
        entry.claim,
        readouts=[*_bound(outcome), *map(tally_readout, outcome.tallies)],
        notices=[*map(Notice, filter(None, (notes, entry.setup))), Notice("", [NEW_SAMPLES])],
        panels=charts,
        downloads=[Download("Results (CSV)", f"{entry.key}.csv", lambda: csv_text(outcome.table))],
        code=code,
    )


def _bound(outcome: Outcome) -> list[Readout]:
    if not outcome.tallies or (bound := outcome.tallies[0].bound) is None:
        return []
    if 0 < bound < 1:
        meaning = f"a probability: {outcome.tallies[0].bound_says}"
        return [Readout("The bound", format_fraction(bound), meaning, id="bound")]
    meaning = f"it says nothing, as the {formula_gives(bound)}"
    return [Readout("The bound", "vacuous", meaning, id="bound")]


def _reseeded(scene: Scene) -> Scene:
    return scene.with_settings(experiment_seed=(scene.settings.experiment_seed + 1) % MAX_SEED)


NEW_SAMPLES = Action("experiment_seed", "New samples", _reseeded)


def _controls(scene: Scene) -> Controls:
    yield control(scene, "result", in_heading=True)
    values = scene.settings.knob_values()
    for knob in CATALOGUE[scene.settings.result].knobs:
        value = values[knob.keyword]
        yield control(
            scene,
            knob_setting(knob.keyword),
            kind="menu" if isinstance(value, str) else "steps",
            label=knob.label,
            value=value,
            options={
                one: one.capitalize() if isinstance(one, str) else f"{one:,}" for one in knob.values
            },
        )
    if scene.settings.result in TRADE_OFFS:
        yield axes_switch(scene, "risk-coverage")


VIEWS = by_key(
    View(
        "result",
        "Result",
        guarantee,
        _controls,
        uses_points=False,
        formula=lambda scene: CATALOGUE[scene.settings.result].formula,
        glossary=lambda scene: terms_of(CATALOGUE[scene.settings.result]),
    ),
)
