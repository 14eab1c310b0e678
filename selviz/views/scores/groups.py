"""Who is rejected: what one threshold does to each class, or to each value of another column."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from selviz.files import csv_text
from selviz.picture import Download, Frame, Notice, Picture, Readout, Slider, Table
from selviz.picture.charts import Chart, axis, escape_plotly
from selviz.picture.numbers import counted, format_fraction, format_percent
from selviz.picture.palette import ALARM, MUTED, TRUTH, faded
from selviz.sample import Ints
from selviz.scene import Scene
from selviz.scene.data import Model
from selviz.steps import Steps
from selviz.views.context import RenderContext
from selviz.views.scores.chart import shortened
from selviz.views.scores.curves import STEP
from selviz.views.scores.downloads import filename
from selviz.views.scores.models import Scored, scored_models

OUTCOMES = {"answered rightly": TRUTH, "answered wrongly": ALARM, "rejected": faded(MUTED, 0.45)}
MOST_BARS = 12
MOST_TABLE_ROWS = 200
ROWS_A_STEP = 50_000
NO_PROMISE = Notice(
    "A certificate is for all rows together, and promises nothing for a group. "
    "A small group's shares are mostly chance."
)
NO_COLUMNS = (
    "These scores have no labels or other columns to group the rows by. Add a file that has some. "
    "A link, a saved file or a reload keeps them only if they are shared."
)


@dataclass(frozen=True, eq=False)
class Groups:
    """`cells` has one entry a row, the surest first: twice its group's index, plus 1 if wrong."""

    names: list[str]
    cells: Ints

    def counts(self, answered: int) -> tuple[list[str], Ints]:
        """The names, and each one's rows with each of the OUTCOMES, the least often right first."""
        surest, others = (
            np.bincount(part, minlength=2 * len(self.names)).reshape(-1, 2)
            for part in np.split(self.cells, [answered])
        )
        counts = np.column_stack([surest, others.sum(axis=1)])
        rows = counts.sum(axis=1)
        order = np.lexsort((-rows, -counts[:, 1] / rows, counts[:, 0] / rows))
        return [self.names[group] for group in order.tolist()], counts[order]


def group_column(model: Model, chosen: str) -> str:
    """The chosen column, or else the first in which a value soon repeats, as a label's does."""
    columns, rows = model.other_columns, range(min(len(model.correct), 100))
    repeating = (name for name in columns if len({columns[name][row] for row in rows}) < len(rows))
    return chosen if chosen in columns else next(repeating, next(iter(columns)))


def groups_view(scene: Scene, context: RenderContext) -> Picture:
    models, settings = scored_models(scene, context), scene.settings
    chosen, share = models.chosen, settings.scores_coverage
    point = chosen.curve.point_at(share)
    if not chosen.model.other_columns:
        notices = [Notice(NO_COLUMNS, alert=True), *models.notices]
        return Picture(
            chosen.result(point), None, chosen.readouts(point), notices, None, [models.chart]
        )
    column = group_column(chosen.model, settings.scores_group)
    groups = context.run("Grouping the rows", _groups, chosen, column)
    names, counts = groups.counts(chosen.curve.accepted[point])
    shown = [shortened(" ".join(name.split())) or "(blank)" for name in names[:MOST_TABLE_ROWS]]
    answered, rows = counts[:, :2].sum(axis=1), counts.sum(axis=1)
    least, risks = int((answered / rows).argmin()), counts[:, 1] / np.maximum(answered, 1)
    sentence = (
        f"Of all rows {format_percent(chosen.curve.coverage[point])} are answered, and as few as "
        f"{format_percent(answered[least] / rows[least])} where “{shortened(column)}” is "
        f"“{shortened(names[least])}”."
    )
    if answered.sum() == rows.sum():
        sentence = "Every row is answered. Move the slider to see whose rows are rejected first."
    worst = int(risks.argmax())
    wrong = f"{counts[worst, 1]:,} of {counted(answered[worst], 'answer')}"
    wrong = f"{wrong} wrong for “{shortened(names[worst])}”" if risks[worst] else "in any group"
    highest = Readout("Highest risk", format_fraction(risks[worst]), wrong, id="highest-risk")
    now = Frame(share, f"at least {share:.1%}", readouts=[*chosen.readouts(point), highest])
    goal = settings.target_risk, settings.certificate_delta
    certificate = context.cached("certificate", chosen.certificate, *goal)
    mark = (
        (certificate.coverage, f"certified for {format_percent(goal[0])}") if certificate else None
    )
    saved = partial(_csv, names, counts)
    return Picture(
        sentence,
        notices=[NO_PROMISE, *models.notices],
        slider=Slider("scores_coverage", STEP, 1, STEP, now, pace=0.04, mark=mark),
        panels=[_chart(column, shown[:MOST_BARS], counts), _table(column, shown, counts)],
        downloads=[Download("Groups (CSV)", filename(chosen, "groups"), saved)],
    )


def _groups(scored: Scored, column: str) -> Steps[Groups]:
    model, index, codes = scored.model, dict[str, int](), list[int]()
    texts = model.other_columns[column]
    for start in range(0, len(texts), ROWS_A_STEP):
        yield start / len(texts)
        codes += [index.setdefault(text, len(index)) for text in texts[start : start + ROWS_A_STEP]]
    cells = 2 * np.array(codes) + ~model.correct
    return Groups(list(index), cells[np.argsort(-model.confidence)])


def _title(start: str, shown: Sequence[str], counts: Ints) -> str:
    some = f"the worst {len(shown)} of {len(counts):,}"
    return f"{start}: {some if len(shown) < len(counts) else 'the worst first'}"


def _chart(column: str, names: Sequence[str], counts: Ints) -> Chart:
    first, places = counts[: len(names)], list(range(len(names)))
    shares = first.T / first.sum(axis=1)
    bars = [
        {"type": "bar", "orientation": "h", "x": x, "y": places, "name": name, "meta": "outcome"}
        | {"marker": {"color": color}, "showlegend": True, "hoverinfo": "x"}
        for (name, color), x in zip(OUTCOMES.items(), shares, strict=True)
    ]
    labels = [escape_plotly(shortened(name, 24)) for name in names]
    return Chart(
        _title(
            "By true class" if column == "truth" else f"By “{shortened(column)}”", names, counts
        ),
        bars,
        axis("share of the group's rows", (0, 1)),
        axis("", (len(names) - 0.5, -0.5), showgrid=False, tickvals=places, ticktext=labels),
        {"barmode": "stack"},
        id="groups",
    )


def _table(column: str, names: Sequence[str], counts: Ints) -> Table:
    rows = counts[: len(names)].tolist()
    columns = {f"“{shortened(column)}”": list(names), "Rows": [f"{sum(row):,}" for row in rows]}
    for place, outcome in enumerate(("Right", "Wrong", "Rejected")):
        columns[outcome] = [
            f"{format_fraction(row[place] / sum(row))} ({row[place]:,})" for row in rows
        ]
    columns["Risk"] = [
        format_fraction(wrong / (right + wrong)) if right + wrong else "–"
        for right, wrong, _ in rows
    ]
    return Table(_title("Shares and counts", names, counts), columns, id="group-counts")


def _csv(names: Sequence[str], counts: Ints) -> str:
    return csv_text({"group": names, **dict(zip(OUTCOMES, counts.T, strict=True))})
