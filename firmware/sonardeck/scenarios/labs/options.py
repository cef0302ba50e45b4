"""Which team defends."""

from ...i18n import Text, msg
from ...rules.orders import TEAMS
from ...table.option import Option
from ...table.options import CHART, get_option_value
from ..registry import find_mission, get_option_codes

(DEFENDER,) = get_option_codes("labs")
DEFENDING = msg("Hide four labs, and sink the enemy before it finds them.")
ATTACKING = msg("Find and destroy four labs. No mine, no torpedo.")


class _DefenderOption(Option):
    def get_value_label(self, value_code: int, team: int) -> Text:
        return msg("Defend") if value_code == team else msg("Attack")

    def get_setup_lines(self, options: bytearray, team: int) -> dict[str, str]:
        """Only this mission has the line, and always has it."""
        mission = find_mission(get_option_value(options, CHART))
        return (
            {self.line: self.get_value(options)} if mission and self.line in mission.lines else {}
        )


OPTIONS = (_DefenderOption(DEFENDER, "defender", msg("Our side"), TEAMS, line="defender"),)
