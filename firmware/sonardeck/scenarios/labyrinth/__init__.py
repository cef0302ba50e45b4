"""Labyrinth, the side mission on Juliet. The chart is the printed one."""

from ...i18n import msg
from ...rules.declaration import Declaration
from ..registry import RULES

DECLARATION = Declaration(
    msg("Labyrinth"),
    parts=(RULES,),
    briefing=(msg("Sink the enemy. Both boats come damaged, and no circuit repairs itself here.")),
    fixed_lines={
        "blue-class": "chateaubriand",
        "yellow-class": "chateaubriand",
        "blue-system": "kraken",
        "yellow-system": "ulysses",
    },
    grid="""
.#..##......#..
.......#.##....
...#.#......###
##...#.#..#....
...#...##.#.#..
..#..#........#
#...##..#.#...#
..#.........#..
..#...#.##.....
#...#....#.#.#.
#.#....#...#...
..#..#......#..
#.....#.###.#.#
..#.#..........
....#...##...#.
""",
)
