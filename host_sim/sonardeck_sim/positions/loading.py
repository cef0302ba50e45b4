"""Writes a position to a hub's store as a saved game, and resumes it."""

from binascii import crc32
from collections.abc import Mapping

from sonardeck.hub.saves.files import Save, get_record_name, list_game_numbers
from sonardeck.hub.saves.tail import SavedCrew, Tail, format_record_line
from sonardeck.rules.cells import get_cell
from sonardeck.rules.verbs import CREW
from sonardeck.table import SOCKETS
from sonardeck.table.options import AUTO, GUIDED, HELP, PLOT
from sonardeck.table.seats import ALL_STATIONS, RADIO, Seat
from sonardeck.table.snapshot import GAME, OFFER, RESTORING, Leg
from sonardeck_sim.errors import CommandError
from sonardeck_sim.virtual.table import Table
lazy from sonardeck.devices import Store

from .lobby_options import find_options
from .position import Position

type Stations = Mapping[int, int]  # a set of stations, by seat index: 0 is Blue 1, 4 is Yellow 1
type OptionValues = Mapping[tuple[int, int], int]  # a value code, by team and option code

BLUE_1_ALONE: Stations = {0: ALL_STATIONS}
FULL_CREWS: Stations = {index: 1 << index % len(CREW) for index in range(2 * SOCKETS)}
_CONNECT_MS = 300  # for the hub to find every console


def check_user_data(position: Position) -> list[bytearray]:
    """Return each team's options. Raises CommandError if the user data in use does not fit."""
    by_team = find_options(position.setup)
    if by_team is None:
        reason = "this table lacks the record's chart or printed values"
        advice = (
            "`sonardeck sim --from` supplies them, unless the teams' differ for one class or sheet"
        )
        raise CommandError(f"{position.path}: {reason}; {advice}")
    return by_team


def write_saved_game(
    store: Store, position: Position, stations: Stations, option_values: OptionValues | None = None
) -> None:
    """Add `position` to `store` as its newest game. Bots get the stations that no seat holds."""
    tail = _create_tail(position, stations, option_values)
    # The tail precedes the orders, so that their replay also draws the Radio Operators' plots.
    save = Save(store, setup=position.setup, player_lines="practice: yes")
    save.write(tail)
    lines = [format_record_line(tenths, order) + "\n" for _, tenths, order in position.orders]
    store.append(save.record_name, "".join(lines).encode())


def reopen_finished_game(
    store: Store, position: Position, stations: Stations, option_values: OptionValues
) -> tuple[str, bytes]:
    """Give the newest record a tail again, so that it can be resumed. Return its name and text."""
    number = list_game_numbers(store, ".game")[-1]
    record = store.read(get_record_name(number)) or b""
    tail = _create_tail(position, stations, option_values)
    tail.logged_bytes, tail.logged_crc = len(record), crc32(record)
    Save(store, number).write(tail)
    return get_record_name(number), record


def resume_saved_game(table: Table, is_paused: bool = False) -> None:
    """Accept the hub's offer of a saved game, if it makes one, and wait until it is displayed."""
    if not table.hub or table.hub.table.phase != OFFER:
        return
    hub_table = table.hub.table
    table.run(_CONNECT_MS)
    hub_table.resume_saved_game()
    while hub_table.phase == RESTORING:
        hub_table.step(hub_table.now_ms)
    if hub_table.phase == GAME:
        hub_table.paused = is_paused and hub_table.in_play
        hub_table.on_crews_changed()
    table.run(_CONNECT_MS)


def _create_tail(
    position: Position, stations: Stations, option_values: OptionValues | None
) -> Tail:
    tail = Tail()
    for team, options in enumerate(check_user_data(position)):
        for (option_team, option_code), value_code in (option_values or {}).items():
            if option_team == team:
                options[option_code] = value_code
        seats = [Seat() for _ in range(SOCKETS)]
        for socket, seat in enumerate(seats):
            seat.stations = stations.get(team * SOCKETS + socket, 0)
        crew = SavedCrew(options, seats, [])
        default_help = PLOT if any(seat.stations == 1 << RADIO for seat in seats) else GUIDED
        crew.help = default_help if options[HELP] == AUTO else options[HELP]
        middle = position.setup.chart.size // 2
        crew.legs = [Leg(get_cell(middle, middle), [])]  # the overlay before the first heading
        tail.crews.append(crew)
    return tail
