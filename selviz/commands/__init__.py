"""The subcommands of `selviz`.

Each is a module here with `add_arguments(parser)` and `run(arguments)`, which returns the exit
status. An `InputError` is printed, with status 2.
"""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from selviz.sample import InputError

COMMANDS = {
    "publish": "write a site or a single file that needs no server",
    "mark": "mark handed-in homework, into a spreadsheet",
    "certify": "find a confidence threshold whose risk is provably low",
}


def run_command(name: str, arguments: Sequence[str]) -> int:
    command = import_module(f"{__name__}.{name}")
    parser = argparse.ArgumentParser(prog=f"selviz {name}", description=command.__doc__)
    command.add_arguments(parser)
    try:
        return command.run(parser.parse_args(arguments))
    except InputError as error:
        print(f"selviz {name}: {error}", file=sys.stderr)
        return 2
