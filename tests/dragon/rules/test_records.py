"""The expansion's set-up lines in records, and its state in `sonardeck replay`."""

import json
from pathlib import Path

import pytest

from sonardeck.rules import Game, Setup
from sonardeck.rules.verbs import BASE_VERBS, iter_verbs
from sonardeck_sim.cli import main
from sonardeck_sim.records.record import read_record
from tests.dragon.rules import replay_summary
from tests.support.scenes import build_chart
from tests.support.unix_port import run_micropython

SAMPLES = sorted(Path(__file__).with_name("format-1").glob("*.game"))
OPEN = " ".join(["." * 10] * 10)
STARTS = "blue start C5\nyellow start H8\n"


@pytest.fixture
def replay(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run_replay(text, *flags):
        Path("a.game").write_text(text)
        return main(["replay", "a.game", *flags]), *capsys.readouterr()

    return run_replay


def format_setup(mission, marks=(), **lines):
    return f"{Setup(build_chart(mission, marks, 10), **lines)}\n"


def is_superset(actual, expected):
    """Compare recursively. `actual` may have extra keys, which later releases may add."""
    if isinstance(expected, dict):
        return all(is_superset(actual[key], value) for key, value in expected.items())
    return actual == expected


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_record_of_format_1_replays_to_the_position_beside_it(replay, sample):
    status, out, _ = replay(sample.read_text(), "--json")
    assert status == 0
    assert is_superset(json.loads(out), json.loads(sample.with_suffix(".json").read_text()))
    assert replay(sample.read_text())[1].startswith(sample.stem.partition("_")[0])


def test_the_samples_have_every_order_of_the_expansion():
    verbs = {order.verb for sample in SAMPLES for _, order in read_record(sample).orders}
    assert verbs >= {verb.name for verb in iter_verbs()} - set(BASE_VERBS)


def test_micropython_replays_the_samples_alike(tmp_path):
    for sample in SAMPLES:
        record = read_record(sample)
        lines = dict(line.split(": ") for line in str(record.setup).splitlines())
        game = lines, [str(order) for _, order in record.orders]
        (tmp_path / "game.json").write_text(json.dumps([game]))
        printed = run_micropython(replay_summary.__file__, tmp_path / "game.json")
        assert json.loads(printed) == replay_summary.summarize_game(*game)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("blue-clas: zerberus", "unknown set-up line 'blue-clas'; did you mean 'blue-class'?"),
        ("blue-class: cerberus", "unknown blue-class 'cerberus'; did you mean 'zerberus'?"),
        ("yellow-sheet: orbt", "did you mean 'orbit'?"),
        ("armada: onn", "did you mean 'on'?"),
        ("defender: yelow", "did you mean 'yellow'?"),
        ("blue-advantage: arms", "did you mean 'armed'?"),
        ("blue-cards: bypass longshot", "did you mean 'long-shot'?"),
        ("blue-cards: bypass, bypass", "there is only one bypass card"),
        ("blue-cards:", "'blue-cards:' lacks a value"),
        ("blue-boxes: 3 3 4 3", "a class needs 5 numbers from 1 to 7"),
        ("blue-boxes: 3 3 4 3 8", "a class needs 5 numbers from 1 to 7"),
        ("blue-panels: R X / G X / Y X", "this has 3"),
        ("blue-panels: R X / G X / Y X / Xa R", "'Xa' in panel E is no symbol"),
        ("blue-panels: R G / G Y / Y R / R R", "a sheet needs a radiation symbol"),
        ("card-values: long-shot captain", "long-shot needs a station and an amount from 1 to 9"),
        ("card-values: bypass mate 2", "bypass needs a station, and no more"),
        ("card-values: bypass capten", "did you mean 'captain'?"),
        ("chart: dragon7", "did you mean 'dragon-7'?"),
        (f"grid: {OPEN[:-1]}", "bad grid: row 10: this row has 9 cells and needs 10"),
        (f"grid: {OPEN[:-1]}z", "bad grid: row 10: 'z' is no chart symbol"),
        (f"grid: {OPEN[:25]}#{OPEN[26:]}", "this has 3 (an island is x here"),
        (f"grid: {OPEN}\nchart: dragon-5", "dragon-5 needs 2 of 'w', not 0"),
    ],
)
def test_a_bad_set_up_line_is_named_with_its_cause(replay, lines, message):
    status, out, err = replay(f"pace: turns\n{lines}\n{STARTS}")
    assert (status, out) == (2, "")
    assert err.startswith("a.game:2: ")
    assert message in err


@pytest.mark.parametrize(
    ("order", "status", "message"),
    [
        ("steer helicoptr N", 2, "did you mean 'helicopter'?"),
        ("steer cruiser", 2, "'steer' lacks a heading"),
        ("card longshot", 2, "did you mean 'long-shot'?"),
        ("shift mine drone", 2, "'shift' lacks a count"),
        ("note", 2, "'note' lacks a fact"),
        ("hack", 1, "This game has no 'hack'"),
    ],
)
def test_a_bad_order_is_named_with_its_cause(replay, order, status, message):
    outcome = replay(f"{STARTS}blue {order}\n")
    assert (outcome[0], outcome[2][:10]) == (status, "a.game:3: ")
    assert message in outcome[2]


@pytest.mark.parametrize("sample", SAMPLES[:3], ids=lambda path: path.stem)
def test_letter_case_makes_no_difference(replay, sample):
    assert replay(sample.read_text().upper(), "--json") == replay(sample.read_text(), "--json")


def test_a_set_up_reads_back_from_its_own_lines(tmp_path):
    chart = build_chart("my reef #2", {"#": "A1", "M": "B2", "o": "C3"}, 10)
    setup = Setup(chart, "turns", blue_class="zerberus", yellow_cards="bypass", blue_cards="")
    (tmp_path / "a.game").write_text(str(setup))
    read = read_record(tmp_path / "a.game").setup
    assert (str(read), read.chart.grid) == (str(setup), chart.grid)
    assert Game(read).boats[0].reserves


def test_the_manuals_example_replays(replay, pytestconfig):
    page = (pytestconfig.rootpath / "docs/reference/dragon-rules.md").read_text()
    assert "helicopter A2" in replay(page.split("```")[1])[1]


def test_a_grid_needs_no_name(replay):
    assert replay(f"grid: {OPEN}\n")[1].startswith("unnamed, ")


def test_the_base_games_json_gains_no_key(replay):
    found = json.loads(replay(STARTS, "--json")[1])
    assert (len(found), len(found["blue"])) == (7, 7)


def test_replay_shows_banks_escorts_cards_and_risen_islands(replay):
    lines = {"armada": "on", "blue_boxes": "3 3 3 3 3 twice", "blue_cards": "bypass long-shot"}
    record = format_setup("dragon-7", blue_advantage="primed", **lines) + (
        "blue helicopter A1\nblue cruiser B1\nyellow helicopter J1\nyellow cruiser J2\n"
        f"{STARTS}blue move S\nblue reserve mine\nblue mark S1\nblue island J1\nblue card bypass\n"
    )
    found = json.loads(replay(record, "--json")[1])
    assert (found["mission"], found["risen"]) == ("dragon-7", ["J1"])
    assert found["yellow"]["escorts"] == {"helicopter": None, "cruiser": "J2"}
    blue = {"hand": ["bypass", "long-shot"], "ready_card": "bypass", "reserves": {"mine": 1}}
    assert is_superset(found["blue"], blue)
    text = replay(record)[1]
    assert " 1 H K . . . . . . . #" in text
    for words in ("H helicopter", "risen: J1", "helicopter none, cruiser J2", "ready card  bypass"):
        assert words in text


def test_replay_shows_standing_and_destroyed_labs(replay):
    bases = "".join(f"blue base {column}1\n" for column in "ABCD")
    record = (
        format_setup("dragon-3", {"b": "A1 B1 C1 D1 E1"}, blue_advantage="damaged") + bases + STARTS
    )
    found = json.loads(replay(record, "--json")[1])
    assert (found["destroyed_labs"], found["blue"]["labs"]) == (["D1"], ["A1", "B1", "C1"])
    assert " 1 B B B # b . . . . .      1 b b b # b" in replay(record)[1]


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (
            format_setup("dragon-1", {"1": "A1", "2": "B4", "3": "C1"})
            + STARTS
            + "blue reinforce engineer",
            {"blue": {"ashore": ["mate", "radio"]}},
        ),
        (
            format_setup("dragon-5", {"w": "A1 C1"}) + "blue note column D\nyellow note row 2",
            {
                "blue": {"access": {"column": "D", "row": None}, "sheltered": False},
                "yellow": {"access": {"column": None, "row": 2}},
            },
        ),
        (
            format_setup("india", {"p": "C3 J1"}) + STARTS + "blue move N",
            {"blue": {"ports": ["C3"]}},
        ),
        (format_setup("hotel"), {"blue": {"shielded": False}}),
        (format_setup("juliet"), {"yellow": {"lost_systems": []}}),
        (format_setup("kilo"), {"yellow": {"kaos_mines": []}}),
    ],
)
def test_replay_shows_each_missions_state(replay, record, expected):
    assert is_superset(json.loads(replay(record, "--json")[1]), expected)


def test_replay_says_which_choice_play_waits_for(replay):
    record = format_setup("dragon-7", blue_advantage="primed") + STARTS
    record += "blue move S\nblue charge mine\nblue mark S1\nblue island H8\n"
    assert "hunt: yellow to evade\n" in replay(record)[1]
