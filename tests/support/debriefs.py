"""Sample games for the debrief's tests, and a parser for a page's data."""

import json
import re

from sonardeck.rules import Game, Setup
from sonardeck.rules.notation import parse_order
from sonardeck.seeded_random import SeededRandom

# On Alpha. Yellow sails up to a mine, and Blue sets it off in time.
DUEL = """\
# A friendly
goal: sudden-death
@0 blue start E5
@1 yellow start K6
@3 blue move E
@4 blue charge mine
@6 blue mark E1
@8 blue move E
@9 blue charge mine
@10 blue mark E2
@12 blue move E
@15 blue mark E4
@17 blue charge mine
@18 blue mine I5  # the trap
@19 blue move N
@20 blue charge torpedo
@21 blue mark N1
@22 yellow move W
@23 yellow charge sonar
@24 yellow mark W2
@25 yellow move N
@26 yellow charge sonar
@27 yellow mark N1
@28 blue move W
@29 blue charge torpedo
@30 blue mark W2
@31 blue stop
@41 blue detonate I5
"""


def _format_moves(team, symbols, systems):
    return "".join(
        f"{team} move {symbol[0]}\n{team} charge {system}\n{team} mark {symbol}\n"
        for symbol, system in zip(symbols.split(), systems, strict=True)
    )


# On Alpha. Yellow's calls leave it only A1, with its silence ready. Blue is at D1 with a torpedo.
HUNT = (
    "blue start G1\nyellow start E5\nyellow surface\n"
    + "yellow secure\n" * 4
    + "yellow dive\n"
    + _format_moves("yellow", "W1 W3 W4 W5 N2 N4 N5 N6", ["silence"] * 6 + ["drone"] * 2)
    + _format_moves("blue", "W3 W5 W4", ["torpedo"] * 3)
)


def parse_orders(record):
    return [parse_order(line) for line in record.splitlines() if line]


def generate_random_record(chart, seed=1):
    """Return a record of random legal orders, with all verbs equally likely."""
    game, rng = Game(Setup(chart)), SeededRandom(seed)
    lines = [str(game.setup)]
    while game.winner is None and len(lines) < 1500:
        orders = game.legal_orders(0) + game.legal_orders(1)
        orders = [
            candidate
            for candidate in orders
            if candidate.verb != "surface" or not rng.randrange(20)
        ] or orders
        verb = rng.choice(sorted({order.verb for order in orders}))
        order = rng.choice([order for order in orders if order.verb == verb])
        game.play(order)
        lines.append(f"@{len(lines)} {order}")
    return "\n".join(lines)


def parse_timeline(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page)[1])
