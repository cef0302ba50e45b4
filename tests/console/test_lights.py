"""What the lights mean, and that they differ. conftest.py checks the other tests' pictures."""

import pytest

from sonardeck.console.explain import describe_appearance
from sonardeck.console.ui import palette
from sonardeck.console.ui.canvas import BOTTOM_ROW, MAIN_AREA, Canvas
from sonardeck.console.ui.display import parse_legend
from sonardeck.scenarios.registry import get_mission_titles
from tests.support.dragon import Mission
from tests.support.lights import (
    PALETTES,
    freeze_legends,
    get_led_levels,
    list_confusions,
    list_unexplained,
)
from tests.support.scenes import parse_cell
from tests.support.tables import SeatedTable


def make_legends(*texts):
    return freeze_legends([(parse_legend(text), MAIN_AREA) for text in texts])


def get_light_appearances(player):
    lights = player.board.console.get_lights()
    return {light.meaning: str(describe_appearance(light, palette.PALETTE)) for light in lights}


def test_a_colour_that_is_drawn_and_not_explained_is_caught():
    canvas = Canvas()
    canvas.explain_colour(palette.RED, "a buoy")
    canvas.add_legend(((palette.GREEN, "fuel"),), BOTTOM_ROW)
    canvas.draw_dot(0, palette.RED)
    canvas.draw_dot(240, palette.GREEN)
    assert list_unexplained(canvas) == []
    canvas.draw_blinking_dot(1, palette.RED)
    canvas.draw_dot(2, palette.GREEN)
    assert list_unexplained(canvas) == ["blinking red", "green"]


def test_colours_that_look_alike_or_mean_two_things_are_caught():
    assert list_confusions(make_legends("red: a buoy\nblinking red: a wreck\nblue: water")) == []
    assert "orange" in list_confusions(make_legends("orange: a buoy\nleg: a wreck"))[0]
    assert "0.0 apart" in list_confusions(make_legends("red: a buoy", "red: a wreck"))[0]


def test_a_legend_that_names_no_colour_is_an_error():
    with pytest.raises(ValueError, match="no colour named 'mauve'"):
        parse_legend("mauve: a buoy")


def test_each_page_explains_its_own_lights_and_only_those_on_show():
    seated = SeatedTable().dive()
    player = seated.blue[0]
    assert get_light_appearances(player)["land"] == "dim green"
    assert "our mine" not in get_light_appearances(player)
    seated.game.boats[0].mines.append(parse_cell("I9"))
    seated.table.hub.table.match.plotters[0].minefield = 1 << parse_cell("A1")
    seated.publish_state()
    assert get_light_appearances(player)["our mine"] == "red"
    assert get_light_appearances(player)["an enemy mine may be here"] == "blinking dim orange"
    player.press("STATION STATION")
    assert get_light_appearances(player)["a part of drone and sonar"] == "green"
    assert "land" not in get_light_appearances(player)


def test_the_explain_key_lists_the_lights_after_the_text():
    player = SeatedTable().begin_game().blue[0]
    player.press("EXPLAIN W")
    assert player.title.startswith("EXPLAIN LIGHTS")
    assert "Dark blue: open water Dim green: land Blinking yellow: the cursor" in player.text


@pytest.mark.parametrize("mission", get_mission_titles())
def test_a_missions_colours_differ_from_the_escorts_and_from_all_that_a_station_adds(mission):
    game = Mission(mission=mission)
    if mission not in ("dragon-2", "dragon-3"):
        game.us.press("SCENARIO")
        game.us.set_row_value("armada", "on")
        game.us.press("BACK")
    chart = freeze_legends(game.us.board.console.canvas.legends)
    has_escorts = any((palette.AIRCRAFT, "our helicopter") in legend for legend, _ in chart)
    assert has_escorts == (mission != "dragon-3")
    hunt = "suspect: a\nwhite: b\nblinking minefield: c\nblinking pin: d\nblinking blast: e"
    captain = "route: f\nmine: g\ntarget: h\nblinking target: i\nblinking cursor: j"
    radio = "leg: f\nold leg: g\nblinking red: h"
    assert list_confusions(chart + make_legends(hunt, captain, "blinking suspect: k")) == []
    assert list_confusions(chart + make_legends(hunt, radio, "blinking suspect: k")) == []


def test_a_special_weapons_blast_lights_only_the_cells_that_it_could_hurt():
    game = Mission(mission="dragon-7").begin_without_briefing().choose_starts("H8", "A15")
    game.fill_gauge(game.us, "scenario")
    game.us.press("SCENARIO OK OK")
    assert game.orders[-1] == "blue island I8"
    assert game.them.get_cells_in_colour("blast") == ["I8"]


def test_a_zone_is_described_by_the_colour_that_names_it():
    looks = get_light_appearances(Mission(mission="dragon-6").us).items()
    zones = [(meaning.split()[1], look) for meaning, look in looks if "zone" in meaning]
    assert zones == [("red", "dark red"), ("green", "dark green"), ("yellow", "dark yellow")]


def test_a_route_and_the_radio_operators_overlay_fade_with_age():
    seated = SeatedTable().dive("A1", "A1")
    for player in seated.all:
        for system in ("MINE", "MINE", "MINE", "SONAR", "SONAR"):
            player.press(f"E {system} OK")
            seated.game.boats[player.board.location[0]].breakdowns = 0
    blue = seated.blue[0]
    newest, newer, old, _ = palette.ROUTE_SHADES
    assert list(blue.board.panel.pixels[:6]) == [old, old, newer, newer, newest, palette.WHITE]
    blue.press("STATION STATION STATION" + " N" * 7)
    head = parse_cell(blue.title.split()[1])
    newest, newer, old = palette.LEG_SHADES
    overlay = list(blue.board.console.canvas.unlit[head - 5 : head + 1])
    assert overlay == [old, old, newer, newer, newest, palette.WHITE]


@pytest.mark.parametrize("name", PALETTES)
@pytest.mark.parametrize("brightness", range(8))
def test_each_shade_of_a_route_is_dimmer_on_the_leds_than_the_one_before(name, brightness):
    levels = get_led_levels(name, brightness)
    for shades in (palette.ROUTE_SHADES, palette.LEG_SHADES):
        light = [
            2 * red + 7 * green + blue for red, green, blue in (levels[colour] for colour in shades)
        ]
        assert light == sorted(set(light), reverse=True)
