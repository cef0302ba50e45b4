"""Laying a KAOS mine, and setting one off."""

from ...console import harm
from ...console.scenario.places import PickCell
from ...i18n import msg, msg_template


class Lay(PickCell):
    about = msg("Lay a KAOS mine beside the boat. SCENARIO sets it off later.")
    action = msg_template("Drop at {cell}")

    def predict_effect(self) -> harm.Effect:
        return harm.predict_obstruction(1 << self.cursor)


class Trigger(PickCell):
    title = msg("trigger")
    about = msg("KAOS does 1 damage along its row and column, to us as well.")
    action = msg_template("Blow {cell}")
    shows_footprint = True
