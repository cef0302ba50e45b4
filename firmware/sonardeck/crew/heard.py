"""Follows a boat through a game on paper, from the calls that a Radio Operator can hear.

A call is an Event. A shot's arguments are each team's damage and the cell, and those of surfacing
are the sector and the boat's damage. Unrecorded damage is UNKNOWN_DAMAGE. call_forms.py has
the arguments of the calls that scenarios add.
"""

from ..i18n import Text, msg
from ..rules.cells import format_cell, has_bit
from ..rules.events import Event
from ..rules.legality import NO_SUCH_FACT
from ..rules.setup import Setup
from ..rules.state import Boat, Public, View
from ..rules.verbs import get_verb
from . import call_forms
from .tracker import UNKNOWN_DAMAGE, Tracker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

SHOTS = ("torpedo", "detonate", "scenario")
NO_CLUE = "no clue"  # the kind of any call that says nothing about a boat's position
_BASE_KINDS = (
    "heading", "silence", "mine", "surface", "drone", "answer", "torpedo", "detonate", "scenario",
    NO_CLUE,
)  # fmt: skip
_BASE_SHAPES = {  # as far as checking their arguments goes
    "torpedo": call_forms.SHOT, "detonate": call_forms.SHOT, "scenario": call_forms.SHOT,
    "drone": call_forms.SECTOR_ANSWER, "surface": call_forms.SECTOR_ANSWER,
    "answer": call_forms.FACT,
}  # fmt: skip


def get_blast_weapon(setup: Setup, team: int) -> Text:
    """Return the name of the team's system if it makes "scenario" blasts, and otherwise ""."""
    system = setup.outfits[team].system
    if not system or get_verb(system.verb).kinds != ("cell",):
        return ""
    form = call_forms.find_call_form(setup, system.verb)
    return "" if form and form.shape == call_forms.CELL else system.system_name


def get_call_refusal(setup: Setup, call: Event) -> Text | None:
    """Return why nobody can have made `call` in this set-up, or None."""
    chart, kind, args = setup.chart, call.kind, call.args
    form = None if kind in _BASE_KINDS else call_forms.find_call_form(setup, kind)
    if not form and kind not in _BASE_KINDS:
        return msg("This chart and set-up give that team no such call")
    shape = form.shape if form else _BASE_SHAPES.get(kind)
    if shape in (call_forms.SHOT, call_forms.CELL):
        allowed_cells = form.get_allowed_cells(chart) if form else chart.sea
        cell = args[2 if shape == call_forms.SHOT else 0]
        return _get_cell_refusal(setup, call, cell, allowed_cells)
    if shape in (call_forms.SECTOR_ANSWER, call_forms.SECTOR_DAMAGE) and args[0] >= chart.sectors:
        return msg("This chart has no such sector")
    if kind == "answer" and args[0] == args[2]:
        return msg("The two facts must be of different kinds")
    if shape == call_forms.FACT:
        for index in range(0, len(args), 2):
            if args[index + 1] >= chart.count_fact_values(args[index]):
                return NO_SUCH_FACT[args[index]]
    return None


def _get_cell_refusal(setup: Setup, call: Event, cell: int, allowed_cells: int) -> Text | None:
    chart = setup.chart
    if not chart.contains(cell):
        return msg("That cell is off the chart")
    if not has_bit(allowed_cells, cell):
        if allowed_cells == chart.sea:
            return msg("{location} is an island", location=format_cell(cell))
        return msg("That call cannot name {cell}", cell=format_cell(cell))
    if call.kind != "scenario":
        return None
    view = View(setup, call.team, Boat(setup), Public(setup))
    if not view.system or not get_blast_weapon(setup, call.team):
        return msg("This chart has no weapon of its own")
    # Only a chart's fixed mines have targets that do not depend on the boat's position.
    if view.system.verb == "scenario" and not has_bit(view.system.targets(view, "scenario"), cell):
        return msg("{cell} has no {weapon}", cell=format_cell(cell), weapon=view.system.system_name)
    return None


class HeardTracker:
    """`cells` is where the boat may be, and `mines` is where its mines may lie.

    After a contradiction both stay empty, since no later call can correct a misheard one.
    """

    def __init__(
        self, setup: Setup, target: int, is_mid_game: bool = False, has_old_mines: bool = False
    ) -> None:
        """If `is_mid_game`, nothing is assumed about the boat's earlier route or mines.

        If `has_old_mines`, it is known to have dropped some, so `mines` begins as the whole sea.
        """
        self._tracker = Tracker(setup, target, is_on_paper=True, is_mid_game=is_mid_game)
        if has_old_mines:
            self._tracker.mines.record_drop(setup.chart.sea)
            self._tracker.mines.discard_fixes()
        self.cells = setup.chart.sea
        self.mines = setup.chart.sea if has_old_mines else 0

    @property
    def risen_islands(self) -> int:
        return self._tracker.risen_islands

    @property
    def has_unheard_steps(self) -> bool:
        return self._tracker.has_unheard_steps

    def process_call(self, call: Event) -> "Iterator[None]":
        """Take in a call that has no refusal. Yields after each slice of the work."""
        tracker = self._tracker
        if not self.cells or call.kind == NO_CLUE:
            return
        tracker.pending_cells = 0
        if call.kind == "surface":
            self._apply_surfacing(call)
        elif call.kind in _BASE_KINDS:
            tracker.hear(call)
        elif form := call_forms.find_call_form(tracker.setup, call.kind):
            has_damage = form.shape == call_forms.SECTOR_DAMAGE
            if not has_damage or call.args[1 + tracker.target] != UNKNOWN_DAMAGE:
                for event in form.expand_call(call):
                    tracker.hear(event)
        while tracker.is_busy:
            tracker.run_slice()
            yield
        if tracker.reset_count:
            self.cells = self.mines = 0
            return
        cells = tracker.cells | tracker.pending_cells
        yield from tracker.mines.propagate_back(cells)
        self.cells, self.mines = cells, 0
        for spots in tracker.mines.cell_sets:
            self.mines |= spots

    def _apply_surfacing(self, call: Event) -> None:
        tracker, (sector, damage) = self._tracker, call.args
        if call.team != tracker.target:
            return
        if damage == UNKNOWN_DAMAGE and tracker.setup.hazard_cells:
            # The boat may or may not have met a hazard, so only its sector is known.
            tracker.routes.reset(tracker.cells)
            tracker.hear(Event(1 - call.team, "drone", sector, True))
            return
        if damage and tracker.setup.hazard_cells:
            tracker.hear(Event(call.team, "hazard"))
        tracker.hear(Event(call.team, "surface", sector))
