"""Suggests two even crews for the people present, and rotates their stations and who sits out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, permutations, takewhile
from statistics import fmean

from sonardeck.rules.orders import TEAMS
from sonardeck.rules.verbs import CREW
from sonardeck_sim.errors import CommandError
from sonardeck_sim.records.players import Player

from .ratings import predict_win_chance
from .table import Crew, Standing, Standings

MAX_PEOPLE = 64
MAX_GAMES_AHEAD = 50
_SEAT_COUNT = len(TEAMS) * len(CREW)
# By crew size: which of its people holds each station. The hub shares them out in the same way.
_SHARING = {1: (0, 0, 0, 0), 2: (0, 0, 0, 1), 3: (0, 0, 1, 2), 4: (0, 1, 2, 3)}
_RECENT_GAME_COUNT = 8
_EVEN_MARGIN = 25  # rating points beyond the evenest split, within which rotation decides

type Recency = Counter[tuple[Standing, int]]  # how lately each person has held each station


@dataclass(frozen=True)
class Suggestion:
    crews: list[list[Standing]]  # by team and station
    sitting_out: list[Standing]

    def to_json(self) -> dict[str, object]:
        return {
            **{
                team: {station: held.player.name for station, held in zip(CREW, crew, strict=True)}
                for team, crew in zip(TEAMS, self.crews, strict=True)
            },
            "sitting_out": [standing.player.name for standing in self.sitting_out],
            "blue_chance": round(predict_win_chance(*map(_compute_strength, self.crews)), 2),
        }


def suggest_crews(standings: Standings, names: Sequence[str], games_ahead: int = 0) -> Suggestion:
    """Plan the next game, or the one after `games_ahead` others are played as suggested.

    Raises CommandError for too few or too many `names`.
    """
    people = list(dict.fromkeys(standings.get_standing(Player(name)) for name in names))
    if not len(TEAMS) <= len(people) <= MAX_PEOPLE:
        raise CommandError(f"crews need from 2 to {MAX_PEOPLE} people, not {len(people)}")
    history = standings.history[-MAX_PEOPLE:]
    for _ in range(games_ahead):
        history.append([list(crew) for crew in _plan_game(people, history).crews])
    return _plan_game(people, history)


def _plan_game(people: list[Standing], history: list[list[Crew]]) -> Suggestion:
    lineups = [{*blue, *yellow} for blue, yellow in reversed(history)]

    def rank_for_a_seat(person: Standing) -> tuple[int, int, int]:
        """First come those who have waited longest, and then those who sat out most lately."""
        waited = len(list(takewhile(lambda lineup: person not in lineup, lineups)))
        played = len(list(takewhile(lambda lineup: person in lineup, lineups)))
        return -waited, played, sum(person in lineup for lineup in lineups)

    queue = sorted(people, key=rank_for_a_seat)
    playing, recency = queue[:_SEAT_COUNT], _compute_recency(history)
    splits = [
        [
            _assign_stations(blue, recency),
            _assign_stations([person for person in playing if person not in blue], recency),
        ]
        for blue in combinations(playing, (len(playing) + 1) // 2)
    ]
    max_gap = min(map(_compute_gap, splits)) + _EVEN_MARGIN
    crews = min(
        (split for split in splits if _compute_gap(split) <= max_gap),
        key=lambda split: (
            sum(_score_repeats(crew, recency) for crew in split),
            _compute_gap(split),
        ),
    )
    return Suggestion(crews, queue[_SEAT_COUNT:])


def _compute_recency(history: list[list[Crew]]) -> Recency:
    """Each game weighs as much as all the earlier ones together."""
    recency: Recency = Counter()
    for index, crews in enumerate(history[-_RECENT_GAME_COUNT:]):
        for crew in crews:
            for station, standing in enumerate(crew):
                if standing:
                    recency[standing, station] += 1 << index
    return recency


def _assign_stations(people: Sequence[Standing], recency: Recency) -> list[Standing]:
    crews = ([order[index] for index in _SHARING[len(people)]] for order in permutations(people))
    return min(crews, key=lambda crew: _score_repeats(crew, recency))


def _score_repeats(crew: list[Standing], recency: Recency) -> int:
    return sum(recency[standing, station] for station, standing in enumerate(crew))


def _compute_strength(crew: list[Standing]) -> float:
    return fmean(standing.overall.rating.mean for standing in crew)


def _compute_gap(crews: list[list[Standing]]) -> float:
    blue, yellow = map(_compute_strength, crews)
    return abs(blue - yellow)
