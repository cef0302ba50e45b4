"""Measures the balance of Operation Dragon's asymmetric sides, which alternate colours."""

from collections.abc import Iterator

from sonardeck.rules.orders import TEAMS
from sonardeck_sim.matches import series

_CHARTS = {"real-time": "alpha", "turns": "alpha-10"}


def count_class_wins(boat_class: str, level: str, pace: str, seed: int, game_count: int) -> int:
    """Return the wins of `boat_class` against the standard boat."""
    lines = [{f"{team}-class": boat_class} for team in TEAMS]
    results = _iter_results(_CHARTS[pace], lines, level, pace, seed, game_count)
    return sum(winner == team for team, winner in results)


def count_lab_wins(level: str, pace: str, seed: int, game_count: int) -> dict[str, int]:
    lines = [{"defender": team} for team in TEAMS]
    results = list(_iter_results("dragon-3", lines, level, pace, seed, game_count))
    return {
        "Lab Work's Attacker": sum(winner == 1 - team for team, winner in results),
        "Lab Work's Defender": sum(winner == team for team, winner in results),
    }


def _iter_results(
    chart: str, lines: list[dict[str, str]], level: str, pace: str, seed: int, game_count: int
) -> Iterator[tuple[int, int | None]]:
    """For each game, the team whose set-up lines were played, and the winner."""
    for number in range(game_count):
        team = number // 2 % 2  # so that it begins half of its games in turns
        setup = series.build_setup(chart, pace, number, lines[team])
        yield team, series.play_game(setup, (level, level), seed, number).winner
