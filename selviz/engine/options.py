"""What a host may choose about its engine."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from selviz.engine import one_page
from selviz.engine.answers import SaveText
from selviz.engine.opening import Launch
from selviz.picture import Download
from selviz.sample import MAX_FILE_BYTES
from selviz.scene.lesson import Lesson, lesson_named


def whole_text(download: Download) -> SaveText:
    text = download.text()
    return SaveText(download.filename, text if isinstance(text, str) else "".join(text))


def read_here(*arguments: Any) -> Any:
    from selviz.files.formats import read_table

    return read_table(*arguments)


@dataclass(slots=True)
class HostOptions:
    launch: Launch | None = None
    # Finds a lesson by its name in an address.
    lesson_of: Callable[[str], Lesson] = lesson_named
    # The app or site that copied links lead to.
    address: str = ""
    # Said under a copied link, if not everyone could open it.
    address_note: str = ""
    # Whether the stage draws the controls, and whether the browser keeps a backup.
    sends_controls: bool = False
    sends_backup: bool = True
    # Makes the effect that gives the user a file.
    deliver: Callable[[Download], Any] = whole_text
    # The largest file that it takes, and how it makes a table of one: as `read_table` does.
    most_file_bytes: int = MAX_FILE_BYTES
    read_table: Callable[..., Any] = read_here
    # Sets aside this many bytes for as long as an object lives, or refuses.
    claim_memory: Callable[[object, int], None] = lambda owner, size: None
    # With this, "Save as one page" is offered.
    make_page: one_page.MakePage | None = None
    # The host's own buttons, by the ids that the stage presses.
    actions: dict[str, Callable[[], None]] = field(default_factory=dict)
    # Called with a page, just before the user goes to it.
    on_visit: Callable[[str], None] = lambda page: None
