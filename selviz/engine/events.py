"""What each event from the stage does."""

from selviz.engine import lessons, messages, one_page, sheet
from selviz.engine.any_file import open_file
from selviz.engine.controls import set_control
from selviz.engine.opening import continue_work
from selviz.engine.sharing import downloads
from selviz.engine.strokes import Stroke
from selviz.engine.tab import Tab
from selviz.picture import UNDO
from selviz.picture.controls import File
from selviz.scene import drawing
from selviz.scene.homework import read_hand_in
from selviz.scene.pages import PAGES
from selviz.views.context import HoverSpot


def apply_event(tab: Tab, event: messages.AnyEvent) -> None:
    state = tab.state
    if isinstance(event, messages.Hover):
        tab.renderer.hover = event.over and HoverSpot(event.over, event.at, event.reach)
    elif isinstance(event, messages.End):
        state.end_stroke()
    elif isinstance(event, messages.Kept):
        state.take_in(event.name, event.text, event.known)
    elif event.page in PAGES:
        tab.renderer.hover = None
        with state.attempt():
            if isinstance(event, messages.Stroke):
                _follow_stroke(tab, event)
            else:
                state.end_stroke()
                _obey(tab, event)


def _follow_stroke(tab: Tab, event: messages.Stroke) -> None:
    state = tab.state
    if state.stroke is None:
        opened = state.workspace.on(event.page)
        # Only these two act through the picture, and a click must not wait for one.
        uses_board = isinstance(event, messages.Handle | messages.Tap)
        board = tab.picture().board if uses_board and event.page == state.page else None
        state.stroke = Stroke(event.page, opened, opened.scene, board)
    state.stroke.follow(event)


def _obey(tab: Tab, event: messages.Command) -> None:
    """An edit applies to the page that it was made on, even if another is open by now."""
    state, page = tab.state, event.page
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
            _press(tab, id)
        case messages.Set(id=id, value=value) if id.startswith(sheet.PREFIX):
            sheet.reply(state, id, value)
        case messages.Set(id=id, value=value):
            set_control(tab, id, value)
        case messages.SavePage() if tab.options.make_page:
            tab.saving = one_page.SavingPage(state, event, tab.options.make_page)
        case messages.Open(id=id):
            file = File(event.name, event.content, event.size)
            if id == sheet.OPEN:
                continue_work(state, read_hand_in(file.content))
            elif id or state.is_marking:
                set_control(tab, id or "marking:files", file)
            else:
                open_file(tab, file)
        case messages.Visit(to=to) if to in PAGES:
            tab.options.on_visit(to)
            state.page = to
        case messages.Stop():
            tab.stop()
        case messages.Forget():
            tab.forget()


def _press(tab: Tab, id: str) -> None:
    state, (kind, _, name) = tab.state, id.partition(":")
    if id in tab.options.actions:
        tab.options.actions[id]()
    elif id in (sheet.HAND_IN, sheet.SAVE):
        tab.save(sheet.hand_in(state, id))
    elif id == sheet.SPOTS and state.lesson:
        state.lesson.switch_spots()
    elif kind == "lesson":
        state.open_lesson(tab.options.lesson_of(name))
    elif kind == "page" and tab.options.make_page:
        tab.effects.append(one_page.question(state))
    elif kind == "file":
        for download in downloads(state, tab.picture()):
            if download.filename == name:
                tab.save(download)
    elif button := next((one for one in lessons.buttons(state) if one.id == id), None):
        lessons.press(state, button)
    else:
        # The picture is made afresh, so that a button acts at the slider's present value.
        actions = (action for notice in tab.picture().notices for action in notice.actions)
        if action := next((one for one in actions if one.id == id), None):
            state.edit(action.edit or (lambda scene: scene), action.page)
