import json
import re
from dataclasses import asdict
from pathlib import Path

import pytest

from sonardeck_sim.cli import main
from sonardeck_sim.uboat.match import play_patrols

SAMPLE = Path(__file__).parent / "samples/by-hand.game"
MANUAL = Path(__file__).parents[2] / "docs/reference/uboat.md"


@pytest.fixture
def replay(tmp_path, capsys):
    def run_replay(text, *flags, encoding="utf-8"):
        (tmp_path / "p.game").write_bytes(text.encode(encoding))
        status = main(["replay", str(tmp_path / "p.game"), *flags])
        out, err = capsys.readouterr()
        return status, json.loads(out) if out and "--json" in flags else out, err

    return run_replay


def test_a_record_with_its_dice_gives_the_final_position(replay):
    status, position, _ = replay(SAMPLE.read_text(), "--json")
    expected = {"survived": True, "tonnage": 11000, "honour": "Iron Cross, 2nd class", "turn": 5}
    expected |= {"hull": 2, "battery": 2, "torpedoes": 8, "damage": 1, "repairs": 0, "refused": []}
    assert (status, {key: position[key] for key in expected}) == (0, expected)


def test_the_text_lists_the_events_and_draws_the_sea(replay):
    _, text, _ = replay(SAMPLE.read_text())
    assert "11,000 t! It will take two hits." in text
    assert "ships               ?   ?   ?   ?\nsurface     U   ." in text
    assert "Home in turn 5: Iron Cross, 2nd class" in text


def test_the_manuals_record_is_the_sample():
    assert SAMPLE.read_text() in MANUAL.read_text()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_how_a_record_is_typed_makes_no_difference(replay, encoding):
    typed = SAMPLE.read_text().replace("move down", "@1.5 move s").replace(": on", " : yes")
    typed = typed.upper().replace(" ", " \t").replace("\n", "\r\n").rstrip()
    assert replay(typed, "--json", encoding=encoding) == replay(SAMPLE.read_text(), "--json")


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("mvoe down", "did you mean 'move'"),
        ("move dwn", "did you mean 'down'"),
        ("move", "lacks a way"),
        ("fire", "lacks a column"),
        ("fire two", "not a column"),
        ("stay 4", "dice follow the word 'dice'"),
        ("stay dice", "lacks their faces"),
        ("stay dice ²", "not a die's face"),
        ("seed: -1", "not a seed"),
        ("seed: " + "9" * 5000, "at most 18 digits"),
        ("seed 4", "a colon must follow"),
        ("big-ship: on", "did you mean 'big-ships'"),
        ("big-ships: of", "did you mean 'off'"),
        ("game: uboat", "already stands on line 1"),
        ("move down\nseed: 1", "before the first order"),
        ("seed: 1\nstay dice 4", "the seed on line 2"),
    ],
)
def test_a_malformed_line_is_named(replay, lines, reason):
    status, out, err = replay("game: uboat\n" + lines, "--keep-going")
    assert (status, out) == (2, "")
    assert re.fullmatch(rf".*p\.game:{2 + lines.count(chr(10))}: .*{reason}.*\n", err)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("identify 3 dice 4", "No contact"),
        ("identify 2", "A d6 is wanted"),
        ("identify 2 dice 4 1 6", "A d6 is wanted.*The boat is hit"),
        ("identify 2 dice 4 4 4", "takes 2, not 3"),
        ("identify 2 dice 4 7", "cannot show 7"),
    ],
)
def test_a_refused_order_or_wrong_dice_change_nothing(replay, line, reason):
    status, position, err = replay(f"game: uboat\nstay\n{line}", "--json")
    assert status == 1
    assert re.search(f":3: .*{reason}", err)
    assert position | {"refused": [], "reasons": []} == replay("game: uboat\nstay", "--json")[1]
    status, position, _ = replay(
        f"game: uboat\nstay\n{line}\npass dice 6", "--json", "--keep-going"
    )
    assert (status, position["refused"], position["turn"]) == (0, [3], 2)


def test_a_matchs_records_replay_to_its_result_and_its_seed_repeats_it(replay):
    records = {}
    outcome = play_patrols(range(40), 3, records.setdefault, options=7)
    ends = [replay(record, "--json")[1] for record in records.values()]
    assert asdict(outcome) == {
        "games": len(ends),
        "survived": sum(end["survived"] for end in ends),
        "mean_tonnage": sum(end["tonnage"] for end in ends) / 40,
    }
    assert play_patrols(range(40), 3, options=7) == outcome
    assert play_patrols(range(40), 4, options=7) != outcome
