"""A stored campaign, and helpers that play its missions."""

from sonardeck.rules import BLUE, YELLOW
from sonardeck.rules.cells import format_cell
from sonardeck.scenarios.experts.rules import Hand
from tests.support.dragon import select_cells

_DETONATE_MINE = "MINE MINE OK OK"

STORED_CAMPAIGN = """\
Sonardeck campaign, format 1
winners: blue yellow
offer: india
classes: zerberus standard
sheets: standard sweep
advantages: none none
blue: long-shot bypass reroute
yellow: deep-run wide-scan
pile: dead-reckoning overcharge damage-control spare-part smooth-running golden-ears
discards: hydrophone
"""


def prepare_dive(player, start):
    """Make whatever choices come before the dive."""
    while "Where do we start?" not in player.text:
        assert "OK: " in player.lines[-1]
        player.press("SCENARIO" if "not a target" in player.text else "OK")
    select_cells(player, start)


def play_mission(seated, loser, draw=False):
    """Play a mission that `loser` loses by detonating a mine beside itself."""
    seated.begin_without_briefing()
    sea = [cell for cell in range(12) if seated.game.setup.chart.grid[cell] == "."]
    start_cell = next(cell for cell in sea[1:] if cell + 1 in sea)
    for player in seated.all:
        prepare_dive(
            player, format_cell(start_cell if draw or player is seated.all[loser] else 14 * 16 + 14)
        )
    game = seated.game
    setup, hands = game.setup, [list(boat.state(Hand).cards) for boat in game.boats]
    for team in (BLUE, YELLOW) if draw else (loser,):
        game.public.damage[team] = 3
    game.boats[loser].mines.append(start_cell + 1)
    seated.fill_gauge(seated.all[loser], "sonar")
    seated.all[loser].press(_DETONATE_MINE)
    assert game.winner is not None
    seated.us.press("OK")
    for player in seated.all:
        assert player.select_row("campaign").startswith("Slot")
        player.press("BACK")
    return setup, hands


def read_campaign(seated, slot=2):
    lines = seated.table.store.read(f"campaign-{slot}").decode().splitlines()[1:]
    return {line.split(":")[0]: line.split()[1:] for line in lines}
