"""Captain Sonar's rules: pure, with no clock, no I/O and no randomness.

The names exported here are the public API, as docs/reference/api.md describes it.
"""

from .chart import Chart
from .events import Event
from .game import Game, Refused
from .notation import Malformed, parse_order
from .orders import BLUE, DRAW, YELLOW, Order
from .setup import Setup
from .state import View

__all__ = [
    "BLUE",
    "DRAW",
    "YELLOW",
    "Chart",
    "Event",
    "Game",
    "Malformed",
    "Order",
    "Refused",
    "Setup",
    "View",
    "parse_order",
]
