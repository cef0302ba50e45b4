"""The state of a patrol, and the orders that it allows."""

from ..i18n import Text, fill_template, msg, msg_template
from . import tables
from .orders import DOWN, LEFT, RIGHT, UP, Order
from .tables import COLUMNS, DEEPEST, PERISCOPE, SURFACE

# The three phases of a turn that can wait for an order.
MANOEUVRE, IDENTIFICATION, TORPEDO = "manoeuvre", "identification", "torpedo"

UNNOTICED, SEARCHING, DETECTED = 0, 1, 2
SAFE = "home"  # the one fate that is not a loss
_STEPS = {UP: (0, -1), RIGHT: (1, 0), DOWN: (0, 1), LEFT: (-1, 0)}  # across and down

_NO_CONTACT = msg_template("No contact is within reach in column {column}")
_NO_SHIP = msg_template("No known ship is within reach in column {column}")


class Ship:
    def __init__(self, column: int) -> None:
        self.column = column
        self.tonnage = 0  # until it is identified
        self.crippled = False

    @property
    def hits_to_sink(self) -> int:
        return 2 if self.tonnage >= tables.TWO_HIT_TONNAGE and not self.crippled else 1


class Boat:
    def __init__(self, options: int) -> None:
        self.options = options
        self.turn = 1
        self.phase = MANOEUVRE
        self.fate = ""  # once it is over: home, wrecked, powerless, imploded or overdue
        self.column = 1
        self.depth = SURFACE
        self.hull = tables.HULL
        self.battery = tables.BATTERY
        self.auxiliary = tables.AUXILIARY
        self.torpedoes = tables.VIIC_TORPEDOES if options & tables.TYPE_VIIC else tables.TORPEDOES
        self.spotted = False
        self.hunt = UNNOTICED
        self.ships = [Ship(column) for column in range(2, COLUMNS + 1)]
        self.tonnage = self.shot_count = self.damage = self.repair_count = 0

    @property
    def power(self) -> int:
        """How many more turns the boat can spend under water."""
        return self.battery + self.auxiliary

    def get_ship(self, column: int) -> Ship:
        return next(ship for ship in self.ships if ship.column == column)

    def list_contacts(self) -> list[Ship]:
        """List the unidentified ships in range."""
        return [ship for ship in self._list_ships_within(1) if not ship.tonnage]

    def list_targets(self) -> list[Ship]:
        """List the ships that can be fired at."""
        reach = 0 if self.depth == SURFACE else 1
        return [ship for ship in self._list_ships_within(reach) if ship.tonnage and self.torpedoes]

    def get_destination(self, order: Order) -> tuple[int, int]:
        """Return the column and depth after `order`, which is a move or a stay."""
        across, down = _STEPS[order.args[0]] if order.args else (0, 0)
        return self.column + across, self.depth + down

    def get_hunt_after(self, order: Order) -> int:
        """Return the state of the destroyer's hunt after `order`."""
        if order.verb != "fire":
            return self.hunt
        if self.depth == SURFACE or len(order.args) > 1:
            return DETECTED
        return max(self.hunt, SEARCHING)

    def may_implode(self, depth: int) -> bool:
        """Return whether a destroyer's attack at `depth` would start an uncontrolled dive."""
        return depth == DEEPEST and self.hull == 1 and self.options & tables.UNCONTROLLED_DIVE != 0

    def list_choices(self) -> list[Order]:
        """List the legal identify or fire orders of this phase."""
        if self.phase == IDENTIFICATION:
            return [Order("identify", ship.column) for ship in self.list_contacts()]
        columns = [ship.column for ship in self.list_targets()]
        shots = [Order("fire", column) for column in columns]
        shots += [
            Order("fire", first, second)
            for first in columns
            for second in columns
            if first < second
        ]
        return [shot for shot in shots if not self.get_refusal(shot)]

    def get_refusal(self, order: Order) -> Text:
        """Return why `order` is illegal now, or "" if it is legal."""
        verb = order.verb
        if self.fate:
            return msg("The patrol is over")
        if self.phase == IDENTIFICATION:
            if verb == "identify":
                return _get_range_refusal(order, self.list_contacts(), _NO_CONTACT)
            return "" if verb == "pass" else msg("Identify a contact first, or pass")
        if self.phase == TORPEDO:
            if verb == "fire":
                return self._get_salvo_refusal(order) or _get_range_refusal(
                    order, self.list_targets(), _NO_SHIP
                )
            return "" if verb == "pass" else msg("Fire first, or pass")
        if verb == "home":
            return msg("Shake off the destroyer first: dive to 200 m") if self.hunt else ""
        if verb not in ("move", "stay"):
            return msg("Turn {turn} has begun: move, stay or go home", turn=self.turn)
        column, depth = self.get_destination(order)
        if depth < SURFACE:
            return msg("The boat is on the surface already")
        if depth > DEEPEST:
            return msg("The boat can go no deeper")
        return "" if 1 <= column <= COLUMNS else msg("The patrol area ends here")

    def _list_ships_within(self, reach: int) -> list[Ship]:
        near = [ship for ship in self.ships if abs(ship.column - self.column) <= reach]
        return near if self.depth <= PERISCOPE else []

    def _get_salvo_refusal(self, order: Order) -> Text:
        if len(order.args) == 1:
            return ""
        if not self.options & tables.TYPE_VIIC:
            return msg("Only a Type VIIC fires two at once")
        if self.depth != PERISCOPE:
            return msg("A salvo needs periscope depth")
        if order.args[0] == order.args[1]:
            return msg("A salvo needs two different ships")
        return msg("Only one torpedo is left") if self.torpedoes == 1 else ""


def _get_range_refusal(order: Order, ships: list[Ship], template: str) -> Text:
    for column in order.args:
        if column not in [ship.column for ship in ships]:
            return fill_template(template, column=column)
    return ""
