"""My Captain!, the campaign's mission 1."""

from ...i18n import msg
from ...rules.declaration import Declaration, Mark, ScenarioVerb
from ..registry import CLUES, DISPLAY, REPORT, RULES, TACTICS

DECLARATION = Declaration(
    msg("My Captain!"),
    parts=(RULES, CLUES, TACTICS, DISPLAY, REPORT),
    events=("reinforced station",),
    verbs=(
        ScenarioVerb(
            "reinforce",
            43,
            "station",
            page="Reinforce",
            offer=msg("Take crew aboard"),
            is_aimed=False,
        ),
    ),
    marks=(
        Mark("1", msg("First Mate's base"), "base-1", min_count=1, is_visited=True),
        Mark("2", msg("Engineer's base"), "base-2", min_count=1, is_visited=True),
        Mark("3", msg("Radio Operator's base"), "base-3", min_count=1, is_visited=True),
    ),
    briefing=(
        msg(
            "We sailed in a hurry. The Captain is alone, and works every station. Sink the enemy.\n"
            "The crew waits at three bases. Stop beside one and press SCENARIO. The enemy "
            "hears of it."
        )
    ),
    grid="""
...............
..#........#...
..#....1...#...
......##.......
...............
.#..........#..
.#...#...#..#..
.....#...#.....
...............
...#.......#...
...2#.....#3...
...............
.#.....#.....#.
.......#.......
...............
""",
)
