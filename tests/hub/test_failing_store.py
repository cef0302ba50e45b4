"""While the store fails the hub shows a notice, and once it recovers no data is lost."""

import pytest

from sonardeck.hub.saves.autosaver import MAX_PENDING_GAMES
from sonardeck.hub.saves.files import find_unfinished_save, read_last_pace
from sonardeck.rules import BLUE, parse_order
from sonardeck.table.options import CAMPAIGN
from sonardeck_sim.virtual.devices import FailingStore
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table
from tests.support.campaigns import play_mission, read_campaign
from tests.support.dragon import Mission
from tests.support.saves import RECORD, TAIL, boot_table, read_sample_save
from tests.support.tables import SeatedTable

WARNING = "not being saved"


def play_many_orders(seated, count):
    seated.game.boats[BLUE].mines.append(0)  # a laid mine allows a Stop!
    for _ in range(count // 2):
        for line in ("blue stop", "blue resume"):
            assert seated.table.hub.table.match.play(parse_order(line)) is None


def end_game(player):
    player.press("MENU")
    player.select_row("end_game")
    player.press("OK OK")


def read_recorded_orders(store, name=RECORD):
    lines = store.files[name].decode().splitlines()
    return [line.partition(" ")[2] for line in lines if line.startswith("@")]


def recover_store(seated):
    seated.table.store.failing = ()
    seated.table.wait_until(lambda: not seated.table.hub.table.notice, 30_000, 20_000)
    seated.wait(0.1)


def test_the_hub_catches_up_after_hundreds_of_unsaved_orders():
    store = FailingStore()
    seated = SeatedTable(store=store).dive()
    seated.wait(2)
    store.failing = FailingStore.WRITE_METHODS
    play_many_orders(seated, 600)
    seated.wait(5)
    assert "!" in seated.all[0].title
    recover_store(seated)
    assert "!" not in seated.all[0].title
    save = find_unfinished_save(store)
    assert [str(entry[1]) for entry in save.iter_orders(save.load()) if entry] == seated.orders


def test_a_game_that_ends_while_the_store_fails_is_closed_later_and_never_offered():
    store = FailingStore()
    seated = SeatedTable(store=store).dive()
    seated.wait(2)
    store.failing = FailingStore.WRITE_METHODS
    play_many_orders(seated, 300)
    end_game(seated.all[0])
    first_game = seated.orders[:]
    seated.wait(10)
    assert all(WARNING in player.text for player in seated.all)
    seated.dive("A1", "A6")
    recover_store(seated)
    assert read_recorded_orders(store) == first_game
    assert TAIL not in store.files
    assert find_unfinished_save(store).record_name == "game-0002.game"


def test_a_failing_store_drops_the_oldest_pending_games():
    store = FailingStore()
    store.failing = FailingStore.WRITE_METHODS
    seated = SeatedTable(store=store)
    starts = [f"A{row}" for row in range(1, MAX_PENDING_GAMES + 2)]
    for start in starts:
        end_game(seated.dive(start).all[0])
    recover_store(seated)
    kept = [read_recorded_orders(store, name)[0] for name in store.list_files()]
    assert kept == [f"blue start {start}" for start in starts[1:]]


@pytest.mark.parametrize("failing", [FailingStore.WRITE_METHODS, FailingStore.ALL_METHODS])
def test_a_campaign_keeps_its_score_through_a_failed_write(failing):
    seated = Mission(campaign="slot 2", store=FailingStore())
    play_mission(seated, loser=1)
    seated.table.store.failing = failing
    play_mission(seated, loser=BLUE)
    seated.wait(10)
    assert WARNING in seated.us.text
    assert seated.us.select_row("chart") == "Lab Work"
    recover_store(seated)
    assert WARNING not in seated.us.text
    assert read_campaign(seated)["winners"] == ["blue", "yellow"]


def test_an_empty_tail_is_reported_and_quarantined_beside_an_earlier_one():
    files, (captain, _, _) = boot_table(read_sample_save() | {TAIL: b"", TAIL + ".bad": b"earlier"})
    assert "The saved game is damaged" in captain.text
    assert (files[TAIL + ".bad"], files[TAIL + ".bad2"]) == (b"earlier", b"")


def test_a_temporary_read_error_is_not_reported_as_damage():
    store = FailingStore()
    seated = SeatedTable(store=store).dive()
    seated.wait(2)
    seated.table.boot_hub()
    seated.wait(1)
    store.failing = ("read",)
    seated.all[0].press("OK")
    assert "cannot be read just now" in seated.all[0].text
    store.failing = ()
    seated.all[0].press("OK")
    seated.wait(0.2)
    assert seated.all[0].title == "PAUSED"
    assert not any(name.endswith(".bad") for name in store.list_files())


def boot_with_failing_store(files, failing=()):
    store = FailingStore()
    store.files, store.failing = dict(files), failing
    table = Table((1, 0), store=store)
    table.run(1000, 10_000)
    return store, Player(table, table.boards[0])


def test_declining_a_save_that_cannot_be_read_leaves_it_whole():
    store, player = boot_with_failing_store(read_sample_save())
    store.failing = ("read",)
    player.press("BACK OK")
    assert "cannot be read just now" in player.text
    assert all(store.files[name] == read_sample_save()[name] for name in (RECORD, TAIL))


def test_a_damaged_save_that_cannot_be_renamed_is_still_reported():
    store, player = boot_with_failing_store(
        read_sample_save() | {TAIL: b"junk"}, FailingStore.WRITE_METHODS
    )
    assert "The saved game is damaged" in player.text
    assert store.files[TAIL] == b"junk"


def test_the_last_games_pace_is_unknown_while_its_record_cannot_be_read():
    store, _ = boot_with_failing_store(read_sample_save())
    assert read_last_pace(store) == "real-time"
    store.failing = ("read",)
    assert read_last_pace(store) is None


def test_starting_over_keeps_the_old_campaign_even_after_a_failed_try():
    seated = Mission(campaign="slot 2", store=FailingStore())
    play_mission(seated, loser=1)
    store, slot = seated.table.store, seated.table.hub.table.campaign
    before = store.files["campaign-2"]
    store.failing = store.WRITE_METHODS
    assert slot.restart() == "Cannot write: the campaign stays"
    assert slot.progress[1] == 1
    store.failing = ()
    assert slot.restart() is None
    assert (slot.progress[1], store.files["campaign-2.old"]) == (0, before)


def test_an_unreadable_slot_is_not_treated_as_empty():
    seated = SeatedTable(1, 0, store=FailingStore())
    seated.table.store.failing = ("read",)
    player = seated.all[0]
    for command in (("set", CAMPAIGN, 1), ("ready", 1), ("start",)):
        player.board.console.state.commands.send(*command)
        seated.wait(0.05)
    assert "cannot be read just now" in seated.table.hub.table.notice
    assert player.board.console.state.seat.refusal == "This campaign has no mission to play"


def test_every_start_over_keeps_its_own_backup():
    seated = Mission(campaign="slot 2")
    files, slot = seated.table.store.files, seated.table.hub.table.campaign
    play_mission(seated, loser=1)
    campaign = files["campaign-2"]
    for _ in range(3):
        files["campaign-2"] = campaign
        assert slot.restart() is None
    assert [files[f"campaign-2.old{number}"] for number in ("", 2, 3)] == [campaign] * 3


@pytest.mark.parametrize("is_new_game_ended", [True, False])
def test_a_save_unreadable_at_one_boot_is_offered_after_a_newer_game(is_new_game_ended):
    store = FailingStore()
    store.files, store.failing = read_sample_save(), ("read",)
    seated = SeatedTable(store=store)
    assert "cannot be read just now" in seated.table.hub.table.notice
    store.failing = ()
    seated.dive().wait(2)
    if is_new_game_ended:
        end_game(seated.all[0])
    else:
        store, player = boot_with_failing_store(store.files)
        assert "cut short: Alpha" in player.text
        player.press("BACK OK")

    files, (captain, _, _) = boot_table(store.files)
    assert "cut short: Bravo" in captain.text
    captain.press("OK")
    captain.table.run(200)
    assert captain.title == "PAUSED"
    assert "game-0002.game" in files
