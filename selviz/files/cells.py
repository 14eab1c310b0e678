"""What the text of a cell means: a number, a class name, or nothing."""

import re
import unicodedata

from selviz.files.write import unguarded

MISSING_CLASS = frozenset(
    {"", "?", "na", "n/a", "n.a.", "nan", "<na>", "null", "\\n"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
# A dash or "none" can name a class, but never a number.
MISSING_NUMBER = MISSING_CLASS | {"-", "--", "–", "—", ".", "none", "missing", "-nan"}
# The ways to write the two classes of a yes-or-no question.
IS_YES = {
    **dict.fromkeys(("1", "true", "t", "yes", "y", "pos", "positive"), True),
    **dict.fromkeys(("0", "-1", "false", "f", "no", "n", "neg", "negative"), False),
}


def _number_pattern(mark: str, other: str) -> re.Pattern[str]:
    """Numbers with this decimal mark, whose thousands may be grouped by the other or by spaces."""
    whole = f"([0-9]+|[1-9][0-9]{{0,2}}([{other} '’\u00a0\u202f][0-9]{{3}})+)"
    return re.compile(
        f"[-+−–*]?({whole}([{mark}][0-9]+|[.]?)|[{mark}][0-9]+)([eE][-+−]?[0-9]+| ?%)?$"
    )


_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_PLAIN_NUMBER = re.compile(r"-?[0-9.]+")
_NEARLY_NUMBER = re.compile(r"[-+−(\s$€£]*(\d[\d.,]*|inf|infinity)[-)\s$€£]*", re.IGNORECASE)


def tidy(text: str) -> str:
    """Text without the spaces, quotes and invisible marks that came with saving it."""
    if _PLAIN_NUMBER.fullmatch(text):
        return text
    text = " ".join(re.sub("[\0\u200b\ufeff]", "", text).split())
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1].strip()
    return unicodedata.normalize("NFC", unguarded(text))


def decimal_marks(text: str) -> set[str]:
    """The decimal marks with which this text is a number."""
    return {mark for mark, pattern in _NUMBER.items() if pattern.match(text)}


def as_number(text: str, mark: str) -> float | None:
    """The nearest double, NaN for a missing value, or None if the text is no number."""
    other = "," if mark == "." else "."
    if other not in text and "_" not in text:
        try:
            return float(text.replace(mark, "."))
        except ValueError:
            pass
    if (text := tidy(text)).lower() in MISSING_NUMBER:
        return float("nan")
    if not _NUMBER[mark].match(text):
        return None
    text = re.sub("[−–]", "-", re.sub(f"[{other} '’*]", "", text))  # Weka's * marks the largest.
    return float(text.replace(mark, ".").replace("%", "e-2"))


def is_number(text: str) -> bool:
    """Whether the text was meant as a number, even if it cannot be read as one."""
    return bool(_NEARLY_NUMBER.fullmatch(text) or decimal_marks(text))


def is_word(text: str) -> bool:
    return text.lower() not in MISSING_NUMBER and not is_number(text)


def class_key(name: object) -> str:
    """One spelling for all the ways to write a class: 1, +1 and 1.0, or “Yes.” and yes."""
    text = unicodedata.normalize("NFKC", tidy(str(name)))
    text = text.casefold().replace("−", "-").replace("–", "-")
    if whole := re.fullmatch(r"\+?(-?)0{0,20}([0-9]++)([.,]0{0,2}|\.0+)?", text):
        return whole[2] if whole[2] == "0" else whole[1] + whole[2]
    if re.fullmatch(r"[-+]?([0-9]*+\.)?[0-9]++(e[-+]?[0-9]+)?", text):
        return repr(float(text) + 0.0).removesuffix(".0")
    return text if text in MISSING_NUMBER else text.removesuffix(".")


def label_key(name: object) -> str:
    """As `class_key`, with "LABEL_2" and "tensor(2)" for the class 2."""
    key = class_key(name)
    number = re.fullmatch(r"(?:label|class)[_ ]?(\d+)|tensor\(\[?(\d+)\.?\]?(?:,.*)?\)", key)
    return number[1] or number[2] if number else key


def answers(names: list[str]) -> list[bool] | None:
    """Which of the classes mean yes, if they are one yes, one no, or one of each."""
    found = [IS_YES[key] for key in map(label_key, names) if key in IS_YES]
    return found if len(set(found)) == len(names) else None


def class_order(key: str) -> tuple[float, str]:
    """Numbers sort by value and before words, and minus before plus."""
    try:
        return float({"-": "-1", "+": "1"}.get(key, key)), ""
    except ValueError:
        return float("inf"), key
