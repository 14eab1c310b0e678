"""One HTML file that holds a view or a lesson, and all but the runtime that it needs."""

from functools import partial

from selviz.hosts.page import runtime
from selviz.hosts.page.assets import Assets, library
from selviz.hosts.page.documents import Document
from selviz.hosts.page.markup import page_html, worker_setup
from selviz.hosts.page.pictures import PrecomputedPictures
from selviz.hosts.page.reader import Libraries, new_engine

NAME = "this-page"


def single_page(
    content: bytes,
    title: str,
    note: str,
    address: str = "",
    runtime_address: str = runtime.ADDRESS,
    libraries: Libraries = library,
) -> str:
    """`content` is a scene file or a lesson file. Copied links lead to the site at `address`."""
    assets, document = Assets(), Document(NAME, title, content)
    worker = worker_setup(assets, libraries, [document], runtime_address)
    pictures = PrecomputedPictures(assets, partial(new_engine, address), with_stops=True)
    pictures.add_document(document)
    if document.is_lesson:
        pictures.add_gallery([document], with_built_in=False)
    return page_html(
        title,
        pictures,
        worker=worker,
        note=note,
        address=address,
        opensOn=NAME,
        inside=assets.files,
    )
