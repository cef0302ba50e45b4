"""Converts advice to data for the page."""

from collections.abc import Sequence
from typing import Any

from sonardeck.rules import Order
from sonardeck.rules.cells import STEPS
from sonardeck_sim.locales import translate

from .advice import Advice


def describe_advice(advice: Advice, moment_by_order: Sequence[int]) -> dict[str, Any]:
    """`moment_by_order[n]` is the index of the moment that shows the position after n orders."""
    needed_index = advice.needed_index
    return {
        "kind": advice.kind,
        "team": advice.better.team,
        "moment": moment_by_order[advice.index],
        "neededMoment": None if needed_index is None else moment_by_order[needed_index],
        "title": translate(advice.title),
        "finding": translate(advice.finding),
        "suggestion": translate(advice.suggestion),
        "shadedTeam": advice.shaded_team,
        "better": _describe_order(advice.better),
        "enabled": _describe_order(advice.enabled_order) if advice.enabled_order else {},
    }


def _describe_order(order: Order) -> dict[str, int]:
    """Return what the page marks for `order`: a course, a target, a gauge or a symbol."""
    match order.verb, order.args:
        case "move", (heading,):
            return {"offset": STEPS[heading]}
        case "silence", (heading, distance):
            return {"offset": STEPS[heading] * distance}
        case "torpedo" | "detonate" | "scenario", (cell,):
            return {"target": cell}
        case "charge", (system,):
            return {"system": system}
        case "mark", (symbol,):
            return {"symbol": symbol}
    return {}
