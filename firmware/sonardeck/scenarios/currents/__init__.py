"""Currents, the side mission on Kilo. The chart is the printed one."""

from ...i18n import msg
from ...rules.declaration import Declaration, Mark
from ..registry import CLUES, DISPLAY, RULES, TACTICS

CURRENTS = "^>v<"  # by heading

DECLARATION = Declaration(
    msg("Currents"),
    parts=(RULES, CLUES, TACTICS, DISPLAY),
    events=("carried heading",),
    marks=[Mark(arrow, msg("current"), "current-" + side) for arrow, side in zip(CURRENTS, "nesw")],
    briefing=(
        msg(
            "Sink the enemy. A move onto a current carries us a cell on, towards its lighter "
            "end. Nobody hears that."
        )
    ),
    fixed_lines={
        "blue-class": "kasparov",
        "yellow-class": "kasparov",
        "blue-system": "asgard",
        "yellow-system": "kaos",
    },
    grid="""
.v.............
.v.##......#.^.
.v........#..^.
.v...........^.
.v.<<<##.<<<<^.
.v.......#...^.
....#.....#..#.
.#..#........#.
.#....#........
.v....#...#..^.
.v>>>>>.#>>>.^.
.v..#........^.
.v...#.....##^.
.v#..........^.
.......##....^.
""",
)
