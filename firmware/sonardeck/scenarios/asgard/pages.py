"""Aiming the ASGARD torpedo."""

from ...console.scenario.places import PickCell
from ...i18n import msg
from ...rules.cells import around


class Fire(PickCell):
    about = msg("ASGARD runs straight, and does 2 damage on or beside its mark.")
    shows_footprint = True

    def get_skipped_cells(self) -> int:
        return around(super().get_skipped_cells())
