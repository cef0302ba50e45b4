"""How often one kind of bot beats another."""

from collections.abc import Iterator
from pathlib import Path

from sonardeck.rules import BLUE, YELLOW, Setup
from sonardeck_sim.matches import series
from sonardeck_sim.matches.user_crew import load_guest

SEED = 4021  # no tuning has used this one
EXAMPLE_DIRECTORY = Path(__file__).parents[3] / "examples" / "bots"


def load_example(name: str) -> series.Guest:
    return load_guest(EXAMPLE_DIRECTORY / f"{name}.py")


def iter_games(
    player: series.Player,
    opponent: series.Player,
    chart: str,
    pace: str,
    game_count: int,
    seed: int,
) -> Iterator[tuple[int, series.GameResult]]:
    """Each game with the player's team. It has each colour, and begins, in half of the games."""
    for number in range(game_count):
        team = (BLUE, YELLOW)[number % 2]
        setup = Setup(chart, pace, first=("blue", "yellow")[number // 2 % 2])
        players = (player, opponent) if team == BLUE else (opponent, player)
        yield team, series.play_game(setup, players, seed, number)


def count_wins(
    player: series.Player, opponent: series.Player, chart: str, pace: str, game_count: int
) -> int:
    """A draw does not count as a win."""
    return sum(
        result.winner == team
        for team, result in iter_games(player, opponent, chart, pace, game_count, SEED)
    )
