"""Advice on a breakdown or a charge that left a system unusable when it was needed.

A suggestion replaces one order. With all the later orders unchanged and legal, and the same
announcements, the system must then work at the step where it was needed.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from sonardeck.i18n import Text, join_texts, msg
from sonardeck.rules import Game, Order, Refused
from sonardeck.rules.descriptions import get_system_name
from sonardeck.rules.events import Event
from sonardeck.rules.legality import get_refusal, list_legal_orders
from sonardeck.rules.names import KIND_NAMES, get_symbol_name
from sonardeck.rules.sheets import MINE, SILENCE, SYSTEMS, get_colour
from sonardeck.rules.state import View

from . import shots
from .advice import Advice, Candidate, format_cell_count, format_target, get_verb_system
from .history import History, Step, copy_state

_MAX_LOOKBACK = 6  # the team's marks, or its charges
_MAX_HUNTED_CELLS = 9  # a boat with no more candidate cells needs its silence
_MAX_FORESEEN_CELLS = 30  # with no more, a crew can tell that a shot or an escape is coming
_FAILURE_WEIGHT, _SILENCE_WEIGHT, _SHOT_DISCOUNT = 0.7, 0.5, 0.9


class _Need(NamedTuple):
    step: Step  # the system was needed just before it
    verb: str
    weight: float
    reason: Text
    shot: shots.Shot | None = None


def find_lost_systems(history: History, team: int) -> Iterator[Candidate]:
    for need, is_broken in _find_needs(history, team):
        yield Candidate(need.weight, partial(_advise, history, need, is_broken))


def _find_needs(history: History, team: int) -> Iterator[tuple[_Need, bool]]:
    """Yield each need, and whether its system was broken rather than one box short."""
    escape: tuple[_Need, bool] | None = None  # the silence that the last move could not be
    for step, game in history.iter_games():
        order, view = step.order, game.view(team)
        if order.team != team:
            if escape and step.has_hit and any(event.blast_cells for event in step.events):
                yield escape[0]._replace(weight=_SILENCE_WEIGHT * step.damage[team]), escape[1]
                escape = None
            continue
        has_failed = any(event.kind == "failed" for event in step.events)
        if has_failed and order.verb in (*SYSTEMS, "detonate"):
            reason = msg("The crew called it later, and it failed.")
            yield _Need(step, order.verb, _FAILURE_WEIGHT, reason), True
        if order.verb not in shots.PASSING_VERBS:
            continue
        for verb in shots.list_weapons(view):
            if _is_one_fault_short(view, verb):
                shot = shots.find_sure_shot(view, step.cells_before[1 - team], [verb])
                if shot and not shots.is_hit_soon(history, step):
                    cell = format_target(shot.order)
                    reason = msg("Soon after, it would have been a sure hit at {cell}.", cell=cell)
                    weight = _SHOT_DISCOUNT * shots.weigh_shot(view, shot)
                    is_broken = view.is_broken(get_verb_system(verb))
                    yield _Need(step, verb, weight, reason, shot), is_broken
        # In turns a system follows the move, so the last chance of a silence is the turn's end.
        if order.verb in ("move", "end", "silence", "surface"):
            escape, cell_count = None, step.cells_before[team].bit_count()
            is_hunted = cell_count <= _MAX_HUNTED_CELLS and order.verb != "silence"
            if is_hunted and _is_one_fault_short(view, "silence"):
                reason = msg(
                    "Soon after, the enemy had the boat down to {cells}, and then hit it.",
                    cells=format_cell_count(cell_count),
                )
                escape = _Need(step, "silence", 0, reason), view.is_broken(SILENCE)


def _is_one_fault_short(view: View, verb: str) -> bool:
    """Return whether the system is either charged but broken, or working but one box short."""
    system = get_verb_system(verb)
    if verb == "detonate":
        return view.is_broken(MINE)
    missing_boxes = view.boxes[system] - view.boat.gauges[system]
    return view.boxes[system] > 0 and missing_boxes + view.is_broken(system) == 1


def _advise(history: History, need: _Need, is_broken: bool) -> Advice | None:
    team, system = need.step.order.team, get_verb_system(need.verb)
    key = (team, "mark" if is_broken else "charge")
    earlier = [s for s in history.steps[: need.step.index] if (s.order.team, s.order.verb) == key]
    for step in reversed(earlier[-_MAX_LOOKBACK:]):
        game = history.restore_game(step.index)
        for better in _list_alternatives(game.view(team), step, need):
            enabled_order = _replay_alternative(history, game, step, better, need)
            if enabled_order:
                finding, suggestion = _describe_fault(game.view(team), step.order, better, system)
                return Advice(
                    kind="system",
                    index=step.index,
                    better=better,
                    weight=need.weight,
                    title=msg("A breakdown that cost a system")
                    if is_broken
                    else msg("A charge that cost a system"),
                    finding=join_texts(" ", [finding, need.reason]),
                    suggestion=suggestion,
                    shaded_team=team if system == SILENCE else 1 - team,
                    damage=need.shot.damage if need.shot else 0,
                    needed_index=need.step.index,
                    enabled_order=enabled_order,
                )
    return None


def _list_alternatives(view: View, step: Step, need: _Need) -> list[Order]:
    """List the orders that would favour the system, if the crew could see that it mattered."""
    team, system, played = view.team, get_verb_system(need.verb), step.order
    cells = step.cells_before[team if system == SILENCE else 1 - team]
    is_armed = bool(view.boat.mines) if need.verb == "detonate" else view.is_full(system)
    if cells.bit_count() > _MAX_FORESEEN_CELLS and not is_armed:
        return []
    legal = [order for order in list_legal_orders(view, (played.verb,)) if order != played]
    if played.verb == "charge":
        return [order for order in legal if order.args == (system,)]
    colour = view.sheet.kinds[get_colour(system)]
    if not colour >> played.args[0] & 1:
        return []
    # A symbol in a circuit comes first, as it can be repaired without surfacing.
    others = [order for order in legal if not colour >> order.args[0] & 1]
    return sorted(others, key=lambda order: view.sheet.get_circuit(order.args[0]) is None)


def _replay_alternative(
    history: History, game: Game, step: Step, better: Order, need: _Need
) -> Order | None:
    """Return the order that meets `need` once `better` has replaced `step`, if there is one."""
    game = copy_state(game, history.setup)
    for later in history.steps[step.index : need.step.index]:
        try:
            events = game.play(better if later is step else later.order)
        except Refused:
            return None
        if _list_outcomes(events) != _list_outcomes(later.events):
            return None
    view = game.view(better.team)
    if not shots.is_usable(view, need.verb):
        return None
    if need.shot:
        return need.shot.order if shots.confirm_shot(game, need.shot) else None
    if need.verb == need.step.order.verb:
        return None if get_refusal(view, need.step.order) else need.step.order
    return max(list_legal_orders(view, (need.verb,)), key=lambda order: order.args[1], default=None)


def _list_outcomes(events: list[Event]) -> list[tuple[int, str, tuple[int, ...]]]:
    """Omit the events that report only the state of a gauge or of the sheet."""
    ignored = ("full", "charged", "repaired")
    return [(event.team, event.kind, event.args) for event in events if event.kind not in ignored]


def _describe_fault(view: View, played: Order, better: Order, system: int) -> tuple[Text, Text]:
    """Return the finding and the suggestion."""
    name = get_system_name(view.setup, view.team, system)
    if played.verb == "charge":
        finding = msg(
            "This box went to the {other}, and the {system} ended up one box short.",
            other=get_system_name(view.setup, view.team, played.args[0]),
            system=name,
        )
        return finding, msg("Charge the {system}. It is then ready in time.", system=name)
    finding = msg(
        "Crossing {symbol} ({colour}) kept the {system} out of action.",
        symbol=get_symbol_name(played.args[0]),
        colour=KIND_NAMES[get_colour(system)],
        system=name,
    )
    return finding, msg(
        "Cross {symbol} ({colour}). The {system} then works when it is needed.",
        symbol=get_symbol_name(better.args[0]),
        colour=KIND_NAMES[view.sheet.get_kind(better.args[0]) or 0],
        system=name,
    )
