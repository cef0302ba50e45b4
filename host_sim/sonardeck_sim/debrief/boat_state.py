"""Each boat's gauges and Engineer's sheet, as data for the page."""

from typing import Any

from sonardeck.i18n import capitalize
from sonardeck.rules.names import COMPASS_LETTERS, get_symbol_name
from sonardeck.rules.sheets import KINDS, PANELS, SYSTEMS, list_symbols
from sonardeck.rules.state import View
from sonardeck_sim.locales import translate

_PANEL_ORDER = "WNSE"  # as on the Engineer's console


def describe_outfit(view: View) -> dict[str, Any]:
    """Return the parts that never change: the gauges' sizes and the sheet's symbols."""
    sheet = view.sheet
    return {
        "gauges": [
            {
                "system": system,
                "name": translate(capitalize(view.get_system_name(system))),
                "boxes": size,
            }
            for system, size in enumerate(view.boxes)
            if size
        ],
        "panels": [
            {
                "name": translate(COMPASS_LETTERS[heading]),
                "symbols": [
                    {
                        "index": symbol,
                        "name": translate(get_symbol_name(symbol)),
                        "kind": KINDS[sheet.get_kind(symbol) or 0],
                        "circuit": sheet.get_circuit(symbol),
                    }
                    for symbol in list_symbols(sheet.panels[heading])
                ],
            }
            for heading in map(PANELS.index, _PANEL_ORDER)
        ],
    }


def describe_boat_state(view: View) -> dict[str, Any]:
    """Return the current levels by bank, and the crossed symbols and broken systems as bit sets."""
    boat = view.boat
    return {
        "banks": [list(bank) for bank in (boat.gauges, boat.reserves) if bank],
        "crossed": boat.breakdowns,
        "broken": sum(view.is_broken(system) << system for system in range(len(SYSTEMS))),
    }
