"""The risk of an order, computed from the same tables as the dice rolls."""

from ..i18n import Text, msg
from . import tables
from .boat import DETECTED, MANOEUVRE, SEARCHING, UNNOTICED, Boat
from .orders import Order
from .tables import DEEPEST, SURFACE, TURNS, Table


def compute_risk(boat: Boat, order: Order) -> float:
    """Return the probability of losing a hull token, or the boat, in the rest of this turn.

    `order` is a manoeuvre with no shot to follow, or an order of the torpedo phase.
    """
    if order.verb == "home":
        return _get_air_risk(boat)
    if boat.phase != MANOEUVRE:
        return _get_destroyer_risk(boat, boat.depth, boat.get_hunt_after(order))
    _, depth = boat.get_destination(order)
    air_risk = _get_air_risk(boat) if depth == SURFACE else 0
    return _combine_risks(air_risk, _get_destroyer_risk(boat, depth, boat.hunt))


def get_certain_loss_reason(boat: Boat, order: Order) -> Text:
    """Return why the boat is certain to be lost after the move or stay `order`, or ""."""
    _, depth = boat.get_destination(order)
    # Each escape is (turns of power needed, final turn). The boat can climb to the surface, or dive
    # until no destroyer is left and then go home.
    dive = DEEPEST - depth if boat.hunt else 0
    escapes = ((depth, boat.turn + depth), (1 + dive, boat.turn + dive + 1))
    power_needs = [power for power, turn in escapes if turn <= TURNS]
    if not power_needs:
        return msg("The boat could not surface by the end of turn {turn}.", turn=TURNS)
    return "" if min(power_needs) <= boat.power else msg("The power would run out under water.")


def _get_air_risk(boat: Boat) -> float:
    return (1 if boat.spotted else tables.SPOTTING.probability) * _get_unrepaired_risk(
        tables.STRAFING
    )


def _get_destroyer_risk(boat: Boat, depth: int, hunt: int) -> float:
    attack_probability = {UNNOTICED: 0, SEARCHING: tables.SEARCH.probability, DETECTED: 1}[hunt]
    implosion = tables.IMPLOSION.probability if boat.may_implode(depth) else 0
    return attack_probability * _combine_risks(
        _get_unrepaired_risk(tables.ATTACK[depth]), implosion
    )


def _get_unrepaired_risk(attack: Table) -> float:
    return attack.probability * (1 - tables.REPAIR.probability)


def _combine_risks(first: float, second: float) -> float:
    return first + second - first * second
