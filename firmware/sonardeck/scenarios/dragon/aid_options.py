"""The modules that the radio aid's menu can add to a game on paper."""

from ...i18n import Text, msg
from ..experts.options import format_owner_card_values

_FIXED_ARMADA_CHARTS = ("dragon-2", "dragon-3")  # one always has it, and one never
_CARDS_LINE = "blue-cards"  # with the value "none" it loads the cards' rules, and deals no hand


def list_switches(chart_name: str) -> "list[tuple[str, Text, str, str]]":
    """Return each row's id and label, its set-up line, and that line's value when it is on."""
    is_fixed = chart_name in _FIXED_ARMADA_CHARTS
    armada = [] if is_fixed else [("armada", msg("Armada"), "armada", "on")]
    return armada + [("expert_cards", msg("Expert cards"), _CARDS_LINE, "none")]


def clear_fixed_switches(chart_name: str, lines: dict[str, str]) -> None:
    """Turn off each module in `lines` that this chart offers no row for."""
    if chart_name in _FIXED_ARMADA_CHARTS:
        lines["armada"] = ""


def add_owner_lines(lines: dict[str, str]) -> None:
    """An owner's cards may have other ranges."""
    lines["card-values"] = format_owner_card_values() if lines.get(_CARDS_LINE) else ""
