"""The origin rule, on both sockets of a real server. Every connection is to loopback."""

import json
import socket
import sys
import urllib.error
import urllib.request

import pytest
import streamlit as st
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from selviz.hosts.streamlit.origins import refusal
from tests.browser.driver import LOCAL, Server

# The first lookup shows that the spy is where Streamlit looks.
SPIED_ON = """
from streamlit import net_util
net_util.get_external_ip = net_util.get_internal_ip = lambda: print("LOOKUP", flush=True)
from streamlit.web.server.server_util import is_url_from_allowed_origins
is_url_from_allowed_origins("http://other.test")
print("STARTING", flush=True)
from selviz.cli import main
main()
"""


@pytest.fixture(scope="module")
def server():
    with Server([sys.executable, "-c", SPIED_ON, "--port={port}"]) as running:
        yield running


def opens(server, route, host, origin, headers):
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        try:
            with connect(
                f"ws://{host}/{route}", sock=line, origin=origin, additional_headers=headers
            ):
                return True
        except InvalidStatus:
            return False


CASES = [
    ("localhost:PORT", "http://localhost:PORT", {}, True),
    ("[::1]:PORT", "http://[::1]:PORT", {}, True),
    ("127.0.0.1:PORT", None, {}, True),
    # Proxies: the documented one, nginx's `Host $host`, and those that put in their own.
    ("course.test:8080", "http://course.test:8080", {}, True),
    ("course.test", "https://Course.test:8443", {}, True),
    ("127.0.0.1:PORT", "https://course.test", {"X-Forwarded-Host": "course.test, inner:81"}, True),
    ("upstream", "https://course.test", {"Forwarded": 'for=x;host="course.test:443"'}, True),
    ("127.0.0.1:PORT", "http://other.test", {}, False),
    ("127.0.0.1:PORT", "http://localhost.other.test", {}, False),
    ("127.0.0.1:PORT", "null", {}, False),
    ("127.0.0.1:PORT", "http://[", {}, False),
    ("course.test", "http://other.test", {"X-Forwarded-Host": "course.test"}, False),
    # Another site's name that points at 127.0.0.1.
    ("other.test:PORT", "http://other.test:PORT", {}, False),
]


def test_both_sockets_follow_one_rule_and_nothing_is_looked_up(server):
    for host, origin, headers, allowed in CASES:
        named = [text and text.replace("PORT", str(server.port)) for text in (host, origin)]
        for route in ("_stcore/stream", "selviz-stage"):
            assert opens(server, route, *named, headers) == allowed, (route, host, origin)
    before, after = server.log().split("STARTING")
    assert "LOOKUP" in before
    assert "LOOKUP" not in after
    assert "Traceback" not in after


def test_a_refused_page_is_told_why(server):
    headers = {"Referer": "https://course.test/selviz/"}
    with pytest.raises(urllib.error.HTTPError) as refused:
        LOCAL.open(urllib.request.Request(f"{server.url}/_stcore/host-config", headers=headers))
    assert "X-Forwarded-Host" in json.load(refused.value).replace("\n", "")


@pytest.mark.parametrize(
    ("options", "host", "origin", "allowed"),
    [
        ({"server.allowedHosts": ["*.uni.test"]}, "ml.uni.test:8501", "http://ml.uni.test", True),
        ({"server.allowedHosts": ["*.uni.test"]}, "other.test", "http://other.test", False),
        ({"server.allowedHosts": ["*.uni.test"]}, "ml.uni.test", "http://other.test", False),
        ({"server.corsAllowedOrigins": ["https://a.test"]}, "inner", "https://a.test", True),
        ({"browser.serverAddress": "a.test"}, "a.test:8501", "http://a.test:8501", True),
        ({"server.enableCORS": False}, "inner", "https://a.test", True),
        ({"server.address": "0.0.0.0"}, "laptop.test:8501", "http://laptop.test:8501", True),
        ({"server.address": "0.0.0.0"}, "laptop.test:8501", "http://other.test", False),
        ({"server.address": "::1"}, "laptop.test:8501", "http://laptop.test:8501", False),
    ],
)
def test_streamlits_options_are_honoured(monkeypatch, options, host, origin, allowed):
    usual = st.get_option
    monkeypatch.setattr(st, "get_option", lambda name: options.get(name, usual(name)))
    scope = {"headers": [(b"host", host.encode())], "scheme": "ws", "server": ("127.0.0.1", 8501)}
    assert (refusal(scope, origin) is None) == allowed
