"""The ice holes."""

from ...console.ui import palette
from ...console.ui.display import BaseDisplay
from ...i18n import msg
from . import ICE_HOLE


class Display(BaseDisplay):
    colours = ((ICE_HOLE, palette.LANDMARK),)
    legend = ((palette.LANDMARK, msg("a hole in the ice, to surface in")),)
    max_blinking_suspects = 256
