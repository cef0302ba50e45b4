"""Builds the table that a script's set-up words describe."""

import binascii
from base64 import b64decode
from collections.abc import Sequence
from pathlib import Path

from sonardeck.rules.verbs import CREW
from sonardeck.table import SOCKETS
from sonardeck.table.seats import ALL_STATIONS
from sonardeck_sim.owner_data.user_data import UserData
from sonardeck_sim.positions.loading import BLUE_1_ALONE, write_saved_game
from sonardeck_sim.positions.lobby_options import iterate_all_options, merge_user_data
from sonardeck_sim.positions.position import Position, read_position
from sonardeck_sim.virtual.devices import MemoryStore
from sonardeck_sim.virtual.table import Board

from .parsing import SEATS, SETUP_KINDS, Word
from .recording import RecordingTable


class ScriptBrowser:
    def __init__(self) -> None:
        self.names = dict.fromkeys(SEATS, "")

    def get_player_name(self, team: int, socket: int) -> str:
        return self.names[SEATS[team * SOCKETS + socket]]


class TableSetup:
    def __init__(
        self, words: Sequence[Word], record: Path | None = None, last_line: int | None = None
    ) -> None:
        """`record` and `last_line` override the words from: and at:. Raises CommandError."""
        self.browser = ScriptBrowser()
        self.table_class = RecordingTable
        self._values: dict[str, str] = {}
        self._stores = {name: MemoryStore(2**40) for name in ("hub", *SEATS)}
        self._stations: dict[int, int] = {}
        self._option_values: dict[tuple[int, int], int] = {}
        self._seats = {SEATS[0]}
        seat, record_word = SEATS[0], None
        for word in words:
            if word.kind == "seat":
                self._seats.add(seat := word.argument)
            elif word.kind in SETUP_KINDS:
                self._apply_word(word, SEATS.index(seat))
                record_word = word if word.kind == "from" else record_word
        if record_word and not record:
            record = record_word.path.parent / record_word.argument
            last_line = last_line or (int(self._values["at"]) if "at" in self._values else None)
        for word in words:
            if not record and word.kind in ("at", "stations", "option"):
                raise word.create_error("it needs a record, from from:FILE or --from")
        self.position: Position | None = read_position(record, last_line) if record else None
        self.skipped_crash_count = int(self._values.get("skip-crashes", 0))

    @property
    def seats(self) -> list[str]:
        """Those that the script names, in order."""
        return [seat for seat in SEATS if seat in self._seats]

    def merge_user_data(self, user_data: UserData) -> UserData:
        return merge_user_data(user_data, self.position.setup) if self.position else user_data

    def create_table(self) -> tuple[RecordingTable, dict[str, Board]]:
        """Return the table before its first tick, and its boards by seat."""
        stores, pace = dict(self._stores), self._values.get("pace")
        hub_store = stores.pop("hub")
        if self.position:
            stations = self._stations or BLUE_1_ALONE
            write_saved_game(hub_store, self.position, stations, self._option_values)
        table = self.table_class(int(self._values.get("seed", 0)), hub_store)
        if "table" in self._values:
            table.set_up_for_web(pace, stores, self.browser)
            return table, dict(zip(SEATS, table.boards))
        if pace and table.hub:
            table.hub.table.set_default_pace(pace)
        boards = {}
        for index, seat in enumerate(SEATS):
            if seat in self._seats:
                board = boards[seat] = table.add_board()
                board.store = stores[seat]
                table.plug(board, *divmod(index, SOCKETS))
        return table, boards

    def _apply_word(self, word: Word, seat_index: int) -> None:
        team = seat_index // SOCKETS
        if word.kind == "stations":
            stations = _parse_stations(word)
            for index in self._stations:
                if index // SOCKETS == team:
                    self._stations[index] &= ~stations
            self._stations[seat_index] = stations
        elif word.kind == "option":
            self._set_option(word, team)
        elif word.kind == "file":
            path, _, content = word.argument.partition(":")
            board_name, _, name = path.partition("/")
            try:
                self._stores[board_name].write(name, b64decode(content, validate=True))
            except binascii.Error, ValueError:
                raise word.create_error("the content is not valid Base64") from None
        else:
            self._values[word.kind] = word.argument

    def _set_option(self, word: Word, team: int) -> None:
        key, _, value = word.argument.partition("=")
        # The record's set-up lines decide the others.
        options = {
            option.key: option
            for option in iterate_all_options()
            if option.key in ("bots", "help", "detector")
        }
        if key not in options:
            raise word.create_error(f"the options are {', '.join(options)}")
        values = [option_value.lower() for option_value in options[key].values]
        if value.lower() not in values:
            raise word.create_error(f"the values of {key} are {', '.join(values)}")
        for affected_team in [team] if options[key].is_per_team else [0, 1]:
            self._option_values[affected_team, options[key].code] = values.index(value.lower())


def _parse_stations(word: Word) -> int:
    if word.argument in ("all", "none"):
        return ALL_STATIONS if word.argument == "all" else 0
    names = set(word.argument.split(","))
    if not names <= set(CREW):
        raise word.create_error(f"the stations are {', '.join(CREW)}, all and none")
    return sum(1 << CREW.index(name) for name in names)
