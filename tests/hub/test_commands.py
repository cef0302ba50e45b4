"""The hub validates each command itself, since a command can race with a snapshot."""

import pytest

from sonardeck.hub.referee import STOP_TIMEOUT_MS
from sonardeck.link.messages import pack_command, pack_order
from sonardeck.rules import BLUE, parse_order
from sonardeck.rules.sheets import MINE
from sonardeck.table.snapshot import NO_REQUEST
from tests.support.tables import SeatedTable

NORTH = pack_order(parse_order("blue move N"))


@pytest.fixture
def seated():
    return SeatedTable().set_options({"help": "paper"}).dive()


def send_command(seated, command, team=BLUE):
    hub = seated.table.hub
    seat = hub.table.crews[team].seats[0]
    hub.commands.handle_command(team, seat, command)
    return seat.refusal


def test_an_order_that_races_with_a_pause_is_refused(seated):
    send_command(seated, pack_command("pause", 1), team=1)
    assert send_command(seated, NORTH) == "The game is paused"


def test_of_two_who_pause_at_once_the_first_is_named(seated):
    for team in (0, 1):
        send_command(seated, pack_command("pause", 1), team)
    assert seated.table.hub.table.paused_by == 0


def test_a_console_from_the_other_team_gives_no_order(seated):
    seated.table.hub.table.crews[BLUE].seats[0].needs_admission = True
    assert send_command(seated, NORTH) == "This team's Captain must admit you first"


def test_a_gauge_request_lasts_until_the_gauge_is_full(seated):
    crew = seated.table.hub.table.crews[BLUE]
    seated.game.boats[BLUE].gauges[MINE] = seated.game.view(BLUE).boxes[MINE] - 1
    assert send_command(seated, pack_command("wish", MINE)) == ""
    assert crew.requested_system == MINE
    seated.blue[0].press("N MINE")
    assert crew.requested_system == NO_REQUEST


def test_the_overlay_can_be_wiped_but_not_plotted_on_the_surface(seated):
    plotter = seated.table.hub.table.match.plotters[BLUE]
    send_command(seated, pack_command("plot", 1))
    assert plotter.legs[0].headings == [1]
    send_command(seated, pack_command("wipe"))
    assert plotter.legs[0].headings == []
    send_command(seated, pack_order(parse_order("blue surface")))
    assert (
        send_command(seated, pack_command("plot", 1)) == "No plotting on the surface: remember it"
    )


def test_an_unused_stop_times_out(seated):
    seated.game.boats[BLUE].mines.append(0)  # a laid mine allows a Stop!
    seated.blue[0].press("STOP")
    seated.table.run(STOP_TIMEOUT_MS - 1000, 100_000)
    assert seated.orders[-1] == "blue stop"
    seated.table.run(1200, 100_000)
    assert seated.orders[-1] == "blue resume"


def test_calling_bots_for_a_crew_that_is_all_bots_already_announces_nothing(seated):
    seated.table.hub.table.crews[1].seats[0].stations = 0
    seated.table.hub.table.on_crews_changed()
    before = seated.table.hub.table.seating.announcement
    send_command(seated, pack_command("relieve"))
    assert seated.table.hub.table.seating.announcement is before
