import pytest

from sonardeck.console.ui.oled import MORE_ABOVE, MORE_BELOW
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table
from tests.support.tables import SeatedTable

STATIONS = ("captain", "mate", "engineer", "radio")


def list_held_stations(player):
    return [station for station in STATIONS if player.select_row(station) == "YOU"]


@pytest.mark.parametrize(
    "shares",
    [
        ["captain mate engineer radio"],
        ["captain mate engineer", "radio"],
        ["captain mate", "radio", "engineer"],
        ["captain", "radio", "engineer", "mate"],
    ],
    ids=len,
)
def test_a_crew_shares_the_stations_as_the_rulebook_says(shares):
    crew = SeatedTable(len(shares), 0).blue
    assert [" ".join(list_held_stations(player)) for player in crew] == shares


def test_a_station_can_be_taken_given_to_a_bot_and_handed_back():
    first, second = SeatedTable(2, 0).blue
    second.set_row_value("mate", "you")
    assert first.select_row("mate") == "seat 2"
    first.set_row_value("engineer", "bot")
    second.press("BACK")
    assert "OK: join the crew" in second.lines
    assert list_held_stations(first) == ["captain", "mate", "radio"]


def test_the_set_up_is_the_tables_but_help_is_each_teams_own():
    seated = SeatedTable().set_options({"goal": "sudden-death", "chart": "delta", "help": "paper"})
    yellow = seated.yellow[0]
    assert [yellow.select_row(row) for row in ("goal", "chart", "help")] == [
        "Sudden-death",
        "Delta",
        "Auto",
    ]
    assert "M4" in yellow.get_cells_in_colour("landmark")


def test_turns_offer_the_small_charts_first():
    player = SeatedTable().set_options({"pace": "turns"}).blue[0]
    charts = []
    for _ in range(6):
        charts.append(player.select_row("chart"))
        player.press("E")
    assert charts == ["Alpha-10", "Bravo-10", "Charlie-10", "Delta-10", "Echo-10", "Alpha"]


def test_the_game_can_start_when_all_are_ready_and_a_change_of_set_up_unreadies_them():
    seated = SeatedTable()
    blue, yellow = seated.all
    blue.press("OK")
    assert "Blue 1/1 Yellow 0/1" in yellow.text
    assert "Wait for Yellow 1" in blue.lines
    yellow.set_row_value("goal", "sudden-death")
    yellow.press("OK")
    assert blue.title.startswith("LOBBY")
    blue.start_game()
    assert "Where do we start?" in blue.lines


def test_an_unjoined_console_holds_nobody_up_shows_no_chart_and_can_relieve_a_bot_later():
    table = Table((1, 1))
    blue, yellow = (Player(table, board) for board in table.boards)
    table.run(1000)
    blue.press("OK START OK")
    table.run(2000)
    assert "A game is on" in yellow.text
    assert yellow.get_cells_in_colour("white") == yellow.get_cells_in_colour("island") == []
    yellow.press("OK")
    assert yellow.title.startswith("CAPTAIN")
    assert len(yellow.get_cells_in_colour("white")) == 1


@pytest.mark.parametrize(("crew", "lit"), [(1, True), (2, False)])
def test_help_is_guided_unless_someone_has_only_the_radio(crew, lit):
    assert bool(SeatedTable(crew, 1).dive().blue[0].get_cells_in_colour("suspect")) == lit


def test_a_late_friend_takes_the_radio_from_a_crew_of_one():
    table = Table((2, 0))
    first, late = (Player(table, board) for board in table.boards)
    table.run(1000)
    first.press("OK START")
    late.press("OK")
    assert late.title.startswith("RADIO")


def test_a_list_shows_where_more_rows_lie():
    player = SeatedTable(1, 0).blue[0]

    def get_row_markers():
        return "".join(line[0] for line in player.lines[1:6])

    assert get_row_markers() == ">   " + MORE_BELOW
    player.select_row("pace")
    assert get_row_markers() == f"{MORE_ABOVE} > {MORE_BELOW}"
    player.select_row("captain")
    player.press("N")
    assert get_row_markers() == MORE_ABOVE + "   >"
