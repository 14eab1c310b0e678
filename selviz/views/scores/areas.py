"""Each model's areas with their intervals, and whether the models differ by more than chance."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from selviz.picture import Action, Notice, Readout, Table
from selviz.sample import Floats, InputError
from selviz.scene import Scene
from selviz.scene.data import Model
from selviz.selective.comparison import AurcDifference, paired_difference, row_influence
from selviz.steps import Steps
from selviz.views.context import RenderContext
from selviz.views.scores.chart import shortened
from selviz.views.scores.models import Scored, ScoredModels, model_columns
from selviz.views.scores.words import digits

TOO_FEW = "too few errors"
NOT_PAIRED = "other rows"
# Two files' columns are compared at about this many rows.
CHECKED_ROWS = 200


@dataclass(frozen=True)
class Areas:
    readout: Readout
    table: Table
    notices: list[Notice]


def areas(scene: Scene, context: RenderContext, models: ScoredModels) -> Areas:
    everyone, chosen = models.everyone, models.chosen
    intervals = context.run("Working out intervals", _intervals, everyone)
    checksum = context.cached("checksum", rows_checksum, [each.model for each in everyone])
    confirmed = scene.settings.scores_same_rows == checksum
    against = context.run("Comparing the models", _differences, everyone, chosen, confirmed)
    columns = model_columns(everyone, [_summary(each, intervals[each]) for each in everyone])
    if against:
        columns[f"AURC against {shortened(chosen.model.name)}"] = [
            _verdict(against.get(each, "–")) for each in everyone
        ]
    meaning = f"mean risk over all coverages. 95% interval: {intervals[chosen]}"
    return Areas(
        Readout("AURC", digits(chosen.curve.aurc), meaning, id="aurc"),
        Table("Each model over all coverages: lower is better", columns, wide=True, id="areas"),
        _notices(chosen, against, checksum),
    )


def on_same_rows(a: Model, b: Model) -> bool:
    """Whether two models of one length show that their rows are the same, in the same order.

    They do if they are right on the same rows, or if their files share a column. Files that are
    each sorted by their own confidence could share a column of row numbers and nothing else.
    """
    if np.array_equal(a.correct, b.correct):
        return True
    if _is_sorted(a.confidence) and _is_sorted(b.confidence):
        return False
    rows = range(0, len(a.correct), len(a.correct) // CHECKED_ROWS | 1)
    for name in a.other_columns.keys() & b.other_columns.keys():
        first, second = ([model.other_columns[name][row] for row in rows] for model in (a, b))
        if first == second and len(set(first)) > 1:
            return True
    return False


def _is_sorted(values: Floats) -> bool:
    return bool((values[1:] >= values[:-1]).all() or (values[1:] <= values[:-1]).all())


def rows_checksum(models: Sequence[Model]) -> int:
    """The `scores_same_rows` that says these models share their rows. Other models have another."""
    return 1 + zlib.crc32(b"".join(model.correct.tobytes() for model in models))


def _intervals(everyone: Sequence[Scored]) -> Steps[dict[Scored, str]]:
    found: dict[Scored, str] = {}
    for each in everyone:
        yield len(found) / len(everyone)
        found[each] = TOO_FEW if each.curve.random_risk <= 0.5 else "too few right answers"
        with suppress(InputError):
            found[each] = "{:.3g} to {:.3g}".format(*each.curve.aurc_interval())
    return found


def _differences(
    everyone: Sequence[Scored], chosen: Scored, confirmed: bool
) -> Steps[dict[Scored, AurcDifference | str]]:
    """Each other model's AURC less the chosen one's, or why there is no interval for it."""
    found: dict[Scored, AurcDifference | str] = {e: NOT_PAIRED for e in everyone if e is not chosen}
    paired = [
        each
        for each in found
        if each.curve.rows == chosen.curve.rows
        and (confirmed or on_same_rows(each.model, chosen.model))
    ]
    if not paired:
        return found
    yield 0.0
    own = _influence(chosen)
    for done, each in enumerate(paired, 1):
        yield done / (len(paired) + 1)
        found[each] = TOO_FEW
        with suppress(InputError):
            found[each] = paired_difference(each.curve, chosen.curve, _influence(each), own)
    return found


def _influence(scored: Scored) -> Floats:
    return row_influence(scored.curve, scored.model.confidence, scored.model.correct)


def _summary(scored: Scored, interval: str) -> list[Readout]:
    curve = scored.curve
    return [
        Readout("Rows", f"{curve.rows:,}", id="rows"),
        Readout("Error rate", digits(curve.random_risk), id="error-rate"),
        Readout("AURC", digits(curve.aurc), id="aurc"),
        Readout("95% interval", interval, id="interval"),
        Readout("Excess AURC", digits(curve.excess_aurc), id="excess-aurc"),
        Readout("AUGRC", digits(curve.augrc), id="augrc"),
    ]


def _verdict(found: AurcDifference | str) -> str:
    if isinstance(found, str):
        return "not compared" if found == NOT_PAIRED else found
    chance = "more than chance" if found.significant else "could be chance"
    return f"{_signed(found.difference)}, {chance}"


def _signed(value: float) -> str:
    return f"{value:+.2g}".replace("-", "−")


def _notices(
    chosen: Scored, against: dict[Scored, AurcDifference | str], checksum: int
) -> list[Notice]:
    """The comparison with the best other model, and a question if some may be on the same rows."""
    notices = []
    compared = [(each, found) for each, found in against.items() if not isinstance(found, str)]
    if compared:
        rival, found = min(compared, key=lambda pair: pair[1].difference)
        low, high = map(_signed, found.interval)
        notices.append(
            Notice(
                f"On the same rows, “{shortened(rival.model.name)}” differs in AURC by "
                f"{_signed(found.difference)} (95% interval "
                f"{low} to {high}), which "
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
