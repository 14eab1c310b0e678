"""Keeps the server within its budget: uploads wait for room, and closed tabs are cleared away."""

import asyncio
import gc
import time

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from selviz.hosts.streamlit import internals, memory
from selviz.hosts.streamlit.session import BY_OWNER, SESSIONS, Session
from selviz.hosts.streamlit.worker import READING_COST

UPLOAD_PATIENCE_SECONDS = 60
ROUND_SECONDS = 10
# While memory is short, a tab that lost its connection is waited for only this long.
SHORT_GRACE_SECONDS = 2
# Less than this is not worth the pause of a collection.
SLACK_BYTES = 100 * 10**6


def admitting_uploads(app: ASGIApp) -> ASGIApp:
    """Streamlit takes each upload into memory whole, however many arrive at once."""
    arriving = 0

    async def admit(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal arriving
        found = scope.get("method") == "PUT" and internals.UPLOAD_PATH.search(scope["path"])
        session = found and BY_OWNER.get(found[1])
        if not session:
            return await app(scope, receive, send)
        most = st.get_option("server.maxUploadSize") * 2**20
        size = min(most, int(Headers(scope=scope).get("content-length", most)))
        needed, deadline = (1 + READING_COST) * size, time.monotonic() + UPLOAD_PATIENCE_SECONDS
        while not memory.has_room(needed + (arriving if size > memory.LARGE_BYTES else 0)):
            if time.monotonic() > deadline or not memory.could_fit(needed):
                refusal = _refusal(session, memory.no_room(needed))
                # A browser that is cut off while sending would report a network error.
                while (await receive()).get("more_body"):
                    pass
                return await refusal(scope, receive, send)
            session.tell("Your file is waiting until the server has memory free.", True)
            await asyncio.sleep(0.25)
        session.tell("", False)
        arriving += size
        try:
            return await app(scope, receive, send)
        except MemoryError:
            return await _refusal(session, memory.RAN_OUT)(scope, receive, send)
        finally:
            arriving -= size

    return admit


def _refusal(session: Session, why: str) -> PlainTextResponse:
    """Streamlit's uploader shows only the status, so the stage gives the reason."""
    session.tell(why, False)
    return PlainTextResponse(why, 503)


async def clear_away_closed_tabs() -> None:
    """Streamlit drops their sessions only when others come, and never their uploads."""
    absent_since = dict[str, float]()
    # A session that has outlived Streamlit's own limit can no longer be closed.
    usual_grace = 0.75 * st.get_option("server.disconnectedSessionTTL")
    at_start = trimmed = memory.held()
    collected = 0.0
    while True:
        short = await _shortage(within=min(ROUND_SECONDS, usual_grace / 8))
        now, grace = time.monotonic(), SHORT_GRACE_SECONDS if short else usual_grace
        absent = [owner for owner in _owners() if not internals.is_connected(owner)]
        absent_since = {owner: absent_since.get(owner, now) for owner in absent}
        gone = [owner for owner, since in absent_since.items() if now - since >= grace]
        for owner in gone:
            internals.close_session(owner)
            await asyncio.to_thread(_empty, owner)
        due = gone or (short and now - collected > SHORT_GRACE_SECONDS)
        if due and memory.held() > at_start + SLACK_BYTES:
            gc.collect()
            collected = now
        if due or memory.held() > trimmed + SLACK_BYTES:
            await asyncio.to_thread(memory.give_back)
            trimmed = memory.held()


def _empty(owner: str) -> None:
    if session := BY_OWNER.pop(owner, None):
        del SESSIONS[session.id]
        with session.lock:
            session.empty()


def _owners() -> list[str]:
    """From a copy, as other threads add to them."""
    return [reference.key for reference in BY_OWNER.valuerefs()]


async def _shortage(within: float) -> bool:
    """Waits until someone lacks room, or for that many seconds."""
    deadline = time.monotonic() + within
    while True:
        await asyncio.sleep(0.25)
        if memory.wanted.is_set() or time.monotonic() > deadline:
            break
    short = memory.wanted.is_set()
    memory.wanted.clear()
    return short
