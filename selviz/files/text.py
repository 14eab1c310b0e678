"""Text in any encoding: delimited, JSON, ARFF or LIBSVM."""

import re
from contextlib import suppress
from dataclasses import replace

from selviz.files.delimited import Body, read_delimited
from selviz.files.errors import check_size, quoted
from selviz.files.records import read_json
from selviz.files.table import FileTable, filled_columns
from selviz.sample import InputError

_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "mac-roman"),
    *("gb18030", "big5", "cp932", "euc-jp", "cp949"),
]
_REMARKS = rb"(?:[ \t]*+(?:[#%][^\r\n]*+)?[\r\n])*+[ \t]*+"
_JSON = re.compile(rb"""(?:\s|//.*+)*+(\{\s*+["'}]|\[\s*+[\[{\]]|\[\s*+[-\d"][^\]\n]*,)""")
_ARFF = re.compile(_REMARKS + rb"@(relation|attribute)\s", re.IGNORECASE)
_LIBSVM = re.compile(
    _REMARKS + rb"([-+.\d]++\s++){1,20}(qid:\d+ +)?\d+:[-+.\deE]++(\s++\d+:|\s*\n)"
)


def read_text(data: bytes, for_board: bool) -> FileTable:
    data = _as_utf8(data)
    if not data or data.isspace():
        raise InputError("The file is empty.")
    if fenced := re.fullmatch(rb"(?s)\s*+```\w*+(.*)```\s*+", data):
        data = fenced[1] + b"\n"
    top = data[:1_000_000]
    if _JSON.match(top):
        return read_json(data)
    if _ARFF.match(top):
        return _read_arff(data)
    return _read_libsvm(data) if _LIBSVM.match(top) else read_delimited(data, for_board)


def _as_utf8(data: bytes) -> bytes:
    """chardet is left alone where it can be, since a page in one file does not carry it."""
    with suppress(UnicodeError):
        if b"\0" not in data:
            return data if data.isascii() else data.decode("utf-8-sig").encode()
    import chardet

    found = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)["encoding"]
    if found is None:
        raise InputError(
            "The file is neither text nor .xlsx, .mat, .npz or Parquet: it holds control "
            "characters. Save it as CSV."
        )
    return data.decode(found, errors="replace").encode()


def _read_arff(data: bytes) -> FileTable:
    """Weka's ARFF, and KEEL's dialect of it."""
    end = re.search(rb"(?i)[\r\n][ \t]*@data\b[^\r\n]*(\r\n?|\n)", data)
    if end is None:
        raise InputError("The ARFF file has no rows after an @data line.")
    if re.compile(_REMARKS + rb"\{").match(data, end.end()):
        raise InputError("Sparse ARFF cannot be read. Save it as plain ARFF, LIBSVM or CSV.")
    top = data[: end.end()]
    declared = re.findall(
        r"""(?i)(?<![^\r\n])[ \t]*@attribute\s+('.*?'|".*?"|[^\s{]+)""", top.decode()
    )
    if not declared:
        raise InputError("The ARFF file declares no @attribute.")
    header = [name.strip("'\"") for name in declared]
    quote = '"' if data.find(b'"', end.end()) >= 0 else "'"
    delimiter = "," if data.find(b",", end.end()) >= 0 else " "
    table = Body(delimiter, len(header), quote=quote).read(data, header, len(top.splitlines()) + 1)
    outputs = re.findall(r"(?i)@outputs?[ \t]+([^\s,]+)\s", top.decode())
    return replace(table, notes=("ARFF", *table.notes[1:]), label=next(iter(outputs), None))


def _read_libsvm(data: bytes) -> FileTable:
    """Lines of "label index:value ...", in which a feature that is left out is zero."""
    check_size(sum(map(data.count, b"\r\n:")), 1, 20_000_000)
    text = re.sub(r"#[^\r\n]*|[ \t]qid:\d+", "", data.decode())
    indices = [1, *map(int, set(re.findall(r"\s(\d{1,15}):", text)))]
    features = range(min(indices), max(indices) + 1)
    check_size(len(lines := text.splitlines()), len(features) + 1, 20_000_000)

    def row(number: int, line: str) -> tuple[int, list[str]]:
        if not re.fullmatch(r"[^\s:]+(\s+\d{1,15}:[^\s:]+)*+", line):
            raise InputError(
                f"Line {number:,} is not LIBSVM's “label index:value …”: {quoted(line)}."
            )
        label, *pairs = line.replace(":", " ").split()
        values = dict(zip(map(int, pairs[::2]), pairs[1::2], strict=True))
        return number, [label, *(values.get(feature, "0") for feature in features)]

    numbered = enumerate(map(str.strip, lines), 1)
    texts, places = filled_columns(row(number, line) for number, line in numbered if line)
    names = ["label", *(f"feature {feature}" for feature in features)]
    return FileTable.of(names, texts, ["LIBSVM"], "line", places)
