"""Plays a series of duels between two players, and summarizes the results."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt
from typing import TYPE_CHECKING

from sonardeck.rules import BLUE, DRAW, YELLOW, Setup
from sonardeck.rules.orders import TEAMS
from sonardeck.rules.verbs import CREW
from sonardeck_sim.matches.bot_file import BotFault
from sonardeck_sim.matches.duel import MAX_ORDERS, Duel
from sonardeck_sim.records.annotation import format_annotated_record
from sonardeck_sim.records.players import Lineup
from sonardeck_sim.records.players import Player as RecordedPlayer

if TYPE_CHECKING:
    from sonardeck.hub.bots import BotFactory

GAMES_PER_SEED = 1_000_000  # so that consecutive seeds share no game
_RESULTS = {BLUE: "blue", YELLOW: "yellow", DRAW: "draws", None: "unfinished"}
_Z_95 = 1.96
_LABEL_WIDTH = 16


@dataclass(frozen=True)
class Guest:
    """A player that is not one of the levels, such as a user's bot."""

    name: str
    make_bots: BotFactory


Player = str | Guest  # a string is a level's name


@dataclass(frozen=True)
class GameResult:
    winner: int | None
    moves: int  # of both boats
    loser_broke_down: bool  # some of the damage that sank it came from its own Engineer's sheet
    record: str


def build_setup(chart: str, pace: str, game_number: int, lines: Mapping[str, str]) -> Setup:
    """In turns, blue begins the odd games and yellow the even ones, unless a line says who."""
    return Setup(chart, pace, **{"first": TEAMS[(game_number + 1) % 2], **lines})


def get_player_name(player: Player) -> str:
    return player if isinstance(player, str) else player.name


def create_duel(setup: Setup, players: tuple[Player, Player], seed: int) -> Duel:
    """Also seeds Python's `random`, so that a user's bot that draws on it repeats its games."""
    random.seed(seed)
    blue, yellow = (player if isinstance(player, str) else player.make_bots for player in players)
    return Duel(setup, (blue, yellow), seed)


def play_game(
    setup: Setup, players: tuple[Player, Player], seed: int, game_number: int
) -> GameResult:
    """One game of a series. A BotFault that it raises has the record so far."""
    duel = create_duel(setup, players, seed * GAMES_PER_SEED + game_number)
    blue, yellow = map(get_player_name, players)
    lines = [f"# blue {blue}, yellow {yellow}, seed {seed}, game {game_number}", str(setup), ""]
    event_counts: Counter[tuple[int, str]] = Counter()
    try:
        for _ in range(MAX_ORDERS):
            order = duel.choose_next_order()
            lines.append(f"@{duel.elapsed_ms / 1000:.1f} {order}")  # before `hear` can raise
            event_counts.update((event.team, event.kind) for event in duel.play_order(order))
            if duel.game.winner is not None:
                break
    except BotFault as fault:
        fault.partial_record = "\n".join(lines) + "\n"
        raise
    winner = duel.game.winner
    moves = event_counts[BLUE, "heading"] + event_counts[YELLOW, "heading"]
    broke_down = any(
        winner == 1 - team and event_counts[team, "breakdown"] for team in (BLUE, YELLOW)
    )
    lineup = Lineup()
    for team, player in zip(TEAMS, players, strict=True):
        bot = RecordedPlayer.create_bot(player if isinstance(player, str) else "custom")
        lineup.players |= {f"{team}-{station}": bot for station in CREW}
    record = format_annotated_record("\n".join(lines).split("\n"), lineup, winner)
    return GameResult(winner, moves, broke_down, record)


def compute_wilson_interval(wins: int, game_count: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for the win rate, which stays valid near 0 and 1."""
    win_rate, z2_over_n = wins / game_count, _Z_95**2 / game_count
    centre = win_rate + z2_over_n / 2
    half_width = sqrt(z2_over_n * (win_rate * (1 - win_rate) + z2_over_n / 4))
    return max(0.0, (centre - half_width) / (1 + z2_over_n)), min(
        1.0, (centre + half_width) / (1 + z2_over_n)
    )


class Tally:
    def __init__(self) -> None:
        self.results = dict.fromkeys(_RESULTS.values(), 0)
        self.games = 0
        self.moves = 0
        self.losers_broke_down = 0

    def add_result(self, result: GameResult) -> None:
        self.results[_RESULTS[result.winner]] += 1
        self.games += 1
        self.moves += result.moves
        self.losers_broke_down += result.loser_broke_down

    def to_json(self) -> dict[str, object]:
        intervals = {
            team: [round(end, 4) for end in compute_wilson_interval(self.results[team], self.games)]
            for team in TEAMS
        }
        return {
            "games": self.games,
            **self.results,
            "intervals": intervals,
            "mean_moves": round(self.moves / self.games / 2, 1),
            "losers_broke_down": self.losers_broke_down,
        }

    def format_table(self, players: tuple[Player, Player]) -> str:
        labels = {
            team: f"{team} ({get_player_name(player)})"
            for team, player in zip(TEAMS, players, strict=True)
        }
        width = max(_LABEL_WIDTH, *map(len, labels.values()))
        lines = [f"{'':{width}}{'games':>7}{'share':>8}   95% interval"]
        for result, games in self.results.items():
            low, high = compute_wilson_interval(games, self.games)
            row = f"{labels.get(result, result):{width}}{games:7}{games / self.games:8.1%}"
            lines.append(f"{row}   {low:.1%} to {high:.1%}")
        return "\n".join(
            [
                *lines,
                "",
                f"Moves by each boat, on average: {self.moves / self.games / 2:.1f}",
                f"Games in which the loser had a breakdown: {self.losers_broke_down}",
            ]
        )
