import numpy as np
import pytest

from selviz.files.errors import ChoiceError
from selviz.files.points import read_points
from selviz.files.roles import holds_scores, read_scores
from selviz.selective.curve import risk_coverage

BILL = {"x": "bill_length_mm", "y": "bill_depth_mm"}
PETAL = {"x": "Petal.Length", "y": "Petal.Width"}


@pytest.mark.parametrize(
    ("name", "choices", "negatives", "positives", "first"),
    [
        ("ng_ex2data2.txt", {}, 60, 58, (0.051267, 0.69956)),
        ("mlia_ch06_testSet.txt", {}, 54, 46, (3.542485, 1.977398)),
        ("ripley_synth.tr", {}, 125, 125, (0.05100797, 0.16086164)),
        ("ripley_semicolon_decimal_comma.csv", {}, 125, 125, (0.05100797, 0.16086164)),
        ("ripley_synth_te_R.csv", {}, 500, 500, (-0.970990139, 0.42942495)),
        ("fourclass_scale", {}, 555, 307, (0.747253, 0.894737)),
        ("banana_keel", {}, 2924, 2376, (1.14, -0.114)),
        ("drawdata_moods.csv", {"classes": ("a", "d")}, 479, 214, (257, 111.60000610351562)),
        ("drawdata_widget_records.json", {}, 2, 2, (100, 100)),
        ("lin_hw2_adaboost_train.dat", {}, 52, 48, (0.757222, 0.633831)),
        ("lin_hw2_adaboost_test.dat", {}, 492, 508, (0.98425, 0.71261)),
        ("penguins.csv", {**BILL, "classes": ("Adelie", "Gentoo")}, 151, 123, (39.1, 18.7)),
        ("penguins.csv", {**BILL, "classes": (None, "Gentoo")}, 219, 123, (39.1, 18.7)),
        ("iris_bom_semicolon.csv", {**PETAL, "classes": (None, "setosa")}, 100, 50, (1.4, 0.2)),
    ],
)
def test_points(real_files, name, choices, negatives, positives, first):
    sample = read_points(real_files / name, **choices)
    assert np.bincount(sample.y > 0).tolist() == [negatives, positives]
    assert tuple(sample.X[0]) == first
    assert not holds_scores(real_files / name)


def test_libsvm_leaves_zeros_out(real_files):
    assert tuple(read_points(real_files / "fourclass_scale").X[241]) == (0, 0.54386)


def test_iris_asks_for_columns_and_classes_at_once(real_files):
    with pytest.raises(ChoiceError, match=r"Sepal\.Length.*virginica") as raised:
        read_points(real_files / "iris_bom_semicolon.csv")
    assert [len(options) for options in raised.value.choices.values()] == [4, 4, 3]


@pytest.mark.parametrize(
    ("name", "rows", "wrong", "aurc"),
    [
        ("scores_cifar10_densenet40.csv", 10_000, 758, 0.009236),
        ("scores_two_class_example_R.csv", 500, 81, 0.039081),
    ],
)
def test_scores(real_files, name, rows, wrong, aurc):
    scores = read_scores(real_files / name)
    assert (len(scores.correct), (~scores.correct).sum()) == (rows, wrong)
    assert risk_coverage(scores.confidence, scores.correct).aurc == pytest.approx(aurc, abs=5e-7)
    assert holds_scores(real_files / name)
