"""The one palette, in which a colour has one meaning. Dark themes get a lighter set.

The colours with a meaning are after Okabe and Ito's colour-blind-safe hues.
"""

# The two classes, and nothing else.
POSITIVE = "rgba(0,114,178,1)"
NEGATIVE = "rgba(204,85,0,1)"
INK = "rgba(28,34,44,1)"
MUTED = "rgba(100,110,125,1)"
PAPER = "rgba(255,255,255,1)"
# A known truth, and whatever is safe or achievable.
TRUTH = "rgba(0,135,98,1)"
# A mistake, a conflict, and whatever is impossible.
ALARM = "rgba(178,48,130,1)"
# What the user is pointing at or has chosen.
FOCUS = "rgba(176,126,0,1)"
# These only tell models, runs and other series apart.
VIOLET = "rgba(116,72,214,1)"
OLIVE = "rgba(122,150,16,1)"
BROWN = "rgba(124,88,70,1)"
TEAL = "rgba(0,166,176,1)"
LILAC = "rgba(176,144,208,1)"

SERIES = (INK, VIOLET, OLIVE, BROWN, TEAL, LILAC, MUTED)
# Series differ by dash as well, so that they read in grey.
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")

CLASS_COLORS = {1: POSITIVE, -1: NEGATIVE}
CLASS_SYMBOLS = {1: "circle", -1: "triangle-up"}

ON_DARK = {
    POSITIVE: "rgba(86,180,233,1)",
    NEGATIVE: "rgba(255,150,70,1)",
    INK: "rgba(236,240,245,1)",
    MUTED: "rgba(160,170,184,1)",
    PAPER: "rgba(16,20,27,1)",
    TRUTH: "rgba(60,208,160,1)",
    ALARM: "rgba(240,130,200,1)",
    FOCUS: "rgba(240,215,66,1)",
    VIOLET: "rgba(176,148,255,1)",
    OLIVE: "rgba(176,206,84,1)",
    BROWN: "rgba(200,168,148,1)",
    TEAL: "rgba(110,226,230,1)",
    LILAC: "rgba(222,200,240,1)",
}


def series_style(index: int) -> tuple[str, str]:
    """The colour and dash of a chart's first series, its second, and so on."""
    return SERIES[index % len(SERIES)], DASHES[index % len(DASHES)]


def faded(color: str, opacity: float) -> str:
    """A palette colour at another opacity."""
    return f"{color.rpartition(',')[0]},{opacity:.3g})"
