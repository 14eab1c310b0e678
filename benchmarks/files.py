"""Reading files, and the risk-coverage curve of a model's scores."""

import io
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from mapie.metrics.uncertainty import auarc

from benchmarks.measure import Row, duration, medians, ratio, seconds
from selviz.files.points import read_points
from selviz.files.roles import read_scores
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


def saved(columns: dict[str, np.ndarray]) -> tuple[bytes]:
    options = pyarrow.csv.WriteOptions(include_header=False, quoting_style="none")
    pyarrow.csv.write_csv(pa.table(columns), rows := io.BytesIO(), options)
    return (",".join(columns).encode() + b"\n" + rows.getvalue(),)


def probabilities_csv(seed: int, classes: int) -> tuple[bytes]:
    random = np.random.default_rng(seed)
    shares = random.dirichlet(np.ones(classes), ROWS // classes).round(6)
    labels = random.integers(0, classes, len(shares))
    return saved({f"p{at}": column for at, column in enumerate(shares.T)} | {"label": labels})


def points_csv(seed: int, short: bool = True, prefix: str = "") -> tuple[bytes]:
    x, y, luck = np.random.default_rng(seed).random((3, ROWS))
    labels = (luck < x**0.2).astype(int)
    columns = (x.round(4), y.round(4), labels) if short else (x, y, np.where(labels, "cat", "dog"))
    return saved(dict(zip((prefix + "x", "y", "label"), columns, strict=True)))


def scores_csv(seed: int) -> tuple[bytes]:
    x, correct = scored(seed)
    labels = correct.astype(int)
    return saved({"truth": labels, "predicted": labels[::-1], "confidence": x})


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
    wide, narrow = (
        medians([read_scores], partial(probabilities_csv, classes=classes))[0]
        for classes in (1_000, 10)
    )
    yield Row(
        "reading 10^6 probabilities, as 1,000 rows of 1,000 classes",
        f"{duration(wide)}, {wide / narrow:.1f} times as long",
        f"100,000 rows of 10 classes, {duration(narrow)}",
    )
    (short,) = points_csv(0)
    clean = seconds(partial(read_points, short), 0.5)
    for kind, data in {
        "semicolons and decimal commas": short.replace(b",", b";").replace(b".", b","),
        "runs of spaces": short.replace(b",", b"   "),
        "a footer": short + b"Source: a simulation\n",
    }.items():
        taken = seconds(partial(read_points, data), 0.5)
        yield Row(
            f"reading 10^6 rows with {kind}",
            f"{duration(taken)}, {taken / clean:.1f} times as long",
            f"the clean file, {duration(clean)}",
            "at most 5",
            taken <= 5 * clean,
        )
    yield Row("refusing a LIBSVM index of 10^12", duration(seconds(refuse, 0.1)))


def refuse() -> None:
    with suppress(InputError):
        read_points(b"1 1:2 1000000000000:3\n")
