"""The console's board. It lies under the keys, with a wing on each side of the OLED.

Its origin is in the middle of the face's width, at the top of the OLED's row.
"""

from collections.abc import Sequence

from enclosure.boards.layout import Layout, Placement, PowerTrack
from enclosure.shapes import Point, make_disc, make_rectangle, union_shapes
from enclosure.wiring import circuits
from enclosure.wiring.circuit import GND, V5, VSYS
from sonardeck_sim.face import Rect

HALF_WIDTH = 89.5
KEY_MARGIN = 10.0  # from the middle of an outer switch to the board's edge
# The cut-out suits the 2.42 inch module, and so any smaller one.
OLED_CUT_OUT = Rect(-37, -5, 74, 49.4)
CLAMP_SCREWS = ((-38.3, 18.0), (38.3, 18.0))
CLAMP_SCREW_CLEARANCE = 7.6


def create_layout(switches: Sequence[Point], buzzer: Point) -> Layout:
    """Return the board's layout. `switches` are in the order of their references."""
    edge = max(HALF_WIDTH, max(abs(x) for x, _ in switches) + KEY_MARGIN)
    length = max(y for _, y in switches) + KEY_MARGIN
    outline = (
        make_rectangle(Rect(-edge, 0, 2 * edge, length), radius=2)
        - make_rectangle(OLED_CUT_OUT, radius=2)
        - union_shapes(make_disc(CLAMP_SCREW_CLEARANCE, screw) for screw in CLAMP_SCREWS)
    )
    placements = {
        # The left wing: the Pico, the OLED's header and the link's protection.
        "U1": Placement(25.5 - edge, 18, "left"),
        "J3": Placement(-58, 5, "left"),
        "R1": Placement(-74, 33.5),
        "R7": Placement(-74, 40),
        "D3": Placement(-59.5, 33.5),
        "D4": Placement(-59.5, 40),
        "R3": Placement(-45, 33.5),
        "R4": Placement(-45, 40),
        # The right wing: power, the panel and the buzzer.
        "J1": Placement(edge - 8.25, 28.6),
        "F1": Placement(69, 18.5),
        "D5": Placement(76, 48),
        "J2": Placement(79, 6.5, "rear"),
        "C1": Placement(65, 4.6),
        "C2": Placement(54.5, 4.2),
        "U2": Placement(46.5, 12.285),
        "R6": Placement(46, 27),
        "R2": Placement(62, 27),
        "R5": Placement(46, 33.5),
        "Q1": Placement(62, 34),
        "D2": Placement(46, 40),
        "D1": Placement(73, 41),
        "BZ1": Placement(*buzzer, on_top=True),
        **{f"SW{n}": Placement(*point, on_top=True) for n, point in enumerate(switches, 1)},
    }
    return Layout(
        circuits.create_console(),
        outline,
        placements,
        screws=[(-44, 3.6), (44, 3.6), (-85.5, 39.5), (85.5, 40.5)],
        power_tracks=[
            PowerTrack("LINK_5V", 1.2, ("J1", "F1")),
            PowerTrack(V5, 1.2, ("F1", "J2", "C1", "D1", "D5")),
            PowerTrack(GND, 1.2, ("J1", "J2", "C1", "D5")),
            PowerTrack(VSYS, 0.6, ("D1", "U1", "BZ1")),
        ],
        notes=[
            ("SONARDECK", (-77, 70)),
            ("CONSOLE", (-77, 73)),
            ("Parts go on", (77, 68)),
            ("this side.", (77, 71)),
            ("Keys and BZ1", (77, 76)),
            ("on the other.", (77, 79)),
        ],
    )
