"""Tunes a level's cost parameters against fixed opponents.

Each round perturbs every parameter at random, plays the same seed with those perturbations and with
their opposites, and moves towards whichever did better. It prints what it finds and changes no
file: check a result with `sonardeck match` before it goes into crew/levels.py or
crew/expert/parameters.py. Only the numbers above 0 are searched.
"""

import argparse
import copy
import math
from random import Random

from sonardeck.crew.expert.captain import ExpertCaptain
from sonardeck.crew.expert.parameters import InRealTime, InTurns
from sonardeck.crew.levels import LEVELS, Level
from sonardeck.rules import Setup
from sonardeck.rules.setup import PACES
from sonardeck_sim.matches.duel import Duel

SEED_LIMIT = 1_000_000  # the benchmark's games begin above these
CHARTS = {"real-time": ("alpha", "alpha", "bravo"), "turns": ("alpha", "alpha-10")}
FIXED_PARAMETERS = ("move_ms", "plan_depth", "noise", "max_mines", "fire_interval")
PERTURBATION = 0.5  # of a parameter's logarithm
LEARNING_RATE = 0.025


def list_parameters(level: Level) -> list[str]:
    numbers = [name for name in dir(level) if type(getattr(level, name)) is int]
    return [name for name in numbers if name not in FIXED_PARAMETERS and getattr(level, name) > 0]


def score_level(level: Level, opponent: str, setup: Setup, seed: int) -> float:
    """Play one game as each team. The margin counts too, as it is less noisy than the result."""
    total = 0.0
    for team in range(2):
        duel = Duel(setup, (opponent, level.name) if team else (level.name, opponent), seed)
        captain = duel.crews[team].captain
        captain.level = level
        if isinstance(captain, ExpertCaptain) and isinstance(level, InRealTime):
            captain.parameters = level
        duel.play_to_end()
        damage = duel.game.public.damage
        margin = damage[1 - team] - damage[team]
        total += (margin > 0) - (margin < 0) + margin / 3
    return total / 4


def create_variant(level: Level, logarithms: dict[str, float]) -> Level:
    variant = copy.copy(level)
    for name, logarithm in logarithms.items():
        setattr(variant, name, round(math.exp(logarithm)))
    return variant


def tune_level(
    level: Level, opponents: list[str], setups: list[Setup], round_count: int, rng: Random
) -> Level:
    best = {name: math.log(getattr(level, name)) for name in list_parameters(level)}
    for _ in range(round_count):
        signs = {name: rng.choice((-1, 1)) for name in best}
        trial = rng.choice(opponents), rng.choice(setups), rng.randrange(SEED_LIMIT)
        up, down = (
            score_level(
                create_variant(level, {name: best[name] + delta * signs[name] for name in best}),
                *trial,
            )
            for delta in (PERTURBATION, -PERTURBATION)
        )
        for name in best:
            best[name] += LEARNING_RATE * (up - down) * signs[name]
    return create_variant(level, best)


def main() -> None:
    levels = {level.name: level for level in LEVELS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=levels)
    parser.add_argument("opponents", choices=levels, nargs="+")
    parser.add_argument("--pace", choices=PACES, help="default: both, or real time for expert")
    parser.add_argument("--rounds", type=int, default=2000, help="of four games each")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    level, paces = levels[arguments.level], [arguments.pace] if arguments.pace else list(PACES)
    if level.name == "expert":
        level, paces = InTurns() if paces[0] == "turns" else InRealTime(), paces[:1]
    setups = [Setup(chart, pace) for pace in paces for chart in CHARTS[pace]]
    tuned = tune_level(level, arguments.opponents, setups, arguments.rounds, Random(arguments.seed))
    for name in list_parameters(level):
        print(f"{name} = {getattr(tuned, name)}  # was {getattr(level, name)}")


if __name__ == "__main__":
    main()
