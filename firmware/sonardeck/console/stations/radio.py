"""The Radio Operator's chart, with the enemy's route on an overlay that slides."""

from ... import keys
from ...i18n import Text, join_texts, msg
from ...native import micropython, ptr8
from ...rules.cells import format_cell
from ...rules.chart import SECTOR, Chart
from ...rules.descriptions import format_fact
from ...rules.names import COMPASS_LETTERS
from ...table.options import PAPER, PLOT
from ...table.seats import CAPTAIN, RADIO
from ...table.snapshot import Leg
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import BLANK, Item
from ..ui.drawing import draw_blast, draw_pin, draw_status, draw_suspects_chart
from ..ui.hints import DIRECTION_KEYS
from ..ui.page import get_key_heading
from ..ui.question import Question
from .station import StationPage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..ui.content import Line

_LEGEND = (
    (palette.WHITE, msg("the enemy, if the overlay lies right")),
    (palette.LEG, msg("its route, which fades with age")),
    (palette.OLD_LEG, msg("its route before the last silence")),
    (palette.BLINKING | palette.RED, msg("the route is on land, so slide it")),
)


def _locate_leg(leg: Leg, chart: Chart) -> tuple[bytearray, bytearray, int]:
    """Return its cells on the chart, oldest first; those on islands; and how many are off it."""
    point_count = len(leg.headings) + 1
    charted, aground = bytearray(point_count), bytearray(point_count)
    sea: Any = chart.sea.to_bytes(32, "little")
    counts = _trace_leg(
        bytearray(leg.headings), point_count, leg.head, chart.size, sea, charted, aground
    )
    aground_count, charted_count = divmod(counts, 256)
    outside_count = point_count - charted_count
    return charted[outside_count:], aground[:aground_count], outside_count


@micropython.viper
def _trace_leg(
    headings: ptr8, point_count: int, head: int, size: int, sea: ptr8, charted: ptr8, aground: ptr8
) -> int:
    """Follow the leg back from its head, filling `aground`, and `charted` from its end.

    Viper returns one number: 256 * cells aground + cells charted.
    """
    last = point_count - 1
    row = head >> 4
    column = head & 15
    counts = 0
    while point_count:
        if column >= 0 and column < size and row >= 0 and row < size:
            cell = row * 16 + column
            charted[last - (counts & 255)] = cell
            counts += 1
            if (sea[cell >> 3] >> (cell & 7) & 1) == 0:
                aground[counts >> 8] = cell
                counts += 256
        point_count -= 1
        if point_count:
            heading = headings[point_count - 1]  # north, east, south, west
            if heading & 1:  # east or west. The step is backwards
                column += heading - 2
            else:
                row += 1 - heading
    return counts


class RadioPage(StationPage):
    screen_id = "radio"
    has_long_title = True
    _is_sliding = False  # on paper: the direction keys slide the overlay, and do not plot

    @property
    def explanation(self) -> Text:
        """It names only the keys that work at this level of help."""
        texts = [
            msg("The overlay has the enemy's route. Only its shape is known, not where it lies.")
        ]
        if self.state.snapshot.help == PAPER:
            texts.append(
                msg(
                    "Plot each heading with N, S, E and W. BACK undoes the last step.\n"
                    "SCENARIO switches to sliding and back. Keep all of it off the land.\n"
                    "After an enemy silence, SILENCE starts a new leg, "
                    "up to 4 cells from the old one."
                )
            )
        else:
            texts.append(
                msg(
                    "N, S, E and W slide it. Find a place where none of it is on land.\n"
                    "After an enemy silence a new leg starts, up to 4 cells from the old one."
                )
            )
        if self.state.may_see_sheet(CAPTAIN, PLOT):
            texts.append(msg("OK pins your guess on the Captain's chart."))
        else:
            texts.append(msg("Tell the Captain your guess aloud."))
        texts.append(msg("SURFACE wipes the route. Under the headings is the last clue."))
        return join_texts("\n", texts)

    def accepts_repeated_key(self, key: int) -> bool:
        return key == keys.BACK and self.state.snapshot.help == PAPER  # undo

    def handle_key(self, key: int) -> bool:
        state, heading = self.state, get_key_heading(key)
        is_manual = state.snapshot.help == PAPER
        if heading is not None and (self._is_sliding or not is_manual):
            state.commands.send("slide", heading)
        elif key == heading:
            state.commands.send("plot", key)
        elif key == keys.OK:
            state.commands.send("pin")
        elif key == keys.SURFACE:
            text = msg("The whole overlay is erased.")
            state.navigation.dialog = Question(
                state,
                "confirm_wipe",
                msg("WIPE?"),
                text,
                self._wipe_overlay,
                self._get_plotting_refusal,
            )
        elif is_manual and key == keys.BACK:
            state.commands.send("undo")
        elif is_manual and key == keys.SILENCE:
            state.commands.send("split")
        elif is_manual and key == keys.SCENARIO:
            self._is_sliding = not self._is_sliding
        else:
            return super().handle_key(key)
        return True

    def handle_tap(self, pixel: int) -> None:
        """Slide the overlay so that its latest point lies on `pixel`."""
        if self.state.setup.chart.contains(pixel) and self.state.holds_station(RADIO):
            self.state.commands.send("place", pixel)

    def _get_plotting_refusal(self) -> Text | None:
        view = self.state.view
        return msg("No plotting on the surface") if view.public.surfaced[view.team] else None

    def _wipe_overlay(self) -> None:
        self.state.navigation.dialog = None
        self.state.commands.send("wipe")

    def draw(self, canvas: Canvas) -> None:
        snapshot, view = self.state.snapshot, self.state.view
        draw_suspects_chart(canvas, self.state)
        canvas.add_legend(_LEGEND)
        for leg in snapshot.legs:
            charted, aground, _ = _locate_leg(leg, view.setup.chart)
            if leg is snapshot.legs[-1]:
                canvas.draw_trail(charted, palette.LEG_SHADES)
                canvas.draw_dot(leg.head, palette.WHITE)
                canvas.dots(aground, palette.ISLAND)
                for cell in aground:
                    canvas.draw_blinking_dot(cell, palette.RED)
            else:
                canvas.dots(charted, palette.OLD_LEG)
        draw_pin(canvas, snapshot.pin)
        draw_blast(canvas, self.state.notifications.news.blast)
        draw_status(canvas, self.state)

    def get_title(self) -> Text:
        state = self.state
        if not state.snapshot.legs:
            return msg("RADIO")
        leg = state.snapshot.legs[-1]
        _, aground, outside_count = _locate_leg(leg, state.setup.chart)
        if aground or outside_count:
            return msg("RADIO {cell} no fit", cell=format_cell(leg.head))
        return msg("RADIO {cell} fits", cell=format_cell(leg.head))

    def get_prompt(self) -> "list[Line]":
        state, view = self.state, self.state.view
        letters = [(COMPASS_LETTERS + ("?",))[heading] for heading in state.snapshot.headings_heard]
        heard = Item("heard", msg("Heard: {headings}", headings=join_texts(" ", letters)))
        if view.public.surfaced[view.team]:
            status = Item("surfaced", msg("Surfaced: no plotting"))
            return [heard, status, self.describe_standstill() or BLANK, self.get_idle_hint()]
        lines: list[Line] = [heard, Item("clue", self._describe_clue())]
        return lines + self._get_hints()

    def _get_hints(self) -> "list[Line]":
        state, legs = self.state, self.state.snapshot.legs
        if not state.holds_station(RADIO):
            return [self.get_idle_hint()]
        if state.snapshot.help == PAPER and not self._is_sliding:
            may_undo = len(legs) > 1 or legs[-1].headings
            undo = Item("undo", msg("BACK: undo"), keys.BACK) if may_undo else BLANK
            split = Item("split", msg("SILENCE: new leg"), keys.SILENCE)
            if len(legs) > 1 and not legs[-1].headings:
                split = Item("new_leg", msg("A new leg has begun"))
            return [
                (Item("plot", msg("NSEW: plot"), *DIRECTION_KEYS), undo),
                split,
                Item("switch_mode", msg("SCENARIO: to sliding"), keys.SCENARIO),
            ]
        pin = BLANK  # on paper the guess is told to the Captain aloud
        if state.may_see_sheet(CAPTAIN, PLOT):
            is_pinned = state.snapshot.pin == legs[-1].head
            pin = Item("pin", msg("OK: unpin") if is_pinned else msg("OK: pin"), keys.OK)
        hints: list[Line] = [
            (Item("slide", msg("NSEW: slide"), *DIRECTION_KEYS), pin),
            Item("wipe", msg("SURFACE: wipe"), keys.SURFACE),
        ]
        if state.snapshot.help == PAPER:
            hints.append(Item("switch_mode", msg("SCENARIO: to plotting"), keys.SCENARIO))
        return hints

    def _describe_clue(self) -> Text:
        clue, setup = self.state.snapshot.clue, self.state.setup
        if not clue:
            return ""
        if clue.kind == "answer":
            first, second = format_fact(setup, *clue.args[:2]), format_fact(setup, *clue.args[2:])
            return msg("{first} or {second}", first=first, second=second)
        sector = format_fact(setup, SECTOR, clue.args[0])
        if clue.kind == "surface" or clue.args[1]:
            return msg("Was in {sector}", sector=sector)
        return msg("Not in {sector}", sector=sector)
