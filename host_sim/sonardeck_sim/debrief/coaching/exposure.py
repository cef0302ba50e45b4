"""Advice on the orders and the sonar answers that revealed a boat."""

from collections.abc import Iterator
from functools import partial
from math import log2

from sonardeck.i18n import Text, msg, msg_plural
from sonardeck.rules import Order, Setup
from sonardeck.rules.cells import around
from sonardeck.rules.descriptions import format_fact
from sonardeck.rules.legality import get_refusal, list_legal_orders

from .advice import (
    Advice,
    Candidate,
    format_cell_count,
    format_target,
    get_heading_name,
    get_weapon_name,
)
from .history import History, Step

_REVEALING_VERBS = ("move", "surface", "torpedo", "detonate")
_BLAST_CELL_COUNT = 9
_MAX_EXPOSED_CELLS = 30  # a boat with more candidate cells is still hidden
_MIN_ORDER_RATIO, _MIN_ANSWER_RATIO = 1.5, 1.25  # of the better order's cells to the played one's
_MIN_CELL_GAIN = 2


def find_exposures(history: History, team: int) -> Iterator[Candidate]:
    for step in history.steps:
        if step.order.team == team and step.order.verb in _REVEALING_VERBS and not step.has_hit:
            before, after = _count_cells(step)
            if after <= _MAX_EXPOSED_CELLS and _is_better(before, after, _MIN_ORDER_RATIO):
                advise = partial(_advise_on_order, history, step)
                yield Candidate(_compute_weight(before, after), advise)


def find_poor_answers(history: History, team: int) -> Iterator[Candidate]:
    for step, game in history.iter_games():
        if step.order.team == team and step.order.verb == "answer":
            view, cells = game.view(team), step.cells_before[team]
            score_answer = partial(_score_answer, history.setup, cells, view.boat.at)
            best = max(list_legal_orders(view, ("answer",)), key=score_answer)
            best_count, (_, after) = score_answer(best)[0], _count_cells(step)
            if _is_better(best_count, after, _MIN_ANSWER_RATIO):
                advise = partial(_advise_on_answer, history, step, best)
                yield Candidate(_compute_weight(best_count, after), advise)


def _count_cells(step: Step) -> tuple[int, int]:
    team = step.order.team
    return step.cells_before[team].bit_count(), step.cells_after[team].bit_count()


def _is_better(cell_count: int, played_count: int, min_ratio: float) -> bool:
    return cell_count >= max(min_ratio * played_count, played_count + _MIN_CELL_GAIN)


def _compute_weight(cell_count: int, played_count: int) -> float:
    """Weigh the bits revealed, discounted if one blast could not cover the remaining cells."""
    return log2(cell_count / played_count) / 3 * min(1, _BLAST_CELL_COUNT / played_count)


def _score_answer(setup: Setup, cells: int, boat_cell: int, answer: Order) -> tuple[int, int]:
    """Prefer the most candidate cells, then the fewest that one blast on the boat would cover."""
    get_fact_cells = setup.chart.get_fact_cells
    cells &= get_fact_cells(*answer.args[:2]) ^ get_fact_cells(*answer.args[2:])
    return cells.bit_count(), -(cells & around(1 << boat_cell)).bit_count()


def _advise_on_order(history: History, step: Step) -> Advice | None:
    """Suggest the expert's order, if that would have kept the boat hidden."""
    team, index = step.order.team, history.get_decision_index(step)
    position = history.restore_position(index)
    better, view = position.choose_expert_order(team), position.game.view(team)
    if not better or better.verb not in ("move", "silence", "end") or get_refusal(view, better):
        return None
    if better.verb != "end" and view.sheet.must_overload(view.boat.breakdowns, better.args[0]):
        return None
    damage = view.public.damage[team]
    position.play_order(better)
    (before, after), cell_count = _count_cells(step), position.count_cells(team)
    if view.public.damage[team] > damage or not _is_better(cell_count, after, _MIN_ORDER_RATIO):
        return None
    return Advice(
        kind="exposure",
        index=index,
        better=better,
        weight=_compute_weight(cell_count, after),
        title=msg("The order that gave the boat away"),
        finding=_describe_exposure(history.setup, step.order, format_cell_count(before), after),
        suggestion=_describe_alternative(step.order, better, format_cell_count(cell_count)),
        shaded_team=team,
        cell_count=cell_count,
    )


def _describe_exposure(setup: Setup, order: Order, before: Text, after: int) -> Text:
    if order.verb == "move":
        return msg(
            "Heading {heading} narrowed the enemy's search from {before} to {after}.",
            heading=get_heading_name(order),
            before=before,
            after=after,
        )
    if order.verb == "surface":
        return msg(
            "Surfacing narrowed the enemy's search from {before} to {after}.",
            before=before,
            after=after,
        )
    return msg(
        "The {weapon} at {cell} missed, and narrowed the enemy's search from {before} to {after}.",
        weapon=get_weapon_name(setup, order),
        cell=format_target(order),
        before=before,
        after=after,
    )


def _describe_alternative(played: Order, order: Order, cells: Text) -> Text:
    if order.verb == "end":
        return msg("Hold fire and end the turn. That leaves them {cells} to search.", cells=cells)
    heading = get_heading_name(order)
    if order.verb == "move" and played.verb in ("torpedo", "detonate"):
        return msg(
            "Hold fire and head {heading}. That leaves them {cells} to search.",
            heading=heading,
            cells=cells,
        )
    if order.verb == "move":
        return msg(
            "Head {heading} instead. That leaves them {cells} to search.",
            heading=heading,
            cells=cells,
        )
    return msg_plural(
        "Run silent, {count} cell {heading}. That leaves them {cells} to search.",
        "Run silent, {count} cells {heading}. That leaves them {cells} to search.",
        order.args[1],
        heading=heading,
        cells=cells,
    )


def _advise_on_answer(history: History, step: Step, better: Order) -> Advice | None:
    team, setup = step.order.team, history.setup
    position = history.restore_position(step.index)
    position.play_order(better)
    (before, after), cell_count = _count_cells(step), position.count_cells(team)
    if not _is_better(cell_count, after, _MIN_ANSWER_RATIO):
        return None
    return Advice(
        kind="answer",
        index=step.index,
        better=better,
        weight=_compute_weight(cell_count, after),
        title=msg("A sonar answer that said too much"),
        finding=msg(
            "Answering “{first} or {second}” narrowed the enemy's search from {before} to {after}.",
            **_format_facts(setup, step.order),
            before=format_cell_count(before),
            after=after,
        ),
        suggestion=msg(
            "Answer “{first} or {second}”. That leaves them {cells} to search.",
            **_format_facts(setup, better),
            cells=format_cell_count(cell_count),
        ),
        shaded_team=team,
        cell_count=cell_count,
    )


def _format_facts(setup: Setup, answer: Order) -> dict[str, Text]:
    first, second = sorted([answer.args[:2], answer.args[2:]])
    return {"first": format_fact(setup, *first), "second": format_fact(setup, *second)}
