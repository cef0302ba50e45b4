"""Replays games from a JSON file and prints their events and final states.
MicroPython runs it too.
"""

import sys

from sonardeck.rules import BLUE, YELLOW, Game, Setup, parse_order
from sonardeck.rules.descriptions import describe_event


def summarize_game(setup_lines, orders):
    """Return a game's event texts and its final state, as lines."""
    game, lines = Game(Setup(**setup_lines)), []
    for order in orders:
        for event in game.play(parse_order(order)):
            lines.append(str(describe_event(event, game.setup)))
    for part in (game.public,) + game.boats:
        for name, value in sorted(part.__dict__.items()):
            lines.append(f"{name} {sorted(value.items()) if name == 'states' else value}")
    return lines + [str(order) for team in (BLUE, YELLOW) for order in game.legal_orders(team)]


if __name__ == "__main__":
    import json

    with open(sys.argv[1]) as file:
        for game in json.load(file):
            print(json.dumps(summarize_game(*game)))
