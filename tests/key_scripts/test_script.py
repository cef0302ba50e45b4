"""`sonardeck script`, and positions from records."""

import pytest

from sonardeck.console.stations.captain import CaptainPage
from sonardeck.crew.levels import LEVELS
from sonardeck_sim.cli import main
from sonardeck_sim.key_scripts.runner import play_script
from sonardeck_sim.records.record import read_record

RECORD = "pace: turns\n\nblue start C5\nyellow start M10\nblue move S\nblue charge mine\n"


@pytest.fixture
def run_script(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.game").write_text(RECORD)

    def run_script(text, *flags, encoding="utf-8"):
        (tmp_path / "a.keys").write_text(text, encoding)
        return main(["script", "a.keys", *flags]), *capsys.readouterr()

    return run_script


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_rows_are_set_by_id_or_label_on_any_seat(run_script, encoding):
    script = (
        "ok Chart=bravo  # it's a comment\r\n@yellow-2 OK goal=sudden-death >chart 1s screen:lobby"
    )
    status, out, err = run_script(script, encoding=encoding)
    lines = [line.split() for line in out.splitlines()]
    assert (status, err, lines[0]) == (0, "", ["LOBBY", "YELLOW", "2"])
    assert [">Chart", "Bravo"] in lines
    assert [">Goal", "Sudden-death"] in map(
        str.split, run_script(script + " >Goal")[1].splitlines()
    )


@pytest.mark.parametrize(
    ("word", "status", "reason"),
    [
        ("TORPEDOO", 2, "did you mean 'TORPEDO'?"),
        ("@blue-5", 2, "unknown word"),
        ("'?open", 2, "a quotation is not closed"),
        ("99999999s", 2, "at most 86,400 s"),
        ("tap:Z1", 2, "an LED"),
        ("stations:mate", 2, "needs a record"),
        ("+other", 2, "the first word"),
        ("file:hub/x:A", 2, "Base64"),
        (">Nowhere", 1, "no row 'Nowhere'"),
        ("Chart=moon", 1, "has no value 'moon'"),
        ("?VICTORY", 1, "blue-1 shows 'lobby': LOBBY"),
        ("!LOBBY", 1, "is on the screen"),
        ("UNPLUG screen:lobby", 1, "blue-1 is off"),
        ("'order:blue move N'", 1, "no game"),
    ],
)
def test_a_bad_word_is_reported_in_one_line_with_its_line_number(run_script, word, status, reason):
    actual_status, out, err = run_script(f"OK\n\n{word}\n")
    assert (actual_status, out, err.count("\n")) == (status, "", 1)
    assert err.startswith("a.keys:3: ")
    assert reason in err


def test_a_script_extends_another_but_not_itself(run_script, tmp_path):
    (tmp_path / "base.keys").write_text("OK")
    assert run_script("+base screen:lobby")[0] == 0
    (tmp_path / "base.keys").write_text("+a")
    assert "cannot extend itself" in run_script("+base")[2]


def test_a_script_plays_on_from_a_line_of_a_record(run_script, tmp_path):
    assert "Charge a gauge" in run_script("", "--from", "a.game", "--at", "5")[1]
    assert run_script("", "--from", "a.game")[1].split()[:2] == ["ENGINEER", "■■■■"]
    assert "ENGINEER" in run_script("from:a.game at:4 E TORPEDO")[1]
    assert run_script("", "--from", "a.game", "--at", "7")[::2] == (
        2,
        "a.game: there is no line 7; the last is 6\n",
    )
    assert (tmp_path / "a.game").read_text() == RECORD


def test_stations_and_options_can_be_assigned_in_a_position(tmp_path):
    (tmp_path / "a.game").write_text(RECORD)
    script = "stations:all option:bots=hard @blue-2 stations:engineer @yellow-1 stations:radio"
    hub = play_script(script, tmp_path / "a.game").table.hub.table
    assert [[seat.stations for seat in crew.seats[:2]] for crew in hub.crews] == [[11, 4], [8, 0]]
    assert [bots.captain.level for bots in hub.match.bots] == [LEVELS[2]] * 2


def test_a_game_survives_a_pulled_cable_and_a_power_cut(run_script):
    script = """
        stations:all @yellow-1 stations:all UNPLUG  @blue-1 screen:missing
        @yellow-1 PLUG  @blue-1 ?ENGINEER 2s
        POWER-OFF !ENGINEER POWER-ON screen:resume_offer OK screen:paused OK ?ENGINEER
    """
    assert run_script(script, "--from", "a.game")[::2] == (0, "")


def test_a_picture_replaces_only_an_earlier_picture(run_script, tmp_path):
    assert run_script("picture:a.png")[0] == 0
    welcome = (tmp_path / "a.png").read_bytes()
    assert run_script("OK picture:a.png")[0] == 0
    assert (tmp_path / "a.png").read_bytes() != welcome
    (tmp_path / "a.png").write_bytes(b"a photograph")
    assert run_script("picture:a.png")[0] == 2
    assert (tmp_path / "a.png").read_bytes() == b"a photograph"


def test_a_crash_is_reported_with_its_word_and_source_line(run_script, monkeypatch):
    monkeypatch.setattr(CaptainPage, "handle_key", lambda _page, _key: 1 // 0)
    status, _, err = run_script("from:a.game at:4\nN")
    assert (status, err.count("\n")) == (1, 1)
    assert err.startswith("a.keys:2: 'N': crash: ZeroDivisionError")
    assert "Traceback" in run_script("from:a.game at:4\nN", "--traceback")[2]


@pytest.mark.parametrize(
    "setup_lines",
    [
        "gauges: turns\nsheet: turns",
        "pace: turns\ngauges: real-time\nblue-class: Zerberus\nyellow-sheet: orbit",
        "chart: My Islands.txt",
        "yellow-cards: bypass long-shot\ncard-values: long-shot mate 6",
        "blue-class: kasparov\nblue-boxes: 1 2 3 4 5\nyellow-system: kraken",
    ],
)
def test_consoles_build_the_setup_of_any_record(tmp_path, setup_lines):
    (tmp_path / "My Islands.txt").write_text("..........\n" * 4 + "...#......\n" * 6)
    (tmp_path / "a.game").write_text(setup_lines)
    expected = read_record(tmp_path / "a.game").setup
    script = "stations:all @yellow-1 stations:all"
    for team, board in enumerate(play_script(script, tmp_path / "a.game").table.boards):
        setup = board.console.state.setup
        outfit, expected_outfit = setup.outfits[team], expected.outfits[team]
        assert setup.chart.grid == expected.chart.grid
        assert outfit.boxes == expected_outfit.boxes
        assert vars(outfit.sheet) == vars(expected_outfit.sheet)
        assert set(expected.verbs) - set(setup.verbs) <= {"reserve"}  # an enemy's class is secret
        assert board.console.state.is_playing
