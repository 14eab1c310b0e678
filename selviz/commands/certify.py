"""Find the confidence threshold that answers most rows with a provably low risk.

Exits with 0 if there is one, 1 if nothing can be certified, and 2 if the file cannot be read or
can be read in several ways.
"""

import argparse
import json
from dataclasses import asdict
from typing import Any

from selviz.files import ChoiceError, read_scores
from selviz.sample import InputError, as_share
from selviz.selective.curve import risk_coverage
from selviz.views.scores import words

# Keywords of `read_scores` that take one text.
CHOICES = {
    "confidence": "the column of confidences",
    "score": "the column of P(positive class) or of a logit, which is surest at both ends",
    "correct": "the column that is 1 where the model was right",
    "wrong": "the column that is 1 where it was wrong",
    "truth": "the column of true labels",
    "predicted": "the column of predicted labels",
    "model": "the model, if a column names several",
    "sheet": "the sheet of a workbook",
    "decimal": "the decimal mark, . or ,",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a model's scores on held-out rows")
    parser.add_argument(
        "--risk", type=float, required=True, help="the share of answers that may be wrong, as 0.02"
    )
    parser.add_argument(
        "--delta", type=float, default=0.05, help="the chance of a false certificate; default 0.05"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    reading = parser.add_argument_group("how to read the file, where its names do not say")
    for keyword, meaning in CHOICES.items():
        reading.add_argument(f"--{keyword}", metavar="NAME", help=meaning)
    reading.add_argument(
        "--probabilities", nargs="+", metavar="NAME", help="the columns of class probabilities"
    )
    reading.add_argument(
        "--lower-is-surer", action=argparse.BooleanOptionalAction, help="as for an entropy"
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        report, lines = _certify(arguments)
    except InputError as error:
        choices = error.choices if isinstance(error, ChoiceError) else {}
        if arguments.json:
            print(json.dumps({"certified": False, "error": str(error), "choices": choices}))
        options = " or ".join(f"--{keyword.replace('_', '-')}" for keyword in choices)
        raise InputError(f"{error} Say which with {options}." if options else str(error)) from None
    print(json.dumps(report) if arguments.json else "\n".join(lines))
    return 0 if report["certified"] else 1


def _certify(arguments: argparse.Namespace) -> tuple[dict[str, Any], list[str]]:
    """The result for programs, and the same as lines of text."""
    risk = as_share(arguments.risk, "--risk", ends=False)
    delta = as_share(arguments.delta, "--delta", ends=False)
    given = {name: vars(arguments)[name] for name in (*CHOICES, "probabilities", "lower_is_surer")}
    scores = read_scores(arguments.file, **{k: v for k, v in given.items() if v is not None})
    curve = risk_coverage(scores.confidence, scores.correct)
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
    certificate = curve.certify(risk, delta)
    if certificate is None:
        needed = curve.rows_needed(risk, delta)
        return report | {"rows_needed": needed}, [words.shortfall(curve, risk, needed), *reading]
    promise = words.promise(certificate)
    threshold = 0.0 - certificate.threshold if scores.lower_is_surer else certificate.threshold
    report |= asdict(certificate) | {"certified": True, "threshold": threshold, "promise": promise}
    rule = words.rule(certificate.threshold, scores.lower_is_surer)
    seen = words.result(curve, certificate.coverage, certificate.risk)
    lines = [f"Answer when {scores.measure} {rule}", promise, certificate.assumption]
    return report, [*lines, f"On these {curve.rows:,} rows: {seen}", *reading]
