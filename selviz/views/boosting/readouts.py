"""The numbers that several of the boosting page's views show."""

from selviz.picture import Readout
from selviz.picture.numbers import format_fraction
from selviz.sample import Floats


def share_readout(label: str, value: float, meaning: str, id: str) -> Readout:
    return Readout(label, format_fraction(value), meaning, id=id)


def training_readout(margins: Floats) -> Readout:
    wrong, count = int((margins <= 0).sum()), len(margins)
    meaning = f"{wrong:,} of {count:,} wrong"
    return share_readout("Training error", wrong / count, meaning, "training-error")


def least_margin_readout(margins: Floats) -> Readout:
    return share_readout("Least margin", margins.min(), "from −1 to 1", "least-margin")
