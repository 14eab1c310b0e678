"""Every public name keeps the conventions that docs/python.md promises."""

import doctest
import inspect
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name

import numpy as np
import pytest
import shapely

import selviz
from tests.views.test_figures import (
    CURVE,
    LUCK,
    MOONS,
    NOISE,
    RESULTS,
    RUN,
    SOURCE,
    SPACE,
    SURE,
    TRUTH,
    TWO,
    WINDOW,
    X,
)

DOCS = Path(__file__).parents[1] / "docs"
EXPORTED = {name: getattr(selviz, name) for name in selviz.__all__}
MAPPED = map(
    resolve_name, re.findall(r"`(selviz\.[\w.]+)`", (DOCS / "theory.md").read_text("utf-8"))
)
PUBLIC = EXPORTED | {
    f"{one.__module__}.{one.__name__}": one
    for one in MAPPED
    if inspect.isfunction(one) and "." not in one.__qualname__
}
GOOD = {
    "X": X,
    "y": TRUTH.predict(X),
    "Q": X,
    "window": WINDOW,
    "point": (1, 1),
    "label": 1,
    "space": SPACE,
    "source": SOURCE,
    "predictor": TRUTH,
    "truth": TRUTH,
    "result": CURVE,
    "confidence": SURE,
    "scores": selviz.Scores(SURE, SURE > LUCK),
    "values": SURE,
    "confidence_a": SURE,
    "confidence_b": NOISE,
    "fitted_model": RUN,
    **dict.fromkeys(["correct", "correct_a", "correct_b"], SURE > LUCK),
    "weights": [1],
    "means": [(0, 0)],
    "covariances": [np.eye(2)],
    "negative": TWO.negative,
    "positive": TWO.positive,
    "geometry": shapely.box(*WINDOW),
    "geometries": [shapely.box(*WINDOW)],
    **dict.fromkeys(["a", "b", "c", "m", "seed", "rounds", "count", "counts", "mistakes"], 2),
    **dict.fromkeys(["alpha", "risk", "delta", "coverage", "cost"], 0.2),
}
FILES = {
    selviz.read_points: b"x,y,label\n1,2,cat\n3,4,dog",
    selviz.read_scores: b"confidence,correct\n0.9,1\n0.6,0",
}
METHODS = [
    (SPACE, "predict predict_classes regions coverage edges typical members probe with_point"),
    (SPACE, "allowing extremes"),
    (TRUTH, "predict distance positive_side boundary"),
    (TWO, "draw sample mass masses contours posterior boundary curve chow"),
    (RUN, "vote margins weights history"),
    (CURVE, "certify aurc_interval ideal_risk risk_of_surest risk_at coverage_at risk_band"),
    (CURVE.certify(0.5), "accepts"),
    (RESULTS["Chow's rule"], "risk_at"),
]
# Constructing these checks little: `fit` does, and the rest of `Scores` comes from readers.
CALLS = [one for name, one in EXPORTED.items() if not re.search("Error|^S", name)] + [
    getattr(result, name) for result, names in METHODS for name in names.split()
]


@pytest.mark.parametrize("name", PUBLIC)
def test_its_docstring_gives_shapes_and_an_example_that_holds(name):
    public = PUBLIC[name]
    text, home = inspect.getdoc(public), vars(sys.modules[public.__module__])
    assert re.search(r">>> |^    \S.*\(|as in `", text, re.M)
    takes = set() if "Error" in name else set(inspect.signature(public).parameters)
    if takes & {"X", "confidence", "confidence_a", "means", "path"}:
        assert re.search(r"\([kmn],", text)
    names = home | {"np": np, "shapely": shapely}
    example = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.__qualname__)
def test_the_wrong_kind_of_argument_is_an_input_error(call):
    parameters, given = inspect.signature(call).parameters, GOOD | {"path": FILES.get(call)}
    needed = [name for name, one in parameters.items() if one.default is one.empty]
    needed += {
        selviz.risk_coverage: ["correct"],
        selviz.compare: ["confidence_b", "correct_b"],
    }.get(call, [])
    good = {name: given[name] for name in needed if name != "settings"}
    call(**good)
    for name in parameters:
        with pytest.raises(selviz.InputError):
            call(**good | {name: sys})
        for wrong in (len, "text", None, {"a": 1}, [1, 2, 3]):
            with suppress(selviz.InputError):
                call(**good | {name: wrong})


def test_results_have_short_reprs():
    more = selviz.board(), SPACE.probe((5, 5), WINDOW), selviz.best_line(*MOONS)
    for result in (*RESULTS.values(), *more):
        assert len(repr(result)) < 250 and not re.search(r"\n| at 0x", repr(result))


def test_the_manual_lists_every_name():
    page = (DOCS / "python.md").read_text("utf-8")
    assert [name for name in EXPORTED if not re.search(rf"`(selviz\.)?{name}\b", page)] == []


def test_the_board_and_the_figures_load_only_when_used():
    code = "import selviz, sys; assert 'board' in dir(selviz); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"anywidget", "matplotlib", "plotly", "selviz.engine", "selviz.views"}
