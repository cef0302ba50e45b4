"""Blackout, the campaign's mission 6."""

from ...i18n import msg
from ...rules.declaration import Declaration, Mark
from ..registry import DISPLAY, RULES, TACTICS

ZONES = "rgy"  # by colour

DECLARATION = Declaration(
    msg("Blackout"),
    parts=(RULES, TACTICS, DISPLAY),
    news={"strained": msg("reactor strained by this zone")},
    marks=(
        Mark("r", msg("red zone"), "zone-red"),
        Mark("g", msg("green zone"), "zone-green"),
        Mark("y", msg("yellow zone"), "zone-yellow"),
    ),
    briefing=(
        msg(
            "Sink the enemy. Down here the red, green and yellow waters strain the boat.\n"
            "A system used in water of its own colour works, but costs a symbol "
            "outside the circuits."
        )
    ),
    grid="""
...............
.rrr..#...ggg..
.rrrr.#..gggg..
.rr#r....g#gg..
..rrr.yy..ggg..
......yyy....#.
.#...yy#yy.....
.#ggg.yyy.rrr..
.gggg..y..rrrr.
.gg#g.....r#rr.
..ggg..#..rrr..
.......#.......
..yyy....#.yyy.
..yyy.rr...yyy.
......rr.......
""",
)
