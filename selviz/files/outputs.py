"""A model's outputs in a table: which columns go together, and which class each is for."""

import re
from collections.abc import Sequence
from itertools import groupby
from os.path import commonprefix

import numpy as np

from selviz.files.cells import IS_YES, answers, class_key, label_key
from selviz.files.errors import ChoiceError, listed
from selviz.files.names import family, words
from selviz.files.table import Column, FileTable
from selviz.sample import Bools, Floats, Ints

Group = tuple[Column, ...]


def group_name(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{names[0]}..{names[-1]}"


def measures(table: FileTable) -> list[Column]:
    """Columns of numbers that are not ids, labels or verdicts."""

    def is_measure(column: Column) -> bool:
        if not column.is_whole:
            return column.is_numeric and not column.suggests("verdict")
        if not column.named:  # Among many columns, a rare class's probabilities may round to 0.
            return column.distinct_values <= {"0", "1"} and len(table.columns) > 20
        is_label = column.suggests("id", "split", "model", "truth", "predicted", "correct", "wrong")
        return not is_label and (column.suggests("confidence") or not column.counts_rows)

    return list(filter(is_measure, table.columns))


def groups(table: FileTable) -> dict[str, tuple[Group, str]]:
    """By name, each set of columns that could be one for each class, with its formula if plain.

    The formula is "probabilities" if they sum to 1, "logits" if they are named so, or else "".
    """
    excluded = "doubt", "runner-up", "summary"
    usable = [column for column in measures(table) if not column.suggests(*excluded)]
    families: dict[str, list[Column]] = {}
    for column in usable:
        families.setdefault(family(column.name), []).append(column)
    # In "cat_logit, dog_logit" the class comes first.
    classes = {words(v) for c in table.columns if c.suggests("truth") for v in c.distinct_values}
    families[" "] = [c for c in usable if words(c.name).rpartition(" ")[0] in classes - {""}]
    fractions = [c for c in usable if not c.is_whole or c.distinct_values == {"0"}]
    unstated = [c for c in fractions if not c.suggests("confidence", "needs truth")]
    runs = [
        list(run) for inside, run in groupby(table.columns, set(unstated).__contains__) if inside
    ]
    shares = [c for c in unstated if not (np.abs(c.sampled_numbers - 0.5) > 0.5).any()]
    found: dict[str, tuple[Group, str]] = {}
    taken: set[Column] = set()
    for at, group in enumerate([*families.values(), *runs, shares, unstated, usable]):
        if len(group) < 2:
            continue
        formula = "probabilities" if taken.isdisjoint(group) and total(group) else ""
        if not formula and at < len(families):
            signed = any((column.sampled_numbers < 0).any() for column in group)
            roles = ["logit"] + ["predicted"] * signed
            formula = "logits" if all(column.suggests(*roles) for column in group) else ""
        taken.update(group if formula else ())
        name = group_name([column.name for column in group])
        if formula or name not in found:
            found[name] = tuple(group), formula
    return found


def total(group: Sequence[Column]) -> int:
    """1 or 100 if the columns add up to it in most rows, or else 0."""
    values = np.array([column.sampled_numbers for column in group])
    values = values[:, ~np.isnan(values).all(axis=0)]
    for whole in (1, 100) if values.size else ():
        odd = no_distribution(np.nan_to_num(values) / whole)
        if odd.sum() <= max(len(odd) / 5, len(odd) > 3):
            return whole
    return 0


def no_distribution(values: Floats) -> Bools:
    """Which rows of `values` (classes, rows) miss a sum of 1 by more than rounding explains."""
    some = values[:, : 20_000 // len(values)].clip(0, 1)
    digits = next((d for d in range(1, 7) if np.abs(some - some.round(d)).max() < 1e-7), 7)
    half, sums = 0.5 * 10.0**-digits, values.sum(axis=0)
    short, over = (np.clip(half * n, 0.05, 0.5) for n in (len(values), (values > 0).sum(axis=0)))
    outside = ((values < 0) | (values > 1 + 1e-6)).any(axis=0)
    return outside | (sums < 1 - short - 1e-9) | (sums > 1 + over + 1e-9)


def class_of(column: str, classes: list[str]) -> str:
    """The class that a lone probability is for: the one in its name, or else the last."""
    said = words(column).split()
    parts = {" ".join(said[:at]) for at in range(len(said))} | {re.sub(r".*[^-\d]", "", column)}
    parts |= {" ".join(said[at:]) for at in range(len(said))}
    if in_name := [name for name in classes if words(name) in parts - {"", "y"}]:
        return max(in_name, key=len)  # "p_non_toxic" ends in two classes' names.
    if not (means_yes := answers(classes)):
        return classes[-1]
    of_yes = _yes_or_no(column) is not False and not parts & {"0", "-1"}
    return classes[means_yes.index(of_yes)] if of_yes in means_yes else str(int(of_yes))


def _yes_or_no(column: str) -> bool | None:
    """Whether a column such as "p_neg" or "yes prob" is named after a yes or after a no."""
    said = [IS_YES[word] for word in words(column).split() if word in IS_YES and word[1:]]
    return said[0] if len(said) == 1 else None


def positions(classes: list[str], titles: Sequence[str]) -> list[int]:
    """For each class, which of the columns with these names is for it."""
    keys = list(map(label_key, classes))
    start = len(commonprefix(titles))  # noqa: RUF071
    end = len(commonprefix([title[start:][::-1] for title in titles]))  # noqa: RUF071
    numbered = re.fullmatch(r"column \d+", titles[0])
    for spelled in () if numbered else (label_key, words):
        for cut_start, cut_end in ((at, cut) for at in range(start + 1) for cut in (0, end)):
            stems = {spelled(t[cut_start : len(t) - cut_end]): at for at, t in enumerate(titles)}
            if len(stems) == len(titles) and all(spelled(name) in stems for name in classes):
                return [stems[spelled(name)] for name in classes]
    said = list(map(_yes_or_no, titles))
    if (means_yes := answers(classes)) and said in ([True, False], [False, True]):
        return list(map(said.index, means_yes))
    if len(keys) == len(titles) and all(key.lstrip("-").isdecimal() for key in keys):
        return [sorted(keys, key=int).index(key) for key in keys]
    for first in (0, 1):
        counted = {str(first + position): position for position in range(len(titles))}
        if set(keys) <= counted.keys() and ("0", str(len(titles)))[first] in keys:
            return [counted[key] for key in keys]
    if {class_key(name) for name in classes} <= {"false", "true"} and len(titles) == 2:
        return [int(key == "true") for key in keys]
    raise ChoiceError(
        f"The classes {listed(classes)} do not match the columns {listed(titles)}. "
        "Name each column after its class, or choose the predicted label.",
        predicted=(),
    )


def gap(values: Floats, classes: Ints, kept: Bools) -> tuple[int, float, float] | None:
    """If the values part two classes: the higher class, and the ends of the gap."""
    for high in (1, 0):
        above, below = (values[kept & (classes == code)] for code in (high, 1 - high))
        if len(above) and len(below) and below.max() <= above.min() and below.min() < above.max():
            return high, float(below.max()), float(above.min())
    return None
