"""The First Mate, the Engineer and the Radio Operator."""

from sonardeck.console.ui import palette
from tests.support.tables import SeatedTable, trace_outline
from tools.oled_text import read_page


def sail_headings(player, headings):
    """For a console that holds the Captain, the First Mate and the Engineer."""
    for heading in headings:
        player.press(f"{heading} SILENCE OK")


def test_the_first_mate_fills_a_gauge_and_calls_the_drone():
    seated = SeatedTable(4, 1).dive("E11", "L3")
    captain, _, engineer, mate = seated.blue
    for boxes, (heading, symbol) in enumerate(
        [("N", "OK"), ("N", "OK"), ("N", "OK"), ("E", "S OK")]
    ):
        assert len(mate.get_lit_pixels(palette.GREEN)) == 3 * boxes
        captain.press(heading)
        mate.press("DRONE")
        engineer.press(symbol)
    assert "Drone 4/4" in mate.text
    mate.press("DRONE E E OK")
    assert "drone, sector 3? YES" in captain.text


def test_the_engineer_is_told_what_each_symbol_would_do():
    seated = SeatedTable(4, 1).dive("E15")
    captain, _, engineer, mate = seated.blue
    for heading in "NNN":
        captain.press(heading)
        mate.press("SILENCE")
        engineer.press("OK")
    assert "Out: red yellow" in engineer.lines
    assert len(engineer.get_lit_pixels(palette.FAINT_YELLOW)) == 2
    captain.press("E")
    assert engineer.lines[4:7] == [">E1 green", "Circuit: dark blue", "Repairs its circuit!"]
    engineer.press("OK")
    assert "All systems work" in engineer.lines


def test_on_paper_each_station_sees_only_its_own_sheet():
    seated = SeatedTable(4, 1).set_options({"help": "paper"}).dive()
    captain, radio = seated.blue[:2]
    assert captain.lines[5:7] == ["", ""]
    assert captain.get_lit_pixels(palette.FAINT_YELLOW) == []
    radio.press("OK")
    assert "tell the Captain aloud" in radio.text


def test_on_paper_the_radio_operator_plots_undoes_slides_and_wipes():
    seated = SeatedTable(2, 1).set_options({"help": "paper"}).dive()
    radio = seated.blue[1]
    sail_headings(seated.yellow[0], "SS")
    assert "Heard: S S" in radio.lines
    assert radio.get_cells_in_colour("leg") == []
    radio.press("N N E BACK")
    assert (radio.get_cells_in_colour("leg"), radio.get_cells_in_colour("white")) == (
        ["H7", "H8"],
        ["H6"],
    )
    radio.press("SCENARIO W")
    assert radio.title.startswith("RADIO G6 no fit")
    assert radio.get_cells_in_colour("red") == ["G7", "G8"]
    radio.press("W SILENCE N N")
    assert (radio.get_cells_in_colour("old leg"), radio.get_cells_in_colour("white")) == (
        ["F6", "F7", "F8"],
        ["F4"],
    )
    radio.press("SURFACE OK")
    assert (radio.get_cells_in_colour("old leg"), radio.get_cells_in_colour("white")) == (
        [],
        ["H8"],
    )


def test_at_the_plot_level_headings_are_plotted_and_a_pin_follows_them():
    seated = SeatedTable(2, 1).dive("A1", "K4")
    (captain, radio), enemy = seated.blue, seated.yellow[0]
    sail_headings(enemy, "SS")
    radio.press("E E E N N N N OK")
    assert (radio.get_cells_in_colour("leg"), captain.get_cells_in_colour("pin")) == (
        ["K4", "K5"],
        ["K6"],
    )
    sail_headings(enemy, "E")
    assert captain.get_cells_in_colour("pin") == ["L6"]


def test_18_a_surfaced_boats_radio_hears_but_plots_nothing_until_the_dive():
    seated = SeatedTable(2, 1).dive("A1", "K4")
    captain, radio = seated.blue
    captain.press("SURFACE OK")
    sail_headings(seated.yellow[0], "SE")
    assert "Heard: S E" in radio.lines
    assert radio.get_cells_in_colour("leg") == []
    seated.wait(10)  # for the bots to secure the Engineer's and the First Mate's compartments
    for player in (radio, captain):
        trace_outline(player)
    captain.press("OK")
    assert radio.title.startswith("RADIO I9")


def test_guided_lights_where_the_enemy_may_be():
    seated = SeatedTable().dive("A1", "K6")
    before = seated.blue[0].get_cells_in_colour("suspect")
    sail_headings(seated.yellow[0], "EESS")
    after = seated.blue[0].get_cells_in_colour("suspect")
    assert "M8" in after
    assert len(after) < len(before) / 1.5


def test_text_stays_readable_when_it_is_inverse():
    player = SeatedTable().blue[0]
    assert player.board.screen.pages[0][0] == 0xFF
    assert read_page(player.board.screen.pages[0]) == "LOBBY          BLUE 1"
