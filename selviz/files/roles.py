"""From a table and the user's answers to a reading of scores, or else a question.

Names and the model's own outputs choose the reading. Labels may confirm it on every row, and
what cannot be right stops it, but no statistic of the outcomes ever chooses one.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from numbers import Real
from typing import Any

import numpy as np

from selviz.files import outputs
from selviz.files.cells import IS_YES, class_key, label_key
from selviz.files.checks import doubts
from selviz.files.errors import ChoiceError, listed, quoted
from selviz.files.formats import File, read_table, with_labels
from selviz.files.formulas import with_formula
from selviz.files.names import model_in, suggests
from selviz.files.outputs import Group, group_name
from selviz.files.question import Answers, Doubt, Question
from selviz.files.scores import (
    FORMULAS,
    IS_RIGHT,
    JUDGES,
    OTHER_VERDICTS,
    RowChoice,
    ScoresReading,
    formulas_for,
)
from selviz.files.table import Column, FileTable
from selviz.sample import InputError
from selviz.selective.scores import Scores, as_measure

MOST_READINGS = 8
Name = str | int
_KINDS: dict[str, Any] = dict.fromkeys(["positive", "model", "split"], str | Real | np.generic)
_KINDS |= {"lower_is_surer": bool | np.bool_, "anyway": bool | np.bool_, "other_verdicts": str}


def read_scores(
    path: File,
    *,
    confidence: Name | None = None,
    score: Name | None = None,
    correct: Name | None = None,
    wrong: Name | None = None,
    truth: Name | None = None,
    predicted: Name | None = None,
    probabilities: Name | Sequence[Name] = (),
    logits: Name | Sequence[Name] = (),
    shares: Name | Sequence[Name] = (),
    measure: str | None = None,
    lower_is_surer: bool | None = None,
    positive: object = None,
    other_verdicts: str | None = None,
    labels: "File | None" = None,
    model: str | None = None,
    split: str | None = None,
    anyway: bool = False,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Scores:
    """Scores from a file, or from a pandas or polars frame.

    Keywords name the columns; those not given are found by their usual names. `labels` is a
    second file with the true labels. Where there is doubt, `ChoiceError` offers the choices.
    The result has `confidence` and `correct`, both of shape (n,).

    >>> read_scores(b"truth,predicted,confidence\\ncat,cat,0.9\\ncat,dog,0.6").correct.tolist()
    [True, False]
    """
    given = dict(locals())
    table = read_table(path, sheet)
    table = table if labels is None else with_labels(table, read_table(labels))
    for keyword, kind in _KINDS.items():
        if not isinstance(given[keyword], kind | None):
            raise InputError(f"{keyword} cannot be {given[keyword]!r:.40}.")
    chosen = [key for key in FORMULAS if given[key] is not None and np.size(given[key])]
    if chosen:
        # Given a confidence and probabilities, the first ranks and the second predict.
        given |= {"formula": chosen[0], "outputs": given[chosen[0]], "likeliest": given[chosen[-1]]}
    found = find_scores(table, given)
    if isinstance(found, Question):
        raise found.error()
    if len(found) > 1:
        text = f"The file holds several models or measures: {listed([r.name for r in found])}."
        asked = "model" if found[0].rows != found[-1].rows else "outputs"
        raise found[0].question(table, text, (asked,)).error()
    return found[0].read(table)


def holds_scores(file: File) -> bool:
    """Whether a table is a model's outputs rather than points."""
    table = read_table(file)
    if {"x", "y"} <= {name.lower() for name in table.names}:
        return False
    measures = outputs.measures(table)
    judged = _named(table.columns, "correct", "wrong", "predicted") or _verdicts(table)
    scored = _named(table.columns, "confidence") + _named(measures, "doubt", "score", "predicted")
    scored += _named(measures, "needs truth") if _named(table.columns, "predicted") else []
    alone = all(column in scored[:1] or column.distinct_values <= {"0", "1"} for column in measures)
    groups = outputs.groups(table).values()
    plain = any(formula and outputs.total(group) != 100 for group, formula in groups)
    has_options = groups and _named(table.columns, "predicted")
    return bool(plain or has_options or (scored and (judged or alone)))


def find_scores(table: FileTable, answers: Answers) -> list[ScoresReading] | Question:
    """A reading for each model in the table, or the first thing that must be asked."""
    given = {keyword: value for keyword, value in answers.items() if value is not None}
    if given.get("other_verdicts", "wrong") not in OTHER_VERDICTS:
        raise InputError(f"other_verdicts must be one of {', '.join(OTHER_VERDICTS)}.")
    search, readings = _Search(table, given), []
    choices = list(product(search.row_choices(), search.output_choices()))
    if len(choices) > MOST_READINGS:
        asked = "model" if choices[0][0] != choices[-1][0] else "outputs"
        search.ask(f"The file holds {len(choices):,} models or measures.", asked)
    for rows, group in choices:
        reading = search.reading(rows, group)
        if search.doubts:
            return reading.question(table, *search.doubts[0], given=given)
        parts = [value for keyword, _, value in rows if keyword == "model"]
        parts += [group_name(reading.outputs)] * any(other != group for _, other in choices)
        readings.append(replace(reading, name=" ".join(parts).strip()))
    return readings


def _named(columns: Iterable[Column], *roles: str) -> list[Column]:
    return [column for column in columns if column.suggests(*roles) and column.sampled_values]


def _mostly(column: Column, keys: Iterable[str]) -> bool:
    known = sum(class_key(value) in keys for value in column.sampled_values)
    return 2 * known >= len(column.sampled_values) > 0


def _verdicts(table: FileTable) -> list[Column]:
    """Columns that can only be verdicts, by their name or by their words."""
    named = [c for c in _named(table.columns, "verdict") if _mostly(c, IS_YES | IS_RIGHT)]
    worded = [c for c in table.columns if c.distinct_values & {"correct", "wrong", "incorrect"}]
    return named or [c for c in worded if _mostly(c, IS_RIGHT) and not c.suggests(*JUDGES[:2])]


def _training_values(column: Column) -> list[str]:
    """The values by which a column marks the training rows, if it does."""
    few, is_split = column.distinct_values, column.suggests("split")
    # A train may be a class, and tidymodels calls its test rows "train/test split".
    is_class = column.suggests("truth", "predicted", "label", "likely label")
    if is_class or len(few) >= 20 or few == {"train/test split"}:
        return []
    if is_split and few <= IS_YES.keys() and column.suggests("training", "held out"):
        marks = column.suggests("training")
        return [name for name in column.classes[0] if IS_YES.get(class_key(name)) == marks]
    names = column.classes[0] if is_split or any(suggests(v, "training") for v in few) else []
    return [name for name in names if suggests(name, "training")]


def _is_target(flag: Column, output: Column) -> bool:
    """Whether a flag could be what the model predicts: "match", or "correct" beside "pred"."""
    return flag.suggests("event") or (output.suggests("predicted") and not output.suggests("score"))


def _alike(one: Column, other: Column) -> bool:
    """Whether two columns seem to hold the same classes."""
    keys = ({label_key(value) for value in column.distinct_values} for column in (one, other))
    ours, theirs = ({IS_YES.get(key, key) for key in each} for each in keys)
    return 3 * len(ours & theirs) >= max(len(ours), len(theirs))


class _Search:
    """Each step notes what it must ask, and goes on with the likeliest answer for the preview."""

    def __init__(self, table: FileTable, given: Answers) -> None:
        self.table, self.given = table, given
        self.doubts: list[Doubt] = []
        self.groups = outputs.groups(table)
        self.plain = [group for group, formula in self.groups.values() if formula]
        self.measures = outputs.measures(table)
        grouped = set[Column]().union(*self.plain)
        free = [c for c in table.columns if c.sampled_values and c not in grouped]
        free = [column for column in free if not column.suggests("runner-up")]
        self.labels = [column for column in free if column.is_whole or not column.is_numeric]

    def ask(self, text: str, *keywords: str) -> None:
        self.doubts.append((text, keywords))

    def row_choices(self) -> list[RowChoice]:
        """The rows of each model, without the training rows."""
        table, given, rows = self.table, self.given, RowChoice()
        splits = list(filter(_training_values, self.labels))
        if splits := splits or _named(self.labels, "split") * ("split" in given):
            training, name = _training_values(splits[0]), quoted(splits[0].name)
            likeliest = min(splits[0].classes[0], key=lambda n: (n in training, "test" not in n))
            rows = (self._rows("split", splits, likeliest),)
            if "split" not in given:
                problem = f"Rows whose {name} is {quoted(training[0])} seem to be training rows"
                self.ask(f"{problem}, which would flatter the model.", "split")
        elif given.get("split"):
            self._rows("split", [], "")
        if "sheet" not in given and table.sheets[1:] and suggests(str(table.sheet), "training"):
            self.ask(f"{quoted(str(table.sheet))} seems to hold training rows.", "sheet")
        models = _named(table.columns, "model")
        models = [c for c in models if not c.is_whole or len(c.distinct_values) < len(c.sample)]
        names = models[0].classes[0] if models and "model" not in given else []
        if len(names) < 2 and not given.get("model"):
            return [rows]
        return [(self._rows("model", models, name), *rows) for name in names or [""]]

    def _rows(self, keyword: str, columns: list[Column], default: str) -> tuple[str, str, str]:
        if not columns:
            raise InputError(f"No column names a {keyword}: they are {listed(self.table.names)}.")
        value, column = str(self.given.get(keyword, default)), columns[0]
        if value not in (default, "") and class_key(value) not in map(class_key, column.classes[0]):
            self.ask(f"No row's {quoted(column.name)} is {quoted(value)}.", keyword)
            value = column.classes[0][0]
        return keyword, column.name, value

    def columns(self, names: Any) -> Group:
        """The columns of a name, a list of names, or a range such as "p0..p9"."""
        table, names = self.table, list(names) if np.ndim(names) else [names]
        if len(names) != 1 or names[0] in table.names or ".." not in str(names[0]):
            return tuple(map(table.column, names))
        if names[0] in self.groups:
            return self.groups[names[0]][0]
        first, last = sorted(table.columns.index(table.column(n)) for n in names[0].split("..", 1))
        return table.columns[first : last + 1]

    def output_choices(self) -> list[Group]:
        """The outputs of each model, or of each measure of confidence."""
        if "outputs" in self.given:
            group = self.columns(self.given["outputs"])
            # One of three or more probabilities stands for them all.
            is_part = len(group) == 1 and self.given.get("formula") == "probabilities"
            return [next((g for g in self.plain if is_part and g[2:] and group[0] in g), group)]
        # In "pred_1, prob_1, pred_2, prob_2", the numbers are ranks or models, and not classes.
        owners = {model_in(column.name) for column in _named(self.labels, "predicted")} - {""}
        plain = [g for g in self.plain if len(owners & {model_in(c.name) for c in g}) < 2]
        grouped = set[Column]().union(*plain)
        plain = list(
            {np.array([c.sampled_numbers for c in g]).tobytes(): g for g in plain}.values()
        )
        usable = [c for c in self.measures if not c.suggests("needs truth", "runner-up")]
        usable = [column for column in usable if column not in grouped]
        stated = _named(usable, "confidence", "doubt")
        scores = [column for column in _named(usable, "score", "predicted") if column not in stated]
        # Probabilities beside logits are their softmax.
        if len(plain) == 2 and len(shares := list(filter(outputs.total, plain))) == 1:
            logits = np.array([c.sampled_numbers for g in plain if g not in shares for c in g])
            chances = np.array([column.sampled_numbers for column in shares[0]])
            plain = shares if (logits.argmax(axis=0) == chances.argmax(axis=0)).all() else plain
        if len(plain) == 1:
            # A column that only repeats the largest probability is no second measure.
            largest = np.max([column.sampled_numbers for column in plain[0]], axis=0)
            differ = [np.abs(column.sampled_numbers - largest) > 0.006 for column in stated]
            if "measure" in self.given or not np.any(differ):
                return plain
        # A name such as "label_confidence" may be an annotator's, so it displaces nothing.
        if _named(stated, "surely confidence") and not plain:
            scores = [column for column in scores if model_in(column.name) in owners]
        found = [*plain, *((column,) for column in stated + scores)]
        own = {model_in(group[0].name) for group in found}
        are_models = own <= owners or not _named(self.labels, "predicted")
        are_models &= own <= owners or len(_named(scores, "probability")) == len(found)
        if len(found) > max(1, len(stated)) and not (are_models and len(own) == len(found)):
            self.ask("Several columns could say how sure the model was.", "outputs")
            found.sort(key=lambda group: not (group[1:] or group[0].suggests("probability")))
        elif len(usable) > len(_named(stated, "doubt")) == len(found) > 0:
            self.ask(f"{quoted(stated[0].name)} may describe the input, not the model.", "outputs")
        return found or [self._unnamed_output(usable)]

    def _unnamed_output(self, usable: list[Column]) -> Group:
        fractions = [column for column in usable if not column.is_whole]
        if worded := _named(self.labels, "confidence"):
            reason = "but a confidence must be a number. Write the words as 1, 2, 3 and so on."
            raise InputError(self.table.refusal(worded[0], 0, reason))
        if leaks := _named(self.measures, "needs truth"):
            return (leaks[0],)
        if not usable:
            names = listed(self.table.names)
            raise InputError(f"Scores need a confidence in each row, but the columns are {names}.")
        if len(fractions) != 1 or fractions[0].named:
            self.ask("No column is named like a confidence, a probability or a logit.", "outputs")
        return next((group for group, _ in self.groups.values()), ((fractions or usable)[0],))

    def reading(self, rows: RowChoice, group: Group) -> ScoresReading:
        given, table, first = self.given, self.table, group[0]
        if given.get("formula") not in (None, *formulas_for(len(group))):
            raise InputError(f"{given['formula']} cannot take {listed([c.name for c in group])}.")
        others = self.plain[0] if len(self.plain) == 1 and first not in self.plain[0] else ()
        stated = self.columns(given.get("likeliest", ()))
        likeliest = tuple(column.name for column in (stated if stated != group else ()) or others)
        judges = self._judges(group, bool(likeliest))
        kept = {key: given[key] for key in ("other_verdicts", "decimal", "anyway") if key in given}
        names, measure = (
            tuple(c.name for c in group),
            as_measure(given.get("measure", "probability")),
        )
        reading = ScoresReading(names, measure=measure, likeliest=likeliest, rows=rows, **kept)
        reading = replace(reading, **judges[0])
        try:
            reading, doubt = with_formula(reading, table, given)
            lower = measure == "entropy"
            if reading.formula in ("confidence", "score"):
                if measure != "probability":
                    raise InputError(f"The {measure} needs the classes' probabilities or logits.")
                lower = first.suggests("doubt", "lower") and not first.suggests("negated")
            reading = replace(reading, lower_is_surer=bool(given.get("lower_is_surer", lower)))
            if judges[1:] and not self.doubts and _disagree(reading, judges, table):
                problem = "Several columns could say which rows are right, and they disagree."
                differ = [key for key in JUDGES[1:] if len({j[key] for j in judges}) > 1]
                self.ask(problem, "truth", *differ)
            if not self.doubts and (doubt := doubt or next(doubts(reading, table, given), None)):
                self.doubts.append(doubt)
        except ChoiceError as error:
            self.ask(str(error), *error.choices)
        return reading

    def _judges(self, group: Group, has_classes: bool) -> list[dict[str, Any]]:
        """Each plausible way to tell right from wrong, the likeliest first."""
        given, owner = self.given, model_in(group[0].name)
        stated = {key: self.table.column(given[key]) for key in JUDGES if given.get(key, "") != ""}
        labels = [c for c in self.labels if c not in group and c not in stated.values()]

        def pick(keyword: str, columns: list[Column]) -> list[Column]:
            if keyword in given:
                return [stated[keyword]] if keyword in stated else []
            return [column for column in columns if model_in(column.name) == owner != ""] or columns

        sure = [column for column in _verdicts(self.table) if column in labels]
        flags = [c for c in _named(labels, "correct", "wrong") if _mostly(c, IS_YES | IS_RIGHT)]
        all_guesses = [c for c in _named(labels, "predicted") if c not in sure + flags]
        guesses = pick("predicted", all_guesses)
        labels = [column for column in labels if column not in sure + flags + all_guesses]
        unnamed = [column for column in labels if not column.named and not column.counts_rows]
        similar = [column for column in labels if any(_alike(column, one) for one in guesses)]
        roles = ["surely truth"], ["truth"], ["likely label", "correct", "label"]
        named = (_named(columns, *role) for columns in (similar, labels) for role in roles)
        truths = next(filter(None, named), unnamed[: len(group) > 1 or len(unnamed) == 2])
        truths = pick("truth", truths)
        ways: list[Any] = guesses or [None]
        if group[1:] and "predicted" not in given and model_in(getattr(ways[0], "name", "")):
            ways = [*ways, None]  # "human_prediction" need not be these outputs' own.
        if truths and not guesses and "predicted" not in given:
            # Beside "true label", a plain "label" is the prediction.
            others = [c for c in _named(labels, "truth", "response") + unnamed if c not in truths]
            others = [c for c in others if _alike(c, truths[0]) and not c.suggests("surely truth")]
            guesses = others if len(group) == 1 else []
            ways = guesses or [None, *others]
        pairs = list(product(truths, ways))
        pairs = [pair for pair in pairs if not pair[1] or _alike(*pair)] or pairs[:1]
        judges = [{"truth": truth, "predicted": guess} for truth, guess in pairs]
        shown = (judges or [{"predicted": next(iter(guesses), None)}])[0]
        predicts = (
            guesses or group[1:] or has_classes or not group[0].suggests("confidence", "doubt")
        )
        if chosen := stated.keys() & {"correct", "wrong"}:
            judges = [shown | {key: stated[key]} for key in chosen]
        elif not (judges and predicts and stated):
            flags = sure or pick("", flags)
            if len(all_guesses) > len(guesses):  # Of several models, a verdict must name its own.
                flags = [column for column in flags if model_in(column.name) == owner]
            kinds = [("wrong" if c.suggests("wrong") else "correct", c) for c in flags]
            flagged = [shown | {key: column} for key, column in kinds if key not in given]
            judges = flagged + (judges if not flagged or (predicts and not sure) else [])
        if not judges:
            shown = shown | {"truth": next(iter(similar), None)}
            problem = "No column is named like a true label or a verdict."
            self.ask(
                f"{problem} The labels may be a second file.", "truth", "correct", "wrong", "labels"
            )
        elif flags and not (truths or stated) and predicts and _is_target(flags[0], group[0]):
            problem = f"{quoted(flags[0].name)} may be the true label, or a verdict on the model."
            self.ask(problem, "truth", "correct", "wrong")
        elif not (guesses or flags or stated) and (
            truths[1:] or truths[0].name.lower() == "answer"
        ):
            self.ask(f"{quoted(truths[0].name)} may be the model's own answer.", "truth")
        return [{k: getattr(j.get(k), "name", "") for k in JUDGES} for j in judges or [shown]]


def _disagree(reading: ScoresReading, judges: list[dict[str, Any]], table: FileTable) -> bool:
    verdicts = set()
    for judge in judges[:MOST_READINGS]:
        with suppress(InputError):
            rows, _, right = replace(reading, **judge).apply(table)
            verdicts.add(np.where(rows.kept, right, 2).tobytes())
    return len(verdicts) > 1
