"""The pulses, in a replay and a debrief."""

from ..reporting import BaseReport


class Report(BaseReport):
    search_events = ("emp",)
