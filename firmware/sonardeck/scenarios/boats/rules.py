"""Gives each boat its class's gauges and its Engineer's sheet. The values are Sonardeck's own."""

from ...i18n import Text, msg
from ...rules import Game, Order
from ...rules.legality import get_moment_refusal, get_refusal
from ...rules.orders import TEAMS
from ...rules.scenario import Scenario
from ...rules.setup import PACES, BadSetup, Setup
from ...rules.sheets import PANEL_SIZE, RADIATION, Sheet
from ...rules.state import View
from . import CLASSES, LAYOUTS, RESERVE

MAX_BOXES = 7  # what the First Mate's panel can show
_SYMBOLS = "R G Y X Ra Rb Rc Ga Gb Gc Ya Yb Yc"

# Mine, torpedo, drone, sonar and silence: in real time, then in turns.
BOXES = {
    "chateaubriand": ("2 3 5 3 6", "1 3 4 2 5"),
    "kasparov": ("3 4 1 1 5", "3 3 2 1 5"),
    "armstrong": ("3 3 4 4 4", "2 3 3 3 3"),
    "zerberus": ("3 4 4 3 6 twice", "2 3 3 2 5 twice"),
}

# The W, N, S and E panels, in the symbols of sheets.py.
PANELS = {
    # Each circuit has a symbol for every heading, so wide loops repair the boat.
    "orbit": "Ra Gb Yc R X X / Ra Gb Yc G Y X / Ra Gb Yc R G X / Ra Gb Yc Y X X",
    # Four moves in a line repair a circuit, but nothing repairs the way west.
    "sprint": "R G Y X X X / Ga Ya Ya Ra X G / Gb Gb Yb Rb X Y / Gc Yc Rc Rc X R",
    # Each circuit joins two neighbouring headings, for a staircase of a course.
    "zigzag": "Gb Yb Gc Rc X Y / Ga Ya Rc Yc X G / Gb Rb Y R X X / Ra Ya G R X X",
    # Each joins two opposite ones, for lanes there and back.
    "sweep": "Ga Ra Gb Yb X R / Rc Gc Y G X X / Rc Yc Y R X X / Ga Ya Rb Yb X G",
}


class Rules(Scenario):
    def fit(self, setup: Setup) -> None:
        for team, outfit in zip(TEAMS, setup.outfits):
            boat_class = CLASSES[setup.choice(team + "-class", CLASSES)]
            layout = LAYOUTS[setup.choice(team + "-sheet", LAYOUTS)]
            boxes = setup.get_line(team + "-boxes")
            if not boxes and boat_class in BOXES:
                boxes = BOXES[boat_class][PACES.index(setup.gauges)]
            if boxes:
                outfit.boxes[:-1], outfit.has_two_banks = parse_boxes(team + "-boxes", boxes)
                outfit.bank_verb = RESERVE.name if outfit.has_two_banks else ""
            panels = setup.get_line(team + "-panels") or PANELS.get(layout)
            if panels:
                outfit.sheet = parse_panels(team + "-panels", panels)
        self.is_setup_only = not any(outfit.has_two_banks for outfit in setup.outfits)

    def moment_refusal(self, view: View, verb: str) -> Text | None:
        if not view.boat.reserves:
            return msg("This boat has one bank for each system")
        return get_moment_refusal(view, "charge")

    def get_refusal(self, view: View, order: Order) -> Text | None:
        if order.verb != RESERVE.name:
            return None
        return get_refusal(view, Order(order.team, "charge", *order.args))

    def play(self, game: Game, order: Order) -> None:
        (system,) = order.args
        game.boats[order.team].pending_boxes -= 1
        game.add_box(order.team, system, to_reserve=True)


def parse_boxes(line: str, text: str) -> tuple[list[int], bool]:
    """Return the five gauges' sizes, and whether the gauges have two banks."""
    words = text.lower().split()
    has_two_banks = words[-1:] == ["twice"]
    numbers = words[:-1] if has_two_banks else words
    valid_numbers = [str(boxes) for boxes in range(1, MAX_BOXES + 1)]
    if len(numbers) != 5 or any(number not in valid_numbers for number in numbers):
        expected = f"5 numbers from 1 to {MAX_BOXES} (mine, torpedo, drone, sonar, silence)"
        raise BadSetup(line, f"a class needs {expected}, and 'twice' for two banks")
    return [int(number) for number in numbers], has_two_banks


def parse_panels(line: str, text: str) -> Sheet:
    panels = [
        [word[0].upper() + word[1:].lower() for word in panel_text.split()]
        for panel_text in text.split("/")
    ]
    if len(panels) != 4:
        raise BadSetup(line, f"a sheet has the W, N, S and E panels, and this has {len(panels)}")
    for name, panel in zip("WNSE", panels):
        if not 2 <= len(panel) <= PANEL_SIZE:
            raise BadSetup(
                line, f"panel {name} has {len(panel)} symbols, and needs 2 to {PANEL_SIZE}"
            )
        for word in panel:
            if word not in _SYMBOLS.split():
                hint = msg("R, G or Y, with a, b or c for a circuit, or X")
                raise BadSetup(line, f"{word[:30]!r} in panel {name} is no symbol (use {hint})")
    sheet = Sheet({name: " ".join(panel) for name, panel in zip("WNSE", panels)})
    if not sheet.kinds[RADIATION]:
        raise BadSetup(line, "a sheet needs a radiation symbol, X")
    return sheet
