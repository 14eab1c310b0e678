import numpy as np
import pytest

from selviz.boosting import adaboost
from selviz.boosting.bounds import margin_error_bound, margin_error_product
from selviz.boosting.costs import MarginCost
from selviz.experiments import margin_guarantees as experiments
from selviz.experiments.coin_flips import coin_flip_edges
from selviz.sample import UNIT_WINDOW, InputError
from selviz.sources import Uniform, labelled
from selviz.steps import finish


@pytest.mark.parametrize("learner", ["line", "stump", "pivot"])
def test_equation_2_holds_in_every_round(learner):
    X, y = labelled(Uniform(UNIT_WINDOW), experiments.TARGETS["disc"], 40, seed=1)
    run, thetas = adaboost(X, y, 60, learner), np.array([0, 0.02, 0.05, 0.1, 0.3])
    rounds = np.arange(1, 61)
    measured = np.transpose([(run.margins(t) <= thetas[:, None]).mean(axis=1) for t in rounds])
    product = margin_error_product(run.errors, thetas)
    printed = margin_error_bound(np.minimum.accumulate(run.edges), thetas[:, None], rounds)
    assert (measured <= product).all()
    assert (product.clip(max=1) <= printed + 1e-12).all()


def test_a_trained_run_is_summarised_faithfully():
    X, y = labelled(Uniform(UNIT_WINDOW), experiments.TARGETS["disc"], 300, seed=4)
    margins, cost = adaboost(X, y, experiments.ROUNDS, "stump").margins(), MarginCost(10, 0.2)
    trained = finish(experiments.train_steps("disc", 300, seed=4))
    assert trained.margin_error(0.1) == pytest.approx((margins <= 0.1).mean())
    assert trained.mean_cost(cost) == pytest.approx(cost(margins).mean())
    assert 0 < trained.test_error < 0.15


def test_equation_1_is_informative_by_default_and_says_when_it_is_not():
    outcome = experiments.margin_bound(trials=2)
    for chart in outcome.charts:
        assert (chart["Test error"].y < chart["Margin bound, with constants"].y).all()
    assert outcome.tallies[0].count == 0
    assert "vacuous" not in outcome.notes[0]
    assert "vacuous" in experiments.margin_bound(m=300, trials=1).notes[0]


def test_more_voters_lower_the_cost_and_raise_the_penalty():
    _, chart = experiments.margin_costs().charts
    costs, bounds = chart["Mean cost"].y, chart["Bound on the error (ours)"].y
    assert chart["Test error"].y[0] < costs[-1] < costs[0]
    assert bounds.min() < min(bounds[0], bounds[-1])


def test_the_two_rates():
    penalties, bounds = experiments.convergence_rates().charts
    slopes = [np.diff(np.log(s.y))[-1] / np.diff(np.log(s.x))[-1] for s in penalties.series]
    assert slopes == pytest.approx([-0.5, -1], abs=0.06)
    tested, fast, slow = (
        bounds[n].y[-1]
        for n in ("Test error", "Fast rate (our constants)", "Slow rate (our constants)")
    )
    assert tested < fast < slow < 1


def test_lemma_1_succeeds_on_coin_flips_and_predicts_nothing():
    edges, errors = coin_flip_edges().charts
    assert (edges["Samples"].y >= 1 / (2 * edges["Samples"].x) - 1e-12).all()
    training, fresh = errors.series
    assert training.y[-1] == 0
    assert fresh.y[-1] == pytest.approx(0.5, abs=0.025)


def test_an_unknown_target_is_refused():
    with pytest.raises(InputError, match="target"):
        experiments.margin_costs(target="spiral")
