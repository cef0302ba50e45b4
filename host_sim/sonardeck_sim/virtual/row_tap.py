"""Turns a tap on a list's row, which only a browser can send, into key presses."""

from sonardeck import keys

from .player import list_items
from .table import Board


class RowTap:
    """Selects the row with N and S, and then presses the key that the screen offers for it.

    The tap is dropped if the console no longer shows that screen and row.
    """

    def __init__(self, board: Board, screen_id: str, row_id: str) -> None:
        self._board = board
        self._screen_id = screen_id
        self._row_id = row_id
        self._has_moved_selection = False

    def step(self) -> bool:
        """Call between the table's ticks. Return whether the tap is complete."""
        board, content = self._board, self._board.content
        if board.busy:
            return False
        row_ids = [row.id for row in content.rows] if content else []
        if not content or content.id != self._screen_id or self._row_id not in row_ids:
            return True
        offset = row_ids.index(self._row_id) - content.selected_index
        if offset and not self._has_moved_selection:
            self._has_moved_selection = True
            for _ in range(abs(offset)):
                board.keys.press(keys.SOUTH if offset > 0 else keys.NORTH)
            return False
        if not offset:
            offered_keys = [key for item in list_items(content) for key in item.keys]
            is_action = keys.OK in offered_keys and keys.EAST not in offered_keys
            # On a fixed row OK may act on the whole page, whereas E shows the refusal.
            is_fixed = content.rows[content.selected_index].is_fixed
            board.keys.press(keys.OK if is_action and not is_fixed else keys.EAST)
        return True
