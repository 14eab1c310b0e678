"""Find the confidence threshold that answers most rows with a provably low risk.

Exits with 0 if there is one, 1 if nothing can be certified, 2 if the file cannot be read or can
be read in several ways, and 3 if selviz itself fails.
"""

import argparse
import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from selviz.arguments import as_share
from selviz.files.errors import ChoiceError
from selviz.files.roles import read_scores
from selviz.sample import InputError
from selviz.selective.curve import risk_coverage
from selviz.selective.scores import Scores
from selviz.views.scores import words

# The keywords of `read_scores`.
CHOICES = {
    "confidence": "the column of confidences",
    "score": "the column of P(positive class) or of a logit, which is surest at both ends",
    "probabilities": "the columns of class probabilities; p0..p9 is a range",
    "logits": "the columns of logits or log-probabilities",
    "shares": "the columns of class scores to divide by their sum",
    "measure": "of such columns: probability (the largest), margin or entropy",
    "lower_is_surer": "lower values are surer, as of an entropy",
    "positive": "the class that a lone probability is for",
    "correct": "the column that is 1 where the model was right",
    "wrong": "the column that is 1 where it was wrong",
    "other_verdicts": "what a third verdict, or no prediction, counts as: wrong, right or skip",
    "truth": "the column of true labels",
    "labels": "a second file with the true labels",
    "predicted": "the column of predicted labels",
    "model": "the model, if a column names several",
    "split": "the rows to use, such as test, if training rows are among them",
    "sheet": "the sheet of a workbook",
    "decimal": "the decimal mark, . or ,",
    "anyway": "use a reading that looks as if it cannot be right",
}
SWITCHES = "lower_is_surer", "anyway"


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    reading = parser.add_argument_group("how to read the file, where its names do not say")
    for keyword, meaning in CHOICES.items():
        kind: dict[str, Any] = {"metavar": "NAME"}
        if keyword in ("probabilities", "logits", "shares"):
            kind["nargs"] = "+"
        elif keyword in SWITCHES:
            kind = {"action": argparse.BooleanOptionalAction}
        reading.add_argument(_option(keyword), help=meaning, **kind)


def scores_of(file: Any, arguments: argparse.Namespace) -> Scores:
    """`read_scores`, with options in place of keywords in its questions."""
    given = {key: value for key in CHOICES if (value := vars(arguments)[key]) is not None}
    try:
        return read_scores(file, **given)
    except ChoiceError as error:
        asked, keywords = error.question, getattr(error.question, "asked", ())
        lines = [asked.text, "", *_aligned(asked.preview), ""] if asked else [str(error)]
        ways = error.choices | {key: ("FILE",) for key in ("labels", "anyway") if key in keywords}
        lines += ["Add one of these:", *(f"  {_way(*way)}" for way in ways.items())]
        raise ChoiceError("\n".join(lines), **error.choices) from None


def _aligned(columns: dict[str, list[str]]) -> list[str]:
    texts = [[" ".join(cell.split()) for cell in (name, *cells)] for name, cells in columns.items()]
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in texts]
    return ["  ".join(("", *row)).rstrip() for row in zip(*padded, strict=True)]


def _way(keyword: str, values: Sequence[Any]) -> str:
    """An option as it is typed, and what it says."""
    words = [f'"{value}"' if re.search(r"[^\w.-]", str(value)) else str(value) for value in values]
    shown = " | ".join(words[:20] + ["…"] * (len(words) > 20))
    typed = _option(keyword) if keyword in SWITCHES else f"{_option(keyword)} {shown}"
    return f"{typed:<28} ({CHOICES[keyword]})"


def _option(keyword: str) -> str:
    return "--" + keyword.replace("_", "-")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a model's scores on held-out rows")
    parser.add_argument(
        "--risk", type=float, required=True, help="the share of answers that may be wrong, as 0.02"
    )
    parser.add_argument(
        "--delta", type=float, default=0.05, help="the chance of a false certificate; default 0.05"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        report, lines = _certify(arguments)
    except InputError as error:
        choices = error.choices if isinstance(error, ChoiceError) else {}
        if arguments.json:
            print(json.dumps({"certified": False, "error": str(error), "choices": choices}))
        raise
    print(json.dumps(report) if arguments.json else "\n".join(lines))
    return 0 if report["certified"] else 1


def _certify(arguments: argparse.Namespace) -> tuple[dict[str, Any], list[str]]:
    """The result for programs, and the same as lines of text."""
    risk = as_share(arguments.risk, "--risk", ends=False)
    delta = as_share(arguments.delta, "--delta", ends=False)
    scores = scores_of(arguments.file, arguments)
    curve = risk_coverage(scores)
    report: dict[str, Any] = {
        "certified": False,
        "threshold": None,
        "lower_is_surer": scores.lower_is_surer,
        "measure": scores.measure,
        "bound": risk,
        "delta": delta,
        "rows": curve.rows,
        "columns": scores.notes,
        "left_out": scores.left_out,
    }
    reading = [f"{note}." for note in scores.notes]
    reading += [f"Left out: {rows}." for rows in scores.left_out]
    certificate = None if curve.is_backwards else curve.certify(risk, delta)
    if certificate is None:
        needed = curve.rows_needed(risk, delta)
        return report | {"rows_needed": needed}, [words.shortfall(curve, risk, needed), *reading]
    promise = words.promise(certificate)
    report |= asdict(certificate) | {"certified": True, "promise": promise}
    seen = words.result(curve, certificate.coverage, certificate.risk)
    lines = [f"Answer when {certificate.rule}", promise, certificate.assumption]
    return report, [*lines, f"On these {curve.rows:,} rows: {seen}", *reading]
