"""Reads a saved board back, and runs KiCad's design rule check on it."""

import re
import tempfile
from pathlib import Path
from typing import Any

import pcbnew

from enclosure.boards.in_kicad.units import get_body_box, to_mm


def read_board(path: str) -> dict[str, Any]:
    board = pcbnew.LoadBoard(path)
    parts = [
        footprint
        for footprint in board.GetFootprints()
        if not footprint.GetReference().startswith("H")
    ]
    holes = [
        footprint for footprint in board.GetFootprints() if footprint.GetReference().startswith("H")
    ]
    drawings = list(board.GetDrawings())
    return {
        "violations": _find_violations(board),
        "copper_layers": board.GetCopperLayerCount(),
        "parts": {part.GetReference(): _read_part(part) for part in parts},
        "tracks": [
            {
                "net": _get_net(t),
                "length": t.GetLength() / 1e6,
                "width": t.GetWidth() / 1e6,
                "ends": [to_mm(t.GetStart()), to_mm(t.GetEnd())],
            }
            for t in board.GetTracks()
        ],
        "screws": [to_mm(hole.GetPosition()) for hole in holes],
        "outline": [
            to_mm(dimensions.GetStart())
            for dimensions in drawings
            if dimensions.GetLayer() == pcbnew.Edge_Cuts
        ],
        "silkscreen": [
            dimensions.GetText() for dimensions in drawings if dimensions.GetClass() == "PTEXT"
        ],
    }


def _get_net(item: Any) -> str:
    """Return the net name of a pad or a track, without the sheet path."""
    return str(item.GetNetname()).removeprefix("/")


def _read_part(footprint: Any) -> dict[str, Any]:
    return {
        "footprint": str(footprint.GetFPID().GetUniStringLibId()),
        "centre": get_body_box(footprint).centre,
        "size": get_body_box(footprint).size,
        "degrees": footprint.GetOrientationDegrees() % 360,
        "on_top": not footprint.IsFlipped(),
        "marks": {
            item.GetText(): to_mm(item.GetPosition())
            for item in footprint.GraphicalItems()
            if item.GetClass() == "MTEXT" and item.GetLayer() in (pcbnew.F_SilkS, pcbnew.B_SilkS)
        },
        "pads": [
            {
                "number": pad.GetNumber(),
                "net": _get_net(pad),
                "at": to_mm(pad.GetPosition()),
                "drill": to_mm(pad.GetDrillSize())[0],
            }
            for pad in footprint.Pads()
            if pad.GetAttribute() != pcbnew.PAD_ATTRIB_NPTH
        ],
    }


def _find_violations(board: Any) -> list[str]:
    """Return errors, warnings and unconnected pads, parsed from KiCad 6's text report."""
    with tempfile.TemporaryDirectory() as temp_directory:
        report = Path(temp_directory, "report.txt")
        pcbnew.WriteDRCReport(board, str(report), pcbnew.EDA_UNITS_MILLIMETRES, True)
        text = report.read_text(encoding="utf-8")
    violations = [" ".join(entry.split()) for entry in re.findall(r"^\[.*(?:\n .*)*", text, re.M)]
    counts = [int(count) for count in re.findall(r"^\*\* Found (\d+)", text, re.M)]
    if not counts or sum(counts) != len(violations):
        raise ValueError(f"KiCad's report is not in the expected form:\n{text}")
    return violations
