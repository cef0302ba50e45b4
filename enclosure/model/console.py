"""A whole printed console."""

from enclosure.dimensions import Dimensions
from enclosure.model import bought, box, caps, chart, deck, hood
from enclosure.model.assembly import Assembly, Clearance, Component
from enclosure.model.plan import MIN_AIR_GAP, Plan
from sonardeck.keys import LEGENDS


def build_console(dimensions: Dimensions) -> Assembly:
    plan = Plan(dimensions)
    span = plan.floor_seam, plan.face.height
    parts = [
        chart.build_case(plan),
        chart.build_baffle(plan),
        chart.build_carrier(plan),
        deck.build_key_plate(plan),
        deck.build_oled_clamp(plan),
        box.build_floor(dimensions, "floor", plan.box, span, plan.floor_posts, plan.board.bootsel),
        hood.build_hood(plan),
        *(caps.build_cap(plan, code) for code in range(len(LEGENDS))),
    ]
    heads = box.build_screw_heads(plan.case_screws + plan.seam_screws, plan.carrier_bottom)
    components = [*bought.build_console_components(plan), Component("screw heads", heads)]
    clearances = [
        Clearance("cap_", "cap_", MIN_AIR_GAP),
        Clearance("cap_", "key_plate", bought.KEY_TRAVEL + MIN_AIR_GAP),
        Clearance("floor", "switches", 2 * MIN_AIR_GAP),
        *(
            Clearance("floor", name, MIN_AIR_GAP)
            for name in ("OLED", "Pico", "parts under the board")
        ),
        Clearance("oled_clamp", "Pico", MIN_AIR_GAP),
        Clearance("OLED", "circuit board", MIN_AIR_GAP),
        Clearance("USB plug", "key_plate", 0.5),
        Clearance("link plug", "key_plate", 0.5),
        Clearance("baffle", "case", min(dimensions.fit, dimensions.diffuser)),
        Clearance("pencil on BOOTSEL", "floor", 0.5),
    ]
    return Assembly("console", parts, components, clearances)


def count_screws(dimensions: Dimensions) -> int:
    """Count the console's screws, except the board's, which are shorter."""
    plan = Plan(dimensions)
    return sum(map(len, (plan.case_screws, plan.seam_screws, plan.oled_screws, plan.floor_posts)))
