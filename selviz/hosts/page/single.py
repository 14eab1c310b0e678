"""One HTML file that holds a view or a lesson, and all but the runtime that it needs."""

from selviz.hosts.page import runtime
from selviz.hosts.page.assets import Assets, Libraries, library
from selviz.hosts.page.documents import Document
from selviz.hosts.page.markup import page_html, worker_setup
from selviz.hosts.page.options import page_options
from selviz.hosts.page.pictures import PrecomputedPictures
from selviz.steps import Steps, finished

NAME = "this-page"


def single_page_steps(
    content: bytes,
    title: str,
    note: str,
    address: str = "",
    runtime_address: str = runtime.ADDRESS,
    libraries: Libraries = library,
) -> Steps[str]:
    """`content` is a scene file or a lesson file. Copied links lead to the site at `address`."""
    assets, document = Assets(), Document(NAME, title, content)
    held = {name: libraries(name) for name in ("selviz", "plotly")}
    worker = worker_setup(assets, held, [document], runtime_address)
    options = page_options(address, single_page_steps)
    pictures = PrecomputedPictures(assets, options, with_stops=True)
    yield from pictures.add_document(document)
    if document.is_lesson:
        for _ in pictures.add_gallery([document], with_built_in=False):
            yield 1
    setup = {"worker": worker, "note": note, "address": address, "opensOn": NAME}
    return page_html(title, pictures, inside=assets.files, **setup)


single_page = finished(single_page_steps)
