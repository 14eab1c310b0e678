from selviz.engine.engine import Engine
from selviz.views.context import WaitsForRelease


def too_slow(scene, context):
    raise WaitsForRelease


def test_the_truth_stays_in_sight_while_a_view_waits_but_only_if_it_was_shown():
    for page, shown in (("risk-coverage", ["truth"]), ("agreement", [])):
        engine = Engine()
        engine.state.page = page
        engine.renderer.render(engine.state)
        engine.renderer.draws[page] = too_slow
        for _ in range(2):
            board = engine.renderer.render(engine.state).board
            assert [layer.name for layer in board.layers] == shown
