"""A status line for each port, for the terminal and the host's pages."""

from typing import NamedTuple

from sonardeck.board import usb
from sonardeck.i18n import Text, msg
from sonardeck.rules.names import TEAM_NAMES
from sonardeck.rules.orders import TEAMS
from sonardeck.table.snapshot import DATA_MISMATCH
from sonardeck_sim.locales import translate

from .line import Introduction, Line
from .table import UsbTable

_NO_PANEL_POWER = msg("Its panel needs its 5 V lead: USB alone cannot light it.")
_HUB_GONE = msg(
    "The hub has gone in the middle of a game. Plug it in again, or restart `sonardeck sim` to "
    "play without it."
)
_NOT_JOINING = {
    usb.ON_A_HUB: msg(
        "This console is at a hub's table. Put that hub on USB, or unplug it from there."
    ),
    usb.IN_U_BOAT: msg("This console is playing U-Boat Solitaire. It joins once you leave that."),
}


class PortStatus(NamedTuple):
    port: str
    text: Text
    warning: Text = ""
    console: str = ""  # its id, if the host can pick its team
    team: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (f"{self.port}:", str(self.text), str(self.warning))))

    def to_json(self) -> dict[str, object]:
        return self._asdict() | {"text": translate(self.text), "warning": translate(self.warning)}


def describe_ports(
    table: UsbTable, lines: dict[str, Line], errors: dict[str, str]
) -> list[PortStatus]:
    statuses = [
        PortStatus(port, "", f"{error[0].upper()}{error[1:]}.") for port, error in errors.items()
    ]
    for port, line in lines.items():
        introduction = line.introduction
        if introduction and introduction.role == usb.HUB:
            statuses.append(_describe_hub(table, port, line))
        elif introduction and introduction.role == usb.CONSOLE:
            statuses.append(_describe_console(table, port, introduction))
        elif introduction:
            statuses.append(PortStatus(port, "", _NOT_JOINING.get(introduction.role, "")))
    if table.has_real_hub and not table.link:
        statuses.append(PortStatus("USB", "", _HUB_GONE))
    return sorted(statuses, key=str)


def _describe_hub(table: UsbTable, port: str, line: Line) -> PortStatus:
    if not table.has_real_hub:
        return PortStatus(port, msg("This hub becomes the referee when no game is on here."))
    if table.link and table.link.port is not line:
        return PortStatus(port, "", msg("This hub is not used, since another is the referee."))
    has_other_data = table.mirror is not None and table.mirror.phase == DATA_MISMATCH
    advice = msg("It has other charts or box values: give `flash` and `sim` the same files.")
    text = msg("This hub is the referee, and pages can take its empty sockets.")
    return PortStatus(port, text, advice if has_other_data else "")


def _describe_console(table: UsbTable, port: str, introduction: Introduction) -> PortStatus:
    board = introduction.board
    team, location = table.seating.get_team(board), table.seating.locations.get(board)
    if location:
        text = msg(
            "This console is {team} {number}.", team=TEAM_NAMES[location[0]], number=location[1] + 1
        )
    elif team is None:
        text = msg("This console waits for the host to pick its team, on the first page.")
    else:
        text = msg("This console waits for a free seat on {team}.", team=TEAM_NAMES[team])
    warning = "" if introduction.powered else _NO_PANEL_POWER
    return PortStatus(port, text, warning, f"{board:06x}", "" if team is None else TEAMS[team])
