"""Writes printed parts as STL and 3MF, lying as they print."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import trimesh
from trimesh.exchange.export import export_scene

from enclosure.model.assembly import Part

CAPS_PER_ROW, GAP = 6, 4.0


def to_mesh(part: Part) -> trimesh.Trimesh:
    raw = part.on_bed.to_mesh64()
    return trimesh.Trimesh(
        np.asarray(raw.vert_properties)[:, :3], np.asarray(raw.tri_verts), process=False
    )


def write_parts(parts: Sequence[Part], stem: Path) -> None:
    """Write `parts` to one STL and one 3MF file, laid out in rows."""
    scene = trimesh.Scene()
    y = 0.0
    for first in range(0, len(parts), CAPS_PER_ROW):
        x = depth = 0.0
        for part in parts[first : first + CAPS_PER_ROW]:
            placed = to_mesh(part)
            placed.apply_translation((x, y, 0))
            scene.add_geometry(placed, geom_name=part.name, node_name=part.name)
            x, depth = x + placed.extents[0] + GAP, max(depth, placed.extents[1])
        y += depth + GAP
    for suffix in (".stl", ".3mf"):
        export_scene(scene, stem.with_suffix(suffix))  # type: ignore[no-untyped-call]


def write_all(parts: Sequence[Part], directory: Path) -> None:
    """Write a file for each part.
    Caps go together in one, and singly in caps/ for other colours.
    """
    caps = [part for part in parts if part.name.startswith("cap_")]
    if caps:
        (directory / "caps").mkdir(exist_ok=True)
        write_parts(caps, directory / "caps")
    for part in parts:
        write_parts([part], directory / ("caps" if part in caps else "") / part.name)
