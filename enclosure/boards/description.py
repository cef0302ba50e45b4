"""A layout as plain data, which is all that the scripts inside KiCad's Python are given."""

import hashlib
import json
import uuid
from dataclasses import asdict
from typing import Any

from enclosure.boards.layout import Layout
from enclosure.boards.packages import LIBRARY
from enclosure.shapes import Point
from enclosure.wiring.circuit import RAILS, Device

PAGE_ORIGIN = (150.0, 80.0)  # where a layout's origin lies on KiCad's page
SHORT_NAMES = {"anode": "+", "cathode": "-"}


def describe_board(layout: Layout) -> dict[str, Any]:
    (outline,) = layout.outline.to_polygons()
    corners = [to_page_coordinates((x, -y)) for x, y in outline]
    first = corners.index(min(corners))
    board = {
        "name": layout.circuit.name,
        "outline": corners[first:] + corners[:first],
        "screws": [to_page_coordinates(screw) for screw in layout.screws],
        "parts": [_describe_part(layout, device) for device in layout.circuit.devices],
        "rails": RAILS,
        "power_tracks": [asdict(track) for track in layout.power_tracks],
        "bare": [
            [to_page_coordinates((a.x, a.y)), to_page_coordinates((a.right, a.bottom))]
            for a in layout.keepouts
        ],
        "notes": [(text, to_page_coordinates(point)) for text, point in layout.notes],
    }
    # The digest is saved in the board's title block, to show which design it was made from.
    return board | {"digest": hashlib.sha256(json.dumps(board).encode()).hexdigest()[:16]}


def make_uuid(sheet_name: str, key: object) -> str:
    """Return a deterministic UUID, so that a footprint can refer to its symbol."""
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"{LIBRARY}/{sheet_name}/{key}"))


def to_page_coordinates(point: Point) -> Point:
    return round(float(point[0]) + PAGE_ORIGIN[0], 3), round(float(point[1]) + PAGE_ORIGIN[1], 3)


def _describe_part(layout: Layout, device: Device) -> dict[str, Any]:
    placement, package = layout.placements[device.ref], layout.get_package(device.ref)
    pins = {str(number): pin for number, pin in enumerate(device.kind.pins, 1)}
    return {
        "ref": device.ref,
        "symbol_uuid": make_uuid(layout.circuit.name, device.ref),
        "value": device.kind.value,
        "label": device.label,
        "footprint": package.footprint,
        "centre": to_page_coordinates((placement.x, placement.y)),
        "front": package.front,
        "facing": placement.facing,
        "on_top": placement.on_top,
        "nets": {number: device.nets[pin] for number, pin in pins.items() if pin in device.nets},
        "pin_names": {
            number: SHORT_NAMES.get(pin, pin)
            for number, pin in pins.items()
            if package.has_pin_labels
        },
    }
