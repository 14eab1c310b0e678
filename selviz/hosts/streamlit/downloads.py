"""Files go over HTTP a piece at a time, so that a large one holds up nobody."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from urllib.parse import quote
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse

from selviz.engine.answers import SaveAddress
from selviz.picture import Download

ROUTE = "selviz-download"
PIECE_LETTERS = 2**18
MOST_WAITING = 4


@dataclass
class WaitingFile:
    filename: str
    pieces: Iterator[str]


# They belong to their tabs, and go with them.
_BY_TICKET: WeakValueDictionary[str, WaitingFile] = WeakValueDictionary()


class Downloads:
    """One tab's. A file's address is a secret that only that tab is told, and it works once."""

    def __init__(self) -> None:
        self.waiting: list[WaitingFile] = []

    def deliver(self, download: Download) -> SaveAddress:
        text = download.text()
        pieces = iter([text] if isinstance(text, str) else text)
        # The first piece is made now, while a refusal can still become a message.
        file = WaitingFile(download.filename, chain(list(islice(pieces, 1)), pieces))
        self.waiting = [*self.waiting, file][-MOST_WAITING:]
        ticket = secrets.token_urlsafe()
        _BY_TICKET[ticket] = file
        return SaveAddress(download.filename, f"{ROUTE}/{ticket}")


async def serve(request: Request) -> Response:
    file = _BY_TICKET.pop(request.path_params["ticket"], None)
    if file is None:
        return PlainTextResponse("This download is over. Press its button again.", 404)
    pieces, file.pieces = file.pieces, iter(())
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.filename, safe='')}",
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
        # Otherwise nginx would keep a large file on its disk.
        "X-Accel-Buffering": "no",
    }
    return StreamingResponse(_small(pieces), headers=headers, media_type="application/octet-stream")


def _small(pieces: Iterator[str]) -> Iterator[bytes]:
    for piece in pieces:
        for start in range(0, len(piece), PIECE_LETTERS):
            yield piece[start : start + PIECE_LETTERS].encode(errors="replace")
