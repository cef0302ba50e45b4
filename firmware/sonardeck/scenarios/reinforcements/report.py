"""The crew that is still ashore, in a replay and a debrief."""

from ...rules.events import Event
from ...rules.state import View
from ...rules.verbs import CREW
from ..reporting import BaseReport, list_flag_names
from .rules import Crews


class Report(BaseReport):
    def of_a_boat(self, view: View) -> dict[str, object]:
        return {"ashore": list_flag_names(view.public.state(Crews).ashore[view.team], CREW)}

    def is_highlight(self, event: Event) -> bool:
        return event.kind == "reinforced"
