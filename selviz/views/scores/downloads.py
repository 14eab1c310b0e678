"""A model's curve and scores as files that carry its name, and Python that reads them back."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np

from selviz.files import csv_chunks
from selviz.picture import Download
from selviz.views.scores.models import Scored

# Python that prints the readouts, given `curve` and `point`.
POINT_CODE = (
    'print("Threshold", curve.shortest_threshold(point))\n'
    'print("Coverage", curve.coverage[point])\n'
    'print("Risk", curve.risk[point])\n'
)


def downloads(scored: Scored) -> list[Download]:
    return [
        Download("Curve (CSV)", filename(scored, "curve"), partial(_curve_csv, scored)),
        Download("Scores (CSV)", filename(scored, "scores"), partial(_scores_csv, scored)),
    ]


def reading_code(scored: Scored) -> str:
    """Python that makes `curve`."""
    lower = scored.model.lower_is_surer
    reading = f'confidence="{_score_column(scored)}", lower_is_surer={lower}'
    return (
        "# Save the scores first, with Scores (CSV).\n"
        f'scores = selviz.read_scores("{filename(scored, "scores")}", {reading})\n'
        "curve = selviz.risk_coverage(scores)\n"
    )


def filename(scored: Scored, content: str) -> str:
    """Only the name's letters and digits are kept, so it is safe in a path and in Python."""
    name = re.sub(r"\W+", "-", scored.model.name)[:60].strip("-") or "model"
    return f"{name}-{content}.csv"


def _curve_csv(scored: Scored) -> Iterator[str]:
    curve = scored.curve
    shares = {"coverage": curve.coverage, "risk": curve.risk}
    counts = {"accepted": curve.accepted, "errors": curve.errors}
    return csv_chunks({"threshold": curve.thresholds} | shares | counts)


def _score_column(scored: Scored) -> str:
    return "uncertainty" if scored.model.lower_is_surer else "confidence"


def _scores_csv(scored: Scored) -> Iterator[str]:
    model = scored.model
    return csv_chunks(
        {_score_column(scored): model.values, "correct": model.correct.astype(np.int8)}
    )
