"""Scores given as one probability for each class."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix
from typing import TYPE_CHECKING

import numpy as np

from selviz.files.cells import IS_YES, answers, class_key
from selviz.files.errors import listed, quoted
from selviz.files.names import words
from selviz.sample import Bools, Floats, InputError, Ints

if TYPE_CHECKING:
    from selviz.files.rows import Rows
    from selviz.files.table import Column

# Beyond these log-odds a softmax is too close to 1 to keep the rows in order.
MAX_LOG_ODDS = 20


def probability_columns(measures: list[Column], totals: Sequence[int] = (1, 100)) -> list[Column]:
    """The columns that add up to one of the totals in most rows, or else those named as logits."""
    usable = [column for column in measures if not column.suggests("doubt")]
    if len(usable) < 2:
        return []
    values = np.array([column.sampled_numbers for column in usable])
    present = ~np.isnan(values)
    stems = np.array([re.sub(r"\d+", "", column.name) for column in usable])
    fractional = np.array([not column.is_whole for column in usable])
    # A rare class's probabilities may all round to 0, so it goes with columns named like it.
    alike = fractional | np.isin(stems, stems[fractional]) | ~values.any(axis=1)
    unstated = np.array([not column.suggests("confidence") for column in usable])
    first_words = np.array([(words(stem).split() or [""])[0] for stem in stems])
    family = first_words == Counter(first_words.tolist()).most_common(1)[0][0]
    kinds = np.True_, alike, alike & unstated, fractional, fractional & unstated, family
    for total in totals:
        inside = ((values < 0) | (values > total)).sum(axis=1) <= present.sum(axis=1) // 4
        fits = []
        for kind in kinds:
            rows = present[chosen := inside & kind].all(axis=0)
            if chosen.sum() > 1 and rows.any():
                odd = _no_distribution(values[chosen][:, rows] / total).sum()
                fits += [(odd, chosen)] if odd <= max(rows.sum() / 5, rows.sum() > 3) else []
        if fits:
            return [usable[at] for at in np.flatnonzero(min(fits, key=lambda fit: fit[0])[1])]
    logits = [column for column in measures if column.suggests("logit")]
    return logits if len(logits) > 1 else []


def _no_distribution(values: Floats) -> Bools:
    """Which rows of `values` (classes, rows) miss a sum of 1 by more than rounding explains."""
    some = np.nan_to_num(values[:, : 20_000 // len(values)].clip(0, 1))
    digits = next((d for d in range(1, 7) if np.abs(some - some.round(d)).max() < 1e-7), 7)
    half, sums = 0.5 * 10.0**-digits, values.sum(axis=0)
    short, over = (np.clip(half * n, 0.05, 0.5) for n in (len(values), (values > 0).sum(axis=0)))
    outside = ((values < 0) | (values > 1 + 1e-6)).any(axis=0)
    return outside | (sums < 1 - short - 1e-9) | (sums > 1 + over + 1e-9)


def class_probabilities(rows: Rows, columns: Sequence[Column]) -> tuple[Ints, Floats, str]:
    """Each row's likeliest class, its confidence, and what that is in words."""
    values = np.array([rows.numbers(column) for column in columns])
    first, lone = quoted(columns[0].name), len(columns) == 1
    names = listed([c.name for c in columns]) if len(columns) < 5 else f"{first} to "
    names += "" if len(columns) < 5 else quoted(columns[-1].name)
    if lone and columns[0].suggests("log probability") and not (values > 0).any():
        values, first = np.exp(values), f"exp({first})"
    elif all(column.suggests("logit") for column in columns):
        return _from_logits(np.nan_to_num(values).clip(-1e100, 1e100), rows.kept, names)
    if lone:
        outside = (values[0] < 0) | (values[0] > 1)
        rows.forbid(columns[0], outside, "which is not a probability from 0 to 1.")
        values, words = np.vstack([1 - values, values]), f"the larger of {first} and 1 − {first}"
        return values.argmax(axis=0), values.max(axis=0), words
    in_percent = (values.max(axis=0) > 1).sum() > rows.kept.sum() / 2
    values /= 100 if in_percent else 1
    odd, count = _no_distribution(values) & rows.kept, rows.kept.sum()
    if odd.sum() > max(count / 20, min(2, count // 4)):
        rows.forbid(
            columns[0], odd, f"and the probabilities of {odd.sum():,} rows do not sum to 1."
        )
    else:
        rows.leave_out(odd, "whose probabilities do not sum to 1")
    words = f"the largest of {names}{', divided by 100' * bool(in_percent)}"
    return values.argmax(axis=0), values.max(axis=0), words


def _from_logits(logits: Floats, kept: Bools, names: str) -> tuple[Ints, Floats, str]:
    """The softmax, or where that would round to 1 the log-odds, which give the same order."""
    lone = len(logits) == 1
    logits = np.vstack([np.zeros_like(logits), logits]) if lone else logits
    ordered = np.sort(logits, axis=0)
    log_odds = ordered[-1] - ordered[-2] - np.log(np.exp(ordered[:-1] - ordered[-2]).sum(axis=0))
    if not (log_odds[kept] > MAX_LOG_ODDS).any():
        words = f"sigmoid(|{names}|)" if lone else f"the largest softmax value of {names}"
        return logits.argmax(axis=0), 1 / (1 + np.exp(-log_odds)), words
    rest = "the other" if len(logits) == 2 else "the log-sum-exp of the others"
    words = f"the absolute value of {names}" if lone else f"the largest of {names} minus {rest}"
    return logits.argmax(axis=0), log_odds, words


def likeliest_is_true(
    rows: Rows, columns: Sequence[Column], likeliest: Ints, truth: Column
) -> tuple[Bools, str]:
    """Which rows are right, and how that is known."""
    names, codes = rows.classes(truth)
    kept = rows.finish()
    lone = len(columns) == 1
    positions = _positions_of_two(names, columns[0]) if lone else _positions(names, columns, truth)
    right = np.array(positions)[codes] == likeliest
    verdict = f"A row is right when its likeliest class is its {quoted(truth.name)}"
    column, meant = columns[-1].name, max(1, len(columns) - 1)
    name = names[positions.index(meant)] if meant in positions else None
    if name is None or class_key(name) in _endings(column):
        return right, verdict
    if lone and not answers(names) and right[kept].mean() < 0.5:
        raise InputError(
            f"As the probability of {quoted(name)}, {quoted(column)} would be wrong in most rows. "
            f"Name the column after its class, as in {quoted(f'p_{names[0]}')}."
        )
    return right, f"{verdict}, taking {quoted(column)} to stand for {quoted(name)}"


def _positions_of_two(names: list[str], column: Column) -> list[int]:
    """A lone probability is that of the class in its name, or else of the one that sorts last."""
    said = _answer(column)
    if len(names) == 1 and class_key(names[0]) in _endings(column.name):
        return [1]
    if len(names) == 1 and (means_yes := answers(names)):
        of_no = said is False or bool({"0", "-1"} & _endings(column.name))
        return [int(means_yes[0] != of_no)]
    if len(names) != 2:
        raise InputError(
            f"One probability, {quoted(column.name)}, needs two classes, but the labels are "
            f"{listed(names)}. Add the predicted label, or a probability for each class."
        )
    if class_key(names[0]) in _endings(column.name):
        return [1, 0]
    means_yes = answers(names)
    return [1, 0] if means_yes and means_yes[0] == said else [0, 1]


def _answer(column: Column) -> bool | None:
    """Whether a column such as "p_neg" or "yes prob" is named after a yes or after a no."""
    said = [IS_YES[word] for word in words(column.name).split() if word in IS_YES and word[1:]]
    return said[0] if len(said) == 1 else None


def _endings(name: str) -> set[str]:
    """The classes that a column such as "p_cat" or "prob0" could be named after."""
    parts = words(name).split()
    digits = name[len(name.rstrip("-0123456789")) :]
    return {class_key(digits), *(" ".join(parts[start:]) for start in range(len(parts)))}


def _positions(names: list[str], columns: Sequence[Column], truth: Column) -> list[int]:
    """For each true class, which column holds its probability."""
    keys = [class_key(name) for name in names]
    if columns[0].named:
        titles = [column.name for column in columns]
        start = len(commonprefix(titles))  # noqa: RUF071
        end = len(commonprefix([title[start:][::-1] for title in titles]))  # noqa: RUF071
        for cut_start in range(start + 1):
            for cut_end in (0, end):
                stems = [class_key(title[cut_start : len(title) - cut_end]) for title in titles]
                if set(keys) <= set(stems):
                    return list(map({stem: at for at, stem in enumerate(stems)}.__getitem__, keys))
        said = list(map(_answer, columns))
        if (means_yes := answers(names)) and said in ([True, False], [False, True]):
            return list(map(said.index, means_yes))
    if truth.is_whole and len(keys) == len(columns):
        return list(range(len(keys)))
    for first in (0, 1):
        counted = [str(first + position) for position in range(len(columns))]
        if set(keys) <= set(counted) and counted[-first] in keys:
            return [counted.index(key) for key in keys]
    raise InputError(
        f"The classes {listed(names)} do not match the probability columns "
        f"{listed([column.name for column in columns])}. Name each column after its class, or "
        "choose the predicted label."
    )
