"""The published site that this app's links lead to, if it was told of one."""

from functools import partial
from urllib.parse import urlsplit

from selviz.engine import HostOptions
from selviz.hosts.page.runtime import folder_address
from selviz.hosts.page.single import single_page_steps
from selviz.hosts.streamlit.origins import is_local

ONLY_HERE = (
    "This link points at localhost, so it opens only on a computer that runs selviz. "
    "For a room, start with “--host 0.0.0.0” and use the address it prints. "
    "For everyone, run “selviz publish”, and start with “--site” and the site's address."
)

_address = ""


def use(address: str) -> None:
    global _address
    _address = folder_address(address)


def prepare(options: HostOptions) -> None:
    options.make_page = partial(single_page_steps, address=_address)


def lead_links(options: HostOptions, root: str) -> None:
    """To the site, or else to the app itself, whose root is as the browser knows it."""
    options.address = _address or root.rstrip("/")
    host = urlsplit(options.address).hostname or ""
    options.address_note = ONLY_HERE if is_local(host) or host in ("0.0.0.0", "::") else ""
