"""Each mission's special rule, by key presses."""

from sonardeck.rules import BLUE, YELLOW, Chart
from sonardeck.rules.cells import format_cell, get_cell, get_neighbour
from sonardeck.rules.sheets import SCENARIO, get_colour, list_symbols
from tests.support.dragon import Mission, move_cursor_to, select_cells


def list_marked_cells(chart, symbol):
    return Chart.load_built_in(chart).find_marked_cells(symbol)


def test_the_briefing_comes_up_at_every_console_and_again_from_the_menu():
    mission = Mission(2, 1, mission="dragon-7").begin_game()
    assert all(player.title.startswith("VOLCANO") for player in mission.all)
    mission.us.press("OK OK")
    assert "cut the sea in two" in mission.us.text
    mission.us.press("OK MENU")
    mission.us.select_row("briefing")
    mission.us.press("OK")
    assert "The sea floor is rising" in mission.us.text


def test_the_captain_works_every_station_until_the_crew_is_fetched():
    mission = Mission(2, 1, mission="dragon-1").begin_without_briefing()
    base = list_marked_cells("dragon-1", "3")[0]
    us, radio = mission.blue
    mission.choose_starts(format_cell(base + 3), "A1")
    assert radio.title.startswith("ASHORE")
    assert f"at {format_cell(base)}" in radio.text
    assert f"Fetch Radio: {format_cell(base)}" in us.text
    us.press("STATION STATION STATION")
    assert us.title.startswith("RADIO")
    us.press("STATION SCENARIO")
    assert "No crew waits beside you" in us.text
    us.press("BACK")

    mission.sail(us, "WW", "TORPEDO")
    us.press("SCENARIO OK")
    us.press("OK")
    assert "Your move" in us.text
    assert "Enemy: Radio is aboard" in mission.them.text
    assert radio.title.startswith("RADIO")
    assert format_cell(base) not in us.get_cells_in_colour("feature")
    us.press("STATION STATION STATION")
    assert us.title.startswith("CAPTAIN")


def test_escorts_are_placed_moved_found_fired_and_lost():
    mission = (
        Mission(mission="dragon-2").begin_without_briefing().choose_starts("B2 C5 H8", "B5 N14 M13")
    )
    us, them = mission.all
    assert (us.get_cells_in_colour("aircraft"), us.get_cells_in_colour("ship")) == (["B2"], ["C5"])
    mission.sail(us, "EE")
    us.press("SCENARIO OK")
    us.press("S SCENARIO E BACK")
    assert (us.get_cells_in_colour("aircraft"), us.get_cells_in_colour("ship")) == (["B3"], ["D5"])
    assert "Enemy: cruiser moved" in them.text

    mission.fill_gauge(them, "drone")
    them.press("DRONE OK")
    mission.table.wait_until(lambda: "Enemy: helicopter YES" in them.text)
    mission.table.wait_until(lambda: "Enemy: cruiser YES" in them.text)

    mission.fill_gauge(us, "mine")
    us.press("SCENARIO OK")
    select_cells(us, "E6")
    assert "cruiser lays a mine at E6" in them.text

    mission.fill_gauge(us, "torpedo")
    us.press("SCENARIO OK")
    select_cells(us, "B6")
    assert them.get_cells_in_colour("aircraft") == []
    assert "blue launch B6" in mission.orders


def test_no_other_escort_is_offered_once_one_is_lost():
    mission = (
        Mission(mission="dragon-2").begin_without_briefing().choose_starts("B2 C8 H8", "B5 N14 E1")
    )
    us, them = mission.all
    mission.sail(us, "E")
    us.press("SCENARIO OK")
    assert "SCENARIO: the other" in us.text
    us.press("BACK")
    mission.sail(them, "W")
    mission.fill_gauge(them, "torpedo")
    them.press("TORPEDO")
    them.tap(get_cell(1, 1))
    them.press("OK")
    us.press("SCENARIO OK")
    assert "Cruiser at C8" in us.text
    assert "the other" not in us.text


def test_no_key_is_offered_while_a_stop_waits_for_the_enemy_to_evade():
    mission = Mission(mission="dragon-7").begin_without_briefing().choose_starts("H10", "B1")
    us = mission.us
    mission.sail(us, "EEE")
    us.press("SCENARIO OK")
    select_cells(us, "B1")
    us.press("BACK")
    assert "Waiting for a choice" in us.text
    assert "BACK" not in us.text


def test_a_card_is_not_offered_during_the_enemys_stop():
    mission = Mission(experts="5").begin_without_briefing().choose_starts("H8", "M14")
    mission.us.press("SCENARIO OK")
    assert "OK: ready" in mission.us.text
    mission.sail(mission.them, "W", "DRONE")
    mission.fill_gauge(mission.them, "drone")
    mission.them.press("STOP")
    assert "Not just now" in mission.us.text


def test_the_attacker_surveys_and_wins_with_the_fourth_lab():
    sites = [format_cell(cell) for cell in list_marked_cells("dragon-3", "b")]
    mission = Mission(mission="dragon-3", our_side="attack")
    mission.set_options({"help": "plot"}).begin_without_briefing()
    us, them = mission.all
    mission.choose_starts("H8", " ".join(sites[:4]) + " A15")
    assert them.get_cells_in_colour("secret") == sites[:4]
    assert us.get_cells_in_colour("feature") == sites
    us.press("TORPEDO")
    assert "This boat has no torpedo" in us.text

    mission.fill_gauge(us, "drone")
    us.press("SCENARIO OK OK")
    assert "a lab in sector 1? YES" in us.text
    for left, lab in enumerate(list_marked_cells("dragon-3", "b")[:4]):
        assert f"Labs to find: {4 - left}" in us.text
        mission.get_boat(us).route = [get_neighbour(get_neighbour(lab, 2), 2)]
        mission.fill_gauge(us, "scenario")
        us.press("SCENARIO OK")
        assert "Fire at " + format_cell(lab) in us.text
        us.press("OK")
    assert (us.title[:8], them.title[:6]) == ("VICTORY!", "DEFEAT")


def test_a_pulse_hurts_and_its_victim_picks_the_gauges_to_lose():
    exposed = format_cell(list_marked_cells("dragon-4", "?")[0])
    mission = Mission(mission="dragon-4").begin_without_briefing().choose_starts("A15", exposed)
    us, them = mission.all
    assert "On the E.M.P. area!" in them.text
    for system in ("torpedo", "sonar"):
        mission.fill_gauge(them, system)
    mission.sail(us, "EEEE")
    us.press("SCENARIO OK E OK")
    assert them.title.startswith("E.M.P. HIT!")
    assert "Waiting for a choice" in us.text
    them.press("S OK")
    assert mission.get_boat(them).gauges[:4] == [0, 3, 0, 0]
    assert mission.game.public.damage == [0, 1]


def start_vortex(blue, yellow):
    mission = Mission(mission="dragon-5").begin_without_briefing()
    mission.us.press("W W W W W W W OK")
    mission.them.press("N N N N N N N OK")
    return mission.choose_starts(blue, yellow)


def test_a_hack_shows_the_access_point_and_reaching_it_wins():
    mission = start_vortex("A3", "E1")
    us, them = mission.all
    mission.fill_gauge(us, "scenario")
    us.press("SCENARIO")
    assert "Only a damaged boat can be hacked" in us.text
    us.press("BACK")
    mission.game.public.damage[YELLOW] = 1
    mission.fill_gauge(us, "scenario")
    us.press("SCENARIO OK OK")
    assert "Race to A1" in us.text
    assert (us.get_cells_in_colour("green"), them.get_cells_in_colour("green")) == (["A1"], [])
    mission.sail(us, "NN")
    assert mission.game.winner == BLUE


def test_a_whirlpool_carries_the_boat_and_shelters_it_for_as_long_as_it_stays():
    near, far = list_marked_cells("dragon-5", "w")
    mission = start_vortex(format_cell(near - 1), "O1")
    mission.sail(mission.us, "E")
    assert mission.get_position(mission.us) == format_cell(far)
    assert "through the whirlpool" in mission.them.text
    mission.wait(15)
    assert "blue expose" not in mission.orders
    assert mission.game.apply_damage(BLUE, 2, is_blast=True) == 0


def test_a_system_in_its_own_zone_costs_the_engineer_a_reactor_symbol():
    green = format_cell(list_marked_cells("dragon-6", "g")[0])
    mission = Mission(mission="dragon-6").begin_without_briefing().choose_starts(green, "A15")
    us = mission.us
    assert "Green zone" in us.text
    mission.fill_gauge(us, "drone")
    us.press("DRONE OK")
    assert us.title.startswith("ENGINEER")
    assert "In no circuit" in us.text
    us.press("OK")
    assert mission.orders[-2:] == ["blue drone 1", "blue mark W4"]


def test_islands_rise_in_one_call_a_boat_evades_and_a_split_ends_the_game():
    mission = Mission(mission="dragon-7").begin_without_briefing().choose_starts("H10", "B1")
    us, them = mission.all
    mission.sail(us, "EEE")
    us.press("SCENARIO OK")
    select_cells(us, "B1")
    assert them.title.startswith("AGROUND!")
    them.press("N")
    assert "North is off the chart" in them.text
    them.press("W OK")
    assert (mission.get_position(them), mission.game.public.damage) == ("A1", [0, 1])
    assert "B1" in them.get_cells_in_colour("island")
    assert us.title.startswith("ISLAND: 2 LEFT")
    assert "Enemy STOP!" in them.text
    select_cells(us, "A2")
    assert mission.game.winner == BLUE
    assert them.title.startswith("DEFEAT")


def test_calling_at_ports_and_firing_kraken_and_asgard():
    port = list_marked_cells("india", "p")[0]
    mission = (
        Mission(mission="india")
        .begin_without_briefing()
        .choose_starts(format_cell(port - 32), "A1")
    )
    us, them = mission.all
    mission.sail(us, "S")
    assert "Ports: we 0, they 1" in them.text
    mission.fill_gauge(us, "scenario")
    us.press("SCENARIO OK")
    select_cells(us, "A1")
    mission.get_boat(them).route = [port - 32 - 3]
    mission.fill_gauge(them, "scenario")
    them.press("SCENARIO OK")
    select_cells(them, format_cell(port - 32))
    assert mission.game.public.damage == [2, 2]


def test_a_field_fills_both_banks_and_minos_and_trident_work():
    mission = Mission(mission="hotel").begin_without_briefing().choose_starts("F8", "A5")
    us, them = mission.all
    us.press("E")
    assert "Charge 2 boxes!" in us.text
    us.press("TORPEDO OK")
    assert "Emptier bank" in us.text
    us.press("TORPEDO")
    assert (mission.get_boat(us).gauges[1], mission.get_boat(us).reserves[1]) == (1, 1)
    us.press("OK")
    mission.get_boat(us).breakdowns = 0
    mission.fill_gauge(us, "scenario")
    us.press("SCENARIO OK OK")
    assert "MINOS is up" in them.text
    mission.fill_gauge(us, "silence")
    mission.fill_gauge(them, "scenario")
    them.press("SCENARIO OK E S OK")
    assert mission.get_boat(us).gauges[4] == 0


def test_ulysses_trades_a_system_for_the_labyrinths_damage():
    mission = Mission(mission="juliet").begin_without_briefing().choose_starts("A1", "O15")
    assert mission.game.public.damage == [1, 1]
    mission.fill_gauge(mission.them, "scenario")
    mission.them.press("SCENARIO OK DRONE OK STATION")
    assert mission.game.public.damage == [1, 0]
    assert "Drone" not in mission.them.text
    assert "Sonar 0/" in mission.them.text


def test_a_current_carries_the_boat_unheard_and_a_kaos_mine_blasts_its_row():
    mission = Mission(mission="kilo").begin_without_briefing().choose_starts("A2", "O2")
    us, them = mission.all
    mission.sail(us, "E")
    assert mission.get_position(us) == "B3"
    assert "We: carried South by the current" in us.text
    assert "Carried" not in them.text
    mission.get_boat(us).route = [0]
    mission.fill_gauge(them, "scenario")
    them.press("SCENARIO OK")
    select_cells(them, "N1")
    them.press("SCENARIO OK")
    move_cursor_to(them, "N1")
    assert "A1" in them.get_cells_in_colour("blast")
    them.press("OK")
    assert mission.game.public.damage == [1, 0]


def test_a_briefing_read_beforehand_goes_back_to_the_dragon_page():
    us = Mission(mission="juliet").us
    us.press("SCENARIO")
    us.select_row("briefing")
    us.press("OK OK OK OK")
    assert us.title == "OPERATION DRAGON"


def test_the_islands_page_closes_when_the_broken_system_fails():
    mission = Mission(mission="dragon-7").begin_without_briefing().choose_starts("H10", "B1")
    us, view = mission.us, mission.game.view(BLUE)
    view.boat.breakdowns = 1 << list_symbols(view.sheet.kinds[get_colour(SCENARIO)])[0]
    mission.fill_gauge(us, "scenario")
    us.press("SCENARIO OK OK OK")
    assert mission.orders[-1].startswith("blue island")
    us.press("OK")
    assert us.title.startswith("CAPTAIN")
