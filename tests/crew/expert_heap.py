"""Run on MicroPython by test_levels.py. Prints whether a hub holds the expert's code."""

import gc
import sys

from sonardeck.hub.bots import BotCrew
from sonardeck.hub.crews import Crew
from sonardeck.hub.match import Match
from sonardeck.rules import Setup
from sonardeck.seeded_random import SeededRandom
from sonardeck.table.options import BOTS, list_option_values


def measure_live_bytes():
    gc.collect()
    return gc.mem_alloc()


def measure_match_bytes(level):
    crews = [Crew(team) for team in range(2)]
    for crew in crews:
        crew.options[BOTS] = list_option_values(BOTS).index(level)
    match = Match(Setup(), crews, print)
    match.add_bots(BotCrew, SeededRandom(1))
    match.on_seats_changed()
    return measure_live_bytes()


for level in ("hard", "expert", "hard"):
    print(measure_match_bytes(level), len([name for name in sys.modules if "crew.expert" in name]))
