import csv
import io

import plotly.graph_objects as go
import pytest

from selviz.experiments.catalogue import CATALOGUE
from selviz.figures import pictures as figures
from selviz.picture import export, wire
from selviz.scene import Scene
from selviz.scene.settings import TABLE
from selviz.scene.settings.guarantees import knob_setting
from selviz.views.context import RenderContext, Unfinished
from selviz.views.guarantees import guarantee
from selviz.views.guarantees.terms import TERMS, terms_of


def show(**settings):
    return guarantee(Scene().with_settings(**settings), RenderContext())


def least(key):
    """The result's settings at the low end of every knob."""
    knobs = CATALOGUE[key].knobs
    return {"result": key} | {knob_setting(knob.keyword): knob.values[0] for knob in knobs}


def test_every_knob_has_a_setting_that_takes_all_its_values():
    for entry in CATALOGUE.values():
        for knob in entry.knobs:
            name = knob_setting(knob.keyword)
            assert TABLE[name].help
            for value in knob.values:
                scene = Scene().with_settings(result=entry.key, **{name: value})
                assert scene.settings.knob_values()[knob.keyword] == value


@pytest.mark.parametrize("key", CATALOGUE)
def test_each_result_paints_and_exports(key):
    scene = Scene().with_settings(**least(key))
    picture = guarantee(scene, RenderContext())
    assert picture.sentence.startswith(CATALOGUE[key].claim)
    assert wire.encode(wire.light_parts(picture, scene.settings))
    made = [go.Figure(make()) for make in figures.figures(picture).values()]
    assert len(made) == (2 if CATALOGUE[key].steps else 0)
    assert len(picture.readouts) <= 3


def test_terms_are_explained_where_they_are_used_and_each_is_used():
    assert {"Coverage Φ", "F", "|X|"} <= terms_of(CATALOGUE["finite-coverage"]).keys()
    assert "Cautious learner (CSS)" in terms_of(CATALOGUE["empty-target"])
    assert "Coverage Φ" not in terms_of(CATALOGUE["margin-bound"])
    assert len({term for entry in CATALOGUE.values() for term in terms_of(entry)}) == len(TERMS)


def test_a_value_that_the_result_does_not_offer_gives_way_to_its_default():
    settings = {"experiment_delta": 0.5, "experiment_m": 50}
    guarantee_values = Scene().with_settings(**settings).settings.knob_values()
    limit_values = Scene().with_settings(result="coverage-limit", **settings).settings.knob_values()
    assert guarantee_values == {"m": 50, "delta": 0.5, "class_size": 20}
    assert limit_values == {"m": 50, "delta": 0.05, "class_size": 20}


def test_the_bound_is_shown_or_called_vacuous():
    assert show().readouts[0].value == "0.831"
    assert show(experiment_class_size=200).readouts[0].value == "vacuous"


def test_the_script_prints_the_rate_on_screen(capsys):
    picture = show(result="coverage-limit", experiment_m=50, experiment_seed=3)
    exec(export.python_script(picture), {})
    event, _, rate = capsys.readouterr().out.splitlines()[0].rpartition(" ")
    tally = picture.readouts[1]
    assert (tally.label, tally.value) == (
        event,
        f"{float(rate) * 2000:,.0f} of 2,000",
    )


def test_the_download_holds_every_trial():
    rows = csv.DictReader(io.StringIO(show().downloads[0].text()))
    assert sum(row["series"] == "Measured" for row in rows) == 2000


def test_a_long_experiment_reports_progress_and_resumes():
    scene, context, shares = (
        Scene().with_settings(result="hull-growth"),
        RenderContext(deadline=0),
        [],
    )
    for _ in range(3):
        with pytest.raises(Unfinished) as work:
            guarantee(scene, context)
        shares.append(work.value.share)
    assert 0 < shares[0] < shares[1] < shares[2] < 1


@pytest.mark.parametrize("result", ["lower-envelope", "upper-envelope"])
def test_the_trade_offs_obey_the_axes_switch_and_old_links_keep_risk_across(result):
    for switch, across in ((None, "risk"), (True, "risk"), (False, "coverage")):
        layout = show(result=result, paper_axes=switch).panels[0].spec()["layout"]
        assert layout["xaxis"]["title"]["text"].startswith(across)
