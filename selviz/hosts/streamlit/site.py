"""The published site that this app's links lead to, if it was told of one."""

from functools import partial

from selviz.engine import HostOptions
from selviz.hosts.page.runtime import folder_address
from selviz.hosts.page.single import single_page

_address = ""


def use(address: str) -> None:
    global _address
    _address = folder_address(address)


def prepare(options: HostOptions) -> None:
    options.address, options.make_page = _address, partial(single_page, address=_address)
