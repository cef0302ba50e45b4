"""A whole table: the real hub and consoles on virtual devices, joined by virtual wires."""

from sonardeck.console import Console
from sonardeck.hub import Hub
from sonardeck.link.single_socket import SingleSocketPort
from sonardeck.seeded_random import SeededRandom
from sonardeck.table import SOCKETS

from .devices import Buzzer, Clock, Keys, MemoryStore, Panel, Screen
from .wires import Cable, ConsolePort, HubPort

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from sonardeck.console.ui.content import ScreenContent
    from sonardeck.devices import Browser, Store
    from sonardeck.hub.match import Observer
    from sonardeck.i18n import Catalogue

TICK_US = 2000
_MAX_READOUT_REQUESTS = 8
RESTART_US = 1_000_000  # from a crash until the board runs again


class WaitTimeout(Exception):
    """A wait has timed out. MicroPython has no TimeoutError."""


class Board:
    """One console's hardware. It is powered by its cable, so it runs only while plugged in."""

    def __init__(self, clock: Clock, number: int) -> None:
        self.number = number
        self.token = 0
        self.store: Store = MemoryStore()
        self.browser: Browser | None = None
        self.catalogue: Catalogue | None = None
        self.keys = Keys()
        self.buzzer = Buzzer(clock)
        self.port = ConsolePort(clock, Cable())
        self.location: tuple[int, int] | None = None  # team and socket
        self.readout_requests: list[str] = []  # the latest, from the seat's pages
        self.readout_count = 0  # of all requests
        self._clock = clock
        self.power_off()

    def power_off(self) -> None:
        self.console: Console | None = None
        self.content: ScreenContent | None = None  # what the screen shows, as data
        self.panel = Panel(adapts_to_settings=self.browser is not None)
        self.screen = Screen()
        self.buzzer.set_tone(0)

    def boot(self, token: int) -> None:
        self.token = token
        self.keys.queue.clear()
        self.port = ConsolePort(self._clock, self.port.cable)
        self.port.cable.down.in_transit.clear()
        console = Console(
            self.panel,
            self.screen,
            self.keys,
            self.buzzer,
            self.port,
            self._clock,
            token,
            self.number,
            self.store,
        )
        self.attach_console(console)

    def attach_console(self, console: Console) -> None:
        self.console, console.state.browser = console, self.browser
        console.screen_observer = lambda content: setattr(self, "content", content)
        self.set_catalogue(self.catalogue)

    def set_catalogue(self, catalogue: "Catalogue | None") -> None:
        """Set the language. As on a flashed board, it lasts across reboots."""
        self.catalogue = catalogue
        if self.console:
            self.console.set_catalogue(catalogue)

    def request_readout(self, request: str) -> None:
        self.readout_requests = self.readout_requests[1 - _MAX_READOUT_REQUESTS :] + [request]
        self.readout_count += 1

    @property
    def busy(self) -> bool:
        return self.console is not None and (len(self.keys.queue) > 0 or self.console.is_busy)


class Table:
    def __init__(
        self,
        consoles: tuple[int, int] = (SOCKETS, SOCKETS),
        seed: int = 0,
        store: "Store | None" = None,
        start_ms: int = 0,
        has_multiplexers: bool = True,
    ) -> None:
        """Blue's and yellow's consoles are plugged into their team's first sockets."""
        self.clock = Clock(start_ms)
        self.store = store or MemoryStore()
        self.socket_count = SOCKETS if has_multiplexers else 1  # for each team
        self.ports = (
            HubPort(self.clock, self.socket_count),
            HubPort(self.clock, self.socket_count),
        )
        self.boards: list[Board] = []
        self.hub: Hub | None = None
        self.powered = True
        # If this is set, a board that raises is reported to it and restarts, as a real one does.
        # The board is None for the hub.
        self.on_crash: Callable[[Board | None, Exception], None] | None = None
        self._restart_us: dict[Board | None, int] = {}
        self._observer: Observer | None = None
        self.after_tick: Callable[[], None] | None = None  # steps the attached devices
        self._rng = SeededRandom(seed)
        self.boot_hub()
        for team, count in enumerate(consoles):
            for socket in range(count):
                self.plug(self.add_board(), team, socket)

    # Time.

    def tick(self, tick_us: int = TICK_US) -> None:
        """Step every board once. A long tick skips idle time, and makes every board slow."""
        if self._restart_us:
            self._restart_crashed_boards()
        if self.hub:
            self.run_on_hub(self.hub.step)
        self.clock.true_us += tick_us // 2
        for board in self.boards:
            if board.console:
                try:
                    board.console.step()
                except Exception as error:
                    self._handle_crash(board, error)
        self.clock.true_us += tick_us // 2
        if self.after_tick:
            self.after_tick()

    def run(self, duration_ms: int, tick_us: int = TICK_US) -> None:
        end_us = self.clock.true_us + duration_ms * 1000
        while self.clock.true_us < end_us:
            self.tick(tick_us)

    def wait_until(
        self, condition: "Callable[[], object]", timeout_ms: int = 5000, tick_us: int = TICK_US
    ) -> None:
        """Tick until `condition()` is true. Raises WaitTimeout after `timeout_ms` of table time."""
        deadline_us = self.clock.true_us + timeout_ms * 1000
        while not condition():
            if self.clock.true_us >= deadline_us:
                raise WaitTimeout(f"condition still false after timeout_ms={timeout_ms}")
            self.tick(tick_us)

    def settle(self) -> None:
        """Run until every key has had its effect, and is displayed. Raises WaitTimeout."""
        for _ in range(2):
            self.wait_until(lambda: not any(board.busy for board in self.boards))
            self.run(6)

    # Crashes.

    def run_on_hub(self, action: "Callable[[], None]") -> None:
        """Call `action`, and treat an exception from it as a crash of the hub."""
        try:
            action()
        except Exception as error:
            self._handle_crash(None, error)

    def _handle_crash(self, board: Board | None, error: Exception) -> None:
        if not self.on_crash:
            raise error
        if board:
            board.power_off()
        else:
            self.hub = None
        self._restart_us[board] = self.clock.true_us + RESTART_US
        self.on_crash(board, error)

    def _restart_crashed_boards(self) -> None:
        for board, due_us in list(self._restart_us.items()):
            if self.clock.true_us < due_us:
                continue
            del self._restart_us[board]
            try:
                if self.powered and not board and not self.hub:
                    self.boot_hub()
                elif self.powered and board and board.location and not board.console:
                    self.reboot(board)
            except Exception as error:
                self._handle_crash(board, error)

    # Hardware operations.

    def add_board(self) -> Board:
        self.boards.append(Board(self.clock, len(self.boards) + 1))
        return self.boards[-1]

    def find_board(self, team: int, socket: int) -> Board | None:
        for board in self.boards:
            if board.location == (team, socket):
                return board
        return None

    def plug(self, board: Board, team: int, socket: int) -> None:
        """A board that is still running (on USB power, say) does not boot again."""
        board.location = (team, socket)
        board.port.cable = self.ports[team].cables[socket]
        board.port.cable.set_plugged(True)
        if self.powered and not board.console:
            self.reboot(board)

    def unplug(self, board: Board, on_usb: bool = False) -> None:
        board.port.cable.set_plugged(False)
        board.port.cable = Cable()
        board.port.cable.set_plugged(False)
        board.location = None
        if not on_usb:
            board.power_off()

    def reboot(self, board: Board) -> None:
        board.power_off()
        board.boot(self._rng.randrange(4096) << 12 | self._rng.randrange(4096))

    def boot_hub(self) -> None:
        for port in self.ports:
            port.reset()
        ports = (
            self.ports if self.socket_count > 1 else [SingleSocketPort(port) for port in self.ports]
        )
        self.hub = Hub(ports, self.store, self.clock, self._rng.randrange(30_000))
        self.hub.table.observer = self._observer

    def cut_power(self) -> None:
        self.powered = False
        self.hub = None
        for board in self.boards:
            board.power_off()

    def restore_power(self) -> None:
        self.powered = True
        self.boot_hub()
        for board in self.boards:
            if board.location:
                self.reboot(board)

    def set_observer(self, observer: "Observer") -> None:
        """Call `observer` for every order that the hub plays, across its reboots."""
        self._observer = observer
        if self.hub:
            self.hub.table.observer = observer
