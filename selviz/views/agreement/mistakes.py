"""Noisy points: the agreement of all lines that make up to k mistakes."""

import numpy as np

from selviz.picture import Frame, Notice, Panel, Slider
from selviz.picture.charts import Chart, axis, curve, dots
from selviz.picture.numbers import counted
from selviz.picture.palette import FOCUS
from selviz.sample import Ints
from selviz.scene import Scene
from selviz.selective.spaces import VersionSpace
from selviz.sources import Source
from selviz.steps import Steps, portion
from selviz.views.common.no_fit import fewest_mistakes, true_line_mistakes
from selviz.views.common.sources import mass_meaning, measure
from selviz.views.common.spaces import allowed_mistakes, space_of, strict_space
from selviz.views.context import RenderContext

CURVE_POINTS = 16


def sentence(space: VersionSpace) -> str:
    return (
        f"We answer where all lines that get at most {counted(space.mistakes, 'point')} wrong "
        "agree. Such an answer is not certain."
    )


def notices(scene: Scene, space: VersionSpace) -> list[Notice]:
    if scene.settings.mistakes and not space.allows_mistakes:
        return [
            Notice(f"Mistakes can be allowed for lines only, so these {space.noun}s make none.")
        ]
    if not space.mistakes:
        return []
    if scene.data.classes_overlap:
        text = "The classes overlap, so there is no true line, and any answer can be wrong."
        return [Notice(text)]
    actual = true_line_mistakes(scene.data)
    fact = "It usually mislabels more than the best line does."
    if actual is not None:
        fact = f"Here it mislabels {actual:,}"
        fact += ", so answers may be wrong." if actual > space.mistakes else "."
    promise = (
        f"If the true line mislabels at most {counted(space.mistakes, 'sample point')}, every "
        f"answer is the true line's. {fact} This extends the paper, which allows no mistakes."
    )
    return [Notice(promise)]


def slider(scene: Scene, context: RenderContext) -> Slider | None:
    allowed = allowed_mistakes(scene)
    if not allowed and not strict_space(scene, context).is_empty:
        return None
    if (fewest := fewest_mistakes(scene, context)) is None:
        return None
    actual = true_line_mistakes(scene.data)
    mark = None if actual is None else (actual, f"the true line makes {actual:,}")
    now = Frame(allowed, f"{allowed:,}")
    return Slider("mistakes", 0, max(allowed, _most(scene, fewest)), 1, now, mark=mark)


def panels(scene: Scene, context: RenderContext) -> list[Panel]:
    if context.dragging:
        return []
    space, source = space_of(scene, context), measure(scene.data)
    fewest = space.fewest_mistakes
    counts = np.unique(np.linspace(fewest, _most(scene, fewest), CURVE_POINTS).round().astype(int))
    coverages = context.run(
        "Allowing more mistakes", _coverages, strict_space(scene, context), counts, source
    )
    traces = [
        curve(counts, coverages, mode="lines+markers"),
        dots([space.mistakes], [space.coverage(source)], color=FOCUS, size=14),
    ]
    x = axis("mistakes allowed", (0, max(counts[-1], space.mistakes) * 1.03))
    title = "The more mistakes are allowed, the less is agreed"
    y = axis(f"coverage, as a {mass_meaning(source)}", (0, 1.02))
    return [Chart(title, traces, x, y, id="mistakes")]


def _coverages(strict: VersionSpace, counts: Ints, source: Source) -> Steps[list[float]]:
    found = []
    for done, count in enumerate(counts.tolist()):
        span = done / len(counts), (done + 1) / len(counts)
        found.append((yield from portion(strict.allowing_steps(count), *span)).coverage(source))
        yield span[1]
    return found


def _most(scene: Scene, fewest: int) -> int:
    """The slider's maximum, which does not depend on its value."""
    start = max(fewest, true_line_mistakes(scene.data) or 0)
    return max(1, min(len(scene.data.y), 2 * start + 6))
