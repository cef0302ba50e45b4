"""The Radio Operator's aid, by its keys, lights and words."""

import json

import pytest

from sonardeck import keys
from sonardeck.console.radio_aid import aid
from sonardeck.console.radio_aid.call_log import FILE
from sonardeck.rules.cells import get_cell, make_cell_set
from sonardeck.rules.charts import NAMES
from sonardeck.scenarios.registry import get_mission_titles
from sonardeck.seeded_random import SeededRandom
from sonardeck_sim.cli import main
from sonardeck_sim.owner_data.user_data import UserData, use_user_data
from tests.support import aid_session
from tests.support.aid_session import CALLS, Operator, create_operator
from tests.support.scenes import build_chart, parse_cell
from tests.support.tables import SeatedTable
from tests.support.unix_port import run_micropython

# N, a mine, E, a drone on sector 5 that found the boat, and our torpedo at H7 that did 1 damage.
FORMAT_1 = b"Sonardeck radio aid, format 1\nalpha\nbase\n\n\0\5\1\7\4\1\t\xff\1g\xab\xc6\x23\xed"


@pytest.fixture
def operator():
    return create_operator().open_aid().start_tracking()


@pytest.fixture
def tracked(tmp_path, capsys):
    def run(*lines):
        (tmp_path / "a.game").write_text("\n".join(lines))
        assert main(["track", str(tmp_path / "a.game"), "--target", "yellow", "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_each_call_lights_the_cells_and_mines_that_track_gives(tracked):
    operator = create_operator().open_aid().start_tracking("Echo")
    entries = tracked("chart: echo", *(call for _, call in CALLS))
    for (presses, _), entry in zip(CALLS, entries, strict=True):
        operator.press(presses)
        assert (operator.cells, operator.get_cells_in_colour("minefield")) == (
            entry["cells"],
            entry["mines"],
        )
    assert entries[-1]["mines"]
    assert "Enemy: surfaced in sector 6" in operator.text


def test_a_mine_that_the_enemy_sets_off_is_no_longer_shown(operator, tracked):
    operator.press("MINE OK N N MINE S OK OK OK")
    entry = tracked("yellow mine", *["yellow move N"] * 2, "yellow detonate H8 yellow 0")[-1]
    assert (operator.cells, operator.get_cells_in_colour("minefield")) == (entry["cells"], [])


def test_station_hides_the_mines_and_shows_them_again(operator):
    operator.press("MINE OK STATION")
    assert operator.get_cells_in_colour("minefield") == []
    assert "STATION: show mines" in operator.lines
    operator.press("STATION")
    assert "H8" in operator.get_cells_in_colour("minefield")


def test_the_latest_headings_show_that_a_repeated_one_was_entered(operator):
    for heard in ("Heard: N", "Heard: N N"):
        operator.press("N")
        assert operator.lines[1:3] == ["Enemy: North", heard]
    operator.press("N N E E E E")
    assert operator.lines[1:3] == ["Enemy: East", "Heard: N N N E E E E"]


def test_a_boat_that_is_found_is_named_and_drawn_with_its_route(operator):
    operator.press("E E TORPEDO S OK N N OK S S OK")
    assert operator.title.split()[-2:] == ["at", "H6!"]
    assert (operator.get_cells_in_colour("white"), operator.get_cells_in_colour("route")) == (
        ["H6"],
        ["F6", "G6"],
    )


def test_ice_and_archer_mines_are_asked_about_only_where_the_chart_has_them(operator, tracked):
    operator.press("SCENARIO")
    assert "no calls of its own" in operator.text
    on_ice = create_operator().open_aid().start_tracking("Delta")
    on_ice.press("SURFACE W OK")
    assert "Did the ice hurt it?" in on_ice.text
    on_ice.press("OK")
    assert on_ice.cells == tracked("chart: delta", "yellow surface 4 yellow 0")[0]["cells"]

    on_echo = create_operator().open_aid().start_tracking("Echo")
    mine = on_echo.get_cells_in_colour("feature")[0]
    on_echo.press("SCENARIO OK OK")
    assert "H8 has no Archer mine" in on_echo.text
    on_echo.board.keys.press(keys.TOUCH + get_cell(ord(mine[0]) - ord("A"), int(mine[1:]) - 1))
    on_echo.press("OK S S OK")
    assert on_echo.title.endswith(f"at {mine}!")


def test_undo_takes_back_one_call_at_a_time_and_ok_puts_it_back(operator):
    pictures = [operator.cells]
    for presses in ("N", "SILENCE", "DRONE OK OK"):
        operator.press(presses)
        pictures.append(operator.cells)
    for picture in pictures[-2::-1]:
        operator.press("BACK")
        assert operator.cells == picture
    assert "Undid Enemy: North" in operator.text
    operator.press("BACK")
    assert "No call to undo" in operator.text
    operator.press("OK OK OK")
    assert operator.cells == pictures[-1]


def test_a_call_that_is_cancelled_or_a_key_that_is_held_enters_nothing(operator):
    before = operator.lines
    operator.press("TORPEDO OK N BACK SONAR OK MENU STOP")
    operator.board.keys.press(keys.NORTH | keys.REPEAT)
    operator.table.run(100)
    assert operator.lines == before


def test_when_nothing_fits_it_says_so_keeps_the_picture_and_offers_to_undo(operator):
    operator.press("N E")
    picture = operator.cells
    operator.press("W")
    assert operator.text.startswith("NOTHING FITS Enemy: West.")
    assert "BACK: undo" in operator.text
    assert operator.cells == picture
    operator.press("BACK S")
    assert operator.title.startswith("RADIO AID")
    assert operator.cells != picture


def test_a_fresh_search_keeps_the_calls_that_came_after_the_misfit(operator, tracked):
    operator.press("N S E E")
    assert "NOTHING FITS Enemy: South" in operator.text
    assert "Calls since: 2." in operator.text
    operator.press("OK")
    assert operator.cells == tracked("yellow move E", "yellow move E")[-1]["cells"]


def test_a_fresh_search_allows_for_mines_that_were_dropped_before_it(operator):
    operator.press("E MINE OK E W OK E E MINE OK E S S")
    assert "F4" in operator.get_cells_in_colour("minefield")
    operator.press("MINE S OK W W N N N N OK OK")
    assert "Enemy: mine F4" in operator.text
    assert "K7" in operator.cells


def test_any_call_can_be_corrected_inserted_or_deleted_and_the_later_ones_stay(operator, tracked):
    def expect(calls):
        assert operator.cells == tracked(*calls.split("; "))[-1]["cells"]

    operator.press("N E S W N STOP")
    assert operator.lines[1:5] == [" 2 East", " 3 South", ">4!West", " 5 North"]
    operator.press("N OK OK N")
    expect("yellow NENWN")
    operator.press("OK S OK DRONE OK OK")
    expect("yellow NE; blue drone 5 yes; yellow NWN")
    operator.press("W OK S S OK OK OK BACK BACK")
    assert operator.title.startswith("RADIO AID")
    operator.cut_power().press("OK")
    expect("yellow E; blue drone 5 yes; yellow NWN")


def test_deleting_the_only_call_closes_the_list(operator):
    operator.press("N STOP OK S S OK")
    assert "Enter what the enemy calls" in operator.text


@pytest.mark.parametrize(
    ("chart", "presses", "calls"),
    [
        ("Kilo", "N N E SCENARIO S OK OK S S OK", "yellow NNE; blue asgard H8 yellow 2"),
        ("Kilo", "SCENARIO S S OK N", "yellow kaos; yellow N"),
        ("Hotel", "N SCENARIO OK", "yellow N; yellow field"),
        ("India", "N SCENARIO S S OK S OK", "yellow N; yellow port G7"),
        ("Dragon-1", "SCENARIO OK S OK", "yellow reinforce engineer"),
        ("Dragon-2", "SCENARIO OK OK S OK", "yellow launch H8 yellow 1"),
        ("Dragon-2", "SCENARIO S OK OK", "yellow sow H8"),
        ("Dragon-3", "SCENARIO OK OK", "yellow goliath H8"),
        ("Dragon-4", "SCENARIO S OK OK OK", "blue emp 5 yellow 1"),
        ("Dragon-5", "N SCENARIO OK E", "yellow N; yellow whirlpool; yellow E"),
        ("Dragon-5", "SCENARIO S S OK OK S OK", "blue hack 5 no"),
        ("Dragon-7", "SCENARIO S OK OK S OK", "blue island H8 yellow 1"),
    ],
)
def test_a_missions_calls_have_keys_and_are_saved(tracked, chart, presses, calls):
    operator = create_operator().open_aid().start_tracking(chart)
    operator.press(presses)
    expected = tracked(f"chart: {chart}", *calls.split("; "))[-1]["cells"]
    assert operator.board.console.page.aid.search.cells == make_cell_set(
        [parse_cell(c) for c in expected]
    )
    before = operator.lines
    operator.cut_power().press("OK")
    assert operator.lines == before


def test_the_systems_of_a_side_mission_can_be_swapped_for_good():
    operator = create_operator().open_aid().start_tracking("Kilo")
    operator.press("N SCENARIO")
    assert "Enemy: KAOS We: ASGARD" in operator.text
    operator.press("N OK")
    operator.cut_power().press("OK SCENARIO")
    assert "Enemy: ASGARD We: KAOS" in operator.text


def test_modules_are_chosen_in_the_menu_and_saved(tracked):
    operator = create_operator().open_aid()
    operator.set_row_value("expert_cards", "on")
    operator.set_row_value("our_system", "trident")
    operator.press("OK SCENARIO OK OK OK N SCENARIO S OK S OK S")
    operator.cut_power().press("OK")
    calls = ["blue trident 5 yes", "yellow N", "yellow card dead-reckoning", "yellow S"]
    assert operator.cells == tracked("blue-system: trident", *calls)[-1]["cells"]


def test_every_call_and_undo_outlasts_a_power_cut():
    operator = create_operator().open_aid().start_tracking("Echo")
    for presses in [presses for presses, _ in CALLS[:7]] + ["BACK"]:
        operator.press(presses)
    before = operator.title, operator.cells, operator.get_cells_in_colour("minefield")
    assert operator.cut_power().select_row("resume") == "Echo"
    operator.press("OK")
    assert (operator.title, operator.cells, operator.get_cells_in_colour("minefield")) == before


def test_a_file_of_format_1_opens(tracked):
    operator = create_operator()
    operator.board.store.write(FILE, FORMAT_1)
    operator.open_aid().press("OK")
    calls = ["yellow move N", "yellow mine", "yellow move E", "blue drone 5 yes"]
    assert operator.cells == tracked(*calls, "blue torpedo H7 yellow 1")[-1]["cells"]


@pytest.mark.parametrize(
    "data", [FORMAT_1[:-6], FORMAT_1.replace(b"\5", b"\4"), FORMAT_1.replace(b"t 1", b"t 3"), b"?"]
)
def test_a_damaged_or_newer_file_is_named_and_never_written_over(data):
    operator = create_operator()
    operator.board.store.write(FILE, data)
    assert "damaged, or from newer firmware" in operator.open_aid().text
    assert operator.board.store.files == {FILE: data}
    operator.press("OK N")
    assert operator.board.store.read(FILE + ".bad") == data
    assert operator.cut_power().select_row("resume") == "Alpha"


def test_a_new_game_asks_before_it_wipes_the_calls(operator):
    operator.press("N MENU S OK BACK N OK")
    assert "Enemy: North" in operator.text
    operator.press("MENU S OK OK")
    assert "Enter what the enemy calls" in operator.text
    assert "Go on" not in operator.cut_power().text


def test_a_full_flash_or_a_full_log_is_told(operator, monkeypatch):
    operator.board.store.capacity = 0
    operator.press("N")
    assert "Not saved" in operator.text
    assert operator.title.endswith("156 cells")
    monkeypatch.setattr(aid, "MAX_LOG_BYTES", 1)
    operator.press("N")
    assert "No room for more calls" in operator.text


def test_every_built_in_chart_is_offered():
    operator = create_operator().open_aid()
    for name in NAMES:
        assert operator.select_row("chart") == get_mission_titles().get(name, name.capitalize())
        assert operator.selected_row.value_id == name
        operator.press("E")


def test_an_owners_chart_is_offered_and_outlasts_a_flashing_without_it():
    with use_user_data(
        UserData({"chart reef": build_chart(marks={"#": "A1 B1 C9"}).to_line()}, {})
    ):
        operator = create_operator().open_aid()
        operator.press("S W OK N")
    assert operator.cut_power().select_row("resume") == "Reef"
    operator.press("OK")
    assert operator.get_cells_in_colour("island") == ["A1", "B1", "C9"]


def test_it_opens_from_the_menu_with_no_hub():
    operator = create_operator()
    operator.table.unplug(operator.board, on_usb=True)
    operator.press("MENU")
    operator.select_row("radio_aid")
    operator.press("OK OK N")
    assert operator.title.endswith("156 cells")


def test_it_gives_way_when_this_consoles_game_starts():
    seated = SeatedTable()
    operator = Operator(seated.table, seated.blue[0].board)
    operator.press("OK MENU")
    operator.select_row("radio_aid")
    operator.press("OK OK N")
    seated.yellow[0].start_game()
    assert "Where do we start?" in operator.text


def test_any_keys_leave_a_log_that_opens_again(operator):
    chance = SeededRandom(5)
    legends = [legend for legend in keys.LEGENDS if legend != "MENU"] + ["OK"] * 8
    for _ in range(250):
        operator.press(chance.choice(legends))
    assert operator.cut_power().select_row("resume") == "Alpha"


def test_micropython_shows_the_same_and_holds_the_aid_only_while_it_is_open():
    assert run_micropython(aid_session.__file__) == "False False\n" + aid_session.build_transcript()
