"""Numbers as text, never rounded into a claim: only 0 reads as 0, and only 1 as 1."""

import math


def format_fraction(value: float) -> str:
    """The one format of a share, a risk or a probability: three decimals, or two digits."""
    if value < 0:
        return "−" + (format_fraction(-value) if value > -0.5 else f"{-value:.3f}")
    if 0 < value < 0.00995:
        return f"{value:#.2g}"
    return "> 0.999" if 0.9995 <= value < 1 else f"{value + 0.0:.3f}"


def format_percent(value: float) -> str:
    """A share inside a sentence, to a tenth of a percent or two significant digits."""
    if value in (0, 1):
        return f"{value:.0%}"
    decimals = max(1, 1 - math.floor(math.log10(100 * min(value, 1 - value))))
    return f"{100 * value:.{decimals}f}".rstrip("0").rstrip(".") + "%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
