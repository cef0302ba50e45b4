"""SCENARIO always opens the list of orders, which says why each cannot be given."""

from sonardeck.crew.mate import choose_gauge
from sonardeck.rules import BLUE
from sonardeck.rules.cells import OFF_CHART
from sonardeck.rules.sheets import SCENARIO, SYSTEMS
from sonardeck.scenarios.armada.rules import get_unit_cells
from sonardeck.table.snapshot import NO_REQUEST
from tests.support.dragon import Mission


def start_armada_with_mate():
    return (
        Mission(4, mission="dragon-2")
        .begin_without_briefing()
        .choose_starts("B2 C5 H8", "B5 N14 M13")
    )


def test_it_opens_the_list_whether_none_one_or_several_orders_are_ready():
    seated = start_armada_with_mate()
    for gauge in ("", "scenario", "mine"):
        if gauge:
            seated.fill_gauge(seated.us, gauge)
        seated.us.press("SCENARIO")
        assert seated.us.title == "ORDERS"
        assert ("OK: open" in seated.us.text) == bool(gauge)
        seated.us.press("BACK")
    assert not [order for order in seated.orders if order.endswith("stop")]


def test_an_order_that_waits_for_a_gauge_asks_for_that_gauge():
    seated = start_armada_with_mate()
    captain, mate = seated.blue[0], seated.blue[3]
    captain.press("SCENARIO")
    assert "The torpedo gauge is at 0 of 3 OK: ask for the gauge" in captain.text
    captain.press("OK")
    assert "Asked the First Mate for torpedo" in captain.text
    captain.press("E")
    assert "Asked for: torpedo" in mate.text


def test_with_both_escorts_lost_it_says_so_and_asks_for_nothing():
    seated = start_armada_with_mate()
    get_unit_cells(seated.game.view(BLUE))[:] = [OFF_CHART, OFF_CHART]
    seated.fill_gauge(seated.us, "drone")
    seated.us.press("SCENARIO")
    seated.us.select_row("steer")
    assert "Both escorts are lost" in seated.us.text
    assert "OK" not in seated.us.text


def test_with_calls_aloud_the_enemys_console_hears_of_a_full_gauge():
    seated = (
        Mission()
        .set_options({"calls": "aloud"})
        .begin_without_briefing()
        .choose_starts("H8", "A15")
    )
    seated.sail(seated.us, "EEE", "TORPEDO")
    assert "Enemy: torpedo ready!" in seated.them.text


def test_a_bot_mate_gives_the_escorts_every_second_box_unasked_while_one_is_afloat():
    seated = Mission(mission="dragon-2").set_options({"mate": "bot", "engineer": "bot"})
    seated.begin_without_briefing().choose_starts("B2 C5 H8", "B5 N14 M13")
    for heading in "NNWW":
        seated.us.press(heading)
        seated.wait(1.5)
    charged = [order.split()[2] for order in seated.orders if order.startswith("blue charge")]
    assert charged == ["scenario", "torpedo", "scenario", "torpedo"]

    view = seated.game.view(BLUE)
    get_unit_cells(view)[:] = [OFF_CHART, OFF_CHART]
    view.boat.gauges[:4] = view.boxes[:4]
    assert SYSTEMS[choose_gauge(view, 1, NO_REQUEST)] == "silence"
    assert choose_gauge(view, 1, SCENARIO) == SCENARIO
