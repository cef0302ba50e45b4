"""Bots that share a table with people."""

import pytest

from sonardeck.rules import BLUE, Order
from sonardeck.rules.sheets import DRONE
from sonardeck.table.seats import CAPTAIN, MATE
from tests.support.tables import SeatedTable


def give_captain_to_bot(seated):
    table = seated.table.hub.table
    table.crews[BLUE].seats[0].stations = 1 << MATE
    table.on_crews_changed()
    return table.match.bots[BLUE]


def test_the_expert_loads_when_a_player_releases_the_captain():
    seated = SeatedTable().set_options({"bots": "expert"}).dive()
    assert seated.table.hub.table.crews[BLUE].seats[0].has_station(CAPTAIN)
    assert type(seated.table.hub.table.match.bots[BLUE].captain).__name__ != "ExpertCaptain"
    assert type(give_captain_to_bot(seated).captain).__name__ == "ExpertCaptain"


def test_a_bot_captain_leaves_a_human_mate_time_to_call_a_drone():
    seated = SeatedTable().set_options({"pace": "turns"}).dive("A1", "A6")
    seated.blue[0].press("E TORPEDO OK")
    seated.game.boats[BLUE].breakdowns = 0
    seated.game.boats[BLUE].gauges[DRONE] = seated.game.view(BLUE).boxes[DRONE]
    give_captain_to_bot(seated)
    seated.table.run(5000, 20_000)
    assert seated.orders[-1].startswith("blue mark")
    seated.table.wait_until(lambda: seated.orders[-1] == "blue end", 3000, 20_000)


def test_a_bot_drops_an_order_that_became_illegal_during_its_search():
    seated = SeatedTable(1, 0).dive()
    seated.table.hub.table.match.bots[1]._search_order = lambda _duty: iter([Order(1, "dive")])
    seated.table.run(10_000, 50_000)
    assert seated.orders[2:] == []


def test_a_bots_illegal_order_is_a_crash_and_not_a_silent_wait():
    seated = SeatedTable(1, 0).dive()
    seated.table.hub.table.match.bots[1].step = lambda *_: Order(1, "dive")
    with pytest.raises(RuntimeError, match="a bot's order was refused: yellow dive"):
        seated.table.run(10_000, 20_000)
