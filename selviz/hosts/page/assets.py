"""What a page fetches: compressed files, named by their contents."""

import ast
import gzip
import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib import metadata
from pathlib import Path

from msgspec import json

from selviz.hosts.plotly_js import quick_plotly_script

PACKAGE = Path(__file__).parents[2]
NOT_IN_THE_BROWSER = ("_app/", "cli.py", "commands/", "hosts/streamlit/", "hosts/notebook/")

# `library`, or in a browser what was downloaded of it.
Libraries = Callable[[str], bytes]


def compressed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


@dataclass
class Assets:
    files: dict[str, bytes] = field(default_factory=dict)

    def add(self, content: bytes) -> str:
        return self.add_compressed(compressed(content))

    def add_compressed(self, content: bytes) -> str:
        """Some servers would unpack a file whose name ends in .gz, and others would not."""
        name = hashlib.sha256(content).hexdigest()[:16] + ".bin"
        self.files[name] = content
        return name


@cache
def library(name: str) -> bytes:
    """Compressed: plotly.js, or a Python package's files by path, a letter a byte."""
    if name == "plotly":
        return compressed(quick_plotly_script())
    paths = _own_files() | _installed("latex2mathml") if name == "selviz" else _installed(name)
    files = {path: _as_sent(file).decode("latin-1") for path, file in sorted(paths.items())}
    return compressed(json.encode(files))


def _own_files() -> dict[str, Path]:
    paths = {file.relative_to(PACKAGE).as_posix(): file for file in PACKAGE.rglob("*")}
    return {
        f"selviz/{path}": file
        for path, file in paths.items()
        if file.is_file() and "__pycache__" not in path and not path.startswith(NOT_IN_THE_BROWSER)
    }


def _installed(name: str) -> dict[str, Path]:
    """A package's Python, data, version and licence, without what was compiled for this machine."""
    wanted = re.compile(rf"{name}(/.*(?<!\.pyc)(?<!\.pyd)(?<!\.so)|-.*/(METADATA|.*LICENSE.*))")
    paths = metadata.files(name) or ()
    return {str(path): Path(path.locate()) for path in paths if wanted.fullmatch(str(path))}


def compact(code: str) -> str:
    """JavaScript or CSS without lines that are comments. One space still tells what is nested."""
    return re.sub(r"^ *(//.*|/\*((?!\*/).)*\*/)\n|(?<=^ ) +", "", code, flags=re.MULTILINE)


def _as_sent(file: Path) -> bytes:
    """Python goes without comments, docstrings and its functions' annotations.

    The browser has to fetch and compile it all before anyone can draw.
    """
    if file.suffix in (".js", ".css"):
        return compact(file.read_text("utf-8")).encode()
    if file.suffix != ".py":
        return file.read_bytes()
    tree = ast.parse(file.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            node.body[:] = node.body[1:] or [ast.Pass()]
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return ast.unparse(tree).encode()
