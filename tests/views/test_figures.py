import re
import shutil
import subprocess
from copy import deepcopy
from xml.etree import ElementTree

import numpy as np
import plotly.graph_objects as go
import pytest
import shapely
from PIL import Image
from sklearn.datasets import make_moons

import selviz
from selviz.experiments.catalogue import CATALOGUE
from selviz.figures.paper import WIDTHS
from selviz.figures.pictures import figures
from selviz.picture.palette import POSITIVE
from selviz.selective.strategies import SourceTest, controllable_curve
from selviz.selective.stream import stream
from selviz.steps import finish

WINDOW, TRUTH = (0, 0, 10, 10), selviz.Line(-1, 0.8, 1)
SOURCE = selviz.Uniform(WINDOW)
X = SOURCE.draw(14, seed=1)
SPACE = selviz.version_space(X, TRUTH.predict(X))
MOONS = make_moons(60, noise=0.2, random_state=0)
RUN = selviz.adaboost(*MOONS, 20, "stump")
TWO = selviz.TwoClasses(*(selviz.GaussianMixture([1], [(x, 0)], [np.eye(2)]) for x in (-1, 1)))
SURE, LUCK, NOISE = np.random.default_rng(0).random((3, 400))
CURVES = {f"model {n}": selviz.risk_coverage(SURE, SURE ** (n / 9) > LUCK) for n in range(1, 10)}
CURVE = CURVES["model 1"]
TRADEOFF = controllable_curve(SourceTest(SPACE, SPACE.typical(WINDOW), TRUTH, SOURCE))
RESULTS = {
    "space": SPACE,
    "no fit": selviz.version_space(*MOONS),
    "no points": selviz.version_space([], []),
    "regions": SPACE.regions(WINDOW),
    "line": TRUTH,
    "uniform": SOURCE,
    "arcs": selviz.TwoArcs(),
    "mixture": TWO.positive,
    "two classes": TWO,
    "Chow's rule": TWO.best_curve(),
    "Chow's rule at a cost": TWO.chow(0.2),
    "trade-off": TRADEOFF,
    "controllable": selviz.controllable(SPACE, SPACE.typical(WINDOW), TRUTH, SOURCE, 0.5),
    "stream": stream(X, TRUTH.predict(X)),
    "run": RUN,
    "history": RUN.history(*MOONS),
    "curve": CURVE,
    "one row": selviz.risk_coverage([1], [True]),
    "certificate": CURVE.certify(0.2, 0.05),
    "comparison": selviz.compare(SURE, SURE > LUCK, NOISE, SURE > LUCK),
    "points": selviz.read_points(b"x,y,label\n1,2,cat\n3,4,dog"),
    "scores": selviz.read_scores(b"confidence,correct\n0.9,1\n0.6,0"),
    "runs": {"stumps": RUN, "lines": selviz.adaboost(*MOONS, 5)},
}


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {programs}")


def output(*command, **more):
    return subprocess.run(command, check=True, capture_output=True, text=True, **more).stdout


@pytest.mark.parametrize("name", RESULTS)
def test_every_result_is_drawn_and_saved(name, tmp_path):
    figure = selviz.figure(RESULTS[name], WINDOW if name == "line" else None, width="column")
    assert isinstance(figure, go.Figure) and figure.data and len(repr(figure)) < 200
    figure.save(tmp_path / "figure.pdf")
    assert re.search(rb"/MediaBox \[ 0 0 234 ", (tmp_path / "figure.pdf").read_bytes())


def test_an_experiment_has_a_figure_for_each_chart():
    outcome = finish(next(one.steps for one in CATALOGUE.values() if one.steps)())
    last = outcome.charts[-1]
    for show in last.title, len(outcome.charts) - 1:
        figure = selviz.figure(outcome, show=show)
        assert np.array_equal(figure.data[0].y, last.series[0].y) and figure.to_matplotlib().axes


def test_curves_of_every_kind_are_drawn_where_their_numbers_are():
    curves = {"scores": CURVE, "best": TWO.best_curve(), "mixing": TRADEOFF}
    lines = selviz.figure(curves).to_matplotlib().axes[0].lines
    for line, curve in zip(lines, curves.values(), strict=True):
        often = curve.coverage > 0.1
        drawn = np.interp(curve.coverage[often], *line.get_data())
        assert drawn == pytest.approx(curve.risk[often], abs=1e-4)


def test_a_runs_vote_and_margins_are_its_own():
    (vote,) = selviz.figure(RUN, (-2, -1, 3, 2), show="vote").select_traces({"type": "heatmap"})
    rows, columns = np.random.default_rng(0).integers(len(vote.z), size=(2, 500))
    centres = np.column_stack([vote.x0 + vote.dx * columns, vote.y0 + vote.dy * rows])
    assert np.array_equal(np.sign(vote.z[rows, columns]), np.sign(RUN.vote(centres)))
    (margins,) = selviz.figure(RUN, show="margins").data
    assert margins.x[1:-1] == pytest.approx(np.sort(RUN.margins()), abs=1e-4)


def test_curves_and_regions_differ_in_grey(tmp_path):
    figure = selviz.figure(CURVES)
    assert len({trace.line.dash for trace in figure.data}) == len(CURVES)
    assert len({trace.line.color for trace in figure.data[:7]}) == 7
    drawn = selviz.figure(SPACE, WINDOW).to_matplotlib()
    drawn.savefig(tmp_path / "space.png", dpi=drawn.dpi)
    grey = np.asarray(Image.open(tmp_path / "space.png").convert("L"), dtype=int)[::-1]
    across, up = drawn.axes[0].transData.transform([(0.7, 7), (7, 2.5)]).astype(int).T
    assert np.ptp(grey[up, across]) > 30


@pytest.mark.parametrize(
    ("page", "view"),
    [
        ("scores", "curves"),
        ("scores", "operating"),
        ("risk-coverage", "best"),
        ("boosting", "vote"),
    ],
)
def test_the_apps_charts_have_nothing_baked_in_or_unexplained(page, view):
    picture = selviz.board(page=page, view=view).picture
    for title, make in figures(picture).items():
        figure = go.Figure(make(WIDTHS["column"]))
        lines = [one for one in figure.select_traces({"mode": "lines"}) if one.showlegend]
        assert not figure.layout.title.text and len({one.line.dash for one in lines}) == len(lines)
        assert all(one.showlegend for one in figure.data if "176,126,0" in str(one)), title
    if page == "scores":
        assert f"ideal ({lines[0].name})" in [one.name for one in lines]


def test_a_turned_chart_is_saved_turned():
    usual, turned = (
        selviz.figure(selviz.board(page="models", paper_axes=on), show=1) for on in (False, True)
    )
    assert turned.layout.xaxis.title.text == "risk"
    assert np.array_equal(turned.data[0].x, usual.data[0].y)


def test_stacked_bars_are_saved_end_to_end():
    figure = selviz.figure(selviz.board(page="scores", view="groups"))
    right, wrong, rejected = figure.to_matplotlib().axes[0].containers
    assert [bar.get_x() for bar in wrong] == [bar.get_width() for bar in right]
    assert np.allclose([bar.get_x() + bar.get_width() for bar in rejected], 1)


def test_the_small_boards_show_where_each_rule_says_plus():
    board = selviz.board(page="boosting", learner="stump", rounds=3)
    figure, run = selviz.figure(board, show=2), selviz.adaboost(board.X, board.y, 3, "stump")
    blue = [one for one in figure.data if (one.fillcolor or "").startswith(POSITIVE[:-2])]
    plus = shapely.union_all([shapely.Polygon(np.c_[one.x, one.y][:-1]) for one in blue])
    for place, rule in enumerate(run.rules):
        inside = shapely.contains_xy(plus, board.X / 10 + (1.1 * place, 0))
        assert np.array_equal(inside, rule.predict(board.X) > 0)
    texts = [text.get_text() for text in figure.to_matplotlib().axes[0].texts]
    assert texts[0] == f"{run.alphas[0]:.2f} h₁" and len(texts) == 3


def test_names_stay_text_and_changes_are_saved(tmp_path):
    name = r"<b>$\x$</b> 5% & <sup>2</sup> $5 or $10"
    figure = selviz.figure({name: TRADEOFF, "_hidden": TRADEOFF}).update_xaxes(range=(0.5, 1))
    drawn = deepcopy(figure.update_yaxes(title_text="errors")).to_matplotlib()
    assert (drawn.axes[0].get_xlim(), drawn.axes[0].get_ylabel()) == ((0.5, 1), "errors")
    assert [text.get_text() for text in drawn.legends[0].texts] == [
        name.replace("$", r"\$"),
        "_hidden",
    ]
    figure.save(tmp_path / "figure.svg")
    assert ElementTree.parse(tmp_path / "figure.svg").getroot().get("width") == "468pt"
    figure.save(tmp_path / "figure.png")
    assert Image.open(tmp_path / "figure.png").width == 6.5 * 300


def test_mathematics_is_set_in_names_from_python_but_not_from_files():
    (legend,) = selviz.figure({r"SVM, $\gamma < 2$": CURVE}, width=2).to_matplotlib().legends
    assert legend.texts[0].get_text().startswith(r"SVM, $\gamma < 2$ (AURC")
    drawn = selviz.figure(selviz.read_points(b"x,y,label\n1,2,$a$\n3,4,b")).to_matplotlib()
    assert r"\$a\$" in [text.get_text() for text in drawn.legends[0].texts]


@pytest.mark.filterwarnings("error")
def test_a_letter_is_taken_from_another_font_and_the_width_is_exact(tmp_path):
    # Of matplotlib's own fonts, only STIX has this kana.
    figure = selviz.figure({"の": CURVE}, width=3.3).update_xaxes(title_text="の $x$")
    figure.save(tmp_path / "figure.pdf")
    content = (tmp_path / "figure.pdf").read_bytes()
    assert b"/MediaBox [ 0 0 237.6 " in content and b"LastResort" not in content


@pytest.mark.parametrize("name", "xy")
def test_a_log_axis_shows_the_curve_and_its_band(name):
    figure = selviz.figure(CURVE, band=0.9)
    band, line = figure.data[:2]
    low, high = np.split(np.array(band.y), 2)
    assert (low <= np.add(line.y, 1e-8)).all() and (high[::-1] >= line.y).all()
    axes = figure.update_layout({f"{name}axis_type": "log"}).to_matplotlib().axes[0]
    least, most = getattr(axes, f"get_{name}lim")()
    assert 1e-6 < least < np.median(line[name]) < most < 3
    chosen = selviz.figure(CURVE).update_yaxes(type="log", range=(-3, 0))
    assert chosen.to_matplotlib().axes[0].get_ylim() == (0.001, 1)


@needs("pdflatex", "pdffonts")
def test_latex_takes_the_pdf_as_vectors_with_readable_type(tmp_path):
    selviz.figure(CURVES, width="column").save(tmp_path / "curves.pdf")
    selviz.figure(SPACE, width="column").save(tmp_path / "space.pdf")
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{graphicx}\pagestyle{empty}\begin{document}"
        r"\includegraphics{curves.pdf}\par\includegraphics{space.pdf}\end{document}"
    )
    output("pdflatex", "-halt-on-error", "paper.tex", cwd=tmp_path)
    paper = tmp_path / "paper.pdf"
    assert len(output("pdfimages", "-list", paper).splitlines()) == 2, "only the heading"
    assert "Type 3" not in output("pdffonts", paper)
    assert "model 9 (AURC" in output("pdftotext", paper, "-")
    words = ElementTree.fromstring(output("pdftohtml", "-xml", "-zoom", "1", "-stdout", paper))
    assert {font.get("size") for font in words.iter("fontspec")} == {"8"}


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: selviz.figure(X), "not ndarray"),
        (lambda: selviz.figure({}), "empty"),
        (lambda: selviz.figure({"a": CURVE, "b": RUN}), "'b' holds a Run"),
        (lambda: selviz.figure(RUN, show="votes"), "'error', 'vote', 'margins'"),
        (lambda: selviz.figure(CURVE, show="vote"), "has one figure"),
        (lambda: selviz.figure(CURVE, width=300), "2 to 20 inches"),
        (lambda: selviz.figure(RUN, band=True), "Only a curve of scores"),
        (lambda: selviz.figure(CURVE, band=95), "band's level"),
        (lambda: selviz.figure({"\U000f0000": CURVE}).save("never.pdf"), "print as boxes"),
        (lambda: selviz.figure(TRUTH), "give a window"),
        (lambda: selviz.figure(selviz.version_space(np.eye(3), [0, 1, 1]), WINDOW), "the plane"),
        (lambda: selviz.figure(CURVE).save("curve.eps"), r"\.pdf, \.svg or \.png"),
        (lambda: selviz.figure(CURVE).add_box(y=[1]).to_matplotlib(), "box trace"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_drawn_is_named(call, cause):
    with pytest.raises(selviz.InputError, match=cause):
        call()
