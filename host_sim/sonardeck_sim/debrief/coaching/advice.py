"""One piece of advice, and the phrases that all kinds of advice share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sonardeck.i18n import Text, mark_verbatim, msg_plural
from sonardeck.rules import Order, Setup
from sonardeck.rules.cells import format_cell
from sonardeck.rules.descriptions import get_system_name
from sonardeck.rules.names import HEADING_NAMES
from sonardeck.rules.sheets import MINE, SYSTEMS


@dataclass(frozen=True, kw_only=True)
class Advice:
    kind: str  # "exposure", "shot", "system" or "answer"
    index: int  # of the order in the record that `better` replaces
    better: Order
    weight: float  # how much it mattered, roughly in points of damage
    title: Text
    finding: Text
    suggestion: Text
    shaded_team: int  # the team whose candidate cells explain the advice
    cell_count: int = 0  # the boat's candidate cells after `better`, if the text gives them
    damage: int = 0  # the minimum damage of the shot that the text calls sure
    needed_index: int | None = None  # of the order before which a lost system was needed
    enabled_order: Order | None = None  # what `better` would have made possible there


class Candidate(NamedTuple):
    """An order that may deserve advice. `advise` is slow, and returns None if it does not."""

    estimated_weight: float
    advise: Callable[[], Advice | None]


def format_cell_count(count: int) -> Text:
    return msg_plural("{count} cell", "{count} cells", count)


def get_verb_system(verb: str) -> int:
    return MINE if verb == "detonate" else SYSTEMS.index(verb)


def get_weapon_name(setup: Setup, shot: Order) -> Text:
    return get_system_name(setup, shot.team, get_verb_system(shot.verb))


def format_target(shot: Order) -> Text:
    return mark_verbatim(format_cell(shot.args[0]))


def get_heading_name(order: Order) -> Text:
    return HEADING_NAMES[order.args[0]]
