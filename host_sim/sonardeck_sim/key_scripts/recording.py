"""A table that logs all its inputs as a key script. The table is deterministic, so it replays."""

import shlex
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import override

from sonardeck import keys
from sonardeck.console.ui.page import RADIO_AID_PAGE, TRAINING_PAGE, open_large_page
from sonardeck.hub.saves.files import read_last_pace
from sonardeck.i18n import Text
from sonardeck.rules import Order
from sonardeck.rules.cells import WIDTH
from sonardeck.seeded_random import SeededRandom
from sonardeck.table import SOCKETS
from sonardeck_sim.positions.loading import resume_saved_game
from sonardeck_sim.virtual.devices import Keys
from sonardeck_sim.virtual.table import TICK_US, Board, Table
from sonardeck_sim.virtual.wires import Cable, Noise
lazy from sonardeck.devices import Browser, Store

from .parsing import SEATS, Word

BOOT_MS = 1000
NOISE_INTERVAL_BYTES = 200  # mean; frequent enough for players to notice


def format_key(key: int) -> str:
    """Return the word of a script for a key code."""
    if key >= keys.TOUCH:
        row, column = divmod(key - keys.TOUCH, WIDTH)
        return f"tap:{chr(ord('A') + column)}{row + 1}"
    if key == keys.EXPLAIN:
        return "EXPLAIN"
    return keys.LEGENDS[key & ~keys.REPEAT] + ("+" if key & keys.REPEAT else "")


def parse_key(word: str) -> int:
    """The inverse of `format_key`."""
    if word.startswith("tap:"):
        column, row = ord(word[4].upper()) - ord("A"), int(word[5:]) - 1
        return keys.TOUCH + row * WIDTH + column
    if word == "EXPLAIN":
        return keys.EXPLAIN
    return keys.LEGENDS.index(word.removesuffix("+")) | (keys.REPEAT if word.endswith("+") else 0)


def format_file_words(board_name: str, files: Mapping[str, bytes]) -> list[str]:
    return [
        shlex.quote(f"file:{board_name}/{name}:{b64encode(content).decode()}")
        for name, content in files.items()
    ]


def is_read_by_firmware(name: str, names: Sequence[str]) -> bool:
    """Return whether a board's file can change what it does. A finished record cannot."""
    if name.endswith(".game"):
        return name.removesuffix(".game") + ".tail" in names
    return name not in ("boots", "crash") and not name.endswith(".copy") and ".bad" not in name


class RecordingTable(Table):
    def __init__(self, seed: int = 0, store: Store | None = None) -> None:
        """It has no consoles yet. `store` is the hub's."""
        self._is_recording = False  # also false within an input, whose effects a replay repeats
        self._setup_lines: list[str] = []
        self._input_lines: list[str] = []
        self._recorded_seat = SEATS[0]
        self._recorded_tick_us = TICK_US
        self._recorded_names = dict.fromkeys(SEATS, "")
        self._seed = seed
        self.crash_count = 0
        self.current_word: Word | None = None  # of the script that is being played
        self.on_console_input: Callable[[Board, str], None] | None = None  # gets each word
        super().__init__((0, 0), seed, store)

    def set_up_for_web(
        self, pace: str | None, stores: Mapping[str, Store], browser: Browser
    ) -> None:
        """Plug in eight consoles with `stores` by seat, set the lobby's pace, and start logging."""
        assert self.hub
        pace = pace or read_last_pace(self.store) or "turns"
        self.hub.table.set_default_pace(pace)
        self._setup_lines = [f"table:web seed:{self._seed} pace:{pace}"]
        for board_name, store in {"hub": self.store, **stores}.items():
            self._setup_lines += format_file_words(board_name, _read_relevant_files(store))
        for index, seat in enumerate(SEATS):
            board = self.add_board()
            board.store, board.browser, board.keys = (
                stores[seat],
                browser,
                _RecordingKeys(self, board),
            )
            self.plug(board, *divmod(index, SOCKETS))
        self._is_recording = True
        self.record_names()

    def format_script(self, comments: Sequence[str], is_for_crash: bool = False) -> str:
        """Return the inputs so far. It ends by expecting the crash, or else the screens shown."""
        lines = [f"# {comment}" for comment in comments] + self._setup_lines
        if skipped_count := self.crash_count - is_for_crash:
            lines.append(f"skip-crashes:{skipped_count}")
        lines += ["", *self._input_lines, self._format_time()]
        if is_for_crash:
            lines.append("1s")
        elif content := self.boards[SEATS.index(self._recorded_seat)].content:
            lines.append(f"screen:{content.id}")
        return "\n".join(lines) + "\n"

    def record_names(self) -> None:
        """Call after a player's name has changed."""
        for index, (seat, board) in enumerate(zip(SEATS, self.boards)):
            name = board.browser.get_player_name(*divmod(index, SOCKETS)) if board.browser else ""
            if name != self._recorded_names[seat]:
                self._recorded_names[seat] = name
                self.record_word(shlex.quote(f"name:{name}"), board)
                self.redraw_consoles()

    def redraw_consoles(self) -> None:
        for board in self.boards:
            if board.console:
                board.console.redraw()

    def record_word(self, word: str, board: Board | None = None, comment: str = "") -> None:
        if not self._is_recording:
            return
        if board and self.on_console_input:
            self.on_console_input(board, word)
        seat = SEATS[self.boards.index(board)] if board else self._recorded_seat
        if seat != self._recorded_seat:
            self._recorded_seat = seat
            self._input_lines.append(f"@{seat}")
        line = f"{self._format_time()} {word}"
        self._input_lines.append(f"{line:<20} # {comment}" if comment else line)

    # The inputs.

    def save(self) -> None:
        with self._record_input("SAVE"):
            if self.hub:
                self.hub.table.save()

    def resume(self, is_paused: bool = False) -> None:
        with self._record_input("RESUME-PAUSED" if is_paused else "RESUME"):
            resume_saved_game(self, is_paused)

    def play_order(self, order: Order) -> Text | None:
        """Give `order` to the referee, whoever holds its station. Return any refusal."""
        match = self.hub.table.match if self.hub else None
        self.record_word(shlex.quote(f"order:{order}"))
        return match.play(order) if match else "no game is under way"

    def open_page(self, board: Board, name: str) -> None:
        """Open "training", "radio-aid" or "uboat" over the console's page. "none" closes any."""
        self.record_word(f"open:{name}", board)
        if not board.console:
            return
        state = board.console.state
        if name == "uboat":
            state.navigation.open_uboat()
        elif name == "none":
            state.navigation.menu, state.navigation.is_watching = None, False
        else:
            open_large_page(state, TRAINING_PAGE if name == "training" else RADIO_AID_PAGE)
        board.console.redraw()

    def leave_crew(self, board: Board) -> None:
        self.record_word("LEAVE", board)
        if board.console:
            board.console.state.commands.send("leave")

    def pack_lobby(self) -> bytes:
        """Return each seat's stations, and then each team's options."""
        crews = self.hub.table.crews if self.hub else []
        stations = bytes(seat.stations for crew in crews for seat in crew.seats)
        return stations + b"".join(crew.options for crew in crews)

    def set_lobby(self, packed: bytes) -> None:
        """Apply the result of `pack_lobby`. Raises ValueError if it does not fit the firmware."""
        stations, options = packed[: len(SEATS)], packed[len(SEATS) :]
        option_count = len(options) // 2
        if not self.hub or len(packed) != len(self.pack_lobby()):
            raise ValueError("the hub is off, or has a different number of options")
        self.record_word(f"lobby:{packed.hex()}")
        for crew in self.hub.table.crews:
            crew.options[:] = options[crew.team * option_count :][:option_count]
            for socket, seat in enumerate(crew.seats):
                seat.stations = stations[crew.team * SOCKETS + socket]
        self.hub.table.campaign.configure_mission()
        self.hub.table.on_crews_changed()

    def toggle_noise(self, board: Board, cable: Cable) -> None:
        self.record_word("NOISE", board)
        rng = SeededRandom(self.clock.now_ms())
        for line in (cable.up, cable.down):
            line.noise = None if line.noise else Noise(NOISE_INTERVAL_BYTES, rng)

    @override
    def tick(self, tick_us: int = TICK_US) -> None:
        was_recording = self._is_recording
        if was_recording and tick_us != self._recorded_tick_us:
            self._recorded_tick_us = tick_us
            self.record_word(f"tick:{tick_us // 1000}ms")
        self._is_recording = False
        try:
            super().tick(tick_us)
        finally:
            self._is_recording = was_recording

    @override
    def plug(self, board: Board, team: int, socket: int) -> None:
        with self._record_input("PLUG", board):
            super().plug(board, team, socket)

    @override
    def unplug(self, board: Board, on_usb: bool = False) -> None:
        with self._record_input("DISCONNECT" if on_usb else "UNPLUG", board):
            super().unplug(board, on_usb)

    @override
    def reboot(self, board: Board) -> None:
        with self._record_input("REBOOT", board):
            super().reboot(board)

    @override
    def boot_hub(self) -> None:
        with self._record_input("REBOOT-HUB"):
            super().boot_hub()

    @override
    def cut_power(self) -> None:
        with self._record_input("POWER-OFF"):
            super().cut_power()

    @override
    def restore_power(self) -> None:
        with self._record_input("POWER-ON"):
            super().restore_power()

    @override
    def _handle_crash(self, board: Board | None, error: Exception) -> None:
        self.crash_count += 1
        super()._handle_crash(board, error)

    @contextmanager
    def _record_input(self, word: str, board: Board | None = None) -> Iterator[None]:
        self.record_word(word, board)
        was_recording, self._is_recording = self._is_recording, False
        try:
            yield
        finally:
            self._is_recording = was_recording

    def _format_time(self) -> str:
        return f"@{self.clock.true_us / 1_000_000:.3f}"


class _RecordingKeys(Keys):
    def __init__(self, table: RecordingTable, board: Board) -> None:
        super().__init__()
        self._table = table
        self._board = board

    @override
    def press(self, key: int) -> None:
        content = self._board.content
        self._table.record_word(format_key(key), self._board, content.id if content else "")
        super().press(key)


def _read_relevant_files(store: Store) -> dict[str, bytes]:
    names, files = store.list_files(), {}
    for name in names:
        try:
            if is_read_by_firmware(name, names):
                files[name] = store.read(name) or b""
        except OSError:
            pass  # the firmware reports an unreadable file itself
    return files
