"""Loads footprints from KiCad's library or the project's, and positions them."""

from pathlib import Path
from typing import Any

import pcbnew

from enclosure.boards.in_kicad.units import Box, Point, get_body_box, get_graphics, to_kicad, to_mm
from enclosure.boards.packages import LIBRARY

DEGREES = {"right": 0, "rear": 90, "left": 180, "front": 270}  # anticlockwise, as KiCad rotates
SCREW_HOLE = "MountingHole:MountingHole_3.2mm_M3"


def add_footprint(board: Any, library: str, project: Path, name: str, ref: str) -> Any:
    nickname, _, item = name.partition(":")
    directory = project if nickname == LIBRARY else library
    footprint = pcbnew.FootprintLoad(f"{directory}/{nickname}.pretty", item)
    footprint.SetFPID(pcbnew.LIB_ID(nickname, item))
    footprint.SetReference(ref)
    footprint.Reference().SetVisible(False)  # silkscreen.py writes a fuller label where it fits
    footprint.Value().SetVisible(False)
    board.Add(footprint)
    return footprint


def place_footprint(footprint: Any, part: dict[str, Any]) -> None:
    origin, front = to_kicad((0, 0)), DEGREES[part["front"]]
    if not part["on_top"]:
        footprint.Flip(origin, True)  # left to right
        front = 180 - front
    footprint.Rotate(origin, (DEGREES[part["facing"]] - front) % 360 * 10)
    (x, y), (body_x, body_y) = part["centre"], get_body_box(footprint).centre
    anchor_x, anchor_y = to_mm(footprint.GetPosition())
    footprint.SetPosition(
        to_kicad((round(anchor_x + x - body_x, 3), round(anchor_y + y - body_y, 3)))
    )


def trim_silkscreen(footprint: Any, area: Box) -> None:
    """Clip a footprint's silkscreen to `area`, since a socket may overhang the board's edge."""

    def clamp_point(point: Point) -> Point:
        return min(max(point[0], area.left), area.right), min(max(point[1], area.top), area.bottom)

    for line in get_graphics(footprint, pcbnew.F_SilkS, pcbnew.B_SilkS):
        start, end = to_mm(line.GetStart()), to_mm(line.GetEnd())
        if clamp_point(start) != start and clamp_point(end) != end:
            line.SetLayer(pcbnew.Dwgs_User)
        elif (clamp_point(start), clamp_point(end)) != (start, end):
            line.SetStart(to_kicad(clamp_point(start)))
            line.SetEnd(to_kicad(clamp_point(end)))
            line.SetLocalCoord()
