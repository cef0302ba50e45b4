"""Invariants of games with the expansion, checked on seeded random games."""

import copy
import functools
import itertools
import json
import random
import re

import pytest

from sonardeck.console.ui.layout import wrap_text
from sonardeck.rules import BLUE, YELLOW, Game, Order, Refused, Setup, parse_order
from sonardeck.rules.cells import add_neighbours, get_neighbour, has_bit
from sonardeck.rules.chart import SECTOR
from sonardeck.rules.charts import MISSIONS
from sonardeck.rules.descriptions import describe_event
from sonardeck.rules.legality import get_moment_refusal, get_refusal, list_legal_orders
from sonardeck.rules.orders import TEAMS
from sonardeck.rules.setup import PACES, SPECIAL_SYSTEMS
from sonardeck.rules.sheets import DRONE, SCENARIO, get_colour
from sonardeck.rules.verbs import CONTROL_VERBS, get_verb, iter_verbs
from sonardeck.scenarios.boats import CLASSES, LAYOUTS
from sonardeck.scenarios.experts import CARDS
from tests.dragon.rules import replay_summary
from tests.support.scenes import get_game_state
from tests.support.unix_port import run_micropython

VERBS = sorted(verb.name for verb in iter_verbs() if verb.name not in CONTROL_VERBS)
WORDS = {kind: verb.get_keywords(kind) for verb in iter_verbs() for kind in verb.kinds}

# Wider than anything legal.
VALUES = {kind: range(len(words)) for kind, words in WORDS.items()} | {
    "cell": range(256),
    "symbol": [*range(25), 255],
    "sector": range(11),
    "distance": range(8),
    "count": range(4),
    "value": range(16),
}
EVERY_ORDER = {
    (team, verb): [
        Order(team, verb, *args)
        for args in itertools.product(*(VALUES[kind] for kind in get_verb(verb).kinds))
    ]
    for team in (BLUE, YELLOW)
    for verb in VERBS
}

# Small and crowded, so that rare rules apply often. It has what any mission needs, ice and Archer
# mines.
CROWDED = (
    "..r..?...o .1rr.??.b. ..w..?..g. b..>>v.gg. .y.^2v.... "
    ".yy^<<.p.. M..b....w. .??..3.r.. .??....rb. o...yy...M"
)
CHARTS = [*MISSIONS, "echo", "delta-10"]
SEEDS = range(4 * len(CHARTS))
LOW_WEIGHTS = {"surface": 0.15, "withdraw": 0.05, "stop": 0.2, "steer": 0.1, "card": 0.2}
HIGH_WEIGHTS = dict.fromkeys(["hack", "survey", "ulysses", "emp", "island", "kaos", "reinforce"], 9)


def generate_setup_lines(seed):
    rng, chart, variant = random.Random(seed), CHARTS[seed % len(CHARTS)], seed // len(CHARTS) % 4
    lines = {
        "chart": chart,
        "pace": PACES[variant % 2],
        "goal": "hunt" if seed % 7 else "sudden-death",
        "rules": rng.choice(["base", "base", "crib"]),
        "armada": rng.choice(["on", "off"]),
        "defender": rng.choice(TEAMS),
        "calls": "aloud" if seed % 3 else "quiet",
    }
    if chart in MISSIONS and variant < 3:  # the last variant has the built-in charts and classes
        grid = CROWDED.replace("o", ".") if variant else CROWDED  # ice makes for short games
        lines["grid"] = grid.replace(".", "?") if chart == "dragon-4" else grid
        lines["blue-boxes"], lines["yellow-boxes"] = "1 2 1 2 2 twice", "2 2 1 1 2"
    cards = rng.sample(CARDS, len(CARDS))
    for team, hand in zip(TEAMS, (cards[:6], cards[6:])):
        lines[f"{team}-class"] = rng.choice(CLASSES)
        lines[f"{team}-sheet"] = rng.choice(LAYOUTS)
        lines[f"{team}-advantage"] = rng.choice(["none", "damaged", "armed", "primed"])
        lines[f"{team}-cards"] = " ".join(hand)
    if chart == "delta-10":
        lines |= {f"{team}-system": rng.choice(SPECIAL_SYSTEMS) for team in TEAMS}
    return lines


@functools.cache
def generate_orders(seed):
    """Return the orders of a whole game. It ends early only if nobody can act."""
    rng, game, played = random.Random(seed), Game(Setup(**generate_setup_lines(seed))), []
    while game.winner is None and len(played) < 20_000:
        views = [game.view(team) for team in (BLUE, YELLOW)]
        options = [
            (view, verb) for view in views for verb in VERBS if not get_moment_refusal(view, verb)
        ]
        options.sort(
            key=lambda option: rng.expovariate((LOW_WEIGHTS | HIGH_WEIGHTS).get(option[1], 1))
        )
        choices = (list_legal_orders(view, (verb,)) for view, verb in options)
        if not (orders := next(filter(None, choices), None)):
            break
        order = rng.choice((rng.random() < 0.7 and filter_rare_orders(game, orders)) or orders)
        game.play(order)
        played.append(order)
    return played


def filter_rare_orders(game, orders):
    """Return the `orders` that trigger rules which random play seldom reaches."""
    view, verb = game.view(orders[0].team), orders[0].verb
    enemy = game.boats[1 - view.team].at
    whirlpools = game.setup.chart.get_area("w") if game.setup.mission == "dragon-5" else 0
    masks = {
        "start": add_neighbours(whirlpools),
        "move": sum(
            has_bit(whirlpools, get_neighbour(view.boat.at, heading)) << heading
            for heading in range(4)
        ),
        "charge": 1 << SCENARIO | 1 << DRONE,
        "reserve": 1 << SCENARIO,
        "mark": ~view.sheet.kinds[get_colour(SCENARIO)],
        "island": 1 << enemy,
        "emp": 1 << game.setup.chart.get_fact(SECTOR, enemy),
    }
    return [order for order in orders if verb in masks and masks[verb] >> order.args[0] & 1]


def iter_positions(seed, interval):
    """Yield the game every `interval` orders, and whenever a choice is pending."""
    game = Game(Setup(**generate_setup_lines(seed)))
    for number, order in enumerate(generate_orders(seed)):
        if number % interval == seed % interval or game.view(order.team).required_verb not in (
            None,
            "answer",
        ):
            yield game
        game.play(order)
    yield game


@functools.cache
def is_displayable(reason):
    """Return whether `reason` fits a refusal's three lines and has no placeholder text."""
    return len(wrap_text(reason)) <= 3 and not re.search(
        "must come first|out of reach|None| is $", reason
    )


def copy_game(game):
    return copy.deepcopy(game, {id(game.setup): game.setup})


@pytest.mark.parametrize("seed", SEEDS)
def test_someone_can_always_act_until_the_game_ends_and_nobody_after(seed):
    *_, game = iter_positions(seed, 1000)
    assert game.winner is not None
    assert game.legal_orders(BLUE) + game.legal_orders(YELLOW) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_just_the_listed_orders_are_accepted_and_a_refusal_changes_nothing(seed):
    rng = random.Random(seed)
    for game in iter_positions(seed, 40):
        before = copy.deepcopy(get_game_state(game))
        listed = game.legal_orders(BLUE) + game.legal_orders(YELLOW)
        accepted = []
        for (team, verb), orders in EVERY_ORDER.items():
            if get_moment_refusal(game.view(team), verb):  # whatever its arguments
                orders = [rng.choice(orders)]
            for order in orders:
                if get_refusal(game.view(team), order) is None:
                    accepted.append(order)
                else:
                    with pytest.raises(Refused) as reason:
                        game.play(order)
                    assert is_displayable(str(reason.value)), reason.value
        assert sorted(map(str, listed)) == sorted(map(str, accepted))
        assert get_game_state(game) == before
        for order in rng.sample(listed, min(3, len(listed))):
            copy_game(game).play(order)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_order_that_the_enemy_does_not_hear_changes_nothing_in_its_view(seed):
    game = Game(Setup(**generate_setup_lines(seed)))
    for order in generate_orders(seed):
        enemy = game.view(1 - order.team)
        before = repr([vars(enemy.public), vars(enemy.boat)])
        if not any(event.heard_by(enemy.team) for event in game.play(order)):
            assert repr([vars(enemy.public), vars(enemy.boat)]) == before, order


@pytest.mark.parametrize("seed", SEEDS)
def test_orders_that_sound_alike_leave_the_enemy_the_same_view(seed):
    rng = random.Random(seed)
    for game in iter_positions(seed, 25):
        for team in (BLUE, YELLOW):
            views, orders = {}, game.legal_orders(team)
            for order in rng.sample(orders, min(4, len(orders))):
                other = copy_game(game)
                heard = repr([event for event in other.play(order) if event.heard_by(1 - team)])
                view = [vars(other.public), vars(other.boats[1 - team])]
                assert views.setdefault(heard, view) == view, order


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_refused_and_why_does_not_depend_on_the_enemys_boat(seed):
    rng = random.Random(seed)
    for game in iter_positions(seed, 60):
        for team in (BLUE, YELLOW):
            blind = copy_game(game)
            vars(blind.boats[1 - team]).clear()  # so that any access raises
            assert blind.legal_orders(team) == game.legal_orders(team)
            for order in [rng.choice(EVERY_ORDER[team, verb]) for verb in VERBS]:
                assert get_refusal(blind.view(team), order) == get_refusal(game.view(team), order)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_state_stays_within_its_bounds_and_every_event_has_words(seed):
    game = Game(Setup(**generate_setup_lines(seed)))
    for order in generate_orders(seed):
        for event in game.play(order):
            assert str(describe_event(event, game.setup)).isascii()
        for team, boat in enumerate(game.boats):
            banks = zip(boat.reserves or [0] * 6, boat.gauges, game.view(team).boxes)
            assert all(0 <= reserve <= gauge <= capacity for reserve, gauge, capacity in banks)
            states = [*boat.states.values(), *game.public.states.values()]
            fields = [value for state in states for value in vars(state).values()]
            kept = [value if isinstance(value, list) else [value] for value in fields]
            assert all(0 <= number <= 255 for numbers in kept for number in numbers)


def test_the_games_play_every_verb_and_each_order_reads_back_from_its_text():
    orders = {order for seed in range(2 * len(SEEDS)) for order in generate_orders(seed)}
    assert {order.verb for order in orders} == set(VERBS)
    assert [order for order in orders if parse_order(str(order)) != order] == []


def test_micropython_referees_the_same_games_to_the_same_words_and_state(tmp_path):
    games = [(generate_setup_lines(seed), list(map(str, generate_orders(seed)))) for seed in SEEDS]
    games += [(lines, orders[: len(orders) // 2]) for lines, orders in games]
    (tmp_path / "games.json").write_text(json.dumps(games))
    printed = run_micropython(replay_summary.__file__, tmp_path / "games.json")
    assert list(map(json.loads, printed.splitlines())) == [
        replay_summary.summarize_game(*game) for game in games
    ]
