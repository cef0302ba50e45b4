"""A record's lines for players, clocks, conceding and takebacks."""

import json
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sonardeck.rules import BLUE, DRAW, YELLOW, Game, Refused, Setup
from sonardeck.rules.charts import MISSIONS
from sonardeck.rules.verbs import CONTROL_VERBS
from sonardeck_sim.cli import main
from sonardeck_sim.commands.pull import _save_record
from sonardeck_sim.errors import CommandError
from sonardeck_sim.records.annotation import add_seat_names, set_players
from sonardeck_sim.records.players import Player
from sonardeck_sim.records.record import read_record

ORDERS = "blue start C5\nyellow start M10\nblue concede\n"
HUB_RECORD = b"""# Sonardeck record, format 1
chart: alpha
yellow-captain: bot hard
yellow-mate: bot hard

@0.1 blue start C5
@1.0 yellow concede
# Held longest by blue 1 1 2 easy yellow 1 hard hard hard
"""


def parse_text(text):
    return read_record(Path("a.game"), text.split("\n"))


@settings(max_examples=150, deadline=None)
@given(st.text(min_size=1))
@example("Ann #1")
@example("bot hard")
@example('"Ace"')
@example('"Ace" \\ Jones # "x"')
@example(" two  spaces ")
@example("Zoë\nblue concede")
@example("blue-mate: \u2028")
def test_any_name_is_read_back_from_a_file(tmp_path_factory, name):
    path = tmp_path_factory.getbasetemp() / "name.game"
    path.write_bytes(set_players(path, ORDERS.split("\n"), {"blue-mate": Player(name)}).encode())
    record = read_record(path)
    assert (record.lineup.players, len(record.orders)) == ({"blue-mate": Player(name)}, 3)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Blue-Captain :\tÉlodie  d'Arc  # our best", Player("Élodie d'Arc")),
        ("blue-captain: BOT  Hard", Player("bot hard", is_bot=True)),
        ("blue-captain: bot Bob", Player("bot Bob")),
        ('blue-captain: "Ace" Jones', Player('"Ace" Jones')),
        ('blue-captain: "Ann #1"  # a comment', Player("Ann #1")),
    ],
)
def test_a_typed_name_is_read(line, expected):
    assert parse_text(f"{line}\n{ORDERS}").lineup.players == {"blue-captain": expected}


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("blue-captian: Ann", "did you mean 'blue-captain'"),
        ("blue-captain: # nobody", "lacks a value"),
        ("blue-mate: A\nblue-mate: B", "already stands on line 1"),
        (ORDERS + "blue-mate: A", "must stand before the first order"),
        ("blue-help: guded", "did you mean 'guided'"),
        ("turn-clock: 1:30", "a.game:1: turn-clock is a whole number of seconds"),
        ("\ngame-clock: " + "9" * 5000, "a.game:2: game-clock is a whole number of minutes"),
        ("blue start C5\nblue takeback 2", "a.game:2: 'takeback' cancels more orders"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_line_is_reported(text, expected_message):
    with pytest.raises(CommandError, match=expected_message):
        parse_text(text)


def test_the_setup_keeps_the_clocks_and_ignores_the_players():
    setup = Setup(pace="turns", turn_clock="45", game_clock="20", blue_captain="Ann")
    assert str(setup).endswith("first: blue\nturn-clock: 45\ngame-clock: 20")
    assert not setup.has_expansion


@pytest.mark.parametrize("chart", ["alpha", *MISSIONS])
def test_a_team_concedes_at_any_time_but_is_never_offered_it(chart):
    for order_count in range(0, 30, 7):
        game = Game(Setup(chart, "turns"))
        for _ in range(order_count):
            legal = game.legal_orders(BLUE) + game.legal_orders(YELLOW)
            assert not {order.verb for order in legal} & set(CONTROL_VERBS)
            game.play(legal[len(legal) // 3])
        assert [event.kind for event in game.play("yellow concede")] == ["concede", "over"]
        assert game.winner == BLUE
        with pytest.raises(Refused):
            game.play("blue concede")


@pytest.mark.parametrize(("damage", "winner"), [([1, 2], BLUE), ([3, 0], YELLOW), ([1, 1], DRAW)])
def test_less_damage_wins_a_timeout(damage, winner):
    game = Game()
    game.play("blue start C5")
    with pytest.raises(Refused):
        game.play("blue timeout")
    game.play("yellow start M10")
    game.public.damage[:] = damage
    game.play("yellow timeout")
    assert game.winner == winner


@pytest.mark.parametrize("start_count", [0, 1, 2])
def test_the_commands_read_a_conceded_game(tmp_path, capsys, start_count):
    path, page = tmp_path / "a.game", tmp_path / "a.html"
    lines = ['blue-captain: "</script> #1"', *ORDERS.split("\n")[:start_count], "blue concede"]
    path.write_text("\n".join(lines))
    assert main(["replay", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["winner"] == "yellow"
    assert main(["track", str(path), "--target", "blue"]) == 0
    assert main(["debrief", str(path), "--out", str(page)]) == 0
    assert "\\u003c/script> #1 (Captain)" in page.read_text()


def test_a_hubs_footer_gives_the_seats_names_and_corrects_its_bots():
    names = {"blue-1": "Ann", "yellow-1": "Bo"}
    text = add_seat_names(HUB_RECORD, lambda seat: names.get(seat, "")).decode()
    assert parse_text(text).lineup.describe() == [
        "Blue: Ann (Captain, First Mate), bot easy (Radio)",
        "Yellow: Bo (Captain), bot hard (First Mate, Engineer, Radio)",
    ]


def test_the_host_adds_names_to_a_pulled_record_which_is_not_pulled_again(tmp_path, capsys):
    path = tmp_path / "game-0001.game"
    path.write_bytes(HUB_RECORD)
    assert main(["players", str(path), "blue-mate=Zoë #2", "blue=Ann", "yellow=Bo"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Blue: Ann (Captain, Engineer), Zoë #2 (First Mate), bot easy (Radio)",
        "Yellow: Bo (Captain), bot hard (First Mate, Engineer, Radio)",
    ]
    assert _save_record(path, HUB_RECORD) is None
    assert main(["players", str(path), "blue-mate="]) == 0
    assert "Zoë" not in path.read_text(encoding="utf-8")
    assert main(["players", str(path), "red=Ann"]) == 2
    path.with_suffix(".tail").touch()
    assert main(["players", str(path), "blue=Cy"]) == 2
