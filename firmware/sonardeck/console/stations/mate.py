"""The First Mate's gauges and damage. The gauges lie on the panel as their keys do."""

from ... import keys
from ...i18n import Text, capitalize, join_texts, msg
from ...rules.legality import get_moment_refusal
from ...rules.scenario import LOST_SYSTEMS
from ...rules.sheets import DRONE, SCENARIO, SILENCE, SONAR, SYSTEMS, get_colour
from ...rules.state import View
from ...table.options import PLOT
from ...table.seats import CAPTAIN, MATE
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import BLANK, Item
from ..ui.drawing import draw_status
from ..ui.hints import get_key_name
from .station import StationPage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line

_LABELS = (msg("Mine"), msg("Torpedo"), msg("Drone"), msg("Sonar"), msg("Silence"), msg("Scen."))
_SHORT_LABELS = (msg("Min"), msg("Tor"), msg("Dro"), msg("Son"), msg("Sil"), msg("Sce"))
_BAR_HEIGHT = 3
_DAMAGE_ROW = 12
_LEGEND = (
    (palette.RED, msg("charge of mine (left) or torpedo")),
    (palette.GREEN, msg("charge of drone (left) or sonar")),
    (palette.YELLOW, msg("charge of silence (left) or scenario")),
    ((palette.FAINT_RED, palette.FAINT_GREEN, palette.FAINT_YELLOW), msg("boxes still to charge")),
    (palette.WHITE, msg("this gauge is full")),
    (palette.BLINKING | palette.WHITE, msg("the Captain asks for this one")),
    (palette.DIM, msg("a block of hull")),
    (palette.PIN, msg("a block of damage")),
)


def get_gauge_corner(system: int) -> tuple[int, int]:
    return system % 2 * 8, system // 2 * (_BAR_HEIGHT + 1)


_GAUGES = [(get_gauge_corner(system), get_colour(system)) for system in range(len(SYSTEMS))]


def describe_gauges(view: View) -> "list[Line]":
    """Return three lines, with the gauges laid out as their keys are."""
    boat, gauges = view.boat, []
    for system, boxes in enumerate(get_gauge_sizes(view)):
        label, level = _LABELS[system], f"{boat.gauges[system]}/{boxes}"
        if boat.reserves:
            label = _SHORT_LABELS[system]
            level = f"{boat.gauges[system]}+{boat.reserves[system]}/{boxes}"
        labels = [label]
        if system == SCENARIO and view.system:
            labels.insert(0, capitalize(view.system.system_name))
        elif system == SILENCE:  # it shares a line with the scenario's system
            labels.append(_SHORT_LABELS[system])
        texts = [join_texts(" ", (label, level)) for label in labels]
        item = Item(SYSTEMS[system], texts[0]).with_shorter_texts(*texts[1:])
        gauges.append(item if boxes else BLANK)
    return [(gauges[index], gauges[index + 1]) for index in (0, 2, 4)]


def get_gauge_sizes(view: View) -> list[int]:
    """The size is 0 for a system that has been given up."""
    lost = view.get_rule_value(LOST_SYSTEMS, 0)
    if not lost:
        return view.boxes
    return [0 if lost >> system & 1 else boxes for system, boxes in enumerate(view.boxes)]


class MatePage(StationPage):
    screen_id = "mate"
    _charges_reserve = False  # on a boat with two banks, the next box goes to the emptier one

    @property
    def explanation(self) -> Text:
        texts = [
            msg(
                "Each bar is a system's gauge, laid out as the keys are.\n"
                "After each move, press a system's key to charge it. The boat waits until you have."
            )
        ]
        if self.state.snapshot.detector == MATE:
            texts.append(
                msg("Between moves, DRONE and SONAR use a full gauge to look for the enemy.")
            )
        if self.state.view.boat.reserves:
            texts.append(
                msg("A gauge such as 2+1/3 has two banks. OK picks the one that gets the next box.")
            )
        return join_texts("\n", texts)

    def accepts_repeated_key(self, key: int) -> bool:
        return keys.MINE <= key <= keys.SCENARIO and self.state.view.boat.pending_boxes > 0

    def handle_key(self, key: int) -> bool:
        boat = self.state.view.boat
        if boat.pending_boxes and keys.MINE <= key <= keys.SCENARIO:
            outfit = self.state.setup.outfits[self.state.view.team]
            self.state.commands.send_order(
                outfit.bank_verb if self._charges_reserve else "charge", key - keys.MINE
            )
            self._charges_reserve = False
        elif boat.pending_boxes and boat.reserves and key == keys.OK:
            self._charges_reserve = not self._charges_reserve
        else:
            return super().handle_key(key)
        return True

    def draw(self, canvas: Canvas) -> None:
        view, wish = self.state.view, self._get_requested_system()
        reserves = view.boat.reserves
        canvas.add_legend(_LEGEND)
        height = _BAR_HEIGHT - 1 if reserves else _BAR_HEIGHT  # the emptier bank gets a row
        for system, boxes in enumerate(get_gauge_sizes(view)):
            (column, row), colour = _GAUGES[system]
            charged = view.boat.gauges[system]
            canvas.draw_box(column, row, boxes, _BAR_HEIGHT, palette.FAINT_KINDS[colour])
            if charged:
                canvas.draw_box(column, row, min(charged, boxes), height, palette.KINDS[colour])
            if reserves:
                canvas.draw_box(column, row + height, reserves[system], 1, palette.KINDS[colour])
            marker_pixel = (row + 1) * 16 + column + boxes
            if charged and view.is_full(system):
                canvas.draw_dot(marker_pixel, palette.WHITE)
            elif system == wish:
                canvas.draw_blinking_dot(marker_pixel, palette.WHITE)
        for box in range(view.setup.hull):
            is_damaged = box < view.public.damage[view.team]
            canvas.draw_box(box * 4, _DAMAGE_ROW, 3, 2, palette.PIN if is_damaged else palette.DIM)
        draw_status(canvas, self.state)

    def get_title(self) -> Text:
        return msg("FIRST MATE")

    def get_prompt(self) -> "list[Line]":
        return describe_gauges(self.state.view) + self._describe_task()

    def _describe_task(self) -> "list[Line]":
        state, view = self.state, self.state.view
        if not state.holds_station(MATE):
            return [self.describe_idle_status(), self.get_idle_hint()]
        if not get_moment_refusal(view, "charge"):
            open_keys = [
                keys.MINE + system
                for system in range(len(SYSTEMS))
                if view.count_free_boxes(system)
            ]
            return [
                self._describe_charge(),
                Item("charge", msg("Press its system key"), *open_keys),
            ]
        call_keys = [
            keys.MINE + system
            for system in (DRONE, SONAR)
            if state.snapshot.detector == MATE and not get_moment_refusal(view, SYSTEMS[system])
        ]
        hint = self.get_idle_hint()
        if call_keys:
            names = join_texts(", ", [get_key_name(key) for key in call_keys])
            hint = Item("call", msg("{keys}: call", keys=names), *call_keys)
        return [self.describe_idle_status(), hint]

    def _describe_charge(self) -> "Line":
        view, wish = self.state.view, self._get_requested_system()
        is_requested = wish < len(SYSTEMS) and not view.is_full(wish)
        if view.boat.pending_boxes > 1 and not is_requested:
            return Item("owed_boxes", msg("Charge {number} boxes!", number=view.boat.pending_boxes))
        if view.boat.reserves and (self._charges_reserve or not is_requested):
            bank = msg("Emptier bank") if self._charges_reserve else msg("Fuller bank")
            return Item("bank", bank), Item("swap_bank", msg("OK: swap"), keys.OK)
        if is_requested:
            name = view.get_system_name(wish)
            item = Item("requested_system", msg("Asked for: {system}", system=name))
            return item.with_value(wish).with_shorter_texts(msg("Next: {system}", system=name))
        return Item("owed_boxes", msg("Charge a gauge!"))

    def _get_requested_system(self) -> int:
        return (
            self.state.snapshot.requested_system
            if self.state.may_see_sheet(CAPTAIN, PLOT)
            else len(SYSTEMS)
        )
