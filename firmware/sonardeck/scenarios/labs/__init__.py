"""Lab Work, the campaign's mission 3."""

from ...i18n import msg
from ...rules.declaration import Declaration, Mark, ScenarioVerb
from ...rules.sheets import DRONE
from ...rules.verbs import DETECTOR
from ..registry import CLUES, DISPLAY, REPORT, RULES, TACTICS

SITE = "b"
LAB_COUNT = 4
DEFENDERS_BRIEFING = msg(
    "We defend. Hide our labs on four of the six marked islands.\n"
    "The enemy cannot hurt us, but wins with the fourth lab. Sink it first."
)

DECLARATION = Declaration(
    msg("Lab Work"),
    parts=(RULES, CLUES, TACTICS, DISPLAY, REPORT),
    events=("goliath cell hit", "survey sector found", "forfeit cell"),
    system=msg("Goliath"),
    verbs=(
        ScenarioVerb("goliath", 24, "cell", page="Goliath"),
        ScenarioVerb(
            "survey",
            31,
            "sector",
            station=DETECTOR,
            page="Survey",
            offer=msg("Drone: find labs"),
            system=DRONE,
        ),
        ScenarioVerb(
            "base", 23, "cell", page="HideLab", pending_refusal=msg("Hide the labs first")
        ),
    ),
    marks=(Mark(SITE, msg("site for a lab"), "site", min_count=LAB_COUNT),),
    briefing=(
        msg(
            "We attack. Four of the six marked islands hide a lab. Destroy all "
            "four, and stay afloat.\n"
            "We have no mine or torpedo. SCENARIO fires a Goliath up to 4 "
            "steps, over islands too.\n"
            "It needs a direct hit. SCENARIO can also send a drone to look for labs."
        )
    ),
    grid="""
...............
.#...........#.
...............
....b.....b....
....#.....#....
...##.....##...
...##.....##...
..##.......##..
..##.......##..
..#b.......b#..
...#########...
...b##...##b...
...............
.......#.......
...............
""",
)
