"""A stroke of the pointer, from down to up, as edits to a scene."""

from dataclasses import dataclass

from selviz.engine import messages
from selviz.engine.workspace import OpenScene
from selviz.picture import Board
from selviz.scene import Point, Scene, drawing


@dataclass
class Stroke:
    page: str
    opened: OpenScene
    # The scene and the board as they were when the pointer went down.
    before: Scene
    board: Board | None
    # The point being moved, and the scene it was lifted from.
    lifted: int | None = None
    lifted_from: Scene | None = None
    # How many updates in a row the view has been too slow to follow.
    overruns: int = 0

    def follow(self, event: messages.Stroke) -> None:
        self.opened.scene = self._edited(self.opened.scene, event)

    def end(self) -> None:
        self.opened.commit(self.page, self.before, self.opened.scene)

    def _edited(self, scene: Scene, event: messages.Stroke) -> Scene:
        data, board = scene.data, self.board
        match event:
            case messages.Add(at=at, label=label, zoom=zoom):
                return scene.with_data(drawing.added(data, drawing.placed(scene, at, zoom), label))
            case messages.Move(at=at, zoom=zoom) if (index := self._lift(scene, event)) is not None:
                return scene.with_data(drawing.moved(data, index, drawing.placed(scene, at, zoom)))
            case messages.Erase(path=[at], reach=reach):
                return drawing.without(scene, drawing.within(data, at, reach)[:1])
            case messages.Erase(path=[start, stop], reach=reach):
                return drawing.without(scene, drawing.within(data, start, reach, stop))
            case messages.Flip(at=at, reach=reach):
                return scene.with_data(drawing.flipped(data, drawing.within(data, at, reach)[:1]))
            case messages.Handle(index=index) if board and 0 <= index < len(board.handles):
                return board.handles[index].move(self.before, self._place(board, event))
            case messages.Tap() if board and board.tap:
                return board.tap.place(self.before, self._place(board, event))
        return scene

    def _place(self, board: Board, event: messages.Handle | messages.Tap) -> Point:
        """A board of other points has its own window, and no grid."""
        scene = self.before if board.editable else Scene(board.data)
        return drawing.placed(scene, event.at, event.zoom)

    def _lift(self, scene: Scene, move: messages.Move) -> int | None:
        if self.lifted_from is None:
            self.lifted_from, count = scene, len(scene.data.y)
            if move.start is not None:
                near = drawing.within(scene.data, move.start, move.reach)
                self.lifted = int(near[0]) if len(near) else None
            elif count > len(self.before.data.y):
                self.lifted = count - 1
        return self.lifted
