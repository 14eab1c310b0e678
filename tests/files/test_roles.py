"""Which column is used as what: plain files are read at once, and the rest get a question."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax

from selviz.files.errors import ChoiceError
from selviz.files.roles import holds_scores, read_scores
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


@pytest.mark.parametrize("name", ["annot", "Befund"])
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
    assert choices(content) == dict.fromkeys(["truth", "correct", "wrong"], ("label", "biopsy"))
    assert read_scores(content, truth="label").correct.all()
    assert "truth" in choices(saved(label=many()[1], probability=many()[0]))
    assert "biopsy" in choices(saved(label=P > 0.2, probability=P, biopsy=WORDS[TRUE]))["truth"]
    assert choices(saved(label=SAID, score=SURE))["probabilities"] == ("score",)


def test_an_answer_with_no_prediction_beside_it_may_be_the_models_own():
    content = saved(answer=np.array([*"AB"])[TRUE], A=1 - P, B=P)
    assert choices(content) == {"truth": ("answer",)}
    assert same_ranks(read_scores(content, truth="answer"))


def test_a_flag_with_a_vague_name_must_agree_with_the_labels():
    columns = {"label": TRUE, "pred": SAID, "conf": SURE}
    assert choices(saved(**columns, success=1)).keys() == {"correct", "truth"}
    assert same_ranks(read_scores(saved(**columns, success=RIGHT)))
    for flag in ("format_correct", "correct_format"):
        assert flag in choices(saved(reply=WORDS[SAID], conf=SURE, **{flag: True}))["correct"]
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
def test_a_score_of_one_class_is_among_the_choices(two_sided, outcome):
    content = saved(blur_score=BLUR, prediction=SAID, probability=two_sided, **outcome)
    assert choices(content)["score"] == ("blur_score", "probability")
    assert same_ranks(read_scores(content, score="probability"))
    assert same_ranks(read_scores(content, confidence="blur_score"), BLUR)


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
    for content, expected in [
        (saved(prob=p, pred=said, y_true=true), np.where(said, p, 1 - p).tolist()),
        (saved(prob=p / 4, pred=0, y_true=true), (1 - p / 4).tolist()),
        (saved(prob=200 + p, pred=p > 0.3, y_true=true), pytest.approx(abs(p - 0.3), abs=0.01)),
    ]:
        assert choices(content)["score"] == ("prob",)
        assert read_scores(content, score="prob").confidence.tolist() == expected


def test_large_logits_keep_their_order_and_their_own_numbers():
    scores = read_scores(saved(label=[0, 1, 0, 1, 0, 1], logit=[41, 55, -48, 62, 39, 70]))
    assert scores.confidence.tolist() == [41, 55, 48, 62, 39, 70]
    assert "log-odds" in scores.measure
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


@pytest.mark.parametrize("odd", [(0, 0), (0.9, 0.9), (-1, 2)])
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
    content = saved(label=first, probability=p, **{name: second})
    assert choices(content) == {"truth": ("label", name)}
    scores = read_scores(content, truth="label" if swapped else name)
    assert same_ranks(scores, abs(p - 0.5), said == true)


def test_a_prediction_is_doubted_through_rounding_and_beside_a_name_like_an_id():
    p, said, true = many()
    assert "biopsy" in choices(saved(label=said, prob=p.round(1), biopsy=WORDS[true]))["truth"]
    assert "expert_id" in choices(saved(label=said, prob=p, expert_id=true))["truth"]


@pytest.mark.parametrize("name", ["p_positive", "prob_1"])
def test_a_few_rows_of_one_classes_probability_are_not_taken_for_a_confidence(name):
    p, said, true = many(rows=30)
    content = saved(correct=said == true, **{name: p})
    assert choices(content)["score"] == choices(content)["confidence"] == (name,)
    assert same_ranks(read_scores(content, score=name), abs(p - 0.5), said == true)
    three = np.arange(30) % 3
    assert same_ranks(read_scores(saved(y_true=three, y_pred=three, **{name: p})), p, three >= 0)


def test_a_feature_named_like_a_doubt_does_not_displace_the_probabilities():
    columns = {"y_true": TRUE, "y_pred": SAID, "pixel_std": BLUR}
    assert "probability" in choices(saved(**columns, probability=P))["score"]
    content = saved(**columns, p0=0.9 * (1 - P), p1=0.9 * P, p2=0.1)
    assert "p0..p2" in choices(content)["probabilities"]
    for name in ("p0..p2", "p1", ["p0", "p1", "p2"]):
        assert same_ranks(read_scores(content, probabilities=name))


def test_classes_counted_from_0_and_from_1_are_not_compared():
    p, said, true = many()
    with pytest.raises(InputError, match="the same way in both"):
        read_scores(saved(y_true=true + 1, y_pred=said, confidence=abs(p - 0.5)))


@pytest.mark.parametrize("word", ["Total", "mean"])
def test_a_last_row_that_only_starts_like_a_summary_is_data(word):
    texts = [*"abcdefg", word]
    content = saved(text=texts, correct=RIGHT * 1, confidence=SURE)
    assert same_ranks(read_scores(content.replace(b"\nc,", b"\n,,\nc,")))
    content = saved(text=[*"abcdefgh", word], correct=[*RIGHT * 1, 0.75], confidence=[*SURE, 0.7])
    assert same_ranks(read_scores(content))
