"""Which column is used as what: a guess only where every plausible reading agrees."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax

from selviz.files import ChoiceError, holds_scores, read_scores
from selviz.sample import InputError
from selviz.selective.curve import risk_coverage

P = np.array([0.05, 0.9, 0.3, 0.62, 0.45, 0.8, 0.15, 0.7])
SAID, TRUE = (P > 0.5).astype(int), np.array([0, 1, 1, 0, 0, 1, 0, 1])
SURE, RIGHT = np.maximum(P, 1 - P), SAID == TRUE
BLUR = [6.1, 4.2, 7.7, 5.3, 6.6, 3.9, 5.8, 7.1]
WORDS = np.array(["benign", "malignant"])


def saved(**columns):
    return pd.DataFrame(columns).to_csv(index=False).encode()


def same_ranks(scores, sureness=SURE, right=RIGHT):
    ranks = np.argsort(scores.confidence).tolist() == np.argsort(sureness).tolist()
    return ranks and scores.correct.tolist() == right.tolist()


def choices(content):
    with pytest.raises(ChoiceError) as raised:
        read_scores(content)
    return raised.value.choices


@pytest.mark.parametrize("name", ["groundtruth", "annot", "Befund"])
@pytest.mark.parametrize(
    "columns",
    [
        {"label": SAID, "probability": P},
        {"label": SAID, "probability": SURE},
        {"label": SAID, "p0": 1 - P, "p1": P},
        {"label": SAID, "pred": SAID, "confidence": SURE},
        {"class": SAID, "logit": np.log(P / (1 - P))},
    ],
)
def test_a_label_that_holds_the_prediction_is_never_taken_for_the_truth(columns, name):
    content = saved(**columns, **{name: TRUE})
    assert name in choices(content)["truth"] and holds_scores(content)
    scores = read_scores(content, truth=name)
    assert same_ranks(scores) and f"“{name}”" in scores.notes[-1]


def test_a_label_that_repeats_the_prediction_is_doubted_whatever_the_other_column_holds():
    content = saved(label=SAID, probability=P, biopsy=WORDS[TRUE])
    assert choices(content) == {"truth": ("biopsy", "label")}
    assert "check that “label”" in read_scores(content, truth="label").notes[-1]
    assert "biopsy" in choices(saved(label=P > 0.2, probability=P, biopsy=WORDS[TRUE]))["truth"]
    assert choices(saved(label=SAID, score=SURE)) == {"probabilities": ("score",)}


def test_an_answer_with_no_prediction_beside_it_may_be_the_models_own():
    content = saved(answer=np.array([*"AB"])[TRUE], A=1 - P, B=P)
    assert choices(content) == {"truth": ("answer",)}
    assert same_ranks(read_scores(content, truth="answer"))


def test_a_flag_with_a_vague_name_must_agree_with_the_labels():
    columns = {"label": TRUE, "pred": SAID, "conf": SURE}
    assert choices(saved(**columns, success=1)) == {"correct": ("success",), "truth": ("label",)}
    assert same_ranks(read_scores(saved(**columns, success=RIGHT)))
    for flag in ("format_correct", "correct_format"):
        assert choices(saved(reply=WORDS[SAID], conf=SURE, **{flag: True}))["correct"] == (flag,)
        log = saved(answer=WORDS[SAID], gold=WORDS[TRUE], conf=SURE, **{flag: P > 0.1})
        assert same_ranks(read_scores(log, truth="gold"))
    assert same_ranks(read_scores(log))


@pytest.mark.parametrize(
    "columns",
    [
        {"answer": WORDS[TRUE], "predicted_answer": WORDS[SAID], "confidence": SURE},
        {"answer": WORDS[SAID], "correct_answer": WORDS[TRUE], "confidence": SURE},
        {"correct": WORDS[TRUE], "prediction": WORDS[SAID], "confidence": SURE},
        {"label": SAID, "confidence": SURE, "groundtruth": TRUE},
        {"label": TRUE, "target": TRUE, "pred": SAID, "confidence": SURE},
        {"label": TRUE, "class": WORDS[TRUE], "pred": SAID, "confidence": SURE},
        {"y_true": TRUE, "y_prob": P, "smoker": [0, 1] * 4},
        {"label": TRUE, "pred": SAID, "score": P, "fold": [0, 1] * 4},
        {"y_true": TRUE, "p_no": 1 - P, "p_yes": P, "blur_score": np.divide(BLUR, 10)},
        {"label": TRUE, "logprob": np.log(P)},
    ],
)
def test_where_the_readings_agree_nothing_is_asked(columns):
    scores = read_scores(saved(**columns))
    assert same_ranks(scores)
    assert risk_coverage(scores.confidence, scores.correct).aurc == pytest.approx(
        0.100298, abs=1e-6
    )


@pytest.mark.parametrize("two_sided", [P, 1 - P, 100 * P, P - 0.5])
@pytest.mark.parametrize("outcome", [{"correct": RIGHT}, {"y_true": TRUE}])
def test_every_confidence_on_offer_leads_to_a_right_reading(two_sided, outcome):
    content = saved(blur_score=BLUR, prediction=SAID, probability=two_sided, **outcome)
    offered = [(key, name) for key, names in choices(content).items() for name in names]
    assert len(offered) == 2
    for keyword, name in offered:
        meant = BLUR if name == "blur_score" else SURE
        assert same_ranks(read_scores(content, **{keyword: name}), meant)


def test_a_probability_of_one_class_is_never_ranked_as_a_confidence():
    random = np.random.default_rng(0)
    p = random.random(400)
    said, true = p > 0.5, random.random(400) < p
    for score in (p, np.log(p / (1 - p))):
        content = saved(score=score, correct=said == true)
        assert choices(content)["score"] == ("score",)
        assert same_ranks(read_scores(content, score="score"), abs(p - 0.5), said == true)
    assert "score" in choices(saved(prob=p**5, correct=(p**5 > 0.5) == (random.random(400) < p**5)))
    assert read_scores(saved(prob=p, correct=true)).confidence.tolist() == p.tolist()
    said[0] = not said[0]
    scores = read_scores(saved(prob=p, pred=said, y_true=true))
    assert scores.confidence.tolist() == np.where(said, p, 1 - p).tolist()
    scores = read_scores(saved(prob=p / 4, pred=0, y_true=true))
    assert scores.confidence.tolist() == (1 - p / 4).tolist()
    scores = read_scores(saved(score=200 + p, pred=p > 0.3, y_true=true))
    assert scores.confidence == pytest.approx(abs(p - 0.3), abs=0.01)


def test_large_logits_keep_their_order_and_their_own_numbers():
    scores = read_scores(saved(label=[0, 1, 0, 1, 0, 1], logit=[41, 55, -48, 62, 39, 70]))
    assert scores.confidence.tolist() == [41, 55, 48, 62, 39, 70]
    assert scores.measure == "the absolute value of “logit”"
    assert risk_coverage(scores.confidence, scores.correct).aurc == pytest.approx(
        0.088889, abs=1e-6
    )
    logits = {"logit_0": [900, 50, 0], "logit_1": [0, 0, 50], "logit_2": [-5, 0, -90]}
    scores = read_scores(saved(label=[0, 1, 1], **logits))
    assert scores.confidence == pytest.approx([900 - np.log1p(np.exp(-5)), 50 - np.log(2), 50])


@pytest.mark.parametrize(
    ("label", "name", "correct"),
    [
        (1, "y_prob", [True, False]),
        (0, "y_prob", [False, True]),
        (1, "p0", [False, True]),
        ("no", "p_neg", [True, False]),
        ("cat", "p_cat", [True, False]),
    ],
)
def test_true_labels_may_all_be_one_class(label, name, correct):
    assert read_scores(saved(y_true=label, **{name: [0.9, 0.3]})).correct.tolist() == correct


@pytest.mark.parametrize("header", [True, False])
def test_a_thousand_rounded_probabilities(header):
    random = np.random.default_rng(1)
    true = random.integers(0, 1000, 40)
    true[0] = 0
    logits = random.normal(0, 0.6, (40, 1000))
    logits[np.arange(40), np.where(np.arange(40) % 4, true, 7)] += random.uniform(5, 10, 40)
    p = softmax(logits, axis=1).round(3)
    assert p.sum(axis=1).min() < 0.92
    frame = pd.DataFrame(p).add_prefix("p").assign(label=true)
    scores = read_scores(frame.to_csv(index=False, header=header).encode())
    assert scores.confidence.tolist() == p.max(axis=1).tolist() and not scores.left_out
    assert scores.correct.tolist() == (p.argmax(axis=1) == true).tolist()


@pytest.mark.parametrize("odd", [(0, 0), (0.9, 0.9), (-1, 2), (np.inf, 0)])
def test_the_odd_row_that_is_no_distribution_is_left_out_and_counted(odd):
    columns = {"label": [*TRUE, 1], "p0": [*(1 - P), odd[0]], "p1": [*P, odd[1]]}
    scores = read_scores(saved(**columns))
    assert same_ranks(scores)
    assert scores.left_out == ("1 row whose probabilities do not sum to 1 (line 10)",)


def test_many_such_rows_are_refused_since_leaving_them_out_would_flatter_the_model():
    with pytest.raises(InputError, match="of 4 rows do not sum to 1"):
        read_scores(saved(label=TRUE, p0=(1 - P) * SAID, p1=P), probabilities=["p0", "p1"])


def many(seed=0, rows=60):
    random = np.random.default_rng(seed)
    p = random.random(rows)
    return p, (p > 0.5) * 1, (random.random(rows) < p) * 1


@pytest.mark.parametrize("name", ["target", "class", "y"])
@pytest.mark.parametrize("swapped", [False, True])
def test_of_two_vague_names_either_may_hold_the_prediction(name, swapped):
    p, said, true = many()
    first, second = (true, said) if swapped else (said, true)
    scores = read_scores(saved(label=first, probability=p, **{name: second}))
    assert same_ranks(scores, abs(p - 0.5), said == true)


def test_a_prediction_is_doubted_through_rounding_and_beside_a_name_like_an_id():
    p, said, true = many()
    assert "biopsy" in choices(saved(label=said, prob=p.round(1), biopsy=WORDS[true]))["truth"]
    assert "expert_id" in choices(saved(label=said, prob=p, expert_id=true))["truth"]


@pytest.mark.parametrize("name", ["p_positive", "prob_1"])
def test_a_few_rows_of_one_classes_probability_are_not_taken_for_a_confidence(name):
    p, said, true = many(rows=30)
    content = saved(correct=said == true, **{name: p})
    assert choices(content) == {"score": (name,), "confidence": (name,)}
    assert same_ranks(read_scores(content, score=name), abs(p - 0.5), said == true)
    three = np.arange(30) % 3
    assert same_ranks(read_scores(saved(y_true=three, y_pred=three, **{name: p})), p, three >= 0)


def test_a_feature_named_like_a_doubt_does_not_displace_the_probabilities():
    columns = {"y_true": TRUE, "y_pred": SAID, "pixel_std": BLUR}
    assert choices(saved(**columns, probability=P))["score"] == ("probability",)
    content = saved(**columns, p0=0.9 * (1 - P), p1=0.9 * P, p2=0.1)
    for name in choices(content)["probabilities"]:
        assert same_ranks(read_scores(content, probabilities=name))


def test_classes_counted_from_0_and_from_1_are_not_compared():
    p, said, true = many()
    with pytest.raises(InputError, match="the same way in both"):
        read_scores(saved(y_true=true + 1, y_pred=said, confidence=p))


@pytest.mark.parametrize("word", ["Total", "mean"])
def test_a_last_row_that_only_starts_like_a_summary_is_data(word):
    texts = [*"abcdefg", word]
    content = saved(text=texts, correct=RIGHT * 1, confidence=SURE)
    assert same_ranks(read_scores(content.replace(b"\nc,", b"\n,,\nc,")))
    content = saved(text=[*"abcdefgh", word], correct=[*RIGHT * 1, 0.75], confidence=[*SURE, 0.7])
    assert same_ranks(read_scores(content))
