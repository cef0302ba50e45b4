"""Invariants of every game, checked on seeded random games."""

import copy
import itertools
import random

import pytest

from sonardeck.rules import BLUE, YELLOW, Game, Order, Refused, Setup, parse_order
from sonardeck.rules.charts import BASE_CHARTS
from sonardeck.rules.setup import CHOICES
from sonardeck.rules.verbs import BASE_VERBS, CONTROL_VERBS, get_verb
from tests.support.scenes import get_game_state

# Wider than anything legal.
VALUES = {
    "cell": range(256),
    "heading": range(4),
    "system": range(6),
    "symbol": [*range(25), 255],
    "sector": range(11),
    "distance": range(6),
    "fact": range(3),
    "value": range(16),
}
EVERY_ORDER = [
    Order(team, verb, *args)
    for team in (BLUE, YELLOW)
    for verb in [*sorted(BASE_VERBS.keys() - CONTROL_VERBS), "hack"]
    for args in itertools.product(*(VALUES[kind] for kind in get_verb(verb).kinds))
]
SEEDS = range(12)


def iter_positions(seed):
    """Yield each position of a random game, with its legal orders."""
    rng = random.Random(seed)
    choices = {line: rng.choice(values) for line, values in CHOICES.items()}
    choices |= {"goal": "hunt" if seed % 4 else "sudden-death", "pace": CHOICES["pace"][seed % 2]}
    game = Game(Setup(BASE_CHARTS[seed % len(BASE_CHARTS)], **choices))
    for _ in range(20_000):
        legal = game.legal_orders(BLUE) + game.legal_orders(YELLOW)
        yield game, legal
        if not legal:
            return
        verbs = sorted({order.verb for order in legal})
        verb = rng.choices(verbs, [0.03 if verb == "surface" else 1 for verb in verbs])[0]
        orders = [order for order in legal if order.verb == verb]
        # Evenly spread charges would seldom fill the last and longest gauges.
        game.play(orders[-1] if verb == "charge" and seed % 3 == 1 else rng.choice(orders))


def is_accepted(game, order):
    try:
        game.play(order)
    except Refused:
        return False
    return True


@pytest.mark.parametrize("seed", SEEDS)
def test_unlisted_orders_are_refused_and_change_nothing(seed):
    for index, (game, legal) in enumerate(iter_positions(seed)):
        if index % 12 == seed or game.public.answering_team is not None or not legal:
            before, listed = copy.deepcopy(get_game_state(game)), set(legal)
            assert not [
                order for order in EVERY_ORDER if order not in listed and is_accepted(game, order)
            ]
            assert get_game_state(game) == before


@pytest.mark.parametrize("seed", SEEDS)
def test_listed_orders_are_accepted_and_listed_once(seed):
    for index, (game, legal) in enumerate(iter_positions(seed)):
        assert len(set(legal)) == len(legal)
        if index % 12 == seed:
            for order in legal:
                assert is_accepted(copy.deepcopy(game, {id(game.setup): game.setup}), order)


@pytest.mark.parametrize("seed", range(40))
def test_someone_can_always_act_until_the_game_ends(seed):
    for game, legal in iter_positions(seed):
        assert bool(legal) == (game.winner is None)
    assert game.winner is not None


def test_the_random_games_reach_every_verb_and_each_order_reads_back_from_its_text():
    orders = {order for seed in SEEDS for _, legal in iter_positions(seed) for order in legal}
    assert {order.verb for order in orders} == set(BASE_VERBS) - {"reserve", *CONTROL_VERBS}
    assert [order for order in orders if parse_order(str(order)) != order] == []
