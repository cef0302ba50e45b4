"""One game at the table. It passes orders to the referee, and the events to those who hear them."""

from ..i18n import Text
from ..loading import import_temporarily, unload
from ..rules.cells import OFF_CHART, count_cells
from ..rules.events import Event
from ..rules.game import Refused
from ..rules.orders import BLUE, YELLOW, Order
from ..rules.setup import Setup
from ..seeded_random import SeededRandom
from ..table.options import DETECTOR, GUIDED
from ..table.seats import ALL_STATIONS, CAPTAIN, MATE, get_allowed_stations
from ..table.snapshot import MAX_NEWS, NO_REQUEST
from .bots import EXPERT_PACKAGE, BotCrew
from .call_history import CallHistory
from .crews import Crew
from .plotter import Plotter
from .referee import Referee
from .station_times import StationTimes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .bots import BotFactory
    from .clocks import Clocks

    Observer = Callable[[Order, list[Event], int], None]

_MAX_TAKEBACK_ORDERS = 255  # an order's argument is one byte


class Match:
    def __init__(self, setup: Setup, crews: list[Crew], observer: "Observer") -> None:
        """`observer` is called with each order played, its events and its time."""
        self.referee = Referee(setup)
        self.game = self.referee.game
        self._crews = crews
        self._observer = observer
        for crew in crews:
            crew.requested_system, crew.pin, crew.is_overtime = NO_REQUEST, OFF_CHART, False
        self.clocks: Clocks | None = None
        if setup.turn_clock_s or setup.game_clock_minutes:
            self.clocks = import_temporarily("hub.clocks").Clocks(self.game)
        self.station_times = StationTimes(crews)
        self.is_practice = False  # a turn has been taken back
        self._order_count = 0
        # A position to return to is its order count, and its crew's `Plotter.plotted_count`.
        self._turn_start = (0, 0)
        self._takeback_points: list[tuple[int, int] | None] = [None, None]  # by team
        self.history = CallHistory()
        # These are by team.
        self.plotters = [Plotter(crew, self.game.view(crew.team)) for crew in crews]
        self.news: list[list[Event]] = [[], []]  # the latest events that it has heard
        self.events_heard = [0, 0]
        self.calls_pages = [b"", b""]  # the part of `history` that a console last asked for
        self.exposure_counts = [0, 0]  # the cells where its enemy suspects it, if guided
        self._counted_cells = [0, 0]  # the cell sets that were last counted
        self.unplayed_order: Order | None = None  # the one in progress, for a crash report
        self.bots: list[BotCrew] = []
        self._are_bots_active = False  # they only listen while a save is being replayed
        # The bots learn of an order only after its snapshots have left, because they are slow to
        # process it.
        self._pending_events: list[Event] | None = None
        self._must_replan = [False, False]  # by team

    def add_bots(self, create_bots: "BotFactory", rng: SeededRandom) -> None:
        """Call before the first order. The bots begin to play once `on_seats_changed` is called."""
        for crew in self._crews:
            enemy = self.plotters[crew.team].tracker
            # It knows only what both teams heard.
            own_tracker = self.plotters[1 - crew.team].tracker
            view = self.game.view(crew.team)
            self.bots.append(
                create_bots(crew, view, enemy, own_tracker, SeededRandom(rng.randrange(30_000)))
            )

    @property
    def bot_levels(self) -> list[str]:
        return [bots.level_name for bots in self.bots]

    def can_take_back(self, team: int) -> bool:
        """Return whether `team` has a turn to take back, and only bots against it."""
        point = self._takeback_points[team]
        return (
            point is not None
            and not self._crews[1 - team].manned
            and self.game.winner is None
            and self._order_count - point[0] <= _MAX_TAKEBACK_ORDERS
        )

    def prepare_takeback(self, team: int) -> Order:
        """Return the record's line that cancels the latest turn in which a player of `team` gave
        an order, and all that followed. The caller saves it, and replays the save in a new match.
        """
        point = self._takeback_points[team]
        assert point
        order_count, plotted_count = point
        self.plotters[team].rewind_overlay(plotted_count)
        return Order(team, "takeback", self._order_count - order_count)

    def on_seats_changed(self) -> None:
        self._update_bots()
        self.station_times.update(self.referee.elapsed_ms)
        self._update_overtime()
        self._are_bots_active = True
        for crew, bots in zip(self._crews, self.bots):
            by_captain = crew.options[DETECTOR] or self.game.setup.captain_detects
            is_mate_a_bot = not crew.manned >> MATE & 1
            crew.detector = CAPTAIN if by_captain or is_mate_a_bot else MATE
            bots.replan(self.referee.elapsed_ms)
        # An expert keeps its code alive, which is then freed with this match.
        unload(EXPERT_PACKAGE)

    def play(self, order: Order) -> Text | None:
        """Play `order`. Return the reason if the rules refuse it."""
        self._update_bots()
        is_own_turn = self.game.public.to_play == order.team and self.game.public.under_way
        self.unplayed_order = order
        try:
            events = self.referee.play(order)
        except Refused as error:
            self.unplayed_order = None
            return error.reason
        elapsed_ms = self.referee.elapsed_ms
        if self.clocks:
            self.clocks.handle_order(events, elapsed_ms)
            self._update_overtime()
        self.history.add_events(events)
        for crew in self._crews:
            heard = [event for event in events if event.heard_by(crew.team)]
            if heard:
                self._deliver_events(crew, heard)
            if heard or crew.team == order.team:
                crew.changed = True
        for crew in self._crews:
            self._update_exposure(crew)
            # Bots help even a full crew to secure the boat, where a player holds several stations.
            has_bots = crew.manned != ALL_STATIONS or self.game.public.surfaced[crew.team]
            has_bots = has_bots or crew.is_overtime
            self._must_replan[crew.team] = self._are_bots_active and crew.changed and has_bots
        self._order_count += 1
        if not self.game.setup.real_time:
            self._update_takeback_points(order, events, is_own_turn)
        self._pending_events = events
        if self.game.winner is not None:  # no step follows
            self._update_bots()
        self._observer(order, events, elapsed_ms)
        self.unplayed_order = None
        return None

    def step(self, delta_ms: int) -> None:
        """Advance the clock, and give the trackers and the bots one slice of work each."""
        blue, yellow = self._crews
        self._update_bots()
        self._step_plotter(blue, yellow)
        self._step_plotter(yellow, blue)
        referee = self.referee
        hold_left_s = referee.stop_left_s
        timeout_order = referee.advance_clock(delta_ms)
        if timeout_order:
            self.play(timeout_order)
        if referee.stop_left_s != hold_left_s:
            blue.changed = yellow.changed = True
        if self.clocks and self.clocks.update(referee.elapsed_ms):
            blue.changed = yellow.changed = True
            self._update_overtime()
        if self.clocks and not self.clocks.game_left_s:
            self.play(Order(self.game.public.to_play or BLUE, "timeout"))
            return
        if self.bots[BLUE].task:
            self._step_bots(BLUE)
        if self.bots[YELLOW].task:
            self._step_bots(YELLOW)

    def _update_overtime(self) -> None:
        """Give a crew's stations to its bots while its turn clock has run out."""
        overtime_team = self.clocks.overtime_team if self.clocks else None
        for crew, bots in zip(self._crews, self.bots):
            if crew.is_overtime != (crew.team == overtime_team):
                crew.is_overtime = not crew.is_overtime
                if self._are_bots_active:
                    bots.replan(self.referee.elapsed_ms)

    def _update_takeback_points(self, order: Order, events: list[Event], is_own_turn: bool) -> None:
        crew, view = self._crews[order.team], self.game.view(order.team)
        if is_own_turn and crew.manned & get_allowed_stations(
            order.verb, view, crew.detector, *order.args
        ):
            self._takeback_points[order.team] = self._turn_start
        for event in events:
            if event.kind == "turn":
                self._turn_start = self._order_count, self.plotters[event.team].plotted_count

    def _update_bots(self) -> None:
        """Deliver the last order's events to the bots, if they are still pending."""
        events, self._pending_events = self._pending_events, None
        if events is None:
            return
        for crew, bots in zip(self._crews, self.bots):
            for event in events:
                if event.heard_by(crew.team):
                    bots.hear(event)
            if self._must_replan[crew.team]:
                wish = crew.requested_system
                bots.replan(self.referee.elapsed_ms)
                crew.changed |= crew.requested_system != wish

    def _step_plotter(self, crew: Crew, enemy: Crew) -> None:
        plotter = self.plotters[crew.team]
        if plotter.tracker.is_busy:
            plotter.tracker.run_slice()
            self._update_exposure(enemy)
        elif plotter.step():
            crew.changed = True

    def _update_exposure(self, crew: Crew) -> None:
        """Count the enemy tracker's cells. It uses only public events, so this leaks no secret."""
        tracker = self.plotters[1 - crew.team].tracker
        if (
            crew.help != GUIDED
            or tracker.is_busy
            or tracker.cells == self._counted_cells[crew.team]
        ):
            return
        self._counted_cells[crew.team] = tracker.cells
        self.exposure_counts[crew.team] = count_cells(tracker.cells)
        crew.changed = True

    def _step_bots(self, team: int) -> None:
        """Step the bots unless a snapshot is pending, so that they never delay a player's order."""
        bots, referee = self.bots[team], self.referee
        blue, yellow = self._crews
        if bots.due_ms <= referee.elapsed_ms and not (blue.changed or yellow.changed):
            order = bots.step(referee.elapsed_ms, not referee.get_cooldown_s(team))
            if order and self.play(order):
                raise RuntimeError(f"a bot's order was refused: {order}")

    def _deliver_events(self, crew: Crew, heard: list[Event]) -> None:
        plotter = self.plotters[crew.team]
        for event in heard:
            plotter.hear(event)
            if event.kind == "full" and event.args == (crew.requested_system,):
                crew.requested_system = NO_REQUEST
        plotter.plot_backlog()
        self.news[crew.team] = (self.news[crew.team] + heard)[-MAX_NEWS:]
        self.events_heard[crew.team] += len(heard)
        self.calls_pages[crew.team] = b""
