import numpy as np
import pytest
from scipy.optimize import linprog, minimize

from selviz.scene import Recipe, Scene
from selviz.scene.presets import opening_scene
from selviz.scene.sampling import new_sample
from selviz.views.context import RenderContext
from selviz.views.risk import VIEWS

SLIDER = "Mixing parameter"
# The middles of a fine grid of cells on the window, as (x, y, 1).
TICKS = (np.arange(700) + 0.5) / 70
GRID = np.stack([*np.meshgrid(TICKS, TICKS + 1e-4), np.ones((700, 700))]).reshape(3, -1)


def by_other_means(data):
    """On the grid: whether CSS answers, whether the widest line errs, and the distance from it."""
    rows = data.y[:, None] * np.column_stack([data.X, np.ones(len(data.y))])
    start = linprog([0, 0, 0], -rows, -np.ones(len(rows)), bounds=(None, None)).x
    fits = {"type": "ineq", "fun": lambda line: rows @ line - 1}
    widest = minimize(lambda line: line[:2] @ line[:2], start, constraints=fits, tol=1e-12).x
    through_pairs = np.cross(rows[:, None], rows).reshape(-1, 3)
    extreme = through_pairs[
        (through_pairs @ rows.T > -1e-9).all(axis=1) & through_pairs.any(axis=1)
    ]
    answered = np.abs(np.sign(extreme @ GRID).sum(axis=0)) == len(extreme)
    wrong = (widest @ GRID > 0) != (data.truth.predict(GRID[:2].T) > 0)
    return answered, wrong, np.abs(widest @ GRID)


def assert_shows(tab, chance, wrong):
    assert tab.number("Coverage") == pytest.approx(chance.mean(), abs=1e-3)
    assert tab.number("Risk") == pytest.approx((chance * wrong).sum() / chance.sum(), abs=1e-3)


def test_the_slider_and_the_rivals_show_the_right_numbers(tab):
    tab.open("risk-coverage")
    answered, wrong, distance = by_other_means(opening_scene("selective").data)
    assert tab.number("Risk") == 0
    for mixing in 0.37, 1:
        assert_shows(tab.slide(SLIDER, mixing), np.where(answered, 1, mixing), wrong)

    mouse, track = tab.page.mouse, tab.page.get_by_role("slider", name=SLIDER).bounding_box()
    middle = track["y"] + track["height"] / 2
    mouse.move(track["x"] + track["width"] - 8, middle)
    mouse.down()
    sent = len(tab.sent)
    mouse.move(track["x"] + track["width"] / 2, middle, steps=10)
    tab.page.wait_for_timeout(200)
    assert_shows(tab, np.where(answered, 1, 0.5), wrong)
    assert len(tab.sent) == sent
    mouse.up()

    tab.settle().view("Ways to reject")
    assert_shows(tab, answered | (distance > np.median(distance[~answered])), wrong)
    tab.view("Best point")
    assert tab.number("Risk") == 0.02
    tab.view("Many samples")
    assert tab.number("Crossed") <= 5


def test_the_truth_and_the_predictor_can_be_dragged(tab):

    def grips():
        handles = VIEWS["mixing"].draw(tab.scene(), RenderContext()).board.handles
        return [np.divide(handle.at, 10) for handle in handles]

    tab.open("risk-coverage").slide(SLIDER, 1)
    before = tab.scene().data.truth
    tab.drag(grips()[-1], np.add(grips()[-1], (0.2, 0)))
    data = tab.scene().data
    assert data.truth != before
    assert_shows(tab, np.ones(GRID.shape[1]), by_other_means(data)[1])

    tab.drag(grips()[0], (0.05, 0.5))
    wrong = (tab.scene().settings.predictor @ GRID > 0) != (data.truth.predict(GRID[:2].T) > 0)
    assert_shows(tab, np.ones(GRID.shape[1]), wrong)
    assert tab.slide(SLIDER, 0).number("Risk") > 0
    assert tab.press("Reset the predictor").number("Risk") == 0


def test_a_typed_ceiling_holds_for_all_four_ways(tab):
    scene = Scene(new_sample(Recipe("uniform", 500, 0), "lines")).with_settings(risk_view="best")
    tab.open("risk-coverage", scene).type("Type a risk ceiling", 0.0004)
    row = tab.page.get_by_role("row", name="Anywhere, by distance")
    assert row.locator("td").all_inner_texts()[1:] == ["0.9964", "0.00040"]
    tab.choose("Way shown on the board", "Disputed, by coin")
    assert (tab.number("Coverage"), tab.number("Risk")) == (0.9942, 0.0004)
    tab.slide("Risk ceiling", 0.001)
    assert row.locator("td").all_inner_texts()[2] == "0.0010"


def test_the_best_point_plays_to_the_end_of_its_slider(tab):
    scene = opening_scene("selective").with_settings(risk_view="best", risk_goal="coverage floor")
    tab.open("risk-coverage", scene.with_settings(coverage_floor=0.95))
    tab.page.get_by_role("button", name="Play").click()
    tab.page.get_by_role("button", name="Pause").wait_for()
    tab.page.get_by_role("button", name="Play").wait_for()
    assert tab.settle().number("Coverage") > 0.995


def test_the_curve_follows_a_drag_before_its_release(tab):
    risk_at_full_coverage = "document.querySelector('.sv-chart').data?.[0].y.at(-1)"
    before = tab.open("risk-coverage").page.wait_for_function(risk_at_full_coverage).json_value()
    truth = VIEWS["mixing"].draw(opening_scene("selective"), RenderContext()).board.handles[-1]
    across, up = np.divide(truth.at, 10)
    tab.page.mouse.move(*tab.spot(across, up))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.spot(across + 0.05, up), steps=5)
    tab.page.wait_for_function(f"Math.abs({risk_at_full_coverage} - {before}) > 0.005")
    tab.page.mouse.up()
