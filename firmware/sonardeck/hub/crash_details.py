"""The hub's part of a crash report. docs/reference/files.md has the format."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .table import Table


def describe_game(table: "Table") -> str:
    """A record only grows, so its number, its length and the unsaved orders identify the game."""
    match, tail = table.match, table.autosaver.tail
    if not match:
        return ""
    text = ""
    for crew in table.crews:
        stations = bytes(seat.stations for seat in crew.seats).hex()
        options, route = bytes(crew.options).hex(), bytes(match.game.boats[crew.team].route).hex()
        events_heard = match.events_heard[crew.team] & 0xFF
        text += f"crew-{crew.team}: {stations} {options} {events_heard} {route}\n"
    if match.unplayed_order:
        text += f"order: {match.unplayed_order}\n"
    if tail:
        text += f"record: {table.autosaver.game_number} {tail.logged_bytes}\n\n"
        if not tail.logged_bytes:
            text += f"{match.game.setup}\n"
        text += bytes(tail.orders.get_lines()).decode()
    return text
