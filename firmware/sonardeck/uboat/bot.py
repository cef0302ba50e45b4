"""A cautious bot commander, tuned to survive a campaign. It gives a reason with each order."""

from ..i18n import Text, msg
from .boat import IDENTIFICATION, TORPEDO, Boat, Ship
from .orders import DOWN, HOME, LEFT, MOVES, PASS, RIGHT, STAY, UP, Order
from .tables import DEEPEST, HULL, PERISCOPE, SURFACE, TURNS

_ESCAPE_TURNS = DEEPEST - PERISCOPE  # turns of diving after a shot
_EXPECTED_TONNAGE = 4  # of a contact
_MIN_TARGET_VALUE = 5  # of the values tried, this sinks the most


def suggest_order(boat: Boat) -> tuple[Order, Text]:
    """Return a legal order and its reason. The patrol must not be over."""
    if boat.phase == IDENTIFICATION:
        return boat.list_choices()[0], msg("Looking costs nothing.")
    if boat.phase == TORPEDO:
        return _choose_shot(boat)
    return _choose_escape(boat) if boat.hunt else _choose_approach(boat)


def _choose_shot(boat: Boat) -> tuple[Order, Text]:
    ships = sorted(boat.list_targets(), key=lambda ship: (-_get_value(ship), ship.column))
    shot = Order("fire", ships[0].column)
    salvo = Order("fire", *sorted(ship.column for ship in ships[:2]))
    if len(ships) > 1 and not boat.get_refusal(salvo) and boat.hull == HULL:
        shot = salvo
    if boat.get_hunt_after(shot) == boat.hunt:
        return shot, msg("It adds no risk now.")
    if boat.depth == SURFACE:
        return PASS, msg("Attack from periscope depth: it is safer.")
    if boat.hull < HULL:
        return PASS, msg("The hull is too weak for depth charges.")
    if boat.power < _ESCAPE_TURNS or boat.turn + _ESCAPE_TURNS >= TURNS:
        return PASS, msg("You could not reach 200 m and get home.")
    is_small = shot is not salvo and _get_value(ships[0]) < _MIN_TARGET_VALUE
    if is_small and not boat.hunt and _find_next_contact(boat, 1):
        return PASS, msg("Look for a bigger ship first.")
    return shot, msg("There is time and power to get away.")


def _choose_escape(boat: Boat) -> tuple[Order, Text]:
    if (
        boat.depth == PERISCOPE
        and boat.hull == HULL
        and boat.list_targets()
        and _can_strike(boat, 1)
    ):
        return STAY, msg("The hull is sound: shoot again.")
    if boat.power >= DEEPEST - boat.depth and boat.turn + DEEPEST - boat.depth <= TURNS:
        return MOVES[DOWN], msg("At 200 m the destroyer loses you.")
    return STAY if boat.depth == SURFACE else MOVES[UP], msg("200 m is out of reach.")


def _choose_approach(boat: Boat) -> tuple[Order, Text]:
    if boat.hull < HULL:
        return HOME, msg("Another attack could cost the boat.")
    if not boat.ships or not boat.torpedoes:
        return HOME, msg("There is no more to do here.")
    target = max(boat.ships, key=lambda ship: _get_value(ship) - _get_distance(boat, ship))
    if _get_value(target) < _MIN_TARGET_VALUE:
        target = _find_next_contact(boat, 0) or target
    turns = max(1, _get_distance(boat, target) + abs(boat.depth - PERISCOPE))
    if not _can_strike(boat, turns):
        has_time = boat.turn + boat.depth + _get_distance(boat, target) + 1 + _ESCAPE_TURNS <= TURNS
        if not has_time or not SURFACE < boat.depth <= boat.power + 1:
            return HOME, msg("Time or power is too short to attack.")
        return MOVES[UP], msg("Recharge on the surface.")
    if boat.depth != PERISCOPE:
        return MOVES[UP if boat.depth else DOWN], msg("At periscope depth you see, unseen.")
    if _get_distance(boat, target):
        return MOVES[RIGHT if target.column > boat.column else LEFT], msg("Close in on the convoy.")
    return STAY, msg("The convoy is within reach.")


def _find_next_contact(boat: Boat, delay: int) -> Ship | None:
    """Return the nearest contact that time and power allow attacking, after `delay` turns."""
    for ship in sorted(boat.ships, key=lambda ship: (_get_distance(boat, ship), ship.column)):
        turns = max(1, _get_distance(boat, ship))
        if not ship.tonnage and _can_strike(boat, turns, delay):
            return ship
    return None


def _can_strike(boat: Boat, turns: int, delay: int = 0) -> bool:
    """Return whether the boat could fire after `turns` turns submerged, and still escape."""
    return (
        boat.power >= turns + _ESCAPE_TURNS and boat.turn + delay + turns + _ESCAPE_TURNS <= TURNS
    )


def _get_value(ship: Ship) -> int:
    return ship.tonnage // ship.hits_to_sink or _EXPECTED_TONNAGE


def _get_distance(boat: Boat, ship: Ship) -> int:
    """Return the sideways moves needed to bring `ship` within range."""
    return max(0, abs(ship.column - boat.column) - 1)
