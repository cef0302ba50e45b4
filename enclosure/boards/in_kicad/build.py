"""Makes a KiCad board from a description: outline, parts, tracks, ground and silkscreen."""

import math
from itertools import pairwise
from pathlib import Path
from typing import Any

import pcbnew

from enclosure.boards.in_kicad import footprints, router
from enclosure.boards.in_kicad.silkscreen import Silkscreen
from enclosure.boards.in_kicad.units import Box, Point, get_bounding_box, to_kicad, to_mm
from enclosure.boards.packages import PICO_FOOTPRINT

GROUND = "GND"
COPPER = {router.TOP: pcbnew.F_Cu, router.BOTTOM: pcbnew.B_Cu}
# The design rules, in millimetres. Low-cost fabricators require 0.15, 0.15, 0.3 and 0.3, or less.
MIN_CLEARANCE, MIN_TRACK_WIDTH, MIN_DRILL, MIN_EDGE_CLEARANCE = 0.2, 0.25, 0.4, 0.4
SCREW_HEAD = 6.6  # no track runs under a screw's head or its post


def build_board(description: dict[str, Any], path: str, library: str) -> None:
    pcbnew.KIID.SeedGenerator(1)  # so that the same design gives the same file
    board = pcbnew.NewBoard(path)
    _set_rules(board)
    title = board.GetTitleBlock()
    title.SetTitle(f"Sonardeck {description['name']}")
    title.SetRevision(description["digest"])
    outline = [(x, y) for x, y in description["outline"]]
    _draw_outline(board, outline)
    _add_parts(board, description, library, Path(path).parent)
    _add_silkscreen(board, description)
    _add_tracks(board, description, outline)
    for corner, opposite in description["bare"]:
        _add_keepout(board, Box(*corner, *opposite))
    for layer in COPPER.values():
        _add_ground(board, layer, outline)
    # KiCad prefixes a net that a schematic's label names with the path of its sheet.
    for name in {net for part in description["parts"] for net in part["nets"].values()}:
        if name not in description["rails"]:
            board.FindNet(name).SetNetname(f"/{name}")
    # The zone filler needs the rules and connections that only loading a board sets up.
    pcbnew.SaveBoard(path, board)
    board = pcbnew.LoadBoard(path)
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    pcbnew.SaveBoard(path, board)


def _set_rules(board: Any) -> None:
    rules = board.GetDesignSettings()
    rules.m_MinClearance = pcbnew.FromMM(MIN_CLEARANCE)
    rules.m_TrackMinWidth = pcbnew.FromMM(MIN_TRACK_WIDTH)
    rules.m_MinThroughDrill = pcbnew.FromMM(MIN_DRILL)
    rules.m_CopperEdgeClearance = pcbnew.FromMM(MIN_EDGE_CLEARANCE)


def _draw_outline(board: Any, outline: list[Point]) -> None:
    for start, end in pairwise([*outline, outline[0]]):
        line = pcbnew.PCB_SHAPE(board)
        line.SetLayer(pcbnew.Edge_Cuts)
        line.SetWidth(pcbnew.FromMM(0.1))
        line.SetStart(to_kicad(start))
        line.SetEnd(to_kicad(end))
        board.Add(line)


def _add_parts(board: Any, description: dict[str, Any], library: str, project: Path) -> None:
    for name in sorted({net for part in description["parts"] for net in part["nets"].values()}):
        board.Add(pcbnew.NETINFO_ITEM(board, name))
    for part in description["parts"]:
        footprint = footprints.add_footprint(
            board, library, project, part["footprint"], part["ref"]
        )
        footprint.SetValue(part["value"])
        footprint.SetPath(pcbnew.KIID_PATH(f"/{part['symbol_uuid']}"))
        footprints.place_footprint(footprint, part)
        for pad in footprint.Pads():
            if net := part["nets"].get(pad.GetNumber()):
                pad.SetNet(board.FindNet(net))
    for number, point in enumerate(description["screws"], 1):
        hole = footprints.add_footprint(
            board, library, project, footprints.SCREW_HOLE, f"H{number}"
        )
        hole.SetAttributes(hole.GetAttributes() | pcbnew.FP_BOARD_ONLY)
        hole.SetPosition(to_kicad(point))


def _to_router_pad(pad: Any) -> router.Pad:
    size = get_bounding_box([pad]).size
    is_round = pad.GetShape() in (pcbnew.PAD_SHAPE_CIRCLE, pcbnew.PAD_SHAPE_OVAL)
    layers = tuple(layer for layer, copper in COPPER.items() if pad.IsOnLayer(copper))
    radius = min(size) / 2 if is_round else 0
    return router.Pad(pad.GetNetname(), to_mm(pad.GetPosition()), size, radius, layers)


def _add_tracks(board: Any, description: dict[str, Any], outline: list[Point]) -> None:
    pads = {
        part["ref"]: [_to_router_pad(p) for p in board.FindFootprintByReference(part["ref"]).Pads()]
        for part in description["parts"]
    }
    all_pads = [pad for group in pads.values() for pad in group]
    heads = [
        router.Pad(router.NO_NET, (x, y), (SCREW_HEAD, SCREW_HEAD), SCREW_HEAD / 2, router.LAYERS)
        for x, y in description["screws"]
    ]
    keepouts = [
        router.Pad(router.NO_NET, area.centre, area.size, 0, (router.BOTTOM,))
        for area in (Box(*corner, *opposite) for corner, opposite in description["bare"])
    ]
    power = [
        router.Request(
            track["net"],
            track["width"],
            [pad for ref in track["refs"] for pad in pads[ref] if pad.net == track["net"]],
        )
        for track in description["power_tracks"]
    ]
    signals = [
        router.Request(net, router.SIGNAL_WIDTH, [pad for pad in all_pads if pad.net == net])
        for net in sorted({pad.net for pad in all_pads} - {router.NO_NET})
    ]
    # Ground is routed too, so it stays connected where other tracks split its pour.
    signals.sort(key=lambda request: (request.net == GROUND, _measure_span(request)))
    origin = pads["U1"][0].centre  # so that the grid passes between the Pico's pins
    routed = router.route_all(outline, all_pads + heads + keepouts, origin, power + signals)
    for segment in routed.tracks:
        track = pcbnew.PCB_TRACK(board)
        track.SetNet(board.FindNet(segment.net))
        track.SetLayer(COPPER[segment.layer])
        track.SetWidth(pcbnew.FromMM(segment.width))
        track.SetStart(to_kicad(segment.start))
        track.SetEnd(to_kicad(segment.end))
        board.Add(track)
    for net, point in routed.vias:
        via = pcbnew.PCB_VIA(board)
        via.SetNet(board.FindNet(net))
        via.SetWidth(pcbnew.FromMM(router.VIA_WIDTH))
        via.SetDrill(pcbnew.FromMM(MIN_DRILL))
        via.SetPosition(to_kicad(point))
        board.Add(via)


def _measure_span(request: router.Request) -> float:
    return max(math.dist(request.pads[0].centre, pad.centre) for pad in request.pads)


def _add_ground(board: Any, layer: int, outline: list[Point]) -> None:
    zone = pcbnew.ZONE(board)
    zone.SetLayer(layer)
    zone.SetNet(board.FindNet(GROUND))
    zone.SetLocalClearance(pcbnew.FromMM(0.35))
    zone.SetMinThickness(pcbnew.FromMM(MIN_TRACK_WIDTH))
    _add_zone(board, zone, outline)


def _add_keepout(board: Any, area: Box) -> None:
    zone = pcbnew.ZONE(board)
    zone.SetLayer(pcbnew.B_Cu)
    zone.SetIsRuleArea(True)
    zone.SetDoNotAllowCopperPour(True)
    zone.SetDoNotAllowTracks(True)
    zone.SetDoNotAllowVias(True)
    zone.SetDoNotAllowPads(False)
    zone.SetDoNotAllowFootprints(False)
    left, top, right, bottom = area
    _add_zone(board, zone, [(left, top), (right, top), (right, bottom), (left, bottom)])


def _add_zone(board: Any, zone: Any, outline: list[Point]) -> None:
    zone.Outline().NewOutline()
    for point in map(to_kicad, outline):
        zone.Outline().Append(point.x, point.y)
    board.Add(zone)


def _add_silkscreen(board: Any, description: dict[str, Any]) -> None:
    xs, ys = zip(*description["outline"])
    printable = Box(min(xs) + 0.5, min(ys) + 0.3, max(xs) - 0.5, max(ys) - 0.3)
    for footprint in board.GetFootprints():
        footprints.trim_silkscreen(footprint, printable)
    sides = {on_top: Silkscreen(board, on_top) for on_top in (True, False)}
    parts = [(part, board.FindFootprintByReference(part["ref"])) for part in description["parts"]]
    for text, point in description["notes"]:
        sides[False].add_note(text, point)
    for part, footprint in parts:
        if part["pin_names"]:
            sides[part["on_top"]].label_pins(footprint, part["pin_names"])
    for part, footprint in parts:
        if part["footprint"] == PICO_FOOTPRINT:
            sides[part["on_top"]].label_inside(footprint, part["label"])
        else:
            sides[part["on_top"]].label_part(footprint, part["label"])
