"""The records directory: the dated records, and all other stored data in subdirectories."""

import time
from pathlib import Path

from sonardeck_sim.output import LOCK_RETRY_S
from sonardeck_sim.standings.games import SeasonReader

from ..notices import Notices
from ..seats import SEATS
from .disk_store import DiskStore
from .hub_store import HubStore
from .past_games import PastGames
from .writer import DirectoryWriter


class RecordsDirectory:
    def __init__(self, path: Path, notices: Notices) -> None:
        """Raises OSError."""
        self.path = path
        self._notices = notices
        self._writers: list[DirectoryWriter] = []
        records = self._create_writer(".")
        self.hub = HubStore(self._create_writer("hub"), records, notices)
        self.consoles = {
            seat: DiskStore(self._create_writer(f"consoles/{seat}"), notices) for seat in SEATS
        }
        self.phones = DiskStore(self._create_writer("phones", private=True), notices)
        self.usb = DiskStore(self._create_writer("usb"), notices)
        self.past_games = PastGames(records, self.hub)
        self.season_reader = SeasonReader(path)

    def retry_writes(self) -> None:
        """Retry every pending write."""
        for writer in self._writers:
            writer.write_pending()

    def flush(self) -> None:
        """Like `retry_writes`, but wait for locked files. For use at shutdown."""
        for writer in self._writers:
            while writer.write_pending():
                time.sleep(LOCK_RETRY_S)

    def list_pending_paths(self) -> list[Path]:
        return [
            writer.directory / name
            for writer in self._writers
            for name in writer.get_pending_writes()
        ]

    def _create_writer(self, subdirectory: str, private: bool = False) -> DirectoryWriter:
        self._writers.append(DirectoryWriter(self.path / subdirectory, self._notices, private))
        return self._writers[-1]
