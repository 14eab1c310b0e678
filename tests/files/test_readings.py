"""Prediction files as people save them, and the rules that every reading must keep."""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from scipy.stats import entropy, rankdata

from selviz import risk_coverage
from selviz.files.errors import ChoiceError
from selviz.files.formats import read_table
from selviz.files.question import Question
from selviz.files.roles import find_scores, holds_scores, read_scores
from selviz.sample import InputError

SMALL = Path(__file__).parent / "small"
USUAL = 8, 3, 0.284673
# For each file: its rows, wrong rows and AURC, and the answer to its question if it gets one.
CASES = {
    "groundtruth.csv": (8, 2, 0.100298, {}),
    "two_scores.csv": (8, 2, 0.100298, {"score": "probability"}),
    **{f"multiline_{k}.csv": (6, 2, 0.302778, {}) for k in ("plain", "hash", "json", "list")},
    "answer_columns.csv": (6, 2, 0.302778, {}),
    "big_logits.csv": (6, 2, 0.088889, {}),
    "one_class.csv": (3, 1, 0.111111, {}),
    "truth_leak.csv": (24, 2, 0.272997, {}),
    "truth_leak_named_prediction.csv": (24, 2, 0.272997, {}),
    "feature_named_entropy.csv": (24, 2, 0.272997, {"score": "blend_score"}),
    "prefixed_predictions.csv": (8, 1, 0.054315, {"score": "forest_proba"}),
    "train_and_test.csv": (*USUAL, {"split": "test"}),
    "mutual_info.csv": (*USUAL, {}),
    "top_k.csv": (*USUAL, {}),
    "harness_samples.jsonl": (*USUAL, {}),
    "option_scores.json": (*USUAL, {"shares": "options A..options C"}),
    "third_verdict.txt": (*USUAL, {"other_verdicts": "wrong"}),
    "hf_label_names.csv": (*USUAL, {}),
    "list_in_cell.csv": (*USUAL, {}),
    "trainer_output.npz": (*USUAL, {}),
    "oof_pred.csv": (8, 3, 0.103423, {}),
}


def summary(scores):
    return len(scores.correct), (~scores.correct).sum(), round(risk_coverage(scores).aurc, 6)


def asked(file, **keywords):
    with pytest.raises(ChoiceError) as raised:
        read_scores(file, **keywords)
    return raised.value


def saved(**columns):
    return pd.DataFrame(columns).to_csv(index=False).encode()


@pytest.mark.parametrize("name", CASES)
def test_each_kind_of_file_is_read_rightly_or_offers_the_right_reading(name):
    *expected, answer = CASES[name]
    for keyword, value in answer.items():
        assert value in asked(SMALL / name).choices[keyword]
    assert summary(read_scores(SMALL / name, **answer)) == tuple(expected)
    assert holds_scores(SMALL / name)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("loss_only.csv", "“loss” seems to be computed from the true label"),
        ("true_class_prob.csv", "computed from the true label"),
        ("mixed_percent.csv", "“60”.*“95%”"),
        ("word_confidence.csv", "“confidence” holds “high”.*must be a number"),
        ("pair_probs.npy", "second file"),
    ],
)
def test_what_cannot_be_certified_says_why(name, cause):
    with pytest.raises(InputError, match=cause):
        read_scores(SMALL / name)


RANDOM = np.random.default_rng(0)
N, ROWS = 300, np.arange(300)
Z = RANDOM.normal(0, 2, (N, 3))
P3 = softmax(Z, axis=1)
SAID3, TRUE3 = P3.argmax(axis=1), (Z + RANDOM.gumbel(size=Z.shape)).argmax(axis=1)
P = RANDOM.beta(0.5, 0.5, N)
SAID, TRUE = (P > 0.5) * 1, (RANDOM.random(N) < P) * 1
PETS, CELLS = np.array(["cat", "dog", "guinea pig"]), np.array(["benign", "malignant"])
IDS, NOISE = RANDOM.permutation(N) + 1000, RANDOM.random(N)
TWO, THREE = (np.maximum(P, 1 - P), SAID == TRUE), (P3.max(axis=1), SAID3 == TRUE3)


def each(form, matrix=P3, names=PETS):
    return {form.format(name): matrix[:, at] for at, name in enumerate(names)}


PLAIN_TWO = [
    {"Actual": TRUE, "Predicted": SAID, "Probability_Malignant": P},
    {"radius error": NOISE, "True_Label": TRUE, "Predicted_Label": SAID, "Probability": P}
    | {"True_Name": CELLS[TRUE], "Predicted_Name": CELLS[SAID]},
    {"actual_malignant": TRUE * 1.0, "predicted_malignant": SAID, "probability_malignant": P},
    {"subject_id": IDS, "window_idx": ROWS % 7, "y_true": TRUE, "y_pred": SAID, "y_score": P},
    {"y_test": TRUE, "y_pred_proba": P},
    {"label": np.where(TRUE, "toxic", "non-toxic"), "p_non_toxic": 1 - P},
    {"id": "train/test split", ".pred_0": 1 - P, ".pred_1": P, ".row": ROWS, "class": TRUE},
    {"y_true": np.where(TWO[1], TRUE, 2), "y_pred": SAID, "y_prob": P},
    {"reference_id": IDS, "label": TRUE, "prediction": SAID, "prob": 1 - P},
    {"actual": CELLS[TRUE], "predicted": CELLS[SAID], "probability": P, "correct": TWO[1]},
    {"label": TRUE, "prob": P, "correct": TWO[1]},
    {"label": SAID, "prob": P, "correct": TWO[1]},
    {"label": CELLS[TRUE], "p_malignant": P, "p_benign": 1 - P, "latency_s": NOISE},
    {"label": TRUE == 1, "prob_False": 1 - P, "prob_True": P},
    {"target": TRUE * 2 - 1, "prediction": SAID * 2 - 1, "decision_function": P - 0.5},
    {"y": TRUE, "pred": SAID, "probability": [f"{100 * p!r}%" for p in P.tolist()]},
    {"label": TRUE, "prediction": SAID, "score": TWO[0], "loss": NOISE},
    {"label": TRUE, "prob": [[p] for p in P.tolist()]},
    {"Ground Truth": TRUE, "Confidence": TWO[0], "Correct": np.where(TWO[1], "✓", "✗")},
]
PLAIN_THREE = [
    {"actual": PETS[TRUE3], "predicted": PETS[SAID3], **each("prob_{}"), "correct": THREE[1]},
    {"True_Label": TRUE3, **each("Prob{}", names=range(3))},
    {"image_path": IDS, "true_label": PETS[TRUE3], "predicted_label": PETS[SAID3]}
    | {"confidence": THREE[0], "true_class_idx": TRUE3, "predicted_class_idx": SAID3},
    {"species": PETS[TRUE3], ".pred_class": PETS[SAID3], **each(".pred_{}")},
    {"label": PETS[TRUE3], **each("{}_prob"), "confidence": THREE[0].round(2)},
    {"label": PETS[TRUE3], **each("{}_logit", Z)},
    {"label": PETS[TRUE3], **each("logprob({})", np.log(P3))},
    {"label": TRUE3, **each("logit_{}", Z, range(3)), **each("prob_{}", P3, range(3))},
    {"actual": TRUE3, **each("p{}", np.char.add(np.where(P3 > 0.5, "*", ""), P3.astype(str)))},
    {"label": TRUE3, **each("{}")},
    {"label": TRUE3, "logits": [str(row) for row in Z]},
    {"label": [f"tensor({c})" for c in TRUE3], "pred": SAID3, "max_prob": THREE[0]},
    {"inst#": ROWS + 1, "actual": PETS[TRUE3], "predicted": PETS[SAID3]}
    | {"error": np.where(THREE[1], "", "+"), "prediction": THREE[0]},
    {"gold": PETS[TRUE3], "model_answer": PETS[SAID3], "logprob": np.log(THREE[0])},
    {"y_true": TRUE3, "y_pred": SAID3, "confidence": THREE[0], "true_prob": P3[ROWS, TRUE3]},
    {"label": PETS[TRUE3], "pred": PETS[SAID3], "conf": THREE[0], "fold": ROWS % 5},
]


def is_read_as(scores, expected):
    close = np.abs(rankdata(scores.confidence) - rankdata(expected[0])).max() < 1
    return close and scores.correct.tolist() == expected[1].tolist()


@pytest.mark.parametrize(
    ("columns", "expected"),
    [(columns, TWO) for columns in PLAIN_TWO] + [(columns, THREE) for columns in PLAIN_THREE],
    ids=lambda value: ",".join(value) if isinstance(value, dict) else "",
)
def test_a_plain_file_is_read_at_once_and_its_confidence_never_sees_the_truth(columns, expected):
    table = read_table(saved(**columns))
    (reading,) = find_scores(table, {})
    scores = reading.read(table)
    assert is_read_as(scores, expected) and holds_scores(table)
    assert is_read_as(read_scores(pd.DataFrame(columns)), expected)
    assert find_scores(table, json.loads(json.dumps(reading.answers))) == [reading]
    outcomes = {reading.truth, reading.correct, reading.wrong} - {""}
    shuffled = columns | {name: RANDOM.permutation(columns[name]) for name in outcomes}
    again = reading.read(read_table(saved(**shuffled)))
    assert again.confidence.tolist() == scores.confidence.tolist()


@pytest.mark.parametrize(
    ("columns", "keywords", "formula"),
    [
        ({"label": TRUE, "p": P, "correct": TWO[1]}, {}, lambda f: np.maximum(f.p, 1 - f.p)),
        ({"y": TRUE, "pred": P > 0.4, "p": P}, {}, lambda f: f.p.where(f.pred, 1 - f.p)),
        ({"correct": THREE[1], "entropy": entropy(P3, axis=1)}, {}, lambda f: f.entropy),
        ({"y": PETS[TRUE3], **each("{}")}, {}, lambda f: f[PETS].max(axis=1)),
        ({"y": TRUE3, **each("{}")}, {"measure": "entropy"}, lambda f: entropy(f[PETS], axis=1)),
        (
            {"y": TRUE3, **each("logit {}", Z)},
            {"measure": "margin"},
            lambda f: np.diff(np.sort(softmax(f.iloc[:, 1:], axis=1)))[:, -1],
        ),
    ],
)
def test_the_printed_rule_selects_the_rows_that_it_counted(columns, keywords, formula):
    content = saved(**columns)
    certificate = risk_coverage(read_scores(content, **keywords)).certify(0.3)
    *_, sign, threshold = certificate.rule.split()
    values = formula(pd.read_csv(io.BytesIO(content)))
    selected = values >= float(threshold) if sign == "≥" else values <= float(threshold)
    assert 0.05 < selected.mean() == certificate.coverage


@pytest.mark.parametrize(
    ("columns", "keyword"),
    [
        ({"correct": THREE[1], "score": entropy(P3, axis=1)}, "lower_is_surer"),
        ({"y_true": TRUE, "y_pred": SAID, "prob": np.where(TRUE, P, 1 - P)}, "score"),
        ({"y_true": TRUE, "y_pred": SAID, "confidence": P}, "score"),
        ({"y_true": TRUE3, "y_pred": SAID3, "prob": P3[ROWS, TRUE3]}, "confidence"),
        ({"y_true": TRUE, "y_pred": SAID, "confidence": np.where(TRUE, P, 1 - P)}, "confidence"),
        ({"y_true": TRUE, "y_pred": SAID, "margin": (2 * TRUE - 1) * (P - 0.5)}, "confidence"),
        ({"correct": TWO[1], "score": TWO[1] * 1.0}, "confidence"),
        ({"y": TRUE, "pred": np.where(TWO[1], SAID, np.nan), "conf": TWO[0]}, "other_verdicts"),
        ({"y_true": TRUE, "y_prob": 1 - P}, "positive"),
        ({"label": SAID, "prob": P}, "truth"),
        ({"y_true": TRUE, "label": TRUE, "confidence": TWO[0]}, "truth"),
        ({"Survived": TRUE, "prediction": SAID, "prob": P}, "truth"),
        ({"y_true": TRUE, "y_prob": P, "is_train": ROWS % 2}, "split"),
        ({"y_true": TRUE, "y_prob": P, "part": np.where(ROWS % 2, "Train", "Valid")}, "split"),
        ({"y_true": TRUE, "y_prob": P, "split": "train"}, "split"),
        ({"y_true": TRUE, "y_prob": P, "epoch": ROWS % 20}, "model"),
        ({"y_true": TRUE, "y_prob": P, "seed": ROWS % 10}, "model"),
        ({"y_true": TRUE, "y_prob": P, "cohort": np.where(ROWS % 2, "train", "Oslo")}, "split"),
        ({"correct": np.where(TWO[1], "✓", ""), "confidence": TWO[0]}, "other_verdicts"),
        ({"correct": TRUE, "pred": P}, "truth"),
        ({"y": (TRUE3 + 1) % 3, "top": (SAID3 + 1) % 3, **each("{}")}, "predicted"),
        ({"label": (P > 0.4) * 1, "p0": 1 - P, "p1": P}, "truth"),
        ({"label": SAID3, **each("p{}", P3.round(1), range(3))}, "truth"),
        ({"y": TRUE3, "human_prediction": TRUE3 % 2, **each("p{}", P3, range(3))}, "predicted"),
        ({"y_true": TRUE, "y_pred": SAID, "y_prob": P, "label_confidence": NOISE}, "score"),
        ({"match": TRUE, "pred": SAID, "prob": P}, "truth"),
        ({"correct": THREE[1], "confidence": P3[ROWS, TRUE3]}, "confidence"),
        ({"truth": TRUE, "response": (P > 0.3) * 1, "prob.0": 1 - P, "prob.1": P}, "predicted"),
        ({"y": TRUE3, "top": SAID3, **each("p{}", -np.sort(-P3), range(3))}, "predicted"),
        ({"y": PETS[TRUE3], "top": PETS[SAID3], **each("p{}", P3, range(3))}, "predicted"),
    ],
)
def test_what_cannot_be_right_is_asked_about(columns, keyword):
    assert keyword in asked(saved(**columns)).choices
    question = find_scores(read_table(saved(**columns)), {})
    assert all(field.value in field.options for field in question.fields)
    assert {len(cells) for cells in question.preview.values()} == {5}


def test_the_truth_cannot_pass_for_the_prediction_even_when_it_is_named_so():
    content = saved(label=TRUE, prob=P, correct=TWO[1])
    assert "does not follow" in str(asked(content, score="prob", predicted="label"))
    content = saved(y_true=TRUE, y_pred=SAID, nll=-np.log(np.where(TRUE, P, 1 - P)))
    assert "true label" in str(asked(content, confidence="nll"))
    assert read_scores(content, anyway=True).lower_is_surer


def test_a_row_with_no_prediction_counts_as_the_user_says():
    content = saved(y_true=TRUE, pred=np.where(TWO[1], SAID, np.nan), conf=TWO[0])
    assert is_read_as(read_scores(content, other_verdicts="wrong"), TWO)
    assert len(read_scores(content, other_verdicts="skip").correct) == TWO[1].sum()


def test_rows_labelled_to_be_ignored_are_not_mistakes():
    scores = read_scores(saved(y_true=np.where(TWO[1], TRUE, -100), pred=SAID, conf=TWO[0]))
    assert scores.correct.all() and "-100" in scores.left_out[0]


def test_one_training_row_is_found_among_many():
    content = saved(
        y_true=TRUE.repeat(3), y_prob=P.repeat(3), split=["test", "train"] + ["test"] * 898
    )
    assert "split" in asked(content).choices


def test_an_example_that_is_scored_several_times_is_not_several_examples():
    content = saved(obs=TRUE, y_prob=P, rowIndex=ROWS // 3, mtry=ROWS % 3)
    assert "“rowIndex” is in several rows" in str(asked(content))
    assert is_read_as(read_scores(content, anyway=True), TWO)


def test_a_blank_beside_ticks_counts_as_the_user_says():
    content = saved(correct=np.where(TWO[1], "✓", ""), confidence=TWO[0])
    assert is_read_as(read_scores(content, other_verdicts="wrong"), TWO)


def test_a_model_that_only_guesses_is_read_without_a_question():
    scores = read_scores(saved(label=ROWS % 3, **each("p{}", P3, range(3))))
    assert is_read_as(scores, (THREE[0], SAID3 == ROWS % 3))


def test_training_arrays_are_not_read_in_place_of_the_test_arrays():
    np.savez(file := io.BytesIO(), y_train=SAID, prob_train=P, y_test=TRUE, prob_test=P)
    _, test = asked(file.getvalue()).choices["sheet"]
    assert is_read_as(read_scores(file.getvalue(), sheet=test), TWO)


def test_several_models_in_one_file_are_several_readings():
    table = read_table(saved(actual=TRUE, mlp_probability=P, logistic_probability=P**2))
    assert [r.name for r in find_scores(table, {})] == ["mlp_probability", "logistic_probability"]
    forest, svm = find_scores(read_table(SMALL / "prefixed_predictions.csv"), {})
    assert (forest.predicted, svm.predicted) == ("forest_pred", "svm_pred")


def test_every_field_can_be_changed_to_every_option():
    for name in ("train_and_test.csv", "list_in_cell.csv", "truth_leak.csv", "option_scores.json"):
        found = find_scores(table := read_table(SMALL / name), {})
        question = found if isinstance(found, Question) else found[0].question(table)
        assert isinstance(find_scores(table, question.accept()), list)
        for field in question.fields:
            for value in field.options.keys() - {""}:
                try:
                    found = find_scores(table, question.answer(field.keyword, value))
                except InputError:
                    continue
                after = found if isinstance(found, Question) else found[0].question(table)
                assert {f.keyword: f.value for f in after.fields}[field.keyword] in (
                    value,
                    "confidence",
                )


def test_labels_in_a_second_file_are_joined_on_ids_or_else_row_by_row():
    assert summary(read_scores(SMALL / "pair_probs.npy", labels=SMALL / "pair_labels.npy")) == USUAL
    outputs, backwards = saved(id=IDS, **each("p_{}")), slice(None, None, -1)
    words = "\n".join(PETS[TRUE3]).encode()
    for labels in (saved(id=IDS[backwards], animal=PETS[TRUE3][backwards]), words):
        assert is_read_as(read_scores(outputs, labels=labels), THREE)
    with pytest.raises(InputError, match="299 labels for 300 rows"):
        read_scores(outputs, labels=saved(label=TRUE3[1:]))


def test_a_real_id_is_kept_and_a_row_counter_is_not():
    frame = pd.DataFrame({"label_id": TRUE, "prob": P})
    for counted in (frame, frame.reset_index(), frame.sample(frac=1, random_state=0)):
        assert read_scores(counted.to_csv().encode()).ids is None
    assert read_scores(frame.assign(sample_id=IDS).to_csv().encode()).ids.tolist() == IDS.tolist()
    assert read_scores(frame.set_index(pd.Index(IDS, name="id"))).ids.tolist() == IDS.tolist()


def test_no_column_is_dropped_without_a_word():
    scores = read_scores(saved(y_true=TRUE, y_prob=P, **{f"note {n}": "text" for n in range(31)}))
    assert len(scores.other_columns) == 30 and "“note 29”, “note 30”" in scores.notes[1]
