"""What the Engineer's sheet means for the next moves."""

from ...i18n import Text, join_texts, msg, msg_plural
from ...rules.legality import list_open_headings
from ...rules.names import COMPASS_LETTERS
from ...rules.sheets import PANEL_SIZE, list_symbols
from ...rules.state import View
from ..ui.content import Item
from ..ui.hints import DIRECTION_KEYS, list_headings


def get_damage_warning(view: View) -> Item | None:
    """Name the open headings on which crossing any symbol does damage."""
    crossed = view.boat.breakdowns
    if not crossed or not view.boat.route:
        return None
    headings = [heading for heading in range(4) if view.sheet.must_overload(crossed, heading)]
    if headings:  # which is seldom, and the open headings are slow to find
        headings = [heading for heading in list_open_headings(view) if heading in headings]
    if not headings:
        return None
    text = msg("DAMAGE heading {headings}", headings=list_headings(headings))
    return Item("damage_warning", text).with_value(headings)


def find_repair_headings(view: View, colour: int) -> list[int]:
    """Return the heading of each move that repairs `colour`, or none if it needs surfacing."""
    sheet, crossed = view.sheet, view.boat.breakdowns
    broken, needed = crossed & sheet.kinds[colour], 0
    for circuit in sheet.circuits:
        if broken & circuit:
            needed |= circuit & ~crossed
            broken &= ~circuit
    if broken:  # it lies in no circuit
        return []
    return [symbol // PANEL_SIZE for symbol in list_symbols(needed)]


def list_repair_texts(headings: list[int]) -> list[Text]:
    """Say how many moves on each heading a repair takes. Each text is shorter than the last."""
    if not headings:
        return [msg("surface")]
    counts = [
        msg("{number}{heading}", number=headings.count(heading), heading=COMPASS_LETTERS[heading])
        for heading in DIRECTION_KEYS
        if heading in headings
    ]
    moves = join_texts(" ", counts)
    total = msg_plural("{count} move", "{count} moves", len(headings))
    return [msg("go {moves}", moves=moves), moves, total]
