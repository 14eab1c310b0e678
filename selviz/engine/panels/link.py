"""A button that copies a scene's link, and then shows it and offers its QR code."""

from collections.abc import Callable, Iterator
from functools import partial

from selviz.engine.answers import CopyText, ShowDialog
from selviz.engine.panels.panel import button, note
from selviz.engine.tab import Tab
from selviz.picture.controls import Control
from selviz.sample import InputError
from selviz.scene import Scene
from selviz.scene.links import link

QR_PIXELS = 480


def link_controls(
    tab: Tab, id: str, label: str, make: Callable[[], Scene | bytes]
) -> Iterator[Control]:
    """The link is made only when asked for, since it holds the user's data. Bytes are a lesson."""
    page, options = tab.state.page, tab.options
    if not options.address:
        return

    def contents() -> object:
        scene = make()
        return id, page, scene if isinstance(scene, bytes) else (scene.data, scene.settings)

    def copy() -> None:
        address = link(options.address, page, make())
        tab.forms["link"] = contents(), address
        tab.effects.append(CopyText(address))

    yield button(id, label, copy, "copy")
    made_of, address = tab.forms.get("link", (None, ""))
    try:
        if not made_of or made_of != contents():
            return
    except InputError:  # The task is half written, so the last link is out of date.
        return
    yield Control("", "code", address, None)
    if options.address_note:
        yield note(options.address_note)
    yield button(f"{id}-qr", "Show as a QR code", partial(_show_qr, tab, address))


def _show_qr(tab: Tab, address: str) -> None:
    import segno

    try:
        code = segno.make_qr(address, error="L")
    except segno.DataOverflowError:
        raise InputError(
            f"At {len(address):,} characters this link is too long for a QR code."
        ) from None
    image = code.png_data_uri(scale=1 + QR_PIXELS // code.symbol_size()[0])
    tab.effects.append(ShowDialog("Scan to open this scene", image=image))
