"""A figure's words in matplotlib: markup, mathematics, and letters that its font lacks."""

import html
import re

from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.mathtext import MathTextParser
from matplotlib.text import Text

from selviz.figures.paper import MATHEMATICS


def matplotlib_text(markup: str) -> str:
    """From plotly's markup. Escaped dollar signs stay text, as does all that is no formula."""
    pieces = re.split(f"(<sup>.*?</sup>|{MATHEMATICS})", markup.replace("<br>", "\n"))
    return "".join(
        _formula(piece) if index % 2 else _plain(piece) for index, piece in enumerate(pieces)
    )


def choose_fonts(artist: Artist) -> str:
    """Gives each text installed fonts that have its letters. Returns the letters that none has."""
    for axis in artist.findobj(Axis):
        axis.get_ticklabels()  # Ticks get their text only when asked for.
    lacking = set()
    for text in artist.findobj(Text):
        families = text.get_fontfamily()
        for letter in sorted(set(text.get_text())):
            if letter.isascii() or any(_has(family, letter) for family in families):
                continue
            if found := _family_with(letter):
                # Words beside a formula are set in the first family alone.
                families = [found, *families]
                text.set_fontfamily(families)
            else:
                lacking.add(letter)
    return "".join(sorted(lacking))


def _formula(piece: str) -> str:
    if piece.startswith("<sup>"):
        return rf"$^{{\mathregular{{{piece[5:-6]}}}}}$"
    try:
        MathTextParser("path").parse(formula := html.unescape(piece))
    except ValueError:
        return _plain(piece)
    return formula


def _plain(piece: str) -> str:
    return html.unescape(piece).replace("$", r"\$")


def _family_with(letter: str) -> str | None:
    names = {font.name for font in font_manager.fontManager.ttflist if font.weight == 400}
    # The Last Resort font has a box for every letter.
    usable = [name for name in names if not re.search("Last ?Resort", name)]
    usable.sort(key=lambda name: (not re.search("Sans|Gothic", name), name))
    return next((name for name in usable if _has(name, letter)), None)


def _has(family: str, letter: str) -> bool:
    file = font_manager.findfont(font_manager.FontProperties(family=[family]))
    return bool(font_manager.get_font(file).get_char_index(ord(letter)))
