"""Sure shots: those that damage the enemy in every cell where the tracker allows it to be."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from sonardeck.crew import gunnery
from sonardeck.crew.captain import WEAPONS
from sonardeck.crew.guess import Guess
from sonardeck.i18n import Text, mark_verbatim, msg
from sonardeck.rules import Game, Order
from sonardeck.rules.cells import apart, around, format_cell
from sonardeck.rules.legality import get_moment_refusal, get_refusal
from sonardeck.rules.state import View

from .advice import (
    Advice,
    Candidate,
    format_cell_count,
    format_target,
    get_verb_system,
    get_weapon_name,
)
from .history import History, Step

# After one of these, the chance of a shot has passed or the position has changed.
PASSING_VERBS = ("move", "silence", "surface", "end", "torpedo", "detonate", "scenario")
MAX_LOCATED_CELLS = 15  # no blast covers more
_GRACE_MOVES = 2  # a shot that hits within this many moves was only delayed
_SINKING_WEIGHT = 2


class Shot(NamedTuple):
    order: Order
    damage: int  # the minimum


def find_sure_shot(view: View, enemy_cells: int, verbs: Iterable[str]) -> Shot | None:
    """Return the best sure shot that spares the own boat. Gauges and breakdowns are ignored."""
    if enemy_cells.bit_count() > MAX_LOCATED_CELLS:
        return None
    enemy, shots = Guess(enemy_cells), []
    for verb in verbs:
        for cell in gunnery.list_targets(view, enemy, verb):
            grazed, hit = around(1 << cell), 1 << cell
            if verb == "scenario" and view.system:
                grazed, hit = view.system.footprint(view.setup, cell)
            if not enemy_cells & ~(grazed | hit) and _is_safe(view, verb, cell, grazed | hit):
                shot = Shot(Order(view.team, verb, cell), 1 if enemy_cells & ~hit else 2)
                shots.append(((enemy_cells & hit).bit_count(), shot))
    return max(shots, key=lambda item: item[0])[1] if shots else None


def _is_safe(view: View, verb: str, cell: int, area: int) -> bool:
    boat = view.boat
    chained = [mine for mine in boat.mines if verb == "torpedo" and apart(mine, cell) == 1]
    return not area >> boat.at & 1 and all(apart(mine, boat.at) > 1 for mine in chained)


def list_weapons(view: View) -> list[str]:
    """Return the verbs of the boat's weapons that take one target cell."""
    system = view.system
    has_own_weapon = system and system.verb == "scenario"
    return [verb for verb in WEAPONS if verb != "scenario" or has_own_weapon]


def is_usable(view: View, verb: str) -> bool:
    return not get_moment_refusal(view, verb) and not view.is_broken(get_verb_system(verb))


def confirm_shot(game: Game, shot: Shot) -> bool:
    """Play `shot` in `game`, and return whether it did its damage to the enemy alone."""
    team, damage = shot.order.team, game.public.damage
    if get_refusal(game.view(team), shot.order):
        return False
    own_damage, expected = damage[team], min(damage[1 - team] + shot.damage, game.setup.hull)
    game.play(shot.order)
    return damage[team] == own_damage and damage[1 - team] >= expected


def is_hit_soon(history: History, step: Step) -> bool:
    """Return whether the team of `step` hit the enemy with it, or within _GRACE_MOVES moves."""
    move_count = 0
    for index in range(step.index, len(history.steps)):
        later = history.steps[index]
        if later.order.team == step.order.team:
            move_count += later.order.verb in ("move", "silence", "surface")
            if move_count > _GRACE_MOVES:
                break
            if later.has_hit:
                return True
    return False


def weigh_shot(view: View, shot: Shot) -> float:
    return shot.damage + _SINKING_WEIGHT * _is_sinking(view, shot)


def _is_sinking(view: View, shot: Shot) -> bool:
    return view.public.damage[1 - view.team] + shot.damage >= view.setup.hull


def describe_enemy_cells(cells: int) -> Text:
    if cells.bit_count() == 1:
        cell = mark_verbatim(format_cell(cells.bit_length() - 1))
        return msg("The enemy could only be at {cell}.", cell=cell)
    return msg("The enemy could be in only {cells}.", cells=format_cell_count(cells.bit_count()))


def find_missed_shots(history: History, team: int) -> Iterator[Candidate]:
    for step, game in history.iter_games():
        if step.order.team == team and step.order.verb in PASSING_VERBS:
            view = game.view(team)
            verbs = (verb for verb in list_weapons(view) if is_usable(view, verb))
            shot = find_sure_shot(view, step.cells_before[1 - team], verbs)
            if shot and not is_hit_soon(history, step):
                yield Candidate(weigh_shot(view, shot), partial(_advise, history, step, shot))


def _advise(history: History, step: Step, shot: Shot) -> Advice | None:
    """Suggest `shot`, unless the expert would have held its fire too, to stay hidden."""
    team, position = step.order.team, history.restore_position(step.index)
    view = position.game.view(team)
    weight, is_sinking = weigh_shot(view, shot), _is_sinking(view, shot)
    if not (is_sinking or position.choose_expert_shot(team)):
        return None
    if not confirm_shot(position.game, shot):
        return None
    weapon, cell = get_weapon_name(history.setup, shot.order), format_target(shot.order)
    if is_sinking:
        suggestion = msg(
            "Use the {weapon} at {cell}. It was ready, and sure to sink them.",
            weapon=weapon,
            cell=cell,
        )
    else:
        suggestion = msg(
            "Use the {weapon} at {cell}. It was ready, and sure to do at least {damage} damage.",
            weapon=weapon,
            cell=cell,
            damage=shot.damage,
        )
    return Advice(
        kind="shot",
        index=step.index,
        better=shot.order,
        weight=weight,
        title=msg("A sure shot that was not taken"),
        finding=describe_enemy_cells(step.cells_before[1 - team]),
        suggestion=suggestion,
        shaded_team=1 - team,
        damage=shot.damage,
    )
