"""Puts a user's bot at a team's stations, at the same pace as the built-in bots."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from sonardeck.crew.tracker import Tracker
from sonardeck.hub.bots import BotCrew
from sonardeck.hub.crews import Crew
from sonardeck.rules import Order
from sonardeck.rules.cells import members
from sonardeck.rules.events import Event
from sonardeck.rules.legality import list_legal_orders
from sonardeck.rules.state import View
from sonardeck.rules.verbs import get_verb
from sonardeck.seeded_random import SeededRandom
from sonardeck_sim.matches.bot_file import BotFile, UserBot
from sonardeck_sim.matches.series import Guest

_MOVE_CONSUMING_VERBS = ("move", "silence", "surface", "end")


def load_guest(path: Path) -> Guest:
    """Return the bot in `path` as a player for a series of games."""
    file = BotFile(path)
    return Guest(file.name, partial(UserCrew, file))


class UserCrew(BotCrew):
    """Every order that the bot returns is played. Any method may raise BotFault."""

    def __init__(
        self,
        file: BotFile,
        crew: Crew,
        view: View,
        enemy: Tracker,
        mirror: Tracker,
        rng: SeededRandom,
    ) -> None:
        super().__init__(crew, view, enemy, mirror, rng)
        self.level_name = "custom"
        self._bot = UserBot(file, view)
        self._may_stop = True

    def hear(self, event: Event) -> None:
        self._bot.hear(event)

    def step(self, elapsed_ms: int, can_call_stop: bool) -> Order | None:
        self._may_stop = can_call_stop
        return super().step(elapsed_ms, can_call_stop)

    def _load_expert(self) -> None:
        """The lobby's level sets only this crew's pace."""

    def _search_order(self, task: str) -> Iterator[Order | None]:
        if task == "move" and self.due_ms < self._move_due_ms:
            return  # a built-in Captain looks for a shot now, but this one is asked only once
        orders = [order for order in list_legal_orders(self._view) if self._may_give(order.verb)]
        yield self._bot.choose(orders, members(self._enemy.cells))

    def _may_give(self, verb: str) -> bool:
        if get_verb(verb).is_retired or (verb == "stop" and not self._may_stop):
            return False
        return self._is_bot_verb(verb)

    def _finalize_order(self, order: Order, can_call_stop: bool) -> Order:
        if self.task in ("move", "resume"):
            self._move_postponed = order.verb not in _MOVE_CONSUMING_VERBS
        self.task = self._search = None
        return order

    def _find_preparation(self) -> None:
        """Such orders are among those that the bot is offered with its move."""
