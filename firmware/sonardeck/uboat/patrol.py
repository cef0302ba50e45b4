"""One patrol: the six phases of its turns."""

from ..seeded_random import SeededRandom
from . import tables
from .boat import DETECTED, IDENTIFICATION, MANOEUVRE, SAFE, SEARCHING, TORPEDO, UNNOTICED, Boat
from .events import Event, Roll
from .orders import Order, Refused
from .tables import DEEPEST, SURFACE, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator

    Dice = Callable[[int], int]  # maps a die's number of sides to the face rolled
    Events = Iterator[Event]


def create_seeded_dice(seed: int) -> "Dice":
    rng = SeededRandom(seed)
    return lambda sides: 1 + rng.randrange(sides)


class _PatrolOver(Exception):
    """Ends the turn early. Its argument is the boat's fate."""


class Patrol:
    def __init__(self, options: int, dice: "Dice") -> None:
        self.boat = Boat(options)
        self._dice = dice

    def play(self, order: Order) -> list[Event]:
        """Apply `order` and all that follows, up to the next choice. Raises Refused."""
        return list(self.play_stepwise(order))

    def play_stepwise(self, order: Order) -> "Events":
        """Like `play`, but the state advances only as events are consumed. Consume them all."""
        reason = self.boat.get_refusal(order)
        if reason:
            raise Refused(reason)
        return self._run_order(order)

    def _run_order(self, order: Order) -> "Events":
        try:
            yield from self._return_to_base() if order.verb == "home" else self._resume_turn(order)
        except _PatrolOver as over:
            self.boat.fate = over.args[0]
        if self.boat.fate:
            yield Event(self.boat.fate)

    def _resume_turn(self, order: Order) -> "Events":
        """Resume the turn at its current phase, and stop at the next decision."""
        boat = self.boat
        if boat.phase == MANOEUVRE:
            boat.column, boat.depth = boat.get_destination(order)
            boat.spotted = boat.spotted and boat.depth == SURFACE
            yield from self._run_battery_phase()
            boat.phase = IDENTIFICATION
            if boat.list_contacts():
                return
        if boat.phase == IDENTIFICATION:
            if order.verb == "identify":
                yield from self._identify_contact(order.args[0])
            yield from self._run_aircraft_phase()
            boat.phase = TORPEDO
            if boat.list_targets():
                return
        if order.verb == "fire":
            yield from self._fire_torpedoes(order)
        yield from self._run_destroyer_phase()
        if boat.turn == tables.TURNS:
            raise _PatrolOver(SAFE if boat.depth == SURFACE else "overdue")
        boat.turn += 1
        boat.phase = MANOEUVRE

    def _return_to_base(self) -> "Events":
        self.boat.depth = SURFACE
        yield Event("homeward")
        yield from self._run_aircraft_phase()
        raise _PatrolOver(SAFE)

    def _run_battery_phase(self) -> "Events":
        boat = self.boat
        if boat.depth == SURFACE:
            if boat.battery < tables.BATTERY:
                boat.battery = tables.BATTERY
                yield Event("recharged")
        elif boat.battery:
            boat.battery -= 1
            yield Event("battery", boat.power)
        elif boat.auxiliary:
            boat.auxiliary -= 1
            yield Event("auxiliary", boat.power)
        else:
            raise _PatrolOver("powerless")

    def _identify_contact(self, column: int) -> "Events":
        boat, ship = self.boat, self.boat.get_ship(column)
        tonnage = yield from self._roll_die("identify", 6, column, tables.REAL_SHIP)
        if tonnage < tables.REAL_SHIP.lowest:
            boat.ships.remove(ship)
            yield Event("false", 0, column)
            return
        if tonnage == 6 and boat.options & tables.BIG_SHIPS:
            size = yield from self._roll_die("size", 6, column)
            tonnage = max(
                6, (yield from self._roll_die("weigh", tables.BIG_DICE[size - 1], column))
            )
        ship.tonnage = tonnage
        yield Event("ship" if ship.hits_to_sink == 1 else "giant", tonnage, column)

    def _run_aircraft_phase(self) -> "Events":
        boat = self.boat
        if boat.depth != SURFACE:
            return
        if not boat.spotted:
            boat.spotted = yield from self._roll_on_table(tables.SPOTTING)
            yield Event("spotted" if boat.spotted else "unseen")
        if boat.spotted:
            yield from self._resolve_attack(tables.STRAFING)

    def _fire_torpedoes(self, order: Order) -> "Events":
        boat = self.boat
        for column in order.args:
            ship = boat.get_ship(column)
            boat.torpedoes -= 1
            boat.shot_count += 1
            if not (yield from self._roll_on_table(tables.TORPEDO_HIT[boat.depth], column)):
                yield Event("miss", 0, column)
            elif ship.hits_to_sink > 1:
                ship.crippled = True
                yield Event("crippled", ship.tonnage, column)
            else:
                boat.ships.remove(ship)
                boat.tonnage += ship.tonnage
                yield Event("sunk", ship.tonnage, column)
        if boat.get_hunt_after(order) != boat.hunt:
            boat.hunt = boat.get_hunt_after(order)
            yield Event("betrayed" if boat.hunt == DETECTED else "searching")

    def _run_destroyer_phase(self) -> "Events":
        boat = self.boat
        if boat.hunt == SEARCHING:
            if (yield from self._roll_on_table(tables.SEARCH)):
                boat.hunt = DETECTED
            yield Event("detected" if boat.hunt == DETECTED else "unheard")
        if boat.hunt == DETECTED:
            yield from self._resolve_attack(tables.ATTACK[boat.depth])
            if boat.may_implode(boat.depth):
                if (yield from self._roll_on_table(tables.IMPLOSION)):
                    raise _PatrolOver("imploded")
                yield Event("levelled")
        if boat.hunt and boat.depth == DEEPEST:
            boat.hunt = UNNOTICED
            yield Event("evaded")

    def _resolve_attack(self, attack: Table) -> "Events":
        boat = self.boat
        if not (yield from self._roll_on_table(attack)):
            yield Event("unharmed")
            return
        boat.damage += 1
        yield Event("damaged")
        if (yield from self._roll_on_table(tables.REPAIR)):
            boat.repair_count += 1
            yield Event("repaired")
            return
        boat.hull -= 1
        if not boat.hull:
            raise _PatrolOver("wrecked")
        yield Event("holed", boat.hull)

    def _roll_on_table(self, table: Table, column: int = 0) -> "Generator[Event, None, bool]":
        face = yield from self._roll_die(table.name, 6, column, table)
        return table.lowest <= face <= table.highest

    def _roll_die(
        self, kind: str, sides: int, column: int, table: Table | None = None
    ) -> "Generator[Event, None, int]":
        face = self._dice(sides)
        yield Roll(kind, face, sides, column, table)
        return face
