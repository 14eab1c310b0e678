"""The subcommands of `selviz`.

Each is a module here with `add_arguments(parser)` and `run(arguments)`, which returns the exit
status. An `InputError` is printed, with status 2, and a crash has status 3.
"""

import argparse
import io
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module

from threadpoolctl import threadpool_limits

from selviz.sample import InputError

COMMANDS = {
    "publish": "write a site or a single file that needs no server",
    "mark": "mark handed-in homework, into a spreadsheet",
    "certify": "find a confidence threshold whose risk is provably low",
}


def run_command(name: str, arguments: Sequence[str]) -> int:
    # Windows writes to a file or pipe in a code page that has no "≥".
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        command = import_module(f"{__name__}.{name}")
        parser = argparse.ArgumentParser(prog=f"selviz {name}", description=command.__doc__)
        command.add_arguments(parser)
        # Threads gain nothing on matrices this small, and on a busy machine they spin for minutes.
        with threadpool_limits(1):
            return command.run(parser.parse_args(arguments))
    except InputError as error:
        print(f"selviz {name}: {error}", file=sys.stderr)
        return 2
    except Exception:
        # Python's own status would be 1, which means that nothing can be certified.
        traceback.print_exc()
        return 3
