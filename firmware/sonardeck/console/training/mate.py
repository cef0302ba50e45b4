"""The First Mate's lesson."""

from ...i18n import msg
from ...rules.orders import YELLOW
from ...rules.sheets import DRONE, SONAR, TORPEDO
from .practice import Practice
from .script import FAREWELL, GLANCE_MS, LOOK_MS, Task, introduce, teach_securing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .script import Script


def _teach_charging(practice: Practice) -> "Script":
    practice.start_game("D5", "", "J6")
    yield introduce(
        msg(
            "You are the First Mate. Each bar is a system's gauge, laid out as your keys are."
            "\nRed are weapons, green find the enemy, yellow hides us. Each move charges one step."
        )
    )
    practice.play_order("blue move E")
    yield Task(msg("We have moved. Press TORPEDO to charge it"), "charge torpedo")
    while not practice.view.is_full(TORPEDO):
        yield GLANCE_MS // 2
        practice.play_order("blue move E")
        yield Task(msg("Again! The boat waits until you do"), "charge torpedo")
    yield GLANCE_MS
    yield msg("A white dot marks a full gauge. Call it out, for now the Captain can use it.")
    practice.play_order("blue torpedo J6")
    yield LOOK_MS


def _teach_drone(practice: Practice) -> "Script":
    practice.start_game("D5", "EE", "L3")
    practice.fill_gauge(DRONE, 1)
    practice.snapshot.requested_system = DRONE
    yield msg("A blinking dot is the Captain's wish. Talk, and charge what the crew needs next.")
    practice.play_order("blue move E")
    yield Task(msg("Charge the gauge that is asked for"), "charge drone", hint=msg("Press DRONE"))
    yield GLANCE_MS
    yield msg(
        "You call the drone yourself. It asks if they are in one sector, and they cannot lie."
    )
    yield Task(msg("Press DRONE, pick any sector, then OK"), "drone")
    yield LOOK_MS


def _teach_sonar(practice: Practice) -> "Script":
    practice.start_game("D5", "EEE", "L3")
    practice.fill_gauge(SONAR)
    yield msg("The sonar is yours too. STOP halts both boats while you think, and so does aiming.")
    yield Task(msg("Press STOP"), "stop")
    yield Task(msg("Press SONAR, then OK"), "sonar")
    yield GLANCE_MS
    practice.play_order("yellow answer row 3 column B")
    yield LOOK_MS
    yield msg("Row 3 or column B: one is true and one a lie. Tell your Radio Operator.")


def _teach_damage(practice: Practice) -> "Script":
    practice.start_game("D5", "EEE", "J6")
    practice.fill_gauge(TORPEDO, team=YELLOW)
    practice.play_order("yellow torpedo G5")
    yield LOOK_MS
    yield msg("We are hit! The four blocks below count our damage. Keep the Captain told.")


def _teach_surfacing(practice: Practice) -> "Script":
    practice.start_game("D5", "EEE")
    practice.play_order("blue surface")
    yield msg(
        "The Captain has surfaced, to wipe our route and mend the engines. Gauges stay charged."
    )
    yield from teach_securing(practice)
    yield FAREWELL


CHAPTERS = (
    (msg("CHARGING"), _teach_charging),
    (msg("DRONE"), _teach_drone),
    (msg("SONAR"), _teach_sonar),
    (msg("DAMAGE"), _teach_damage),
    (msg("SURFACING"), _teach_surfacing),
)
