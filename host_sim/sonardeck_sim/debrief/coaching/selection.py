"""Selects each crew's advice from the finders' candidates."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from sonardeck.rules import Order, Setup

from .advice import Advice, Candidate
from .exposure import find_exposures, find_poor_answers
from .history import History
from .shots import find_missed_shots
from .systems import find_lost_systems

MAX_ADVICE_PER_TEAM = 4
_MAX_PER_KIND = 2
_MAX_CANDIDATES_PER_KIND = 16  # bounds the time that a very long game takes
_MIN_ORDER_GAP = 40  # advice of one kind that is closer than this describes the same episode
_FINDERS = (find_exposures, find_missed_shots, find_lost_systems, find_poor_answers)


def select_advice(setup: Setup, orders: Sequence[Order]) -> list[Advice]:
    """Return both teams' advice in the order of play. All of `orders` must be legal."""
    history = History(setup, orders)
    selected = []
    for team in range(2):
        by_kind = [_confirm_candidates(find(history, team)) for find in _FINDERS]
        # The weightiest of each kind comes before the second of any.
        ranked = [(rank, advice) for kind in by_kind for rank, advice in enumerate(kind)]
        ranked.sort(key=lambda item: (item[0], -item[1].weight))
        selected += [advice for _, advice in ranked[:MAX_ADVICE_PER_TEAM]]
    return sorted(selected, key=attrgetter("index"))


def _confirm_candidates(candidates: Iterable[Candidate]) -> list[Advice]:
    """Return the advice for the weightiest candidates, the weightiest first."""
    confirmed: list[Advice] = []
    ranked = sorted(candidates, key=attrgetter("estimated_weight"), reverse=True)
    for candidate in ranked[:_MAX_CANDIDATES_PER_KIND]:
        advice = candidate.advise()
        if advice and all(abs(advice.index - other.index) >= _MIN_ORDER_GAP for other in confirmed):
            confirmed.append(advice)
            if len(confirmed) == _MAX_PER_KIND:
                break
    return sorted(confirmed, key=attrgetter("weight"), reverse=True)
