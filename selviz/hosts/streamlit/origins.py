"""Which pages may open a socket: one rule for Streamlit's and the stage's."""

import logging
import re
from fnmatch import fnmatch
from ipaddress import ip_address
from textwrap import fill
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from selviz.hosts.streamlit.internals import FIRST_REQUEST

MISDIRECTED = 421


def guarded(app: ASGIApp) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            if reason := refusal(scope, Headers(scope=scope).get("origin")):
                logging.getLogger(__name__).warning(reason)
                return await send({"type": "websocket.close"})
            # To judge an origin, Streamlit would ask an outside host for this machine's address.
            del MutableHeaders(scope=scope)["origin"]
        elif scope.get("path", "").endswith(FIRST_REQUEST):
            reason = refusal(scope, Headers(scope=scope).get("referer"))
            if reason:
                return await JSONResponse(fill(reason, 44), MISDIRECTED)(scope, receive, send)
        return await app(scope, receive, send)

    return guard


def refusal(scope: Scope, origin: str | None) -> str | None:
    """Why a request from a page at `origin` is refused, if it is. Programs send no origin."""
    headers = Headers(scope=scope)
    host, port = _name_and_port(headers.get("host", ""))
    allowed = [name.strip().lower().rstrip(".") for name in st.get_option("server.allowedHosts")]
    if allowed and not any(fnmatch(host, pattern) for pattern in allowed):
        return f"The name {host!r} is not in server.allowedHosts."
    if not st.get_option("server.enableCORS"):
        return None
    configured = st.get_option("browser.serverAddress"), *st.get_option("server.corsAllowedOrigins")
    trusted = {_name_and_port(address)[0] for address in configured}
    # Any site can point its own name at 127.0.0.1. Its pages then come straight to our port,
    # whereas those behind a proxy name the proxy's.
    port = port or (443 if scope["scheme"] in ("https", "wss") else 80)
    direct = is_local(st.get_option("server.address") or "") and port == scope["server"][1]
    if direct and not (allowed or host in trusted or is_local(host) or _is_ip(host)):
        return (
            f"selviz serves only this computer, and does not know the name {host!r}. "
            "Open it as localhost, or add that name to server.allowedHosts."
        )
    page = _name_and_port(origin or "")[0]
    if origin is None or is_local(page) or page in (trusted | {host} | _forwarded(headers)) - {""}:
        return None
    return (
        f"The page is at {page!r}, but selviz was asked for {host!r}. A proxy must pass on Host "
        "or X-Forwarded-Host; or add the page's address to server.corsAllowedOrigins."
    )


def _forwarded(headers: Headers) -> set[str]:
    """The names that proxies were asked for. A page cannot set these headers on a socket."""
    hosts = ",".join(headers.getlist("x-forwarded-host")).split(",")
    hosts += re.findall(r'\bhost="?([^";,]+)', ",".join(headers.getlist("forwarded")), re.I)
    return {_name_and_port(host)[0] for host in hosts}


def _name_and_port(address: str) -> tuple[str, int | None]:
    try:
        parts = urlsplit(address.strip() if "//" in address else f"//{address.strip()}")
        return (parts.hostname or "").rstrip("."), parts.port
    except ValueError:
        return "", None


def is_local(name: str) -> bool:
    return ip_address(name).is_loopback if _is_ip(name) else name.split(".")[-1] == "localhost"


def _is_ip(name: str) -> bool:
    try:
        return bool(ip_address(name))
    except ValueError:
        return False
