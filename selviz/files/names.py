"""What people call their columns."""

import re
from functools import lru_cache

_CLASS = "(labels?|class(es)?|targets?|category|answer|y|idx|index|ids?|names?|value)"
_TRUE = (
    r"(y )?(true|truth|actuals?|gold|gt|ground ?truth|observed|obs|real|reference|expected)"
    rf"( {_CLASS}){{0,2}}|(true|actual|gold|gt) \w+|\w+ (true|actual|gt)|{_CLASS} (test|val)"
    r"|(test|val) (labels|targets|y)|ytrue|ytest|correct (label|class|answer|option|choice)"
)
_PREDICTED = "(preds?|predict|predicted|predictions?|hat|guess)"
_SCORE = "(scores?|probs?|probas?|probabilit(y|ies)|softmax|p)"
_LOGIT = "(logits?|log ?(p|probs?|probability|softmax|likelihoods?)|loglik|resps)"
_KEY = "(.* )?(id|uu?id)|id .*|(user|patient|sample|subject|customer|record|image|row|q)id"
_OUTPUT = f"({_SCORE}|{_LOGIT}|conf|confidence)"
_HUMP = re.compile("(?<=[a-z])(?=[A-Z])|(?<=ID)(?=[A-Z][a-z])")
_PATTERNS = {
    "key": rf"{_KEY}|(image|img|file)? ?(file|name|path)|image|key",
    "id": rf"{_KEY}|unnamed \d+|(index level|level|index) 0|row ?names?|obs|observation"
    r"|(row|sample|case|record|serial)? ?(|index|idx|no|nr|num|number)",
    "split": r"(.* )?(split|set|subset|dataset|partition|phase)|fold|(is |in )?(train(ing)?|test)",
    "training": r"(.* )?train(ing)?( .*)?|[xy]train.*|tr|trn",
    "held out": r"(.* )?(test(ing)?|val|valid|validation|dev|eval|hold ?out|cal|calibration)( .*)?",
    "model": r"model|method|classifier|(model|method) name|epoch|checkpoint|seed|config",
    "example": r"id|row( ?(index|ids?))?|(sample|image|doc|question|example) id|file ?name",
    "weight": r"((sample|instance|case|point) )?(weights?|w|wt)",
    "label": r"(.* )?(labels?|class|classes|target)( (name|id|label))?",
    "likely label": r"species|category|outcome|diagnosis|variety|group|cluster|klasse|classe|clase",
    "surely truth": _TRUE,
    # These name the truth in most files, and the prediction in some.
    "truth": rf"{_TRUE}|(labels?|class|targets?|y|answer)( {_CLASS})?",
    "predicted": rf"(.* )?{_PREDICTED}( (?!correct|wrong|conf|prob|score)\w+)*|ypred|yhat|chosen"
    rf"|(model|top ?1|extracted|scored|pseudo) {_CLASS}|top ?1",
    "response": r"response|output",
    # A verdict in some files, and what the model predicts in others.
    "event": r"(is )?(ok|hit|success|match|error|err|mistake|miss)|y .*",
    "runner-up": r"(.* )?(top ?([2-9]|\d\d)|second|2nd|third|3rd)( .*)?",
    "verdict": r"(is |was )?(correct|correctness|wrong|incorrect|misclassified|not correct)",
    "correct": r"(.* )?(correct|correctness)( (pred|prediction|flag|top ?1))?"
    r"|(is )?(right|ok|hit|accurate|accuracy|acc( norm)?|success|(exact )?match|em)",
    "wrong": r"(.* )?(wrong|incorrect|misclassified|not correct)|(is )?(error|err|mistake|miss)",
    "confidence": rf"(.* )?(conf|confidences?|certainty|msp|margin|(max|top ?1?) {_OUTPUT}"
    rf"|{_SCORE} (max|top ?1))( .*)?",
    "surely confidence": rf"((y|model|{_PREDICTED}|max|top ?1?) )?(conf|confidences?)( score)?"
    rf"|certainty|msp|margin|(max|top ?1?) {_OUTPUT}|{_SCORE} (max|top ?1)",
    "doubt": r"(.* )?(uncertainty|entropy|variance|std|doubt|nonconformity|perplexity"
    r"|mutual info(rmation)?|epistemic|aleatoric|bald)( .*)?",
    # Lower is surer in these too, but they are not looked for, as many files have them anyway.
    "lower": r"(.* )?(var|sigma|unc|mi|loss|nll|distance|wrong|error)( .*)?"
    r"|(least|1|1 minus) conf.*",
    "negated": r"(neg|negative|minus|inverse) .*",
    "needs truth": r"(.* )?(loss(es)?|nll|brier|cross entropy|ce|residual)( .*)?|(abs )?error"
    r"|self confidence"
    rf"|(.* )?(true|gold|gt|correct|actual)( {_CLASS})? {_OUTPUT}|{_OUTPUT} (of |on |for )?(the )?"
    rf"((true|correct|target) {_CLASS}|true|(gold|gt|actual)( {_CLASS})?)",
    "score": rf"(.* )?({_SCORE}|{_LOGIT}|decision)( ?\d+| .*)?|(.* )?oof( .*)?",
    "probability": r"(.* )?(probs?|probas?|probabilit(y|ies)|oof)( .*)?",
    "of one class": rf"logit|(y )?({_SCORE}|logit) ?(of )?(class ?)?(0|1|pos|positive|neg|negative"
    rf"|yes|no)|(pos|positive) {_SCORE}",
    "log probability": r"(.* )?log ?(p|probs?|probability)( ?\d+| .*)?",
    "logit": rf"(.* )?{_LOGIT}( ?\d+| .*)?",
    "summary": r".* (mean|avg|sum|total|min|max|std|norm|gap|diff|margin|threshold)",
}
_ROLE_WORD = re.compile(rf"\b({_OUTPUT}|{_PREDICTED}|{_CLASS}|correct|is)\b")
_OUTPUT_WORD = re.compile(rf".*?\b({_SCORE}|{_LOGIT})(?= ?\d| )")


def words(name: str) -> str:
    """A column's name as lower-case words: "trueLabel" and "True_Label" are "true label"."""
    return " ".join(re.findall(r"[^\W_]+", _HUMP.sub(" ", name[:200]).lower()))


def model_in(name: str) -> str:
    """What is left of a name without its role: "forest" of "forest_proba" and "pred_forest"."""
    return " ".join(_ROLE_WORD.sub("", words(name)).split())


def family(name: str) -> str:
    """What the columns of one model's classes share: "logit" of "logit_cat", "z" of "z0"."""
    start = _OUTPUT_WORD.match(words(name))
    return start[0] if start else re.sub(r"\d+| \S+$", "", name)


@lru_cache(maxsize=40_000)
def suggests(name: str, *roles: str) -> bool:
    """Whether a column of this name usually plays one of these roles."""
    return any(re.fullmatch(_PATTERNS[role], words(name)) for role in roles)
