"""The files in flash, and recovery when they are damaged."""

import csv
import io
from binascii import crc32
from pathlib import Path

import pytest

from sonardeck.console.uboat.campaign import Campaign, unpack_campaign
from sonardeck.console.uboat.envelope import MAGIC, Damaged, pack_order, unpack_order, wrap_body
from sonardeck.console.uboat.logbook import MAX_ORDERS, Entry, LogBook
from sonardeck.console.uboat.storage import PatrolStorage
from sonardeck_sim.uboat.logbook import export_log_books
from sonardeck_sim.uboat.record import read_patrol
from sonardeck_sim.uboat.replay import Replay
from sonardeck_sim.virtual.devices import MemoryStore
from tests.support.commander import Commander

# A lost campaign of one patrol, then two patrols of the next, and a third under way.
SAMPLES = Path(__file__).parent / "samples/format-1"
CAMPAIGN, LOG = "uboat-campaign", "uboat-log"


@pytest.fixture
def files():
    return {name: (SAMPLES / name).read_bytes() for name in (CAMPAIGN, LOG)}


def create_store(files):
    store = MemoryStore()
    store.files = dict(files)
    return store


def flip_bit(data, offset):
    return data[:offset] + bytes([data[offset] ^ 2]) + data[offset + 1 :]


def create_entry(campaign, total, fate="home"):
    entry = Entry()
    entry.campaign, entry.patrol, entry.total, entry.fate = campaign, 1, total, fate
    return entry


def test_saves_of_format_1_still_load(files):
    commander = Commander(files=files)
    assert commander.select_row("resume_patrol") == "3"
    assert "Campaign 2 10,000 t" in commander.text
    commander.press_and_skip("OK")
    assert "TURN 2/20 0 t Torp 14 Batt 4+3" in commander.text
    assert "4,000 t in sight" in commander.text
    assert commander.files == files


def test_the_log_book_becomes_a_table_and_records_that_replay_to_its_rows(files):
    pulled = export_log_books(files)
    table = pulled.files.pop("uboat-log.csv").decode()
    assert table.splitlines() == (SAMPLES / "uboat-log.csv").read_text().splitlines()
    assert (len(pulled.files), pulled.errors) == (3, [])
    for row, (name, text) in zip(csv.DictReader(io.StringIO(table)), pulled.files.items()):
        record = read_patrol(Path(name), text.decode().splitlines())
        replay = Replay(record)
        for _, line in record.orders:
            replay.play_line(line)
        end = replay.to_json() | {"torpedoes_fired": replay.boat.shot_count}
        for column in ("fate", "tonnage", "torpedoes_fired", "damage", "repairs"):
            assert str(end[column]) == row[column]


def test_a_damaged_campaign_is_quarantined_and_rebuilt_from_the_log_book(files):
    bad = flip_bit(files[CAMPAIGN], 20)
    commander = Commander(files=files | {CAMPAIGN: bad, "uboat-campaign.bad1": b"older"})
    assert "DAMAGED SAVE Kept aside as uboat-campaign.bad2" in commander.text
    assert commander.files["uboat-campaign.bad2"] == bad
    commander.press("OK")
    assert commander.select_row("sail") == "3"
    expected = unpack_campaign(files[CAMPAIGN])
    expected.seed, expected.orders = 0, b""
    assert commander.save == expected.pack()


def test_any_change_to_the_campaigns_file_is_noticed(files):
    good = files[CAMPAIGN]
    corrupted = [flip_bit(good, offset) for offset in range(len(good))] + [
        good[:n] for n in range(len(good))
    ]
    body = good[len(MAGIC) + 1 : -4]
    corrupted += [
        wrap_body(b""),
        wrap_body(body[:20]),
        wrap_body(body + b"\xff"),
        wrap_body(body + b"\x10" * 60),
    ]
    for bad in corrupted:
        store = create_store(files | {CAMPAIGN: bad})
        assert PatrolStorage(store).quarantined_names == ["uboat-campaign.bad1"]
        assert store.files["uboat-campaign.bad1"] == bad


def test_a_truncated_log_book_is_quarantined_and_its_whole_entries_are_exported(files):
    store = create_store(files | {LOG: files[LOG][:-5]})
    storage = PatrolStorage(store)
    assert (storage.quarantined_names, storage.log.entry_count) == (["uboat-log.bad1"], 0)
    assert storage.campaign.pack() == files[CAMPAIGN]
    pulled = export_log_books(store.files)
    assert len(pulled.files["uboat-log-bad1.csv"].splitlines()) == 3
    assert pulled.errors == ["uboat-log-bad1: entry 3 is left out: an entry is cut short"]


def test_one_damaged_entry_leaves_the_others_readable(files):
    commander = Commander(files=files | {LOG: flip_bit(files[LOG], 30)})
    commander.activate_row("log_book")
    assert "Campaign 2 Patrol 2" in commander.text
    commander.press("W")
    assert "This entry cannot be read" in commander.text


@pytest.mark.parametrize(("name", "other"), [(CAMPAIGN, LOG), (LOG, CAMPAIGN)])
def test_a_newer_format_gets_a_message_and_nothing_is_touched(name, other):
    newer = MAGIC + b"\x02"
    files = {name: newer + crc32(newer).to_bytes(4, "little"), other: b"damaged"}
    commander = Commander(files=files)
    assert "from newer firmware" in commander.text
    commander.press("OK")
    assert commander.title.startswith("SONARDECK")
    assert commander.files == files
    assert any("newer Sonardeck" in error for error in export_log_books(files).errors) == (
        name == LOG
    )


def test_a_power_cut_between_the_log_book_and_the_campaign_counts_the_patrol_once():
    commander = Commander()
    commander.press("OK OK SURFACE OK")
    at_sea = commander.save
    commander.wait(15_000)
    logged = dict(commander.files)
    commander.files[CAMPAIGN] = at_sea
    commander.cut_power()
    commander.press_and_skip("OK")
    assert commander.title == "HOME FROM PATROL 1"
    assert commander.files == logged


def test_a_full_flash_is_reported_until_there_is_space_and_the_patrol_is_saved():
    commander = Commander()
    commander.board.store.capacity = 0
    commander.press("OK OK")
    assert "Not saved" in commander.text
    commander.press("SURFACE OK")
    commander.wait(20_000)
    assert commander.title == "! HOME FROM PATROL 1"
    commander.board.store.capacity = 10_000
    commander.wait(4000)
    assert commander.title == "HOME FROM PATROL 1"
    storage = PatrolStorage(commander.board.store)
    assert (storage.log.entry_count, storage.campaign.score.survived) == (1, 1)


def test_the_five_best_campaigns_are_kept_by_tonnage_within_512_bytes():
    campaign = Campaign()
    for number, total in enumerate((30, 10, 70, 20, 50, 5, 40), 1):
        campaign.record_patrol(create_entry(number, total - 1))
        campaign.record_patrol(create_entry(number, total, "wrecked"))
    kept = unpack_campaign(campaign.pack())
    assert [score.tonnage for score in kept.best] == [70, 50, 40, 30, 20]
    assert len(campaign.pack()) + MAX_ORDERS <= 512


def test_a_log_book_of_any_length_is_counted():
    store = MemoryStore()
    for count in range(70):
        log = LogBook(store)
        assert log.entry_count == count
        log.append_entry(create_entry(count, 0))


def test_every_byte_is_an_order_that_packs_the_same_or_is_damage():
    texts = set()
    for code in range(256):
        try:
            order = unpack_order(code)
        except Damaged:
            continue
        texts.add(str(order))
        assert str(unpack_order(pack_order(order))) == str(order)
    assert {"move left", "stay", "home", "pass", "identify 6", "fire 2", "fire 5 6"} <= texts
