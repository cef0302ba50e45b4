"""The parts page of the docs."""

from collections.abc import Mapping

from enclosure import markdown
from enclosure.shopping.catalogue import CATALOGUE, POSTAGE_USD, Item
from enclosure.shopping.lists import (
    CONSOLES,
    PartsLists,
    Quantities,
    add_spares,
    get_cost,
    get_order_cost,
    get_spares,
)


def format_page(lists: PartsLists, flat: Mapping[str, Quantities]) -> str:
    orders = {
        "One console, with a lot of five boards, its lead and a charger": lists.one_console,
        "The hub, with a lot of five boards and its supply": lists.hub,
        f"A full table: hub, {CONSOLES} consoles, cables and spares": add_spares(lists.full_table),
    }
    totals = [
        [name, f"**{get_order_cost(quantities):.0f}**", f"{get_cost(quantities):.0f}"]
        for name, quantities in orders.items()
    ]
    columns = {
        "one console": lists.one_console,
        "hub": lists.hub,
        "full table": lists.full_table,
        "its spares": get_spares(lists.full_table),
    }
    return markdown.format_page(
        "# Parts",
        "Generated from the circuits and the models. `make enclosure` writes the same lists as CSV"
        " in `build/enclosure/parts/`.",
        "## Cost",
        "**Prices and pack sizes are estimates**, in US dollars; none is a seller's quote. What you"
        f" pay counts whole packs, and ${POSTAGE_USD:.0f} of postage on the parts; the boards'"
        " price includes theirs. Add your own tax and import duty. The panel varies most, from"
        " about $8 to $20.",
        markdown.format_table([["order", "you pay", "its parts alone"], *totals]),
        f"In a batch of {CONSOLES}, a console's parts come to ${lists.batch_unit_cost:.2f}, with"
        " its share of boards and spares and without its cable.",
        "## What to order",
        "A number in bold is the maker's, and every line has a phrase to search for. All cables are"
        " ready-made. Filament is the models' volume as solid PLA.",
        _format_table(columns),
        "## For a flat-pack case",
        "These replace the filament. The sheets are counted for each case alone.",
        _format_table(flat),
    )


def _format_table(columns: Mapping[str, Quantities]) -> str:
    rows = [
        [*_describe_item(item), *(f"{q[key]:g}" if key in q else "" for q in columns.values())]
        for key, item in CATALOGUE.items()
        if any(key in quantities for quantities in columns.values())
    ]
    return markdown.format_table(
        [["item", "search for", "note", "USD each", "pack", *columns], *rows]
    )


def _describe_item(item: Item) -> list[str]:
    name = item.name if item.unit == "each" else f"{item.name} ({item.unit})"
    search = (
        item.search_phrase.replace(item.part_number, f"**{item.part_number}**")
        if item.part_number
        else item.search_phrase
    )
    return [name, search, item.note, f"{item.price:.2f}", str(item.pack_size)]
