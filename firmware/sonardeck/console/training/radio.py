"""The Radio Operator's lesson."""

from ...i18n import msg
from ...rules.chart import SECTOR
from ...rules.orders import YELLOW
from ...rules.sheets import DRONE, SILENCE, TORPEDO
from .practice import Practice
from .script import FAREWELL, GLANCE_MS, LOOK_MS, Task, introduce, teach_securing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .script import Script

_COURSE = "NWWNEE"  # from C11. It fits in one place only that ends in the sector below
_WEST_SECTOR = 3


def _teach_listening(practice: Practice) -> "Script":
    practice.start_game("E5", "", "C11")
    yield introduce(
        msg("You are the Radio Operator: you find the enemy. Each heading is drawn for you.")
    )
    for heading in _COURSE:
        practice.play_order("yellow move " + heading)
        yield GLANCE_MS * 2 // 3
    yield msg(
        "Orange is their route, and white its latest point. You know its shape, not its place."
        "\nNo boat crosses green land. Where the route would, it blinks red."
    )
    yield Task(msg("Slide the route with N, S, E or W"), "slide", "place")
    yield GLANCE_MS


def _teach_pinning(practice: Practice) -> "Script":
    practice.fill_gauge(DRONE)
    practice.play_order(f"blue drone {_WEST_SECTOR + 1}")
    practice.snapshot.suspects = practice.view.setup.chart.get_fact_cells(SECTOR, _WEST_SECTOR)
    yield msg(
        "Our drone finds them in sector 4, lit purple. So the white point must lie in there."
        "\nSlide it there, until the top line says that it fits. Then OK pins it for the Captain."
    )
    yield Task(
        msg("Make it fit with white in purple. OK"),
        "pin C9",
        hint=msg("Slide it to C9, and press OK"),
    )
    practice.snapshot.suspects = 0
    yield GLANCE_MS
    yield msg("Found! The Captain sees your pink pin, and it follows each move they make.")
    for _ in range(2):
        practice.play_order("yellow move N")
        yield GLANCE_MS * 2 // 3
    practice.view.boat.moved_since_system = True
    practice.fill_gauge(TORPEDO)
    practice.play_order("blue torpedo C7")
    yield LOOK_MS


def _teach_silence(practice: Practice) -> "Script":
    practice.fill_gauge(SILENCE, team=YELLOW)
    practice.play_order("yellow silence N 1")
    yield msg(
        "They run silent, and we hear no heading. The old leg fades, and a new one begins."
        "\nIt must start 0 to 4 cells from the old one's end, in a straight line."
    )
    for heading in "EEEE":
        practice.play_order("yellow move " + heading)
        yield GLANCE_MS // 2
    hint = msg("Slide it to G6, and press OK")
    yield Task(msg("Slide it to where it can be, then OK"), "pin G4", "pin G5", "pin G6", hint=hint)
    yield GLANCE_MS
    yield msg(
        "It may be so. Each heading, drone and sonar narrows it down. SURFACE wipes your plot."
    )


def _teach_surfacing(practice: Practice) -> "Script":
    practice.play_order("blue surface")
    yield msg("Our Captain has surfaced, to wipe our route and mend the engines. Keep listening!")
    yield from teach_securing(practice)
    yield FAREWELL


CHAPTERS = (
    (msg("LISTENING"), _teach_listening),
    (msg("PINNING"), _teach_pinning),
    (msg("SILENCE"), _teach_silence),
    (msg("SURFACING"), _teach_surfacing),
)
