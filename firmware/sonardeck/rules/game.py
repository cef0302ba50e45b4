"""The game: validates each order, and then executes it or raises Refused."""

from ..i18n import Text
from .cells import apart, around, get_neighbour, make_cell_set
from .chart import SECTOR
from .events import Event, SecretEvent
from .legality import get_refusal, list_legal_orders
from .notation import parse_order
from .orders import BLUE, DRAW, TEAMS, YELLOW, Order
from .setup import Setup
from .sheets import MINE, RADIATION, SYSTEMS
from .state import COMPARTMENTS, TURNS_WHILE_SURFACED, Boat, Public, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Refused(Exception):
    """A well-formed order that is illegal now. The message says why. No state has changed."""

    @property
    def reason(self) -> Text:
        """The refusal as display text. `str(self)` is its English."""
        reason: Text = self.args[0]
        return reason


class Game:
    def __init__(self, setup: Setup | None = None) -> None:
        self.setup = setup or Setup()
        self.public = Public(self.setup)
        if not self.setup.real_time:
            self.public.to_play = TEAMS.index(self.setup.first)
        self.boats = (Boat(self.setup), Boat(self.setup))
        self._views = [
            View(self.setup, team, boat, self.public) for team, boat in enumerate(self.boats)
        ]
        self._events: list[Event] = []
        for boat, outfit in zip(self.boats, self.setup.outfits):
            if outfit.has_two_banks:
                boat.reserves = [0] * len(SYSTEMS)
        for scenario in self.setup.scenarios:
            scenario.init_game(self)

    @property
    def winner(self) -> int | None:
        """BLUE, YELLOW or DRAW once the game is over, and None until then."""
        return self.public.winner

    def view(self, team: int) -> View:
        return self._views[team]

    def legal_orders(self, team: int) -> list[Order]:
        """Return the team's moves. `concede` and `timeout` are accepted, but never listed."""
        return list_legal_orders(self._views[team])

    def play(self, order: Order | str) -> list[Event]:
        """Execute `order` and return its events, or raise Refused."""
        if isinstance(order, str):
            order = parse_order(order)
        team, verb = order.team, order.verb
        reason = get_refusal(self._views[team], order)
        if reason:
            raise Refused(reason)
        self._events = []
        if self.public.answering_team == team:
            self.public.answering_team = None
        elif verb in self.boats[team].pending_verbs:
            del self.boats[team].pending_verbs[0]
        if verb in self.setup.verb_owners:
            self.setup.verb_owners[verb].play(self, order)
        elif verb not in SYSTEMS or self.activate_system(team, SYSTEMS.index(verb)):
            _HANDLERS[verb](self, team, *order.args)
        for scenario in self.setup.scenarios:
            if self.winner is None:
                scenario.after_order(self, order)
        if self.winner is not None:
            self.emit_event(team, "over", self.winner)
        return self._events

    # The interface for scenarios.

    def emit_event(self, team: int, kind: str, *args: int) -> None:
        self._events.append(Event(team, kind, *args))

    def emit_secret_event(self, team: int, kind: str, *args: int) -> None:
        self._events.append(SecretEvent(team, kind, *args))

    def has_emitted(self, kind: str) -> bool:
        """Return whether the current order has emitted an event of this `kind`."""
        return any(event.kind == kind for event in self._events)

    def require_order(self, team: int, verb: str) -> None:
        """Block all play until `team` has given an order with `verb`."""
        self.public.answering_team, self.public.required_verb = team, verb

    def try_use_system(self, team: int, system: int, action: str) -> bool:
        """Use `system`, which ends the team's Stop!. Return False if it is broken: it then leaks
        radiation.
        """
        view = self._views[team]
        if view.is_broken(system):
            if self.public.stopping_team is not None:
                self._play_resume(team)  # the enemy hears only that play goes on
            view.boat.symbol_choices = view.sheet.kinds[RADIATION] & ~view.boat.breakdowns
            self.emit_event(team, "failed", system)
            return False
        self.public.stopping_team = None
        self._notify_before_action(team, action)
        return True

    def activate_system(self, team: int, system: int) -> bool:
        """Use `system`, and empty its gauge if it works. Return whether it does."""
        if not self.try_use_system(team, system, SYSTEMS[system]):
            return False
        boat = self.boats[team]
        boat.gauges[system] = 0
        boat.sort_banks(system)
        boat.moved_since_system = False
        return True

    def grant_boxes(self, team: int, boxes: int) -> None:
        """Give the First Mate `boxes` more boxes to charge, up to the gauges' free capacity."""
        view, free_count = self._views[team], 0
        boxes += view.boat.pending_boxes
        for system in range(len(SYSTEMS)):
            if free_count < boxes:
                free_count += view.count_free_boxes(system)
        view.boat.pending_boxes = min(boxes, free_count)

    def add_box(self, team: int, system: int, to_reserve: bool = False) -> None:
        view = self._views[team]
        bank = view.boat.reserves if to_reserve or view.is_full(system) else view.boat.gauges
        bank[system] += 1
        if bank[system] == view.boxes[system]:
            self.emit_event(team, "full", system)
            if self.setup.calls_aloud:
                self.emit_event(team, "charged", system)
        view.boat.sort_banks(system)

    def apply_damage(self, team: int, points: int, is_blast: bool = False) -> int:
        """Damage `team`'s boat. Return the points that remain after shields."""
        for scenario in self.setup.scenarios:
            points = scenario.absorb_damage(self, team, points, is_blast)
        damage, hull = self.public.damage, self.setup.hull
        damage[team] = min(damage[team] + points, hull)
        if damage[team] == hull:
            self.public.winner = DRAW if damage[1 - team] == hull else 1 - team
        return points

    def detonate_charges(self, team: int, kind: str, charges: list[tuple[int, int | None]]) -> None:
        """Detonate `charges` together.
        Each is a cell and, for a laid mine, the team that laid it.
        """
        damage = [0, 0]
        for victim, boat in enumerate(self.boats):
            for cell, owner in charges:
                damage[victim] += self.setup.compute_blast_damage(
                    apart(cell, boat.at), owner == victim
                )
        cells = sorted(cell for cell, _ in charges)
        self.apply_blast(team, kind, damage, cells, around(make_cell_set(cells)))

    def apply_blast(
        self, team: int, kind: str, damage: list[int], cells: list[int], area: int
    ) -> None:
        """Apply each boat's `damage` from a blast at `cells`, which covers `area`."""
        damage = [self.apply_damage(victim, points, True) for victim, points in enumerate(damage)]
        self.emit_event(team, kind, *(damage + cells))
        for scenario in self.setup.scenarios:
            scenario.after_blast(self, area)

    def detonate_mines(self, team: int, area: int, destroyed: int = -1) -> None:
        """Detonate both boats' mines in `area` together, except any on the cell `destroyed`."""
        charges: list[tuple[int, int | None]] = []
        for owner in (BLUE, YELLOW):
            mines = self.boats[owner].mines
            for cell in [cell for cell in mines if area >> cell & 1]:
                mines.remove(cell)
                if cell == destroyed:
                    self.emit_event(owner, "lost", cell)
                else:
                    charges.append((cell, owner))
        if charges:
            self.detonate_charges(team, "chain", charges)

    def fire_torpedo(self, team: int, target: int) -> None:
        self.detonate_charges(team, "torpedo", [(target, None)])
        if self.winner is None:
            self.detonate_mines(team, around(1 << target), target)

    def send_drone(self, team: int, sector: int) -> None:
        found = self.setup.chart.get_fact(SECTOR, self.boats[1 - team].at) == sector
        self.emit_event(team, "drone", sector, int(found))

    def _notify_before_action(self, team: int, action: str) -> None:
        for scenario in self.setup.scenarios:
            scenario.before_action(self, team, action)

    # Sailing.

    def _play_start(self, team: int, cell: int) -> None:
        self.boats[team].route.append(cell)
        self.public.started[team] = True
        self.emit_event(team, "dive" if self.public.under_way else "ready")
        if self.public.under_way and self.public.to_play is not None:
            self._give_turns(self.public.to_play, 1)

    def _play_move(self, team: int, heading: int) -> None:
        self._notify_before_action(team, "move")
        self.boats[team].moved_since_system = True
        self.public.moved = not self.setup.real_time
        self.emit_event(team, "heading", heading)
        self._advance_boat(team, heading, 1)

    def _advance_boat(self, team: int, heading: int, distance: int) -> None:
        boat = self.boats[team]
        for _ in range(distance):
            boat.route.append(get_neighbour(boat.at, heading))
        boat.heading = heading
        self.grant_boxes(team, 1)
        boat.symbol_choices = self._views[team].sheet.panels[heading] & ~boat.breakdowns

    def _play_charge(self, team: int, system: int) -> None:
        self.boats[team].pending_boxes -= 1
        self.add_box(team, system)

    def _play_mark(self, team: int, symbol: int) -> None:
        boat, sheet = self.boats[team], self._views[team].sheet
        boat.symbol_choices = 0
        boat.breakdowns = sheet.cross_symbol(boat.breakdowns, symbol)
        circuit = sheet.get_circuit(symbol)
        if circuit is not None and not boat.breakdowns & sheet.circuits[circuit]:
            self.emit_event(team, "repaired", circuit)
        if sheet.is_overloaded(boat.breakdowns):
            boat.breakdowns = 0
            if self.apply_damage(team, 1):
                self.emit_event(team, "breakdown")

    # Systems.

    def _play_mine(self, team: int, cell: int) -> None:
        self.boats[team].mines.append(cell)
        self.emit_event(team, "mine")

    def _play_detonate(self, team: int, cell: int) -> None:
        if self.try_use_system(team, MINE, "detonate"):
            self.boats[team].mines.remove(cell)
            self.detonate_charges(team, "detonate", [(cell, team)])

    def _play_sonar(self, team: int) -> None:
        self.require_order(1 - team, "answer")
        self.emit_event(team, "sonar")

    def _play_answer(self, team: int, *facts: int) -> None:
        first, second = sorted([facts[:2], facts[2:]])
        self.emit_event(team, "answer", *(first + second))

    def _play_silence(self, team: int, heading: int, distance: int) -> None:
        self.emit_event(team, "silence")
        self._advance_boat(team, heading, distance)

    # Surfacing.

    def _play_surface(self, team: int) -> None:
        boat = self.boats[team]
        if self._views[team].is_on_hazard():
            self.apply_damage(team, 1)
            self.emit_event(team, "hazard")
        if self.winner is not None:
            return
        self._notify_before_action(team, "surface")
        boat.route = [boat.at]
        boat.breakdowns = 0
        self.public.surfaced[team] = True
        self.emit_event(team, "surface", self.setup.chart.get_fact(SECTOR, boat.at))
        if self.setup.real_time:
            boat.unsecured = COMPARTMENTS
        else:
            self._give_turns(1 - team, TURNS_WHILE_SURFACED)

    def _play_secure(self, team: int) -> None:
        self.boats[team].unsecured -= 1
        self.emit_event(team, "secured", self.boats[team].unsecured)

    def _play_dive(self, team: int) -> None:
        self.public.surfaced[team] = False
        self.emit_event(team, "dive")

    # Stop! and turns.

    def _play_stop(self, team: int) -> None:
        self.public.stopping_team = team
        self.emit_event(team, "stop")

    def _play_resume(self, team: int) -> None:
        self.public.stopping_team = None
        self.emit_event(team, "resume")

    def _play_end(self, team: int) -> None:
        if self.public.turns_left > 1:
            self._give_turns(team, self.public.turns_left - 1)
        else:
            self._give_turns(1 - team, 1)

    # Endings without a sinking.

    def _play_concede(self, team: int) -> None:
        self._end_game(team, "concede", 1 - team)

    def _play_timeout(self, team: int) -> None:
        blue, yellow = self.public.damage
        self._end_game(team, "timeout", DRAW if blue == yellow else int(yellow < blue))

    def _end_game(self, team: int, kind: str, winner: int) -> None:
        self.public.stopping_team = self.public.answering_team = None
        self.public.winner = winner
        self.emit_event(team, kind)

    def _give_turns(self, team: int, turns: int) -> None:
        public = self.public
        public.to_play = team
        public.turns_left = turns
        public.moved = False
        public.surfaced[team] = False
        self.emit_event(team, "turn", turns)


# Each takes the game, the team and the order's arguments. "scenario" is always a scenario's.
_HANDLERS: "dict[str, Callable[..., None]]" = {
    "start": Game._play_start,
    "move": Game._play_move,
    "charge": Game._play_charge,
    "mark": Game._play_mark,
    "mine": Game._play_mine,
    "detonate": Game._play_detonate,
    "sonar": Game._play_sonar,
    "torpedo": Game.fire_torpedo,
    "drone": Game.send_drone,
    "answer": Game._play_answer,
    "silence": Game._play_silence,
    "surface": Game._play_surface,
    "secure": Game._play_secure,
    "dive": Game._play_dive,
    "stop": Game._play_stop,
    "resume": Game._play_resume,
    "end": Game._play_end,
    "concede": Game._play_concede,
    "timeout": Game._play_timeout,
}
