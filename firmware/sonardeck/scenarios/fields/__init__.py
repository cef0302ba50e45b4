"""Fields, the side mission on Hotel. The chart is the printed one."""

from ...i18n import msg
from ...rules.declaration import Declaration, Mark
from ..registry import CLUES, DISPLAY, RULES, TACTICS

FIELD = "?"

DECLARATION = Declaration(
    msg("Fields"),
    parts=(RULES, CLUES, TACTICS, DISPLAY),
    news={"field": msg("charging at a field")},
    marks=(Mark(FIELD, msg("field"), "field"),),
    briefing=(
        msg(
            "Sink the enemy. A move that ends on or beside a field earns two boxes, and is heard.\n"
            "Each gauge has two banks, so a system can be charged twice over."
        )
    ),
    fixed_lines={
        "blue-class": "zerberus",
        "yellow-class": "zerberus",
        "blue-system": "minos",
        "yellow-system": "trident",
    },
    grid="""
...............
?#.............
......#........
......#........
..........#....
.#.............
.#.............
.......?.....#.
...............
...............
......#........
..#....#.....#.
.............#?
...............
...............
""",
)
