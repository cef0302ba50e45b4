"""Games with the manual's example scenario. outside.py runs each, once it has added that."""

import json
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from sonardeck.rules import BLUE, YELLOW, Setup
from sonardeck.rules.cells import has_bit
from sonardeck.rules.sheets import SILENCE
from sonardeck.scenarios.registry import REGISTRY
from sonardeck_sim.cli import main
from sonardeck_sim.matches.duel import Duel
from tests.support.debriefs import parse_timeline
from tests.support.dragon import (
    Mission,
    dismiss_briefings,
    move_cursor_to,
    select_cells,
    set_dragon_options,
)
from tests.support.scenario_checks import check_scenario
from tests.support.tables import SeatedTable


def check_declaration(_directory):
    check_scenario(REGISTRY[-1])


def throw_by_keys(us, cell):
    us.press("SCENARIO")
    assert ">Harpoon" in us.text, us.text
    us.press("OK")
    move_cursor_to(us, "B9")
    us.press("OK")
    assert "B9 is not in the harpoon's line" in us.text, us.text
    us.table.run(4000, 20_000)
    select_cells(us, cell)


def play_mission_by_keys(directory):
    """One player against bots, with a power cut, to the end and into a debrief."""
    seated = SeatedTable(1, 0).set_options({"bots": "easy"})
    (us,) = seated.all
    set_dragon_options(us, mission="harpoon-bay")
    seated.begin_game()
    assert "Three shots" in us.text, us.text
    dismiss_briefings(seated)
    select_cells(us, "A1")
    seated.table.wait_until(lambda: seated.game.public.under_way)
    seated.wait(0.1)
    us.press("E SCENARIO OK E SCENARIO S S S OK")
    throw_by_keys(us, "G1")
    assert "blue harpoon G1" in seated.orders, seated.orders

    seated.wait(2.5)
    seated.table.cut_power()
    seated.table.restore_power()
    seated.wait(1.5)
    us.press("OK OK")
    assert us.get_cells_in_colour("feature") == ["G1"]

    seated.play_to_end()
    seated.wait(2.5)
    record, page = Path(directory, "bay.game"), Path(directory, "bay.html")
    record.write_text(seated.read_record())
    with redirect_stdout(StringIO()) as printed:
        assert main(["replay", str(record), "--json"]) == 0
    position = json.loads(printed.getvalue())
    assert (position["over"], position["blue"]["harpoons"][0]) == (True, "G1")
    assert main(["debrief", str(record), "--out", str(page)]) == 0
    assert "Blue: harpoon G1" in json.dumps(parse_timeline(page.read_text(encoding="utf-8")))


def play_mission_by_bots(_directory):
    throwers = set()
    for seed in range(20):
        duel = Duel(Setup("harpoon-bay"), ("normal", "normal"), seed)
        for order, _ in duel.iter_orders():
            if order.verb == "harpoon":
                throwers.add(order.team)
                suspects, position = duel.trackers[order.team].cells, duel.game.boats[order.team].at
                assert has_bit(suspects, position)
                assert suspects.bit_count() <= 20  # those in line with the harpoon
        assert duel.game.winner is not None
    assert throwers == {BLUE, YELLOW}


def turn_snorkel_off(_directory):
    assert Setup(snorkel="off").scenarios == []


def choose_snorkel_in_lobby(directory):
    turn_snorkel_off(directory)
    seated = Mission(snorkel="on").begin_without_briefing().choose_starts("A1", "O15")
    assert "snorkel: on" in str(seated.game.setup)
    assert seated.game.view(BLUE).boxes[SILENCE] == 3


def play_system_by_keys(_directory):
    seated = Mission(**{"our_system": "harpoon"}).set_options({"help": "plot"})
    seated.begin_without_briefing().choose_starts("A1", "O15")
    assert "blue-system: harpoon" in str(seated.game.setup)
    seated.sail(seated.us, "EE")
    throw_by_keys(seated.us, "G1")
    assert "Harpoons left: 2" in seated.us.text, seated.us.text
    assert "Enemy: harpoon G1" in seated.them.text, seated.them.text
