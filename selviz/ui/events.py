"""What each event from the stage does to the session."""

from collections.abc import Callable

from selviz.scene import drawing
from selviz.scene.desk import Slot
from selviz.scene.lesson import Course, built_in
from selviz.scene.pages import PAGES
from selviz.ui import messages, teaching
from selviz.ui.session import Session
from selviz.ui.strokes import Stroke
from selviz.views.context import Hover
from selviz.views.picture import UNDO, Action, Picture


def hear(session: Session, message: messages.Message) -> None:
    if message.client != session.client:
        session.client, session.applied = message.client, 0
    if message.saved and not session.mirrored.recovered:
        _recover(session, message.saved, message.resumed)
    for event in message.events:
        if event.number > session.applied:
            session.applied = event.number
            _apply(session, event)


def _recover(session: Session, saved: messages.Mirror, resumed: bool) -> None:
    """A link or a file that was just opened wins over the browser's copy."""
    mirrored, refusal = session.mirrored, "" if resumed else session.own_desk.refusal
    if resumed:
        # After a restart Streamlit repeats the address that the page was loaded with.
        for slot in session.own_desk.slots.values():
            slot.touched = False
    by_link = mirrored.link and not resumed and not refusal
    opened, session.course = session.course, mirrored.recover(session.own_desk, saved)
    if by_link or mirrored.launch not in ("", saved.launch):
        session.follow(opened)
    session.desk.refusal = refusal or session.desk.refusal


def _apply(session: Session, event: messages.AnyEvent) -> None:
    if isinstance(event, messages.Hover):
        session.hover = event.over and Hover(event.over, event.at, event.reach)
    elif isinstance(event, messages.End):
        session.end_stroke()
    elif event.page in PAGES:
        session.hover = None
        with session.desk.attempt():
            _change(session, session.desk.slot(event.page), event)


def _change(session: Session, slot: Slot, event: messages.AnyEvent) -> None:
    if isinstance(event, messages.Stroke):
        board = session.picture.board if session.picture else None
        session.stroke = session.stroke or Stroke(slot, slot.scene, board)
        session.stroke.follow(event)
        return
    session.end_stroke()
    match event:
        case messages.Slide(setting=setting, value=value):
            slot.edit(lambda scene: scene.with_settings(**{setting: value}))
        case messages.Snap():
            slot.edit(lambda scene: scene.with_settings(snap=not scene.settings.snap))
        case messages.Clear():
            slot.edit(lambda scene: scene.with_new_data(drawing.cleared(scene.data)))
        case messages.Undo() | messages.Press(label=UNDO.label):
            slot.undo()
        case messages.Redo():
            slot.redo()
        case messages.Press(label=label):
            _press(session, label)


def _press(session: Session, label: str) -> None:
    picture, course = session.picture or Picture(""), session.course
    actions = {action.label: action for notice in picture.notices for action in notice.actions}
    downloads = {download.label: download for download in picture.downloads}
    if course and label in (buttons := teaching.buttons(course, session.page)):
        _steer(session, course, *buttons[label])
    elif label in downloads:
        session.save(downloads[label].filename, text="".join(downloads[label].text()))
    elif label in actions:
        session.edit(actions[label].edit or (lambda scene: scene), actions[label].page)
    elif lesson := next((one for one in built_in().values() if one.title == label), None):
        session.begin(lesson)


def _steer(
    session: Session, course: Course, button: Action, action: Callable[[], None] | None
) -> None:
    if action:
        session.follow(course, action)
        session.destination = course.page
    else:
        session.follow(None)
        session.destination = "lessons" if button is teaching.FINISH else None
