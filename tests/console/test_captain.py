import pytest

from sonardeck import keys
from sonardeck.devices import STOP_HERTZ
from sonardeck.rules.sheets import SYSTEMS
from tests.support.scenes import parse_cell
from tests.support.tables import SeatedTable, trace_outline


def seat_with_charged_systems(seated, *systems, team=0):
    """Fill gauges behind the hub's back, and have it tell the consoles."""
    for system in map(SYSTEMS.index, systems):
        seated.game.boats[team].gauges[system] = seated.game.view(team).boxes[system]
    seated.table.hub.table.on_crews_changed()
    seated.wait(0.05)
    return (seated.blue, seated.yellow)[team][0]


def list_tones(player):
    return [hertz for _, hertz in player.board.buzzer.tones if hertz]


def clear_buzzer_tones(seated):
    seated.wait(2)
    for player in seated.all:
        player.board.buzzer.tones.clear()


def test_an_island_is_refused_as_a_start_and_as_a_heading():
    seated = SeatedTable().begin_game()
    blue = seated.blue[0]
    blue.press("W OK")
    assert "G8 is an island" in blue.text
    blue.press("E OK")
    seated.yellow[0].press("OK")
    blue.press("W")
    assert "West is an island" in blue.text
    seated.wait(3.5)
    assert "island" not in blue.text


def test_the_captain_sees_the_route_and_who_has_yet_to_say_ok():
    captain, _, engineer, mate = SeatedTable(4, 1).dive().blue
    captain.press("N N")
    assert (captain.get_cells_in_colour("route"), captain.get_cells_in_colour("white")) == (
        ["H8"],
        ["H7"],
    )
    assert "Wait for the First Mate" in captain.text
    assert "Wait: Mate, Engineer" in captain.lines
    mate.press("DRONE")
    assert "Wait: Engineer" in captain.lines
    engineer.press("OK")
    assert "Your move, Captain" in captain.lines


def test_a_console_with_several_stations_turns_to_the_one_that_owes_a_mark():
    seated = SeatedTable().dive()
    player, titles = seated.blue[0], []
    for key in ("N", "SONAR", "OK"):
        player.press(key)
        titles.append(player.title[:10].strip())
    assert titles == ["FIRST MATE", "ENGINEER", "CAPTAIN H7"]
    assert seated.orders[2:] == ["blue move N", "blue charge sonar", "blue mark N1"]


def test_keys_pressed_faster_than_the_link_each_act_on_their_own_page():
    seated = SeatedTable().dive()
    for key in (keys.NORTH, keys.MINE, keys.SOUTH, keys.OK, keys.NORTH):
        seated.blue[0].board.keys.press(key)
    seated.wait(0.5)
    assert seated.orders[2:] == ["blue move N", "blue charge mine", "blue mark N2", "blue move N"]


def test_a_held_key_moves_a_cursor_but_never_steers():
    seated = SeatedTable().dive()
    captain = seat_with_charged_systems(seated, "torpedo")
    captain.board.keys.press(keys.NORTH | keys.REPEAT)
    captain.press("TORPEDO")
    captain.board.keys.press(keys.NORTH | keys.REPEAT)
    seated.wait(0.1)
    assert "HITS US: 1 damage Fire at H7" in captain.text


def test_a_torpedo_is_aimed_among_lit_cells_under_a_stop_that_every_console_sounds():
    seated = SeatedTable(4, 4).dive("A1", "A4")
    captain = seat_with_charged_systems(seated, "torpedo")
    clear_buzzer_tones(seated)
    captain.press("TORPEDO")
    assert " ".join(captain.get_cells_in_colour("target")) == "B1 C1 D1 E1 A2 B2 D2 A3 B3 A4 B4 A5"
    assert "Enemy STOP!" in seated.yellow[0].text
    seated.wait(1)
    assert [list_tones(player) for player in seated.all] == [[STOP_HERTZ] * 2] * 8
    captain.press("S S S OK")
    assert seated.orders[2:] == ["blue stop", "blue torpedo A4"]
    assert "Enemy: torpedo A4. We took 2" in seated.yellow[2].text
    assert seated.yellow[0].get_cells_in_colour("blast") == ["A3", "B3", "A4", "B4", "A5", "B5"]


def test_a_refused_aim_stays_open():
    seated = SeatedTable().dive("A1")
    captain = seat_with_charged_systems(seated, "torpedo")
    captain.press("TORPEDO S S S S S OK")
    assert "A6 is out of range" in captain.text
    captain.press("N OK")
    assert seated.orders[-1] == "blue torpedo A5"


def test_16_the_hub_ends_a_hold_after_20_s_and_aiming_keys_still_never_steer():
    seated = SeatedTable().dive()
    captain = seat_with_charged_systems(seated, "torpedo")
    captain.press("TORPEDO")
    seated.wait(19.5)
    assert seated.orders[-1] == "blue stop"
    seated.wait(1)
    captain.press("N N N OK")
    assert seated.orders[-2:] == ["blue resume", "blue torpedo H5"]


def test_16_an_unused_stop_bars_another_for_10_s():
    seated = SeatedTable().dive()
    captain = seat_with_charged_systems(seated, "torpedo")
    captain.press("STOP BACK")
    seated.wait(9)
    captain.press("STOP")
    assert "Your last Stop! was unused: wait 1 s" in captain.text
    seated.wait(1)
    captain.press("STOP")
    assert seated.orders[2:] == ["blue stop", "blue resume", "blue stop"]


def test_the_mine_key_drops_a_mine_and_later_detonates_it():
    seated = SeatedTable().dive("E5", "G5")
    captain = seat_with_charged_systems(seated, "mine")
    captain.press("MINE E OK W DRONE S OK")
    assert captain.get_cells_in_colour("mine") == ["F5"]
    assert "F5" not in seated.yellow[0].text
    captain.press("MINE MINE")
    assert "Blow F5" in captain.lines
    captain.press("OK")
    assert seated.game.public.damage == [0, 1]


def test_silence_and_marks_make_no_sound_but_each_heading_has_its_tone():
    seated = SeatedTable().dive("E5")
    captain, enemy = seat_with_charged_systems(seated, "silence"), seated.yellow[0]
    captain.press("SILENCE")
    clear_buzzer_tones(seated)
    captain.press("S S S N")
    assert "South 2, to E7" in captain.lines
    assert list_tones(captain) == []
    captain.press("OK")
    clear_buzzer_tones(seated)
    captain.press("MINE OK")
    assert list_tones(captain) == list_tones(enemy) == []
    captain.press("E MINE OK N MINE OK")
    seated.wait(1)
    assert seated.orders[3] == "blue silence S 2"
    assert len(set(list_tones(enemy))) == 2


def test_an_archer_mine_is_picked_with_the_scenario_key():
    seated = SeatedTable().set_options({"chart": "echo"}).dive("A1", "O15")
    captain = seat_with_charged_systems(seated, "scenario")
    captain.press("SCENARIO OK SCENARIO SCENARIO OK")
    seated.wait(3)
    assert seated.orders[-1] == "blue scenario G3"
    assert "G3" not in captain.get_cells_in_colour("feature")
    assert "L2" in captain.get_cells_in_colour("feature")


def test_guided_warns_before_a_broken_system_is_called():
    seated = SeatedTable().dive()
    seated.blue[0].press("N MINE S OK")  # N2 is red
    captain = seat_with_charged_systems(seated, "torpedo")
    captain.press("TORPEDO")
    assert "Torpedo is broken" in captain.text
    captain.press("OK N N OK")
    assert "Leak: cross one!" in captain.lines


def test_the_sonar_answer_always_offers_one_truth_and_one_lie():
    seated = SeatedTable().dive()
    seat_with_charged_systems(seated, "sonar", team=1).press("SONAR OK")
    captain = seated.blue[0]
    while ">True:  row 8" not in captain.lines:
        captain.press("E")
    captain.press("S")
    lies = set()
    while (lie := captain.lines[5]) not in lies:
        lies.add(lie)
        captain.press("E")
    assert len(lies) == 14 + 8
    assert not lies & {">False: column H", ">False: sector 5"}
    captain.press("OK")
    assert f"Enemy: row 8 or {lie[8:]}" in seated.yellow[0].text


def test_18_each_of_the_crew_traces_a_compartment_in_turn_and_a_slip_restarts_it():
    seated = SeatedTable(4, 1).dive()
    captain, radio, engineer, mate = seated.blue
    captain.press("SURFACE OK")
    assert "Securing: Engineer" in mate.lines
    engineer.press("E E S N")
    assert "A slip!" in engineer.text
    assert "Next: East" in engineer.lines
    for number, player in enumerate((engineer, mate, radio, captain), 1):
        assert player.title.startswith(f"SECURE {number} OF 4")
        trace_outline(player)
    captain.press("OK")
    assert seated.orders[2:] == ["blue surface", *["blue secure"] * 4, "blue dive"]


def test_18_bots_take_about_20_s_to_secure_the_boat():
    seated = SeatedTable().set_options({"mate": "bot", "engineer": "bot", "radio": "bot"}).dive()
    seated.blue[0].press("SURFACE OK")
    seated.wait(14)
    assert seated.orders.count("blue secure") == 2
    seated.wait(2)
    assert seated.blue[0].title.startswith("SECURE 4 OF 4")


def test_surfacing_under_ice_is_warned_of():
    captain = SeatedTable().set_options({"chart": "delta"}).dive().blue[0]
    captain.press("SURFACE")
    assert "costs 1 DAMAGE" in captain.text


def test_in_turns_ok_ends_the_turn():
    seated = SeatedTable().set_options({"pace": "turns", "first": "yellow"}).dive("A1", "J10")
    blue, yellow = seated.all
    blue.press("S")
    assert "It is the enemy's turn" in blue.text
    yellow.press("N MINE OK OK")
    blue.press("S")
    assert seated.orders[-2:] == ["yellow end", "blue move S"]


@pytest.mark.parametrize("rows", [{"rules": "crib"}, {"detector": "captain"}], ids=["crib", "shy"])
def test_drone_and_sonar_can_be_the_captains(rows):
    seated = SeatedTable(4, 1).set_options(rows).dive()
    captain, mate = seat_with_charged_systems(seated, "drone"), seated.blue[3]
    mate.press("DRONE")
    assert "That is for the Captain" in mate.text
    captain.press("DRONE E S S OK")
    assert f"drone, sector {'H' if 'rules' in rows else 8}? YES" in mate.text


def test_the_key_of_an_unfilled_gauge_asks_the_first_mate_for_it():
    captain, _, _, mate = SeatedTable(4, 1).dive().blue
    captain.press("SILENCE N")
    assert "Asked for: silence" in mate.lines


def test_pause_stops_both_crews_and_the_hold():
    seated = SeatedTable().dive()
    blue, yellow = seat_with_charged_systems(seated, "torpedo"), seated.yellow[0]
    blue.press("STOP MENU OK")
    seated.wait(25)
    yellow.press("N")
    assert blue.title == yellow.title == "PAUSED"
    yellow.press("OK")
    assert "Enemy STOP! 20 s" in yellow.text
    assert seated.orders[-1] == "blue stop"


def test_the_end_reveals_both_routes_and_offers_a_rematch():
    seated = SeatedTable().set_options({"goal": "sudden-death"}).dive("A1", "A6")
    blue, yellow = seat_with_charged_systems(seated, "torpedo"), seated.yellow[0]
    yellow.press("N MINE OK N MINE OK")
    blue.press("TORPEDO S S S OK")
    assert (blue.title[:8], yellow.title[:5]) == ("VICTORY!", "SUNK!")
    assert (blue.get_cells_in_colour("leg"), blue.get_cells_in_colour("pin")) == (
        ["A5", "A6"],
        ["A4"],
    )
    assert "Enemy was at A1" in yellow.lines
    assert seated.game.boats[1].at == parse_cell("A4")
    blue.press("OK")
    yellow.press("OK")
    blue.wait_for_countdown()
    assert "Where do we start?" in blue.lines
    assert "torpedo" not in blue.text


def test_keys_for_an_aim_that_was_refused_do_not_steer():
    seated = SeatedTable(4, 1).dive()
    captain, (_, _, engineer, mate) = seat_with_charged_systems(seated, "torpedo"), seated.blue
    captain.press("N TORPEDO")
    mate.press("MINE")
    engineer.press("OK")
    captain.press("N")
    assert "Not aiming" in captain.text
    assert seated.orders.count("blue move N") == 1


def test_a_key_meant_for_play_does_not_skip_the_ending_or_undo_a_pause():
    seated = SeatedTable().set_options({"goal": "sudden-death"}).dive("A1", "A4")
    blue, yellow = seat_with_charged_systems(seated, "torpedo"), seated.yellow[0]
    for script, title in (("MENU OK", "PAUSED"), ("OK TORPEDO S S S OK", "SUNK!")):
        blue.press(script)
        for key in (keys.OK, keys.BACK):
            yellow.board.keys.press(key)
        seated.wait(1)
        assert yellow.title.startswith(title)


def test_news_too_long_for_its_room_is_all_shown_in_turn_and_then_gives_way():
    seated = SeatedTable(4, 1).dive("H5", "K5")
    seated.game.boats[0].mines += [parse_cell("I5"), parse_cell("J4")]
    captain, _, _, mate = seated.blue
    seat_with_charged_systems(seated, "torpedo", team=1).press("TORPEDO W W OK")
    pages = []
    for _ in range(3):
        pages += mate.lines[1:3]
        seated.wait(1.5)
    assert " ".join(pages).startswith(
        "Enemy: torpedo I5. We took 1 Our mine I5 is lost It set off J4. Enemy took 1"
    )
    seated.wait(5)
    captain.press("N")
    assert "We: North" in mate.lines
