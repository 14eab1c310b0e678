import math

import pytest

from selviz.files.errors import ChoiceError
from selviz.files.roles import holds_scores, read_scores
from selviz.sample import InputError

SAME_SCORES = {
    "flags": "confidence,correct\n0.875,1\n0.75,0\n0.625,1\n",
    "capitals": "CONFIDENCE,CORRECT\n0.875,1\n0.75,0\n0.625,1\n",
    "words": "Is Correct;Max prob\nTRUE;0,875\nfalse;0,75\nyes;0,625\n",
    "errors flagged": "score,is_wrong\n0.875,0\n0.75,1\n0.625,0\n",
    "errors named": "conf,incorrect\n0.875,no\n0.75,yes\n0.625,no\n",
    "percentages": "conf,correct\n87.5%,1\n75%,0\n62.5%,1\n",
    "labels": "id,y_true,y_pred,confidence\n1,cat,Cat,0.875\n2,dog,cat,0.75\n3,eel,eel,0.625\n",
    "labels as floats": "label,prediction,score\n1,1.0,0.875\n2,0.0,0.75\n0,0.0,0.625\n",
    "probabilities": "dog,cat,truth\n0.125,0.875,cat\n0.25,0.75,dog\n0.625,0.375,dog\n",
    "prefixed": "label,p_cat,p_cow\ncat,0.875,0.125\ncow,0.75,0.25\ncow,0.375,0.625\n",
    "numbered": ",p0,p1,p2,y\n0,0.875,0.125,0,0\n1,0,0.25,0.75,1\n2,0.125,0.625,0.25,1\n",
    "frame columns": "0,1,2,label\n0.875,0.125,0,0\n0,0.25,0.75,1\n0.125,0.625,0.25,1\n",
    "no header": "0.875 0.125 0 1\n0 0.25 0.75 1\n0.25 0.125 0.625 3\n",
    "one probability": "y_true,y_prob\n0,0.125\n0,0.75\n1,0.625\n",
    "one probability called a prediction": "y_true,y_pred\n0,0.125\n0,0.75\n1,0.625\n",
    "one named probability": "truth,p_ham\nham,0.875\nham,0.25\nspam,0.375\n",
    "one probability and a prediction": "y_true,y_pred,y_prob\n0,0,0.125\n0,1,0.75\n1,1,0.625\n",
    "yes written two ways": "y_true,y_pred,conf\nTrue,1,0.875\nTrue,0,0.75\nFalse,0,0.625\n",
    "signed scores": "y_true,y_pred,score\n0,0,-0.875\n0,1,0.75\n1,1,0.625\n",
    "nested json": '{"label":0,"probs":[0.875,0.125]}\n{"label":1,"probs":[0.75,0.25]}\n'
    '{"label":1,"probs":[0.375,0.625]}',
}
AMBIGUOUS_KIND = {
    "out of a hundred": "label,cat,dog\ncat,87.5,12.5\ndog,75,25\ndog,37.5,62.5\n",
    "labels, no header": "3,3,0.875\n1,2,0.75\n2,2,0.625\n",
    "verdicts, no header": "0.875,correct\n0.75,wrong\n0.625,correct\n",
}


@pytest.mark.parametrize("saved_as", SAME_SCORES | AMBIGUOUS_KIND)
def test_every_form_gives_the_same_scores(saved_as):
    content = (SAME_SCORES | AMBIGUOUS_KIND)[saved_as].encode()
    scores = read_scores(content)
    assert scores.confidence.tolist() == [0.875, 0.75, 0.625]
    assert scores.correct.tolist() == [True, False, True]
    assert saved_as in AMBIGUOUS_KIND or holds_scores(content)


@pytest.mark.parametrize(
    "text",
    [
        "x,y,label\n0.25,0.75,1\n0.5,0.5,0\n",
        "score 1,score 2,admitted\n34.5,78.1,0\n60.2,86.3,1\n",
        "age,credit score,label\n34,700,0\n60,650,1\n",
        "0.2,0.7,1\n0.8,0.3,0\n0.1,0.1,0\n0.9,0.9,1\n",
    ],
)
def test_points_are_not_taken_for_scores(text):
    assert not holds_scores(text.encode())


def test_lower_is_surer_by_name_or_by_choice():
    text = b"entropy,correct\n0.5,1\n2,0\n"
    assert read_scores(text).confidence.tolist() == [-0.5, -2]
    assert read_scores(text, lower_is_surer=False).confidence.tolist() == [0.5, 2]
    assert read_scores(text).lower_is_surer


@pytest.mark.parametrize(
    ("text", "keyword", "options", "correct"),
    [
        ("model,conf,correct\nb,.5,1\na,.6,0\na,.7,1\n", "model", ("a", "b"), [False, True]),
        (
            "msp,entropy,correct\n.5,.1,1\n.6,.2,0\n",
            "confidence",
            ("msp", "entropy"),
            [True, False],
        ),
        ("0.5,1\n0.6,0\n", "wrong", ("column 2",), [False, True]),
    ],
)
def test_choices_are_offered_and_then_honoured(text, keyword, options, correct):
    with pytest.raises(ChoiceError) as raised:
        read_scores(text.encode())
    assert raised.value.choices[keyword] == options
    assert read_scores(text.encode(), **{keyword: options[0]}).correct.tolist() == correct


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("conf,correct\n.5,1\n.6,2\n", "line 3.*“2”"),
        ("conf,correct\n.5,1\nhigh,0\n.7,1\n", "line 3.*“high”"),
        ("y,p0,p1\n" + "0,.4,.6\n1,.3,.7\n" * 9 + "1,.2,eight\n", "line 20.*“eight”"),
        ("label,pred,conf\ncat,0,.5\ndog,1,.6\n", "same way"),
        ("label,a,b\na,2.5,-1.5\nb,0.5,3.5\n", "logits from “a..b”"),
        ("label,p,q\ncat,.5,.5\ndog,.25,.75\n", "Name each column"),
        ("label,confidence\n1,.9\n0,.8\n", "predicted label"),
        ("label,score\n1,2.5\n0,.8\n", "may be a confidence, or the score"),
        ("label,pred\n1,1\n0,1\n", "confidence"),
    ],
)
def test_scores_that_cannot_be_used_say_why(text, cause):
    with pytest.raises(InputError, match=cause):
        read_scores(text.encode())


def test_a_full_stop_or_wide_letters_do_not_make_a_right_answer_wrong():
    text = (
        "truth,predicted,confidence\n>50K.,>50K,0.9\nｃａｔ,cat,0.8\ncat.,>50K,0.7\nn.a.,cat,0.6\n"
    )
    assert read_scores(text.encode()).correct.tolist() == [True, True, False]


def test_logits_go_through_a_softmax():
    scores = read_scores(b"label,logit_cat,logit_dog\ncat,2,0\ndog,0,1\ncat,0,3\n")
    assert scores.confidence == pytest.approx([1 / (1 + math.exp(-gap)) for gap in (2, 1, 3)])
    assert scores.correct.tolist() == [True, True, False]


def test_a_score_that_is_named_or_negated_is_taken_as_it_is():
    signed = SAME_SCORES["signed scores"].encode()
    assert read_scores(signed, confidence="score").confidence.tolist() == [-0.875, 0.75, 0.625]
    assert not read_scores(b"neg_entropy,correct\n-0.1,1\n-0.9,0\n").lower_is_surer
