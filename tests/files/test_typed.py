import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from selviz.engine.panels.typed import read_rows, rows_of, rows_text
from selviz.sample import InputError, Sample


def read(text, names=("cat", "big dog")):
    return read_rows(text, names, 10)


@pytest.mark.parametrize("form", ["1.5\t-3\t{}", "1.5, −3, {}", "(1.5, -3) {}", "1,5;-3;{}"])
def test_every_way_to_write_a_label(form):
    labels = {-1: ["-", "−", "-1", "0", "Cat", "-1.0"], 1: ["+", "1", "+1", "big dog"]}
    for sign, spellings in labels.items():
        text = "x y label\n\n" + "\n".join(map(form.format, spellings))
        assert read(text) == [(1.5, -3, sign)] * len(spellings)


@pytest.mark.parametrize(
    "line", ["1 3", "1 3 2", "1 3 yes", "1 x +", "1,5 2,5 +", "1,,+", "1,234\t1\t+", "1e999 1 +"]
)
def test_anything_else_is_refused_by_its_line(line):
    with pytest.raises(InputError, match="Line 2"):
        read(f"0 0 +\n{line}")


@given(
    st.lists(st.tuples(*[st.floats(-1e100, 1e100)] * 2, st.sampled_from([-1, 1])), max_size=5),
    st.sampled_from(
        [("−", "+"), ("1", "0"), ("1", "2"), ("a, b", "c (d)"), ("A", "a"), ("", "\n")]
    ),
)
def test_the_text_reads_back_as_the_same_points(rows, names):
    table = np.array(rows).reshape(-1, 3)
    sample = Sample(table[:, :2], table[:, 2].astype(int), names)
    assert read(rows_text(sample), names) == rows_of(sample) == rows
