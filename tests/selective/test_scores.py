import re
from decimal import Decimal, localcontext

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from scipy.stats import binomtest, entropy
from sklearn.metrics import roc_auc_score

import selviz
from selviz import InputError, Scores
from selviz.selective.curve import inequality

BY_HAND = {
    "probability": lambda P: P.max(axis=1),
    "margin": lambda P: np.diff(np.sort(P, axis=1)[:, -2:]).ravel(),
    "entropy": lambda P: entropy(P, axis=1),
}


def outputs(seed, rows=3000, classes=4):
    """Logits, and labels drawn from their softmax."""
    random = np.random.default_rng(seed)
    Z = 4 * random.standard_normal((rows, classes))
    return Z, (Z + random.gumbel(size=Z.shape)).argmax(axis=1)


@pytest.mark.parametrize("measure", BY_HAND)
def test_the_measures_are_the_usual_ones_and_never_depend_on_the_truth(measure):
    Z, truth = outputs(0)
    P = softmax(Z / 2, axis=1)
    for make, given in ((Scores.from_probabilities, P), (Scores.from_logits, Z / 2)):
        scores = make(given, truth, measure=measure)
        assert scores.values == pytest.approx(BY_HAND[measure](P))
        assert (scores.correct == (Z.argmax(axis=1) == truth)).all()
        assert (make(given, truth[::-1], measure=measure).confidence == scores.confidence).all()


@pytest.mark.parametrize("measure", BY_HAND)
def test_large_logits_keep_the_order_of_exact_arithmetic(measure):
    Z = np.random.default_rng(1).standard_normal((24, 3)) * np.geomspace(1, 900, 24)[:, None]

    def exact(row):
        logits = sorted(map(Decimal, row))
        total = sum(powers := [z.exp() for z in logits])
        p = [power / total for power in powers]
        if measure == "entropy":
            log_total = total.ln()
            return sum(one * (z - log_total) for one, z in zip(p, logits, strict=True))
        return p[2] - p[1] * (measure == "margin")

    with localcontext(prec=900):
        order = sorted(range(24), key=lambda row: exact(Z[row].tolist()))
    scores = Scores.from_logits(Z, np.zeros(24), [0, 1, 2], measure)
    assert (np.diff(scores.confidence[order]) > 0).all()


def test_columns_find_their_classes_by_name_by_order_or_by_asking():
    P, pets = np.array([[0.9, 0.1], [0.2, 0.8]]), ["dog", "cat"]
    named = pd.DataFrame(P, columns=pets)
    for given, classes in ((named, None), (named, ["cat", "dog"]), (P, pets), (P[:, 0], None)):
        assert Scores.from_probabilities(given, pets, classes).correct.all()
    assert Scores.from_logits([[0, -np.inf], [-1, 2]], [False, True]).correct.all()
    three = np.eye(3)[:2]
    for given, truth in ((named.add_prefix("p_"), pets), (three, [1, 2]), (three, pets)):
        with pytest.raises(InputError, match="classes=model"):
            Scores.from_probabilities(given, truth)
    with pytest.raises(InputError, match="from_logits"):
        Scores.from_probabilities([[2, -1]], [0])
    with pytest.raises(InputError, match="not among the classes"):
        Scores.from_probabilities(P, ["0", "1"], [0, 1])


@pytest.mark.parametrize("measure", BY_HAND)
@pytest.mark.parametrize("kind", [np.float64, np.float32])
@pytest.mark.parametrize("decimals", [1, 3, 15])
def test_the_printed_rule_on_the_raw_column_selects_the_counted_rows(measure, kind, decimals):
    Z, truth = outputs(decimals)
    raw = BY_HAND[measure](softmax(Z, axis=1)).round(decimals).astype(kind)
    lower = measure == "entropy"
    curve = selviz.risk_coverage(Scores(-raw if lower else raw, Z.argmax(axis=1) == truth, lower))

    def selected(printed):
        sign, number = re.search(r"([≤≥]) ([^,]+)", printed).groups()
        return raw <= float(number) if sign == "≤" else raw >= float(number)

    for point in np.linspace(0, len(curve.accepted) - 1, 40).astype(int):
        rule = inequality(curve.shortest_threshold(point), lower)
        assert selected(rule).sum() == curve.accepted[point]
    certificate = curve.certify(0.1)
    assert selected(repr(certificate)).mean() == certificate.coverage
    assert (certificate.accepts(raw) == selected(certificate.rule)).all()


@pytest.mark.parametrize(
    ("accepted", "rejected", "shortest"),
    [
        (0.91234, 0.9071, 0.91),
        (0.3, 0.29, 0.3),
        (-1.4312, -1.52, -1.5),
        (0.2, -3, 0),
        (1234, 7, 1e3),
    ],
)
def test_the_threshold_is_the_shortest_that_will_do(accepted, rejected, shortest):
    assert selviz.risk_coverage([accepted, rejected], [1, 0]).shortest_threshold(0) == shortest


def test_a_backwards_ranking_is_neither_certified_nor_told_to_collect_rows():
    Z, truth = outputs(2)
    scores = Scores.from_logits(Z, truth, measure="entropy")
    backwards = selviz.risk_coverage(scores.values, scores.correct)
    with pytest.warns(UserWarning, match="worse than chance"):
        assert backwards.certify(0.5) is None
    assert backwards.rows_needed(0.3) is None
    certificate = selviz.risk_coverage(scores).certify(0.05)
    assert certificate.accepts(scores).mean() == certificate.coverage


def test_a_curves_numbers_match_a_search_of_every_threshold():
    confidence, luck = np.random.default_rng(3).random((2, 500)).round(2)
    correct = luck < confidence**0.3
    curve = selviz.risk_coverage(confidence, correct)
    taken = [correct[confidence >= level] for level in np.unique(confidence)]
    assert curve.auroc == pytest.approx(roc_auc_score(correct, confidence))
    for share in (0.002, 0.03, 0.1, 0.5, 1):
        fewest = min((rows for rows in taken if len(rows) >= share * 500), key=len)
        assert curve.risk_at(share) == pytest.approx(1 - fewest.mean())
        band = binomtest((~fewest).sum(), len(fewest)).proportion_ci(0.9)
        assert curve.risk_band(share, 0.9) == pytest.approx(band, abs=1e-9)
        most = max((len(rows) for rows in taken if (~rows).mean() <= share), default=0)
        assert curve.coverage_at(share) == most / 500
    assert selviz.risk_coverage([2, 1], [0, 1]).coverage_at(0.1) == 0


def test_the_summary_goes_into_latex():
    Z, truth = outputs(4)
    named = {measure: Scores.from_logits(Z, truth, measure=measure) for measure in BY_HAND}
    table = selviz.summary(named)
    assert table.loc["entropy", "AURC"] == selviz.risk_coverage(named["entropy"]).aurc
    assert "margin & 3000 &" in table.to_latex() and "%" not in table.to_latex()


def test_series_are_aligned_by_index_or_refused():
    Z, truth = outputs(5, 400)
    frame = pd.DataFrame({"sure": Z.max(axis=1), "right": Z.argmax(axis=1) == truth, "y": truth})
    named, aurc = (
        frame.rename(index="row {}".format),
        selviz.risk_coverage(*frame.values.T[:2]).aurc,
    )
    assert selviz.risk_coverage(named.sure.sort_values(), named.right).aurc == aurc
    turned = named[::-1]
    assert selviz.compare(named.sure, named.right, turned.sure, turned.right).interval == (0, 0)
    scores = Scores.from_logits(pd.DataFrame(Z, named.index), turned.y)
    assert (scores.correct == frame.right).all()
    assert list(Scores.from_logits(pd.DataFrame(Z), named.y).ids) == list(named.index)
    with pytest.raises(InputError, match="different indexes"):
        Scores.from_logits(pd.DataFrame(Z), frame.y[::-1])
    for sure, right in ((frame.sure.sort_values(), frame.right), (named.sure, frame.right)):
        with pytest.raises(InputError, match="different indexes"):
            selviz.risk_coverage(sure, right)
