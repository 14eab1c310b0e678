"""Which columns of a file of scores say how sure the model was, and which if it was right."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING

from selviz.files.cells import IS_YES
from selviz.files.errors import listed, question, quoted
from selviz.files.formats import File, read_table
from selviz.files.probabilities import probability_columns
from selviz.sample import InputError

if TYPE_CHECKING:
    from selviz.files.table import Column, FileTable

IS_RIGHT = {"correct": True, "right": True, "wrong": False, "incorrect": False, "error": False}


@dataclass(frozen=True)
class Roles:
    probabilities: Sequence[Column]
    # A confidence is taken as it is. A score may be high for one class and low for the other.
    confidence: Column | None = None
    score: Column | None = None
    correct: Column | None = None
    wrong: Column | None = None
    truth: Column | None = None
    predicted: Column | None = None

    def unused(self, table: FileTable) -> list[Column]:
        used = {*self.probabilities, *(getattr(self, role.name) for role in fields(self)[1:])}
        return [column for column in table.columns if column not in used and column.sampled_values]


def holds_scores(file: File) -> bool:
    """Whether a table is a model's outputs rather than points."""
    table = read_table(file)
    if {"x", "y"} <= {name.lower() for name in table.names}:
        return False
    measures = _measures(table.columns)
    judged = named(table.columns, "correct", "wrong", "predicted")
    scored = named(measures, "confidence", "doubt", "score", "predicted")
    alone = all(column in scored[:1] or column.distinct_values <= {"0", "1"} for column in measures)
    return bool((scored and (judged or alone)) or probability_columns(measures, [1]))


def named(columns: Sequence[Column], *roles: str) -> list[Column]:
    return [column for column in columns if column.suggests(*roles) and column.sampled_values]


def names_of(columns: Sequence[Column]) -> list[str]:
    return [column.name for column in columns]


def _measures(columns: Sequence[Column]) -> list[Column]:
    """Columns of numbers that are not ids, labels or verdicts."""

    def measures(column: Column) -> bool:
        if not column.is_whole:
            return column.is_numeric
        if not column.named:
            return (
                column.distinct_values <= {"0", "1"} and len(columns) > 20
            )  # Rounded probabilities.
        is_label = column.suggests("id", "split", "truth", "predicted", "correct", "wrong")
        return not is_label and (column.suggests("confidence") or not column.counts_rows)

    return list(filter(measures, columns))


def whole_distribution(table: FileTable, chosen: list[Column]) -> list[Column]:
    """One of three or more probabilities that sum to 1 stands for them all."""
    shares = probability_columns(_measures(table.columns)) if len(chosen) == 1 else []
    return shares if len(shares) > 2 and chosen[0] in shares else chosen


def label_columns(table: FileTable, roles: Roles) -> list[Column]:
    """The unused columns that could hold classes."""
    free = roles.unused(table)
    shares = set(probability_columns(_measures(free)))
    return [c for c in free if c not in shares and (c.is_whole or not c.is_numeric)]


def alike(one: Column, other: Column) -> bool:
    """Whether two columns seem to hold the same classes. True is 1, and -1 is 0."""
    ours, theirs = ({IS_YES.get(kind, kind) for kind in c.distinct_values} for c in (one, other))
    shared = max(len(ours & theirs), len(one.distinct_values & other.distinct_values))
    return 2 * shared >= max(len(ours), len(theirs))


def may_be_classes(column: Column) -> bool:
    unrelated = column.suggests("id", "split", "model", "confidence", "predicted")
    return not unrelated and not column.counts_rows


def is_verdict(column: Column) -> bool:
    return column.suggests("verdict") or column.distinct_values <= IS_RIGHT.keys()


def outcome_candidates(table: FileTable, given: Roles) -> list[tuple[str, Column]]:
    """Each keyword and column that could plausibly tell right from wrong, the likeliest first."""
    labels = label_columns(table, given)
    guesses = [given.predicted] if given.predicted else named(labels, "predicted")
    truths = named(labels, "truth") or named(labels, "likely label")
    flags = [] if given.predicted else _flags(labels, bool(guesses))
    if any(is_verdict(column) for _, column in flags):
        return flags
    if flags:
        # A name like "success" may mean something else, so it must agree with the labels.
        has_answers = guesses or truths[1:] or probability_columns(_measures(table.columns))
        return flags + [("truth", column) for column in truths if has_answers]
    truths += named(labels, "correct") if guesses and not truths else []
    truths = [c for c in truths if any(alike(c, guess) for guess in guesses)] or truths
    others = [column for column in labels if column not in truths and may_be_classes(column)]
    if sure := named(truths, "surely truth"):
        # Beside "true label", a plain "label" is the prediction if nothing else can be.
        rivals_count = guesses or given.probabilities or _probabilities(table, given)
        truths = sure + [column for column in truths if column not in sure and rivals_count]
    elif truths and not guesses and truths == named(truths, "answer"):
        problem = f"{quoted(truths[0].name)} could be the true answer or the model's own."
        raise question(problem, truth=names_of(truths + others))
    elif truths:
        truths += [c for c in others if alike(c, truths[0]) and len(c.classes[0]) > 1]
    elif (
        len(others) == 2
        and not others[0].named
        and others[0].distinct_values & others[1].distinct_values
    ):
        truths = others[:1]
    elif len(others) == 1 and (
        given.probabilities or probability_columns(_measures(table.columns))
    ):
        truths = others
    if not truths:
        options = names_of(others or given.unused(table))
        two_valued = [
            c for c in others if c.distinct_values <= {*IS_YES, *IS_RIGHT} and not given.predicted
        ]
        raise question(
            "No column's name says which rows are right.",
            truth=options or table.names,
            **dict.fromkeys(("correct", "wrong"), names_of(two_valued)),
        )
    return [("truth", column) for column in truths]


def _flags(labels: list[Column], has_prediction: bool) -> list[tuple[str, Column]]:
    """Columns of verdicts. Beside a prediction, a "correct" that holds classes is the truth."""
    free = [column for column in labels if not column.suggests("truth", "predicted")]
    two_valued = [column for column in free if column.distinct_values <= {*IS_YES, *IS_RIGHT}]
    wrong = named(two_valued, "wrong")
    correct = [
        c for c in named(two_valued if has_prediction else free, "correct") if c not in wrong
    ]
    correct = correct or [column for column in free if column.distinct_values <= IS_RIGHT.keys()]
    return [("correct", c) for c in correct] or [("wrong", c) for c in wrong]


def with_prediction(table: FileTable, roles: Roles) -> Roles:
    """The roles, with what the truth is compared with: a predicted label, or probabilities."""
    if not roles.truth or roles.predicted or roles.correct or roles.wrong:
        return roles
    labels = label_columns(table, roles)
    similar = [column for column in labels if alike(column, roles.truth)]
    if guesses := named(similar, "predicted") or named(labels, "predicted"):
        if len(guesses) > 1:
            raise question("Several columns could be the prediction.", predicted=names_of(guesses))
        return replace(roles, predicted=guesses[0])
    if roles.probabilities:
        return roles
    similar = [c for c in similar if may_be_classes(c) and not c.suggests("surely truth")]
    shares = _probabilities(table, roles)
    if len(shares) == 1:
        # One probability may be that of a class, or the confidence of a label beside it.
        two_classes = len(roles.truth.distinct_values) <= 2 and _has_both_halves(shares[0])
        similar = named(similar, "truth", "likely label") if two_classes else similar
        if len(roles.truth.distinct_values) == 2 and not (two_classes or similar):
            raise question(
                f"{quoted(shares[0].name)} is never below 0.5, so it may be the confidence of a "
                "prediction and not the probability of one class.",
                truth=names_of([column for column in labels if may_be_classes(column)]),
                probabilities=names_of(shares),
            )
    if shares and (len(shares) > 1 or not similar):
        return replace(roles, probabilities=shares)
    if len(similar) == 1 and (similar[0].suggests("truth") or not similar[0].named):
        return replace(roles, predicted=similar[0])
    if similar:
        problem = "No column is named like a prediction."
        lone = names_of(shares) if len(roles.truth.distinct_values) <= 2 else []
        raise question(problem, predicted=names_of(similar), probabilities=lone)
    raise InputError(
        "Scores need a predicted label, probabilities that sum to 1, or columns named like "
        f"“logit_cat” in each row, but the columns are {listed(table.names)}."
    )


def _probabilities(table: FileTable, roles: Roles) -> list[Column]:
    """A column for each class, or the one score of two classes."""
    measures = _measures(roles.unused(table))
    if found := probability_columns(measures):
        return found
    scores = named(measures, "score", "predicted")
    scores = [column for column in scores if not column.suggests("confidence", "doubt")]
    if len(scores) > 1 and roles.truth and len(roles.truth.distinct_values) <= 2:
        raise question("Several columns could be the probability.", probabilities=names_of(scores))
    return scores if len(scores) == 1 else []


def _has_both_halves(column: Column) -> bool:
    """The confidence of one of two classes is never below a half."""
    numbers = column.sampled_numbers
    return column.suggests("logit") or bool(((numbers < 0.5) | (numbers > 1)).any())


def confidence_candidates(table: FileTable, roles: Roles) -> list[Roles]:
    """The roles with each column, or set of them, that could say how sure the model was."""
    if roles.probabilities or roles.confidence or roles.score:
        return [roles]
    measures = _measures(roles.unused(table))
    stated, shares = named(measures, "confidence", "doubt"), probability_columns(measures)
    if shares and stated in ([], shares):
        return [replace(roles, probabilities=shares)]
    scores = named(measures, "score")
    plain = named(scores, "plain score")
    if not plain:  # A name like "blur score" proves nothing.
        scores += [column for column in measures if not column.is_whole and column not in scores]
    if stated and not named(stated, "surely confidence"):
        if shares:
            problem = "Several columns could be the confidence."
            raise question(problem, score=names_of(stated), probabilities=names_of(shares))
        stated += plain
    if found := stated or scores:
        return [replace(roles, score=column) for column in found]
    if measures:
        raise question("No column is named like a confidence.", confidence=names_of(measures))
    raise InputError(
        f"Scores need a confidence in each row, but the columns are {listed(table.names)}."
    )
