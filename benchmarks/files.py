"""Reading files, and the risk-coverage curve of a model's scores."""

import io
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np
import pandas as pd
from mapie.metrics.uncertainty import auarc

from benchmarks.measure import Row, duration, medians, ratio, seconds
from selviz.files import csv_text, read_points, read_scores
from selviz.sample import InputError
from selviz.selective.curve import risk_coverage

ROWS = 10**6


def rows() -> Iterator[Row]:
    yield from curves()
    yield from reading()


def scored(seed: int, decimals: int = 17) -> tuple[np.ndarray, np.ndarray]:
    confidence, luck = np.random.default_rng(seed).random((2, ROWS))
    return confidence.round(decimals), luck < confidence**0.2


def curves() -> Iterator[Row]:
    for ties, decimals in {"no ties": 17, "1,000 values": 3}.items():
        works = [lambda *given: risk_coverage(*given).aurc, lambda *given: auarc(*given[::-1])]
        ours, theirs = medians(works, partial(scored, decimals=decimals), 2)
        yield ratio(f"RC curve and AURC, 10^6 rows, {ties}", ours, "MAPIE's auarc", theirs, 4)
    curve = risk_coverage(*scored(0))
    yield Row("certify, 10^6 rows", duration(seconds(lambda: curve.certify(0.05), 0.3)))


def points_csv(seed: int, short: bool = True, prefix: str = "") -> tuple[bytes]:
    x, y, luck = np.random.default_rng(seed).random((3, ROWS))
    labels = (luck < x**0.2).astype(int)
    columns = (x.round(4), y.round(4), labels) if short else (x, y, np.where(labels, "cat", "dog"))
    return (csv_text(dict(zip((prefix + "x", "y", "label"), columns, strict=True))).encode(),)


def scores_csv(seed: int) -> tuple[bytes]:
    x, correct = scored(seed)
    labels = correct.astype(int)
    return (csv_text({"truth": labels, "predicted": labels[::-1], "confidence": x}).encode(),)


def reading() -> Iterator[Row]:
    for kind, read, inputs in [
        ("points to 4 decimals", read_points, points_csv),
        ("points to 17 digits", read_points, partial(points_csv, short=False)),
        ("with an accent in a name", read_points, partial(points_csv, prefix="é")),
        ("scores", read_scores, scores_csv),
    ]:
        ours, theirs = medians([read, lambda data: pd.read_csv(io.BytesIO(data))], inputs)
        yield Row(
            f"reading 10^6 rows of clean CSV, {kind}",
            f"{duration(ours)}, {ours / theirs:.2f} of its time",
            f"pandas.read_csv, {duration(theirs)}",
            "at most 1.5",
            ours <= 1.5 * theirs,
        )
    (short,) = points_csv(0)
    for kind, data in {
        "semicolons and decimal commas": short.replace(b",", b";").replace(b".", b","),
        "runs of spaces": short.replace(b",", b"   "),
        "a footer": short + b"Source: a simulation\n",
    }.items():
        taken = seconds(lambda data=data: read_points(data), 0.1)
        yield Row(f"reading 10^6 rows with {kind}", duration(taken))
    yield Row("refusing a LIBSVM index of 10^12", duration(seconds(refuse, 0.1)))


def refuse() -> None:
    with suppress(InputError):
        read_points(b"1 1:2 1000000000000:3\n")
