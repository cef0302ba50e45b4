"""The shield, in a replay and a debrief."""

from ...rules.state import View
from ..reporting import BaseReport
from .rules import Shields


class Report(BaseReport):
    def of_a_boat(self, view: View) -> dict[str, object]:
        raised = bool(view.public.state(Shields).raised[view.team])
        return {"shielded": raised} if view.system is self.scenario else {}
