"""The `selviz` command, which starts the app from any folder, or runs a subcommand."""

import argparse
import os
import socket
import sys
from importlib.metadata import version
from ipaddress import ip_address
from pathlib import Path

import psutil

from selviz.commands import COMMANDS, run_command

EVERY_INTERFACE = ("0.0.0.0", "::")


def main() -> None:
    # argparse cannot take either a subcommand or a file. A file named like one is ./certify.
    if sys.argv[1:] and sys.argv[1] in COMMANDS:
        sys.exit(run_command(sys.argv[1], sys.argv[2:]))
    listed = "".join(f"\n  selviz {name:<9}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="selviz",
        description="Start the selviz app.",
        epilog=f"other commands, each with its own --help:{listed}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", help="points, scores, a scene or a lesson to open on")
    parser.add_argument("--port", type=port, help="default: 8501, or the next one that is free")
    parser.add_argument(
        "--host", default="127.0.0.1", help="default: this computer only; 0.0.0.0 serves a room"
    )
    parser.add_argument("--prefix", default="", help="serve under this path, behind a proxy")
    parser.add_argument("--site", metavar="ADDRESS", help="a published site for links to lead to")
    parser.add_argument(
        "--memory", type=gigabytes, metavar="GB", help="default: 4, or less on a small machine"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--version", action="version", version=version("selviz"))
    given = parser.parse_args()

    _check_address(given.host)
    if given.memory:
        os.environ["SELVIZ_MEMORY"] = str(given.memory)

    # Imported late, so that --help and a slip in the arguments answer at once.
    from streamlit.web import cli

    from selviz.hosts.streamlit import launch, site
    from selviz.sample import InputError

    try:
        if given.site:
            site.use(given.site)
        if given.file:
            launch.prepare(Path(given.file))
    except InputError as error:
        sys.exit(f"selviz: {error}")
    options = {
        "server.address": given.host,
        "server.port": given.port,
        "server.baseUrlPath": given.prefix,
        "server.headless": given.no_browser,
        "browser.serverAddress": _address_to_print(given.host),
    }
    flags = [f"--{name}={value}" for name, value in options.items() if value]
    cli.main(["run", str(_app()), *flags], prog_name="streamlit")


def port(text: str) -> int:
    if not 0 < int(text) < 65536:
        raise ValueError
    return int(text)


def gigabytes(text: str) -> float:
    if not 0.5 <= float(text) < 10**6:
        raise argparse.ArgumentTypeError("give a number of gigabytes, 0.5 or more")
    return float(text)


def _app() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    return next(
        path for path in (package / "_app/app.py", package.parent / "app.py") if path.exists()
    )


def _check_address(host: str) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, 0), family=family).close()
    except OSError as error:
        sys.exit(f"selviz: cannot listen on {host}: {error.strerror}.")


def _address_to_print(host: str) -> str:
    """The address that others can reach, so that copied links work for them too."""
    if host not in EVERY_INTERFACE:
        return {"127.0.0.1": "localhost"}.get(host, f"[{host}]" if ":" in host else host)
    first, *others = room_addresses() or ["localhost"]
    if others:
        print(f"\n  If the room cannot reach {first}, try {' or '.join(others)} on the same port.")
    return first


def room_addresses() -> list[str]:
    """This computer's addresses on its networks, busiest interface first. No packet is sent."""
    traffic = psutil.net_io_counters(pernic=True)
    found = [
        (traffic[name].bytes_recv if name in traffic else 0, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET
        and not (ip_address(entry.address).is_loopback or ip_address(entry.address).is_link_local)
    ]
    return [address for _, address in sorted(found, reverse=True)]
