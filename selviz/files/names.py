"""What people call their columns."""

import re
from functools import lru_cache

_CLASS = "(label|class|target|category|answer|y|idx|index|id|name)"
_TRUE = (
    rf"(y )?(true|truth|actual|gold|gt|ground ?truth|observed|obs|real|reference|expected)"
    rf"( {_CLASS})?|{_CLASS} (true|test|actual)|ytrue|ytest|correct (label|class|answer)"
)
_HUMP = re.compile("(?<=[a-z])(?=[A-Z])|(?<=ID)(?=[A-Z])")
_PATTERNS = {
    "id": r"(.* )?(id|uuid)|id .*|unnamed \d+|(index level|level|index) 0"
    r"|(row|sample|case|record|serial)? ?(|index|idx|no|nr|num|number)|row ?names?|obs|observation"
    r"|(user|patient|sample|subject|customer|record|image|row)id",
    "split": r"split|fold|subset|partition|is (train|test)",
    "label": r"(.* )?(labels?|class|classes|target)( (name|id|label))?",
    "likely label": r"species|category|outcome|diagnosis|variety|group|cluster|klasse|classe|clase",
    "surely truth": _TRUE,
    # These name the truth in most files, and the prediction in some.
    "truth": rf"{_TRUE}|class label|labels?|class|targets?|y|answer",
    "predicted": rf"({_CLASS} )?(pred|preds|predict|predicted|predictions?|hat|guess)"
    r"( (?!correct|wrong|conf|prob|score)\w+)?|ypred|yhat|model answer",
    "answer": r"answer",
    "verdict": r"(is |was )?(correct|correctness|wrong|incorrect|misclassified|not correct)",
    "correct": r"(.* )?(correct|correctness)|correct (pred|prediction|flag|top ?1)"
    r"|(is )?(right|ok|hit|accurate|acc|success)",
    "wrong": r"(.* )?(wrong|incorrect|misclassified|not correct)|(is )?(error|err|mistake|miss)",
    "confidence": r"(.* )?(conf|confidences?|certainty|msp|margin|max (prob|proba|probability"
    r"|softmax|logit|p))( .*)?",
    "doubt": r"(.* )?(uncertainty|entropy|variance|std|doubt|nonconformity|perplexity)( .*)?",
    # Lower is surer in these too, but they are not looked for, as many files have them anyway.
    "lower": r"(.* )?(var|sigma|unc|epistemic|aleatoric|mutual information|loss|nll|distance|wrong"
    r"|error)( .*)?|(least|1|1 minus) conf.*",
    "negated": r"(neg|negative|minus|inverse) .*",
    "score": r"(.* )?(scores?|prob|probs|proba|probability|softmax|p|logits?|logp|logprobs?)"
    r"( ?\d+| .*)?",
    "plain score": r"((y|pred|predicted|model|max|top1?) )?(score|prob|proba|probability|p)",
    "of one class": r"logit|(y )?(p|probs?|proba|probability|score|logit) ?(of |class )?"
    r"(0|1|pos|positive|neg|negative|yes|no)|(pos|positive) (prob|proba|probability|score)",
    # A feature can have such a name too, so these do not rule out a probability beside them.
    "surely confidence": r"(.* )?(conf|confidences?|certainty|msp|max \w+)( .*)?",
    "log probability": r"(.* )?log ?(p|probs?|probability)( ?\d+| .*)?",
    "weight": r"((sample|instance|case|point) )?(weights?|w|wt)",
    "logit": r"(.* )?(logits?|log ?(p|probs?|probability|softmax))( ?\d+| .*)?",
    "model": r"model|method|classifier|(model|method) name",
}


def words(name: str) -> str:
    """A column's name as lower-case words: "trueLabel" and "True_Label" are "true label"."""
    return " ".join(re.findall(r"[^\W_]+", _HUMP.sub(" ", name).lower()))


def suggests(name: str, *roles: str) -> bool:
    """Whether a column of this name usually plays one of these roles."""
    return any(_suggests(name[:200], role) for role in roles)


@lru_cache(maxsize=40_000)
def _suggests(name: str, role: str) -> bool:
    return re.fullmatch(_PATTERNS[role], words(name)) is not None
