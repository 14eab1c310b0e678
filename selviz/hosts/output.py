"""Writing output without losing a file of the user's.

Only selviz's own output, unchanged since it was written, is replaced. A page ends with its own
digest. A spreadsheet has no place for one, so its digest is in a hidden file beside it.
"""

import argparse
import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from selviz.sample import InputError

PAGE_SUFFIXES = ".html", ".htm"
DIGEST_START = b"<!-- selviz "


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--force", action="store_true", help="replace output that was edited, or is not selviz's"
    )


def write_outputs(outputs: Mapping[Path, bytes], inputs: Iterable[Path], force: bool) -> None:
    """Writes none of them if one is refused. Not even `force` replaces an input."""
    try:
        check_outputs(outputs, inputs, force)
        for file, content in outputs.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            if is_page(file):
                file.write_bytes(content + _digest(content))
            else:
                file.write_bytes(content)
                if file.is_file():
                    _digest_file(file).write_bytes(_digest(content))
    except OSError as error:
        raise InputError(f"{error.filename} cannot be written: {error.strerror}.") from None


def check_outputs(outputs: Iterable[Path], inputs: Iterable[Path], force: bool) -> None:
    """For refusing before long work. `write_outputs` checks again."""
    read = [file for file in inputs if file.is_file()]
    for file in filter(Path.is_file, outputs):
        if any(map(file.samefile, read)):
            raise InputError(f"{file} is one of the files to read. Choose another output.")
        if not force and file.stat().st_size and not _is_unchanged(file):
            raise InputError(
                f"{file} is not selviz's, or was changed since, and would be lost. "
                "Choose another output, or give --force (force=True in Python) to replace it."
            )


def is_page(file: Path) -> bool:
    return file.suffix.lower() in PAGE_SUFFIXES


def _is_unchanged(file: Path) -> bool:
    content = file.read_bytes()
    if is_page(file):
        return content.endswith(_digest(content.rpartition(DIGEST_START)[0]))
    return _digest_file(file).is_file() and _digest_file(file).read_bytes() == _digest(content)


def _digest(content: bytes) -> bytes:
    """Git may change the line endings, which is no edit."""
    digest = hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
    return DIGEST_START + f"{digest} -->".encode()


def _digest_file(file: Path) -> Path:
    return file.with_name(f".{file.name}.selviz")
