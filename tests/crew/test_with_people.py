"""Bots and people in one crew, at a virtual table."""

import pytest

from sonardeck.rules import BLUE, YELLOW, parse_order
from sonardeck.rules.cells import has_bit
from sonardeck.rules.sheets import SILENCE
from tests.support.dragon import dismiss_briefings, set_dragon_options
from tests.support.scenes import parse_cell
from tests.support.tables import SeatedTable


def create_table_holding(station, enemies=0, **options):
    """Return a table at which blue's one console holds only `station`."""
    seated = SeatedTable(1, enemies).set_options(options)
    for other in ("captain", "mate", "engineer", "radio"):
        seated.blue[0].set_row_value(other, "you" if other == station else "bot")
    return seated


def filter_orders(seated, prefix):
    return [order for order in seated.orders if order.startswith(prefix)]


def test_the_crew_charges_what_a_human_captain_asks_for_and_keeps_it_working():
    seated = create_table_holding("captain", enemies=1).dive("N6", "A1")
    captain, view = seated.blue[0], seated.game.view(BLUE)
    captain.press("SILENCE")
    for heading in "WWNWSS":
        captain.press(heading)
        seated.wait(1.2)
    assert filter_orders(seated, "blue charge") == ["blue charge silence"] * 6
    assert not seated.game.boats[BLUE].has_pending_marks
    assert view.is_full(SILENCE)
    assert not view.is_broken(SILENCE)


def test_a_bot_captain_asks_a_human_mate_for_a_system_and_waits():
    seated = create_table_holding("mate", bots="normal").begin_game()
    seated.wait(15)
    assert len(filter_orders(seated, "blue move")) == 1
    assert "Asked for: sonar" in seated.blue[0].text
    seated.blue[0].press("SONAR")
    seated.wait(10)
    assert len(filter_orders(seated, "blue move")) == 2


def test_a_bot_captain_tells_a_human_engineer_which_colour_it_needs():
    seated = create_table_holding("engineer", bots="normal").begin_game()
    seated.wait(7)
    engineer, lines = seated.blue[0], set()
    for _ in range(6):
        lines.update(line[4:] for line in engineer.lines if line.startswith(">"))
        engineer.press("S")
    assert {line for line in lines if "KEEP IT" in line} == {"green: KEEP IT"}


def test_a_bot_captain_fires_only_at_a_human_radio_operators_pin():
    seated = create_table_holding("radio", bots="hard").begin_game()
    seated.wait(60)
    assert filter_orders(seated, "yellow torpedo")
    assert not filter_orders(seated, "blue torpedo")


@pytest.mark.parametrize(("level", "seconds"), [("easy", 6.5), ("normal", 4), ("hard", 2.5)])
def test_the_level_sets_the_pace(level, seconds):
    seated = SeatedTable(1, 0).set_options({"bots": level}).dive()
    start_us = seated.table.clock.true_us
    seated.table.wait_until(lambda: len(filter_orders(seated, "yellow move")) == 3, 30_000)
    assert (seated.table.clock.true_us - start_us) / 3e6 == pytest.approx(seconds, rel=0.15)


@pytest.mark.parametrize(("help_level", "shown"), [("guided", True), ("plot", False)])
def test_a_bot_radio_operator_marks_the_enemy_and_its_mine(help_level, shown):
    seated = create_table_holding("captain", 1, **{"help": help_level}).dive("H13", "O1")
    hub = seated.table.hub.table
    for heading in "W" * 14:
        enemy = seated.game.boats[YELLOW]
        enemy.breakdowns, enemy.gauges[0] = 0, 3
        orders = [f"move {heading}", "charge sonar", "mark W5"]
        enemy.gauges[3] = 0
        if len(enemy.route) == 1:
            orders.insert(0, "mine O2")
        for order in orders:
            assert hub.match.play(parse_order("yellow " + order)) is None
    enemy.gauges[1], enemy.breakdowns = 3, 0
    assert hub.match.play(parse_order("yellow torpedo B1")) is None
    seated.wait(1)
    snapshot = seated.blue[0].board.console.state.snapshot
    assert snapshot.pin == parse_cell("A1")
    assert has_bit(snapshot.minefield, parse_cell("O2")) == shown
    assert ("O2" in seated.blue[0].get_cells_in_colour("minefield")) == shown


def test_one_console_plays_a_whole_game_against_bots():
    seated = create_table_holding("captain", bots="hard").begin_game()
    seated.play_to_end()
    assert seated.game.winner is not None
    assert filter_orders(seated, "blue mark")
    assert filter_orders(seated, "yellow torpedo")


@pytest.mark.parametrize("mission", ["dragon-2", "dragon-3", "dragon-5", "dragon-7"])
def test_a_bot_captain_plays_a_mission_to_its_end_on_the_hub(mission):
    seated = create_table_holding("radio", bots="hard")
    set_dragon_options(seated.blue[0], mission=mission)
    dismiss_briefings(seated.begin_game())
    seated.table.wait_until(lambda: seated.game.winner is not None, 600_000)
