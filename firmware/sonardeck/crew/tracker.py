"""Deduces the candidate cells of a boat and its mines from announcements alone."""

from ..rules.cells import STEPS, around, find_reachable
from ..rules.chart import SECTOR
from ..rules.events import BLASTS, Event
from ..rules.legality import SILENCE_RANGE, TORPEDO_RANGE
from ..rules.setup import Setup
from ..scenarios.registry import CLUES
from .minefield import Minefield
from .routes import Routes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .hooks import BaseClues

UNKNOWN_DAMAGE = 255  # a blast's damage, if it was not recorded
_OWN_CLUES = ("heading", "silence", "mine", "hazard", "surface", "answer")
_MAX_BLAST_RADIUS = 2
_MAX_BACKLOG = 8


class Tracker:
    """`cells` is the boat's candidate cells. It is out of date while `is_busy` is true.

    It uses nothing secret, so a team can run one on itself to see what it has revealed.
    """

    # Defaults that only a game on paper, or one scenario, changes.
    is_on_paper = is_mid_game = False
    pending_cells = 0  # where else the boat may be, if the call that belongs to its move is next
    max_hidden_damage = 0  # damage that any blast may do unannounced
    risen_islands = 0
    has_unheard_steps = False  # whether a move may take the boat further than its heading says

    def __init__(
        self, setup: Setup, target: int, is_on_paper: bool = False, is_mid_game: bool = False
    ) -> None:
        """If `is_on_paper`, a person enters the calls, and the absence of a minor one is no clue.

        If also `is_mid_game`, the boat may have a route and mines from before the first call.
        """
        if is_on_paper:
            self.is_on_paper, self.is_mid_game = True, is_mid_game
        self.setup = setup
        self.target = target
        self.routes = Routes(setup.chart.sea)
        self._backlog: list[Event] = []
        self._task: Iterator[None] | None = None
        self.mines = Minefield(setup.chart.sea)
        if is_mid_game:
            self.mines.is_incomplete = True
        self.cells = setup.chart.sea
        self.is_busy = False
        self.reset_count = 0  # how often a contradiction has forced a restart

        # What a scenario's clues may change as the game goes on.
        self.water = setup.chart.sea  # the cells that a torpedo can run through
        self.silence_water = setup.chart.sea  # the cells that a silence can cross
        self.torpedo_steps = TORPEDO_RANGE  # 0 if the next one is not fired from the boat
        self.silence_steps = SILENCE_RANGE
        self.absorbed_damage = 0  # damage that the next blast does, and that is not announced
        self.is_sheltered = False  # whether the boat is safe from all blasts
        self.clues: list[BaseClues] = setup.create_parts(CLUES, self)
        watches_moves = any(clues.watches_moves for clues in self.clues)
        self._fast_team = -1 if watches_moves else target  # its moves need not wait in the backlog

    def add_clues(self, clues: "BaseClues") -> None:
        """Pass every later move and clue to `clues` too."""
        self.clues.append(clues)
        self._fast_team = -1

    def hear(self, event: Event) -> None:
        """Apply most headings at once, and queue other clues for `run_slice`."""
        kind, is_fast_path = event.kind, event.team == self._fast_team and not self.is_busy
        if is_fast_path and kind == "heading":
            (heading,) = event.args
            step, routes = STEPS[heading], self.routes
            self.mines.offset += step
            if routes.apply_step(step):
                self.cells = routes.cells
            else:
                self._task, self.is_busy = routes.prune(), True
        elif is_fast_path and kind == "silence":
            self._task, self.is_busy = self._apply_silence(), True
        elif self._is_clue(event):
            self._backlog.append(event)
            self.is_busy = True
            if len(self._backlog) > _MAX_BACKLOG:  # as when a saved game is replayed
                self.run_all()

    def run_slice(self) -> None:
        """Do one slice of the pending work."""
        if self._task:
            for _ in self._task:
                return
            self._publish_cells()
        elif self._backlog:
            self._task = self._apply_event(self._backlog.pop(0))

    def run_all(self) -> None:
        """Do all the pending work."""
        while self.is_busy:
            for _ in self._task or self._apply_event(self._backlog.pop(0)):
                pass
            self._publish_cells()

    def _is_clue(self, event: Event) -> bool:
        kind = event.kind
        for clues in self.clues:
            if kind in clues.kinds:
                return True
        if kind in BLASTS:
            return True
        return kind in _OWN_CLUES if event.team == self.target else kind == "drone"

    def _apply_silence(self) -> "Iterator[None]":
        self.mines.record_silence(self.routes.cells, self.silence_steps)
        return self.routes.apply_silence(self.silence_water, self.silence_steps)

    def _publish_cells(self) -> None:
        routes = self.routes
        if not routes.cells:  # a contradiction: a call was misheard
            routes.reset(self.setup.chart.sea)
            self.mines.discard_fixes()
            self.reset_count += 1
        self.cells, self._task = routes.cells, None
        self.is_busy = bool(self._backlog)

    def _apply_event(self, event: Event) -> "Iterator[None]":
        chart, routes, kind, args = self.setup.chart, self.routes, event.kind, event.args
        if kind == "heading":
            (heading,) = args
            self.mines.offset += STEPS[heading]
            if not routes.apply_step(STEPS[heading]):
                yield from routes.prune()
        elif kind == "silence":
            yield from self._apply_silence()
        elif kind == "mine":
            self.mines.record_drop(routes.cells)
        elif kind == "drone":
            sector, found = args
            inside = chart.get_fact_cells(SECTOR, sector)
            routes.cells &= inside if found else ~inside
        elif kind == "answer":
            fact, value, fact_2, value_2 = args
            routes.cells &= chart.get_fact_cells(fact, value) ^ chart.get_fact_cells(
                fact_2, value_2
            )
        elif kind == "surface":
            routes.reset(routes.cells & chart.get_fact_cells(SECTOR, *args))
        elif kind in BLASTS:
            yield from self._apply_blast(event)
        for clues in self.clues:
            yield from clues.learn(event, event.team == self.target) or ()

    def _apply_blast(self, blast: Event) -> "Iterator[None]":
        routes, own, cell = self.routes, blast.team == self.target, blast.blast_cells[0]
        system = self.setup.outfits[blast.team].system
        if system and blast.kind == "scenario":
            grazed, hit = system.footprint(self.setup, cell)
            cells_by_damage = {0: ~(grazed | hit), 1: grazed, 2: hit}
        else:
            # A chain's mines are announced without their owners.
            owners = (False, True) if blast.kind == "chain" else (own and blast.kind == "detonate",)
            cells_by_damage = {0: routes.cells}
            for charge in blast.blast_cells:
                cells_by_damage = self._add_damage(cells_by_damage, charge, owners)
                yield
        if not self.is_sheltered and blast.args[self.target] != UNKNOWN_DAMAGE:
            damage = blast.args[self.target] + self.absorbed_damage
            routes.cells &= cells_by_damage.get(damage, 0) | cells_by_damage.get(
                damage + self.max_hidden_damage, 0
            )
        if blast.kind == "torpedo":
            self.mines.clear_cells(around(1 << cell))
            if own and self.torpedo_steps:
                routes.cells &= (
                    find_reachable(1 << cell, self.torpedo_steps, self.water) ^ 1 << cell
                )
        elif blast.kind == "detonate" and own:
            yield from self.apply_detonation(cell)

    def apply_detonation(self, cell: int) -> "Iterator[None]":
        """Apply the detonation of the boat's own mine at `cell`."""
        routes = self.routes
        yield from routes.exclude_route_cell(cell)  # a boat never sails over one
        yield from self.mines.propagate_back(routes.cells)
        for cells in self.mines.record_detonation(cell, routes.cells):
            routes.cells = cells
            yield

    def _add_damage(
        self, cells_by_damage: dict[int, int], charge: int, owners: tuple[bool, ...]
    ) -> dict[int, int]:
        """Return `cells_by_damage` after one more blast, at the cell `charge`."""
        result: dict[int, int] = {}
        inside, within = 0, 1 << charge
        for distance in range(_MAX_BLAST_RADIUS + 2):
            ring = within ^ inside if distance <= _MAX_BLAST_RADIUS else ~inside
            for own_mine in owners:
                points = self.setup.compute_blast_damage(distance, own_mine)
                for total, cells in cells_by_damage.items():
                    result[total + points] = result.get(total + points, 0) | cells & ring
            inside, within = within, around(within) & self.setup.chart.cells
        return result
