"""A lone console on virtual devices."""

from sonardeck.console import Console
from sonardeck.hub import Hub
from sonardeck.link.memory import MemoryHubPort
from sonardeck.seeded_random import SeededRandom

from .table import Board, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sonardeck.devices import Store


class LoneTable(Table):
    """One board that runs both the hub and a console, as `main.py` does when it hears no hub."""

    def __init__(self, rng: SeededRandom, store: "Store", start_ms: int) -> None:
        super().__init__((0, 0), rng.randrange(30_000), store, start_ms)

    def boot_hub(self) -> None:
        board = self.boards[0] if self.boards else self.add_board()
        board.power_off()
        board.location, board.store, board.token = (0, 0), self.store, self._rng.randrange(30_000)
        board.keys.queue.clear()
        ports = MemoryHubPort(), MemoryHubPort()
        self.hub = Hub(ports, self.store, self.clock, self._rng.randrange(30_000))
        self.hub.table.observer = self._observer
        devices = board.panel, board.screen, board.keys, board.buzzer, ports[0].connect_console()
        board.attach_console(Console(*devices, self.clock, board.token, board.number, self.store))

    def restore_power(self) -> None:
        self.powered = True
        self.boot_hub()

    def _handle_crash(self, board: Board | None, error: Exception) -> None:
        """Whichever half raised, the whole board restarts."""
        self.boards[0].power_off()
        super()._handle_crash(None, error)
