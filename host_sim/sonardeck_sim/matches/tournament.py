"""A round robin between bots: its schedule, its games and its results."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from sonardeck.rules import BLUE, DRAW, YELLOW, Refused
from sonardeck_sim.matches import series
from sonardeck_sim.matches.arguments import load_player
from sonardeck_sim.matches.bot_file import BotFault
from sonardeck_sim.terminal import make_printable

_OUTCOME_KINDS = ("wins", "draws", "losses", "unfinished")


@dataclass(frozen=True)
class Settings:
    chart: str
    pace: str
    lines: dict[str, str]
    seed: int


@dataclass(frozen=True)
class Pairing:
    number: int  # of the game in the tournament, from 1
    round_number: int  # a pair's two games in a round have the same seed, with the sides swapped
    names: tuple[str, str]  # blue's and yellow's, as given on the command line


@dataclass(frozen=True)
class Outcome:
    pairing: Pairing
    winner: int | None
    record: str
    error: str = ""  # why the game could not be played to its end


def build_schedule(names: list[str], round_count: int) -> list[Pairing]:
    games = [
        (round_number, sides)
        for round_number in range(1, round_count + 1)
        for first, second in combinations(names, 2)
        for sides in ((first, second), (second, first))
    ]
    return [Pairing(number, *game) for number, game in enumerate(games, 1)]


@cache
def get_player(name: str) -> series.Player:
    """Each process loads a bot's file once."""
    return load_player(name, "sonardeck tournament: a player")


def play_pairing(settings: Settings, pairing: Pairing) -> Outcome:
    """It runs in a worker process, so an error is returned as text."""
    blue, yellow = map(get_player, pairing.names)
    setup = series.build_setup(settings.chart, settings.pace, pairing.round_number, settings.lines)
    try:
        result = series.play_game(setup, (blue, yellow), settings.seed, pairing.round_number)
    except BotFault as fault:
        return Outcome(pairing, None, fault.partial_record, str(fault))
    except Refused as reason:
        return Outcome(pairing, None, "", f"a bot's order was refused: {reason}")
    return Outcome(pairing, result.winner, result.record)


class Results:
    def __init__(self, names: list[str]) -> None:
        self._names = names
        self._counts: Counter[tuple[str, str, str]] = Counter()  # by player, opponent and kind
        self.unfinished_count = 0

    def add_outcome(self, outcome: Outcome) -> None:
        names = outcome.pairing.names
        self.unfinished_count += outcome.winner is None
        for team in (BLUE, YELLOW):
            kinds = {team: "wins", 1 - team: "losses", DRAW: "draws", None: "unfinished"}
            self._counts[names[team], names[1 - team], kinds[outcome.winner]] += 1

    def to_json(self) -> dict[str, object]:
        players = []
        for name in self._rank_names():
            opponents = [other for other in self._names if other != name]
            against = {other: self._describe_results(name, other) for other in opponents}
            players.append({"name": name, **self._describe_results(name), "against": against})
        game_count = self._counts.total() // 2
        return {"games": game_count, "unfinished": self.unfinished_count, "players": players}

    def format_table(self) -> str:
        """Return the ranking. Its last columns are the shares of wins against each opponent."""
        names = self._rank_names()
        labels = [f"{rank} {make_printable(name)}" for rank, name in enumerate(names, 1)]
        width = max(map(len, labels))
        opponents = "".join(f"v {rank}".rjust(7) for rank in range(1, len(names) + 1))
        lines = [f"{'':{width}}  games   wins  draws   share     95% interval{opponents}"]
        for label, name in zip(labels, names, strict=True):
            counts = self._count_outcomes(name)
            low, high = series.compute_wilson_interval(counts["wins"], counts.total())
            row = f"{label:{width}}{counts.total():7}{counts['wins']:7}{counts['draws']:7}"
            row += f"{self._compute_share(name):8.1%}" + f"{low:.1%} to {high:.1%}".rjust(17)
            for other in names:
                row += "-".rjust(7) if other == name else f"{self._compute_share(name, other):7.0%}"
            lines.append(row)
        if self.unfinished_count:
            lines += ["", f"Unfinished games: {self.unfinished_count}"]
        return "\n".join(lines)

    def _count_outcomes(self, name: str, opponent: str | None = None) -> Counter[str]:
        """Count the player's outcomes against `opponent`, or against all the others."""
        opponents = self._names if opponent is None else [opponent]
        counts: Counter[str] = Counter()
        for kind in _OUTCOME_KINDS:
            counts[kind] = sum(self._counts[name, other, kind] for other in opponents)
        return counts

    def _compute_share(self, name: str, opponent: str | None = None) -> float:
        counts = self._count_outcomes(name, opponent)
        return counts["wins"] / counts.total()

    def _describe_results(self, name: str, opponent: str | None = None) -> dict[str, object]:
        counts = self._count_outcomes(name, opponent)
        interval = series.compute_wilson_interval(counts["wins"], counts.total())
        return {"games": counts.total(), **counts, "interval": [round(end, 4) for end in interval]}

    def _rank_names(self) -> list[str]:
        return sorted(self._names, key=lambda name: -self._compute_share(name))
