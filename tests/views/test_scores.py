import re
from dataclasses import replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from sklearn.datasets import load_digits

import selviz
from selviz.figures import pictures as figures
from selviz.picture import export, wire
from selviz.picture.hiding import withheld
from selviz.picture.numbers import format_fraction
from selviz.scene import Data, Scene, stored
from selviz.scene.data import Model
from selviz.scene.links import link, read_link
from selviz.scene.presets import opening_scene
from selviz.scene.scores import with_scores
from selviz.selective.curve import risk_coverage
from selviz.selective.operating import MODELS
from selviz.views.context import RenderContext
from selviz.views.scores import VIEWS
from selviz.views.scores.builtin import digits_file, digits_models
from selviz.views.scores.chart import curves_chart
from selviz.views.scores.examples import JUST_REJECTED, SUREST_MISTAKES
from selviz.views.scores.fit_digits import fitted
from selviz.views.scores.operating import BEST_POINTS, best_points


def model(confidence, correct, name="mine", **more):
    return Model(name, np.array(confidence, dtype=float), np.array(correct, dtype=bool), **more)


def show(view, *models, **settings):
    scene = Scene(Data(models=models)).with_settings(**settings)
    return VIEWS[view].draw(scene, RenderContext())


def readouts(picture):
    shown = picture.slider.now.readouts if picture.slider else picture.readouts
    return {readout.label: readout.value for readout in shown}


FIVE = model([0.95, 0.9, 0.8, 0.7, 0.6], [1, 0, 1, 1, 0])
ENTROPY = model(-np.arange(400) / 7, np.arange(400) < 300, lower_is_surer=True)
SCREENS = [
    ("curves", {}),
    ("certify", {}),
    *(
        ("operating", {"risk_goal": goal})
        for goal in ("reject cost", "risk ceiling", "coverage floor")
    ),
]
AWKWARD = [model([1], [1]), model([1], [0]), model([2, 2], [1, 0], "<b>$x$</b>" * 20), FIVE]


@pytest.mark.parametrize(("view", "settings"), SCREENS)
def test_awkward_models_can_be_painted_and_exported(view, settings):
    for chosen in (0, 1, 2, 100):
        picture = show(view, *AWKWARD, scores_model=chosen, **settings)
        sent = wire.encode(wire.light_parts(picture, Scene().settings))
        assert b"Threshold" in sent
    (make,) = figures.figures(picture).values()
    assert "<b>" not in go.Figure(make()).data[4].name


@pytest.mark.parametrize("models", [(), (ENTROPY,)])
@pytest.mark.parametrize(("view", "settings"), SCREENS)
def test_the_code_prints_the_numbers_shown(view, settings, models, tmp_path, monkeypatch, capsys):
    picture = show(view, *models, **settings)
    monkeypatch.chdir(tmp_path)
    for download in picture.downloads:
        (tmp_path / download.filename).write_text("".join(download.text()))
    exec(export.python_script(picture), {})
    printed = dict(line.rsplit(" ", 1) for line in capsys.readouterr().out.splitlines())
    shown = readouts(picture)
    assert shown["Threshold"] == ("≤ " if models else "≥ ") + printed.pop("Threshold").removesuffix(
        ".0"
    )
    assert printed.keys() >= {"Coverage", "Risk"}
    for label, value in printed.items():
        assert shown[label] == format_fraction(float(value))


def test_the_example_is_called_simulated_and_only_the_example():
    assert "simulated" in show("curves").notices[0].text
    assert not any("simulated" in notice.text for notice in show("curves", FIVE).notices)


@pytest.mark.parametrize(
    ("settings", "threshold"),
    [
        ({"risk_goal": "reject cost", "reject_cost": 0.2}, "≥ 0.95"),
        ({"risk_goal": "reject cost", "reject_cost": 0.5}, "≥ 0.7"),
        ({"risk_goal": "risk ceiling", "risk_ceiling": 0.3}, "≥ 0.7"),
        ({"risk_goal": "coverage floor", "coverage_floor": 0.9}, "≥ 0.6"),
    ],
)
def test_operating_points(settings, threshold):
    assert readouts(show("operating", FIVE, **settings))["Threshold"] == threshold


@pytest.mark.parametrize("value", [0.0, 1.0])
@pytest.mark.parametrize("goal", ["reject cost", "risk ceiling", "coverage floor"])
def test_the_ends_of_each_slider(goal, value):
    picture = show("operating", FIVE, risk_goal=goal, **{goal.replace(" ", "_"): value})
    assert readouts(picture)["Coverage"] == ("1.000" if value else "0.200")


def test_rejecting_everything_is_chosen_when_it_is_cheapest():
    shown = readouts(
        show("operating", model([1, 1], [1, 0]), risk_goal="reject cost", reject_cost=0.1)
    )
    assert (shown["Coverage"], shown["Cost"]) == ("0.000", "0.100")


def test_too_few_rows_are_told_how_many_it_would_take():
    verdict = show("certify", model([1] * 10, [1] * 10), target_risk=0.05).notices[0]
    assert verdict.alert and re.search("from 10 rows.*roughly 59", verdict.text)


def test_a_large_curve_is_thinned_onto_itself():
    confidence, luck = np.random.default_rng(0).random((2, 100_000))
    curve = risk_coverage(confidence, luck < confidence)
    drawn = curves_chart([("model", curve)], 0).traces[0]
    assert len(drawn["x"]) < 1200
    assert drawn["y"] == pytest.approx(np.interp(drawn["x"], curve.coverage, curve.risk), abs=1e-6)


def tables(picture):
    return {panel.title: panel.columns for panel in picture.panels[1:]}


def words(picture):
    return " ".join(notice.text for notice in picture.notices)


def noisy(seed, name="mine", rows=2000, **more):
    confidence, luck = np.random.default_rng(seed).random((2, rows))
    return model(confidence, luck < 0.7 + 0.3 * confidence, name, **more)


def test_the_shipped_digits_are_what_a_refit_gives():
    shipped, refit = digits_file(), fitted()
    assert shipped.keys() == refit.keys()
    for name in ("images", "labels", "names", "answers"):
        assert (shipped[name] == refit[name]).all(), name
    assert shipped["confidences"] == pytest.approx(refit["confidences"], abs=2e-6)


def test_the_page_opens_on_digits_by_a_short_link_and_old_links_keep_the_simulated_pair():
    address = link("http://localhost:8501", "scores", opening_scene("scores"))
    opened = VIEWS["curves"].draw(read_link(address.partition("=")[2])[1], RenderContext())
    assert len(address) < 300 and "Alpaydin" in words(opened)
    assert "Answering the surest 90% cuts errors from 4.8% to 1.3%." in opened.sentence
    assert list(tables(show("curves")).values())[-1]["AURC"] == ["0.031", "0.057"]


def test_the_surest_mistake_is_a_real_digit_with_its_label():
    shown = tables(show("curves", scores_example="digits"))[SUREST_MISTAKES]
    images, labels = load_digits(return_X_y=True)
    (row,) = np.flatnonzero((images == [int(ink, 17) for ink in shown["picture"][0]]).all(axis=1))
    first = digits_models()[0]
    answer = first.other_columns["answer"][np.argmax(first.confidence * ~first.correct)]
    assert shown["caption"][0] == f"says {answer}\nit is {labels[row]}"


def test_a_files_examples_show_its_other_columns_and_the_rows_left_out_but_no_parsers_notes():
    columns = {"Score": ["a", "b\n<i>", "c", "d", "e" * 999]}
    said = {"notes": ("Confidence is “p”",), "left_out": ("1 row with no value",)}
    mine = model(FIVE.confidence, FIVE.correct, other_columns=columns, **said)
    for view, settings in SCREENS:
        shown = words(show(view, mine, **settings))
        assert "Left out: 1 row with no value." in shown and "Confidence is" not in shown
    shown = tables(show("curves", mine, scores_coverage=0.4))
    assert shown[JUST_REJECTED]["Score"] == ["0.8", "0.7", "0.6"]
    assert shown[JUST_REJECTED]["Outcome"] == ["right", "right", "wrong"]
    first, long = shown[SUREST_MISTAKES]["“Score”"]
    assert (first, len(long)) == ("b <i>", 400)
    assert tables(show("curves", FIVE, scores_coverage=1))[JUST_REJECTED]["Row read"] == []


@pytest.mark.parametrize(
    ("share", "sentence"),
    [
        (0.2, "Answering the surest 20% cuts errors from 40% to 0%."),
        (0.4, "Answering the surest 40% raises errors from 40% to 50%."),
        (1, "Answering every row leaves errors at 40%."),
    ],
)
def test_the_result_in_words(share, sentence):
    assert show("curves", FIVE, scores_coverage=share).sentence.endswith(sentence)


def test_too_few_errors_get_no_interval():
    assert show("curves", FIVE).panels[-1].columns["95% interval"] == ["too few errors"]


def test_models_are_compared_only_once_their_rows_are_known_to_be_the_same():
    a, b = noisy(0, "a"), noisy(1, "b")
    expected = selviz.compare(b.confidence, b.correct, a.confidence, a.correct).difference
    verdict = f"by {expected:+.2g} (95%".replace("-", "−")
    unknown = show("curves", a, b)
    assert "chance" not in words(unknown)
    confirmed = unknown.notices[-1].actions[0].edit(Scene(Data(models=(a, b))))
    assert verdict in words(VIEWS["curves"].draw(confirmed, RenderContext()))
    same_rows = confirmed.settings.scores_same_rows
    assert "chance" not in words(show("curves", a, noisy(2), scores_same_rows=same_rows))
    counter = {"other_columns": {"": list(map(str, range(2000)))}}
    assert "chance" not in words(show("curves", noisy(0, **counter), noisy(1, **counter)))
    assert not show("curves", a, noisy(1, rows=1999)).notices


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("decimals", [1, 2, 9])
def test_the_best_points_are_those_of_a_search_of_the_whole_curve(name, decimals):
    goals = [MODELS[name](value) for value in np.linspace(0, 1, 101).round(2)]
    for seed in range(5):
        rows = noisy(seed, rows=300)
        curve = risk_coverage(rows.confidence.round(decimals), rows.correct)
        for goal, found in zip(goals, best_points(curve, goals), strict=True):
            best = goal.best(curve.coverage, curve.risk)
            none_is_cheaper = name == "reject cost" and best.risk > goal.cost
            assert found == (None if none_is_cheaper else best)


def test_the_table_of_best_points_follows_the_slider():
    frame = show("operating", FIVE, ENTROPY, risk_goal="coverage floor").slider.frames[60]
    exact = show("operating", FIVE, ENTROPY, risk_goal="coverage floor", coverage_floor=frame.value)
    assert frame.tables[BEST_POINTS] == tables(exact)[BEST_POINTS]
    assert frame.tables[BEST_POINTS]["Coverage"] == ["0.800", "0.750"]


def test_with_nothing_answered_there_is_no_risk():
    wrong = model([1, 1], [1, 0])
    assert readouts(show("operating", wrong))["Risk"] == "–"
    assert list(tables(show("certify", wrong)).values())[-1]["Risk"] == ["–"]


def test_hidden_numbers_leave_no_area_in_what_is_sent():
    picture = show("curves")
    sent = [
        wire.encode(wire.light_parts(withheld(picture, hidden), Scene().settings)).decode()
        for hidden in ((), ("numbers",))
    ]
    for area in ('"0.031"', '"0.057"'):
        assert area in sent[0] and area not in sent[1]
    assert len(withheld(picture, ("numbers",)).panels) == 1


def test_downloads_carry_a_safe_form_of_the_name_and_come_in_pieces(tmp_path):
    large = noisy(0, '../my "best"\nmodèle', rows=20_001)
    curve, scores = show("certify", large).downloads
    assert curve.filename == "my-best-modèle-curve.csv" and len(list(curve.text())) > 2
    (path := tmp_path / scores.filename).write_text("".join(scores.text()))
    assert selviz.read_scores(path).confidence.tolist() == large.confidence.tolist()


def draw(scene, view="curves"):
    return VIEWS[view].draw(scene, RenderContext())


def reopened(scene):
    return stored.read_scene_file(stored.scene_file("scores", scene))[1]


def close_rivals(count):
    """They differ by little, which shows only when their rows are paired rightly."""
    first, noise = noisy(0), np.random.default_rng(5).random((count, 2000))
    spoilt = first.correct & (noise > 0.01)
    return [first, *(model(first.confidence + 0.2 * noise[0], one) for one in spoilt[1:])]


@pytest.mark.parametrize("pattern", ["{}", "secret-{}.png"])
def test_shuffled_files_are_joined_on_ids_across_a_reload_and_the_ids_stay_private(pattern):
    (a, b), ids = close_rivals(2), np.array([pattern.format(row) for row in range(2000)])
    expected = words(draw(with_scores(Scene(), {"a": a, "b": b}, same_rows=True)))
    scene, shuffled = Scene(), []
    for seed, (name, one) in enumerate({"a": a, "b": b}.items()):
        rows = np.random.default_rng(seed).permutation(2000)
        shuffled.append(selviz.Scores(one.confidence[rows], one.correct[rows], ids=list(ids[rows])))
        scene = reopened(with_scores(scene, {name: shuffled[-1]}))
    assert "more than chance" in expected
    assert words(draw(scene.with_settings(scores_model=0))) == expected
    assert b"secret" not in stored.scene_file("scores", scene)
    in_order = selviz.compare(a.confidence, a.correct, b.confidence, b.correct)
    assert selviz.compare(*shuffled).interval == pytest.approx(in_order.interval)
    others = replace(shuffled[1], ids=[f"1{id}" for id in ids])
    assert "chance" not in words(draw(with_scores(Scene(), {"a": shuffled[0], "b": others})))
    with pytest.raises(selviz.InputError, match="ids differ"):
        selviz.compare(shuffled[0], others)


def test_four_models_share_the_chance_of_a_false_verdict_among_six_pairs():
    models = close_rivals(4)
    said = words(draw(with_scores(Scene(), dict(zip("abcd", models, strict=True)), same_rows=True)))
    rival = models["abcd".index(re.search("“(.)”", said)[1])]
    expected = selviz.compare(rival, models[0], level=1 - 0.05 / 6).interval
    shown = re.search(r"6 comparisons, (\S+) to (\S+)\)", said).groups()
    assert [float(end.replace("−", "-")) for end in shown] == pytest.approx(expected, rel=0.05)


def test_a_backwards_ranking_is_asked_about_and_its_button_turns_it():
    entropy, luck = np.random.default_rng(0).random((2, 3000))
    scene = Scene(Data(models=(model(entropy, luck > entropy**3),)))
    scene = scene.with_settings(target_risk=0.3)
    asked = draw(scene, "certify")
    (notice,) = asked.notices
    assert "worse than chance" in notice.text and readouts(asked)["Threshold"] == "none"
    assert readouts(draw(notice.actions[0].edit(scene), "certify"))["Threshold"].startswith("≤ ")


def test_a_late_text_column_is_shown_and_the_user_can_choose_others():
    columns = {f"n{i}": list("12345") for i in range(6)} | {"text": ["some words"] * 5}
    mine = model(FIVE.confidence, FIVE.correct, other_columns=columns)
    assert "“text”" in tables(show("curves", mine))[SUREST_MISTAKES]
    chosen = tables(show("curves", mine, scores_columns=("n5", "gone")))[SUREST_MISTAKES]
    assert list(chosen) == ["“n5”", "Score", "Outcome"]


@pytest.mark.parametrize("share", [0.005, 0.5, 1])
def test_who_is_rejected_counts_as_pandas_does_with_the_worst_first(share):
    rows, groups = noisy(0), np.random.default_rng(1).choice(list("abcde"), 2000)
    columns = {"id": list(map(str, range(2000))), "class": groups.tolist()}
    mine = model(rows.confidence.round(1), rows.correct, other_columns=columns)
    picture = show("groups", mine, scores_coverage=share)
    answered = mine.confidence >= float(readouts(picture)["Threshold"][2:])
    outcome = np.where(answered, np.where(mine.correct, "Right", "Wrong"), "Rejected")
    table = picture.panels[1].columns
    expected = pd.crosstab(groups, outcome).loc[table["“class”"]]
    assert (expected["Right"] / expected.sum(axis=1)).is_monotonic_increasing
    for name, counts in expected.items():
        assert [cell.split()[1] for cell in table[name]] == [f"({count})" for count in counts]
    assert "promises nothing for a group" in words(picture)


def test_who_is_rejected_says_when_there_is_nothing_to_group_by():
    assert "no labels or other columns" in words(show("groups", FIVE))


def test_files_from_to_csv_are_paired_by_their_ids_and_never_by_the_row_counter():
    frames = [
        pd.DataFrame({"id": range(100, 2100), "confidence": one.confidence, "correct": one.correct})
        for one in close_rivals(2)
    ]
    frames[1] = frames[1].sample(frac=1, random_state=0, ignore_index=True)

    def said(frames):
        read = [selviz.read_scores(frame.to_csv().encode()) for frame in frames]
        return words(draw(with_scores(Scene(), dict(zip("ab", read, strict=True)))))

    assert "more than chance" in said(frames)
    assert said(frame.drop(columns="id") for frame in frames).endswith("in the same order?")
