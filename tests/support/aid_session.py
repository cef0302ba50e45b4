"""Exercises every key of the Radio Operator's aid. As a script, it prints every screen."""

import sys

from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table

# The keys for each call, on Echo, and the call as a heard record has it.
CALLS = (
    ("N", "yellow move N"),
    ("MINE OK", "yellow mine"),
    ("E", "yellow move E"),
    ("SILENCE", "yellow silence"),
    ("DRONE N W OK S OK", "blue drone 1 no"),
    ("SONAR S OK S OK S E OK", "yellow answer row 9 sector 9"),
    ("TORPEDO OK S S OK OK", "yellow torpedo H10 yellow 0"),
    ("S", "yellow move S"),
    ("TORPEDO S OK E E S S OK S OK", "blue torpedo J10 yellow 1"),
    ("MINE S S OK N OK N OK", "blue detonate H7"),
    ("SURFACE E OK", "yellow surface 6"),
)

# The other steps of the session, as keys.
_ENTER_IMPOSSIBLE_MOVES = "N S"
_UNDO = "BACK"
_REDO = "OK"
_RESTART_SEARCH = "OK"
_EDIT_PREVIOUS_CALL = "STOP N OK OK"
_ENTER_DRONE = "DRONE OK OK"
_LIST_SCENARIO_CALLS = "SCENARIO"
_SELECT_WHIRLPOOL = "OK"
_ENTER_HYDROPHONE = "SCENARIO N OK OK"
_ENTER_ENEMY_HACK = "SCENARIO S OK OK OK"
_LEAVE_AID = "MENU BACK"
_CUT_POWER = "CUT"  # not a key


class Operator(Player):
    def press(self, legends):
        super().press(legends)
        self.table.wait_until(lambda: "working" not in self.title, 60_000)
        self.table.run(100)

    def open_aid(self):
        self.table.run(1000)
        self.press("DRONE")
        return self

    def start_tracking(self, chart="Alpha"):
        self.set_row_value("chart", chart.lower())
        self.press("OK")
        return self

    def cut_power(self):
        self.table.cut_power()
        self.table.restore_power()
        return self.open_aid()

    @property
    def cells(self):
        return self.get_cells_in_colour("suspect") or self.get_cells_in_colour("white")


def create_operator():
    table = Table((1, 0))
    return Operator(table, table.boards[0])


def build_transcript():
    operator, screens = create_operator().open_aid().start_tracking("Echo"), []
    for presses in [presses for presses, _ in CALLS] + [
        _ENTER_IMPOSSIBLE_MOVES,
        _UNDO,
        _REDO,
        _RESTART_SEARCH,
        f"{_EDIT_PREVIOUS_CALL} E BACK",
        _CUT_POWER,
    ]:
        if presses == _CUT_POWER:
            operator.cut_power().press("OK")
        else:
            operator.press(presses)
        screens.append(
            " ".join([operator.text] + operator.cells + operator.get_cells_in_colour("minefield"))
        )
    operator = create_operator().open_aid()
    operator.set_row_value("expert_cards", "on")
    operator.start_tracking("Dragon-5")
    for presses in (
        f"N {_LIST_SCENARIO_CALLS}",
        _SELECT_WHIRLPOOL,
        _ENTER_HYDROPHONE,
        f"{_EDIT_PREVIOUS_CALL} {_ENTER_ENEMY_HACK}",
    ):
        operator.press(presses)
        screens.append(operator.text)
    return "\n".join(screens) + "\n"


def is_loaded():
    return any("radio_aid" in name or name.endswith("crew.heard") for name in sys.modules)


if __name__ == "__main__":
    visitor = create_operator()
    visitor.table.run(1000)
    loaded_at_first = is_loaded()
    visitor.open_aid().start_tracking().press(f"N {_ENTER_DRONE} {_LEAVE_AID}")
    print(loaded_at_first, is_loaded())
    print(build_transcript(), end="")
