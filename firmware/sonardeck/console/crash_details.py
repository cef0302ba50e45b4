"""A console's part of a crash report. docs/reference/files.md has the format."""

from ..table.snapshot import GAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .console import Console


def describe_console(console: "Console") -> str:
    """Each key is two bytes. The first has its code in bits 0 to 4, and bit 7 is set in a game.

    In a game, bits 5 and 6 are the station on show, and the second byte counts the events heard.
    """
    history, length = console.key_history, 2 * console.key_count
    offset = length % len(history)
    keys = history[:length] if length < len(history) else history[offset:] + history[:offset]
    text = f"key-count: {console.key_count}\nkeys: {keys.hex()}\n"
    snapshot = console.link.snapshot
    if snapshot:
        text += f"seat: {snapshot.team} {console.link.socket}\n"
    if snapshot and snapshot.view and snapshot.phase == GAME:
        stations = bytes(seat.stations for seat in snapshot.seats).hex()
        options, route = bytes(snapshot.options).hex(), bytes(snapshot.view.boat.route).hex()
        text += f"crew-{snapshot.team}: {stations} {options} {snapshot.events_heard} {route}\n"
    return text
