"""Each player's games, wins and rating, overall and by station."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from sonardeck.rules.orders import TEAMS
from sonardeck.rules.verbs import CREW
from sonardeck_sim.errors import CommandError
from sonardeck_sim.records.players import Player

from .aliases import Aliases, normalize_name
from .games import FinishedGame
from .ratings import Rating, update_ratings

type Crew = list[Standing | None]  # by station. None is a player with no name
_UNNAMED = Rating(is_fixed=True)


@dataclass
class Score:
    rating: Rating
    games: int = 0
    wins: int = 0
    draws: int = 0

    def add_game(self, is_win: bool, is_draw: bool) -> None:
        self.games += 1
        self.wins += is_win
        self.draws += is_draw

    def to_json(self) -> dict[str, int]:
        rating, deviation = round(self.rating.mean), round(self.rating.deviation)
        counts = {"games": self.games, "wins": self.wins, "draws": self.draws}
        return {**counts, "rating": rating, "deviation": deviation}


@dataclass(eq=False)
class Standing:
    player: Player
    overall: Score = field(init=False)
    stations: list[Score] = field(init=False)

    def __post_init__(self) -> None:
        self.overall, *self.stations = (
            Score(Rating.create_for_bot(self.player.name) if self.player.is_bot else Rating())
            for _ in range(1 + len(CREW))
        )

    def to_json(self) -> dict[str, object]:
        scores = zip(CREW, self.stations, strict=True)
        return {
            "name": self.player.name,
            "bot": self.player.is_bot,
            **self.overall.to_json(),
            "stations": {station: score.to_json() for station, score in scores if score.games},
        }


class Standings:
    def __init__(self, games: Iterable[FinishedGame], aliases: Aliases) -> None:
        """`games` are oldest first."""
        self.aliases = aliases
        self.history: list[list[Crew]] = []  # each game's two crews
        self._by_key: dict[tuple[str, bool], Standing] = {}
        get_standing = cache(self.get_standing)
        for game in games:
            crews = [
                [
                    get_standing(player) if player else None
                    for player in (game.players.get(f"{team}-{station}") for station in CREW)
                ]
                for team in TEAMS
            ]
            self.history.append(crews)
            _count_game(crews, game.result)
            _rate_game(crews, game.result)

    def get_standing(self, player: Player) -> Standing:
        """A player who has no game yet gets a new standing, which no list shows."""
        if not player.is_bot:
            player = Player(self.aliases.resolve_name(player.name))
        key = normalize_name(player.name), player.is_bot
        if key not in self._by_key:
            self._by_key[key] = Standing(player)
        return self._by_key[key]

    def list_ranked(self) -> list[Standing]:
        """Return the players who have a game, best first."""
        return sorted(
            (standing for standing in self._by_key.values() if standing.overall.games),
            key=lambda standing: (-standing.overall.rating.mean, standing.player.name),
        )

    def merge_names(self, spelling: str, name: str) -> None:
        """Save a merge, which the next `Standings` applies. Raises CommandError."""
        if not self.get_standing(Player(spelling)).overall.games:
            raise CommandError(f"no person in the standings is named {spelling!r}")
        if not name.strip():
            raise CommandError(f"the name to merge {spelling!r} into is blank")
        self.aliases.merge_names(spelling, name.strip())


def _count_game(crews: list[Crew], result: str) -> None:
    """For a player in both crews, such as a bot, a game counts once: for the one it fills more."""
    is_draw = result not in TEAMS
    winners, losers = crews[::-1] if result == TEAMS[1] else crews
    for standing in filter(None, {*winners, *losers}):
        is_win = not is_draw and winners.count(standing) > losers.count(standing)
        standing.overall.add_game(is_win, is_draw)
    for station, (winner, loser) in enumerate(zip(winners, losers, strict=True)):
        for standing in filter(None, {winner, loser}):
            standing.stations[station].add_game(not is_draw and standing is not loser, is_draw)


def _rate_game(crews: list[Crew], result: str) -> None:
    ranks = [float(team != result) for team in TEAMS]
    # A person in both crews has played against themselves, which shows nothing.
    in_both = {standing for standing in crews[0] if standing in crews[1]}
    if any(standing and not standing.player.is_bot for standing in in_both):
        return
    update_ratings(
        [
            [standing.overall.rating if standing else _UNNAMED for standing in crew]
            for crew in crews
        ],
        ranks,
    )
    by_station = [
        [
            standing.stations[station].rating if standing else _UNNAMED
            for station, standing in enumerate(crew)
        ]
        for crew in crews
    ]
    update_ratings(by_station, ranks)
