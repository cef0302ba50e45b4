"""The ports called at, in a replay and a debrief."""

from ...rules.events import Event
from ...rules.state import View
from ..reporting import BaseReport, cell_names
from .rules import get_visited_ports


class Report(BaseReport):
    def of_a_boat(self, view: View) -> dict[str, object]:
        return {"ports": cell_names(get_visited_ports(view, view.team))}

    def is_highlight(self, event: Event) -> bool:
        return event.kind == "port"
