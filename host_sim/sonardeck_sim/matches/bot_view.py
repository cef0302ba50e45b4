"""The view that a user's bot receives: a copy of an allowlist of its team's fields.

It holds no reference to the game. The firmware's `View` does, and its `setup` also has the other
team's cards.
"""

from copy import copy, deepcopy
from dataclasses import dataclass, field
from typing import cast

from sonardeck.rules.chart import Chart
from sonardeck.rules.fields import Symbol, get_symbols
from sonardeck.rules.state import View


@dataclass(slots=True)
class BotSetup:
    real_time: bool
    hull: int
    chart: Chart


@dataclass(slots=True)
class BotBoat:
    at: int = 0
    route: list[int] = field(default_factory=list)
    mines: list[int] = field(default_factory=list)
    gauges: list[int] = field(default_factory=list)
    breakdowns: int = 0  # a bit for each crossed symbol


@dataclass(slots=True)
class BotPublic:
    damage: list[int] = field(default_factory=list)
    surfaced: list[bool] = field(default_factory=list)
    to_play: int | None = None


class BotView:
    """Has the view fields listed in docs/reference/api.md. Call `copy_from` before each use."""

    def __init__(self, view: View) -> None:
        setup = view.setup
        self.team = view.team
        self.setup = BotSetup(setup.real_time, setup.hull, copy(setup.chart))
        self.sheet = deepcopy(view.sheet)
        self.boat = BotBoat()
        self.public = BotPublic()
        self.boxes: list[int] = []
        self._broken: list[str] = []

    def copy_from(self, view: View) -> None:
        """Lists are updated in place, so a reference that the bot has kept stays current."""
        boat, public = self.boat, self.public
        boat.at, boat.breakdowns = view.boat.at, view.boat.breakdowns
        boat.route[:] = view.boat.route
        boat.mines[:] = view.boat.mines
        boat.gauges[:] = view.boat.gauges
        public.damage[:] = view.public.damage
        public.surfaced[:] = view.public.surfaced
        public.to_play = view.public.to_play
        self.boxes[:] = view.boxes
        self._broken = view.broken

    @property
    def symbols(self) -> dict[str, Symbol]:
        return get_symbols(cast(View, self))  # it reads only `sheet` and `boat.breakdowns`

    @property
    def breakdowns(self) -> list[Symbol]:
        return [symbol for _, symbol in sorted(self.symbols.items()) if symbol.crossed]

    @property
    def broken(self) -> list[str]:
        return self._broken[:]
