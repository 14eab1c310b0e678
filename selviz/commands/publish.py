"""Write a site, or a single HTML file, that anyone can draw on with nothing installed."""

import argparse
import re
from pathlib import Path

from selviz.hosts.page import runtime
from selviz.hosts.page.documents import Document
from selviz.hosts.page.single import single_page
from selviz.hosts.page.site import write_site
from selviz.sample import InputError
from selviz.scene.stored import MAX_SCENE_BYTES, document_kind


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="scenes and lessons")
    parser.add_argument(
        "-o", "--output", required=True, type=Path, help="a folder, or a name that ends in .html"
    )
    parser.add_argument(
        "--runtime",
        default=runtime.ADDRESS,
        metavar="FOLDER_OR_ADDRESS",
        help=f"Pyodide {runtime.VERSION}: a folder to copy it from, or its address; "
        "default: %(default)s",
    )
    parser.add_argument("--title", default="", help="shown at the top")
    parser.add_argument("--note", default="", help="a few words to the reader")
    parser.add_argument(
        "--site", metavar="ADDRESS", help="for a single file: the site that its links lead to"
    )


def run(arguments: argparse.Namespace) -> int:
    documents = [_read(file) for file in arguments.files]
    is_single = arguments.output.suffix.lower() in (".html", ".htm")
    try:
        (_write_single if is_single else _write_site)(arguments, documents)
    except OSError as error:
        raise InputError(f"{error.filename} cannot be used: {error.strerror}.") from None
    return 0


def _read(file: Path) -> Document:
    try:
        with file.open("rb") as opened:
            content = opened.read(MAX_SCENE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None
    if document_kind(content) == "hand-in":
        raise InputError(f"{file} is a student's homework, with their name. It is not published.")
    if not document_kind(content):
        raise InputError(
            f"{file} is not a selviz scene or lesson. To publish a table, open it in the app, "
            "and save a scene file from “Share and save”."
        )
    document = Document(re.sub(r"[\W_]+", "-", file.stem).strip("-") or "file", file.stem, content)
    try:
        document.opened()
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    return document


def _write_single(arguments: argparse.Namespace, documents: list[Document]) -> None:
    output, where = arguments.output, arguments.runtime
    if len(documents) > 1:
        raise InputError("A single file holds one scene or one lesson. For more, write a folder.")
    if "://" not in where:
        raise InputError(
            "A single file cannot hold a copy of the runtime. Give --runtime an address, "
            "or write a folder."
        )
    document = documents[0] if documents else Document.of_home_page()
    site = runtime.folder_address(arguments.site) if arguments.site else ""
    title = arguments.title or document.title()
    html = single_page(document.content, title, arguments.note, site, runtime.folder_address(where))
    output.parent.mkdir(parents=True, exist_ok=True)
    print(f"Wrote {output} ({output.write_bytes(html.encode()) / 1e6:.1f} MB).")
    print(document.contents())


def _write_site(arguments: argparse.Namespace, documents: list[Document]) -> None:
    output, where = arguments.output, arguments.runtime
    if arguments.site:
        raise InputError("--site is for a single file. A site finds its own address.")
    source, lacking = (
        (runtime.folder_address(where), []) if "://" in where else runtime.needed_files(Path(where))
    )
    write_site(output, documents, source, arguments.title or "selviz", arguments.note)
    print(f"Wrote {output}. To try it, run: python -m http.server -b 127.0.0.1 -d {output}")
    for document in documents:
        print(f"  {document.address()}  {document.contents()}")
    if lacking:
        print(f"{where} has no {' or '.join(lacking)}. Views that need them will say so.")
