"""The calls that this scenario adds to a game on paper."""

from ...crew.call_forms import CELL, CallForm
from ...i18n import msg
from ...rules.chart import Chart


class _Goliath(CallForm):
    def get_allowed_cells(self, chart: Chart) -> int:
        return chart.cells


CALLS = (_Goliath("goliath", CELL, [(20, True, msg("Enemy: Goliath"))], padding=1),)
