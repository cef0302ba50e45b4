"""Aiming the KRAKEN missile."""

from ...console.scenario.places import PickCell
from ...i18n import msg


class Fire(PickCell):
    about = msg("KRAKEN reaches any cell, and does 2 damage by a direct hit alone.")
    shows_footprint = True
    lights_targets = False
