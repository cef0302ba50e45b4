"""Games and voyages that stress a tracker."""

from functools import partial
from random import Random

from sonardeck.crew.levels import Normal
from sonardeck.rules import BLUE, Chart, Setup
from sonardeck.rules.cells import get_neighbour, has_bit, members
from sonardeck.rules.charts import BASE_CHARTS, MISSIONS
from sonardeck.rules.events import Event
from sonardeck.rules.orders import TEAMS
from sonardeck.rules.setup import CHOICES, PACES
from sonardeck.scenarios.boats import CLASSES, LAYOUTS
from sonardeck.scenarios.experts import CARDS
from sonardeck.scenarios.kaos.rules import Mines
from sonardeck_sim.matches.duel import Duel


class Skulker(Normal):
    """Puts every box on silence, and uses it at once."""

    sighted_odds = dodge_steps = 1000
    found_odds = hunted_odds = dodge_odds = 0


class Miner(Normal):
    """Requests no system, so its First Mate charges mines. It detonates them at any odds."""

    torpedo_threshold = 150
    mine_threshold = sighted_odds = found_odds = 0
    hunted_odds = 1000
    max_mines = 12


def create_mixed_duel(seed: int) -> Duel:
    """Return a duel with a random chart, pace, rules and strategies."""
    rng = Random(seed)
    setup = Setup(rng.choice(BASE_CHARTS), rng.choice(PACES), rules=rng.choice(CHOICES["rules"]))
    duel = Duel(setup, ("normal", rng.choice(("random", "easy", "normal", "hard"))), seed)
    duel.crews[BLUE].captain.level = rng.choice((Normal(), Skulker(), Miner()))
    return duel


def choose_mixed_modules(seed: int) -> dict[str, str]:
    """Set-up lines for any pace and rules, and any of the expansion's modules."""
    rng = Random(seed)
    lines = {"pace": rng.choice(PACES), "rules": rng.choice(("base", "base", "crib"))}
    lines |= {"armada": rng.choice(("off", "on")), "defender": rng.choice(TEAMS)}
    deck = rng.sample(CARDS, len(CARDS))
    for team, cards in zip(TEAMS, (deck[:6], deck[6:]), strict=True):
        lines[f"{team}-class"] = rng.choice(CLASSES)
        lines[f"{team}-sheet"] = rng.choice(LAYOUTS)
        lines[f"{team}-advantage"] = rng.choice(("none", "damaged", "armed", "primed"))
        lines[f"{team}-cards"] = " ".join(cards[: rng.choice((0, 3, 6, 6))]) or "none"
    return lines


def create_mixed_mission(seed: int) -> Duel:
    """Each mission in turn, and then a base chart, with any modules and any crews."""
    rng = Random(-seed)
    charts = (*MISSIONS, rng.choice(BASE_CHARTS))
    setup = Setup(charts[seed % len(charts)], **choose_mixed_modules(seed))
    levels = [rng.choice(("easy", "normal", "hard")), rng.choice(("random", "normal"))]
    rng.shuffle(levels)
    return Duel(setup, (levels[0], levels[1]), seed)


def create_skulking_duel(seed: int) -> Duel:
    duel = Duel(Setup(), ("normal", "normal"), seed)
    for crew in duel.crews:
        crew.captain.level = Skulker()
    return duel


def generate_silent_voyage(chart: Chart, seed: int, moves: int, silences: int) -> list[Event]:
    """Return the events of a blue boat's random walk, with evenly spaced silences."""
    rng = Random(seed)
    while True:
        route = [rng.choice(members(chart.sea))]
        events = []
        for move in range(1, moves + 1):
            headings = _list_open_headings(chart, route, route[-1])
            if not headings:
                break
            exit_counts = {
                candidate: len(
                    _list_open_headings(chart, route, get_neighbour(route[-1], candidate))
                )
                for candidate in headings
            }
            heading = max(
                headings, key=lambda candidate: exit_counts[candidate] + 2.5 * rng.random()
            )
            route.append(get_neighbour(route[-1], heading))
            events.append(Event(BLUE, "heading", heading))
            if move % (moves // silences) == 0:
                heading = rng.randrange(4)
                for _ in range(rng.randrange(5)):
                    if heading in _list_open_headings(chart, route, route[-1]):
                        route.append(get_neighbour(route[-1], heading))
                events.append(Event(BLUE, "silence"))
        else:
            return events


def _list_open_headings(chart: Chart, route: list[int], cell: int) -> list[int]:
    neighbours = [get_neighbour(cell, heading) for heading in range(4)]
    return [
        direction
        for direction, neighbour in enumerate(neighbours)
        if has_bit(chart.sea, neighbour) and neighbour not in route
    ]


def find_tracker_fault(duel: Duel) -> str | None:
    """Play `duel` to its end, and describe a tracker's first error. A refusal raises."""
    reset_targets: list[int] = []
    for target, tracker in enumerate(duel.trackers):
        vars(tracker.mines)["discard_fixes"] = partial(reset_targets.append, target)
    for order, _ in duel.iter_orders():
        for target, (tracker, boat) in enumerate(zip(duel.trackers, duel.game.boats, strict=True)):
            # The blast that ends a game sets off no more mines.
            kaos = boat.state(Mines).cells if Mines.scenario in boat.states else []
            mines = boat.mines + kaos if duel.game.winner is None else []
            if target in reset_targets:
                return f"started afresh after {order}"
            if boat.route and not has_bit(tracker.cells, boat.at):
                return f"dropped the true cell after {order}"
            if not all(
                any(has_bit(spots, mine) for spots in tracker.mines.cell_sets) for mine in mines
            ):
                return f"dropped a mine after {order}"
    return "never ended" if duel.game.winner is None else None
