"""Collects the crash reports of the attached boards, and writes what repeats each."""

from pathlib import Path, PurePosixPath

from sonardeck.board.crash import DETAILS_SEPARATOR, FILE_NAME
from sonardeck.board.store import DATA_DIRECTORY
from sonardeck_sim.errors import CommandError
from sonardeck_sim.flashing.pico import Pico
lazy from sonardeck_sim.key_scripts.recording import is_read_by_firmware
lazy from sonardeck_sim.owner_data.user_data import UserData
lazy from sonardeck_sim.records.saves import read_whole_record

lazy from .report import get_traceback, parse_report
lazy from .reproduction import write_reproduction

_HUB_RECORD_COUNT = 3  # the newest ones, which are searched for a console's game


class CrashCollector:
    def __init__(self) -> None:
        self._crashes: dict[str, tuple[bytes, dict[str, bytes], UserData]] = {}  # by port
        self._records: list[bytes] = []

    def read_board(
        self, port: str, pico: Pico, paths: list[str], is_hub: bool, user_data: UserData
    ) -> str:
        """`paths` are those of the board's data. Return its last traceback, or ""."""
        names = sorted(PurePosixPath(path).name for path in paths)
        report = pico.read(f"{DATA_DIRECTORY}/{FILE_NAME}") if FILE_NAME in names else b""
        details = report.partition(DETAILS_SEPARATOR.encode())[2]
        records = [name for name in names if name.endswith(".game")]
        newest_records = records[-_HUB_RECORD_COUNT:] if is_hub or details else []
        needed_names = {
            *newest_records,
            *(name.replace(".game", ".tail") for name in newest_records),
        }
        if details:
            needed_names |= {name for name in names if is_read_by_firmware(name, names)}
            needed_names |= {
                name for name in records if b"record: %d " % _get_number(name) in details
            }
        files = {
            name: pico.read(f"{DATA_DIRECTORY}/{name}") for name in names if name in needed_names
        }
        self._records += [read_whole_record(files, name) for name in reversed(newest_records)]
        if details:
            self._crashes[port] = report, files, user_data
        return get_traceback(report)

    def write_reproductions(self, directory: Path) -> list[str]:
        """Return a line for each crash."""
        lines = []
        for port, (data, files, user_data) in sorted(self._crashes.items()):
            try:
                report = parse_report(data, files)
                assert report
                outcome = write_reproduction(report, files, self._records, user_data, directory)
            except (ValueError, IndexError) as error:
                outcome = f"its report is damaged ({error})"
            except CommandError as error:
                outcome = str(error)
            lines.append(f"{port}: last crash: {outcome}")
        return lines


def _get_number(record_name: str) -> int:
    return int("0" + "".join(filter(str.isdecimal, record_name)))
