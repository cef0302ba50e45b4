"""Checks the invariants of a table's consoles and commands, from outside the firmware."""

from collections.abc import Callable
from dataclasses import dataclass

from sonardeck.console import Console
from sonardeck.hub import Hub
from sonardeck.link.packing import pack_snapshot
from sonardeck.table.seats import Seat
from sonardeck_sim.virtual.table import Board

from .ledger import Divergence as Divergence
from .ledger import Ledger
from .secrecy import check_snapshot_secrecy
from .store import PowerCutStore
from .tables import SoakedTable

SYNC_TIMEOUT_MS = 3000


@dataclass
class _SentCommand:
    command: bytes
    is_handled: bool = False


def _is_display_current(board: Board) -> bool:
    """Return whether redrawing the console would leave its visible output unchanged."""
    assert board.console
    shown = board.panel.pixels, list(board.screen.pages)
    board.console.redraw()
    while board.console.is_busy:
        board.console.update_displays()
    return shown == (board.panel.pixels, board.screen.pages)


class Audit:
    def __init__(self, table: SoakedTable, store: PowerCutStore) -> None:
        self.ledger = Ledger(table, store)
        self._table = table
        self._sent: dict[int, _SentCommand] = {}  # the latest command of each console, by its token
        self._hub: Hub | None = None
        self._consoles: dict[Board, Console] = {}

    def attach_to_new_boards(self) -> None:
        """Instrument the boards that have booted. Call before each tick."""
        hub = self._table.hub
        if hub and self._hub is not hub:
            self._hub = hub
            self._instrument_hub(hub)
        self.ledger.sample_state()
        for board in self._table.player_boards:
            console = board.console
            if console and self._consoles.get(board) is not console:
                self._consoles[board] = console
                self._instrument_console(console)
            if (
                console
                and console.link.is_answered
                and not self._sent[console.link.token].is_handled
            ):
                raise Divergence("a console got a response to a command that the hub never handled")

    def on_hub_stopped(self) -> None:
        self.ledger.on_hub_stopped()

    def check_consoles(self, tick: Callable[[], None]) -> None:
        """Check that, with no fault active, every console converges on the hub's state."""
        table = self._table
        for board in table.player_boards:
            name = f"console {board.number} ({table.get_connection(board)})"
            deadline_us = table.clock.true_us + SYNC_TIMEOUT_MS * 1000
            while (team := table.get_team(board)) is not None and not self._is_current(board, team):
                if table.clock.true_us > deadline_us:
                    raise Divergence(f"{name} never synchronized with the hub")
                tick()
            is_static = (
                board.console and not board.console.state.navigation.menu
            )  # a menu may be animated
            if team is not None and is_static and not _is_display_current(board):
                raise Divergence(f"{name} shows a stale frame")

    def _is_current(self, board: Board, team: int) -> bool:
        hub, held = self._table.hub, board.console and board.console.link.snapshot
        if not hub or not held or board.busy:
            return False
        return pack_snapshot(held) == pack_snapshot(hub.publishers[team].build_snapshot())

    def _instrument_hub(self, hub: Hub) -> None:
        handle_command = hub.commands.handle_command

        def check_and_handle(team: int, seat: Seat, command: bytes) -> None:
            sent = self._sent.get(seat.token)
            if not sent or sent.command != command:
                raise Divergence("the hub handled a command that no console was sending")
            if sent.is_handled:
                raise Divergence("the hub handled one command twice")
            sent.is_handled = True
            handle_command(team, seat, command)

        hub.commands.handle_command = check_and_handle  # type: ignore[method-assign]
        for team in range(len(hub.pollers)):
            self._instrument_poller(hub, team)

    def _instrument_poller(self, hub: Hub, team: int) -> None:
        publish = hub.pollers[team].publish

        def check_and_publish(body: bytearray, awaited_stations: int) -> None:
            check_snapshot_secrecy(hub, team, body)
            publish(body, awaited_stations)

        hub.pollers[team].publish = check_and_publish  # type: ignore[method-assign]

    def _instrument_console(self, console: Console) -> None:
        link = console.link
        send = link.send

        def record_and_send(command: bytes) -> None:
            self._sent[link.token] = _SentCommand(command)
            send(command)

        link.send = record_and_send  # type: ignore[method-assign]
