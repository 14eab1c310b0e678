import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import bootstrap
from sklearn.metrics import roc_auc_score

import selviz
from benchmarks.populations import PAIRS, POPULATIONS, interval_coverage, paired_coverage
from selviz.selective.comparison import row_influence

tied_rows = st.lists(st.tuples(st.integers(-2, 2), st.booleans()), max_size=12)


@given(tied_rows)
def test_augrc_is_its_formula_in_the_auroc(rows):
    confidence, correct = map(np.array, zip(*rows, (0, True), (1, False), strict=True))
    r, auroc = 1 - correct.mean(), roc_auc_score(correct, confidence)
    expected = (1 - auroc) * r * (1 - r) + r**2 / 2
    assert selviz.risk_coverage(confidence, correct).augrc == pytest.approx(expected)


@pytest.mark.parametrize("decimals", [1, 9])
def test_a_rows_influence_is_what_leaving_it_out_changes(decimals):
    confidence, luck = np.random.default_rng(0).random((2, 600))
    confidence, correct = confidence.round(decimals), luck < 0.5 + 0.5 * confidence
    without = [
        selviz.risk_coverage(np.delete(confidence, row), np.delete(correct, row)).aurc
        for row in range(600)
    ]
    jackknife = 599 * (np.mean(without) - np.array(without))
    ours = row_influence(selviz.risk_coverage(confidence, correct), confidence, correct)
    assert ours - ours.mean() == pytest.approx(jackknife, abs=0.02)


def test_the_interval_is_close_to_a_bootstraps():
    rows = POPULATIONS["errors rise evenly"](np.random.default_rng(0), 5000)
    low, high = bootstrap(
        rows,
        lambda *sample: selviz.risk_coverage(*sample).aurc,
        paired=True,
        method="percentile",
        n_resamples=1000,
        rng=0,
    ).confidence_interval
    ours = selviz.risk_coverage(*rows).aurc_interval()
    assert ours == pytest.approx((low, high), abs=0.06 * (high - low))


@pytest.mark.parametrize(
    "name",
    [
        *("errors rise evenly", "errors rise evenly, five ties", "accurate, two decimals"),
        *("a perfect ranking", "perfect but for rare slips"),
    ],
)
def test_95_percent_intervals_hold_93_to_97_percent_of_the_time(name):
    assert 0.93 <= interval_coverage(POPULATIONS[name], trials=1500) <= 0.97


@pytest.mark.parametrize("name", ["equally good, one decimal", "one is blurred, two decimals"])
def test_so_do_the_intervals_of_a_difference(name):
    assert 0.93 <= paired_coverage(PAIRS[name], trials=1000) <= 0.97


def test_the_simulations_truth_is_the_known_area():
    rows = POPULATIONS["errors rise evenly"](np.random.default_rng(0), 1_000_000)
    low, high = selviz.risk_coverage(*rows).aurc_interval(0.999)
    assert low < 0.075 < high < low + 0.003


def test_a_difference_turns_round_with_the_models_and_is_none_against_itself():
    a, right_a, b, right_b = PAIRS["one is blurred, two decimals"](np.random.default_rng(0), 2000)
    forth, back = selviz.compare(a, right_a, b, right_b), selviz.compare(b, right_b, a, right_a)
    areas = selviz.risk_coverage(a, right_a).aurc, selviz.risk_coverage(b, right_b).aurc
    assert forth.difference == areas[0] - areas[1] == -back.difference
    assert forth.interval == pytest.approx(-np.array(back.interval[::-1]))
    assert forth.significant and "more than chance" in repr(forth)
    same = selviz.compare(a, right_a, 5 * a - 1, right_a.tolist())
    assert (same.difference, same.interval, same.significant) == (0, (0, 0), False)


def test_what_has_no_interval_says_why():
    rows = np.arange(100)
    with pytest.raises(selviz.InputError, match=r"too few errors.*have 9"):
        selviz.risk_coverage(rows, rows >= 9).aurc_interval()
    with pytest.raises(selviz.InputError, match="too few right answers"):
        selviz.risk_coverage(rows, rows < 0).aurc_interval()
    with pytest.raises(selviz.InputError, match="level"):
        selviz.risk_coverage(rows, rows >= 50).aurc_interval(95)
    with pytest.raises(selviz.InputError, match="too few errors"):
        selviz.compare(rows, rows >= 9, rows, rows >= 3)
    with pytest.raises(selviz.InputError, match="same rows, but have 100 and 99"):
        selviz.compare(rows, rows >= 50, rows[1:], rows[1:] >= 50)
