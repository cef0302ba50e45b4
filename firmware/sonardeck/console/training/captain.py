"""The Captain's lesson."""

from ...i18n import join_texts, msg
from ...rules.cells import around, reverse_heading
from ...rules.chart import COLUMN, ROW, SECTOR
from ...rules.legality import list_open_headings
from ...rules.orders import YELLOW
from ...rules.sheets import DRONE, MINE, PANELS, SILENCE, SONAR, TORPEDO
from ..ui.hints import get_key_name
from .practice import Practice, parse_cell
from .script import FAREWELL, GLANCE_MS, LOOK_MS, Task, introduce, teach_securing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .script import Script


def _teach_steering(practice: Practice) -> "Script":
    practice.start_game()
    yield introduce(
        msg("You are the Captain: you steer and fire. This is the chart, and green is land.")
    )
    yield Task(msg("Pick any sea cell, and press OK"), "start")
    for text in (msg("The white dot is you. Steer as listed below"), msg("Steer once more")):
        if list_open_headings(practice.view):
            yield Task(text, "move")
    back = reverse_heading(practice.view.boat.heading)
    text = msg("Now try to turn back: press {key}", key=get_key_name(back))
    yield Task(text, "no move " + PANELS[back])
    yield GLANCE_MS
    yield msg("You may never cross your own blue route. Keep room to sail!")


def _teach_turns(practice: Practice) -> "Script":
    practice.start_game("E5", "", "J6", pace="turns")
    yield msg("A first game goes in turns. A turn is one move, then a system if you like, then OK.")
    yield Task(msg("Our turn. Steer any way"), "move")
    yield Task(msg("Now OK ends the turn"), "end")
    yield GLANCE_MS
    practice.play_order("yellow move S")
    practice.play_order("yellow end")
    yield LOOK_MS
    yield msg(
        "We heard their heading, and it is our turn again. In real time, nobody waits for turns."
    )


def _teach_drone(practice: Practice) -> "Script":
    practice.start_game("D5", "EE", "J6")
    chart, snapshot = practice.view.setup.chart, practice.snapshot
    practice.fill_gauge(DRONE, 1)
    snapshot.suspects = chart.sea
    yield msg("After each move your Mate charges a system, and your Engineer breaks a part.")
    yield Task(msg("Press DRONE to ask the Mate for one"), "wish drone")
    yield LOOK_MS
    yield Task(msg("Steer E to charge it"), "move E")
    yield GLANCE_MS
    yield msg(
        "Purple is where they may be. A drone asks if they are in one sector. They cannot lie."
    )
    yield Task(msg("Press DRONE, pick any sector, then OK"), "drone")
    sector, found = snapshot.news[-1].args
    inside = chart.get_fact_cells(SECTOR, sector)
    snapshot.suspects &= inside if found else ~inside
    yield LOOK_MS


def _teach_sonar(practice: Practice) -> "Script":
    practice.start_game("D5", "EEE", "J6")
    chart, snapshot = practice.view.setup.chart, practice.snapshot
    practice.fill_gauge(SONAR)
    snapshot.suspects = chart.sea
    yield msg(
        "A sonar makes them give two facts about where they are. One is true, and one is a lie."
    )
    yield Task(msg("Press SONAR, then OK"), "sonar")
    yield GLANCE_MS
    practice.play_order("yellow answer row 6 column B")
    snapshot.suspects &= chart.get_fact_cells(ROW, 5) ^ chart.get_fact_cells(COLUMN, 1)
    yield LOOK_MS
    yield msg("So they are in row 6 or column B. A human Mate would call drone and sonar for you.")
    practice.fill_gauge(SONAR, team=YELLOW)
    practice.play_order("yellow sonar")
    yield msg(
        "Their sonar! Tell one truth and one lie about where you are. The console offers both."
    )
    yield Task(msg("Change them if you like, then press OK"), "answer")
    yield GLANCE_MS


def _teach_torpedo(practice: Practice) -> "Script":
    practice.start_game("D5", "EEE", "J6")
    practice.fill_gauge(TORPEDO)
    practice.snapshot.pin = parse_cell("J6")
    practice.snapshot.suspects = around(1 << practice.snapshot.pin)
    yield msg(
        "Pink is your Radio Operator's guess. In real time, STOP halts both boats while you aim."
    )
    yield Task(msg("Press STOP"), "stop")
    yield Task(msg("Press TORPEDO, then OK to fire at J6"), "torpedo J6")
    yield LOOK_MS
    yield msg(
        "A direct hit does 2 damage, and a cell away 1, even to you. Torpedoes reach 4 cells."
    )


def _teach_engines(practice: Practice) -> "Script":
    practice.start_game("H5")
    practice.cross_symbols("W1 W2 W3 W4 W5")
    yield msg(
        "Each heading breaks parts of its own, and its last part costs 1 damage. "
        "We have gone west too often."
    )
    hint = msg("Steer any way but W")
    yield Task(msg("Heed the warning: steer a safe way"), "move N", "move E", "move S", hint=hint)
    yield GLANCE_MS
    practice.start_game("H5")
    practice.cross_symbols("W1 W2 W3")
    practice.fill_gauge(TORPEDO)
    practice.next_engineer_mark = "E3"
    yield msg(
        "A broken part stops its system, even a charged one. Our torpedo is broken now."
        "\nThe right heading lets the Engineer finish a circuit, and that mends its parts."
    )
    yield Task(msg("Steer E to mend the torpedo"), "move E")
    yield LOOK_MS
    yield msg("With a crew of bots, STATION shows each gauge, what is broken, and how to mend it.")


def _teach_silence(practice: Practice) -> "Script":
    practice.start_game("D5", "EEE")
    practice.fill_gauge(SILENCE)
    yield msg(
        "Are they on your trail? Silence slips up to 4 cells in a line. They hear no heading."
    )
    yield Task(msg("Press SILENCE, then N twice, then OK"), "silence")
    yield GLANCE_MS


def _teach_surfacing(practice: Practice) -> "Script":
    practice.start_game("K5", "NEESSWN")
    yield msg(
        "Boxed in! Surfacing wipes your route and mends every part, but gives away your sector."
    )
    yield Task(msg("Press SURFACE, then OK"), "surface")
    yield from teach_securing(practice)


def _teach_mines(practice: Practice) -> "Script":
    practice.start_game("F5", "EE", "K5")
    practice.game.apply_damage(YELLOW, 2)
    practice.fill_gauge(MINE)
    yield msg("A mine is dropped beside your boat. It waits there until you set it off.")
    yield Task(msg("Press MINE, then E, then OK"), "mine I5")
    for order in ("blue move S", "yellow move W", "blue move W", "yellow move W"):
        yield GLANCE_MS // 2
        practice.play_order(order)
    practice.snapshot.pin = parse_cell("I5")
    yield Task(msg("They are on it! Press MINE, then OK twice"), "detonate")
    yield LOOK_MS
    yield join_texts(" ", (msg("You sank them!"), FAREWELL))


CHAPTERS = (
    (msg("STEERING"), _teach_steering),
    (msg("TURNS"), _teach_turns),
    (msg("DRONE"), _teach_drone),
    (msg("SONAR"), _teach_sonar),
    (msg("TORPEDO"), _teach_torpedo),
    (msg("ENGINES"), _teach_engines),
    (msg("SILENCE"), _teach_silence),
    (msg("SURFACING"), _teach_surfacing),
    (msg("MINES"), _teach_mines),
)
