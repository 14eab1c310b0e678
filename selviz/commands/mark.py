"""Mark handed-in homework against your own task, and write one row for each file.

Exits with 0 if every file was marked, 1 if some row says why it was not, and 2 if the task or the
output cannot be used.
"""

import argparse
import glob
import sys
from pathlib import Path
from urllib.parse import parse_qs

from selviz.hosts.output import add_force, check_outputs, write_outputs
from selviz.picture.numbers import counted
from selviz.sample import InputError
from selviz.scene.gradebook import MARKED, Gradebook, MarkedFile
from selviz.scene.homework import read_task
from selviz.scene.links import link_content
from selviz.scene.stored import MAX_SCENE_BYTES, document_kind


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "task",
        metavar="TASK",
        help="your marking file, homework file, lesson file, or the link to either",
    )
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="handed-in files, or folders of them"
    )
    parser.add_argument("-o", "--output", type=Path, help="a CSV file; default: print it")
    add_force(parser)


def run(arguments: argparse.Namespace) -> int:
    output, task = arguments.output, arguments.task
    link = parse_qs(task.partition("?")[2]).get("scene")
    try:
        book = Gradebook(read_task(link_content(link[0]) if link else _read(Path(task))))
    except InputError as error:
        raise InputError(f"{task:.80}: {error}") from None
    own = [] if link else [Path(task)]
    files = _files(arguments.files, [*own, output] if output else own)
    if output:
        if output.is_file() and document_kind(_read(output)):
            raise InputError(f"{output} is a selviz file, which the marks would overwrite.")
        check_outputs([output], own, arguments.force)
    rows = [_row(file, book) for file in files]
    if output:
        # Excel takes a file for UTF-8 only if it starts with the mark that "sig" writes.
        write_outputs({output: book.csv(rows).encode("utf-8-sig", "replace")}, own, arguments.force)
    else:
        sys.stdout.buffer.write(book.csv(rows).encode(errors="replace"))
    done = sum(row.status == MARKED for row in rows)
    print(f"Marked {done} of {counted(len(rows), 'file')}.", file=sys.stderr)
    if book.warning:
        print(book.warning, file=sys.stderr)
    return 0 if done == len(rows) else 1


def _files(paths: list[Path], left_out: list[Path]) -> list[Path]:
    """A folder stands for every file under it, so that one of the wrong kind gets its row."""
    found: list[Path] = []
    for given in paths:
        # Windows shells leave patterns as they are.
        matches = [] if given.exists() else sorted(glob.glob(str(given), recursive=True))
        for path in map(Path, matches or [str(given)]):
            # Unlike Path.rglob, this stays out of hidden folders.
            inside = sorted(map(path.joinpath, glob.glob("**", root_dir=path, recursive=True)))
            found += filter(Path.is_file, inside) if path.is_dir() else [path]
    unique = {file.resolve(): file for file in found}
    for file in left_out:
        unique.pop(file.resolve(), None)
    if not unique:
        raise InputError("There is no file to mark in what was given.")
    return list(unique.values())


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(MAX_SCENE_BYTES + 1)
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror}.") from None


def _row(file: Path, book: Gradebook) -> MarkedFile:
    try:
        return book.row(str(file), _read(file))
    except InputError as error:
        return MarkedFile(str(file), status="damaged", note=str(error))
