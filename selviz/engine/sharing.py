"""What can be taken away from the picture on screen: a link, files and figures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

from selviz.engine.answers import CopyText, SaveBytes, SaveFigure
from selviz.engine.state import State
from selviz.figures.paper import WIDTHS
from selviz.figures.standalone import figures
from selviz.files import points_csv
from selviz.picture import Download, Picture
from selviz.picture.charts import Spec
from selviz.scene import Scene
from selviz.scene.links import link
from selviz.scene.settings.board import NO_HOMEWORK
from selviz.scene.stored import scene_file

IMAGE_KINDS = ("pdf", "svg", "png")


@dataclass(frozen=True)
class Export:
    label: str
    # Gives a Download, or an effect for the stage.
    make: Callable[[], object]


def shared_scene(state: State) -> Scene:
    """An exercise is passed on with its task. What a lesson hides stays behind."""
    if state.lesson and state.lesson.is_exercise:
        return state.scene
    return state.scene.with_settings(**NO_HOMEWORK)


def scene_download(page: str, scene: Scene, filename: str = "selviz-scene.json") -> Download:
    return Download("Scene file", filename, lambda: scene_file(page, scene).decode())


def exports(
    state: State, picture: Picture, address: str, image_kinds: Sequence[str]
) -> dict[str, Export]:
    """By id. Links lead to the app or site at `address`, and there are none without one."""
    page, scene, board = state.page, shared_scene(state), picture.board
    found = {}
    if address:
        found["link"] = Export("Copy link", lambda: CopyText(link(address, page, scene)))
    downloads = [scene_download(page, scene)]
    if board and len(board.data.y):
        downloads.append(Download("Points (CSV)", "points.csv", lambda: points_csv(board.data)))
    for download in (*downloads, *picture.downloads):
        found[f"file:{download.filename}"] = Export(download.label, partial(_same, download))
    for index, (title, figure) in enumerate(figures(picture).items()):
        for width, kind in product(WIDTHS, image_kinds):
            sized, zooms = partial(figure, WIDTHS[width]), bool(board) and index == 0
            image = partial(_image, f"selviz-{page}.{kind}", sized, zooms)
            label = f"{title}, {width} width ({kind.upper()})"
            found[image_id(kind, width, title)] = Export(label, image)
    return found


def image_id(kind: str, width: str, title: str) -> str:
    return f"{kind}:{title}" if width == "page" else f"{kind}-{width}:{title}"


def _same(download: Download) -> Download:
    return download


def _image(filename: str, figure: Callable[[], Spec], zooms: bool) -> SaveFigure | SaveBytes:
    if filename.endswith(".pdf"):
        from selviz.figures.printing import image

        return SaveBytes(filename, image([figure()], "pdf"))
    return SaveFigure(filename, figure(), zooms)
