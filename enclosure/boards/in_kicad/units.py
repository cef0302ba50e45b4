"""Conversions between millimetres and KiCad's points and boxes."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import pcbnew

Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def size(self) -> Point:
        return self.right - self.left, self.bottom - self.top

    def intersects(self, other: "Box") -> bool:
        overlaps_in_x = self.left < other.right and other.left < self.right
        return overlaps_in_x and self.top < other.bottom and other.top < self.bottom


def to_kicad(point: Sequence[float]) -> Any:
    return pcbnew.wxPoint(round(point[0] * 1e6), round(point[1] * 1e6))


def to_mm(point: Any) -> Point:
    return point.x / 1e6, point.y / 1e6


def get_bounding_box(items: Iterable[Any]) -> Box:
    boxes = [item.GetBoundingBox() for item in items]
    return Box(
        min(box.GetLeft() for box in boxes) / 1e6,
        min(box.GetTop() for box in boxes) / 1e6,
        max(box.GetRight() for box in boxes) / 1e6,
        max(box.GetBottom() for box in boxes) / 1e6,
    )


def get_graphics(footprint: Any, *layers: int) -> list[Any]:
    """Return a footprint's lines and arcs on `layers`, without its texts."""
    items = footprint.GraphicalItems()
    return [item for item in items if item.GetLayer() in layers and item.GetClass() == "MGRAPHIC"]


def get_body_box(footprint: Any) -> Box:
    return get_bounding_box(get_graphics(footprint, pcbnew.F_Fab, pcbnew.B_Fab))
