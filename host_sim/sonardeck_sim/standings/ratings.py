"""Rates the players with OpenSkill's Plackett-Luce model, on a scale like Elo's.

A crew's strength is the mean of the ratings at its four stations.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot

from openskill.models import PlackettLuce

START_RATING = 1000
# The gaps follow from the levels' win rates against each other: docs/reference/bot-figures.md.
BOT_RATINGS = {
    "bot random": 400,
    "bot cadet": 700,
    "bot easy": 1030,
    "bot normal": 1235,
    "bot hard": 1355,
    "bot expert": 1615,
}
_START_DEVIATION = 200
_BOT_DEVIATION = 1
_DRIFT_PER_GAME = 5  # added to a deviation in quadrature, so that a rating follows a learner
_MODEL = PlackettLuce(beta=123, tau=0)  # so a lead of 400 points wins about ten games to one


@dataclass(eq=False)
class Rating:
    mean: float = START_RATING
    deviation: float = _START_DEVIATION
    is_fixed: bool = False

    @classmethod
    def create_for_bot(cls, name: str) -> Rating:
        """A user's own bot has no known level, and counts as an unnamed player does."""
        if name in BOT_RATINGS:
            return cls(BOT_RATINGS[name], _BOT_DEVIATION, is_fixed=True)
        return cls(is_fixed=True)


def update_ratings(crews: Sequence[Sequence[Rating]], ranks: list[float]) -> None:
    """Each crew has a rating for each station, so one may recur. The lower rank wins."""
    if all(rating.is_fixed for crew in crews for rating in crew):
        return
    shares = [
        {rating: count / len(crew) for rating, count in Counter(crew).items()} for crew in crews
    ]
    teams = [
        [
            _MODEL.rating(share * rating.mean, share * hypot(rating.deviation, _DRIFT_PER_GAME))
            for rating, share in crew.items()
        ]
        for crew in shares
    ]
    for crew, rated_team in zip(shares, _MODEL.rate(teams, ranks), strict=True):
        for (rating, share), rated in zip(crew.items(), rated_team, strict=True):
            if not rating.is_fixed:
                rating.mean, rating.deviation = rated.mu / share, rated.sigma / share


def predict_win_chance(strength: float, enemy_strength: float) -> float:
    teams = [[_MODEL.rating(mean, _BOT_DEVIATION)] for mean in (strength, enemy_strength)]
    return _MODEL.predict_win(teams)[0]
