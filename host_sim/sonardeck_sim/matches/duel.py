"""One game between two crews of bots: the hub's crews, with no link, on a simulated clock.

It runs on MicroPython too.
"""

from sonardeck.crew.levels import Normal
from sonardeck.crew.tracker import Tracker
from sonardeck.hub.bots import BotCrew
from sonardeck.hub.crews import Crew
from sonardeck.rules import Game, Order, Refused, Setup
from sonardeck.rules.legality import get_refusal, list_legal_orders
from sonardeck.rules.verbs import get_verb
from sonardeck.seeded_random import SeededRandom
from sonardeck.table.options import BOTS, list_option_values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from sonardeck.hub.bots import BotFactory
    from sonardeck.rules.events import Event

    Side = str | BotFactory  # a level's name, or a crew factory

RANDOM = "random"
LEVEL_NAMES = (RANDOM, "cadet", "easy", "normal", "hard", "expert")  # from the weakest
MOVE_MS = Normal.move_ms  # for both crews, so that a duel measures skill and not speed
MAX_ORDERS = 50_000


class StrictCrew(BotCrew):
    """The game cannot change while a duel's bots plan, so an illegal order raises Refused."""

    def _finalize_order(self, order: Order, can_call_stop: bool) -> Order | None:
        reason = get_refusal(self._view, order)
        if reason:
            raise Refused(f"{order}: {reason}")
        return super()._finalize_order(order, can_call_stop)


class RandomCrew(BotCrew):
    """The baseline: any legal order, at the pace of the others."""

    def _search_order(self, task: str) -> Iterator[Order | None]:
        if task != "move" or self.due_ms >= self._move_due_ms:
            orders = list_legal_orders(self._view)
            yield self._rng.choice(
                [order for order in orders if not get_verb(order.verb).is_retired]
            )

    def _finalize_order(self, order: Order, can_call_stop: bool) -> Order:
        self.task = self._search = None
        return order


class Duel:
    def __init__(self, setup: Setup, sides: tuple[Side, Side], seed: int) -> None:
        """The sides are blue's and yellow's."""
        self.game = Game(setup)
        self.trackers = [Tracker(setup, target) for target in range(2)]
        self.elapsed_ms = 0
        self._rng = SeededRandom(seed)
        self.crews = [self._create_crew(team, side) for team, side in enumerate(sides)]

    def iter_orders(self) -> Iterator[tuple[Order, list[Event]]]:
        """Play until the game is over or MAX_ORDERS is reached. An illegal order raises Refused."""
        for _ in range(MAX_ORDERS):
            if self.game.winner is not None:
                return
            order = self.choose_next_order()
            yield order, self.play_order(order)

    def play_to_end(self) -> None:
        for _ in self.iter_orders():
            pass

    def choose_next_order(self) -> Order:
        for crew in self.crews:
            crew.replan(self.elapsed_ms)
        active_crews = [crew for crew in self.crews if crew.has_task]
        while True:
            due_ms = min(crew.due_ms for crew in active_crews)
            self.elapsed_ms = max(self.elapsed_ms, due_ms)
            crew = self._rng.choice([crew for crew in active_crews if crew.due_ms == due_ms])
            while crew.due_ms == due_ms:  # planning takes no simulated time
                order = crew.step(self.elapsed_ms, True)
                if order:
                    return order

    def play_order(self, order: Order) -> list[Event]:
        events = self.game.play(order)
        for target, tracker in enumerate(self.trackers):
            for event in events:
                if event.heard_by(1 - target):
                    tracker.hear(event)
            tracker.run_all()
        for team, crew in enumerate(self.crews):
            for event in events:
                if event.heard_by(team):
                    crew.hear(event)
        return events

    def _create_crew(self, team: int, side: Side) -> BotCrew:
        seating = Crew(team)
        if isinstance(side, str) and side != RANDOM:
            seating.options[BOTS] = list_option_values(BOTS).index(side)
        if isinstance(side, str):
            side = RandomCrew if side == RANDOM else StrictCrew
        rng = SeededRandom(self._rng.randrange(30_000) * 30_000 + self._rng.randrange(30_000))
        crew = side(
            seating, self.game.view(team), self.trackers[1 - team], self.trackers[team], rng
        )
        crew.move_ms = MOVE_MS
        return crew
