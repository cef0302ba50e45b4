"""Volcano, the campaign's mission 7."""

from ...i18n import msg
from ...rules.declaration import Declaration, ScenarioVerb
from ..registry import CLUES, DISPLAY, REPORT, RULES, TACTICS

DECLARATION = Declaration(
    msg("Volcano"),
    parts=(RULES, CLUES, TACTICS, DISPLAY, REPORT),
    news={"crushed": msg("no way off the island"), "evaded": msg("off the island")},
    events=("split areas",),
    system=msg("island"),
    verbs=(
        ScenarioVerb("island", 25, "cell", page="RaiseIsland"),
        ScenarioVerb(
            "evade", 46, "heading", page="Evade", pending_refusal=msg("Get off the island first")
        ),
    ),
    briefing=(
        msg(
            "The sea floor is rising. Each box of the scenario gauge raises an island anywhere.\n"
            "Under a boat it does 1 damage. Under a mine it sets that off.\n"
            "Sink the enemy, or cut the sea in two and be in the larger part. Islands count."
        )
    ),
    grid="""
......#........
...............
..#.......#....
...........#...
#...#..........
.......#.......
......###....#.
...............
.#.....#......#
...............
....#......#...
...#...........
.........#..#..
...............
........#......
""",
)
