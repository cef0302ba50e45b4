"""Sets up a game to be measured: by a console's keys, or as the hub's options."""

from sonardeck.rules.charts import MISSIONS
from sonardeck.scenarios.armada.options import ARMADA
from sonardeck.scenarios.experts.options import EXPERTS
from sonardeck.table import options
from sonardeck_sim.errors import CommandError
from sonardeck_sim.virtual.player import Player

Choices = dict[str, str]  # the id of a value, by the id of its row

BASE_GAME: Choices = {"bots": "expert", "help": "guided"}
EVERY_MISSION = {
    name: BASE_GAME
    | {"mission": name, "armada": "off" if name == "dragon-3" else "on", "experts": "5"}
    for name in MISSIONS
}
LARGE_MISSION = "dragon-7"  # the one whose opening the emulator plays

_OPTIONS = {
    "mission": options.CHART,
    "bots": options.BOTS,
    "help": options.HELP,
    "armada": ARMADA,
    "experts": EXPERTS,
}
_DRAGON_ROWS = ("mission", "class", "sheet", "armada", "experts", "our_side")


def leave_stations_to_bots(captain: Player) -> None:
    for station in ("mate", "engineer", "radio"):
        captain.set_row_value(station, "bot")


def apply_choices(player: Player, choices: Choices) -> None:
    for row, value in choices.items():
        if row in _DRAGON_ROWS:
            player.press("SCENARIO")
        try:
            player.set_row_value(row, value)
        except LookupError:
            raise CommandError(f"the lobby offers no {row}={value}: {player.text}") from None
        if row in _DRAGON_ROWS:
            player.press("BACK")
        if player.screen.id == "which_side":
            player.press("OK")


def encode_options(choices: Choices) -> bytes:
    codes = options.create_default_options()
    for row, value in choices.items():
        codes[_OPTIONS[row]] = options.list_option_values(_OPTIONS[row]).index(value)
    return bytes(codes)
