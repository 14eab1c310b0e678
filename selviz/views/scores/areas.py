"""Each model's areas with their intervals, and whether the models differ by more than chance."""

import math
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from selviz.picture import Action, Notice, Readout, Table
from selviz.picture.numbers import format_fraction
from selviz.sample import Floats, InputError
from selviz.scene import Scene
from selviz.scene.data import Model
from selviz.selective.comparison import (
    AurcDifference,
    paired_difference,
    row_influence,
    summary_row,
)
from selviz.steps import Steps
from selviz.views.context import RenderContext
from selviz.views.scores.chart import shortened
from selviz.views.scores.models import Scored, ScoredModels

TOO_FEW = "too few errors"
NOT_PAIRED = "not compared"


@dataclass(frozen=True)
class Areas:
    readout: Readout
    table: Table
    notices: list[Notice]


def areas(scene: Scene, context: RenderContext, models: ScoredModels) -> Areas:
    everyone, chosen = models.everyone, models.chosen
    rows = context.run("Working out intervals", _summaries, everyone)
    checksum = context.cached("checksum", rows_checksum, [each.model for each in everyone])
    confirmed = scene.settings.scores_same_rows == checksum
    against = context.run("Comparing the models", _differences, everyone, chosen, confirmed)
    columns = {label: [row[label] for row in rows.values()] for label in rows[chosen]}
    if against:
        columns[f"AURC against {shortened(chosen.model.name)}"] = [
            _verdict(against.get(each, "–")) for each in everyone
        ]
    return Areas(
        Readout("AURC", rows[chosen]["AURC"], "mean risk along the curve", id="aurc"),
        Table(
            "Each model over all coverages: lower is better, except for AUROC",
            columns,
            wide=True,
            id="areas",
        ),
        _notices(chosen, against, checksum),
    )


def rows_checksum(models: Sequence[Model]) -> int:
    """The `scores_same_rows` that says these models share their rows. Other models have another."""
    return 1 + zlib.crc32(b"".join(model.correct.tobytes() for model in models))


def _summaries(everyone: Sequence[Scored]) -> Steps[dict[Scored, dict[str, str]]]:
    found: dict[Scored, dict[str, str]] = {}
    for each in everyone:
        yield len(found) / len(everyone)
        row = summary_row(each.curve)
        text = {name: "–" if math.isnan(row[name]) else format_fraction(row[name]) for name in row}
        text |= {"Rows": f"{each.curve.rows:,}"}
        low, high = text.pop("AURC low"), text.pop("AURC high")
        too_few = TOO_FEW if each.curve.random_risk <= 0.5 else "too few right answers"
        cells = [("Model", shortened(each.model.name)), *text.items()]
        cells.insert(4, ("95% interval", too_few if low == "–" else f"{low} to {high}"))
        found[each] = dict(cells)
    return found


def _have_same_ids(a: Model, b: Model) -> bool:
    return bool(a.pairing) and a.pairing == b.pairing


def _differences(
    everyone: Sequence[Scored], chosen: Scored, confirmed: bool
) -> Steps[dict[Scored, AurcDifference | str]]:
    """Each other model's AURC less the chosen one's, or why there is no interval for it."""
    found: dict[Scored, AurcDifference | str] = {e: NOT_PAIRED for e in everyone if e is not chosen}
    ours = chosen.model
    paired = [
        each
        for each in found
        if each.curve.rows == chosen.curve.rows
        and (
            confirmed
            or _have_same_ids(each.model, ours)
            # These are two measures of one model's predictions.
            or np.array_equal(each.model.correct, ours.correct)
        )
    ]
    if not paired:
        return found
    # Any model can be the chosen one, so the chance of a false verdict is shared among all pairs.
    level = 1 - 0.05 / math.comb(len(paired) + 1, 2)
    yield 0.0
    own = row_influence(chosen.curve, ours.confidence, ours.correct)
    for done, each in enumerate(paired, 1):
        yield done / (len(paired) + 1)
        other, found[each] = each.model, TOO_FEW
        both = row_influence(each.curve, other.confidence, other.correct), own
        if _have_same_ids(other, ours):
            both = _in_common_order(both[0], other), _in_common_order(own, ours)
        with suppress(InputError):
            found[each] = paired_difference(each.curve, chosen.curve, *both, level)
    return found


def _in_common_order(values: Floats, model: Model) -> Floats:
    return values if model.order is None else values[model.order]


def _verdict(found: AurcDifference | str) -> str:
    if isinstance(found, str):
        return found
    chance = "more than chance" if found.significant else "could be chance"
    return f"{_signed(found.difference)}, {chance}"


def _signed(value: float) -> str:
    return "+" * (value >= 0) + format_fraction(value)


def _notices(
    chosen: Scored, against: dict[Scored, AurcDifference | str], checksum: int
) -> list[Notice]:
    """The comparison with the best other model, and a question if some may be on the same rows."""
    notices = []
    compared = [(each, found) for each, found in against.items() if not isinstance(found, str)]
    if compared:
        rival, found = min(compared, key=lambda pair: pair[1].difference)
        low, high = map(_signed, found.interval)
        pairs = round(0.05 / (1 - found.level))
        kind = "95% interval" + f", widened for {pairs} comparisons," * (pairs > 1)
        notices.append(
            Notice(
                f"On the same rows, “{shortened(rival.model.name)}” differs in AURC by "
                f"{_signed(found.difference)} ({kind} {low} to {high}), which "
                f"{'is more than chance' if found.significant else 'could be chance'}."
            )
        )
    unpaired = [each for each, found in against.items() if found == NOT_PAIRED]
    if any(each.curve.rows == chosen.curve.rows for each in unpaired):
        question = "Some models have equally many rows. Are they the same rows, in the same order?"
        confirm = Action(
            "scores_same_rows",
            "Yes, compare them",
            lambda scene: scene.with_settings(scores_same_rows=checksum),
        )
        notices.append(Notice(question, [confirm]))
    return notices
