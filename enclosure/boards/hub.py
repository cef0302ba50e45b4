"""The hub's board. Its origin is its middle, and each team's sockets lie along one side."""

from enclosure.boards.layout import Layout, Placement, PowerTrack
from enclosure.shapes import make_disc, make_rectangle, union_shapes
from enclosure.wiring import circuits
from enclosure.wiring.circuit import GND, V5, V12
from enclosure.wiring.circuits import SOCKETS, TEAMS
from sonardeck_sim.face import Rect

AREA = Rect.from_centre(0, 0, 139, 119)
SIDES = dict(zip(TEAMS, ("right", "left")))
POST_CLEARANCE = 13.0  # each corner is cut away for a post of the case
SOCKET_PITCH = 22.0
SOCKETS_CENTRE_Y = -6.0  # behind the board's, which leaves the front for the power input


def create_layout() -> Layout:
    circuit = circuits.create_hub()
    corners = [(x, y) for x in (AREA.x, AREA.right) for y in (AREA.y, AREA.bottom)]
    placements = {
        "U1": Placement(0, AREA.y + 25.5, "rear"),
        "U12": Placement(0, 0),
        "D1": Placement(0, 9),
        "D2": Placement(-10, 17, on_top=True),
        "SW1": Placement(10, 17, on_top=True),
        "R25": Placement(-20, 20, "rear"),
        "J9": Placement(-45, AREA.bottom - 6.5, "front"),
        "F1": Placement(-22, 52.5),
        "Q1": Placement(-9, 35, "rear"),
        "Q2": Placement(6, 35, "rear"),
        "C1": Placement(19, 34),
        "C2": Placement(0, 54),
        "C5": Placement(-21, 33),
        "R31": Placement(-23, 41.5),
        "D5": Placement(19, 47),
        "R30": Placement(20, 24.5),
        "Q3": Placement(32, 46),
        "D6": Placement(32, 39.5),
        "R28": Placement(46, 39.5),
        "R29": Placement(45, 46),
        "R26": Placement(15, 54),
        "R27": Placement(30, 54),
        "SW2": Placement(45, AREA.bottom - 0.3, "front"),  # its lever reaches through the wall
    }
    for team, side in enumerate(SIDES.values()):
        placements |= _place_team_parts(team, side)
    regulators = [f"U{n + 4}" for n in range(len(TEAMS) * SOCKETS)]
    power_tracks = [
        PowerTrack("INLET", 2.0, ("J9", "F1")),
        PowerTrack("FUSED", 2.0, ("F1", "Q1")),
        PowerTrack("SOURCE", 2.0, ("Q1", "Q2")),
        *(
            PowerTrack(circuit[ref].nets["OUT"], 1.2, (ref, f"J{n}"))
            for n, ref in enumerate(regulators, 1)
        ),
        PowerTrack(V12, 2.0, ("Q2", "C1", *regulators, "U12")),
        PowerTrack(GND, 2.0, ("J9", "C1", *regulators, "U12")),
        PowerTrack(V5, 1.2, ("U12", "D1")),
    ]
    return Layout(
        circuit,
        make_rectangle(AREA)
        - union_shapes(make_disc(POST_CLEARANCE, corner) for corner in corners),
        placements,
        screws=[(x, y) for x in (-57.5, 57.5) for y in (-54, 46)],
        power_tracks=power_tracks,
        notes=[
            ("SONARDECK HUB", (36, -55)),
            ("12 V, centre +", (-42, 41)),
            *(("NOT USB", (x, 38.5)) for x in (-62, 62)),
        ],
        keepouts=[Rect(-14.5, 24.5, 26, 17)],  # under the MOSFETs' metal tabs, which are live
    )


def _place_team_parts(team: int, side: str) -> dict[str, Placement]:
    """Place a team's sockets, regulators, resistors and multiplexer, from the edge inwards."""
    x_sign = 1 if side == "right" else -1
    placements = {
        f"U{team + 2}": Placement(x_sign * 19.05, -6, "rear"),
        f"C{team + 3}": Placement(x_sign * 19.05, -21),
        f"D{team + 3}": Placement(x_sign * 19.05, -52),
    }
    for socket in range(SOCKETS):
        n = team * SOCKETS + socket + 1
        y = SOCKETS_CENTRE_Y + (socket - (SOCKETS - 1) / 2) * SOCKET_PITCH
        placements[f"J{n}"] = Placement(x_sign * (AREA.right - 7), y, side)
        placements[f"U{n + 3}"] = Placement(x_sign * 47, y, "front" if x_sign > 0 else "rear")
        for row in range(3):
            placements[f"R{n + 8 * row}"] = Placement(x_sign * 33, y + 6.5 * (row - 1))
    return placements
