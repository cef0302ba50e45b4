"""Estimates how soon the enemy can fire, from its moves and the systems that it has used."""

from ...rules.sheets import RED, SYSTEMS, TORPEDO, get_colour
from ...rules.state import TURNS_WHILE_SURFACED, Boat, Public, View
from ..engineer import EngineerBot
from ..levels import Level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...rules.events import Event
    from ...rules.setup import Setup

_MOVES_WHILE_SECURING = 5  # that the other boat makes in real time


class Readiness:
    def __init__(self, setup: "Setup", enemy: int, is_new_game: bool) -> None:
        # A boat of the enemy's class with empty gauges, whose Engineer is simulated.
        self._model = View(setup, enemy, Boat(setup), Public(setup))
        self._engineer = EngineerBot(self._model, Level(), TORPEDO)
        self._breakdowns = 0
        # Each move earns one box. If the game began before tracking did, the gauges may be full.
        self._unspent_boxes = 0 if is_new_game else sum(self._model.boxes)
        self._moves_since_torpedo = self._unspent_boxes
        self.moves_surfaced = 0  # how many moves we can still make before it is under way again

    @property
    def moves_to_load(self) -> int:
        """The minimum number of moves until its torpedo gauge can be full."""
        return max(
            self._model.boxes[TORPEDO] - min(self._unspent_boxes, self._moves_since_torpedo), 0
        )

    @property
    def seems_broken(self) -> bool:
        """Whether its headings would have made a good Engineer cross a red symbol."""
        return self._breakdowns & self._model.sheet.kinds[RED] != 0

    def hear(self, event: "Event") -> None:
        kind, sheet = event.kind, self._model.sheet
        if event.team != self._model.team:
            if kind == "heading" and self.moves_surfaced:
                self.moves_surfaced -= 1
            return
        if kind in SYSTEMS:
            system = SYSTEMS.index(kind)
            self._unspent_boxes = max(self._unspent_boxes - self._model.boxes[system], 0)
            self._breakdowns &= ~sheet.kinds[get_colour(system)]  # none of its colour is crossed
        if kind in ("heading", "silence"):
            self._unspent_boxes += 1
            self._moves_since_torpedo += 1
            self.moves_surfaced = 0
        if kind == "heading":
            self._cross_best_symbol(*event.args)
        elif kind == "torpedo":
            self._moves_since_torpedo = 0
        elif kind == "breakdown":
            self._breakdowns = 0
        elif kind == "surface":
            real_time = self._model.setup.real_time
            self.moves_surfaced = _MOVES_WHILE_SECURING if real_time else TURNS_WHILE_SURFACED
            self._breakdowns = 0

    def _cross_best_symbol(self, heading: int) -> None:
        sheet, before = self._model.sheet, self._breakdowns
        symbol = self._engineer.choose_symbol(before, sheet.panels[heading] & ~before)
        after = sheet.cross_symbol(before, symbol)
        self._breakdowns = 0 if sheet.is_overloaded(after) else after
