"""Aiming TRIDENT."""

from ...console.scenario.places import PickSector
from ...i18n import msg, msg_template


class Strike(PickSector):
    explanation = msg("If the enemy is in the sector, its fullest gauge is emptied.")
    question = msg_template("Strike {sector}?")
