"""The HTML of a page, which is the same for a site and for a single file."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from msgspec import json

from selviz.hosts.bundle import STYLE, bundle
from selviz.hosts.page import runtime
from selviz.hosts.page.assets import Assets
from selviz.hosts.page.documents import Document
from selviz.hosts.page.pictures import PrecomputedPictures
from selviz.hosts.page.reader import Libraries

STATIC = Path(__file__).parent / "static"
# Marks the files that publishing again may replace.
SIGNATURE = '<meta name="generator" content="selviz">'


def worker_setup(
    assets: Assets, libraries: Libraries, documents: Sequence[Document], runtime_address: str
) -> dict[str, Any]:
    """What static/worker.js needs. It adds the files that it names to the assets."""
    files = {name: assets.add_as_it_is(libraries(name)) for name in ("selviz", "plotly")}
    return {
        "script": assets.add_as_it_is((STATIC / "worker.js").read_bytes(), ".js"),
        "runtime": runtime_address,
        "atStart": runtime.AT_START,
        "onDemand": runtime.ON_DEMAND,
        "files": files | {f"file/{one.name}": assets.add(one.content) for one in documents},
    }


def page_html(title: str, pictures: PrecomputedPictures, **setup: Any) -> str:
    """static/main.js reads the setup, and shows any text in it as text."""
    setup |= {"title": title, "pictures": pictures.stored, "firstPictures": pictures.first}
    return Template((STATIC / "page.html").read_text("utf-8")).substitute(
        signature=SIGNATURE,
        title=escape(title),
        style="".join(file.read_text("utf-8") for file in (STYLE, STATIC / "page.css")),
        setup=json.encode(setup).decode().replace("<", "\\u003c"),
        script=bundle(STATIC / "main.js"),
    )
