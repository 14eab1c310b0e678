"""A folder for any static host."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from selviz.hosts import about
from selviz.hosts.page.assets import Assets, library
from selviz.hosts.page.documents import Document
from selviz.hosts.page.markup import SIGNATURE, page_html, worker_setup
from selviz.hosts.page.pictures import PrecomputedPictures
from selviz.hosts.page.reader import new_engine
from selviz.sample import InputError
from selviz.scene.lesson import built_in
from selviz.scene.pages import PAGES, path

# Publishing again empties this folder, so that nothing withdrawn stays on the site.
FILES = "selviz-files"
COPIED_RUNTIME = f"{FILES}/pyodide/"


def write_site(
    folder: Path,
    documents: Sequence[Document],
    runtime: str | Sequence[Path],
    title: str,
    note: str,
) -> None:
    """`runtime` is Pyodide's address, or its files to copy."""
    indexes = {page: folder / path(page) / "index.html" for page in PAGES}
    _check_names(documents)
    if folder.is_file():
        raise InputError(f"{folder} is a file. Name a folder, or a file that ends in .html.")
    for index in indexes.values():
        if index.exists() and SIGNATURE.encode() not in index.read_bytes():
            raise InputError(f"{index} is not selviz's, and would be lost. Choose another folder.")

    assets, address = Assets(), runtime if isinstance(runtime, str) else COPIED_RUNTIME
    worker = worker_setup(assets, library, documents, address)
    # Any address makes the engine offer links. The page finds its own when it is opened.
    pictures = PrecomputedPictures(assets, partial(new_engine, "/"))
    pictures.add_pages()
    pictures.add_built_in_lessons()
    for document in documents:
        pictures.add_document(document)
    pictures.add_gallery(documents, with_built_in=True)

    files = {folder / FILES / name: content for name, content in assets.files.items()}
    if not isinstance(runtime, str):
        files |= {folder / COPIED_RUNTIME / file.name: file.read_bytes() for file in runtime}
    shared = {"worker": worker, "note": note, "paths": {page: path(page) for page in PAGES}}
    shared |= {"purpose": about.PURPOSE, "papers": about.PAPERS}
    for page, index in indexes.items():
        root = "../" if path(page) else "./"
        html = page_html(title, pictures, page=page, root=root, folder=FILES, **shared)
        files[index] = html.encode()
    # Without this, GitHub Pages would pass the files through Jekyll.
    files[folder / ".nojekyll"] = b""

    shutil.rmtree(folder / FILES, ignore_errors=True)
    for file, content in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)


def _check_names(documents: Sequence[Document]) -> None:
    taken = set(built_in())
    for document in documents:
        if document.name in taken:
            other = "a built-in lesson" if document.name in built_in() else "another file"
            raise InputError(f"“{document.name}” is already the name of {other}. Rename the file.")
        taken.add(document.name)
