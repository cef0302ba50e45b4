"""The base class of the soak's tables, and those that have no computer."""

from collections.abc import Callable

from sonardeck_sim.virtual.lone_table import LoneTable
from sonardeck_sim.virtual.table import Board, Table

CABLE, USB, PAGE = "cable", "USB", "page"  # the ways in which a console reaches the hub


class SoakedTable(Table):
    """A hub with consoles on its cables."""

    @property
    def player_boards(self) -> list[Board]:
        return self.boards

    def get_connection(self, board: Board) -> str | None:
        """Return CABLE, USB or PAGE, or None while `board` is unplugged."""
        return CABLE if board.location else None

    def get_team(self, board: Board) -> int | None:
        """Return the team whose snapshot `board` should be showing, if any."""
        return board.location[0] if board.location else None

    def is_with_another_hub(self, board: Board) -> bool:
        """Return whether `board` is on another hub. Its player then waits for this table's hub."""
        return False

    def check_copies(
        self, records: list[bytes], optional: list[bytes], tick: Callable[[], None]
    ) -> None:
        """Raise Divergence unless a computer gets all `records`, except those in `optional`."""


class SoakedLoneTable(LoneTable, SoakedTable):
    """One board that runs both the hub and a console."""
