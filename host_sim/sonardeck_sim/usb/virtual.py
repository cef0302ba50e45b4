"""A computer's virtual table with virtual boards on its USB, for the tests and the soak."""

from functools import partial

from sonardeck.board import usb
from sonardeck.hub import Hub
from sonardeck.hub.gateway import Gateway
from sonardeck.link.frames import VERSION
from sonardeck_sim.virtual.devices import MemoryStore
from sonardeck_sim.virtual.table import Board, Table
from sonardeck_sim.virtual.wires import Cable, CableEnd, ConsolePort

from .line import Introduction, Line
from .registry import BoardRegistry
from .table import UsbTable

DELAY_US = 12_000  # each way, which is longer than a hub would wait for a reply
_HUB_ID = 0xABCDEF


class VirtualLine(CableEnd):
    def __init__(self, table: Table, role: str, board: int) -> None:
        self.cable = Cable()
        self.cable.down.delay_us = self.cable.up.delay_us = DELAY_US
        super().__init__(table.clock, self.cable)
        self.introduction: Introduction | None = Introduction(role, board, VERSION, True)


class Computer:
    def __init__(self, table: Table, store: MemoryStore | None = None) -> None:
        """`store` holds the computer's board registry."""
        self.table = table
        self.lines: dict[str, Line] = {}
        self.records: list[bytes] = []  # those that a hub on USB has closed
        self.orders: list[str] = []  # of its current game
        self._game: object = None
        self._store = store or MemoryStore()
        self.start()

    def start(self) -> None:
        """Start the server. Its only state is what its store holds."""
        self.is_running = True
        self.usb = UsbTable(
            self.table,
            lambda: self.lines,
            BoardRegistry(self._store),
            has_player=lambda location: self.table.find_board(*location) is not None,
            observer=lambda game, order, *_: self._on_order_played(game, str(order)),
            save_record=self.records.append,
        )

    def stop(self) -> None:
        """Kill the server, and with it the virtual boards. Those on USB keep their power."""
        table = self.table
        self.is_running = table.powered = False
        table.hub = table.after_tick = None
        for board in table.boards:
            if not self.find_line(board):
                board.power_off()

    def find_line(self, board: Board) -> VirtualLine | None:
        line = self.lines.get(str(board.number))
        return line if isinstance(line, VirtualLine) else None

    def plug_console(self, board: Board) -> VirtualLine:
        """Plug `board` into USB. It must be one of the table's boards, and in no socket."""
        line = self.lines[str(board.number)] = VirtualLine(self.table, usb.CONSOLE, board.number)
        board.port.cable = line.cable
        if not board.console:
            self.table.reboot(board)
        return line

    def unplug_console(self, board: Board, has_own_supply: bool = False) -> None:
        self.lines.pop(str(board.number), None)
        self.table.unplug(board, has_own_supply)

    def _on_order_played(self, game: object, order: str) -> None:
        if game is not self._game:
            self._game, self.orders = game, []
        self.orders.append(order)


class HubCable:
    """The USB cable from another table's hub. The computer's clock follows that table's."""

    def __init__(self, hub_table: Table, computer: Computer) -> None:
        self.computer = computer
        self.is_plugged = True
        self.line: VirtualLine | None = None
        self._table = hub_table
        self._hub: Hub | None = None  # the one that the gateway belongs to
        self._gateway: Gateway | None = None
        hub_table.after_tick = self._step

    def _step(self) -> None:
        table, computer_table = self._table, self.computer.table
        hub = table.hub if self.is_plugged and self.computer.is_running else None
        if hub is not self._hub:  # a hub that restarts comes back as a new port
            self._hub, self._gateway, self.line = hub, None, None
            self.computer.lines.pop("hub", None)
            if hub:
                self.line = self.computer.lines["hub"] = VirtualLine(table, usb.HUB, _HUB_ID)
                port = ConsolePort(table.clock, self.line.cable)
                self._gateway = Gateway(hub, table.store, port)
        if self._gateway:
            table.run_on_hub(partial(self._gateway.step, table.clock.now_ms()))
        lag_us = table.clock.true_us - computer_table.clock.true_us
        if lag_us > 0:
            computer_table.tick(lag_us)
