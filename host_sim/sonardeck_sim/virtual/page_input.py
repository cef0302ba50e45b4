"""Converts a page's message into input for a console."""

from sonardeck import keys
from sonardeck.console.ui.canvas import PIXELS

from .narration import READOUT_REQUESTS
from .row_tap import RowTap
from .table import Board


def apply_page_input(board: Board, message: "dict[str, object]") -> RowTap | None:
    """Return the tap that the caller must step, if any. Raises ValueError for a bad `message`.

    As on a real keypad, only the direction keys repeat, and MENU when held explains.
    """
    if "row" in message:
        screen_id, row_id = message.get("screen"), message["row"]
        if not (isinstance(screen_id, str) and isinstance(row_id, str)):
            raise ValueError("'screen' and 'row' must be ids from the screen's description")
        return RowTap(board, screen_id, row_id)
    if "read" in message:
        if message["read"] not in READOUT_REQUESTS:
            raise ValueError(f"'read' must be one of {', '.join(READOUT_REQUESTS)}")
        board.request_readout(str(message["read"]))
        return None
    if "touch" in message:
        led_index = message["touch"]
        if type(led_index) is not int or not 0 <= led_index < PIXELS:
            raise ValueError(f"'touch' must be an LED index from 0 to {PIXELS - 1}")
        board.keys.press(keys.TOUCH + led_index)
        return None
    if message.get("key") not in keys.LEGENDS:
        raise ValueError("'key' is missing or unknown")
    key = keys.LEGENDS.index(message["key"])
    if not message.get("repeat"):
        board.keys.press(key)
    elif key <= keys.WEST or key == keys.MENU:
        board.keys.press(key | keys.REPEAT)
    return None
