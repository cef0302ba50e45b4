"""Files that the first release wrote must always load completely. Never edit or regenerate them.

Beside each save is a .json file with what that release had put into it.
"""

import json

import pytest

from sonardeck.console.settings import Settings
from sonardeck.hub.saves.files import format_record_line
from sonardeck.hub.saves.tail import unpack_tail
from sonardeck.rules.cells import OFF_CHART, format_cell
from sonardeck.rules.sheets import SYSTEMS
from sonardeck.scenarios.boats import FIRST_RANDOM_CODE
from sonardeck.table import options
from sonardeck.table.snapshot import GAME
from sonardeck_sim.cli import main
from sonardeck_sim.uboat import logbook
from sonardeck_sim.virtual import devices
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table
from tests.support.dragon import set_dragon_options
from tests.support.format_1 import FROZEN_DIRECTORY, SAVES
from tests.support.tables import SeatedTable


def load_expected(save):
    return json.loads((FROZEN_DIRECTORY / f"{save}.json").read_text())


def create_store(*names):
    store = devices.MemoryStore()
    store.files = {name: (FROZEN_DIRECTORY / name).read_bytes() for name in names}
    return store


def serialize_crew(crew):
    names = load_expected(SAVES[0])["crews"][0]["options"]
    by_key = {option.key: option for option in map(options.get_option, range(len(crew.options)))}
    return {
        "options": {name: by_key[name].get_value(crew.options) for name in names},
        "drawn sheet": crew.options[by_key["sheet"].code] >= FIRST_RANDOM_CODE,
        "help": options.list_option_values(options.HELP)[crew.help],
        "wish": (*SYSTEMS, "none")[crew.requested_system],
        "pin": "none" if crew.pin == OFF_CHART else format_cell(crew.pin),
        "legs": [
            format_cell(leg.head) + " " + "".join("NESW"[heading] for heading in leg.headings)
            for leg in crew.legs
        ],
        "seats": [[seat.board, seat.stations] for seat in crew.seats],
        "boards": crew.boards,
    }


def test_the_saves_hold_every_verb_and_option_value_of_the_release():
    saves = [load_expected(save) for save in SAVES]
    verbs = {line.split()[2] for expected in saves for line in expected["orders"]}
    crews = [crew for expected in saves for crew in expected["crews"]]
    values = {
        (name, value, name == "sheet" and crew["drawn sheet"])
        for crew in crews
        for name, value in crew["options"].items()
    }
    assert (len(verbs), len(values)) == (48, 69)


@pytest.mark.parametrize("save", SAVES)
def test_a_tail_parses_as_released_and_round_trips(save):
    data = (FROZEN_DIRECTORY / f"{save}.tail").read_bytes()
    tail = unpack_tail(data)
    assert [format_record_line(*entry) for entry in tail.orders] == load_expected(save)["orders"]
    assert [serialize_crew(crew) for crew in tail.crews] == load_expected(save)["crews"]
    rewritten = unpack_tail(tail.pack())
    assert [format_record_line(*entry) for entry in rewritten.orders] == load_expected(save)[
        "orders"
    ]
    assert [serialize_crew(crew) for crew in rewritten.crews] == load_expected(save)["crews"]


@pytest.mark.parametrize("save", SAVES)
def test_a_hub_resumes_it_with_every_order(save):
    table, played = Table((2, 1), store=create_store(f"{save}.tail", f"{save}.game")), []
    table.set_observer(
        lambda order, _, elapsed_ms: played.append(format_record_line(elapsed_ms // 100, order))
    )
    table.run(1000, 20_000)
    Player(table, table.boards[0]).press("OK")
    table.wait_until(lambda: table.hub.table.phase == GAME)
    lines = (FROZEN_DIRECTORY / f"{save}.game").read_text().splitlines()
    assert (
        played == [line for line in lines if line.startswith("@")] + load_expected(save)["orders"]
    )


@pytest.mark.parametrize("save", SAVES)
def test_it_replays_to_the_position_that_the_release_found(save, capsys):
    assert main(["replay", str(FROZEN_DIRECTORY / f"{save}.tail"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == load_expected(save)["position"]


@pytest.mark.parametrize(
    ("suffix", "change", "expected_message"),
    [
        (".game", lambda data: data.replace(b"\n", b"\r\n"), None),
        (".game", lambda data: data + load_expected(SAVES[0])["orders"][0].encode(), None),
        (".game", lambda data: data.replace(b"chart", b"Chart"), "from another game"),
        (".game", None, "put copy.game beside it"),
        (".tail", lambda data: data[:-1], "its checksum is wrong"),
    ],
    ids=["copied on Windows", "cut in a roll-over", "edited", "alone", "damaged"],
)
def test_a_copied_save_replays_or_reports_the_error(
    tmp_path, capsys, suffix, change, expected_message
):
    for name in (".game", ".tail"):
        data = (FROZEN_DIRECTORY / (SAVES[0] + name)).read_bytes()
        if name != suffix or change:
            (tmp_path / f"copy{name}").write_bytes(change(data) if name == suffix else data)
    status, printed = main(["replay", str(tmp_path / "copy.tail"), "--json"]), capsys.readouterr()
    if expected_message:
        assert (status, expected_message in printed.err) == (2, True)
    else:
        assert json.loads(printed.out) == load_expected(SAVES[0])["position"]


def test_track_and_debrief_read_a_save_as_replay_does(tmp_path, capsys):
    save, position = str(FROZEN_DIRECTORY / f"{SAVES[0]}.tail"), load_expected(SAVES[0])["position"]
    assert main(["track", save, "--target", "blue", "--json"]) == 0
    assert position["blue"]["at"] in json.loads(capsys.readouterr().out)[-1]["cells"]
    assert main(["debrief", save, "--out", str(tmp_path / "a.html")]) == 0


def test_a_campaign_sets_up_the_mission_that_it_did():
    seated = SeatedTable(store=create_store("campaign-1")).set_options({"goal": "sudden-death"})
    set_dragon_options(seated.all[0], campaign="slot 1")
    assert (
        f"{seated.begin_game().game.setup}\n" == (FROZEN_DIRECTORY / "campaign-1.setup").read_text()
    )


def test_settings_reach_the_devices_as_they_did():
    class Panel(devices.Panel):
        def configure(self, *values):
            self.configured = values

    panel, screen, buzzer = Panel(), devices.Screen(), devices.Buzzer(devices.Clock())
    settings = Settings(create_store("settings"), panel, screen, buzzer)
    assert (panel.configured, screen.controller, buzzer.volume) == ((6, 5, 3), 1, 2)
    assert settings.palette != Settings(create_store(), panel, screen, buzzer).palette


def test_a_log_book_with_every_fate_option_and_order_reads_as_it_did():
    exported = logbook.export_log_books(create_store("uboat-log").files)
    assert {name: data.decode() for name, data in exported.files.items()} == load_expected(
        "uboat-log"
    )
