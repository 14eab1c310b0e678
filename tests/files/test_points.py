import csv
import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from selviz.files import csv_text
from selviz.files.errors import ChoiceError
from selviz.files.points import points_csv, read_points
from selviz.sample import InputError, Sample

X = [[1.5, 2000.25], [-0.25, 4.0], [3.0, 0.5], [7.75, -1.0]]
Y = [-1, 1, 1, -1]
BODY = "1.5,2000.25,a\n-0.25,4,b\n3,0.5,b\n7.75,-1,a\n"
CLEAN = "x,y,label\n" + BODY
FRAME = pd.read_csv(io.StringIO(CLEAN))
NUMBERED = BODY.replace("a", "0").replace("b", "1")


def european(text, delimiter=";"):
    return text.replace(",", delimiter).replace(".", ",")


def workbook(frame, **options):
    saved = io.BytesIO()
    with pd.ExcelWriter(saved) as writer:
        pd.DataFrame({"Read me": ["Made in", 2024]}).to_excel(writer, sheet_name="notes")
        frame.to_excel(writer, sheet_name="data", **options)
    return saved.getvalue()


def read(content, **choices):
    return read_points(content.encode() if isinstance(content, str) else content, **choices)


SAME_POINTS = {
    "clean": CLEAN,
    "no header": BODY,
    "no header, numbered classes": NUMBERED,
    "no last line end": CLEAN.strip(),
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs that align": CLEAN.replace(",", "\t").replace("3\t", "3\t\t"),
    "runs of spaces": "  " + CLEAN.replace(",", "   ").replace("\n", " \n  "),
    "spaces after commas": CLEAN.replace(",", ", "),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "trailing commas below the header": "x,y,label\n" + BODY.replace("\n", ",\n"),
    "decimal commas": european(CLEAN),
    "decimal commas, no header": european(NUMBERED),
    "decimal commas and spaces": european(NUMBERED, " "),
    "decimal commas in quotes": '"1,5","2000,25",a\n"-0,25",4,b\n3,"0,5",b\n"7,75",-1,a\n',
    "decimal commas, all in quotes": re.sub("[^;\n]+", r'"\g<0>"', european(BODY)),
    "thousands commas": CLEAN.replace("2000.25", '"2,000.25"'),
    "thousands points": european(CLEAN).replace("2000", "2.000"),
    "thousands spaces": european(CLEAN).replace("2000", "2\u00a0000"),
    "minus signs": CLEAN.replace("-", "−"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "titles": "Survey of 2024, part 2\nRows,4\n\n" + CLEAN,
    "title over spaces": "Data for homework 2\n" + BODY.replace(",", " "),
    "title, no header": "My points,,\n" + BODY,
    "sep line": "sep=;\n" + european(CLEAN),
    "comments": "# made by hand\n" + CLEAN.replace("3,0.5", "# 9,9,a\n\n  \n3,0.5"),
    "units": "Size,Size,\nx,y,label\nmm,kg,\n" + BODY,
    "totals": "label,x,y\n"
    + FRAME[["label", "x", "y"]].to_csv(index=False, header=False)
    + "Total,12,2003.75\n,,\n",
    "footer": CLEAN + "\nSource: the lab\n",
    "markdown": "| x | y | label |\n|---|---|---|\n"
    + "".join(f"| {row.replace(',', ' | ')} |\n" for row in BODY.split()),
    "code fence": f"```csv\n{CLEAN}```\n",
    "labels in any case": "1.5,2000.25,No\n-0.25,4, YES \n3,0.5,yes\n7.75,-1,no \n",
    "labels with signs": "1.5,2000.25,-1.0\n-0.25,4,+1\n3,0.5,1e0\n7.75,-1,-1\n",
    "labels sorted as numbers": BODY.replace("a", "9").replace("b", "10"),
    "plus is positive": BODY.replace("a", "-").replace("b", "+"),
    "labels with spaces": BODY.replace(",", "\t").replace("a", "type 1").replace("b", "type 2"),
    "label first": "0,1.5,2000.25\n1,-0.25,4\n1,3,0.5\n0,7.75,-1\n",
    "y is the label": "x1,x2,y\n" + NUMBERED,
    "y is the label, beside an x": "x,z,y\n" + NUMBERED,
    "a column named after a class": "x,y,b\n" + BODY,
    "single spaces round an empty column": FRAME.assign(z="")[["y", "z", "x", "label"]].to_csv(
        sep=" ", index=False
    ),
    "y is a coordinate": "x,y,z\n" + NUMBERED,
    "a constant remark": "u,v,w,site\n" + NUMBERED.replace("\n", ",north\n"),
    "y before x": FRAME[["y", "label", "x"]].to_csv(index=False),
    "years as names": "2019,2020,class\n" + BODY,
    "frame index": FRAME.to_csv(header=["u", "v", "w"]),
    "frame without names": FRAME.to_csv(header=["0", "1", "2"]),
    "index without a header": FRAME.to_csv(header=False),
    "ids": FRAME.set_axis([71, 5, 12, 9]).to_csv(header=["u", "v", "w"], index_label="PatientID"),
    "R's write.table": FRAME.set_axis([1, 2, 3, 4]).to_csv(sep=" ", index_label=False, quoting=2),
    "notes over lines": FRAME.assign(note=["one,\ntwo", "", 'a "b"', ""]).to_csv(index=False),
    "libsvm": "-1 1:1.5 2:2000.25\n+1 1:-0.25 2:4 # two\n\n1 1:3 2:.5\r\n-1 1:7.75 2:-1",
    "arff": "% a, b\n@RELATION r\n@attribute 'x 1' real\n@attribute v real\n"
    "@attribute c {a,b}\n@DATA\n" + BODY.replace("b", "'b, c'") + "1,?,a\n%\n",
    "workbook": workbook(FRAME, startrow=3, startcol=2),
    "json lines": FRAME.to_json(orient="records", lines=True),
    "json lists": json.dumps(FRAME.to_dict("list")),
    **{
        f"json {orient}": FRAME.to_json(orient=orient)
        for orient in ("records", "columns", "split", "values", "table")
    },
}


@pytest.mark.parametrize("saved_as", SAME_POINTS)
def test_a_file_reads_like_the_clean_one(saved_as):
    sample = read(SAME_POINTS[saved_as])
    assert (sample.X.tolist(), sample.y.tolist()) == (X, Y)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (("grün", "weiß"), "cp1252"),
        (("кошка", "собака"), "cp1251"),
        (("불량", "정상"), "cp949"),
        (("−", "+"), "utf-8"),
        (("✅", "❌"), "utf-8"),
    ],
)
def test_names_survive_their_encoding(names, encoding):
    text = "x,y,label\n" + BODY.replace("a", names[0]).replace("b", names[1])
    assert read(text.encode(encoding)).class_names == names


def test_numpys_commented_header_names_the_axes():
    assert read("# age mass class\n" + NUMBERED.replace(",", " ")).axis_names == ("age", "mass")


@pytest.mark.parametrize("first", ["0,1,a", "0,1,2"])
def test_a_first_row_that_looks_like_column_numbers_is_data(first):
    assert len(read(f"{first}\n2,0.5,1\n3,4,1\n").y) == 3


def test_a_counting_column_is_a_coordinate_when_it_is_needed():
    assert read("t,v,c\n1,.5,a\n2,.1,b\n3,.7,a\n").X[:, 0].tolist() == [1, 2, 3]


def test_a_first_row_without_numbers_is_not_taken_for_units():
    assert "line 2" in read("x,y,label\nNA,NA,a\n" + BODY).left_out[0]


def test_rows_left_out_are_counted_and_placed():
    text = 'x,y,label,note\nNA,1,a,"two\nlines"\n1,2,a,\n\n3,4,,\n5,6,b\n7,8,c,\n9,,b,\n1,1,c,\n'
    sample = read(text, classes=("B", "a"))
    assert (sample.y.tolist(), sample.class_names) == ([1, -1], ("b", "a"))
    assert sample.left_out == (
        "1 row with no value for “label” (line 6)",
        "1 row with NaN or no value for “x” (line 2)",
        "1 row with NaN or no value for “y” (line 9)",
        "2 rows of other classes (first in line 8)",
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("x,y,label\n", "No rows"),
        ("Dear reader,\nthis is a letter.\n", "not a table"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text"),
        ("x,y\n1,2\n3,4\n", "one of classes"),
        ("id,x,label\n1,2,a\n2,4,b\n", "“id” is an id"),
        ("x,y,label\n1,2 kg,a\n3,4 kg,b\n", "line 2.*“2 kg”"),
        (CLEAN.replace("1.5", "about 1.5"), "line 2.*“about 1.5”"),
        (CLEAN.replace("1.5,2000.25", "low,high"), "line 2.*“low”"),
        (BODY.replace("1.5", "1.5.2"), "line 1.*“1.5.2”"),
        (CLEAN.replace("-1", "(1)"), r"line 5.*“\(1\)”"),
        (CLEAN.replace("-1", "-inf"), "line 5.*infinity"),
        (CLEAN.replace("-1", "1e999"), "line 5.*infinity"),
        (CLEAN.replace("2000.25", "2,000.25"), "Line 2 has 4 cells"),
        (CLEAN.replace(".", ","), "Line 2 has 5 cells"),
        (CLEAN.replace("4,b", '4,"b'), "Line 3 opens a quote"),
        (NUMBERED.replace(",", " ").replace(" 0.5", ""), "Line 3 has 2 cells"),
        (european(CLEAN).replace("7,75", "7.75"), "line 5.*“7.75”"),
        ('[{"x": 1,\n"y" 2}]', "line 2"),
        ("1 1:2 2:3\n-1 1:4 oops\n", "Line 2 is not LIBSVM"),
        ("x,y,label\n1,2,\n3,4,\n", "classes"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("text", "value", "decimal"),
    [
        ("x;y;label\n1,234;5;a\n2,500;6;b\n", "1,234", ","),
        ('x,y,label\n"1,234",5,a\n2.5,6,b\n', "1,234", "."),
        ("x;y;label\n1.234;0,5;a\n950;6;b\n", "1.234", ","),
    ],
)
def test_thousands_or_decimals_is_never_guessed(text, value, decimal):
    with pytest.raises(ChoiceError, match=f"line 2.*“{value}”.*decimal="):
        read(text)
    assert read(text, decimal=decimal).X[0, 0] == (1.234 if decimal in value else 1234)


def test_choices_are_offered_and_then_honoured():
    text = "a,b,c,kind\n1.5,2,30,u\n4,5.5,6,v\n7,8,9.5,w\n2,1,1,w\n"
    with pytest.raises(ChoiceError) as raised:
        read(text)
    assert raised.value.choices == {"x": (*"abc",), "y": (*"abc",), "classes": (*"uvw",)}
    sample = read(text, x="C", y=0, classes=(None, "v"))
    assert (sample.X[0].tolist(), sample.y.tolist()) == ([30, 1.5], [-1, 1, -1, -1])
    assert (sample.axis_names, sample.class_names) == (("c", "a"), ("rest", "v"))


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"x": "width"}, "no column “width”"),
        ({"x": "y", "y": "y"}, "different"),
        ({"classes": ("a", "z")}, "no class “z”"),
        ({"classes": ("a", "A")}, "differ"),
        ({"classes": "ab"}, "pair"),
    ],
)
def test_a_wrong_choice_says_why(choices, cause):
    with pytest.raises(InputError, match=cause):
        read(CLEAN, **choices)


def test_paths_and_open_files(tmp_path):
    (path := tmp_path / "points.xlsx").write_text(CLEAN)
    for file in (path, str(path), io.StringIO(CLEAN)):
        assert read_points(file).X.tolist() == X
    with pytest.raises(InputError, match="Cannot open"):
        read_points(tmp_path / "absent.csv")


coordinates = st.floats(-1e100, 1e100) | st.integers(-3, 3).map(float)
labelled_points = st.lists(
    st.tuples(coordinates, coordinates, st.sampled_from([-1, 1])), min_size=1
)
CLASS_NAMES = [("−", "+"), ("1", "0"), ("rest", "Adélie"), ("=1+1", "@b, c;"), ("-x", "'+y")]


@given(labelled_points, st.sampled_from(CLASS_NAMES))
def test_our_own_csv_reads_back_the_same(points, class_names):
    rows = np.array(points)
    sample = Sample(rows[:, :2], rows[:, 2].astype(int), class_names, ("=width", "depth, mm"))
    again = read(points_csv(sample))
    assert (again.X.tolist(), again.y.tolist()) == (sample.X.tolist(), sample.y.tolist())
    assert again.axis_names == sample.axis_names
    assert again.class_names == class_names or len(set(sample.y)) == 1


@given(
    st.lists(st.from_regex(r"-?[0-9]{1,20}\.[0-9]{4,25}", fullmatch=True), min_size=2, max_size=4)
)
def test_coordinates_are_the_nearest_doubles(numbers):
    text = "x,y,label\n" + "".join(f"{number},1,a\n" for number in numbers)
    for saved in (text, european(text)):
        assert read(saved).X[:, 0].tolist() == list(map(float, numbers))


REMARKS = ["ok", "Room 12", "1 2 3", "a; b", "3, 4", "2024-01-31", "12:30", "7|8", "", "0.5 mg"]


@settings(max_examples=150)
@given(
    st.sampled_from([",.", ";.", ";,", "\t.", "\t,", "|."]),
    st.lists(st.sampled_from(REMARKS), max_size=4),
    st.randoms(),
)
def test_remarks_in_other_columns_never_change_the_points(marks, remarks, random):
    frame = FRAME.assign(**{f"note{at}": remark for at, remark in enumerate(remarks)})
    shuffled = frame[random.sample(list(frame), frame.shape[1])]
    sample = read(shuffled.to_csv(sep=marks[0], decimal=marks[1], index=False))
    assert (sample.X.tolist(), sample.y.tolist()) == (X, Y)


@given(st.text(max_size=6) | st.sampled_from(["=A1", " +cmd|x", "\t@x", "-2+3", "a;=1"]))
def test_written_text_is_never_a_formula(text):
    written = csv_text({text: [text], "number of rows": np.array([-0.1])})
    header, row = csv.reader(io.StringIO(written, newline=""))
    assert header[0] == row[0] and row[0] in (text, "'" + text) and row[1] == "-0.1"
    assert not re.match(r"\s*([=@]|[-+].*[^\d.])", row[0])


def test_a_split_column_is_no_label_and_keel_names_its_own():
    split = "u,v,split,kind\n1,2,train,a\n3,4,test,b\n5,6,train,b\n7,8.5,test,a\n2,1,test,a\n"
    assert read_points(split.encode()).label_name == "kind"
    keel = (
        "@relation r\n@attribute c {0,1}\n@attribute u real\n@attribute v real\n"
        "@outputs c\n@data\n0,1.5,0\n1,2.5,1\n1,3.5,0\n"
    )
    assert read_points(keel.encode()).y.tolist() == [-1, 1, 1]


def test_a_class_named_rest_is_not_the_rest():
    text = "x,y,label\n1,2,rest\n3,4,walk\n5,6,run\n"
    assert read(text, classes=("rest", "walk")).y.tolist() == [-1, 1]
    sample = read(text, classes=(None, "rest"))
    assert (sample.y.tolist(), sample.class_names) == ([1, -1, -1], ("not rest", "rest"))
    assert read(text, classes=sample.class_names).y.tolist() == [1, -1, -1]
    for names in (sample.class_names, ("rest", "rest"), ("a", "A"), ("NA", "b")):
        assert read(points_csv(Sample(sample.X, sample.y, names))).y.tolist() == [1, -1, -1]


@pytest.mark.parametrize("has_arrow", [True, False])
@pytest.mark.parametrize("delimiter", [",", ";", "   "])
def test_a_long_file_reads_alike_with_and_without_pyarrow(monkeypatch, has_arrow, delimiter):
    for module in ("table", "delimited"):
        monkeypatch.setattr(f"selviz.files.{module}.HAS_ARROW", has_arrow)
    text = CLEAN + "\n,,\nNA,1,a\n" * (delimiter != "   ") + BODY * 1999 + "NA,1,a\nSource: me\n"
    sample = read(european(text) if delimiter == ";" else text.replace(",", delimiter))
    assert (sample.X.tolist(), sample.y.tolist()) == (X * 2000, Y * 2000)
    assert f"line {text.split(chr(10)).index('NA,1,a') + 1:,})" in sample.left_out[-1]
