"""The stage's own WebSocket. A rerun of even a fragment costs several times a drag's maths."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from selviz.ui import events, painting
from selviz.ui.courier import Courier
from selviz.ui.messages import Message
from selviz.ui.session import SESSIONS, Session
from selviz.views.context import ViewCache
from selviz.views.wire import encode

# The largest message brings back all that a browser can keep through a reload.
MAX_MESSAGE_LETTERS = 12_000_000
UNKNOWN_SESSION, BAD_MESSAGE = 4404, 4400


async def serve(socket: WebSocket) -> None:
    """The first message is the session's secret id. Each later one gets one answer."""
    if not _same_origin(socket):
        await socket.close()
        return
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        session = SESSIONS.get(await asyncio.wait_for(socket.receive_text(), 30))
        if session is None:
            await socket.close(UNKNOWN_SESSION)
        else:
            await _converse(socket, session)


async def _converse(socket: WebSocket, session: Session) -> None:
    loop, changed, turn = asyncio.get_running_loop(), asyncio.Event(), asyncio.Lock()
    courier = Courier()

    async def answer(message: Message | None) -> None:
        async with turn:
            await socket.send_bytes(await run_in_threadpool(_answer, session, courier, message))

    async def follow_the_page() -> None:
        with suppress(WebSocketDisconnect):
            while await changed.wait():
                changed.clear()
                await answer(None)

    repaint = session.repaint = lambda: loop.call_soon_threadsafe(changed.set)
    changed.set()
    follower = asyncio.create_task(follow_the_page())
    try:
        while message := _decoded(await socket.receive_text()):
            await answer(message)
        await socket.close(BAD_MESSAGE)
    finally:
        follower.cancel()
        # Streamlit keeps a closed tab's session for minutes, but its work can go now.
        if session.repaint is repaint:
            session.cache, session.picture = ViewCache(), None


def _answer(session: Session, courier: Courier, message: Message | None) -> bytes:
    with session.lock:
        if message:
            events.hear(session, message)
        idle = message is not None and not message.events
        return encode(painting.answer(session, courier, idle) | {"replies": message is not None})


def _decoded(text: str) -> Message | None:
    with suppress(msgspec.DecodeError):
        if len(text) <= MAX_MESSAGE_LETTERS:
            return msgspec.json.decode(text, type=Message)
    return None


def _same_origin(socket: WebSocket) -> bool:
    """Other sites' pages may not connect. Behind a proxy, the host may come in another header."""
    origin = socket.headers.get("origin")
    hosts = socket.headers.get("host"), socket.headers.get("x-forwarded-host")
    return origin is None or urlsplit(origin).netloc in hosts
