"""Each team's choice of a class and of an Engineer's sheet."""

from ...i18n import Text, msg
from ...rules.orders import TEAMS
from ...seeded_random import SeededRandom
from ...table.option import Option
from ...table.options import CAMPAIGN, CHART, PACE, get_option_value
from ...user_data import user_data
from ..registry import find_mission, get_option_codes
from . import CLASSES, FIRST_RANDOM_CODE, LAYOUTS

CLASS, SHEET = get_option_codes("boats")

CLASS_NAMES = (
    msg("Standard"),
    msg("Chateaubriand"),
    msg("Kasparov"),
    msg("Armstrong"),
    msg("Zerberus"),
)
_SHEET_NAMES = (msg("Standard"), msg("Orbit"), msg("Sprint"), msg("Zigzag"), msg("Sweep"))
SHEET_HELP = (  # by value code, up to DRAWN
    msg("The Engineer's usual sheet, shown on the panel."),
    msg("Wide loops mend it: each circuit has all four headings."),
    msg("Four moves in a line mend it, but never going west."),
    msg("Staircases mend it: two headings taken in turn."),
    msg("Lanes mend it: there and back again."),
    msg("A sheet is drawn by chance for each game."),
)


class _ClassOption(Option):
    def get_setup_lines(self, options: bytearray, team: int) -> dict[str, str]:
        mission, line = find_mission(get_option_value(options, CHART)), TEAMS[team] + "-class"
        fixed_class = mission.load_declaration().fixed_lines.get(line) if mission else None
        name = fixed_class or self.get_value(options)
        return {
            line: "" if name == CLASSES[0] else name,
            TEAMS[team] + "-boxes": user_data.get(
                f"class {name} {get_option_value(options, PACE)}"
            ),
        }


class _SheetOption(Option):
    def get_value_label(self, value_code: int, team: int) -> Text:
        return msg("Drawn") if value_code >= FIRST_RANDOM_CODE else _SHEET_NAMES[value_code]

    def get_cycle(self, options: bytearray) -> list[int]:
        return list(range(FIRST_RANDOM_CODE if options[CAMPAIGN] else FIRST_RANDOM_CODE + 1))

    def get_setup_lines(self, options: bytearray, team: int) -> dict[str, str]:
        name = self.get_value(options)
        return {
            TEAMS[team] + "-sheet": "" if name == LAYOUTS[0] else name,
            TEAMS[team] + "-panels": user_data.get("sheet " + name),
        }

    def resolve_random_lines(self, by_team: list[bytearray], rng: SeededRandom) -> dict[str, str]:
        for options in by_team:
            if options[SHEET] >= FIRST_RANDOM_CODE:
                options[SHEET] = FIRST_RANDOM_CODE + rng.randrange(FIRST_RANDOM_CODE)
        return {}


OPTIONS = (
    _ClassOption(
        CLASS, "class", msg("Class"), CLASSES, CLASS_NAMES, line="TEAM-class", is_per_team=True
    ),
    _SheetOption(SHEET, "sheet", msg("Sheet"), LAYOUTS * 2, line="TEAM-sheet", is_per_team=True),
)
