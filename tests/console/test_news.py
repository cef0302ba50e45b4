"""The news keeps what a Captain needs, and the menu pages back through every call."""

import pytest

from sonardeck.console.ui.oled import BARRED
from sonardeck.hub.call_history import CallHistory
from sonardeck.link.messages import NEWEST_CALLS
from sonardeck.link.reader import Reader
from sonardeck.link.unpacking import read_event
from sonardeck.rules import parse_order
from sonardeck.rules.events import Event, SecretEvent
from tests.console import history_session
from tests.support.tables import SeatedTable
from tests.support.unix_port import run_micropython


def play_orders(seated, *lines):
    for line in lines:
        assert seated.table.hub.table.match.play(parse_order(line)) is None
        seated.table.settle()


def get_news_lines(player):
    lines = player.board.console.oled.lines
    return [line[1:].strip() for line in lines if line.startswith(BARRED)]


@pytest.mark.parametrize(
    "orders",
    [
        ["yellow mine B5"],
        ["yellow torpedo A3"],
        ["yellow drone 1"],
        ["yellow sonar", "blue answer row 2 column C"],
    ],
)
def test_in_turns_the_enemys_heading_outlasts_its_system(orders):
    seated = SeatedTable().set_options({"pace": "turns"}).dive("A1", "A5")
    seated.fill_gauges(orders[0].split()[1], team=1)
    play_orders(seated, "blue move S", "blue charge silence", "blue mark S1", "blue end")
    play_orders(seated, "yellow move N", "yellow charge silence", "yellow mark N4")
    play_orders(seated, *orders, "yellow end")
    for _ in range(8):
        heading, *rest = get_news_lines(seated.blue[0])
        assert heading.startswith("Enemy: North")
        assert rest
        seated.wait(1.5)


def test_an_age_never_fills_the_news_alone():
    seated = SeatedTable(4, 1).dive("A1", "A3")
    seated.fill_gauges("torpedo", team=1)
    play_orders(seated, "yellow torpedo A2")
    for _ in range(8):
        seated.wait(1.5)
        for player in seated.all:
            assert any(":" in line or "took" in line for line in get_news_lines(player))


def open_history(player):
    player.press("MENU")
    player.select_row("history")
    player.press("OK")
    player.table.run(50)
    player.table.settle()


def read_history(player):
    """Page from the newest screen to the oldest, and return the calls in their order."""
    calls = []
    while True:
        calls = [str(item.text).replace("\n", " ") for item in player.screen.body] + calls
        if "N" not in player.offered_keys:
            return calls
        player.press("N")
        player.table.run(50)


def test_two_players_page_back_through_every_call_even_after_a_power_cut():
    seated = SeatedTable(2, 1).dive("A1", "O15")
    expected = []
    for index in range(5):
        system = "mine" if index < 3 else "sonar"
        play_orders(
            seated, "blue move S", f"blue charge {system}", f"blue mark S{(1, 2, 4, 5, 6)[index]}"
        )
        play_orders(seated, "yellow move N", f"yellow charge {system}", f"yellow mark N{index + 1}")
        expected += ["We: South", "Enemy: North"]
    play_orders(seated, "yellow surface")
    expected.append("Enemy: surfaced in sector 6")
    for player in seated.blue:
        open_history(player)
    assert [read_history(player) for player in seated.blue] == [expected] * 2
    seated.wait(2)
    seated.table.cut_power()
    seated.table.restore_power()
    seated.wait(2)
    player = seated.blue[0]
    player.press("OK")
    seated.wait(1)
    open_history(player)
    assert read_history(player) == expected
    player.press("S S S")
    seated.wait(0.1)
    assert player.screen.badge == "11/11"


def test_the_newest_screen_follows_the_game_and_closes_with_it():
    seated = SeatedTable().dive()
    player = seated.blue[0]
    open_history(player)
    assert "no_calls" in player.items
    play_orders(seated, "yellow move E")
    seated.wait(0.1)
    assert "Enemy: East" in player.lines
    seated.table.hub.table.return_to_lobby()
    seated.publish_state()
    assert player.screen.id == "lobby"


def test_the_history_keeps_no_secret_and_only_the_last_2048_calls():
    history = CallHistory()
    for index in range(2100):
        history.add_events(
            [Event(1, "surface", index % 9), Event(1, "full", 0), SecretEvent(0, "x")]
        )
    reader = Reader(history.pack_page(NEWEST_CALLS))
    assert [reader.read_int(2) for _ in range(4)] == [NEWEST_CALLS, 2100, 64, 2100]
    assert [read_event(reader).args for _ in range(6)] == [(n % 9,) for n in range(2094, 2100)]
    assert len(history.pack_page(10)) == 8


def test_micropython_shows_the_same_ending_and_calls():
    transcript = history_session.build_transcript()
    assert "Both boats sank." in transcript
    assert "4/8\nWe: East" in transcript
    assert run_micropython(history_session.__file__).strip() == transcript.strip()
