"""The files of a folder for any static host."""

import re
from collections.abc import Sequence
from pathlib import Path

from selviz.hosts import about
from selviz.hosts.page.assets import Assets, library
from selviz.hosts.page.documents import Document
from selviz.hosts.page.markup import page_html, worker_setup
from selviz.hosts.page.options import page_options
from selviz.hosts.page.pictures import PrecomputedPictures
from selviz.hosts.page.runtime import CARRIED
from selviz.hosts.page.single import single_page_steps
from selviz.sample import InputError
from selviz.scene.lesson import built_in
from selviz.scene.pages import PAGES, path
from selviz.steps import finish

FILES = "selviz-files"
COPIED_RUNTIME = f"{FILES}/pyodide/"
# What any release writes there, so that a file of the user's is not taken for a withdrawn one.
OUR_FILE = re.compile(r"[0-9a-f]{16}\.(bin|js)|pyodide[-.].*|python_stdlib\.zip|.*\.whl")
INDEXES = {page: Path(path(page), "index.html") for page in PAGES}


def site_files(
    documents: Sequence[Document], runtime: str | Sequence[Path], title: str, note: str
) -> dict[Path, bytes]:
    """By their paths in the site. `runtime` is Pyodide's address, or its files to copy."""
    _check_names(documents)
    assets, address = Assets(), runtime if isinstance(runtime, str) else COPIED_RUNTIME
    libraries = {name: library(name) for name in ("selviz", "plotly", *CARRIED)}
    worker = worker_setup(assets, libraries, documents, address)
    # Any address makes the engine offer links. The page finds its own when it is opened.
    pictures = PrecomputedPictures(assets, page_options("/", single_page_steps))
    finish(pictures.add_built_in())
    for document in documents:
        finish(pictures.add_document(document))
    finish(pictures.add_gallery(documents, with_built_in=True))

    files = {Path(FILES, name): content for name, content in assets.files.items()}
    files[Path(FILES, "worker.js")] = worker["script"].encode()
    if not isinstance(runtime, str):
        files |= {Path(COPIED_RUNTIME, file.name): file.read_bytes() for file in runtime}
    shared = {"worker": worker, "note": note, "paths": {page: path(page) for page in PAGES}}
    shared |= {"purpose": about.PURPOSE, "papers": about.PAPERS}
    for page, index in INDEXES.items():
        root = "../" if path(page) else "./"
        html = page_html(title, pictures, page=page, root=root, folder=FILES, **shared)
        files[index] = html.encode()
    return files


def _check_names(documents: Sequence[Document]) -> None:
    taken = set(built_in())
    for document in documents:
        if document.name in taken:
            other = "a built-in lesson" if document.name in built_in() else "another file"
            raise InputError(f"“{document.name}” is already the name of {other}. Rename the file.")
        taken.add(document.name)
