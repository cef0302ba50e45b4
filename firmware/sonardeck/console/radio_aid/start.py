"""The aid's first page: go on with the saved game, or choose a chart for a new one."""

from ... import keys
from ...damaged_files import quarantine_file
from ...i18n import Text, msg
from ...loading import import_temporarily
from ...rules.chart import Chart
from ...rules.charts import get_chart_label
from ...rules.setup import SPECIAL_SYSTEMS, has_own_system
from ...scenarios.registry import EXPANSION
from ...table.options import CHART, RULES, get_option, list_option_values
from ...user_data import user_data
from ..file_saver import NOT_SAVED
from ..state import ConsoleState
from ..ui.canvas import Canvas
from ..ui.content import Item, Row
from ..ui.drawing import draw_chart
from ..ui.hints import offer_change, offer_choose, offer_select
from ..ui.page import ListPage
from .aid import Aid, close_if_game_is_running
from .call_log import FILE, SWAPPED, CallLog, UnreadableLogError, load_log
from .listening import Listening

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..ui.content import Line


class AidMenu(ListPage):
    screen_id = "aid_menu"
    explanation = msg(
        "For a game with the cardboard sheets. You enter what the enemy calls, and the chart "
        "shows where it may be.\n"
        "N and S pick a row, and E and W change it. A new game wipes the saved calls.\n"
        "A mission's chart brings its own rules. Add any module or special system that you "
        "play with."
    )

    def __init__(self, state: ConsoleState, listening: Listening | None = None) -> None:
        """`listening` is the page of the game under way, if the menu was opened from there."""
        super().__init__(state)
        self._listening = listening
        self._modules = import_temporarily(EXPANSION + ".aid_options")
        self._saved_log = listening.aid.log if listening else None
        self._is_log_unreadable = self._is_confirming = False
        try:
            self._saved_log = self._saved_log or load_log(state.settings.store)
        except UnreadableLogError:
            self._is_log_unreadable = True
            state.notifications.show_error(
                msg("The saved calls are damaged, or from newer firmware")
            )
        last = self._saved_log or CallLog(_load_chart("alpha"), {})
        self._new_log = CallLog(last.chart, last.lines)
        self._takes_systems = not has_own_system(last.chart)

    @property
    def _has_calls(self) -> bool:
        return bool(self._saved_log and self._saved_log.packed)

    @property
    def _new_game_row(self) -> int:
        return 1 if self._has_calls else 0

    def get_title(self) -> Text:
        return msg("RADIO AID")

    def get_rows(self) -> list[Row]:
        chart, rules = self._new_log.chart.name, self._new_log.setup.rules
        rules_label = get_option(RULES).get_value_label(list_option_values(RULES).index(rules), 0)
        rows = [
            Row(
                "new_game",
                msg("New game"),
                self._begin,
                msg("sure?") if self._is_confirming else "",
            ),
            Row("chart", msg("Chart"), self._change_chart, get_chart_label(chart)).with_value_id(
                chart
            ),
            Row("rules", msg("Rules"), self._change_rules, rules_label).with_value_id(rules),
        ]
        for row_id, label, line, value in self._modules.list_switches(chart):
            rows.append(self._make_row(row_id, label, line, ("", value)))
        if self._takes_systems:
            systems = ("",) + SPECIAL_SYSTEMS[1:]
            rows.append(self._make_row("our_system", msg("Our system"), "blue-system", systems))
            rows.append(
                self._make_row("their_system", msg("Their system"), "yellow-system", systems)
            )
        if self._saved_log and self._has_calls:
            rows.insert(
                0,
                Row(
                    "resume",
                    msg("Go on"),
                    self._resume_game,
                    get_chart_label(self._saved_log.chart.name),
                ),
            )
        return rows

    def get_prompt(self, row: Row) -> "list[Line]":
        if self._is_confirming:
            confirm = Item("confirm", msg("OK: wipe saved calls"), keys.OK)
            return [confirm, Item("cancel", msg("BACK: keep them"), keys.BACK)]
        leave = Item("close", msg("BACK: leave"), keys.BACK)
        if self._is_on_a_setting():
            return [
                (offer_select(), offer_change()),
                (Item("confirm", msg("OK: begin"), keys.OK), leave),
            ]
        return [(offer_select(), offer_choose()), leave]

    def handle_key(self, key: int) -> bool:
        if self._is_confirming and key != keys.OK:
            self._is_confirming = False
        elif key == keys.OK and self._is_on_a_setting():
            self.selected_index = self._new_game_row
            self._begin(1)
        elif key == keys.MENU:
            self.state.navigation.menu = self._listening
        elif key not in (keys.EAST, keys.WEST) or self._is_on_a_setting():
            super().handle_key(key)
        return True

    def advance_animation(self) -> bool:
        return close_if_game_is_running(self.state)

    def draw(self, canvas: Canvas) -> None:
        is_going_on = self._has_calls and self.selected_index == 0
        draw_chart(
            canvas,
            self.state.display_cache,
            (self._saved_log if self._saved_log and is_going_on else self._new_log).setup,
        )

    def _is_on_a_setting(self) -> bool:
        return self.selected_index > self._new_game_row

    def _change_chart(self, direction: int) -> None:
        chart = _load_chart(
            _get_next_value(list_option_values(CHART), self._new_log.chart.name, direction)
        )
        self._takes_systems = not has_own_system(chart)
        lines = dict(self._new_log.lines)
        lines[SWAPPED] = ""
        if not self._takes_systems:
            lines["blue-system"] = lines["yellow-system"] = ""
        self._modules.clear_fixed_switches(chart.name, lines)
        self._new_log = CallLog(chart, lines)

    def _change_rules(self, direction: int) -> None:
        self._set_line(
            "rules",
            _get_next_value(list_option_values(RULES), self._new_log.setup.rules, direction),
        )

    def _make_row(self, row_id: str, label: Text, line: str, values: "Sequence[str]") -> Row:
        """Return a row that steps a set-up line through `values`, of which "" is off."""
        value = self._new_log.lines.get(line, "")
        text = msg("Off") if not value else value.upper() if len(values) > 2 else msg("On")
        row = Row(
            row_id,
            label,
            lambda direction: self._set_line(line, _get_next_value(values, value, direction)),
            text,
        )
        return row.with_value_id("off" if not value else value if len(values) > 2 else "on")

    def _set_line(self, line: str, value: str) -> None:
        lines = dict(self._new_log.lines)
        lines[line] = value
        self._modules.add_owner_lines(lines)
        self._new_log = CallLog(self._new_log.chart, lines)

    def _resume_game(self, _direction: int) -> None:
        assert self._saved_log
        self.state.navigation.menu = self._listening or Listening(Aid(self.state, self._saved_log))

    def _begin(self, _direction: int) -> None:
        if self._has_calls and not self._is_confirming:
            self._is_confirming = True
            return
        try:
            if self._is_log_unreadable:
                quarantine_file(self.state.settings.store, FILE)
        except OSError:
            self.state.notifications.show_error(NOT_SAVED)
            return
        aid = Aid(self.state, self._new_log)
        self.state.navigation.menu = Listening(aid)
        aid.save()


def _get_next_value(names: "Sequence[str]", name: str, direction: int) -> str:
    return names[(names.index(name) + direction) % len(names) if name in names else 0]


def _load_chart(name: str) -> Chart:
    return Chart.from_line(name, user_data.get("chart " + name))
