"""What Operation Dragon's screens say agrees with what its rules then do."""

from sonardeck.rules import Game, Setup
from sonardeck.scenarios.armada.options import ARMADA
from sonardeck.scenarios.experts import CARDS
from sonardeck.table.options import build_setup
from sonardeck_sim.cli import main
from tests.support.dragon import Mission, dismiss_briefings, select_cells, set_dragon_options
from tests.support.scenes import Scene, filter_heard_events
from tests.support.tables import SeatedTable


def start_vortex(blue="D5", **rows):
    mission = Mission(mission="dragon-5", **rows).begin_without_briefing()
    mission.us.press("OK")
    mission.them.press("OK")
    return mission.choose_starts(blue, "O15")


def make_card_ready(mission, name):
    hand = mission.game.boats[0].states["experts"]
    hand.cards, hand.ready = [CARDS.index(name)], CARDS.index(name)
    mission.publish_state()


def test_lab_work_suspends_armada_until_another_chart_is_chosen():
    player = SeatedTable().blue[0]
    set_dragon_options(player, armada="on")
    player.press("SCENARIO")
    player.set_row_value("mission", "dragon-3")
    assert player.select_row("armada") == "Off"
    player.press("E")
    assert "Lab Work is played without Armada" in player.text
    assert "helicopter" not in player.table.hub.table.lobby.create_setup().verbs
    player.set_row_value("mission", "dragon-4")
    assert player.select_row("armada") == "On"


def test_a_stored_lab_work_game_with_armada_resumes_and_the_next_one_has_none():
    mission = Mission(mission="dragon-3")
    hub_table = mission.table.hub.table
    for crew in hub_table.crews:
        crew.options[ARMADA] = 1  # as the released lobby allowed
    hub_table.lobby.create_setup = lambda: build_setup(
        {crew.team: crew.options for crew in hub_table.crews}
    )
    mission.publish_state()
    select_cells(mission.begin_without_briefing().us, "E4 K4 D10 L10 A1")
    orders = list(mission.orders)
    mission.wait(2)
    mission.table.cut_power()
    mission.table.restore_power()
    mission.wait(2)
    assert "Lab Work" in mission.us.text
    mission.us.press("OK")
    mission.wait(1)
    dismiss_briefings(mission)
    assert mission.game.setup.get_line("armada") == "on"
    assert mission.us.board.console.state.view.boat.states == mission.game.boats[0].states
    assert mission.table.hub.table.lobby.create_setup().get_line("armada") == ""
    replayed = Game(Setup("dragon-3", armada="on"))
    for order in orders:
        replayed.play(order)
    assert replayed.boats[0].states == mission.game.boats[0].states


def test_a_bot_match_refuses_lab_work_with_armada(capsys):
    assert main(["match", "--scenario", "dragon-3", "--set", "armada=on", "--games", "1"]) != 0
    assert "Lab Work is played without Armada" in capsys.readouterr().err


def test_the_lobby_names_a_mission_by_its_title():
    assert Mission(mission="india").us.select_row("chart") == "Shallows"


def test_a_whirlpool_says_to_its_crew_alone_that_it_took_back_a_card():
    mission = start_vortex(experts="5")
    make_card_ready(mission, "long-shot")
    mission.sail(mission.us, "N")
    assert "the whirlpool took back our card" in mission.us.text
    assert "whirlpool" in mission.them.text
    assert "card" not in mission.them.text


def test_the_mission_and_the_ready_card_come_before_the_enemys_guess():
    mission = start_vortex(experts="5")
    mission.game.boats[0].states["vortex"].halves = [2, 2]
    mission.table.hub.table.match.exposure_counts[0] = 3
    make_card_ready(mission, "long-shot")
    assert mission.us.lines[-3:-1] == ["Race to C3", "+ Long Shot"]
    mission.game.boats[0].states["experts"].ready = 255
    mission.publish_state()
    assert mission.us.lines[-3:-1] == ["Race to C3", "Enemy guess: 1 in 3"]


def test_the_access_point_blinks_even_on_the_route():
    mission = start_vortex("H5")
    mission.sail(mission.us, "E")
    mission.game.boats[0].states["vortex"].halves = [7, 4]
    mission.publish_state()
    assert "H5" in mission.us.get_cells_in_colour("route")
    assert "H5" in mission.us.get_cells_in_colour("green")


def test_trident_tells_its_victim_of_a_gauge_only_if_one_was_emptied():
    scene = Scene(blue_system="trident")
    assert filter_heard_events(scene.fire("blue trident 9"), 1) == [("trident", 8, 1)]
    scene.fill_gauges("torpedo", team=1)
    events = scene.fire("blue trident 9")
    assert filter_heard_events(events, 0) == [("trident", 8, 1)]
    assert filter_heard_events(events, 1) == [("trident", 8, 1), ("emptied", 1)]


def test_the_surfacing_question_counts_damage_control():
    mission = Mission(experts="5").begin_without_briefing().choose_starts("A1", "O15")
    make_card_ready(mission, "damage-control")
    mission.us.press("SURFACE")
    assert "not damage." in mission.us.text  # there is none to mend
    mission.game.public.damage[0] = 2
    mission.publish_state()
    mission.us.press("BACK SURFACE")
    assert "breakdowns and 1 damage." in mission.us.text
    mission.us.press("OK")
    assert mission.game.public.damage[0] == 1


def test_a_zone_strains_the_boat_and_is_no_leak():
    mission = Mission(mission="dragon-6").begin_without_briefing()
    grid = mission.game.setup.chart
    mission.choose_starts("A1", "O15")
    mission.game.boats[0].route = [grid.find_marked_cells("g")[0]]
    mission.fill_gauge(mission.us, "drone")
    mission.us.press("DRONE OK")
    assert "Strain: cross one!" in mission.us.lines


def test_a_full_gauge_has_its_systems_name():
    mission = Mission(mission="dragon-3").begin_without_briefing()
    mission.choose_starts("E4 K4 D10 L10 A1", "O15")
    mission.fill_gauge(mission.them, "scenario")
    assert "Ready: Goliath" in mission.them.lines
    mission.them.press("STATION")
    assert "Goliath 4/4" in mission.them.text


def test_cards_can_be_read_in_the_enemys_turn():
    seated = SeatedTable().set_options({"pace": "turns"})
    set_dragon_options(seated.blue[0], experts="5")
    waiting = seated.dive("A1", "J10").yellow[0]
    waiting.press("SCENARIO")
    assert "OK: read" in waiting.lines
    waiting.press("OK S")
    assert (waiting.screen.id, waiting.screen.badge) == ("cards", "2/5")
    assert "OK" not in waiting.offered_keys
