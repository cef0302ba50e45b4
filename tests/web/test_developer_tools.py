"""Playing on from a record, stepping through one, recorded key scripts, and `sim --reload`."""

import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import sonardeck
from sonardeck import keys
from sonardeck.console.stations.mate import MatePage
from sonardeck_sim.cli import main
from sonardeck_sim.key_scripts.runner import BoardCrash, play_script
from sonardeck_sim.positions.position import read_position
from sonardeck_sim.virtual.player import Player, get_plain_lines
from sonardeck_sim.web import fault_injection, shortcuts
from sonardeck_sim.web.live import LiveTable
from sonardeck_sim.web.play_from import parse_people, play_from
from sonardeck_sim.web.record_stepper import RecordStepper
from sonardeck_sim.web.reloading.handover import Handover
from tests.support.server import Server, run_server
from tests.support.web_client import SeatPage, get_status, request_as_host, wait_until

GAME = Path(__file__).parents[1] / "games/torpedo-on-mine.game"
RECORD = "pace: turns\n\nblue start C5\nyellow start M10\nblue move S\nblue charge mine\n"


def get_outputs(table):
    return [(get_plain_lines(board), board.panel.pixels) for board in table.boards]


def get_orders(table):
    table.save()
    return [table.store.read(name) for name in table.store.list_files() if name.endswith(".tail")]


@pytest.fixture
def record(tmp_path):
    (tmp_path / "a.game").write_text(RECORD)
    return tmp_path / "a.game"


def test_sim_plays_on_from_a_line_as_a_new_game(tmp_path, record):
    flags = "--from", record, "--at", "5"
    with run_server(tmp_path / "table", *flags) as server, SeatPage(server, "blue-1") as seat:
        seat.wait_for_text("Charge a gauge")
        seat.press("TORPEDO", until="ENGINEER")
        for query in ("record=nothing", "record=/file&orders=99", "record=/file&people=red"):
            origin = {"Origin": server.address}
            assert get_status(server.address, "POST", f"/api/play-from?{query}", **origin) == 400
    [new_record] = (tmp_path / "table").glob("*.game")
    orders = [str(order) for *_, order in read_position(new_record).orders]
    assert orders[2:] == ["blue move S", "blue charge torpedo"]
    assert record.read_text() == RECORD


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        ("--at 3", 2, "need --from"),
        ("--from a.game --people blue-cook", 2, "not 'blue-cook'"),
        ("--from a.game --at 0", 2, "no line 0"),
        ("--from refused.game", 1, "refused.game:7: "),
    ],
)
def test_sim_refuses_a_bad_position(tmp_path, record, monkeypatch, capsys, flags, status, message):
    monkeypatch.chdir(tmp_path)
    Path("refused.game").write_text(RECORD + "yellow move N\n")
    assert (
        main(["sim", "--no-browser", "--port", "0", "--records", "table", *flags.split()]) == status
    )
    assert message in capsys.readouterr().err


def test_people_or_bots_take_any_station(tmp_path, record):
    live = LiveTable(tmp_path / "table", seed=1)
    play_from(live, read_position(record), parse_people("blue-captain,yellow"))
    assert [live.hub.get_stations(seat) for seat in ("blue-1", "yellow-1")] == [[0], [0, 1, 2, 3]]
    assert live.hub.paused
    play_from(live, read_position(record), parse_people("none"))
    live.table.wait_until(lambda: len(live.order_log.entries) > 8, 20_000, 20_000)


def test_stepping_backwards_shows_what_stepping_forwards_did(tmp_path):
    position = read_position(GAME)
    stepper = RecordStepper(position, 0, LiveTable(tmp_path).crash_log)
    shown = {}
    for count in [*range(len(position.orders) + 1), 9, 4, 0]:
        stepper.seek(count)
        routes = [board.console.state.view.boat.route[:] for board in stepper.table.boards]
        screens = [board.content.id for board in stepper.table.boards]
        assert shown.setdefault(count, (routes, screens)) == (routes, screens)
    assert len({str(outputs) for outputs in shown.values()}) > 5


def test_a_recorded_session_replays_exactly(tmp_path):
    live = LiveTable(tmp_path, seed=3)
    live.directory.consoles["blue-2"].write("unknown", b"\0\xff")
    shortcuts.play_now(live, "real-time", "hard", "captain")
    live.rename_player("blue-1", "Ana O'B")
    fault_injection.toggle_noise(live, "blue-1")
    live.table.open_page(live.get_board("yellow-3"), "training")
    for key in (keys.TOUCH + 0x44, keys.OK, keys.SOUTH, keys.EAST | keys.REPEAT, keys.EXPLAIN):
        live.get_board("blue-1").keys.press(key)
        live.advance_time(700)
    for _ in range(2):
        fault_injection.toggle_cable(live, "yellow-2")
        fault_injection.toggle_power(live)
        live.advance_time(400)
    Player(live.table, live.get_board("blue-1")).press("OK OK")
    live.advance_time(2000)
    replayed = play_script(live.table.format_script([])).table
    live.table.settle()
    assert replayed.clock.true_us == live.table.clock.true_us
    assert get_outputs(replayed) == get_outputs(live.table)
    assert get_orders(replayed) == get_orders(live.table) != []


def test_each_virtual_crash_is_written_with_a_script_that_repeats_it(tmp_path, record, monkeypatch):
    def handle_key(_page, key):
        return {keys.DRONE: 0}[key] // 0

    live = LiveTable(tmp_path / "table", seed=1)
    play_from(live, read_position(record, 5), parse_people("blue"))
    with monkeypatch.context() as fault:
        fault.setattr(MatePage, "handle_key", handle_key)
        for key in (keys.DRONE, keys.SONAR):
            live.get_board("blue-1").keys.press(key)
            live.advance_time(2000)
        log = (tmp_path / "table/crashes.log").read_text()
        scripts = [Path(line.split()[-1]) for line in log.splitlines() if "To repeat" in line]
        for script, error in zip(scripts, ("ZeroDivisionError", "KeyError"), strict=True):
            with pytest.raises(BoardCrash, match=error):
                play_script(script)
    play_script(scripts[0])


@pytest.mark.parametrize(
    "legends",
    [
        "OK S S S S S E SCENARIO S",
        "SONAR S OK",
        "OK START",
        "OK START OK STATION STATION MENU S S",
        "OK START OK EXPLAIN",
    ],
)
def test_a_handover_restores_the_page(tmp_path, legends):
    live = LiveTable(tmp_path, seed=1)
    handover, player = Handover(live), Player(live.table, live.get_board("blue-1"))
    player.press(legends)
    expected = player.screen.id, player.screen.selected_index, player.title
    live.save()
    data = handover.save_table()
    live = LiveTable(tmp_path, seed=2)
    Handover(live).restore_table(data)
    player = Player(live.table, live.get_board("blue-1"))
    assert (player.screen.id, player.screen.selected_index, player.title) == expected


def test_a_handover_keeps_a_finished_game_and_its_record(tmp_path, record):
    record.write_text(RECORD + "yellow concede\n")
    live = LiveTable(tmp_path / "table", seed=1)
    play_from(live, read_position(record), parse_people("blue"))
    expected = {path: path.read_bytes() for path in (tmp_path / "table").rglob("game-*")}
    data = Handover(live).save_table()
    live = LiveTable(tmp_path / "table", seed=2)
    Handover(live).restore_table(data)
    assert live.hub.is_showing_game
    assert not live.hub.in_play
    assert {path: path.read_bytes() for path in (tmp_path / "table").rglob("game-*")} == expected


def test_a_saved_file_is_reloaded_and_an_error_in_it_is_shown(tmp_path, record, monkeypatch):
    firmware = shutil.copytree(Path(sonardeck.__file__).parent, tmp_path / "firmware/sonardeck")
    monkeypatch.setenv("PYTHONPATH", str(firmware.parent))
    mate_path = firmware / "console/stations/mate.py"
    source = mate_path.read_text()
    flags = "--reload", "--from", record, "--at", "5"
    command = [sys.executable, "-c", "from sonardeck_sim.cli import main; exit(main())"]

    def get_notices():
        return " ".join(request_as_host(server, "GET", "/api/summary")["notices"])

    with Server(tmp_path / "table", *flags, command=command) as server:
        mate_path.write_text("def (\n" + source)
        wait_until(lambda: "mate.py:1: SyntaxError" in get_notices())
        mate_path.write_text(source + "MatePage.__init__ = None\n")  # this fails only at boot
        wait_until(lambda: "TypeError" in get_notices())
        mate_path.write_text(source.replace("Charge a gauge", "Fill a gauge"))
        wait_until(lambda: not get_notices())
        with SeatPage(server, "blue-1") as seat:
            seat.wait_for_text("Fill a gauge")
        assert server.stop()[0] == 0
    assert len(list((tmp_path / "table").glob("*.game"))) == 1


def test_a_debrief_leads_to_its_step_on_the_table_and_plays_on(tmp_path, page):
    shutil.copy(GAME, tmp_path / "old & <b>.game")
    count = len(read_position(GAME).orders)
    page.goto("/debrief/old & <b>")
    page.keyboard.press("Home")
    page.get_by_text("Play from here").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#step-position")).to_have_text("Before the first order")
    page.keyboard.press("End")
    expect(page.locator("#step-position")).to_contain_text(f"Order {count} of {count}")
    page.keyboard.press("PageUp")
    expect(page.locator("#log li")).to_have_count(count - 10)
    page.get_by_role("button", name="Play from here").click()
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_url("**/seat/blue-1")
    assert page.request.get("/api/summary").json()["playing"]
    assert "RESUME" in page.request.get("/api/key-script").text()
