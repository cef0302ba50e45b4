"""Scores a shot by its expected damage."""

from ..rules.cells import apart, around, members
from ..rules.legality import get_torpedo_targets
from ..rules.state import View
from .guess import Guess
from .levels import DAMAGE_UNIT, Level


def list_targets(view: View, enemy: Guess, weapon: str) -> list[int]:
    """List the cells to score for a torpedo, a detonation or the scenario's weapon."""
    if weapon == "torpedo":
        return members(get_torpedo_targets(view) & around(enemy.cells))
    system = view.system
    if weapon == "scenario" and system:
        return members(system.targets(view, weapon))
    return view.boat.mines[:]


def get_torpedo_threshold(level: Level, enemy: Guess) -> int:
    """Return the minimum expected damage for which `level` fires a torpedo."""
    return max(level.torpedo_threshold, level.torpedo_percent * enemy.odds // 100)


def get_graze_value(view: View, level: Level) -> int:
    """Return the value of 1 damage. A hull of 3 takes two direct hits, as one of 4 does."""
    hull_left = view.setup.hull - view.public.damage[1 - view.team]
    if hull_left == 1:
        return 2 * DAMAGE_UNIT
    return level.odd_graze_value if hull_left % 2 else level.graze_value


def score_shot(view: View, level: Level, enemy: Guess, weapon: str, cell: int) -> int:
    """Return the enemy's expected damage less our own, which is discounted if the enemy sinks."""
    setup, boat, damage = view.setup, view.boat, view.public.damage
    hull_left = setup.hull - damage[1 - view.team]
    graze_value = get_graze_value(view, level)
    dealt = enemy.estimate_damage(cell, graze_value)
    taken = setup.compute_blast_damage(apart(cell, boat.at), weapon == "detonate")
    if weapon == "torpedo":
        for mine in boat.mines:
            if apart(mine, cell) == 1:  # the torpedo sets it off
                dealt += enemy.estimate_damage(mine, graze_value)
                taken += setup.compute_blast_damage(apart(mine, boat.at), True)
    if damage[view.team] + taken >= setup.hull:
        return -DAMAGE_UNIT
    sinks = hull_left <= 2 and dealt >= 2 * DAMAGE_UNIT
    return dealt - taken * (1 if sinks else DAMAGE_UNIT)
