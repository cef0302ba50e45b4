"""Patrols with a given starting state and scripted dice."""

from sonardeck.uboat.boat import Ship
from sonardeck.uboat.orders import DIRECTIONS, Order
from sonardeck.uboat.patrol import Patrol


def parse_order(text):
    verb, *words = text.split()
    return Order(
        verb, *(DIRECTIONS.index(word) if word in DIRECTIONS else int(word) for word in words)
    )


def create_patrol(dice, options=0, ships=None, **position):
    """Return a patrol. `ships` maps columns to tonnages (0 for a contact), and defaults to none."""
    patrol = Patrol(options, dice)
    patrol.boat.ships = [Ship(column) for column in ships or {}]
    for ship in patrol.boat.ships:
        ship.tonnage = ships[ship.column]
    assert position.keys() <= vars(patrol.boat).keys()
    vars(patrol.boat).update(position)
    return patrol


class ScriptedPatrol:
    def __init__(self, options=0, ships=None, **position):
        self.patrol = create_patrol(self._roll_die, options, ships, **position)
        self.boat = self.patrol.boat
        self.sides = []

    def play(self, text, *dice):
        """Play the order, assert that it uses exactly `dice`, and return its events' kinds."""
        self._dice = list(dice)
        events = self.patrol.play(parse_order(text))
        assert not self._dice
        return [event.kind for event in events]

    def _roll_die(self, sides):
        self.sides.append(sides)
        return self._dice.pop(0)
