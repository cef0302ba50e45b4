"""E.M.P., the campaign's mission 4."""

from ...i18n import msg
from ...rules.declaration import Declaration, Mark, ScenarioVerb
from ..registry import CLUES, DISPLAY, REPORT, RULES, TACTICS

AREA = "?"

DECLARATION = Declaration(
    msg("E.M.P."),
    parts=(RULES, CLUES, TACTICS, DISPLAY, REPORT),
    news={"drained": msg("gauges drained")},
    events=("emp sector damage",),
    system=msg("E.M.P."),
    verbs=(
        ScenarioVerb("emp", 32, "sector", page="Pulse"),
        ScenarioVerb(
            "drain",
            44,
            "colour",
            page="Drain",
            pending_refusal=msg("Choose the gauges to lose first"),
        ),
    ),
    marks=(Mark(AREA, msg("E.M.P. area"), "zone", min_count=1),),
    briefing=(
        msg(
            "Sink the enemy. Generators cover the marked water. SCENARIO fires "
            "them in one sector.\n"
            "Any boat on marked water there takes 1 damage, and loses its red or its green gauges."
        )
    ),
    grid="""
...............
.#.....?.....#.
...???.?.???...
..??#?????#??..
..???..?..???..
...?...#...?...
...?..???..?...
.???#?????#???.
...?..???..?...
...?...#...?...
..???..?..???..
..??#?????#??..
...???.?.???...
.#.....?.....#.
...............
""",
)
