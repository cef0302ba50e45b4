"""One team's tracking of the enemy: the Radio Operator's overlay and pin, and the tracker.

The hub keeps these, so that a console can be swapped without losing them.
"""

from ..crew.tracker import Tracker
from ..i18n import Text, msg
from ..rules.cells import OFF_CHART, count_cells, get_cell, get_neighbour, members, reverse_heading
from ..rules.events import Event
from ..rules.state import View
from ..table.options import GUIDED, PAPER
from ..table.seats import CAPTAIN, RADIO, Seat, get_active_stations
from ..table.snapshot import MAX_HEADINGS_HEARD, UNKNOWN_HEADING, Leg
from .crews import Crew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

MAX_LEG_LENGTH = 60  # headings; the oldest are discarded
_MAX_HIDDEN_LEGS = 8  # older than the overlay's two, and kept for undo
_MAX_SUSPECTS_TO_PIN = 3  # for a bot Radio Operator
_MAX_MINE_CELLS_SHOWN = 16  # a less certain mine would only clutter the chart


class Plotter:
    def __init__(self, crew: Crew, view: View) -> None:
        self._crew = crew
        self.view = view
        self._plotted_kinds = ["heading", "silence"]  # all but the first begin a new leg
        for scenario in view.setup.scenarios:
            self._plotted_kinds += scenario.jump_events
        self.legs: list[Leg] = []  # the overlay, oldest first
        self.headings_heard = b""  # the enemy's latest
        self.plotted_count = 0  # of the headings and silences that were plotted for the crew
        self.clue: Event | None = None
        self.suspects = self.minefield = 0  # sets of cells, at the guided level
        self._backlog: list[int] = []  # heard, and not yet plotted for the crew
        # For each step: the head, the pin, and the leg's first heading if that had to go.
        self._undo_stack: list[tuple[int, int, bytes]] = []
        self._hidden_legs: list[tuple[int, bytes]] = []  # each one's head and headings
        self._marking_task: Iterator[bool] | None = None
        self.tracker = Tracker(view.setup, 1 - view.team)
        self._clear_overlay()
        self.plot_backlog()

    def hear(self, event: Event) -> None:
        self.tracker.hear(event)
        from_enemy = event.team != self.view.team
        if event.kind in (("surface", "answer") if from_enemy else ("drone",)):
            self.clue = event
        if from_enemy and event.kind in self._plotted_kinds:
            (heading,) = event.args if event.kind == "heading" else (UNKNOWN_HEADING,)
            self.headings_heard = (self.headings_heard + bytes((heading,)))[-MAX_HEADINGS_HEARD:]
            if self._crew.help != PAPER:
                self._backlog.append(heading)
                del self._backlog[: -2 * MAX_LEG_LENGTH]

    def plot_backlog(self) -> None:
        """Plot the headings in the backlog, unless the boat is on the surface."""
        if self.view.public.surfaced[self._crew.team]:
            self._marking_task = None
            return
        for heading in self._backlog:
            if heading != UNKNOWN_HEADING:
                self._plot_heading(heading)
            elif not self._is_leg_new:
                self._split_leg()
        self.plotted_count += len(self._backlog)
        self._backlog.clear()
        if not self.tracker.is_busy:
            self._mark_suspects()
        self._marking_task = self._finish_marking()

    def step(self) -> bool:
        """Run one slice of marking the tracker's results. Return whether the charts changed."""
        if self._marking_task:
            for changed in self._marking_task:
                return changed
            self._marking_task = None
        return False

    def handle_command(self, seat: Seat, name: str, value: int) -> Text | None:
        """Execute a Radio Operator's command. Return the refusal, if any."""
        crew = self._crew
        if name in ("slide", "place", "pin"):
            self._undo_stack.clear()  # an undo must not revert these too
        if name == "slide":
            self._move_head(get_neighbour(self.legs[-1].head, value))
        elif name == "place":
            self._move_head(value)
        elif name == "pin":
            other_stations = crew.manned & ~seat.stations
            if crew.help == PAPER and other_stations >> CAPTAIN & 1:
                return msg("On paper, tell the Captain aloud")
            crew.pin = OFF_CHART if crew.pin == self.legs[-1].head else self.legs[-1].head
        elif self.view.public.surfaced[crew.team]:
            return msg("No plotting on the surface: remember it")
        elif name == "wipe":
            self._clear_overlay()
        elif crew.help != PAPER:
            return msg("Headings are plotted for you")
        elif name == "plot":
            self._push_undo()
            self._plot_heading(value)
        elif name == "split" and self._is_leg_new:
            return msg("A new leg has begun already")
        elif name == "split":
            self._push_undo()
            if len(self.legs) > 1:
                self._hidden_legs.append((self.legs[0].head, bytes(self.legs[0].headings)))
                del self._hidden_legs[:-_MAX_HIDDEN_LEGS]
            self._split_leg()
        else:
            return self._undo_plot()
        return None

    def rewind_overlay(self, plotted_count: int) -> None:
        """Erase what was plotted after the first `plotted_count`, and keep the player's slides."""
        for _ in range(self.plotted_count - plotted_count):
            if self.legs[-1].headings:
                self._advance_overlay(reverse_heading(self.legs[-1].headings.pop()))
            elif len(self.legs) > 1:
                self.legs.pop()

    def _mark_suspects(self) -> bool:
        crew, suspects = self._crew, self.tracker.cells
        previous = self.suspects, crew.pin
        self.suspects = suspects if crew.help == GUIDED else 0
        if not get_active_stations(crew.manned, self.view) >> RADIO & 1:
            is_narrowed = count_cells(suspects) <= _MAX_SUSPECTS_TO_PIN
            crew.pin = members(suspects)[0] if is_narrowed else OFF_CHART
        return previous != (self.suspects, crew.pin)

    def _finish_marking(self) -> "Iterator[bool]":
        """Mark the suspects and the minefield, in slices. Each yields whether anything changed."""
        crew, mines = self._crew, self.tracker.mines
        yield self._mark_suspects()
        if crew.help == GUIDED:
            for _ in mines.propagate_back(self.tracker.cells):
                yield False
            minefield = 0
            for mine_cells in mines.cell_sets:
                yield False
                if count_cells(mine_cells) <= _MAX_MINE_CELLS_SHOWN:
                    minefield |= mine_cells
            if minefield != self.minefield:
                self.minefield = minefield
                yield True

    def _plot_heading(self, heading: int) -> None:
        headings = self.legs[-1].headings
        headings.append(heading)
        del headings[:-MAX_LEG_LENGTH]
        self._advance_overlay(heading)

    def _undo_plot(self) -> Text | None:
        """Revert the last heading or new leg.

        A heading that would have left the chart has pushed the overlay back instead, so the head
        and the pin return to where they were. Once the player has moved either, the rest stays put,
        unless the head would leave the chart.
        """
        leg = self.legs[-1]
        if leg.headings:
            self._advance_overlay(reverse_heading(leg.headings.pop()))
        elif len(self.legs) > 1:
            self.legs.pop()
            if self._hidden_legs:
                head, headings = self._hidden_legs.pop()
                self.legs.insert(0, Leg(head, list(headings)))
        else:
            return msg("There is nothing to undo")
        if self._undo_stack:
            self.legs[-1].head, self._crew.pin, first_heading = self._undo_stack.pop()
            if leg is self.legs[-1]:
                leg.headings = list(first_heading) + leg.headings
        return None

    @property
    def _is_leg_new(self) -> bool:
        """Whether a new leg has no heading yet. Another would only discard the old leg."""
        return len(self.legs) > 1 and not self.legs[-1].headings

    def _push_undo(self) -> None:
        leg = self.legs[-1]
        first_heading = bytes(leg.headings[:1]) if len(leg.headings) == MAX_LEG_LENGTH else b""
        self._undo_stack.append((leg.head, self._crew.pin, first_heading))
        del self._undo_stack[:-MAX_LEG_LENGTH]

    def _split_leg(self) -> None:
        """Begin a new leg after a silence.
        The old leg stays fixed, and the new one slides alone.
        """
        last = self.legs[-1]
        self.legs = [last, Leg(last.head, [])]
        self._crew.pin = OFF_CHART

    def _clear_overlay(self) -> None:
        middle = self.view.setup.chart.size // 2
        self.legs = [Leg(get_cell(middle, middle), [])]
        self._undo_stack.clear()
        self._hidden_legs.clear()
        self._crew.pin = OFF_CHART

    def _advance_overlay(self, heading: int) -> None:
        """Move the overlay's head, and the pin, one step along `heading`."""
        crew = self._crew
        self._move_head(get_neighbour(self.legs[-1].head, heading))
        if crew.pin != OFF_CHART:
            pin = get_neighbour(crew.pin, heading)
            crew.pin = pin if self.view.setup.chart.contains(pin) else OFF_CHART

    def _move_head(self, cell: int) -> None:
        """Move the overlay's latest point to `cell`, unless that is off the chart."""
        if self.view.setup.chart.contains(cell):
            self.legs[-1].head = cell
