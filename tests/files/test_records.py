"""Whatever Python's csv writer writes is read as written."""

import csv
import io
import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from selviz.files import csv_text
from selviz.files.formats import read_table
from selviz.files.roles import read_scores

SCRAPS = [
    *("\n", "\r\n", "\r", '"', ",", ";", "\t", "|", " ", "'", "#", "#### 7", "% ", "//", "```"),
    *("4, 6, 7, 9", "1\t2\t3\n4\t5\t6\n", "0.5;1;2\n", "id,reply,confidence,correct", "é", "🙂"),
    *('{"pick": "B"}', "@data", "1 1:2 2:3", "word", "7", "\u2028", "\x0c", "NA"),
]
texts = st.lists(st.sampled_from(SCRAPS), max_size=6).map("".join)
logs = st.lists(st.tuples(texts, texts, st.floats(0, 1), st.integers(0, 1)), min_size=1, max_size=8)
NAMES = ["question", "reply", "confidence", "correct"]


@settings(max_examples=200)
@given(
    logs,
    st.permutations(range(4)),
    st.sampled_from(",;\t"),
    st.sampled_from(["\r\n", "\n"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
)
@example([("a\n" * 300, "b" * 600_000, 0.5, 1), ("#tag", "", 0.25, 0)], range(4), ",", "\n", 0)
def test_a_log_is_read_as_it_was_written(log, order, delimiter, end, quoting):
    lines = []
    for row in [NAMES, *log]:
        csv.writer(line := io.StringIO(), delimiter=delimiter, quoting=quoting).writerow(
            [row[at] for at in order]
        )
        lines.append(line.getvalue()[:-2] + end)
    scores = read_scores("".join(lines).encode())
    assert list(zip(scores.confidence, scores.correct, strict=True)) == [row[2:] for row in log]
    for name, cells in scores.other_columns.items():
        assert [cell.strip() for cell in cells] == [row[NAMES.index(name)].strip() for row in log]


def test_other_columns_follow_the_rows_that_are_kept():
    text = b'id,truth,pred,conf,note\n7,a,a,.9,"x\ny"\n8,a,b,NA,z\n# aside\n9,b,a,.6,w\n'
    scores = read_scores(pickle.loads(pickle.dumps(read_table(text))))
    assert {name: list(cells) for name, cells in scores.other_columns.items()} == {
        "truth": ["a", "b"],
        "pred": ["a", "a"],
        "id": ["7", "9"],
        "note": ["x\ny", "w"],
    }
    assert "line 4" in scores.left_out[0] and "Skipped comments: 1, from line 5" in scores.notes


@pytest.mark.parametrize("values", [[1.0, -0.0, 1e-7, 10.05, 1e22, np.inf], [3, -10], [0.1] * 4001])
def test_written_numbers_keep_every_digit(values):
    written = csv_text({"v": np.array(values)}).split()[1:]
    assert list(map(float, written)) == values and not any(v.endswith(".0") for v in written)


def test_writing_needs_none_of_the_readers_libraries():
    code = (
        "import sys, numpy\n"
        "sys.modules |= dict.fromkeys(['pyarrow', 'chardet', 'pandas', 'python_calamine'])\n"
        "from selviz.files.points import points_csv\n"
        "from selviz.sample import Sample\n"
        "print(points_csv(Sample(numpy.array([[1, 2.5]]), numpy.array([1]))))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.split() == ["x,y,label", "1,2.5,+"]
