"""Records one Captain with seven bots, which maximizes a hub's or lone console's heap use."""

from sonardeck.console import Console
from sonardeck.hub import Hub
from sonardeck.link.memory import MemoryHubPort
from sonardeck.seeded_random import SeededRandom
from sonardeck.table.snapshot import GAME
from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.virtual.devices import MemoryStore
from sonardeck_sim.virtual.scripted_player import ScriptedPlayer
from sonardeck_sim.virtual.table import Table
from tools.benchmarks.measuring import lobby
from tools.benchmarks.measuring.input_recording import IDLE_MS, InputRecording, Recorder
from tools.benchmarks.measuring.lobby import Choices
from tools.benchmarks.measuring.playback import BOARD, SEED, TOKEN, preset_options

ROLES = ("hub", "lone")
TICK_US = 100_000  # coarse, to keep the recordings short
MAX_GAME_MS = 7_200_000
ORDERS_BETWEEN_MENUS = 150


class LoneConsole:
    """Gives an empty table one board, which runs the referee as well as its console."""

    def __init__(self, table: Table, seed: int) -> None:
        table.hub, store, board = None, table.store, table.add_board()
        ports = MemoryHubPort(), MemoryHubPort()
        self.hub = Hub(ports, store, table.clock, seed)
        parts = board.panel, board.screen, board.keys, board.buzzer
        self.console = Console(*parts, ports[0].connect_console(), table.clock, TOKEN, BOARD, store)
        self._step_console = self.console.step
        board.attach_console(self.console)
        self.console.step = lambda: self.step()  # type: ignore[method-assign]

    def step(self) -> None:
        self._step_console()
        self.hub.step()


class SoloRecorder:
    def __init__(self, role: str, options: bytes = b"", metered: bool = False) -> None:
        """If `metered`, record each step's work, and frequent checkpoints."""
        self._store = store = MemoryStore()
        self._table = table = Table((role == "hub", 0), store=store)
        self._order_count = 0
        state = (lambda: [self._order_count]) if metered else None
        store.files.clear()  # of the table's own hub, which the recorded one replaces
        if role == "hub":
            self._hub = table.hub = Hub(table.ports, store, table.clock, SEED)
            self._recorder = Recorder(role, table, self._hub, state)
            for port in table.ports:
                self._recorder.spy_on_port(port)
        else:
            lone, board = LoneConsole(table, SEED), table.boards[0]
            self._hub, self._recorder = lone.hub, Recorder(role, table, lone, state)
            self._recorder.spy_on_keys(board)
            self._recorder.spy_on(board.panel, "show")
            self._recorder.spy_on(board.screen, "show_page")
        preset_options(self._hub, options)
        self._recorder.recording.options = options
        self._recorder.spy_on_store(store)
        self._player = ScriptedPlayer(table, table.boards[0], SeededRandom(SEED))
        self._hub.table.observer = self._count_order
        table.run(600, 10_000)
        self._player.press("OK")
        lobby.leave_stations_to_bots(self._player)

    def record_games(self, games: list[Choices]) -> InputRecording:
        """Record `games` in a row, with the menus opened in each, and then an idle period."""
        for index, choices in enumerate(games):
            if index:
                self._return_to_lobby()
            self._start_game(choices)
            while self._hub.table.in_play:
                self._play_orders(ORDERS_BETWEEN_MENUS)
                self._open_menus()
        self._return_to_lobby()
        self._table.run(5000, TICK_US)  # until the last tune and announcement have passed
        self._recorder.recording.idle_index = self._recorder.add_checkpoint()
        self._table.run(IDLE_MS, 15_000)
        return self._finish_recording()

    def record_opening(self, order_count: int) -> InputRecording:
        """The first orders of a game, and the menu: as much as the emulator has time for."""
        self._start_game({})
        self._recorder.recording.under_way_index = self._recorder.add_checkpoint()
        self._play_orders(order_count)
        self._player.press("MENU")
        return self._finish_recording()

    def _count_order(self, *_order: object) -> None:
        self._order_count += 1

    def _start_game(self, choices: Choices) -> None:
        lobby.apply_choices(self._player, choices)
        self._end_us = self._table.clock.true_us + MAX_GAME_MS * 1000
        while self._hub.table.phase != GAME:
            self._step_player()
        self._recorder.recording.game_starts.append(len(self._recorder.recording.steps))

    def _play_orders(self, order_count: int) -> None:
        last_order = self._order_count + order_count
        while self._hub.table.in_play and self._order_count < last_order:
            self._step_player()

    def _step_player(self) -> None:
        if self._table.clock.true_us > self._end_us:
            raise CommandError(f"the game did not finish: {self._player.text}", FAILED)
        self._player.try_press_key()
        self._table.tick(TICK_US)

    def _open_menus(self) -> None:
        """Every station's sheet, an explanation, the briefing and the settings."""
        player = self._player
        assert player.board.console
        state = player.board.console.state
        self._table.run(1000, TICK_US)
        self._recorder.add_checkpoint()
        player.press("STATION STATION STATION STATION EXPLAIN BACK")
        in_a_mission = state.setup.mission and self._hub.table.in_play
        for row in ["briefing", "settings"] if in_a_mission else ["settings"]:
            player.press("MENU")
            if player.screen.id == "menu":  # a question from the enemy comes first
                player.select_row(row)
                player.press("OK S")
            while state.navigation.menu:
                player.press("MENU")

    def _return_to_lobby(self) -> None:
        while self._hub.table.phase == GAME:
            self._table.run(1000, TICK_US)
            self._player.press("OK" if self._player.screen.id.startswith("confirm_") else "BACK")
            if self._table.clock.true_us > self._end_us:
                raise CommandError(f"no way back to the lobby: {self._player.text}", FAILED)

    def _finish_recording(self) -> InputRecording:
        self._recorder.add_checkpoint()
        self._recorder.recording.expected_files = dict(self._store.files)
        return self._recorder.recording
