"""Vortex, the campaign's mission 5."""

from ...i18n import msg
from ...rules.declaration import Declaration, Mark, ScenarioVerb
from ..registry import CLUES, DISPLAY, REPORT, RULES, TACTICS

WHIRLPOOL = "w"

DECLARATION = Declaration(
    msg("Vortex"),
    parts=(RULES, CLUES, TACTICS, DISPLAY, REPORT),
    news={
        "whirlpool": msg("through the whirlpool"),
        "withdrawn": msg("the whirlpool took back our card"),
        "exposed": msg("out of shelter"),
    },
    events=("hack sector found half",),
    system=msg("hacking"),
    verbs=(
        ScenarioVerb("hack", 35, page="Hack"),
        ScenarioVerb(
            "note",
            45,
            "fact",
            "value",
            page="Note",
            pending_refusal=msg("Choose your secret half first"),
        ),
        ScenarioVerb("expose", 36, is_retired=True),
    ),
    marks=(Mark(WHIRLPOOL, msg("whirlpool"), "whirlpool", min_count=2, max_count=2),),
    briefing=(
        msg(
            "Reach the access point, or sink the enemy. Blue picks its column, "
            "and yellow its row.\n"
            "Damage the enemy, get into its sector, and hack with SCENARIO. "
            "Then race to the access "
            "point.\n"
            "One whirlpool leads to the other, once between surfacings. Nothing hurts you in one."
        )
    ),
    grid="""
...............
......#....#...
...........#...
...w....#......
...............
.#....#......#.
.#........#....
.......#.......
....#........#.
.#......#....#.
...............
......#....w...
...#...........
...#....#......
...............
""",
)
