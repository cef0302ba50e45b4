"""Warnings before a crew hurts itself."""

from tests.support.dragon import Mission, move_cursor_to
from tests.support.scenes import parse_cell
from tests.support.tables import SeatedTable


def test_a_shot_that_would_hit_us_is_asked_about_and_can_be_aimed_again():
    seated = SeatedTable().dive("A1")
    captain = seated.fill_gauges("torpedo")
    captain.press("TORPEDO S")
    assert "HITS US: 1 damage" in captain.lines
    captain.press("OK")
    assert captain.lines[-2:] == ["OK: do it anyway", "BACK: aim again"]
    captain.press("BACK OK N S OK")
    assert seated.orders[-1] == "blue stop"
    captain.press("OK")
    assert seated.orders[-1] == "blue torpedo A2"
    assert seated.game.public.damage == [1, 0]


def test_our_mines_that_a_torpedo_would_set_off_or_ruin_are_counted():
    seated = SeatedTable().dive("A1")
    seated.game.boats[0].mines += [parse_cell("A2"), parse_cell("A3")]
    seated.game.public.damage[0] = 3
    captain = seated.fill_gauges("torpedo")
    captain.press("TORPEDO S S OK")
    assert "IT SINKS US! Ruins our mine A3" in captain.text
    captain.press("OK")
    assert captain.title.startswith("SUNK!")


def test_a_mine_or_a_silence_that_leaves_no_way_on_is_warned_of():
    seated = SeatedTable().dive("A1")
    seated.game.boats[0].route = [parse_cell("B1"), parse_cell("A1")]
    captain = seated.fill_gauges("mine")
    captain.press("MINE S")
    assert "IT WALLS US IN!" in captain.lines
    captain.press("E")
    assert "WALLS" not in captain.text
    captain.press("BACK")
    seated.game.boats[0].route = [parse_cell(name) for name in ("B1", "B2", "A2", "A1")][::-1][1:]
    seated.fill_gauges("silence").press("SILENCE W")
    assert "IT WALLS US IN! West 1, to A1" in captain.text


def test_a_blast_beside_our_own_escort_is_warned_of():
    mission = (
        Mission(mission="dragon-2")
        .begin_without_briefing()
        .choose_starts("A4 O1 A1", "O15 N14 M13")
    )
    mission.fill_gauge(mission.us, "torpedo")
    mission.us.press("TORPEDO S S")
    assert "Hits our helicopter" in mission.us.lines
    mission.us.press("OK OK")
    assert "helicopter lost" in mission.us.text


def test_an_island_that_would_wall_us_in_is_warned_of():
    mission = Mission(mission="dragon-7").begin_without_briefing().choose_starts("A1", "O15")
    mission.fill_gauge(mission.us, "scenario")
    mission.us.press("SCENARIO OK")
    move_cursor_to(mission.us, "B1")
    assert "WALLS" not in mission.us.text
    mission.us.press("OK")
    move_cursor_to(mission.us, "A2")
    assert "IT WALLS US IN!" in mission.us.lines
    mission.us.press("OK")
    assert mission.game.public.winner is None
    mission.us.press("OK")
    assert mission.us.title.startswith("DEFEAT")


def test_surfacing_tells_of_the_enemys_three_turns_and_that_it_mends_no_damage():
    captain = SeatedTable().set_options({"pace": "turns"}).dive("A1", "J10").blue[0]
    captain.press("SURFACE")
    assert "sector 1 and plays 3 turns. Clears route and breakdowns, not damage." in captain.text


def test_the_longest_warning_against_surfacing_is_shown_whole():
    seated = SeatedTable().set_options({"chart": "delta"}).dive()
    seated.game.public.damage[0] = 3
    seated.publish_state()
    seated.blue[0].press("SURFACE")
    assert "Here it SINKS US!" in seated.blue[0].text
    assert "Clears route and breakdowns. OK" in seated.blue[0].text
