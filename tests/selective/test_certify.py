import numpy as np
import pytest
from scipy.stats import binom

from selviz.files.roles import read_scores
from selviz.sample import InputError
from selviz.selective.certify import passes
from selviz.selective.curve import risk_coverage

LEVELS = np.linspace(1, 0, 400)
# The chance of error at each equally likely confidence level, surest first, for a 10% target.
POPULATIONS = {
    "just over the target everywhere": np.full(400, 0.1001),
    "rising": 0.4 * (1 - LEVELS),
    "crossing the target again and again": 0.1 - 0.09 * np.cos(40 * (1 - LEVELS)),
    "three big ties": np.array([0.02, 0.181, 0.11]),
}


@pytest.mark.parametrize("population", POPULATIONS)
def test_a_certificate_is_false_at_most_delta_of_the_time(population):
    error_rates, delta, trials = POPULATIONS[population], 0.2, 300
    true_risk = error_rates.cumsum() / np.arange(1, len(error_rates) + 1)
    random, false = np.random.default_rng(1), 0
    for _ in range(trials):
        level = random.integers(len(error_rates), size=1500)
        curve = risk_coverage(-level, random.random(1500) >= error_rates[level])
        if certificate := curve.certify(0.1, delta):
            false += true_risk[: 1 - int(certificate.threshold)][-1] > certificate.bound
    assert false <= delta * trials


@pytest.mark.parametrize(("rows", "risk", "delta"), [(60, 0.05, 0.05), (800, 0.1, 0.05)])
def test_the_exact_chance_of_passing_in_the_worst_case_is_at_most_delta(rows, risk, delta):
    """Every row is wrong with the target's probability; follow the law of the error count."""
    unpassed = np.ones(1)
    for accepted in range(1, rows + 1):
        unpassed = np.convolve(unpassed, [1 - risk, risk])
        errors = np.arange(accepted + 1)
        unpassed[passes(np.full(accepted + 1, accepted), errors, rows, risk, delta)] = 0
    assert delta / 3 < 1 - unpassed.sum() <= delta


@pytest.mark.parametrize(("risk", "fewest"), [(0.01, 299), (0.05, 59)])
def test_flawless_rows_certify_as_early_as_any_valid_method_can(risk, fewest):
    too_few, enough = (risk_coverage(np.arange(n), np.ones(n)) for n in (fewest - 1, fewest))
    assert too_few.certify(risk, 0.05) is None
    assert fewest <= too_few.rows_needed(risk, 0.05) <= fewest * 1.1
    assert enough.certify(risk, 0.05).coverage == 1


def test_a_certificate_describes_its_threshold():
    confidence, luck = np.random.default_rng(2).random((2, 4000)).round(2)
    correct = luck < confidence**0.3
    certificate = risk_coverage(confidence, correct).certify(0.1, 0.05)
    accepted = confidence >= certificate.threshold
    assert certificate.coverage == accepted.mean()
    assert certificate.risk == pytest.approx(1 - correct[accepted].mean())
    assert binom.cdf((~correct[accepted]).sum(), accepted.sum(), certificate.bound) < 0.05


def test_the_rows_needed_are_enough_and_half_of_them_are_not():
    def repeated(rows):
        return risk_coverage(np.ones(rows), np.arange(rows) % 25 != 24)

    needed = repeated(100).rows_needed(0.05)
    assert repeated(needed).certify(0.05) and not repeated(needed // 2).certify(0.05)
    assert repeated(100).rows_needed(0.04) is None


@pytest.mark.parametrize(("risk", "delta"), [(0, 0.05), (1, 0.05), (0.1, 0), (np.nan, 0.1), (5, 1)])
def test_the_goal_is_checked(risk, delta):
    with pytest.raises(InputError):
        risk_coverage([1], [1]).certify(risk, delta)


@pytest.mark.parametrize(("risk", "sgr"), [(0.01, 0.7177), (0.02, 0.8214), (0.05, 0.934)])
def test_coverage_on_cifar_is_at_least_that_of_sgr(real_files, risk, sgr):
    scores = read_scores(real_files / "scores_cifar10_densenet40.csv")
    assert risk_coverage(scores.confidence, scores.correct).certify(risk, 0.05).coverage >= sgr
