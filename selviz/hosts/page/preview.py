"""Serves a site to this computer alone, for trying it out."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

# Python's own server takes these from the system, which on Windows can be wrong.
TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


class Handler(SimpleHTTPRequestHandler):
    extensions_map = TYPES | {".html": "text/html"}

    def log_message(self, *_: object) -> None:
        pass


def preview_server(folder: Path, port: int) -> ThreadingHTTPServer:
    """On any free port if that one is taken."""
    handler = partial(Handler, directory=str(folder))
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError:
        return ThreadingHTTPServer(("127.0.0.1", 0), handler)
