"""What can be taken away from the picture on screen."""

from selviz.engine.state import State
from selviz.picture import Download, Picture
from selviz.scene import Scene
from selviz.scene.settings.board import NO_HOMEWORK
from selviz.scene.stored import scene_file


def shared_scene(state: State) -> Scene:
    """An exercise is passed on with its task. What a lesson hides stays behind."""
    if state.lesson and state.lesson.is_exercise:
        return state.scene
    return state.scene.with_settings(**NO_HOMEWORK)


def scene_download(page: str, scene: Scene, filename: str = "selviz-scene.json") -> Download:
    return Download("Scene file", filename, lambda: scene_file(page, scene).decode())


def downloads(state: State, picture: Picture) -> list[Download]:
    from selviz.files.points import points_csv

    found, board = [scene_download(state.page, shared_scene(state))], picture.board
    if board and len(board.data.y):
        found.append(Download("Points (CSV)", "points.csv", lambda: points_csv(board.data)))
    return [*found, *picture.downloads]
