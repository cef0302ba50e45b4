from random import Random

import pytest

from sonardeck.uboat.boat import MANOEUVRE
from sonardeck.uboat.bot import suggest_order
from sonardeck.uboat.odds import get_certain_loss_reason
from sonardeck.uboat.orders import HOME, MOVES, PASS, STAY
from sonardeck.uboat.patrol import Patrol, create_seeded_dice
from sonardeck_sim.uboat.match import play_patrols, sail_patrol


@pytest.mark.parametrize("options", range(8))
def test_the_bot_is_lost_only_to_the_enemy(options):
    fates = {sail_patrol(options, seed)[0].fate for seed in range(150)}
    assert "home" in fates
    assert fates <= {"home", "wrecked", "imploded"}


def test_the_bot_sinks_ships_and_nearly_always_comes_home():
    outcome = play_patrols(range(1000), 1)
    assert outcome.survived >= 960
    assert outcome.mean_tonnage >= 6000


def test_in_any_state_the_hint_is_legal_and_avoids_certain_loss():
    rng = Random(1)
    for seed in range(600):
        patrol = Patrol(seed % 8, create_seeded_dice(seed))
        boat = patrol.boat
        while not boat.fate:
            hint = suggest_order(boat)[0]
            assert not boat.get_refusal(hint)
            if boat.phase != MANOEUVRE:
                patrol.play(rng.choice([PASS, *boat.list_choices()]))
                continue
            moves = [move for move in (STAY, *MOVES) if not boat.get_refusal(move)]
            safe = [move for move in moves if not get_certain_loss_reason(boat, move)]
            if safe or not boat.hunt:
                assert hint is HOME or not get_certain_loss_reason(boat, hint), vars(boat)
            patrol.play(rng.choice(safe or moves))
