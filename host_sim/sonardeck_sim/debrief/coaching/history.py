"""Replays a game once, and restores the position before any of its orders."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass

from sonardeck.crew.expert.captain import ExpertCaptain
from sonardeck.crew.tracker import Tracker
from sonardeck.rules import Game, Order, Setup
from sonardeck.rules.events import Event
from sonardeck.seeded_random import SeededRandom

_CHECKPOINT_INTERVAL = 48  # orders


def copy_state[T](state: T, setup: Setup) -> T:
    """Return a deep copy of `state` that shares the immutable parts of `setup`."""
    sheets = [outfit.sheet for outfit in setup.outfits]
    shared = (setup, setup.chart, *setup.scenarios, *sheets)
    return deepcopy(state, {id(part): part for part in shared})


class Position:
    """A game, a tracker of each boat, and an expert Captain for each team."""

    def __init__(self, setup: Setup) -> None:
        self.game = Game(setup)
        self.trackers = [Tracker(setup, team) for team in range(2)]  # by the tracked team
        self.experts = [
            ExpertCaptain(
                self.game.view(team), self.trackers[1 - team], self.trackers[team], SeededRandom(1)
            )
            for team in range(2)
        ]

    def play_order(self, order: Order) -> list[Event]:
        events = self.game.play(order)
        for team, (tracker, expert) in enumerate(zip(self.trackers, self.experts)):
            for event in events:
                if event.heard_by(0) and event.heard_by(1):
                    tracker.hear(event)
                if event.heard_by(team):
                    expert.hear(event)
            tracker.run_all()
        return events

    def count_cells(self, team: int) -> int:
        """Return the number of cells that the announcements allow `team`'s boat."""
        return self.trackers[team].cells.bit_count()

    def choose_expert_order(self, team: int) -> Order | None:
        """Return the expert's next order for `team`, other than a drone or a sonar."""
        return _get_decision(self.experts[team].choose_action(self.trackers[1 - team].cells, False))

    def choose_expert_shot(self, team: int) -> Order | None:
        return _get_decision(self.experts[team].find_shot(self.trackers[1 - team].cells))


def _get_decision(search: Iterator[Order | None]) -> Order | None:
    return next(filter(None, search), None)


@dataclass(frozen=True)
class Step:
    """One order and its effects. The tuples are by team."""

    index: int
    order: Order
    events: list[Event]
    cells_before: tuple[int, ...]  # each boat's set of candidate cells
    cells_after: tuple[int, ...]
    damage: tuple[int, ...]  # caused by this order

    @property
    def has_hit(self) -> bool:
        return self.damage[1 - self.order.team] > 0


class History:
    def __init__(self, setup: Setup, orders: Sequence[Order]) -> None:
        """All of `orders` must be legal."""
        self.setup = setup
        self.steps: list[Step] = []
        self._checkpoints: list[Position] = []
        position = Position(setup)
        cells = tuple(tracker.cells for tracker in position.trackers)
        for index, order in enumerate(orders):
            if index % _CHECKPOINT_INTERVAL == 0:
                self._checkpoints.append(copy_state(position, setup))
            cells_before, damage_before = cells, list(position.game.public.damage)
            events = position.play_order(order)
            cells = tuple(tracker.cells for tracker in position.trackers)
            damage = tuple(b - a for a, b in zip(damage_before, position.game.public.damage))
            self.steps.append(Step(index, order, events, cells_before, cells, damage))

    def restore_position(self, index: int) -> Position:
        """Return a new copy of the position before the order at `index`."""
        checkpoint, remainder = divmod(index, _CHECKPOINT_INTERVAL)
        position = copy_state(self._checkpoints[checkpoint], self.setup)
        for step in self.steps[index - remainder : index]:
            position.play_order(step.order)
        return position

    def restore_game(self, index: int) -> Game:
        """Like `restore_position`, but faster, as it omits the trackers."""
        checkpoint, remainder = divmod(index, _CHECKPOINT_INTERVAL)
        game = copy_state(self._checkpoints[checkpoint].game, self.setup)
        for step in self.steps[index - remainder : index]:
            game.play(step.order)
        return game

    def iter_games(self) -> Iterator[tuple[Step, Game]]:
        """Yield each step with the game before it. The game is reused: do not keep or change it."""
        game = Game(self.setup)
        for step in self.steps:
            yield step, game
            game.play(step.order)

    def get_decision_index(self, step: Step) -> int:
        """Return the index of the Stop! that announced `step`, or else the step's own."""
        previous = self.steps[step.index - 1].order
        is_announced = previous.verb == "stop" and previous.team == step.order.team
        return step.index - is_announced
