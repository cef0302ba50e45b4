"""Reports each caught exception in the terminal, on the pages and in a file."""

import shlex
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from sonardeck.i18n import Text, msg
from sonardeck_sim.errors import CommandError
from sonardeck_sim.key_scripts.recording import RecordingTable
from sonardeck_sim.output import write_output
from sonardeck_sim.virtual.table import Board

from .notices import Notices
from .seats import SEATS, get_seat_title


class CrashLog:
    def __init__(self, path: Path, notices: Notices) -> None:
        self._path = path
        self._notices = notices
        self._logged: set[str] = set()

    def record_board_crash(
        self, table: RecordingTable, board: Board | None, error: Exception
    ) -> None:
        """Report a crash of `board`, or else of the hub, with a key script that repeats it."""
        seat = SEATS[table.boards.index(board)] if board else None
        component = (
            msg("The console of {seat}", seat=get_seat_title(seat)) if seat else msg("The hub")
        )
        comments = [f"{component} crashed: {error!r}", "`sonardeck script --traceback` repeats it."]
        self.record_crash(
            component, error, lambda: table.format_script(comments, is_for_crash=True)
        )

    def record_crash(
        self, component: Text, error: BaseException, format_script: Callable[[], str] | None = None
    ) -> None:
        """Report that `component` raised `error`. A repeated traceback is logged only once."""
        details = f"{component} crashed:\n{''.join(traceback.format_exception(error))}"
        if details not in self._logged:
            self._logged.add(details)
            if format_script:
                details += self._write_script(format_script())
            print(details, end="", file=sys.stderr)
            # If the disk fails too, the terminal still has the details.
            with suppress(OSError), self._path.open("a", encoding="utf-8") as file:
                file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {details}\n")
        self._notices.report_event(
            msg(
                "{component} crashed and was restarted. The details are in {path}.",
                component=component,
                path=str(self._path),
            )
        )

    def _write_script(self, script: str) -> str:
        """Return the log's line about the script."""
        path = self._path.with_name(f"crash-{datetime.now():%Y-%m-%d-%H%M%S}.keys")
        try:
            path = write_output(path, script.encode(), auto_rename=True)
        except CommandError as error:
            return f"{error}\n"
        return f"To repeat it: sonardeck script --traceback {shlex.quote(str(path))}\n"
