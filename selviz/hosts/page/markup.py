"""The HTML of a page, which is the same for a site and for a single file."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from msgspec import json

from selviz.hosts.bundle import STYLE, bundle
from selviz.hosts.page import runtime
from selviz.hosts.page.assets import Assets, compact
from selviz.hosts.page.documents import Document
from selviz.hosts.page.pictures import PrecomputedPictures

STATIC = Path(__file__).parent / "static"


def worker_setup(
    assets: Assets, libraries: Mapping[str, bytes], documents: Sequence[Document], address: str
) -> dict[str, Any]:
    """What static/worker.js needs, with the runtime's address. It adds its files to the assets."""
    files = {name: assets.add_compressed(content) for name, content in libraries.items()}
    return {
        "script": compact((STATIC / "worker.js").read_text("utf-8")),
        "runtime": address,
        "atStart": runtime.AT_START,
        "onDemand": runtime.ON_DEMAND,
        "carried": runtime.CARRIED,
        "ofPage": runtime.OF_PAGE,
        "files": files | {f"file/{one.name}": assets.add(one.content) for one in documents},
    }


def page_html(title: str, pictures: PrecomputedPictures, **setup: Any) -> str:
    """static/main.js reads the setup, and shows any text in it as text."""
    setup |= {"title": title, "pictures": pictures.stored, "firstPictures": pictures.first}
    return Template((STATIC / "page.html").read_text("utf-8")).substitute(
        title=escape(title),
        style=compact("".join(file.read_text("utf-8") for file in (STYLE, STATIC / "page.css"))),
        setup=json.encode(setup).decode().replace("<", "\\u003c"),
        script=compact(bundle(STATIC / "main.js")),
    )
