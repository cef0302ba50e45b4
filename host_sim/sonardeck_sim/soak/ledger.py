"""Records every game of a run as it is played, and checks the hub's files against that."""

from dataclasses import dataclass, field

from sonardeck.hub.saves.files import Save, get_record_name, get_tail_name, list_game_numbers
from sonardeck.rules import DRAW, Game, Order, Refused, Setup, parse_order
from sonardeck.rules.events import Event
from sonardeck.rules.orders import TEAMS
from sonardeck.rules.takebacks import cancel_orders
from sonardeck.scenarios.dragon import MAIN_MISSIONS
from sonardeck.table.options import CAMPAIGN
from sonardeck.table.snapshot import GAME, LOBBY, OFFER, RESTORING
from sonardeck_sim.virtual.devices import MemoryStore
from sonardeck_sim.virtual.table import Table

from .plot_history import PlotHistory, TeamPlot, read_plots
from .store import PowerCutStore

MAX_LOSS_US = 2_000_000
STORE_RECOVERY_US = 8_000_000  # for a hub to write all that a failing store had refused
_ACCIDENT_KINDS = ("breakdown", "hazard")


class Divergence(Exception):
    pass


@dataclass
class _PlayedGame:
    orders: list[tuple[int, Order]] = field(default_factory=list)  # each with its true time
    closed_us: int | None = None  # when it ended, or was ended
    plot_history: PlotHistory = field(default_factory=PlotHistory)
    # When its tail was written. After a cut in a roll-over, the record has later orders too.
    tail_order_count: int = 0


@dataclass(frozen=True)
class _MissionResult:
    """The result of a campaign's main mission."""

    file: str
    mission: int
    winner: str
    time_us: int


class Ledger:
    def __init__(self, table: Table, store: PowerCutStore) -> None:
        self.games: list[_PlayedGame] = []
        self.endings: list[str] = []  # how each game ended. One that a cut undid may end again
        self.last_order_us = 0
        self._table = table
        self._store = store
        self._last_old_number = max([0, *list_game_numbers(store)])
        self._game: Game | None = None  # the hub's, of `_current`
        self._current = _PlayedGame()  # the entry of `games` that is at the table, or on offer
        self._suspended: set[int] = set()  # the games that were unfinished when a newer one began
        self._replayed: list[Order] = []
        self._restored_plots: list[TeamPlot] = []  # of a replay, at `tail_order_count`
        self._phase = LOBBY
        self._unsaved_results: list[_MissionResult] = []
        self._failure_start_us: int | None = None  # when the store began to fail
        self._last_failure_us = 0  # when it was last seen failing
        table.set_observer(self._on_order_played)
        store.on_write = self._handle_write

    @property
    def order_count(self) -> int:
        """The number of orders in the current game."""
        return len(self._current.orders) if self._game else 0

    def sample_state(self) -> None:
        """Track the store's failures and the hub's phase. Call before each tick."""
        now_us, hub = self._table.clock.true_us, self._table.hub
        if self._store.failing:
            self._last_failure_us = now_us
            self._failure_start_us = self._failure_start_us or now_us
        elif now_us - self._last_failure_us > STORE_RECOVERY_US:
            self._failure_start_us = None
        self._sample_plots()
        if not hub or hub.table.phase == self._phase:
            return
        previous_phase, self._phase = self._phase, hub.table.phase
        if self._phase == OFFER:
            self._replayed = []
            tails = [
                number
                for number in self._list_game_numbers()
                if get_tail_name(number) in self._store.files
            ]
            self._current = self.games[self._list_game_numbers().index(tails[-1])]
        elif previous_phase == RESTORING and self._phase == GAME and hub.table.match:
            orders = [order for _, order in self._current.orders]
            if self._replayed != _list_standing_orders(orders):
                raise Divergence("the resumed game is not the one that was saved")
            if len(self._replayed) == len(orders):  # plots are sampled by their order count
                self._check_restored_plots(self._current)
            self._game = hub.table.match.game
            self._sample_plots()
        elif previous_phase == RESTORING:
            raise Divergence(f"a valid save was not resumed: {hub.table.notice}")
        elif previous_phase == OFFER and self._phase == LOBBY and not self._store.failing:
            self._close_game("declined at the offer")
        elif self._phase == LOBBY and self._game and self._game.winner is None:
            self._close_game("ended from the menu")

    def on_hub_stopped(self) -> None:
        """Check that the store has all that it must, and discard what it may have lost."""
        safe_us = (self._failure_start_us or self._table.clock.true_us) - MAX_LOSS_US
        if self._game:
            self._current.plot_history.discard_before(safe_us)
        self._compare_with_store(safe_us)
        self._game, self._phase, self._replayed = None, LOBBY, []
        self._store.has_failed_save = False

    def check_store(self) -> str | None:
        """Check the store once the hub has had time to save. Return the last finished game's
        record.
        """
        self._compare_with_store(self._table.clock.true_us)
        if any(data not in self._store.files.values() for data in self._store.unreadable):
            raise Divergence("a file that could not be read was not kept")
        finished = [
            record
            for record in self.list_records()
            if _replay_record(record.decode()).winner is not None
        ]
        return finished[-1].decode() if finished else None

    def list_records(self) -> list[bytes]:
        """Return this run's records, oldest first."""
        return [self._store.files[get_record_name(number)] for number in self._list_game_numbers()]

    def get_suspended_records(self) -> list[bytes]:
        """Return the records of the games that were unfinished when a newer one began."""
        return [self._store.files[get_record_name(number)] for number in self._suspended]

    def _list_game_numbers(self) -> list[int]:
        names = [name for name in self._store.files if name.startswith("game-")]
        numbers = {int(name[len("game-") :].partition(".")[0]) for name in names}
        return sorted(number for number in numbers if number > self._last_old_number)

    def _compare_with_store(self, safe_us: int) -> None:
        """Check that the store has everything that happened before `safe_us`."""
        copy, numbers = MemoryStore(), self._list_game_numbers()
        copy.files = dict(self._store.files)
        if len(numbers) > len(self.games):
            raise Divergence("the store has a game that was not played")
        for index, game in enumerate(self.games):
            number = numbers[index] if index < len(numbers) else None
            stored = _read_stored_orders(copy, number) if number else []
            if stored != [order for _, order in game.orders[: len(stored)]]:
                raise Divergence("a record is not the orders that were played")
            if any(time_us < safe_us for time_us, _ in game.orders[len(stored) :]):
                raise Divergence("the store lacks more than the last 2 s")
            del game.orders[len(stored) :]
            if number and get_tail_name(number) in copy.files:
                if game.closed_us is not None and game.closed_us < safe_us:
                    raise Divergence("a game that is over would be offered at the next boot")
                game.closed_us = None
                save = Save(copy, number)
                game.tail_order_count = list(save.iter_orders(save.load())).index(None)
        del self.games[len(numbers) :]
        if any(result.time_us < safe_us for result in self._unsaved_results):
            raise Divergence("a campaign's file lacks a mission's result")
        self._unsaved_results.clear()

    def _on_order_played(self, order: Order, events: list[Event], _elapsed_ms: int) -> None:
        hub, now_us = self._table.hub, self._table.clock.true_us
        assert hub
        assert hub.table.match
        if hub.table.phase == RESTORING:
            self._replayed.append(order)
            return
        game = hub.table.match.game
        if game is not self._game:
            self._game = game
            self._current = _PlayedGame()
            self.games.append(self._current)
        self._current.orders.append((now_us, order))
        self.last_order_us = now_us
        if order.verb == "takeback":
            self._replayed = []
        if game.winner is None:
            return
        self._close_game(_describe_ending(game, order, events))
        slot, mission = hub.table.crews[0].options[CAMPAIGN], game.setup.mission
        if slot and mission in MAIN_MISSIONS and game.winner != DRAW:
            name, index = f"campaign-{slot}", MAIN_MISSIONS.index(mission)
            # A result counts only once.
            if len(_parse_winners(self._store.files.get(name))) <= index:
                self._unsaved_results.append(
                    _MissionResult(name, index, TEAMS[game.winner], now_us)
                )

    def _close_game(self, ending: str) -> None:
        self._current.closed_us, self._game = self._table.clock.true_us, None
        self.endings.append(ending)

    def _sample_plots(self) -> None:
        hub = self._table.hub
        if not hub or not hub.table.match:
            return
        if hub.table.match.game is self._game:
            now_us, plots = self._table.clock.true_us, read_plots(hub.table)
            self._current.plot_history.add_sample(now_us, self.order_count, plots)
        elif self._phase == RESTORING and len(self._replayed) == self._current.tail_order_count:
            self._restored_plots = read_plots(hub.table)

    def _check_restored_plots(self, game: _PlayedGame) -> None:
        order_count, plots = game.tail_order_count, self._restored_plots
        if mismatch := game.plot_history.find_mismatch(order_count, plots):
            raise Divergence(f"the resumed game's {mismatch} are not those that were saved")
        game.plot_history = PlotHistory()
        game.plot_history.add_sample(self._table.clock.true_us, order_count, plots)

    def _handle_write(self, name: str, old_data: bytes) -> None:
        older = self._list_game_numbers()[:-1]
        self._suspended.update(
            number for number in older if get_tail_name(number) in self._store.files
        )
        self._sample_plots()  # they may change again within this tick
        self._check_campaign(name, old_data)

    def _check_campaign(self, name: str, old_data: bytes) -> None:
        """Check that a campaign's file gains only the results of the missions that were played."""
        if name.startswith("campaign-"):
            unsaved = [result for result in self._unsaved_results if result.file == name]
            expected = _parse_winners(old_data) + [result.winner for result in unsaved]
            winners = _parse_winners(self._store.files[name])
            if winners != expected:
                raise Divergence(f"{name} has the winners {winners}, not {expected}")
            self._unsaved_results = [
                result for result in self._unsaved_results if result not in unsaved
            ]


def _describe_ending(game: Game, order: Order, events: list[Event]) -> str:
    if order.verb in ("concede", "timeout"):
        return order.verb
    if game.winner == DRAW:
        return "both boats sunk"
    if game.setup.hull not in game.public.damage:
        return "a mission's goal"
    causes = [event.kind for event in events if event.kind in _ACCIDENT_KINDS or event.blast_cells]
    return f"sunk: {causes[-1] if causes else order.verb}"


def _parse_winners(campaign: bytes | None) -> list[str]:
    lines = (campaign or b"").decode().splitlines()
    return [word for line in lines if line.startswith("winners:") for word in line.split()[1:]]


def parse_orders(record: str) -> list[Order]:
    return [parse_order(line) for line in record.splitlines() if line.startswith("@")]


def _list_standing_orders(orders: list[Order]) -> list[Order]:
    cancelled = 0
    for index, order in enumerate(orders):
        if order.verb == "takeback":
            cancelled = cancel_orders(cancelled, index, *order.args)
    return [order for index, order in enumerate(orders) if not cancelled >> index & 1]


def _read_stored_orders(store: MemoryStore, number: int) -> list[Order]:
    if get_record_name(number) not in store.files:
        raise Divergence(f"the valid save of game {number} was quarantined")
    if get_tail_name(number) not in store.files:
        return parse_orders(store.files[get_record_name(number)].decode())
    save = Save(store, number)
    return [order for _, order in filter(None, save.iter_orders(save.load()))]


def _replay_record(record: str) -> Game:
    game = Game(Setup(**dict(line.split(": ") for line in record.splitlines() if ": " in line)))
    try:
        for order in _list_standing_orders(parse_orders(record)):
            game.play(order)
    except Refused as reason:
        raise Divergence(f"a record is not a legal game: {reason}") from None
    return game
