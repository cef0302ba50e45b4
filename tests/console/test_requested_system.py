"""A Captain with a crew of bots gets the system that was asked for, or is told why not."""

import pytest

from sonardeck.crew.engineer import OVERLOAD_COST, EngineerBot
from sonardeck.crew.levels import LEVELS
from sonardeck.rules import parse_order
from sonardeck.rules.sheets import SYSTEMS, get_colour, list_symbols
from sonardeck.seeded_random import SeededRandom
from tests.support.scenes import Scene
from tests.support.tables import SeatedTable


@pytest.fixture
def seated():
    rows = {"pace": "turns", "mate": "bot", "engineer": "bot", "radio": "bot"}
    return SeatedTable().set_options(rows).dive("A1", "J10")


def move(seated, heading):
    seated.blue[0].press(heading)
    seated.table.wait_until(lambda: not seated.game.boats[0].has_pending_marks, tick_us=20_000)
    seated.table.settle()


def end_turn(seated):
    """The enemy's turn is skipped."""
    seated.game.public.moved = False
    seated.publish_state()


def cross_symbols(seated, names):
    for name in names.split():
        seated.game.boats[0].breakdowns |= 1 << parse_order("blue mark " + name).args[0]
    seated.publish_state()


def test_the_engineer_spares_the_drone_on_the_move_that_fills_it(seated):
    captain = seated.blue[0]
    for key, headings in (("SONAR", "SE"), ("DRONE", "SEE")):
        captain.press(key)
        for heading in headings:
            end_turn(seated)
            move(seated, heading)
        assert f"Ready: {key.capitalize()}" in captain.lines
        captain.press(f"{key} OK")
        seated.yellow[0].press("OK" if key == "SONAR" else "")
    assert seated.orders[-1].startswith("blue drone")


@pytest.mark.parametrize("pace", ["real-time", "turns"])
def test_no_level_breaks_the_spared_system_while_a_harmless_symbol_is_free(pace):
    view, rng = Scene(pace=pace).game.view(0), SeededRandom(1)
    sheet = view.sheet
    for level in LEVELS:
        for system in range(len(SYSTEMS)):
            engineer, kind = EngineerBot(view, level, system), sheet.kinds[get_colour(system)]
            breakdowns = 0
            for _ in range(60):
                free = sheet.panels[rng.randrange(4)] & ~breakdowns
                options = [sheet.cross_symbol(breakdowns, symbol) for symbol in list_symbols(free)]
                safe = [crossed for crossed in options if not sheet.is_overloaded(crossed)]
                symbol = engineer.choose_symbol(breakdowns, free, system)
                breakdowns = sheet.cross_symbol(breakdowns, symbol)
                if not safe:
                    assert engineer.compute_sheet_cost(breakdowns) == OVERLOAD_COST
                    breakdowns = 0
                    continue
                assert breakdowns in safe
                assert bool(breakdowns & kind) == all(crossed & kind for crossed in safe)


def test_a_broken_system_says_how_many_moves_mend_it_and_is_not_offered(seated):
    captain = seated.fill_gauges("drone")
    seated.game.public.moved = True
    cross_symbols(seated, "E1")
    assert captain.lines[-4:-2] == ["Our move is made", "Drone broken: go 3N"]
    seated.fill_gauges("torpedo")
    assert "may_use_system" in captain.items
