"""What each event from the stage does."""

from typing import TYPE_CHECKING

from selviz.engine import lessons, messages, one_page, sheet
from selviz.engine.controls import set_control
from selviz.engine.opening import open_document
from selviz.engine.strokes import Stroke
from selviz.picture import UNDO
from selviz.scene import drawing
from selviz.scene.pages import PAGES
from selviz.views.context import HoverSpot

if TYPE_CHECKING:
    from selviz.engine.engine import Engine


def apply_event(engine: "Engine", event: messages.AnyEvent) -> None:
    state = engine.state
    if isinstance(event, messages.Hover):
        engine.renderer.hover = event.over and HoverSpot(event.over, event.at, event.reach)
    elif isinstance(event, messages.End):
        state.end_stroke()
    elif event.page in PAGES:
        engine.renderer.hover = None
        with state.attempt():
            if isinstance(event, messages.Stroke):
                _follow_stroke(engine, event)
            else:
                state.end_stroke()
                _obey(engine, event)


def _follow_stroke(engine: "Engine", event: messages.Stroke) -> None:
    state = engine.state
    if state.stroke is None:
        opened = state.workspace.on(event.page)
        # Only these two act through the picture, and a click must not wait for one.
        uses_board = isinstance(event, messages.Handle | messages.Tap)
        board = engine.picture().board if uses_board and event.page == state.page else None
        state.stroke = Stroke(event.page, opened, opened.scene, board)
    state.stroke.follow(event)


def _obey(engine: "Engine", event: messages.Command) -> None:
    """An edit applies to the page that it was made on, even if another is open by now."""
    state, page = engine.state, event.page
    opened = state.workspace.on(page)
    match event:
        case messages.Slide(setting=setting, value=value):
            opened.show(opened.scene.with_settings(**{setting: value}))
        case messages.Snap():
            opened.show(opened.scene.with_settings(snap=not opened.scene.settings.snap))
        case messages.Clear():
            opened.edit(page, lambda scene: scene.with_new_data(drawing.cleared(scene.data)))
        case messages.Undo() | messages.Press(id=UNDO.id):
            opened.undo(page)
        case messages.Redo():
            opened.redo(page)
        case messages.Press(id=id):
            _press(engine, id)
        case messages.Set(id=id, value=value) if id.startswith(sheet.PREFIX):
            sheet.reply(state, id, value)
        case messages.Set(id=id, value=value):
            set_control(state, id, value)
        case messages.Share(id=id):
            engine.export(id)
        case messages.SavePage() if engine.options.make_page:
            engine.save(one_page.download(state, event, engine.options.make_page))
        case messages.Open(content=content):
            open_document(state, content)
        case messages.Visit(to=to) if to in PAGES:
            engine.options.on_visit(to)
            state.page = to
        case messages.Stop():
            engine.renderer.stopped = None if engine.renderer.is_stopped(state) else state.scene
        case messages.Forget():
            engine.forget()


def _press(engine: "Engine", id: str) -> None:
    state, (kind, _, name) = engine.state, id.partition(":")
    if id in engine.options.actions:
        engine.options.actions[id]()
    elif id == sheet.HAND_IN:
        engine.save(sheet.hand_in(state))
    elif kind == "lesson":
        state.open_lesson(engine.options.lesson_of(name))
    elif kind in ("file", "page"):
        engine.export(id)
    elif button := next((one for one in lessons.buttons(state) if one.id == id), None):
        lessons.press(state, button)
    else:
        # The picture is made afresh, so that a button acts at the slider's present value.
        actions = (action for notice in engine.picture().notices for action in notice.actions)
        if action := next((one for one in actions if one.id == id), None):
            state.edit(action.edit or (lambda scene: scene), action.page)
