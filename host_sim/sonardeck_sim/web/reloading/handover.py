"""Carries a table's game and pages across a reload, as plain data and through the hub's saves."""

from pathlib import Path
from typing import Any

from sonardeck.table import SOCKETS
from sonardeck_sim.positions.loading import reopen_finished_game, write_saved_game
from sonardeck_sim.positions.position import Position

from ..live import LiveTable
from .page_history import PageHistory, reopen_page


class Handover:
    def __init__(self, live: LiveTable) -> None:
        self._live = live
        live.on_power_up = self._track_pages
        self._track_pages()

    def save_table(self) -> dict[str, Any]:
        """Call once the table has stopped. Return the argument of `restore_table`."""
        live = self._live
        hub = live.table.hub.table if live.table.hub else None
        is_in_game = live.hub.is_showing_game and not live.has_real_hub
        finished_record = None
        if hub and hub.match and is_in_game:
            stations = {
                crew.team * SOCKETS + socket: seat.stations
                for crew in hub.crews
                for socket, seat in enumerate(crew.seats)
            }
            options = {
                (crew.team, code): value
                for crew in hub.crews
                for code, value in enumerate(crew.options)
            }
            # A hub keeps no save of a game that is over, or that has had no order.
            position = Position(Path(), hub.match.game.setup, [])
            if not hub.in_play:
                finished_record = reopen_finished_game(
                    live.directory.hub, position, stations, options
                )
            elif hub.autosaver.tail and hub.autosaver.tail.is_empty:
                write_saved_game(live.directory.hub, position, stations, options)
            live.directory.flush()
        return {
            "is_in_game": is_in_game,
            "finished_record": finished_record,
            "is_paused": live.hub.paused,
            "pages": [history.to_data() for history in self._histories.values()],
        }

    def restore_table(self, data: dict[str, Any]) -> None:
        table = self._live.table
        if data["is_in_game"]:
            table.resume(data["is_paused"])
        if data["finished_record"]:  # the hub has closed it a second time
            table.store.write(*data["finished_record"])
        table.settle()
        for board, page in zip(table.boards, data["pages"]):
            reopen_page(table, board, page)

    def _track_pages(self) -> None:
        table = self._live.table
        self._histories = {board: PageHistory(board) for board in table.boards}
        table.on_console_input = lambda board, word: self._histories[board].add_input(word)
