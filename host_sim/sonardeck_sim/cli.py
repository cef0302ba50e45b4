"""The `sonardeck` command."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from sonardeck import __version__
from sonardeck_sim.arguments import parse_integer
from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.terminal import make_printable

# Each is a module in commands/, imported only when it is called.
COMMANDS = {
    "sim": "serve the virtual table on loopback, or to phones with --lan",
    "script": "play a key script on virtual consoles and print the last screen",
    "fit": "play a key script on real MicroPython and report the least free heap of a Pico",
    "replay": "referee a record and print the final position",
    "track": "show where a boat may be after each order, from announcements alone",
    "debrief": "write one page that replays a record with both routes revealed",
    "chart": "check a chart file and draw it, or make a random fair chart",
    "box": "write Operation Dragon's values as a file to type the printed ones in, or check one",
    "match": "have bots play each other",
    "tournament": "have every one of several bots play every other, on all cores",
    "example": "list the example bots, or copy one out to start from",
    "standings": "rate the players of a directory's finished games",
    "players": "show who played a recorded game, or add their names",
    "soak": "play whole virtual tables under injected faults",
    "flash": "put the firmware on the attached Picos",
    "doctor": "report each attached board's version, free memory and last crash",
    "pull": "fetch the game records from the attached boards",
    "panel": "show the test pattern, or replay a record, on a Raspberry Pi's LED panel",
}
INTERRUPTED_STATUS = 130
_OUTPUT_ERRNOS = (errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CommandError(f"{self.prog}: {message}")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # for names that its encoding lacks
    try:
        try:
            return _dispatch_command(sys.argv[1:] if argv is None else list(argv))
        finally:
            print(end="", flush=True)  # unlike sys.stdout.flush(), this allows a closed stdout
    except CommandError as error:
        print(make_printable(str(error)), file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        print("sonardeck: interrupted", file=sys.stderr)
        return INTERRUPTED_STATUS
    except OSError as error:
        if error.errno not in _OUTPUT_ERRNOS:
            raise
        # Discard the buffered output, which would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno != errno.EPIPE:  # which is normal in `sonardeck replay FILE | head`
            print(f"sonardeck: cannot write the output: {error.strerror}", file=sys.stderr)
        return FAILED


def _dispatch_command(argv: list[str]) -> int:
    parser = Parser(prog="sonardeck", description="An electronic referee for Captain Sonar.")
    parser.add_argument("--version", action="version", version=f"sonardeck {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if argv[:1] == [name]:
            module = import_module(f"sonardeck_sim.commands.{name}")
            command.register("type", int, parse_integer)
            module.configure_parser(command)
            command.set_defaults(run=module.run_command)
    arguments = parser.parse_args(argv)
    status: int = arguments.run(arguments)
    return status
