"""Whether the shield is up."""

from ...console.ui.display import BaseDisplay
from ...i18n import Text, msg
from ...rules.state import View
from .rules import Shields


class Display(BaseDisplay):
    def status(self, view: View) -> Text:
        return msg("MINOS is up") if view.public.state(Shields).raised[view.team] else ""
