"""The systems given up, in a replay and a debrief."""

from ...rules.sheets import SYSTEMS
from ...rules.state import View
from ..reporting import BaseReport, list_flag_names
from .rules import LostSystems


class Report(BaseReport):
    def of_a_boat(self, view: View) -> dict[str, object]:
        lost = list_flag_names(view.boat.state(LostSystems).systems, SYSTEMS)
        return {"lost_systems": lost} if view.system is self.scenario else {}
