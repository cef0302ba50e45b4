"""What the aid's pages share: the log, the search, and the picture of both."""

from ...crew import call_forms
from ...crew.heard import SHOTS, get_blast_weapon
from ...crew.tracker import UNKNOWN_DAMAGE
from ...i18n import Text, join_texts, msg, msg_plural
from ...rules.cells import (
    OFF_CHART,
    count_cells,
    format_cell,
    get_neighbour,
    members,
    reverse_heading,
)
from ...rules.chart import SECTOR
from ...rules.descriptions import describe_event, format_fact
from ...rules.events import BLASTS, Event
from ...rules.names import HEADING_NAMES
from ..state import ConsoleState
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.drawing import draw_chart
from ..ui.sound import get_event_tune
from .call_log import FILE, MAX_LOG_BYTES, RESTART, THEM, US, CallLog
from .search import Search

_MISFIT_TUNE = (330, 150, 0, 40, 330, 150, 0, 40, 220, 300)
_WEAPON_NAMES = {"torpedo": msg("torpedo"), "detonate": msg("mine")}


def close_if_game_is_running(state: ConsoleState) -> bool:
    """The aid closes when this console is needed in a refereed game. Returns whether it has."""
    if state.is_playing:
        state.navigation.menu = None
    return not state.navigation.menu


class Aid:
    def __init__(self, state: ConsoleState, log: CallLog) -> None:
        self.state = state
        self.log = log
        self.search = Search(log)
        self._displayed_search = (
            Search(log) if log.packed else self.search
        )  # until `search` has caught up
        self.last = log.get_last_call()
        self.undone: list[Event] = []  # the latest is last. A new call forgets them

    @property
    def found_cell(self) -> int:
        """The enemy's cell if only one fits, and otherwise OFF_CHART."""
        cells = self._displayed_search.cells
        return members(cells)[0] if count_cells(cells) == 1 else OFF_CHART

    def add(self, call: Event) -> None:
        self.undone = []
        self._append(call)

    def undo(self) -> None:
        self.undone.append(self.log.pop())
        self._replay_log()

    def redo(self) -> None:
        self._append(self.undone.pop())

    def restart_search(self, misfit: int) -> None:
        """Forget the call that nothing fits and all before it, and keep those that came after."""
        offset = self.log.get_next_offset(misfit)
        self.replace_calls(offset, offset, Event(US, RESTART))

    def replace_calls(self, start: int, end: int, call: Event | None) -> None:
        """Replace the calls between two offsets of the log by `call`, or by nothing."""
        if call is None or self._check_room(end - start):
            self.log.replace(start, end, call)
            self.undone = []
            self._replay_log()

    def swap_systems(self) -> None:
        self.log.swap_systems()
        self._replay_log()

    def advance_search(self) -> bool:
        """Returns whether there is something new to show."""
        search = self.search
        if not search.busy:
            return close_if_game_is_running(self.state)
        search.run_slice()
        if search.busy:
            return False
        self._displayed_search = search
        if search.misfit_offset is not None:
            self.state.sound.play(_MISFIT_TUNE)
        return True

    def get_status_text(self) -> Text:
        """What the search has found, for the title."""
        search = self.search
        if search is not self._displayed_search:
            return msg("working")
        if self.found_cell == OFF_CHART:
            return msg_plural("{count} cell", "{count} cells", count_cells(search.cells))
        return msg("at {cell}!", cell=format_cell(self.found_cell))

    def describe_call(self, call: Event) -> Text:
        team = msg("We") if call.team == US else msg("Enemy")
        if call.kind in SHOTS:
            _our_damage, damage, cell = call.args
            weapon = _WEAPON_NAMES.get(call.kind) or get_blast_weapon(self.log.setup, call.team)
            shot = msg(
                "{team}: {weapon} {cells}", team=team, weapon=weapon, cells=format_cell(cell)
            )
            if damage == UNKNOWN_DAMAGE:
                return shot
            return join_texts(". ", [shot, msg("Enemy took {damage}", damage=damage)])
        if call.kind == RESTART:
            return msg("A fresh search")
        form = call_forms.find_call_form(self.log.setup, call.kind)
        return (
            self._describe_by_form(call, form) if form else describe_event(call, self.log.setup, US)
        )

    def _describe_by_form(self, call: Event, form: call_forms.CallForm) -> Text:
        setup, args, shape = self.log.setup, call.args, form.shape
        parts = [label for _, is_enemys, label in form.entries if is_enemys == (call.team == THEM)]
        if shape in (call_forms.SHOT, call_forms.CELL):
            parts.append(format_cell(args[2 if shape == call_forms.SHOT else 0]))
            if shape == call_forms.SHOT and args[THEM] != UNKNOWN_DAMAGE:
                parts.append(msg("Enemy took {damage}", damage=args[THEM]))
        elif shape in (call_forms.SECTOR_ANSWER, call_forms.SECTOR_DAMAGE):
            answer = args[1 if shape == call_forms.SECTOR_ANSWER else 1 + THEM]
            parts += [format_fact(setup, SECTOR, args[0]), msg("Yes") if answer else msg("No")]
        elif shape == call_forms.FACT:
            parts.append(format_fact(setup, *args))
        elif shape == call_forms.CHOICE:
            parts.append(form.choices[args[0]][1])
        return join_texts(", ", parts)

    def get_short_label(self, call: Event) -> Text:
        """Return the text for a row of the list, which has no room for "Enemy:"."""
        return HEADING_NAMES[call.args[0]] if call.kind == "heading" else self.describe_call(call)

    def draw(self, canvas: Canvas, with_mines: bool = False) -> None:
        search, at = self._displayed_search, self.found_cell
        mines = search.mines & ~search.risen_islands if with_mines else 0
        draw_chart(canvas, self.state.display_cache, self.log.setup, search.cells)
        canvas.fill_pixels(search.risen_islands, palette.ISLAND)
        # On a chart's own marks a suspected cell blinks, and a possible mine would hide that.
        canvas.fill_pixels(mines & search.cells, palette.SUSPECT)
        if at != OFF_CHART:
            canvas.add_legend(
                (
                    (palette.WHITE, msg("the enemy")),
                    (palette.ROUTE, msg("its route since a silence or surfacing")),
                )
            )
            route = [at]
            for heading in reversed(search.known_headings):
                route.insert(0, get_neighbour(route[0], reverse_heading(heading)))
            canvas.draw_trail(route, palette.ROUTE_SHADES)
            canvas.draw_dot(at, palette.WHITE)
        canvas.explain_colour(
            palette.BLINKING | palette.MINEFIELD, msg("an enemy mine may be here")
        )
        canvas.fill_pixels(mines, palette.MINEFIELD, blinking=True)

    def _check_room(self, freed_bytes: int) -> bool:
        """Return whether the log can take another call, and show an error if not."""
        has_room = len(self.log.packed) - freed_bytes < MAX_LOG_BYTES
        if not has_room:
            self.state.notifications.show_error(
                msg("No room for more calls. MENU starts a new game")
            )
        return has_room

    def _append(self, call: Event) -> None:
        if not self._check_room(0):
            return
        end = len(self.log.packed)
        self.log.replace(end, end, call)
        self.last = call
        if call.kind not in BLASTS:  # a blast's tune would need both boats' damage
            self.state.sound.play(get_event_tune(call, US))
        self.save()

    def _replay_log(self) -> None:
        """A tracker cannot take a call back, so a new one hears them all again."""
        self.search, self.last = Search(self.log), self.log.get_last_call()
        if not self.search.busy:
            self._displayed_search = self.search
        self.save()

    def save(self) -> None:
        self.state.file_saver.save_file(FILE, lambda: self.log.save(self.state.settings.store))
