"""Games that differ only in blue's secrets look the same from yellow's side."""

import pytest

from sonardeck.keys import LEGENDS
from sonardeck.rules import BLUE, YELLOW
from sonardeck.scenarios.experts.rules import Hand
from sonardeck_sim.virtual.devices import MemoryStore
from sonardeck_sim.virtual.feed import ConsoleFeed
from sonardeck_sim.web.announcements import Announcements
from sonardeck_sim.web.hub_view import HubView
from sonardeck_sim.web.sockets.watch import WatchSession
from tests.support.dragon import Mission
from tests.support.tables import SeatedTable

# A snapshot crosses a wire within half of this, so blue's cannot shift when its next key is heard.
TICK_US = 10_000

# Each key takes the same time, and "." is none. Both games have the same announcements.
MARKS = """
    W W W N N N OK    E SILENCE . . . OK  E SILENCE S S S OK  E SILENCE N . . OK
    N SILENCE S . . OK  N SILENCE . . . OK  STATION STATION STATION W OK STATION
"""
OTHER_MARKS = """
    W W W N N . OK    E DRONE S . . OK  E MINE . OK . .  E . . TORPEDO S OK
    N SONAR N . . OK  N SONAR N N . OK  . . . . . .
"""
MINE = "{} OK  E MINE OK  E MINE OK  E MINE S OK  MINE {} OK  E DRONE OK"
SILENCE = """
    W W N N OK  E SILENCE N OK  E SILENCE N OK  E SILENCE N OK  N SILENCE N OK  N SILENCE N OK
    N SILENCE N OK  SILENCE {} OK  MINE OK
"""


def create_watch_session(table):
    """The session behind /watch. The seats' voices speak the same announcements."""
    announcements, observer = Announcements(), table.hub.table.observer

    def announce(order, events, elapsed_ms):
        observer(order, events, elapsed_ms)
        announcements.hear(table.hub.table.match.game, events)

    table.set_observer(announce)
    return WatchSession(announcements, lambda: HubView(table.hub.table))


def capture_yellow_traffic(script):
    """Every byte on yellow's wire, and all that its browser sockets and /watch would carry."""
    seated = SeatedTable(1, 2, seed=5).set_options({"chart": "charlie"}).begin_game()
    table, wire, pages = seated.table, [], []
    table.ports[1].on_send = wire.append
    for player in seated.yellow:
        player.board.port.on_send = wire.append
    feeds = [(ConsoleFeed(), player.board) for player in seated.yellow]
    spectator, watched = create_watch_session(table), []
    seated.yellow[0].board.keys.press(LEGENDS.index("OK"))
    for legend in script.split():
        if legend != ".":
            seated.blue[0].board.keys.press(LEGENDS.index(legend))
        for _ in range(10):
            table.run(20, TICK_US)
            pages += [feed.collect_changes(board) for feed, board in feeds]
            watched.append(spectator.collect_changes())
    return seated.orders, b"".join(wire), pages, watched


@pytest.mark.parametrize(
    ("script", "other_script"),
    [
        (MARKS, OTHER_MARKS),
        (MINE.format("W W W N N", "N W"), MINE.format("W W W W S", "S W")),
        (SILENCE.format("E E E"), SILENCE.format("S . .")),
    ],
    ids=["start, marks and plot", "mine", "silence"],
)
def test_the_enemys_wire_and_sockets_carry_the_same_bytes(script, other_script):
    (orders, *seen), (other_orders, *other_seen) = (
        capture_yellow_traffic(script),
        capture_yellow_traffic(other_script),
    )
    assert len(orders) == len(other_orders) > 12
    assert not any("resume" in order for order in orders)
    assert orders != other_orders
    assert seen == other_seen


def test_a_public_event_changes_the_traffic():
    (_, *north), (_, *east) = capture_yellow_traffic("OK N"), capture_yellow_traffic("OK E")
    assert all(first != second for first, second in zip(north, east))


CAMPAIGN_FILE = """\
Sonardeck campaign, format 1
winners:
offer:
classes: standard standard
sheets: standard standard
advantages: none none
blue: {blue_cards}
yellow: deep-run wide-scan
pile: {pile_cards} overcharge damage-control spare-part smooth-running golden-ears
discards: hydrophone
"""


def capture_yellow_wire_for_mission(blue_cards, pile_cards):
    """Return the bytes sent to yellow from the lobby to the ending page, and yellow's snapshot."""
    store, frames = MemoryStore(), []
    campaign = CAMPAIGN_FILE.format(blue_cards=blue_cards, pile_cards=pile_cards)
    store.write("campaign-1", campaign.encode())
    mission = Mission(store=store, campaign="slot 1")
    mission.table.ports[YELLOW].on_send = frames.append
    mission.begin_without_briefing().choose_starts("A1", "O15")
    assert len(mission.game.boats[BLUE].state(Hand).cards) == len(blue_cards.split())
    mission.game.boats[BLUE].mines.append(1)
    mission.game.apply_damage(BLUE, mission.game.setup.hull)
    mission.publish_state()
    assert mission.game.winner == YELLOW
    return b"".join(frames), mission.them.board.console.link.snapshot


def test_the_ending_reveals_route_and_mines_but_no_unplayed_card():
    wire, snapshot = capture_yellow_wire_for_mission("long-shot bypass reroute", "dead-reckoning")
    assert (snapshot.enemy.route, snapshot.enemy.mines) == ([0], [1])
    assert snapshot.enemy.state(Hand).cards == []
    other_wire, _ = capture_yellow_wire_for_mission("dead-reckoning", "long-shot bypass reroute")
    assert wire == other_wire
