"""Armada on any chart but Lab Work's."""

from ...i18n import Text, msg
from ...table.option import Option
from ...table.options import CHART, get_option_value
from ..registry import get_option_codes

(ARMADA,) = get_option_codes("armada")
# SUSPENDED is off for this chart, and on again for the next. Saves may have ON with any chart.
_OFF, _ON, _SUSPENDED = 0, 1, 2


class _ArmadaOption(Option):
    def get_cycle(self, options: bytearray) -> list[int]:
        return [_OFF] if self.get_refusal(options, _ON) else [_OFF, _ON]

    def get_refusal(self, options: bytearray, value_code: int) -> Text | None:
        if value_code and get_option_value(options, CHART) == "dragon-3":
            return msg("Lab Work is played without Armada")
        return None

    def fit_value_to_chart(self, options: bytearray) -> int:
        if options[ARMADA] == _OFF:
            return _OFF
        return _SUSPENDED if self.get_refusal(options, _ON) else _ON

    def get_setup_lines(self, options: bytearray, team: int) -> dict[str, str]:
        return super().get_setup_lines(options, team) if options[ARMADA] == _ON else {}


OPTIONS = (
    _ArmadaOption(
        ARMADA,
        "armada",
        msg("Armada"),
        ("off", "on", "off"),
        (msg("Off"), msg("On"), msg("Off")),
        msg("A helicopter fires torpedoes, a cruiser lays mines."),
        line="armada",
    ),
)
