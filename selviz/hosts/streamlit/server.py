"""What the app adds to Streamlit's server."""

import asyncio
import gc
import gzip
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from threadpoolctl import threadpool_limits

from selviz.hosts.streamlit import downloads, memory, origins, socket, upkeep
from selviz.hosts.streamlit.assets import ASSETS, FOLDER


def routes() -> list[BaseRoute]:
    root = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [
        Route(f"{root}/{FOLDER}/{{name:path}}", _asset),
        WebSocketRoute(f"{root}/selviz-stage", socket.serve),
        Route(f"{root}/{downloads.ROUTE}/{{ticket}}", downloads.serve),
    ]


def middleware() -> list[Middleware]:
    return [Middleware(origins.guarded), Middleware(upkeep.admitting_uploads)]


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # The libraries live as long as the process, so collections need not look at them.
    gc.freeze()
    # A drag needs the interpreter many times; behind someone's long job each wait is this long.
    sys.setswitchinterval(0.0002)
    memory.keep_little()
    clearing = asyncio.create_task(upkeep.clear_away_closed_tabs())
    # Threads gain nothing on matrices this small, and spin on cores that other people need.
    with threadpool_limits(1):
        yield
    clearing.cancel()


def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in ASSETS:
        return Response(status_code=404)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    return Response(_compressed(name), media_type=kind, headers=headers)


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(ASSETS[name](), compresslevel=4)
