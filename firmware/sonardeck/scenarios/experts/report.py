"""The crews' cards, in a replay and a debrief."""

from ...rules.state import View
from ..reporting import BaseReport
from . import CARDS
from .rules import NO_CARD, get_hand, get_ready_card


class Report(BaseReport):
    def of_a_boat(self, view: View) -> dict[str, object]:
        ready = None if get_ready_card(view) == NO_CARD else CARDS[get_ready_card(view)]
        return {"hand": [CARDS[card] for card in get_hand(view)], "ready_card": ready}
