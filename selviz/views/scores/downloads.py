"""A model's curve and scores as files that carry its name, and Python that reads them back."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np

from selviz.files import csv_chunks
from selviz.picture import Download
from selviz.views.scores.models import Scored


def downloads(scored: Scored) -> list[Download]:
    return [
        Download("Curve (CSV)", _filename(scored, "curve"), partial(_curve_csv, scored)),
        Download("Scores (CSV)", _filename(scored, "scores"), partial(_scores_csv, scored)),
    ]


def reading_code(scored: Scored) -> str:
    """Python that makes `curve`."""
    return (
        "# Save the scores first, with Scores (CSV).\n"
        f'scores = selviz.read_scores("{_filename(scored, "scores")}")\n'
        "curve = selviz.risk_coverage(scores.confidence, scores.correct)\n"
    )


def point_code(scored: Scored) -> str:
    """Python that prints the readouts, given `curve` and `point`."""
    sign = "-" if scored.model.lower_is_surer else ""
    return (
        f'print("Threshold", {sign}curve.thresholds[point])\n'
        'print("Coverage", curve.coverage[point])\n'
        'print("Risk", curve.risk[point])\n'
    )


def _filename(scored: Scored, content: str) -> str:
    """Only the name's letters and digits are kept, so it is safe in a path and in Python."""
    name = re.sub(r"\W+", "-", scored.model.name)[:60].strip("-") or "model"
    return f"{name}-{content}.csv"


def _curve_csv(scored: Scored) -> Iterator[str]:
    curve, sign = scored.curve, -1 if scored.model.lower_is_surer else 1
    shares = {"coverage": curve.coverage, "risk": curve.risk}
    counts = {"accepted": curve.accepted, "errors": curve.errors}
    return csv_chunks({"threshold": sign * curve.thresholds} | shares | counts)


def _scores_csv(scored: Scored) -> Iterator[str]:
    model = scored.model
    sign, score = (-1, "uncertainty") if model.lower_is_surer else (1, "confidence")
    return csv_chunks({score: sign * model.confidence, "correct": model.correct.astype(np.int8)})
