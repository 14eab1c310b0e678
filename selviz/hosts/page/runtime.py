"""Pyodide: where it comes from, and what of it a site needs."""

import json
from pathlib import Path
from urllib.parse import urlsplit

from selviz.sample import InputError

VERSION = "314.0.8"
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"

LOCK = "pyodide-lock.json"
CORE = (LOCK, "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
AT_START = ("numpy", "shapely", "msgspec")
# By the names that they are imported under.
ON_DEMAND = {name: name for name in ("contourpy", "scipy", "matplotlib")}
ON_DEMAND |= {"sklearn": "scikit-learn", "python_calamine": "python-calamine"}
# Pyodide has neither, so a site carries its own. A single file has no room for them.
CARRIED = ("chardet", "segno")
# A page's package is fetched as Python starts.
OF_PAGE = {"models": "contourpy", "guarantees": "scipy"}


def folder_address(text: str) -> str:
    """A web address of a folder, checked, and ending in a slash."""
    try:
        parts = urlsplit(text)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or set(text) & set("?# "):
        raise InputError(
            f"{text!r:.80} is not the address of a folder, such as https://example.org/selviz/."
        )
    return text.rstrip("/") + "/"


def needed_files(folder: Path) -> tuple[list[Path], list[str]]:
    """The files to copy from a distribution, and the optional packages that it lacks."""
    if absent := [name for name in CORE if not (folder / name).is_file()]:
        raise InputError(
            f"{folder} is not a Pyodide distribution, as it has no {absent[0]}. "
            f"Give the unpacked folder of Pyodide {VERSION}, or its address."
        )
    files, lacking = {folder / name for name in CORE}, []
    for name in (*AT_START, *ON_DEMAND.values()):
        wheels = _wheels(folder, name)
        if wheels and all(wheel.is_file() for wheel in wheels):
            files |= wheels
        elif name in AT_START:
            raise InputError(f"The Pyodide distribution in {folder} has no {name}.")
        else:
            lacking.append(name)
    return sorted(files), lacking


def _wheels(folder: Path, name: str) -> set[Path]:
    """The package's file and those of all that it depends on, or none if it is not listed."""
    try:
        packages, names = json.loads((folder / LOCK).read_bytes())["packages"], [name]
        for one in names:
            names += set(packages[one]["depends"]) - set(names)
        return {folder / packages[one]["file_name"] for one in names}
    except (KeyError, TypeError, ValueError):
        return set()
