"""Hiding the labs, looking for them and firing at them."""

from ...console.scenario.places import PickCell, PickSector
from ...i18n import Text, msg, msg_template
from . import LAB_COUNT
from .rules import Labs, get_open_sites


class HideLab(PickCell):
    about = msg("Hide a lab on one of the lit islands. You place four.")
    action = msg_template("A lab at {cell}")

    def get_title(self) -> Text:
        number = len(self.state.view.boat.state(Labs).cells) + 1
        return msg("LAB {number} OF {total}", number=number, total=LAB_COUNT)

    def get_remark(self) -> Text:
        labs = self.state.view.boat.state(Labs)
        return msg("IS LOST") if labs.forfeits and len(labs.cells) == LAB_COUNT - 1 else ""


class Goliath(PickCell):
    about = msg("A Goliath flies over islands, and destroys a lab by a direct hit.")

    def get_preferred_cells(self) -> int:
        return get_open_sites(self.state.view)

    def get_lit_targets(self) -> int:
        return self.get_targets() & self.state.setup.chart.sea


class Survey(PickSector):
    title = msg("survey")
    explanation = msg("The drone tells whether a lab still stands in the sector.")
    question = msg_template("A lab in {sector}?")
