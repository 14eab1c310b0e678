"""The finite constructions, against version spaces that are enumerated outright."""

from itertools import product
from math import comb

import numpy as np
import pytest
from scipy.stats import binom

from selviz.experiments import envelopes, singletons
from selviz.selective import bounds

TRIALS = 20_000


def every_sample(labels, masses, target, m):
    """(chance, coverage of CSS, worst consistent risk) of each ordered sample of m points."""
    wrong = labels != labels[target]
    for sample in product(range(len(masses)), repeat=m):
        fits = wrong[~wrong[:, sample].any(axis=1)]
        yield masses[list(sample)].prod(), masses[~fits.any(axis=0)].sum(), (fits @ masses).max()


def exactly(*problem):
    return np.array(list(every_sample(*problem))).T


def measured(outcome, chart=0):
    return outcome.charts[chart]["Measured"].y


def assert_mean(values, mean):
    assert values.mean() == pytest.approx(mean, abs=4 * values.std() / len(values) ** 0.5)


def assert_chance(tally, chance):
    low, high = tally.interval
    assert low <= chance <= high


def test_finite_coverage_matches_enumeration():
    labels = np.vstack([np.zeros(4), np.eye(3, 4)])
    chance, coverage, _ = exactly(labels, np.array([1, 1, 1, 3]) / 6, 0, 5)
    outcome = singletons.finite_coverage(m=5, class_size=4, trials=TRIALS)
    assert_mean(measured(outcome), chance @ coverage)


@pytest.mark.parametrize("class_size", [3, 4])
def test_coverage_limit_matches_enumeration_and_bites(class_size):
    mass = bounds.rare_mass(class_size, 5, 0.1)
    masses = np.array([*[mass / class_size] * class_size, 1 - mass])
    chance, coverage, _ = exactly(np.eye(class_size, class_size + 1), masses, 0, 5)
    bites = chance @ (coverage <= 1 - mass / 2 + 1e-12)
    outcome = singletons.coverage_limit(5, 0.1, class_size, TRIALS)
    assert bites >= 0.1
    assert_chance(outcome.tallies[0], bites)
    assert_mean(measured(outcome), chance @ coverage)


@pytest.mark.parametrize("class_size", [3, 5, 10, 100, 1000])
def test_coverage_limit_bites_often_enough_from_three_hypotheses(class_size):
    """The proof's own event, exactly: half the class or more unseen, the target among them."""
    for m, delta in product([5, 100, 10_000], [0.01, 0.25]):
        seen = np.arange(class_size // 2 + 1)
        hits = binom.pmf(seen, m, bounds.rare_mass(class_size, m, delta))
        assert hits @ (1 - 1 / class_size) ** seen >= delta
        assert class_size - seen.max() >= 2


def test_explicit_limit_holds_at_one_half_where_the_printed_zero_never_happens():
    outcome = singletons.explicit_coverage_limit(m=20, class_size=200)
    assert measured(outcome).min() > 0
    assert_chance(outcome.tallies[0], (1 - 1 / 200) ** 20)
    assert outcome.tallies[0].bound == 1 / 2


def test_empty_target_is_harder_only_for_small_samples():
    small = singletons.empty_target(m=80, class_size=101)
    assert_mean(measured(small), 1 - 0.99**80)
    assert np.quantile(measured(small), 0.95) < bounds.finite_coverage_limit(101, 80, 0.05)
    large = singletons.empty_target(m=500, class_size=101)
    assert measured(large).min() > bounds.finite_coverage_limit(101, 500, 0.05)


def test_consistent_risk_fails_as_often_as_its_bad_hypotheses_survive():
    risk = 1.01 * bounds.finite_risk_ceiling(20, 100, 0.05)
    chance = 1 - (1 - (1 - risk) ** 100) ** 10
    assert 0.01 < chance < 0.05
    assert_chance(envelopes.consistent_risk(trials=TRIALS).tallies[0], chance)


def test_lower_envelope_matches_enumeration():
    m, delta, mixing = 5, 0.5, 0.6
    risk = 1.01 * bounds.finite_risk_ceiling(3, m, delta / 2)
    coins = np.array(list(product((0, 1), repeat=2))).T
    masses = np.where(coins, risk, 1 - risk).prod(axis=0)
    chance, sure, worst = exactly(np.vstack([np.zeros(4), coins]), masses, 0, m)
    coverage = sure + mixing * (1 - sure)
    dots = envelopes.lower_envelope(m, delta, 3, mixing, TRIALS).charts[0]["One sample each"]
    assert_mean(dots.y, chance @ coverage)
    assert_mean(dots.x, chance @ (mixing * worst / coverage))


def test_upper_envelope_matches_the_law_of_unseen_points():
    v, m, mixing = 6, 30, 0.9
    mass = bounds.rare_mass(v, m, 0.05)
    chances = np.zeros(2)
    for unseen in range(v + 1):
        missed = comb(v, unseen) * sum(
            (-1) ** more * comb(v - unseen, more) * (1 - (unseen + more) * mass / v) ** m
            for more in range(v - unseen + 1)
        )
        coverage = 1 - (1 - mixing) * unseen * mass / v
        wrong = np.arange(unseen + 1)
        risk = mixing * wrong * mass / v / coverage
        for place, envelope in enumerate([bounds.upper_envelope, bounds.sharp_upper_envelope]):
            beyond = risk >= envelope(coverage, v, m, 0.05) - 1e-12
            chances[place] += missed * binom.pmf(wrong, unseen, 0.5) @ beyond
    assert chances.min() >= 0.05
    tallies = envelopes.upper_envelope(m, 0.05, v, mixing, TRIALS).tallies
    for tally, chance in zip(tallies, chances, strict=True):
        assert_chance(tally, chance)


def test_high_coverage_risk_meets_the_corrected_limit_and_never_the_printed_one():
    outcome = envelopes.high_coverage_risk(m=5, vc_dimension=100)
    assert outcome.tallies[0].rate == 1
    assert measured(outcome).max() < bounds.printed_risk_limit(100, 5, 0.05)


def test_a_vacuous_bound_says_so():
    assert "vacuous here" in singletons.finite_coverage(class_size=200).notes[0]
    assert "−0.4163" in singletons.finite_coverage(class_size=200).notes[0]
    assert "vacuous" in envelopes.lower_envelope(class_size=200).notes[0]
    assert "vacuous" in envelopes.upper_envelope(mixing=0).notes[0]
    assert not singletons.finite_coverage().notes


def test_the_upper_envelope_bites_exactly_delta_of_the_time_on_one_point():
    """The point goes unseen with chance 2 delta, and is then guessed wrongly half of the time."""
    _, sharp = envelopes.upper_envelope(vc_dimension=1, mixing=1, trials=TRIALS).tallies
    assert_chance(sharp, 0.05)
    assert sharp.verdict != "contradicted"


def test_a_bound_cut_off_at_zero_is_not_said_to_give_zero():
    assert bounds.printed_risk_limit(1, 100, 0.25) < 0
    outcome = envelopes.upper_envelope(delta=0.25, vc_dimension=1, mixing=1.0, trials=10)
    assert outcome.notes[0].endswith("gives 0 or less.")
