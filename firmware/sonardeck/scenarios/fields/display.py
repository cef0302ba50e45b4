"""The fields."""

from ...console.ui import palette
from ...console.ui.display import BaseDisplay
from ...i18n import msg
from . import FIELD


class Display(BaseDisplay):
    colours = ((FIELD, palette.SHOAL),)
    legend = ((palette.SHOAL, msg("a field")),)
