"""A file that was dropped on the page or named at start-up opens on the page that suits it."""

from selviz.engine.opening import open_document
from selviz.engine.panels.points import POINTS
from selviz.engine.panels.points_file import take_points
from selviz.engine.panels.scores import take_scores
from selviz.engine.panels.upload import Upload, load
from selviz.engine.tab import Tab
from selviz.picture.controls import File
from selviz.sample import InputError
from selviz.scene.pages import HOME
from selviz.scene.stored import document_kind


def open_file(tab: Tab, file: File) -> None:
    if file.size > (most := tab.options.most_file_bytes):
        raise InputError(f"{file.name} is larger than the limit here of {most / 1e6:,.0f} MB.")
    if document_kind(file.content):
        open_document(tab.state, file.content)
    else:
        open_table(tab, load(tab, file))


def open_table(tab: Tab, upload: Upload) -> None:
    """It goes to the user's own scenes, and never into a lesson or homework."""
    from selviz.files.roles import holds_scores

    state = tab.state
    if upload.table is None:
        raise InputError(f"{upload.name}: {upload.problem}")
    state.follow(None)
    if holds_scores(upload.table):
        take_scores(tab, upload)
    else:
        state.page = state.page if POINTS.is_offered(state) else HOME
        take_points(tab, upload)
        state.panel, tab.forms["way"], tab.forms["use as"] = POINTS.id, "File", "Points"
    if upload.waits:
        raise InputError(f"{upload.name} is not on show yet. The sidebar says what it needs.")
