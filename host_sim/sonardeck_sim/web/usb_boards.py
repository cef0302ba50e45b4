"""The web table's boards on USB. It exists only with `sonardeck sim --usb`."""

from collections.abc import Callable

from sonardeck.rules import Game, Order
from sonardeck.rules.events import Event
from sonardeck_sim.usb import status
from sonardeck_sim.usb.follower import Observer
from sonardeck_sim.usb.hub_link import Location
from sonardeck_sim.usb.port_scanner import PortScanner
from sonardeck_sim.usb.registry import BoardRegistry
from sonardeck_sim.usb.table import UsbTable
from sonardeck_sim.virtual.table import Table

from .seats import get_seat_at
from .storage.records_directory import RecordsDirectory


class UsbBoards:
    table: UsbTable  # made by `attach_table`

    def __init__(
        self,
        finder: PortScanner,
        directory: RecordsDirectory,
        has_player: Callable[[str], bool],
        observer: Observer,
    ) -> None:
        self.followed_game: Game | None = None  # a real hub's latest game
        self.followed_record_name = ""  # empty until its record is saved
        self._is_following_live = False  # the last order did not come from a backlog
        self._finder = finder
        self._directory = directory
        self._has_player = has_player
        self._observer = observer
        self._printed_lines: dict[str, str] = {}  # by port

    def attach_table(self, table: Table) -> UsbTable:
        """Attach the boards to `table`. Call whenever the virtual table is recreated."""
        memory = BoardRegistry(self._directory.usb)
        lines = self._finder.get_lines
        self.table = UsbTable(
            table, lines, memory, self._is_in_use, self._on_order_played, self._save_record
        )
        return self.table

    @property
    def are_present(self) -> bool:
        return bool(self._finder.get_lines()) or self.table.link is not None

    def list_statuses(self) -> list[status.PortStatus]:
        return status.describe_ports(
            self.table, self._finder.get_lines(), self._finder.get_errors()
        )

    def print_status_changes(self) -> None:
        """Print each port's line when it changes."""
        lines = {port_status.port: str(port_status) for port_status in self.list_statuses()}
        for port, line in lines.items():
            if line != self._printed_lines.get(port):
                print(line, flush=True)
        self._printed_lines = lines

    def _is_in_use(self, location: Location) -> bool:
        return self._has_player(get_seat_at(location))

    def _on_order_played(
        self, game: Game, order: Order, events: list[Event], elapsed_ms: int, is_replayed: bool
    ) -> None:
        self.followed_game, self.followed_record_name = game, ""
        self._is_following_live = not is_replayed
        self._observer(game, order, events, elapsed_ms, is_replayed)

    def _save_record(self, record: bytes) -> None:
        store = self._directory.hub
        self.followed_record_name = store.save_record_copy(record, self._is_following_live)
        self._is_following_live = False
