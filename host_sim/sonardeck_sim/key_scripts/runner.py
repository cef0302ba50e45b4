"""Plays a key script on a virtual table."""

import traceback
from collections.abc import Callable, Sequence
from pathlib import Path

from sonardeck.console.ui.oled import EMPTY_BOX, FULL_BOX
from sonardeck.rules import Malformed, parse_order
from sonardeck.rules.verbs import CREW
from sonardeck.table import SOCKETS
from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.locales import get_language, load_console_catalogue
from sonardeck_sim.owner_data.user_data import UserData, use_user_data
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import TICK_US, Board, WaitTimeout
lazy from sonardeck_sim.key_scripts.picture import save_picture

from .parsing import SEATS, SETUP_KINDS, Word, parse_script, read_script
from .recording import BOOT_MS, parse_key
from .table_setup import TableSetup

TIMEOUT_MS = 120_000  # of table time, for an expectation
_WAIT_TICK_US = 10_000
_MAX_VALUE_COUNT = 64
BOX_GLYPHS = str.maketrans({FULL_BOX: "■", EMPTY_BOX: "□"})  # for a terminal
_NO_USER_DATA = UserData({}, {})


class BoardCrash(CommandError):
    """The firmware raised an exception, which is `__cause__`."""


def play_script(
    script: str | Path | Sequence[Word],
    record: str | Path | None = None,
    at: int | None = None,
    user_data: UserData = _NO_USER_DATA,
) -> Player:
    """Play a script's text, file or words, and return the player at its last seat.

    With `record`, it begins in that game after line `at`, where Blue 1 holds all four stations.
    Raises CommandError for a malformed word, a failed expectation or a crash.
    """
    if isinstance(script, str):
        words = parse_script(script.splitlines(), Path("script"))
    else:
        words = read_script(script) if isinstance(script, Path) else list(script)
    setup = TableSetup(words, Path(record) if record else None, at)
    return play_words(words, setup, setup.merge_user_data(user_data))


def play_words(words: Sequence[Word], setup: TableSetup, user_data: UserData) -> Player:
    with use_user_data(user_data):
        return _Runner(setup).play_words(words)


def show_station(player: Player, station: int) -> bool:
    """Press STATION until `station` is on show, and return whether it is."""
    for _ in CREW:
        if player.board.console and player.board.console.state.navigation.station == station:
            return True
        player.press("STATION")
    return False


class _Runner:
    def __init__(self, setup: TableSetup) -> None:
        self._setup = setup
        self._seat = SEATS[0]
        self._tick_us = TICK_US  # between timed words

    @property
    def _player(self) -> Player:
        return Player(self._table, self._boards[self._seat])

    def play_words(self, words: Sequence[Word]) -> Player:
        word = Word("", "", "(start)", words[0].path if words else Path("script"), 1)
        try:
            self._start_table(words)
            is_timed = False
            for word in words:
                if word.kind == "seat":
                    self._seat = word.argument
                elif word.kind not in SETUP_KINDS:
                    self._table.current_word = word
                    self._execute_word(word, is_timed)
                    is_timed = word.kind == "time"
            self._table.settle()
        except CommandError:
            raise
        except WaitTimeout:
            raise self._create_failure(word, "the console never became idle") from None
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            location = f"{frame.filename}:{frame.lineno}"
            message = word.create_error(f"crash: {type(error).__name__}: {error} ({location})")
            raise BoardCrash(str(message), FAILED) from error
        return self._player

    def _start_table(self, words: Sequence[Word]) -> None:
        self._table, self._boards = self._setup.create_table()
        self._table.on_crash = self._handle_crash
        for board in self._boards.values():
            board.set_catalogue(load_console_catalogue(get_language()))
        steps = (word for word in words if word.kind not in {"seat", *SETUP_KINDS})
        first_step = next(steps, None)
        if self._setup.position or not (first_step and first_step.kind == "time"):
            self._table.run(BOOT_MS)
        if self._setup.position:
            self._table.resume()

    def _handle_crash(self, _board: Board | None, error: Exception) -> None:
        if self._table.crash_count > self._setup.skipped_crash_count:
            raise error

    def _execute_word(self, word: Word, is_timed: bool) -> None:
        """A timed word takes effect at once. Any other waits until the consoles are idle."""
        table, player, argument = self._table, self._player, word.argument
        match word.kind:
            case "time":
                while table.clock.true_us < int(argument) * 1000:
                    table.tick(self._tick_us)
                return
            case "tick":
                self._tick_us = int(argument.removesuffix("ms")) * 1000
                return
            case "wait":
                table.run(int(argument), _WAIT_TICK_US)
            case "key" if is_timed or argument.endswith("+"):
                player.board.keys.press(parse_key(argument))
            case "key":
                player.press(argument)
            case "tap":
                player.board.keys.press(parse_key(f"tap:{argument}"))
            case "show":
                if not show_station(player, CREW.index(argument)):
                    raise self._create_failure(word, "STATION does not lead to that station")
            case "open":
                table.open_page(player.board, argument)
            case "lobby":
                try:
                    table.set_lobby(bytes.fromhex(argument))
                except ValueError as error:
                    raise word.create_error(str(error), FAILED) from None
            case "action":
                self._execute_action(argument)
            case "name":
                self._setup.browser.names[self._seat] = argument
                for board in table.boards:
                    board.browser = self._setup.browser
                    if board.console:
                        board.console.state.browser = board.browser
                table.redraw_consoles()
            case "order":
                self._play_order(word)
            case "row":
                player.select_row(self._find_row_id(word, argument))
            case "value":
                self._choose_value(word, *argument.split("=", 1))
            case "picture":
                save_picture(player, word.path.parent / argument)
            case "base":
                raise word.create_error("only a script in a file can extend another")
            case _:
                self._check_expectation(word)
        if not is_timed:
            table.settle()

    def _execute_action(self, action: str) -> None:
        table, board = self._table, self._player.board
        team, socket = divmod(SEATS.index(self._seat), SOCKETS)
        match action:
            case "START":
                self._player.start_game()
            case "UNPLUG" | "DISCONNECT":
                table.unplug(board, on_usb=action == "DISCONNECT")
            case "PLUG":
                table.plug(board, team, socket)
            case "NOISE":
                table.toggle_noise(board, table.ports[team].cables[socket])
            case "REBOOT" if board.console:
                table.reboot(board)
            case "REBOOT-HUB" if table.powered:
                table.boot_hub()
            case "POWER-OFF":
                table.cut_power()
            case "POWER-ON" if not table.powered:
                table.restore_power()
            case "LEAVE":
                table.leave_crew(board)
            case "SAVE":
                table.save()
            case "RESUME" | "RESUME-PAUSED":
                table.resume(is_paused=action == "RESUME-PAUSED")

    def _play_order(self, word: Word) -> None:
        try:
            order = parse_order(word.argument)
        except Malformed as error:
            raise word.create_error(str(error)) from None
        if reason := self._table.play_order(order):
            raise word.create_error(f"refused: {reason}", FAILED)

    def _check_expectation(self, word: Word) -> None:
        player, expected = self._player, word.argument
        text = " ".join(expected.split())
        if word.kind == "no-text":
            self._table.settle()
            if text in player.text:
                raise self._create_failure(word, "the text is on the screen")
            return
        conditions: dict[str, Callable[[], bool]] = {
            "text": lambda: text in player.text,
            "screen": lambda: player.screen.id == expected,
            "item": lambda: expected in player.items,
        }
        try:
            self._table.wait_until(conditions[word.kind], TIMEOUT_MS, _WAIT_TICK_US)
        except WaitTimeout:
            raise self._create_failure(word, f"not shown within {TIMEOUT_MS // 1000} s") from None

    def _find_row_id(self, word: Word, name: str) -> str:
        """A row is named by its id, by its English label, or by the start of that label."""
        rows = self._player.screen.rows
        matches = [row for row in rows if name.lower() in (row.id, str(row.label).lower())]
        matches += [row for row in rows if str(row.label).lower().startswith(name.lower())]
        if not matches:
            row_ids = ", ".join(row.id for row in rows) or "none"
            raise self._create_failure(word, f"no row {name!r} (the rows are: {row_ids})")
        return matches[0].id

    def _choose_value(self, word: Word, row_name: str, value_name: str) -> None:
        """A value is named by its id, or by its English label."""
        player, row_id = self._player, self._find_row_id(word, row_name)
        for _ in range(_MAX_VALUE_COUNT):
            if row_id not in [row.id for row in player.screen.rows]:
                break
            player.select_row(row_id)
            row = player.selected_row
            if value_name.lower() in (row.value_id.lower(), str(row.value).lower()):
                return
            player.press("E")
        raise self._create_failure(word, f"row {row_name!r} has no value {value_name!r}")

    def _create_failure(self, word: Word, reason: str) -> CommandError:
        player = self._player
        shown = f"shows {player.screen.id!r}: {player.text}" if player.board.console else "is off"
        return word.create_error(f"{reason}; {self._seat} {shown.translate(BOX_GLYPHS)}", FAILED)
