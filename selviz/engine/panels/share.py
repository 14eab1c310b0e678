"""Taking the result away: a link, files, figures and Python."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from selviz.engine import one_page
from selviz.engine.answers import AskToForget, SaveBytes, SaveFigure, ShowDialog
from selviz.engine.opening import open_document
from selviz.engine.panels.link import link_controls
from selviz.engine.panels.panel import Panel, as_named, attribute, button, field, row
from selviz.engine.sharing import downloads, shared_scene
from selviz.engine.tab import Tab
from selviz.figures.paper import WIDTHS
from selviz.figures.pictures import figures
from selviz.picture import Picture
from selviz.picture.controls import Control
from selviz.picture.export import python_script
from selviz.scene.stored import MAX_SCENE_BYTES

FORMATS = "pdf", "svg", "png"
HOW_TO_MAKE_ONE = "Make one on any other page, under “Set homework”."


@dataclass
class FigureChoice:
    title: str = ""
    width: str = "page"


def _controls(tab: Tab) -> Iterator[Control]:
    state, picture, tell = tab.state, tab.picture(), tab.effects.append
    yield from link_controls(tab, "share:link", "Copy link", partial(shared_scene, state))
    if tab.options.make_page:
        yield button("share:page", one_page.LABEL, lambda: tell(one_page.question(state)))
    for one in downloads(state, picture):
        yield button(f"share:file:{one.filename}", one.label, partial(tab.save, one))
    yield from _figure_controls(tab, picture)
    if picture.code:
        title = "Python for these numbers"
        yield button("share:code", title, lambda: tell(ShowDialog(title, python_script(picture))))
    yield document_control(tab, "share:open", "Open a scene or lesson file")
    if tab.options.sends_backup:
        yield button("share:forget", "Forget everything", lambda: tell(AskToForget()))


def document_control(tab: Tab, id: str, label: str, help: str = "") -> Control:
    return field(
        id,
        "file",
        label,
        None,
        lambda file: open_document(tab.state, file.content),
        help=help,
        most=min(MAX_SCENE_BYTES, tab.options.most_file_bytes),
    )


def _figure_controls(tab: Tab, picture: Picture) -> Iterator[Control]:
    found, choice = figures(picture), tab.form("figure", FigureChoice)
    if not found:
        return
    first = next(iter(found))
    choice.title = choice.title if choice.title in found else first

    def save(format: str) -> None:
        figure = found[choice.title](WIDTHS[choice.width])
        words = re.findall("[a-z0-9]+", choice.title.lower().removeprefix("the "))[:6]
        filename = f"selviz-{tab.state.page}-{'-'.join(words)}-{choice.width}.{format}"
        if format == "pdf":
            from selviz.figures.printing import image

            tab.effects.append(SaveBytes(filename, image([figure], format)))
        else:
            is_board = bool(picture.board) and choice.title == first
            tab.effects.append(SaveFigure(filename, figure, is_board))

    widths = {name: name.title() for name in WIDTHS}
    yield attribute("share:figure", "menu", "Figure", choice, "title", options=as_named(found))
    yield attribute("share:width", "choice", "Width in a paper", choice, "width", options=widths)
    yield row(*(button(f"share:{one}", one.upper(), partial(save, one)) for one in FORMATS))


SHARE = Panel("share", "Share and save", _controls, lambda state: state.page != "lessons")
OWN_LESSON = Panel(
    "lesson",
    "Your own lesson",
    lambda tab: [document_control(tab, "lesson:open", "Load your own lesson", HOW_TO_MAKE_ONE)],
    lambda state: state.page == "lessons",
    folds=False,
)
