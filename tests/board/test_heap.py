"""Whole games on MicroPython's unix port, in a heap equivalent to a Pico's less its margin."""

import pytest

from sonardeck import keys
from sonardeck_sim.virtual.player import Player
from sonardeck_sim.virtual.table import Table
from tools.benchmarks.measuring import input_recording, playback_runs
from tools.benchmarks.measuring.heap import KB, compute_unix_heap_bytes
from tools.benchmarks.measuring.lobby import BASE_GAME, EVERY_MISSION
from tools.benchmarks.measuring.solo import SoloRecorder

# An emulated Pico 2's heap on 1.30.0, times the ratio that tools.benchmarks.heap.pico_2 finds.
PICO_2_HEAP_BYTES = round(483_648 * 1.34)


@pytest.fixture(scope="module")
def base_game():
    return SoloRecorder("lone").record_games([BASE_GAME])


def test_a_lone_captain_plays_eleven_missions_with_armada_and_five_cards_and_45_kb_to_spare():
    recording = SoloRecorder("lone").record_games(list(EVERY_MISSION.values()))
    assert len(recording.game_starts) == 11
    assert len(
        playback_runs.run_on_unix_port(recording, compute_unix_heap_bytes("lone", 45 * KB))
    ) == len(recording.steps)


def test_a_lone_base_game_leaves_50_kb_and_then_allocates_nothing(base_game):
    results = playback_runs.run_on_unix_port(base_game, compute_unix_heap_bytes("lone", 50 * KB))
    assert len(results) == len(base_game.steps)
    assert results[-1].used_before == results[base_game.idle_index - 1].used_after
    with pytest.raises(MemoryError):
        playback_runs.run_on_unix_port(base_game, compute_unix_heap_bytes("lone", 140 * KB))


def test_ordinary_files_play_the_same_whole_game_in_a_pico_2s_heap(base_game):
    results = playback_runs.run_on_unix_port(base_game, PICO_2_HEAP_BYTES, plain=True)
    assert len(results) == len(base_game.steps)


def test_an_idle_step_allocates_nothing():
    for recording in input_recording.record_table(tick_count=40)[:2]:
        results = playback_runs.run_on_unix_port(recording, compute_unix_heap_bytes("hub", 50 * KB))
        assert results[-1].used_before == results[recording.idle_index - 1].used_after, (
            recording.role
        )


def test_a_teams_consoles_request_a_collection_together_once_the_frame_is_sent():
    table = Table((4, 0))
    table.run(500)
    Player(table, table.boards[0]).press("OK")
    consoles = [board.console for board in table.boards]
    requests = []
    for _ in range(40):
        for board in table.boards:
            board.panel.show = lambda *_: False  # still sending the frame before
        table.boards[0].keys.press(keys.EAST)
        table.run(60)
        assert not any(console.is_time_to_collect() for console in consoles)
        for board in table.boards:
            del board.panel.show
        table.settle()
        requests.append({console.is_time_to_collect() for console in consoles})
    assert requests[1:].count({True}) == 4
    assert {True, False} not in requests
