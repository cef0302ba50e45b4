"""Plays a whole table by keys, and prints the record. Arguments: consoles a team, pace, chart."""

import sys

from sonardeck.scenarios.registry import get_mission_titles
from tests.support.dragon import set_dragon_options
from tests.support.tables import SeatedTable


def play_game(blue, yellow, pace, chart):
    seated = SeatedTable(int(blue), int(yellow), seed=11, start_ms=(1 << 30) - 9000)
    seated.set_options({"pace": pace, "bots": "hard"})
    if chart == "campaign":
        set_dragon_options(seated.all[0], campaign="slot 1")
    elif chart in get_mission_titles():
        modules = {"experts": "5", "sheet": "drawn"}
        if chart not in ("dragon-2", "dragon-3"):  # one always has the escorts, and the other never
            modules["armada"] = "on"
        set_dragon_options(seated.all[0], mission=chart, **modules)
    else:
        seated.set_options({"chart": chart})
    seated.play_to_end()
    return seated


if __name__ == "__main__":
    seated = play_game(*sys.argv[1:])
    print(seated.read_record() + "\n".join(player.text for player in seated.all))
