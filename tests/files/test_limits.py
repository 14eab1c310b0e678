import io
import tracemalloc
import zipfile
from functools import partial

import numpy as np
import openpyxl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow.parquet import write_table

from selviz.files.formats import read_table
from selviz.files.points import read_points
from selviz.files.roles import holds_scores, read_scores
from selviz.sample import MAX_FILE_BYTES, InputError

SHEET = "xl/worksheets/sheet1.xml"


def workbook(**replaced_parts):
    book, saved, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in [("x", "y", "label"), (1.234, 2, "a"), (3, 4, "b")]:
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as source:
        parts = {name: [source.read(name)] for name in source.namelist()} | replaced_parts
    with zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target:
        for name, chunks in parts.items():
            with target.open(name, "w") as part:
                part.writelines(chunks)
    return changed.getvalue()


def sheet(rows):
    return {SHEET: [f"<worksheet><sheetData>{rows}</sheetData></worksheet>".encode()]}


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit of 200 MB"):
        read_points(path)


def npz_claiming(values):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive, archive.open("X.npy", "w") as part:
        header = {"descr": "<f8", "fortran_order": False, "shape": (values,)}
        np.lib.format.write_array_header_1_0(part, header)
    return file.getvalue()


def parquet_repeating(**options):
    texts = pa.chunked_array([pa.array(["a" * 10**5] * 100)] * 21)
    write_table(pa.table({"text": texts}), file := io.BytesIO(), **options)
    return file.getvalue()


FIRST = '<row r="1"><c r="A1"><v>1</v></c></row>'
EXPANDING = {
    "zip bomb": lambda: workbook(**{SHEET: [bytes(10**6)] * 201}),
    "far cell": lambda: workbook(**sheet(FIRST + "<row><c r='ZZ1048576'><v>1</v></c></row>")),
    "far row": lambda: workbook(
        **sheet(FIRST + f'<row r="999999">{"<c><v>1</v></c>" * 900}</row>')
    ),
    "one long text used everywhere": lambda: workbook(
        **sheet('<row><c t="s"><v>0</v></c></row>' * 3000),
        **{"xl/sharedStrings.xml": [b"<sst><si><t>", b"a" * 10**5, b"</t></si></sst>"]},
    ),
    "libsvm index": lambda: b"1 1:2 999999999999:3\n",
    "sparse libsvm": lambda: b"1 1:2 1999:3\n" * 20_000,
    "blank lines under a wide row": lambda: b"1," * 1500 + b"1" + b"\n" * 100_000,
    "npz header": lambda: npz_claiming(2**34),
    **{
        f"parquet, {encoding}": partial(parquet_repeating, **options)
        for encoding, options in {
            "dictionary": {},
            "prefixes": {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY"},
        }.items()
    },
    "json keys": lambda: b"".join(b'{"%d": 1}' % key for key in range(5000)),
}


@pytest.mark.parametrize("kind", EXPANDING)
def test_a_small_file_that_expands_hugely_is_refused(kind):
    with pytest.raises(InputError, match="limit"):
        read_table(EXPANDING[kind]())


SEEDS = [
    b'Title\nid;x;y;label\n1;1,5;"2";a\n# note\n2;3;4,25;b\n3;NA;1;b\nTotal;4;6;\n',
    b"1.5 2 +1\n3 4.5 -1\n0 1 1\n",
    b"truth,pred,conf,model\na,a,0.9,m\nb,a,0.5,m\nb,b,0.7,m\n",
    b"y,p0,p1\n0,0.9,0.1\n1,0.5,0.5\n",
    b'[{"x": 1, "y": 2.5, "label": "a"}, {"x": 3, "y": [null], "label": "b"}]',
    b'{"x": [1, 2], "y": [2, 1], "c": [true, false]}',
    b"@relation r\n@attribute a real\n@attribute b real\n@attribute c {u,v}\n@data\n1,2,u\n3,4,v\n",
    b"+1 1:0.5 2:1\n-1 2:0.25\n",
    workbook(),
]
SCRAPS = [*(bytes([byte]) for byte in b"\n\r\t ,;:\"'#%-.e019[]{}\0\xff"), b"", b"nan", b"1e999"]
edits = st.tuples(st.floats(0, 1), st.integers(0, 6), st.sampled_from(SCRAPS))


@settings(max_examples=300)
@given(st.sampled_from(SEEDS), st.lists(edits, max_size=5))
def test_a_damaged_file_gives_sound_values_or_a_message(data, edits):
    for share, length, scrap in edits:
        start = int(share * len(data))
        data = data[:start] + scrap + data[start + length :]
    for read in (read_points, read_scores, holds_scores):
        try:
            result = read(data)
        except InputError as refusal:
            assert 10 < len(str(refusal)) < 2000
            continue
        if read is read_points:
            assert np.isfinite(result.X).all() and set(result.y) <= {-1, 1}
        elif read is read_scores:
            assert np.isfinite(result.confidence).all() and len(result.correct)


def test_too_many_lines_above_the_data_names_the_limit():
    assert len(read_points(b"remark\n" * 118 + b"x,y,label\n1,2,a\n3,4,b\n").y) >= 1
    with pytest.raises(InputError, match="limit is 119 lines above"):
        read_points(b"remark\n" * 120 + b"1,2,a\n3,4,b\n")


def test_far_too_many_points_are_refused_before_they_are_parsed():
    broken_at_the_end = b"1,2,a\n" * 2_000_001 + b'1,2,3,"4\n'
    with pytest.raises(InputError, match="board holds up to 200,000"):
        read_table(broken_at_the_end, for_board=True)


def test_json_records_are_not_all_held_at_once():
    lines = b'{"id": 123456, "confidence": 0.912345, "correct": true}\n' * 20_000
    for content in (lines, b"[" + lines.replace(b"\n", b",")[:-1] + b"]"):
        read_table(content[: len(lines) // 20_000].strip(b"[,"))
        tracemalloc.start()
        table = read_table(content)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert table.size == 20_000 and peak < 3 * len(content)
