"""Opponents that are the built-in Captain with other strategies. examples/bots/ has more."""

from collections.abc import Iterator
from functools import partial

from sonardeck.crew.captain import CaptainBot
from sonardeck.crew.levels import Level, Normal
from sonardeck.crew.tracker import Tracker
from sonardeck.hub.bots import BotCrew
from sonardeck.hub.crews import Crew
from sonardeck.rules import Order, View
from sonardeck.rules.legality import list_legal_orders
from sonardeck.seeded_random import SeededRandom
from sonardeck_sim.matches.duel import StrictCrew
from sonardeck_sim.matches.series import Guest


class Skulker(Normal):
    """Searches only until it has a rough idea, and then puts its spare boxes on silence."""

    sighted_odds = 60
    found_odds = 20
    hunted_odds = dodge_odds = 0
    dodge_steps = 1000


class ErraticCaptain(CaptainBot):
    """Starts anywhere and answers a sonar at random, unlike the enemy that `measure_expert`
    expects.
    """

    def choose_start(self) -> Order:
        return self.rng.choice(list_legal_orders(self.view))

    def answer_sonar(self) -> Iterator[Order | None]:
        yield self.rng.choice(list_legal_orders(self.view))


def _create_crew(
    captain_class: type[CaptainBot],
    level: Level,
    crew: Crew,
    view: View,
    enemy: Tracker,
    mirror: Tracker,
    rng: SeededRandom,
) -> BotCrew:
    bots = StrictCrew(crew, view, enemy, mirror, rng)
    bots.captain = captain_class(view, level, enemy, mirror, rng)
    return bots


SKULKER = Guest("skulker", partial(_create_crew, CaptainBot, Skulker()))
ERRATIC = Guest("an erratic hard", partial(_create_crew, ErraticCaptain, Level()))
