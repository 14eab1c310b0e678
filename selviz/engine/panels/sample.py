"""A seeded random sample: its source, size, noise and truth."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace as revised

from selviz.engine.panels.gaussians import gaussian_controls
from selviz.engine.panels.panel import button, field, note, row
from selviz.engine.tab import Tab
from selviz.picture.controls import Control, noise_slider
from selviz.sample import MAX_BOARD_POINTS
from selviz.scene import Recipe, Scene, sampling
from selviz.scene.recipe import MAX_SEED, SOURCES, TRUTHS

TRUTH_WORDS = {name: name.removesuffix("s").capitalize() for name in TRUTHS} | {
    "disc": "Upright ellipse",
    "arrangement": "Two crossing lines",
}
FIRST_RECIPE = Recipe("uniform", 30, 1)
FIRST_GAUSSIANS = {"mixture": sampling.mixture_in, "classes": sampling.classes_in}
WAITING = "These are not the points of a fresh sample, so changes below wait for “New sample”."


class Fields(NamedTuple):
    """What the panel shows, and the recipe of the points that were on the board at the time."""

    recipe: Recipe
    truth_kind: str
    beneath: Recipe | None


def sample_controls(tab: Tab) -> Iterator[Control]:
    """The fields change an unedited sample at once. Other points wait for "New sample"."""
    state, data = tab.state, tab.state.scene.data
    live, key = data.origin == "sampled", f"sample {state.opened.name}"
    # Fields that wait are dropped once the sample beneath them changes, as it may after Undo.
    if live or key not in tab.forms or tab.forms[key].beneath != data.recipe:
        kind = data.truth.kind if data.truth and data.recipe else state.scene.settings.hypotheses
        tab.forms[key] = Fields(data.recipe or FIRST_RECIPE, kind, data.recipe)
    recipe, kind, _ = tab.forms[key]

    def sampled(new: Recipe, new_kind: str, scene: Scene) -> Scene:
        if live and (new.seed, new.source, new_kind) == (recipe.seed, recipe.source, kind):
            return scene.with_data(sampling.remade(data, new))
        return scene.with_new_data(sampling.new_sample(new, new_kind, sampling.window_for(data)))

    def revise(new_kind: str = kind, **changes: Any) -> None:
        new = revised(recipe, **changes)
        if live:
            state.edit(partial(sampled, new, new_kind))
        tab.forms[key] = Fields(new, new_kind, data.recipe)

    def choose_source(source: str) -> None:
        first = FIRST_GAUSSIANS.get(source)
        revise(source=source, components=first(sampling.window_for(data)) if first else ())

    def count(name: str, label: str, most: int) -> Control:
        value, act = getattr(recipe, name), lambda value: revise(**{name: value})
        return field(f"points:{name}", "number", label, value, act, least=0, most=most, step=1)

    fresh = partial(sampled, sampling.next_seed(recipe) if live else recipe, kind)
    yield button("points:new", "New sample", partial(state.edit, fresh), primary=not live)
    if not live:
        yield note(WAITING)
    yield field("points:source", "menu", "Source", recipe.source, choose_source, options=SOURCES)
    if recipe.source != "arcs" and not recipe.draws_labels:
        yield field("points:truth", "menu", "True rule", kind, revise, options=TRUTH_WORDS)
    yield row(count("size", "Points", MAX_BOARD_POINTS), count("seed", "Seed", MAX_SEED))
    yield noise_slider("points:sample-noise", recipe.noise, act=lambda noise: revise(noise=noise))
    if recipe.source in FIRST_GAUSSIANS:
        yield from gaussian_controls(tab, recipe, lambda parts: revise(components=parts))
    if data.origin != "file":
        more = (button(f"points:add-{n}", f"+{n}", partial(_add, tab, n)) for n in (1, 10, 100))
        yield row(*more, label="Add random points")


def _add(tab: Tab, count: int) -> None:
    tab.state.edit(lambda scene: scene.with_data(sampling.with_more_points(scene.data, count)))
