"""The Engineer's lesson."""

from ...i18n import msg
from ...rules.sheets import TORPEDO
from .practice import Practice
from .script import FAREWELL, GLANCE_MS, LOOK_MS, Task, introduce, teach_securing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .script import Script


def _teach_breakdowns(practice: Practice) -> "Script":
    practice.start_game("H5")
    yield introduce(
        msg(
            "You are the Engineer. Each bright pair of lights is a part of our boat."
            "\nEach move breaks a part in its heading's column: W, N, S or E. You choose which."
        )
    )
    practice.play_order("blue move W")
    yield Task(msg("We went W. Pick any part, and press OK"), "mark")
    yield GLANCE_MS
    yield msg("A crossed part is a faint dot. Be quick each time: the boat waits for you.")


def _teach_colours(practice: Practice) -> "Script":
    practice.start_game("H5")
    practice.snapshot.requested_system = TORPEDO
    yield msg(
        "One crossed red part stops mine and torpedo. Green stops drone and sonar, yellow silence."
        "\nThe Captain wants a torpedo, so red says KEEP IT. Keep every red part whole."
    )
    practice.play_order("blue move W")
    spared = ["mark W" + number for number in "23456"]
    yield Task(
        msg("Cross a part that is not red"), *spared, hint=msg("Press S until it is not red")
    )
    yield GLANCE_MS


def _teach_circuits(practice: Practice) -> "Script":
    practice.start_game("H5")
    practice.cross_symbols("W1 W2 W3")
    yield msg(
        "The dot right of a part is its circuit. Cross all 4 parts of one, and it mends itself."
        "\nGrey has 3 crossed, under W. Its last is under E, so you ask the Captain to go east."
    )
    practice.play_order("blue move E")
    yield Task(
        msg("Cross the last part of the grey circuit"), "mark E3", hint=msg("Pick E3, then OK")
    )
    yield LOOK_MS


def _teach_damage(practice: Practice) -> "Script":
    practice.start_game("H5")
    practice.cross_symbols("W1 W2 W3 W4 W5")
    yield msg(
        "Purple is radiation, and stops nothing. But all 6 purple, or a whole column, do 1 damage."
        "\nW has one part left. Warn your Captain in time! This one would not listen."
    )
    practice.play_order("blue move W")
    yield Task(msg("There is no choice. Press OK"), "mark")
    yield LOOK_MS
    yield msg("That hurt, though it mended every part. There is a better way.")


def _teach_surfacing(practice: Practice) -> "Script":
    practice.start_game("H5")
    practice.cross_symbols("W1 W4 W5 N1 N4 N6 S1 S4 S5 E4 E5")
    yield msg("When too much is broken, ask the Captain to surface. That mends every part.")
    practice.play_order("blue surface")
    yield from teach_securing(practice)
    yield FAREWELL


CHAPTERS = (
    (msg("BREAKDOWNS"), _teach_breakdowns),
    (msg("COLOURS"), _teach_colours),
    (msg("CIRCUITS"), _teach_circuits),
    (msg("DAMAGE"), _teach_damage),
    (msg("SURFACING"), _teach_surfacing),
)
