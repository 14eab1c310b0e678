"""The stage's own WebSocket. A rerun of even a fragment costs several times a drag's maths."""

import asyncio
import time
from contextlib import suppress

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from selviz.engine.engine import MAX_MESSAGE_LETTERS, read_message
from selviz.engine.messages import Message, Stroke
from selviz.hosts.streamlit import site
from selviz.hosts.streamlit.session import SESSIONS, Session

UNKNOWN_SESSION, BAD_MESSAGE = 4404, 4400
QUICK_SECONDS = 0.01
# Quick drags are answered in the order they came.
_QUEUE = asyncio.Lock()


async def serve(socket: WebSocket) -> None:
    """The first message is the session's secret id. Each later one gets one answer."""
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        session = SESSIONS.get(await asyncio.wait_for(socket.receive_text(), 30))
        if session is None:
            await socket.close(UNKNOWN_SESSION)
        else:
            site.lead_links(session.engine.options, socket.query_params.get("root", ""))
            await _converse(socket, session)


async def _converse(socket: WebSocket, session: Session) -> None:
    loop, changed, turn = asyncio.get_running_loop(), asyncio.Event(), asyncio.Lock()
    messages, quick = asyncio.Queue[tuple[str, bool]](), False

    async def answer(message: Message | None) -> None:
        nonlocal quick
        async with turn:
            at_once = await _answer_a_drag(session, message) if quick else None
            text, quick = at_once or await run_in_threadpool(_answer, session, message)
            await socket.send_bytes(text)

    async def follow_the_page() -> None:
        with suppress(WebSocketDisconnect):
            while await changed.wait():
                changed.clear()
                await answer(None)

    async def pass_on_messages() -> None:
        last = "", False
        with suppress(WebSocketDisconnect, RuntimeError):
            while told := await messages.get():
                if told != last:
                    await socket.send_bytes(
                        msgspec.json.encode({"text": told[0], "waiting": told[1]})
                    )
                last = told

    repaint = session.repaint = lambda: loop.call_soon_threadsafe(changed.set)
    session.tell = lambda *told: loop.call_soon_threadsafe(messages.put_nowait, told)
    follower, messenger = None, asyncio.create_task(pass_on_messages())
    try:
        while message := _decoded(await socket.receive_text()):
            await answer(message)
            # The first message opens the tab, and nothing is painted before that.
            follower = follower or asyncio.create_task(follow_the_page())
        await socket.close(BAD_MESSAGE)
    finally:
        messenger.cancel()
        if follower:
            follower.cancel()
        # Streamlit keeps a closed tab's session for minutes, but its work can go now.
        if session.repaint is repaint:
            await run_in_threadpool(_release, session)


async def _answer_a_drag(session: Session, message: Message | None) -> tuple[bytes, bool] | None:
    """In the event loop, as many threads taking turns cost more than a quick drag's maths."""
    moves = message and not message.opening and all(isinstance(e, Stroke) for e in message.events)
    if not moves:
        return None
    async with _QUEUE:
        # The sockets are read between answers, or the last in each round would miss the next.
        await asyncio.sleep(0)
        if not session.lock.acquire(blocking=False):
            return None
        try:
            return _answer(session, message) if session.engine.state.stroke else None
        finally:
            session.lock.release()


def _answer(session: Session, message: Message | None) -> tuple[bytes, bool]:
    """The engine's, with the script's run that it is up to; and whether it was a quick drag."""
    with session.lock:
        start = time.thread_time()
        answer, behind = session.engine.answer(message), session.script_is_behind()
        if behind:
            session.note_what_is_shown()
        envelope = {"answer": msgspec.Raw(answer), "run": session.runs, "rerun": behind}
        quick = time.thread_time() - start < QUICK_SECONDS
        return msgspec.json.encode(envelope), quick and session.engine.state.stroke is not None


def _release(session: Session) -> None:
    with session.lock:
        session.engine.release()


def _decoded(text: str) -> Message | None:
    with suppress(msgspec.DecodeError):
        if len(text) <= MAX_MESSAGE_LETTERS:
            return read_message(text)
    return None
