"""Prints whole duels, with the trackers' state after each order. It runs on both interpreters."""

from sonardeck.rules import Setup
from sonardeck.rules.charts import MISSIONS
from sonardeck.scenarios.experts import CARDS
from sonardeck_sim.matches.duel import Duel

DUELS = (
    ("alpha", "real-time", "base", "hard", "normal"),
    ("echo", "real-time", "crib", "easy", "hard"),
    ("delta-10", "turns", "base", "normal", "hard"),
    ("alpha", "real-time", "base", "expert", "cadet"),
    ("alpha-10", "turns", "base", "hard", "expert"),
    ("bravo", "real-time", "base", "random", "random"),
)


def iter_duels():
    for seed, (chart, pace, rules, blue, yellow) in enumerate(DUELS):
        yield Duel(Setup(chart, pace, rules=rules), (blue, yellow), seed)
    cards = {"blue_cards": " ".join(CARDS[:6]), "yellow_cards": " ".join(CARDS[6:])}
    for seed, chart in enumerate(MISSIONS):
        yield Duel(Setup(chart), ("normal", "hard"), seed)
        yield Duel(Setup(chart, "turns", armada="on", **cards), ("normal", "easy"), seed)


def iter_lines():
    for duel in iter_duels():
        for _, (order, _) in zip(range(1500), duel.iter_orders()):
            state = [(tracker.cells, tracker.mines.cell_sets) for tracker in duel.trackers]
            yield f"{duel.elapsed_ms} {order} {state}"


if __name__ == "__main__":
    for line in iter_lines():
        print(line)
