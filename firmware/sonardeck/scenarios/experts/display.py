"""The card that is ready, and the way to the hand."""

from ...console.ui.display import BaseDisplay
from ...i18n import Text, msg
from ...rules.state import View
from . import get_card_name
from .rules import DAMAGE_CONTROL, NO_CARD, Rules, get_hand, get_ready_card


class Display(BaseDisplay):
    scenario: Rules

    def status(self, view: View) -> Text:
        card = get_ready_card(view)
        return "" if card == NO_CARD else msg("+ {card}", card=get_card_name(card))

    def get_surfacing_repair(self, view: View) -> int:
        return (
            self.scenario.amounts[DAMAGE_CONTROL] if get_ready_card(view) == DAMAGE_CONTROL else 0
        )

    def list_menu_verbs(self, view: View) -> tuple[str, ...]:
        return ("card",) if get_hand(view) else ()
