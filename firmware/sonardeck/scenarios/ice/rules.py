"""Delta: the sea is frozen, and only an ice hole is a safe place to surface."""

from ...i18n import msg
from ...rules import Setup
from ...rules.scenario import Scenario
from . import ICE_HOLE


class Rules(Scenario):
    hazard_name = msg("ice")

    def get_hazard_cells(self, setup: Setup) -> int:
        return setup.chart.sea ^ setup.chart.get_area(ICE_HOLE)
