"""Shallows, the side mission on India. The chart is the printed one, with ports of our own."""

from ...i18n import msg
from ...rules.declaration import Declaration, Mark
from ..registry import CLUES, DISPLAY, REPORT, RULES, TACTICS

PORT, SHALLOWS = "p", "?"

DECLARATION = Declaration(
    msg("Shallows"),
    parts=(RULES, CLUES, TACTICS, DISPLAY, REPORT),
    events=("port cell",),
    marks=(
        Mark(SHALLOWS, msg("shallows"), "zone"),
        Mark(PORT, msg("port"), "port", min_count=1, is_visited=True),
    ),
    briefing=(
        msg(
            "Be the first to end a move beside each of the three ports, or sink the enemy.\n"
            "Silence cannot enter the shallows."
        )
    ),
    fixed_lines={
        "blue-class": "armstrong",
        "yellow-class": "armstrong",
        "blue-system": "kraken",
        "yellow-system": "asgard",
    },
    grid="""
...............
......?......?.
..?...#...??p..
..?...#...??...
.?...?...?#?...
...?.#???...??.
.???..p......#.
..?....?.....#.
...?.........?.
...?.........??
..?#?.???......
.??#?...?.##...
...??.p#???....
..........??...
...............
""",
)
