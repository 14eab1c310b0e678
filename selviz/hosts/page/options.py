"""What the engine offers on a published page. Its precomputed pictures must offer the same."""

from selviz.engine import HostOptions
from selviz.engine.one_page import MakePage

# Reading takes several times a file's size, and a tab's Python has 2 GB at most.
MOST_FILE_BYTES = 50_000_000


def page_options(address: str, make_page: MakePage) -> HostOptions:
    """Copied links lead to the site at `address`."""
    return HostOptions(
        sends_controls=True, address=address, make_page=make_page, most_file_bytes=MOST_FILE_BYTES
    )
