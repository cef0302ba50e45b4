"""The campaign, by key presses. Each loser is given all but its last damage."""

import errno

import pytest

from sonardeck.rules import BLUE, YELLOW
from sonardeck.scenarios.experts import CARDS
from sonardeck_sim.cli import main
from sonardeck_sim.virtual.devices import MemoryStore
from tests.support.campaigns import STORED_CAMPAIGN, play_mission, read_campaign
from tests.support.dragon import Mission, set_dragon_options
from tests.support.tables import SeatedTable


def cut_power(seated, slot="slot 2"):
    seated.table.cut_power()
    seated.table.restore_power()
    seated.wait(1.5)
    for player in seated.all:
        player.press("OK")
    set_dragon_options(seated.us, campaign=slot)


def test_a_whole_campaign_with_its_side_missions_and_a_power_cut_after_every_game():
    seated = Mission(campaign="slot 2", boat_class="kasparov")
    set_dragon_options(seated.them, sheet="zigzag")
    games = []
    for mission, loser in (
        ("dragon-1", YELLOW),
        ("dragon-2", BLUE),
        ("india", YELLOW),
        ("dragon-3", BLUE),
        ("hotel", YELLOW),
        ("dragon-4", YELLOW),
        ("juliet", YELLOW),
        ("dragon-5", YELLOW),
        ("kilo", BLUE),
        ("dragon-6", YELLOW),
        ("dragon-7", BLUE),
    ):
        set_dragon_options(seated.us, mission=mission)
        games.append(play_mission(seated, loser))
        cut_power(seated)
        state = read_campaign(seated)
        cards = [card for pile in ("blue", "yellow", "pile", "discards") for card in state[pile]]
        assert sorted(cards) == sorted(CARDS)

    setups = {setup.mission: setup for setup, _ in games}
    assert len(setups) == 11
    assert [[len(hand) for hand in hands] for _, hands in games[:5]] == [
        [0, 0], [2, 1], [3, 3], [3, 3], [4, 5],
    ]  # fmt: skip
    assert max(len(hand) for _, hands in games for hand in hands) == 5
    assert any(len(setup.extra_lines["blue-cards"].split()) > 5 for setup in setups.values())
    labs = setups["dragon-3"].extra_lines
    assert (labs["defender"], labs["yellow-advantage"]) == ("yellow", "damaged")
    assert setups["dragon-4"].extra_lines["blue-advantage"] == "armed"
    assert setups["dragon-6"].extra_lines["yellow-advantage"] == "primed"
    last = setups["dragon-7"].extra_lines
    assert (last["blue-class"], last["yellow-sheet"]) == ("kasparov", "zigzag")
    assert "yellow-advantage" not in last

    seated.us.press("SCENARIO")
    assert seated.us.title == "YELLOW WON IT ALL"  # with two missions to blue's five
    seated.us.press("BACK OK")
    assert "No mission is left" in seated.us.text


def test_a_draw_is_played_again_and_other_slots_are_untouched():
    seated = Mission(campaign="slot 1")
    play_mission(seated, BLUE, draw=True)
    assert play_mission(seated, BLUE)[0].mission == "dragon-1"
    set_dragon_options(seated.us, campaign="slot 3")
    assert play_mission(seated, YELLOW)[0].mission == "dragon-1"
    assert (read_campaign(seated, 1)["winners"], read_campaign(seated, 3)["winners"]) == (
        ["yellow"],
        ["blue"],
    )


def test_a_full_flash_evicts_an_old_record_for_a_missions_result():
    seated = Mission(campaign="slot 1")
    store = seated.table.store
    store.files["game-0001.game"] = bytes(1000)
    write = store.write

    def write_when_full(name, data):
        if name == "campaign-1" and "game-0001.game" in store.files:
            raise OSError(errno.ENOSPC, "full")
        write(name, data)

    store.write = write_when_full
    play_mission(seated, BLUE)
    assert read_campaign(seated, 1)["winners"] == ["yellow"]
    assert bytes(1000) not in store.files.values()
    assert "blue detonate" in seated.read_record()


def test_the_end_of_a_campaigns_mission_promises_no_rematch():
    seated = Mission(campaign="slot 1").begin_without_briefing().choose_starts("A1", "O15")
    seated.game.public.damage[BLUE] = 3
    seated.get_boat(seated.us).mines.append(1)
    seated.fill_gauge(seated.us, "sonar")
    seated.us.press("MINE MINE OK OK")
    pages = []
    for legend in ("EXPLAIN", "OK", "OK", "OK"):
        seated.us.press(legend)
        pages.append(seated.us.text)
    assert any("back to the campaign" in page for page in pages), pages
    assert not any("rematch" in page for page in pages)


def test_deselecting_a_slot_resets_the_mission():
    seated = Mission(campaign="slot 1")
    set_dragon_options(seated.us, campaign="off")
    assert not seated.begin_game().game.setup.has_expansion


def test_restarting_a_campaign_clears_readiness():
    seated = Mission(campaign="slot 1")
    seated.them.press("OK")
    seated.us.press("SCENARIO")
    seated.us.select_row("start_over")
    seated.us.press("OK OK")
    assert seated.them.title.startswith("LOBBY")


def create_table_with_slot(text):
    store = MemoryStore()
    store.write("campaign-1", text.encode())
    seated = SeatedTable(store=store)
    seated.all[0].press("SCENARIO S E")
    return seated, seated.all[0]


def test_a_stored_campaign_of_format_1_opens_whole_and_keeps_its_sheets(tmp_path):
    seated, player = create_table_with_slot(STORED_CAMPAIGN)
    assert player.title == "BLUE 1, YELLOW 1"
    assert player.select_row("class") == "Zerberus"
    player.press("E")
    assert "Class and sheet stay for the whole campaign" in player.text
    player.select_row("cards")
    player.press("OK S S")
    assert "REROUTE 3/12 First Mate, ours:" in player.text
    player.press("BACK")
    player.press("BACK")
    player.select_row("chart")
    player.press("E")
    assert "The campaign sets the chart" in player.text
    lines = seated.begin_game().game.setup.extra_lines
    assert (lines["yellow-cards"], lines["yellow-sheet"]) == ("deep-run wide-scan", "sweep")
    (tmp_path / "a.game").write_text(str(seated.game.setup))
    assert main(["replay", str(tmp_path / "a.game")]) == 0


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        (STORED_CAMPAIGN.replace("format 1", "format 2"), "needs newer firmware"),
        (STORED_CAMPAIGN.replace("bypass", "by-pass"), "is damaged"),
        (STORED_CAMPAIGN.replace(" hydrophone", ""), "is damaged"),
        (STORED_CAMPAIGN[:60], "is damaged"),
        ("", "is damaged"),
    ],
)
def test_a_slot_that_cannot_be_read_is_not_played_and_not_lost(text, expected_message):
    seated, player = create_table_with_slot(text)
    assert expected_message in player.text
    player.press("BACK")
    assert not seated.begin_game().table.hub.table.match
    player.press("SCENARIO")
    player.select_row("start_over")
    player.press("OK OK")
    assert seated.table.store.read("campaign-1.bad").decode() == text
    assert seated.begin_game().game.setup.mission == "dragon-1"


def test_a_result_that_is_entered_again_after_a_power_cut_counts_once():
    seated = Mission(campaign="slot 2").begin_without_briefing()
    table, game = seated.table.hub.table, seated.game
    game.public.winner = BLUE
    for _ in range(2):
        table.campaign.record_result(game)
        table.campaign.write()
    assert (read_campaign(seated)["winners"], len(read_campaign(seated)["blue"])) == (["blue"], 2)
