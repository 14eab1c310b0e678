"""Write a site, or a single HTML file, that anyone can draw on with nothing installed."""

import argparse
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from selviz.commands.certify import add_reading_arguments, scores_of
from selviz.hosts.output import add_force, check_outputs, is_page, write_outputs
from selviz.hosts.page import runtime
from selviz.hosts.page.documents import Document
from selviz.hosts.page.preview import preview_server
from selviz.hosts.page.single import single_page
from selviz.hosts.page.site import FILES, INDEXES, OUR_FILE, site_files
from selviz.sample import InputError
from selviz.scene import Scene
from selviz.scene.scores import with_models, with_scores
from selviz.scene.stored import MAX_SCENE_BYTES, document_kind, scene_file

PORT = 8000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="scenes, lessons and tables of scores"
    )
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
    parser.add_argument("--serve", action="store_true", help="then show the site on this computer")
    parser.add_argument(
        "--other-columns", action="store_true", help="include the other columns of scores' rows"
    )
    add_force(parser)
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        (_write_single if is_page(arguments.output) else _write_site)(arguments, _read(arguments))
    except OSError as error:
        raise InputError(f"{error.filename} cannot be used: {error.strerror}.") from None
    if arguments.serve:
        with preview_server(arguments.output, PORT) as server, suppress(KeyboardInterrupt):
            print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops).", flush=True)
            server.serve_forever()
    return 0


def _read(arguments: argparse.Namespace) -> list[Document]:
    """The tables make one scene, which compares their models and is named after the first."""
    documents, tables, scene = [], [], Scene()
    for file in arguments.files:
        try:
            with file.open("rb") as opened:
                content = opened.read(MAX_SCENE_BYTES + 1)
        except OSError as error:
            raise InputError(f"{file} cannot be read: {error.strerror}.") from None
        if document_kind(content) == "hand-in":
            raise InputError(f"{file} is a student's homework, with their name. It stays private.")
        try:
            if document_kind(content):
                documents.append(Document.of_file(file, content))
            else:
                scene = with_scores(scene, {file.stem: scores_of(file, arguments)})
                tables.append(file)
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
    if tables:
        shared = [replace(one, share_columns=arguments.other_columns) for one in scene.data.models]
        content = scene_file("scores", with_models(scene, shared))
        documents.append(Document.of_file(tables[0], content))
    return documents


def _write_single(arguments: argparse.Namespace, documents: list[Document]) -> None:
    output, where = arguments.output, arguments.runtime
    if len(documents) > 1:
        raise InputError("A single file holds one scene or one lesson. For more, write a folder.")
    if arguments.serve:
        raise InputError("--serve is for a site. A single file opens from the disk.")
    if "://" not in where:
        raise InputError(
            "A single file cannot hold a copy of the runtime. Give --runtime an address, "
            "or write a folder."
        )
    document = documents[0] if documents else Document.of_home_page()
    site = runtime.folder_address(arguments.site) if arguments.site else ""
    title = arguments.title or document.title()
    check_outputs([output], arguments.files, arguments.force)
    html = single_page(document.content, title, arguments.note, site, runtime.folder_address(where))
    write_outputs({output: html.encode()}, arguments.files, arguments.force)
    print(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB).")
    print(document.contents())


def _write_site(arguments: argparse.Namespace, documents: list[Document]) -> None:
    output, where = arguments.output, arguments.runtime
    if arguments.site:
        raise InputError("--site is for a single file. A site finds its own address.")
    if output.is_file():
        raise InputError(f"{output} is a file. Name a folder, or a file that ends in .html.")
    source, lacking = (
        (runtime.folder_address(where), []) if "://" in where else runtime.needed_files(Path(where))
    )
    indexes = [output / index for index in INDEXES.values()]
    check_outputs(indexes, arguments.files, arguments.force)
    made = site_files(documents, source, arguments.title or "selviz", arguments.note)
    files = {output / place: content for place, content in made.items()}
    pages = {index: files.pop(index) for index in indexes}
    for file, content in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    write_outputs(pages, arguments.files, arguments.force)
    # Nothing that was withdrawn may stay on the site.
    inputs = arguments.files if "://" in where else [*arguments.files, *Path(where).iterdir()]
    kept = {file.resolve() for file in (*files, *inputs)}
    for file in [*output.glob(f"{FILES}/*"), *output.glob(f"{FILES}/pyodide/*")]:
        if OUR_FILE.fullmatch(file.name) and file.resolve() not in kept:
            file.unlink()
    print(f"Wrote {output}." + " To try it, add --serve." * (not arguments.serve))
    for document in documents:
        print(f"  {document.address()}  {document.contents()}")
    if lacking:
        print(f"{where} has no {' or '.join(lacking)}. Views that need them will say so.")
