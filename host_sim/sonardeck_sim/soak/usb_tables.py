"""The soaked tables that have a computer, with browser pages and consoles on its USB."""

from collections.abc import Callable

from sonardeck.rules.orders import TEAMS
from sonardeck.seeded_random import SeededRandom
from sonardeck.table import SOCKETS
from sonardeck_sim.usb.hub_link import Location
from sonardeck_sim.usb.virtual import Computer, HubCable
from sonardeck_sim.virtual.devices import MemoryStore
from sonardeck_sim.virtual.table import TICK_US, Board, Table

from .ledger import Divergence, parse_orders
from .tables import PAGE, USB, SoakedTable

_MAX_TICK_US = 30_000  # a gateway takes one message at each step
_COPY_TIMEOUT_US = 15_000_000  # for a computer to read a run's records
_FIRST_GUEST_ID = 100  # above the ids of the boards on a hub's cables


class TableWithComputer(SoakedTable):
    """The boards of the computer's own table are its pages' consoles, and those on its USB."""

    def _add_computer(self, table: Table, rng: SeededRandom, guests: list[str]) -> None:
        """Add a computer. Each of `guests` is USB or PAGE, and joins a team with a free socket."""
        self.computer = Computer(table)
        self.closed_pages: set[Board] = set()
        self._pages: dict[Board, Location] = {}
        self._usb_consoles: list[Board] = []
        crew_sizes = [sum(self.get_team(board) == team for board in self.boards) for team in (0, 1)]
        for number, guest in enumerate(guests, _FIRST_GUEST_ID):
            team = rng.choice([team for team in range(len(TEAMS)) if crew_sizes[team] < SOCKETS])
            board = table.add_board()
            board.number = number
            if guest == PAGE:
                self._pages[board] = (team, crew_sizes[team])
            else:
                self._usb_consoles.append(board)
                self.computer.usb.seating.assign_team(number, team)
                self.computer.plug_console(board)
            crew_sizes[team] += 1

    def get_connection(self, board: Board) -> str | None:
        if board in self._usb_consoles:
            return USB if self.computer.find_line(board) else None
        if board in self._pages:
            return PAGE if board.location else None
        return super().get_connection(board)

    def get_team(self, board: Board) -> int | None:
        if self.get_connection(board) == USB:
            return self.computer.usb.seating.get_team(board.number)
        return super().get_team(board)

    def tick(self, tick_us: int = TICK_US) -> None:
        self._update_page_consoles()
        for board in self._usb_consoles:
            if self.computer.find_line(board) and not board.console:
                self.computer.plug_console(board)  # it has crashed, and comes back as a new port
        super().tick(min(tick_us, _MAX_TICK_US))

    def _update_page_consoles(self) -> None:
        """Unplug a page's console while it is closed or its socket is taken, as the web table
        does.
        """
        table, usb = self.computer.table, self.computer.usb
        for board, location in self._pages.items():
            is_seated = board not in self.closed_pages and not usb.is_taken(location)
            if is_seated and not board.location:
                table.plug(board, *location)
            elif board.location and not is_seated:
                table.unplug(board, on_usb=True)


class ComputerTable(TableWithComputer):
    """The computer is the referee. A power cut here is its server being killed."""

    def __init__(self, rng: SeededRandom, store: MemoryStore, start_ms: int) -> None:
        super().__init__((0, 0), rng.randrange(30_000), store, start_ms)
        others = [rng.choice((USB, PAGE, PAGE)) for _ in range(rng.randrange(4))]
        self._add_computer(self, rng, [USB, *others])

    def cut_power(self) -> None:
        self.computer.stop()

    def restore_power(self) -> None:
        self.computer.start()
        super().restore_power()


class HubOnUsbTable(TableWithComputer):
    """A hub is the referee. The computer's players have some of its empty sockets."""

    def __init__(self, rng: SeededRandom, store: MemoryStore, start_ms: int) -> None:
        wired = rng.choice(((1, 0), (0, 1), (1, 1), (2, 0)))
        super().__init__(wired, rng.randrange(30_000), store, start_ms)
        table = Table((0, 0), rng.randrange(30_000))
        table.on_crash = self._on_guest_crash
        guests = [rng.choice((USB, PAGE, PAGE)) for _ in range(1 + rng.randrange(3))]
        self._add_computer(table, rng, guests)
        self.hub_cable = HubCable(self, self.computer)

    @property
    def player_boards(self) -> list[Board]:
        return self.boards + self.computer.table.boards

    def is_with_another_hub(self, board: Board) -> bool:
        return board not in self.boards and not self.computer.usb.has_real_hub

    def check_copies(
        self, records: list[bytes], optional: list[bytes], tick: Callable[[], None]
    ) -> None:
        """The computer may also have copied a record from before the run."""
        computer, deadline_us = self.computer, self.clock.true_us + _COPY_TIMEOUT_US

        def filter_required(all_records: list[bytes]) -> list[bytes]:
            return [record for record in all_records if record not in optional]

        records = filter_required(records)
        while records and filter_required(computer.records)[-len(records) :] != records:
            if self.clock.true_us > deadline_us:
                raise Divergence("the computer's records are not the hub's, each once")
            tick()
        if records and computer.orders != [
            str(order) for order in parse_orders(records[-1].decode())
        ]:
            raise Divergence("the computer has followed other orders than the hub's")

    def _on_guest_crash(self, board: Board | None, error: Exception) -> None:
        assert self.on_crash
        self.on_crash(board, error)
