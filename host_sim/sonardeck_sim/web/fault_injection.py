"""The faults that the buttons of /table inject into the virtual hardware."""

from sonardeck.i18n import Text, msg
from sonardeck_sim.virtual.wires import Cable

from .live import LiveTable, RealHubError
from .seats import SEATS, get_seat_location


def get_fault_state(live: LiveTable) -> dict[str, object]:
    return {
        "power": live.table.powered,
        "unplugged": [seat for seat in SEATS if not live.get_board(seat).location],
        "away": sorted(live.presence.absent_seats),
        "noisy": [seat for seat in SEATS if _get_cable(live, seat).up.noise],
    }


def get_blank_reason(live: LiveTable, seat: str) -> Text:
    """Return why the seat's console shows nothing, or an empty string while it runs."""
    board = live.get_board(seat)
    if live.has_real_console(seat):
        return msg("A real console has this seat. Please take another.")
    if board.console:
        return ""
    if not live.table.powered:
        return msg("The table's power is cut. The host can restore it on the page with all eight.")
    if not board.location:
        return msg(
            "This console's cable is pulled. The host can plug it in on the page with all eight."
        )
    return msg("This console is restarting…")


def toggle_cable(live: LiveTable, seat: str) -> None:
    board = live.get_board(seat)
    if seat in live.presence.absent_seats:
        live.presence.mark_present_at_table(seat)
    elif board.location:
        live.table.unplug(board)
    else:
        live.table.plug(board, *get_seat_location(seat))


def toggle_noise(live: LiveTable, seat: str) -> None:
    live.table.toggle_noise(live.get_board(seat), _get_cable(live, seat))


def reboot_console(live: LiveTable, seat: str) -> None:
    if live.get_board(seat).console:
        live.table.reboot(live.get_board(seat))


def reboot_hub(live: LiveTable) -> None:
    if live.has_real_hub:
        raise RealHubError
    if live.table.hub:
        live.table.boot_hub()


def toggle_power(live: LiveTable) -> None:
    if live.has_real_hub:
        raise RealHubError
    if live.table.powered:
        live.table.cut_power()
    else:
        live.table.restore_power()


def _get_cable(live: LiveTable, seat: str) -> Cable:
    team, socket = get_seat_location(seat)
    return live.table.ports[team].cables[socket]
