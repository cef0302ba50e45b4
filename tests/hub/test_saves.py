import random

import pytest

from sonardeck.hub.saves.tail import (
    FORMAT,
    MAGIC,
    MAX_INLINE_BYTES,
    DamagedSaveError,
    NewerFormatError,
    append_crc,
    unpack_tail,
)
from sonardeck.rules import parse_order
from sonardeck_sim.virtual.devices import MemoryStore
from sonardeck_sim.virtual.scripted_player import step_players
from tests.support.saves import RECORD, TAIL, boot_table, read_sample_save
from tests.support.tables import SeatedTable

CHARGE_A_TORPEDO = [
    f"blue {order}"
    for symbol in ("S1", "S2", "S4")
    for order in ("move S", "charge torpedo", f"mark {symbol}")
]


def start_game(store=None):
    seated = (
        SeatedTable(2, 1, store=store).set_options({"help": "paper", "chart": "bravo"}).dive("A1")
    )
    seated.blue[0].press("S TORPEDO OK")
    seated.blue[1].press("N N E")
    seated.wait(1.5)
    return seated


def append_illegal_order(data):
    tail = unpack_tail(data)
    tail.orders.append((999, parse_order("blue start A1")))
    return tail.pack()


@pytest.mark.parametrize("files", [lambda: start_game().table.store.files, read_sample_save])
def test_after_a_power_cut_the_game_is_offered_and_resumes_with_seats_and_plot(files):
    _, (captain, radio, enemy) = boot_table(files())
    assert "A game was cut short: Bravo, real-time" in enemy.text
    enemy.press("OK")
    enemy.table.run(200)
    assert captain.title == "PAUSED"
    captain.press("OK")
    assert captain.title.startswith("CAPTAIN A2")
    assert radio.title.startswith("RADIO I6")
    assert "SCENARIO: to sliding" in radio.lines


def test_declining_closes_the_record_with_every_order_in_it():
    files, (captain, _, _) = boot_table(read_sample_save())
    captain.press("BACK")
    assert TAIL in files
    captain.press("OK")
    assert captain.title.startswith("LOBBY")
    assert TAIL not in files
    assert files[RECORD].decode().splitlines()[-1].endswith("blue mark S1")


def test_ending_a_game_from_the_menu_keeps_its_record():
    seated = start_game()
    captain = seated.blue[0]
    captain.press("MINE MENU")
    captain.select_row("end_game")
    captain.press("OK OK")
    assert seated.yellow[0].title.startswith("LOBBY")
    assert seated.read_record().count("@") == len(seated.orders)
    assert TAIL not in seated.table.store.files


@pytest.mark.parametrize(
    ("name", "corrupt"),
    [
        (TAIL, lambda data: data[:-9]),
        (TAIL, lambda data: data[:30] + b"?" + data[31:]),
        (RECORD, lambda data: data.replace(b"A1", b"B1")),
        (RECORD, lambda data: data.replace(b"start", b"st\xffrt")),
        (RECORD, lambda data: data[:-3]),
        (RECORD, lambda data: data.replace(b"bravo", b"br\xffvo")),
        (RECORD, lambda data: b""),
        (TAIL, append_illegal_order),
    ],
)
def test_a_damaged_save_is_reported_and_quarantined(name, corrupt):
    corrupted = read_sample_save() | {name: corrupt(read_sample_save()[name])}
    files, (captain, _, _) = boot_table(corrupted)
    if captain.title == "GO ON?":
        captain.press("OK")
        captain.table.run(200)
    assert "The saved game is damaged" in captain.text
    assert (files[TAIL + ".bad"], files[RECORD + ".bad"]) == (corrupted[TAIL], corrupted[RECORD])


def test_a_tail_without_its_record_is_reported_and_quarantined():
    files, (captain, _, _) = boot_table({TAIL: read_sample_save()[TAIL]})
    assert "The saved game is damaged" in captain.text
    assert files[TAIL + ".bad"] == read_sample_save()[TAIL]


def test_orders_that_reached_the_record_after_the_last_tail_are_resumed_too():
    files = read_sample_save()
    files[RECORD] += unpack_tail(files[TAIL]).orders.get_lines() + b"@99.0 yellow surface\n"
    _, (_, _, enemy) = boot_table(files)
    enemy.press("OK")
    enemy.table.run(200)
    assert enemy.table.hub.table.match.game.public.surfaced == [False, True]


def test_a_newer_save_gets_a_message_and_is_left_untouched():
    store = MemoryStore()
    newer = {TAIL: append_crc(bytearray(MAGIC + bytes([FORMAT + 1]) + b"?")), "boots": b"format 2"}
    assert "needs newer firmware" in boot_table(newer)[1][0].text
    store.files = dict(newer)
    start_game(store)
    assert newer.items() <= store.files.items()
    assert "game-0002.tail" in store.files


@pytest.mark.parametrize("is_stop_released", [False, True], ids=["hold", "cooldown"])
def test_a_resumed_stop_timer_has_only_its_remaining_time(is_stop_released):
    seated = SeatedTable().dive("A1")
    captain = seated.blue[0]
    match = seated.table.hub.table.match
    for line in CHARGE_A_TORPEDO + ["blue stop"] + ["blue resume"] * is_stop_released:
        assert match.play(parse_order(line)) is None
    seated.wait(8)

    def get_remaining_s():
        referee = seated.table.hub.table.match.referee
        return referee.get_cooldown_s(0) if is_stop_released else referee.stop_left_s

    before_s = get_remaining_s()
    seated.table.boot_hub()
    seated.wait(1)
    captain.press("OK")
    seated.wait(0.5)
    assert captain.title == "PAUSED"
    assert 0 < before_s <= get_remaining_s() <= before_s + 2


def test_a_full_flash_evicts_the_oldest_finished_record_with_a_notice():
    store = MemoryStore(capacity=3100)
    store.files = {f"game-000{number}.game": bytes(1000) for number in (3, 1, 2)}
    seated = start_game(store)
    assert all("Record 1 was deleted" in player.text for player in seated.all)
    assert [name[8:] for name in store.list_files()[1:]] == ["2.game", "3.game", "4.game", "4.tail"]


def test_with_no_record_to_evict_a_notice_shows_and_play_continues():
    seated = start_game(MemoryStore(capacity=250))
    assert "not being saved" in seated.yellow[0].text
    assert RECORD in seated.table.store.files
    seated.yellow[0].press("S")
    seated.wait(5)
    assert "!" in seated.blue[0].title
    seated.table.store.capacity = 10_000
    seated.wait(1.5)
    assert (
        len(unpack_tail(seated.table.store.files[TAIL]).orders)
        == len(seated.orders) - seated.read_record().count("@")
        > 0
    )


def test_the_tail_stays_inline_and_the_record_is_seldom_appended_to():
    class Counting(MemoryStore):
        appends = longest = 0

        def append(self, name, data):
            self.appends += 1
            super().append(name, data)

    store = Counting()
    seated = SeatedTable(seed=4, store=store)
    while "OK: rematch" not in seated.blue[0].lines:
        step_players(seated.table, seated.all, 20_000)
        store.longest = max(store.longest, len(store.files.get(TAIL, b"")))
    assert MAX_INLINE_BYTES * 0.8 < store.longest <= MAX_INLINE_BYTES
    assert store.appends <= 3 + len(seated.orders) // 25


def test_any_bytes_with_a_good_checksum_are_read_or_refused():
    rng, outcomes = random.Random(1), set()
    max_growth_bytes = 30  # the checksum, the clock, and the options that the sample predates
    for _ in range(5000):
        data = bytearray(read_sample_save()[TAIL][:-4])
        offset = rng.randrange(len(data))
        data[offset : offset + rng.choice((1, 1, 999))] = rng.randbytes(rng.choice((0, 1, 1, 60)))
        try:
            outcomes.add(len(unpack_tail(append_crc(data)).pack()) <= len(data) + max_growth_bytes)
        except (DamagedSaveError, NewerFormatError) as error:
            outcomes.add(type(error))
    assert outcomes == {True, DamagedSaveError, NewerFormatError}


@pytest.mark.parametrize("keys", ["BACK OK", "OK BACK OK"], ids=["declined", "resumed"])
def test_consoles_that_all_changed_sides_overnight_can_still_get_to_the_lobby(keys):
    seated = SeatedTable().dive()
    seated.wait(1.5)
    table = seated.table
    table.cut_power()
    for player in seated.all:
        table.unplug(player.board)
    for team, player in enumerate(reversed(seated.all)):
        table.plug(player.board, team, 0)
    table.restore_power()
    seated.wait(1)
    for key in keys.split():
        seated.all[0].press(key)
        assert seated.all[0].get_cells_in_colour("white") == []
    assert seated.all[1].title.startswith(("LOBBY", "SONARDECK"))
