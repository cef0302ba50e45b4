"""Applies a page's input to a seat's console."""

from sonardeck_sim.virtual.page_input import apply_page_input

from ..live import LiveTable
from .serving import BadMessage, Message


def apply_input(live: LiveTable, seat: str, message: Message) -> None:
    live.row_taps.pop(seat, None)
    try:
        row_tap = apply_page_input(live.get_board(seat), message)
    except ValueError as error:
        raise BadMessage(str(error)) from None
    if row_tap:
        live.row_taps[seat] = row_tap
