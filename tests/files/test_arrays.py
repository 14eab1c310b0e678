import io
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from selviz.files.errors import ChoiceError
from selviz.files.formats import read_table
from selviz.files.points import read_points
from selviz.files.roles import read_scores
from selviz.sample import InputError

X, Y = np.array([[1.5, 2.5], [2.5, 1 / 3], [6.5, 7.125], [7.5, 6.5]]), np.array([0, 0, 1, 1])
WORDS = np.array(["cat", "mouse"])[Y]
FRAME = pd.DataFrame({"u": X[:, 0], "v": X[:, 1], "kind": WORDS})


def saved(save, *arguments, **keywords):
    save(file := io.BytesIO(), *arguments, **keywords)
    return file.getvalue()


SAME_POINTS = {
    "mat": saved(savemat, {"X": X, "y": Y[:, None].astype(np.uint8)}),
    "mat, compressed, a point a column": saved(savemat, {"X": X.T, "t": Y}, do_compression=True),
    "mat with a cell array": saved(savemat, {"meas": X, "species": WORDS.astype(object), "C": 1}),
    "mat with a struct": saved(savemat, {"data": {"X": X, "y": Y}}),
    "mat with one matrix": saved(savemat, {"data": np.c_[X, Y]}),
    "mat with a validation set": saved(savemat, {"Xval": -X, "yval": Y, "X": X, "y": Y}),
    "npz": saved(np.savez, X=X, y=Y),
    "npz with words": saved(np.savez_compressed, X.astype(">f8"), WORDS),
    "npz with names": saved(np.savez, data=X, target=Y > 0, feature_names=["u", "v"]),
    "npy": saved(np.save, np.c_[X, Y]),
    "parquet": saved(FRAME.set_axis([9, 4, 7, 1]).astype({"kind": "category"}).to_parquet),
    "parquet with pictures": saved(FRAME.assign(image=[{"bytes": b"\xff"}] * 4).to_parquet),
}


@pytest.mark.parametrize("form", SAME_POINTS)
def test_arrays_read_exactly(form):
    sample = read_points(pickle.loads(pickle.dumps(read_table(SAME_POINTS[form]))))
    assert (sample.X.tolist(), sample.y.tolist()) == (X.tolist(), [-1, -1, 1, 1])


@pytest.mark.parametrize("form", ["mat", "npz", "npy", "parquet"])
def test_a_file_that_was_cut_short_is_called_damaged(form):
    with pytest.raises(InputError, match="damaged"):
        read_table(SAME_POINTS[form][:-30])


def test_scores_in_arrays():
    p = np.array([[0.75, 0.25], [0.4, 0.6], [0.1, 0.9], [0.8, 0.2]], np.float32)
    for content in (
        saved(np.savez, probs=p, labels=Y),
        saved(savemat, {"probs": p, "labels": Y + 1}),
        saved(savemat, {"probs": p, "labels": Y}),
        saved(pd.DataFrame({"probs": list(p), "label": Y}).to_parquet),
    ):
        scores = read_scores(content)
        assert scores.confidence.tolist() == p.max(axis=1).tolist()
        assert scores.correct.tolist() == [True, False, True, False]


def test_pickles_are_never_loaded():
    with pytest.raises(InputError, match="pickled"):
        read_table(saved(np.savez, X=X, y=WORDS.astype(object)))


def test_any_sheet_can_be_chosen():
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        FRAME.to_excel(writer, sheet_name="train", index=False)
        FRAME.assign(u=-FRAME.u, v=-FRAME.v).to_excel(writer, sheet_name="test", index=False)
    for content in (book.getvalue(), SAME_POINTS["mat with a validation set"]):
        with pytest.raises(ChoiceError) as raised:
            read_points(content, sheet="absent")
        first, second = (read_points(content, sheet=name) for name in raised.value.choices["sheet"])
        assert (first.X.tolist(), second.X.tolist()) == (X.tolist(), (-X).tolist())


@pytest.mark.parametrize("truth", [Y, np.identity(2)[Y]])
def test_the_test_labels_go_with_the_predictions_made_for_them(truth):
    content = saved(np.savez, y_test=truth, y_pred=[0, 1, 1, 1], conf=[0.9, 0.6, 0.8, 0.7])
    assert read_scores(content).correct.tolist() == [True, False, True, True]
