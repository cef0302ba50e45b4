"""Armada, a module for any chart, and the campaign's mission 2."""

from ...i18n import msg
from ...rules.declaration import Declaration, ScenarioVerb
from ...rules.sheets import MINE, TORPEDO
from ..registry import CLUES, DISPLAY, REPORT, RULES, TACTICS

HELICOPTER, CRUISER = 0, 1
UNITS = ("helicopter", "cruiser")
UNIT_NAMES = (msg("helicopter"), msg("cruiser"))

DECLARATION = Declaration(
    msg("Armada"),
    parts=(RULES, CLUES, TACTICS, DISPLAY, REPORT),
    news={"launch": msg("helicopter fires")},
    events=("steered unit", "sown cell", "spotted unit", "sunk unit"),
    verbs=(
        ScenarioVerb(
            "helicopter",
            19,
            "cell",
            page="PlaceHelicopter",
            pending_refusal=msg("Place the helicopter first"),
        ),
        ScenarioVerb(
            "cruiser",
            20,
            "cell",
            page="PlaceCruiser",
            pending_refusal=msg("Place the cruiser first"),
        ),
        ScenarioVerb(
            "launch", 21, "cell", page="Launch", offer=msg("Helicopter: fire"), system=TORPEDO
        ),
        ScenarioVerb("sow", 22, "cell", page="Sow", offer=msg("Cruiser: mine"), system=MINE),
        ScenarioVerb(
            "steer",
            42,
            "unit",
            "heading",
            page="Steer",
            offer=msg("Move the escorts"),
            is_aimed=False,
            words={"unit": UNITS},
        ),
    ),
    briefing=(
        msg(
            "Sink the enemy. We bring a helicopter for torpedoes and a cruiser for mines.\n"
            "SCENARIO commands them. Each box of its gauge moves one of them a cell.\n"
            "Drones find them, sonar does not. A blast on or beside one is the end of it."
        )
    ),
    grid="""
...............
...............
...#.......##..
...............
.......#.......
...............
.#.............
.#........#....
..........#....
....#..........
...............
.............#.
..##....#......
...............
...............
""",
)
