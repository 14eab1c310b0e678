import sys
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog

from selviz.boosting import LEARNERS, adaboost, adaboost_steps, best_line
from selviz.boosting.best_margin import best_least_margin
from selviz.boosting.bounds import margin_error_product
from selviz.boosting.pivot import pivot_construction
from selviz.boosting.shading import vote_grids
from selviz.geometry.line import Line
from selviz.sample import InputError, Window
from selviz.steps import finish

XOR = [(0, 0), (1, 1), (0, 1), (1, 0)], [1, 1, -1, -1]
THREE = [(0, 0), (1, 0), (2, 0)], [1, -1, 1]
TEN = (
    [(1, 5), (2, 2), (5, 8), (7, 9), (8, 7), (3, 1), (4, 6), (6, 4), (9, 10), (10, 3)],
    [1] * 5 + [-1] * 5,
)


def six(values):
    return pytest.approx(values, abs=5e-7)


def noisy_disc(m, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.random((m, 2))
    return X, np.where((np.hypot(*(X - 0.5).T) < 0.35) ^ (rng.random(m) < 0.1), 1, -1)


def test_li_hangs_example():
    run = adaboost([(x, 0) for x in range(10)], [1, 1, 1, -1, -1, -1, 1, 1, 1, -1], 3, "stump")
    assert run.rules == (Line(-1, 0, 2.5), Line(-1, 0, 8.5), Line(1, 0, -5.5))
    assert run.errors == six([3 / 10, 3 / 14, 2 / 11])
    assert run.alphas == six([0.423649, 0.649641, 0.752039])


def test_schapires_ten_points():
    run = adaboost(*TEN, 3, "stump")
    assert run.errors == six([3 / 10, 3 / 14, 3 / 22])
    assert run.alphas[2] == six(0.922913)
    assert round(run.margins().min(), 4) == 0.0753


def test_the_losses_are_the_mean_exponential_loss():
    assert adaboost(*TEN, 3, "stump").losses == six([0.916515, 0.752140, 0.516230])
    X, y = noisy_disc(80)
    run = adaboost(X, y, 40)
    sums = (run.alphas[:, None] * [rule.predict(X) for rule in run.rules]).cumsum(axis=0)
    assert run.losses == pytest.approx(np.exp(-y * sums).mean(axis=1))


def test_frames_are_matched_by_name_and_index():
    X, y = noisy_disc(40)
    frame = pd.DataFrame(X, columns=["a", "b"], index=[f"row {i}" for i in range(40)])
    labels, swapped = pd.Series(y, frame.index), frame[["b", "a"]]
    run, plain = adaboost(frame, labels.sort_values(), 5), adaboost(X, y, 5)
    assert run.vote(swapped).tolist() == plain.vote(X).tolist()
    assert run.history(swapped, labels[::-1]).errors.tolist() == plain.history(X, y).errors.tolist()
    weights = pd.Series(plain.weights(), frame.index)
    assert best_line(frame, labels, weights[::-1]) == best_line(X, y, plain.weights())
    for line in (best_line(frame, labels), pivot_construction(frame, labels).line, *run.rules):
        assert line.predict(swapped).tolist() == line.predict(X).tolist()
    with pytest.raises(InputError, match="columns must be"):
        run.vote(frame.rename(columns={"a": "c"}))


def test_machine_learning_in_action_needs_the_constant():
    run = adaboost([(1, 2.1), (2, 1.1), (2, 1), (1.3, 1), (1, 1)], [1, 1, 1, -1, -1], 3, "stump")
    assert run.alphas == six([0.693147, 0.972955, 0.895880])
    assert run.rules[2] == Line(0, 0, 1)


def test_lins_homework(real_files):
    train, test = (np.loadtxt(real_files / f"lin_hw2_adaboost_{p}.dat") for p in ("train", "test"))
    run = adaboost(train[:, :2], train[:, 2], 300, "stump")
    assert run.errors.min() == six(0.178728)
    assert run.history(run.X, run.y).errors[[0, -1]] == six([0.24, 0])
    assert run.history(test[:, :2], test[:, 2]).errors[[0, -1]] == six([0.29, 0.132])
    assert best_least_margin(run.X, run.y, "stump") == six(1 / 13)


@pytest.mark.parametrize("learner", ["stump", "line"])
def test_a_perfect_rule_ends_the_run(learner):
    run = adaboost([(0, 0), (1, 1), (3, 0), (4, 1)], [1, 1, -1, -1], 50, learner)
    assert (run.errors.tolist(), run.alphas.tolist()) == ([0], [1])
    assert run.margins().tolist() == [1] * 4
    assert run.weights().tolist() == [0.25] * 4
    assert "no mistake" in run.reason


def test_a_late_perfect_rule_becomes_the_whole_vote():
    runs = (adaboost(TEN[0][:5], [1, 1, -1, -1, -1], 50, "pivot", seed) for seed in range(20))
    run = next(run for run in runs if run.stop == "perfect" and run.rounds > 1)
    assert run.margins().tolist() == [1] * 5
    assert run.margins(1).min() == -1
    *_, grid = vote_grids(run, Window(0, 0, 10, 10), 8, range(run.rounds + 1))
    assert set(grid.ravel()) == {-1, 1}


def test_no_stump_beats_chance_on_xor():
    run = adaboost(*XOR, 10, "stump")
    assert (run.rounds, run.stop) == (0, "chance")
    assert run.vote([(0.3, 0.2)]).tolist() == [0]
    assert adaboost(*XOR, 10).margins().min() > 0


@pytest.mark.parametrize("learner", LEARNERS)
def test_one_spot_with_both_labels_is_no_better_than_chance(learner):
    assert adaboost([(1, 2), (1, 2)], [1, -1], 5, learner).stop == "chance"
    assert adaboost([(1, 2)], [-1], 5, learner).stop == "perfect"


def test_five_thousand_rounds_on_three_points():
    run = adaboost(*THREE, 5000, "stump")
    assert run.rounds == 5000
    assert run.errors[-1] == six(0.190983)
    assert run.margins().min() == pytest.approx(1 / 3, abs=1e-3)


def test_weights_stay_positive_long_after_floats_would_underflow():
    run = adaboost(*TEN, 10_000, "stump")
    weights = run.weights(9_999)
    assert 0 < weights.min() < 1e-200
    assert weights[run.rules[-1].predict(run.X) != run.y].sum() == pytest.approx(run.errors[-1])


@pytest.mark.parametrize("learner", LEARNERS)
def test_each_round_obeys_the_textbook(learner):
    X, y = noisy_disc(60)
    run = adaboost(X, y, 140, learner)
    history, weights, tally = run.history(X, y), np.full(60, 1 / 60), 0
    for done, (rule, error, alpha) in enumerate(
        zip(run.rules, run.errors, run.alphas, strict=True)
    ):
        says = rule.predict(X)
        assert weights[says != y].sum() == pytest.approx(error, abs=1e-12)
        weights = weights * np.exp(-alpha * y * says)
        assert weights.sum() == pytest.approx(run.normalisers[done])
        weights /= weights.sum()
        tally = tally + alpha * says
        assert history.errors[done] == np.mean(y * tally <= 1e-12)
    assert run.weights() == pytest.approx(weights)
    assert run.margins() == pytest.approx(y * tally / run.alphas.sum(), abs=1e-11)
    assert history.least_margins[-1] == run.margins().min()
    assert (history.errors <= run.normalisers.cumprod()).all()


def test_a_followed_point_has_each_rounds_weight_and_margin():
    run = adaboost(*noisy_disc(30), 20)
    weights, margins = finish(run.follow_steps(7))
    assert weights == pytest.approx([run.weights(done)[7] for done in range(20)])
    assert margins.tolist() == [run.margins(done + 1)[7] for done in range(20)]


def test_the_pivot_learner_is_seeded_and_keeps_lemma_1():
    X, y = noisy_disc(40)
    run = adaboost(X, y, 60, "pivot", seed=3)
    assert run.edges.min() >= 1 / (4 * 40)
    assert run.rules[:20] == adaboost(X, y, 20, "pivot", seed=3).rules
    assert run.rules[0] != adaboost(X, y, 1, "pivot", seed=4).rules[0]


def test_a_run_keeps_its_own_copy_of_the_sample():
    X, y = noisy_disc(30)
    run = adaboost(X, y, 10)
    before = run.margins()
    X[:], y[:] = 0, 1
    assert (run.margins() == before).all()


def test_progress_only_rises():
    shares = list(adaboost_steps(*noisy_disc(50), 30))
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)


@pytest.mark.parametrize("learner", LEARNERS)
def test_the_shading_is_the_vote_at_each_pixels_centre(learner):
    run, stops = adaboost(*noisy_disc(50), 300, learner), [0, 1, 7, 300]
    centres = (np.arange(21) + 0.5) / 21
    pixels = [(-1 + 3 * x, 1.5 * y) for y in centres for x in centres]
    for stop, grid in zip(stops, vote_grids(run, Window(-1, 0, 2, 1.5), 21, stops), strict=True):
        assert grid.ravel() == pytest.approx(run.vote(pixels, stop), abs=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_the_best_least_margin_matches_a_program_over_every_line(seed):
    X, y = np.random.default_rng(seed).integers(0, 9, (12, 2)), noisy_disc(12, seed)[1]
    heights = [X @ (np.cos(turn), np.sin(turn)) for turn in np.linspace(0.001, 6.284, 2000)]
    sides = np.unique([row >= cut for row in heights for cut in row], axis=0)
    agree = np.where(sides, y, -y).T
    program = linprog(
        np.append(np.zeros(len(sides)), -1),
        A_ub=np.column_stack([-agree, np.ones(12)]),
        b_ub=np.zeros(12),
        A_eq=[np.append(np.ones(len(sides)), 0)],
        b_eq=[1],
    )
    assert best_least_margin(X, y) == best_least_margin(X, y, "pivot") == six(-program.fun)


def test_the_best_least_margin_at_its_extremes():
    assert best_least_margin(*XOR, "stump") == 0
    assert best_least_margin(*THREE) == six(1 / 3)
    assert best_least_margin([(0, 0), (1, 1)], [1, -1]) == six(1)
    with pytest.raises(InputError, match="300"):
        best_least_margin(*noisy_disc(301))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((*XOR, 10_001), "10,000"),
        ((*XOR, 2.5), "whole number"),
        ((*XOR, 5, "tree"), "line, stump, pivot"),
        ((*XOR, 5, "pivot", -1), "seed"),
        (([], [], 5), "at least one point"),
        (([(0, np.nan)], [1], 5), "NaN"),
        ((list(product(range(78), repeat=2)), [1, -1] * 3042, 5), "6,000"),
    ],
)
def test_bad_input_is_refused_by_name(arguments, cause):
    with pytest.raises(InputError, match=cause):
        adaboost(*arguments)


def test_a_point_on_a_rules_line_as_typed_is_negative():
    # In floats, 0.1 + 0.2 - 0.3 is above 0.
    run = replace(adaboost(*THREE, 1), rules=(Line(1, 1, -0.3),))
    assert run.vote([(0.1, 0.2), (0.1, 0.2000001), (0, 0)]).tolist() == [-1, 1, -1]
    assert run.vote([]).tolist() == []


def test_nothing_here_needs_scipy(monkeypatch):
    for name in [name for name in sys.modules if name.partition(".")[0] == "scipy"]:
        monkeypatch.setitem(sys.modules, name, None)
    run = adaboost(*noisy_disc(250), 5)
    assert margin_error_product(run.errors, 0) == pytest.approx(run.normalisers.cumprod())
    assert best_least_margin(*THREE) == six(1 / 3)


def test_later_labels_are_read_as_the_training_labels_were():
    run = adaboost([(0, 0), (1, 0)], [1, 2], 1)
    assert (run.classes, run.vote([(1, 0)]).tolist()) == ((1, 2), [1])
    assert run.history([(0, 0)], [1]).errors.tolist() == [0]
    assert finish(run.follow_steps(1))[1].tolist() == [1]
