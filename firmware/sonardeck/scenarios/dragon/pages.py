"""The lobby's Operation Dragon page: a mission or a campaign, the boats, and the modules."""

from ... import keys
from ...console.lobby.option_row import create_option_row
from ...console.scenario.briefing import Briefing
from ...console.state import ConsoleState
from ...console.stations.engineer import draw_sheet
from ...console.stations.mate import get_gauge_corner
from ...console.ui import palette
from ...console.ui.canvas import Canvas
from ...console.ui.content import BLANK, Item, Row
from ...console.ui.drawing import draw_chart
from ...console.ui.page import ListPage, load_page
from ...console.ui.question import confirm_command
from ...i18n import Text, join_texts, msg, to_upper_case
from ...rules.charts import MISSIONS, NAMES
from ...rules.names import TEAM_NAMES
from ...rules.orders import TEAMS
from ...rules.setup import has_own_system
from ...rules.sheets import get_colour
from ...table import options
from ...table.options import CAMPAIGN, CHART, OFFERED, PLAYED
from ..boats import CLASSES, FIRST_RANDOM_CODE
from ..boats.options import CLASS, SHEET, SHEET_HELP
from ..labs.options import ATTACKING, DEFENDER, DEFENDING
from ..registry import REGISTRY
from . import MAIN_MISSIONS, notes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...console.ui.content import Line

_LINK_ROWS = ("briefing", "cards", "start_over")  # they lead to other pages
_GAUGES_LEGEND = (
    (palette.RED, msg("the boxes of mine (left) and torpedo")),
    (palette.GREEN, msg("the boxes of drone (left) and sonar")),
    (palette.YELLOW, msg("the boxes of silence (left) and scenario")),
)


def _draw_gauges(canvas: Canvas, sizes: list[int]) -> None:
    """Where the First Mate has them."""
    canvas.add_legend(_GAUGES_LEGEND)
    for system, boxes in enumerate(sizes):
        column, row = get_gauge_corner(system)
        canvas.draw_box(column, row, boxes, 3, palette.KINDS[get_colour(system)])


class DragonPage(ListPage):
    screen_id = "dragon"
    is_lobby_only = True
    explanation = msg(
        "Pick a single mission, or a campaign slot, which remembers its missions and cards.\n"
        "The lines under the list explain the picked row. Class and sheet are our own boat's.\n"
        "BACK returns to the lobby. There OK says you are ready, and TORPEDO starts the game."
    )

    def __init__(self, state: ConsoleState) -> None:
        super().__init__(state)
        self._side_is_settled = self._has_sides()
        self._options = {option.code: option for option in options.iterate_base_options()}
        self._module_codes = []  # of the options that need no special row
        for entry in REGISTRY:
            for option in entry.load_options() if entry.option_codes else ():
                self._options[option.code] = option
                if option.code not in (CLASS, SHEET, DEFENDER):
                    self._module_codes.append(option.code)

    def get_title(self) -> Text:
        standing = self.state.snapshot.campaign
        if not standing:
            return msg("OPERATION DRAGON")
        if standing[PLAYED] == len(MAIN_MISSIONS):
            return msg(
                "{team} WON IT ALL", team=to_upper_case(TEAM_NAMES[standing[options.LAST_WINNER]])
            )
        return msg(
            "BLUE {blue}, YELLOW {yellow}",
            blue=standing[options.BLUE_WINS],
            yellow=standing[options.YELLOW_WINS],
        )

    def get_rows(self) -> list[Row]:
        snapshot, setup = self.state.snapshot, self.state.setup
        slots = notes.describe_slots(snapshot.progress, bool(snapshot.campaign))
        rows = [self._mission_row(), self._create_row(CAMPAIGN).with_note(slots)]
        if self._has_sides():
            rows.append(self._side_row())
        if setup.mission:
            rows.append(
                Row("briefing", msg("Briefing"), self._open_briefing, ">").with_note(
                    msg("Read what it is about.")
                )
            )
        rows += [self._class_row(), self._sheet_row()]
        if snapshot.campaign:
            held = msg("Our cards: {number}", number=len(snapshot.campaign) - options.HAND)
            anew = msg("Empty this slot, and begin again at mission 1.")
            rows.append(
                Row("cards", held, self._open_cards, ">").with_note(
                    msg("Read ours, and then the others.")
                )
            )
            return rows + [
                Row("start_over", msg("Start over"), self._ask_to_forget, ">").with_note(anew)
            ]
        rows += [self._system_row("our_system", snapshot.team)]
        rows += [self._system_row("their_system", 1 - snapshot.team)]
        rows += [self._create_module_row(code) for code in self._module_codes]
        return rows + [
            Row("cards", msg("The cards"), self._open_cards, ">").with_note(
                msg("Read what each card does.")
            )
        ]

    def _create_row(
        self, option_code: int, cycle: list[int] | None = None, current_code: int | None = None
    ) -> Row:
        row = create_option_row(self.state, self._options[option_code], cycle, current_code)
        standing = self.state.snapshot.campaign
        if option_code in (CLASS, SHEET) and standing and standing[PLAYED]:
            row.is_fixed = True  # for the rest of the campaign
        return row

    def _lock_row(self, row: Row, value: Text, reason: Text) -> None:
        """The row shows this value, and cannot be changed."""
        row.value, row.on_change = (
            value,
            lambda _direction: self.state.notifications.show_error(reason),
        )
        row.is_fixed = True

    def _mission_row(self) -> Row:
        snapshot, setup = self.state.snapshot, self.state.setup
        standing, note = snapshot.campaign, msg("E and W show each mission's chart.")
        cycle = [options.get_chart_for_pace(snapshot.options)] + [
            NAMES.index(one) for one in MISSIONS
        ]
        if standing:
            cycle = [NAMES.index(MAIN_MISSIONS[min(standing[PLAYED], len(MAIN_MISSIONS) - 1)])]
        if setup.mission in MAIN_MISSIONS:
            number = MAIN_MISSIONS.index(setup.mission) + 1
            note = msg("Mission {number} of {total}.", number=number, total=len(MAIN_MISSIONS))
        elif setup.mission:
            note = msg("A side mission.")
        if standing and standing[OFFERED]:
            cycle.append(standing[OFFERED])
            is_main = setup.mission in MAIN_MISSIONS
            note = msg("E: the side mission.") if is_main else msg("E: the main mission.")
        if setup.mission:
            note = join_texts("\n", (note, notes.HOW_TO_START))
        if standing and not standing[options.PLAYABLE]:
            note = snapshot.notice or msg("No mission is left. Start over, or choose another slot.")
        code = snapshot.options[CHART]  # any base chart counts as the first value
        row = self._create_row(CHART, cycle, code if code in cycle else cycle[0]).with_note(note)
        row.id, row.label = "mission", msg("Mission")
        row.value, row.value_id = setup.title or msg("None"), setup.mission or "none"
        return row

    def _class_row(self) -> Row:
        setup, team = self.state.setup, self.state.snapshot.team
        row = self._create_row(CLASS).with_note(notes.describe_class(setup, team))
        fixed = setup.fixed_lines.get(TEAMS[team] + "-class")
        if fixed:
            label = self._options[CLASS].get_value_label(CLASSES.index(fixed), team)
            self._lock_row(row, label, msg("The mission sets the class"))
        return row

    def _sheet_row(self) -> Row:
        snapshot = self.state.snapshot
        code = min(snapshot.options[SHEET], FIRST_RANDOM_CODE)
        row = self._create_row(SHEET, None, code).with_note(SHEET_HELP[code])
        if code == FIRST_RANDOM_CODE:
            row.value_id = "drawn"
        elif self.state.setup.get_line(TEAMS[snapshot.team] + "-panels"):
            row.note = msg("The sheet from your own box, shown on the panel.")
        return row

    def _system_row(self, row_id: str, team: int) -> Row:
        setup, option = self.state.setup, options.SYSTEM_OPTIONS[team]
        system = setup.outfits[team].system
        row = self._create_row(option)
        row.id, row.value = row_id, system.system_name if system else msg("None")
        if system:
            row.note = system.declaration.briefing
        if not has_own_system(setup.chart):
            return row
        row.note = msg("This chart has its own scenario system.")
        self._lock_row(row, msg("Fixed"), msg("This chart has its own scenario system"))
        if self.state.snapshot.options[option]:  # it was chosen for another chart
            row.value = row.value_id.upper()
            row.on_change, row.is_fixed = (
                lambda _direction: self.state.commands.send("set", option, 0),
                False,
            )
            row.note = join_texts("\n", (row.note, msg("E: leave it behind")))
        return row

    def _create_module_row(self, option_code: int) -> Row:
        row = self._create_row(option_code)
        scenarios = self.state.setup.scenarios
        if row.id == "armada" and any(
            scenario.is_mission and scenario.entry.name == "armada" for scenario in scenarios
        ):
            self._lock_row(row, msg("On"), msg("This mission always has the escorts"))
        refusal = self._options[option_code].get_refusal(self.state.snapshot.options, 1)
        if refusal:
            self._lock_row(row.with_note(refusal), row.value, refusal)
        return row

    def _has_sides(self) -> bool:
        """Whether the crews may choose who defends. A campaign settles that itself."""
        return bool(self.state.setup.get_line("defender")) and not self.state.snapshot.campaign

    def _side_row(self) -> Row:
        snapshot = self.state.snapshot
        attacks = snapshot.options[DEFENDER] != snapshot.team
        row = self._create_row(DEFENDER).with_note(ATTACKING if attacks else DEFENDING)
        row.id, row.value_id = "our_side", "attack" if attacks else "defend"
        return row

    def get_note(self, row: Row) -> Text:
        return self.state.notifications.announcement or row.note

    def get_prompt(self, row: Row) -> "list[Line]":
        is_link = row.id in _LINK_ROWS
        action = Item("open", msg("OK: open"), keys.OK) if is_link else self.offer_setting_keys(row)
        return [BLANK, (action, Item("done", msg("BACK: done"), keys.BACK))]

    def handle_key(self, key: int) -> bool:
        row = self.get_selected_row()
        if key == keys.BACK or (key == keys.OK and row.id not in _LINK_ROWS):
            self.close()
            return True
        self._side_is_settled |= row.id == "our_side" and key in (keys.EAST, keys.WEST)
        return super().handle_key(key)

    def close(self) -> None:
        must_ask = self._has_sides() and not self._side_is_settled
        self.state.navigation.menu = (
            load_page("scenarios.dragon.subpages.WhichSide", self.state) if must_ask else None
        )

    def draw(self, canvas: Canvas) -> None:
        row, setup = self.get_selected_row(), self.state.setup
        outfit = setup.outfits[self.state.snapshot.team]
        if row.id == "class":
            _draw_gauges(canvas, outfit.boxes)
        elif row.id == "sheet" and self.state.snapshot.options[SHEET] < FIRST_RANDOM_CODE:
            draw_sheet(canvas, outfit.sheet)
        else:
            draw_chart(canvas, self.state.display_cache, setup)

    def _open_briefing(self, _direction: int) -> None:
        self.state.navigation.menu = Briefing(self.state, self)

    def _open_cards(self, _direction: int) -> None:
        self.state.navigation.menu = load_page("scenarios.dragon.subpages.Deck", self.state, self)

    def _ask_to_forget(self, _direction: int) -> None:
        text = msg("This slot's campaign goes back to mission 1, for both crews.")
        confirm_command(self.state, "confirm_start_over", msg("START OVER?"), text, "forget")
