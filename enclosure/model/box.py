"""The open-bottomed box that the console and the hub share, with its floor.

A box prints face down, so its walls stand square to the face and the slope is only a cut
across their free edges.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from manifold3d import CrossSection, Manifold

from enclosure.dimensions import Dimensions
from enclosure.model.assembly import Part
from enclosure.shapes import (
    Frame,
    Point,
    invert_frame,
    make_centred_rectangle,
    make_disc,
    make_frame,
    make_prism,
    make_rectangle,
    transform_solid,
    translate_to,
    trim_below,
    union_shapes,
    union_solids,
)
from sonardeck_sim.face import Rect

CORNER = 3.0
POST = 6.0  # the diameter of anything that takes a screw
SCREW_HOLE = 3.3
SCREW_LENGTH = 6.0
BOOTSEL_HOLE = 8.0
MESH_PITCH, MESH_BAR, FLOOR_RIM = 15.0, 1.8, 4.5


@dataclass(frozen=True, eq=False)
class Port:
    """An opening in a wall, around the origin of `frame`."""

    frame: Frame
    width: float
    height: float


@dataclass(frozen=True)
class Box:
    width: float
    length: float
    front_depth: float
    slope: float = 0.0

    @property
    def plan(self) -> Rect:
        return Rect(0, 0, self.width, self.length)

    def get_depth(self, y: float) -> float:
        """Return the distance from the face to the top of the floor at `y`."""
        return self.front_depth + (self.length - y) * math.tan(math.radians(self.slope))

    @property
    def floor_frame(self) -> Frame:
        """Its X-Y plane is the top of the floor, with the origin under the rear left corner."""
        angle = math.radians(self.slope)
        return make_frame((0, 0, -self.get_depth(0)), up=(0, math.cos(angle), -math.sin(angle)))

    def project_to_floor(self, point: Point) -> Point:
        """Return the floor coordinates of the point under `point` of the face."""
        return point[0], point[1] / math.cos(math.radians(self.slope))

    def get_wall_frame(self, side: str, along: float, z: float) -> Frame:
        """Return a frame on a wall's outer surface, seen from outside. `along` is a face x or y."""
        origin, right = {
            "rear": ((along, 0.0, z), (-1, 0, 0)),
            "front": ((along, -self.length, z), (1, 0, 0)),
            "left": ((0.0, -along, z), (0, -1, 0)),
            "right": ((self.width, -along, z), (0, 1, 0)),
        }[side]
        return make_frame(origin, right, up=(0, 0, 1))

    def extrude_to_floor(self, shape: CrossSection, top: float = 0.0) -> Manifold:
        return trim_below(make_prism(shape, top, -self.get_depth(0) - 1), self.floor_frame)


def get_post_inset(dimensions: Dimensions) -> float:
    """Return a floor post's distance from the box's outside, at which it merges with the wall."""
    return dimensions.wall + POST / 2 - 0.8


def build_shell(dimensions: Dimensions, box: Box, plate: float, posts: Sequence[Point]) -> Manifold:
    """Return the face, the walls, and posts drilled for the floor's screws."""
    outer = make_rectangle(box.plan, CORNER)
    walls = (
        outer
        - outer.offset(-dimensions.wall)
        + (union_shapes(make_disc(POST, post) for post in posts) ^ outer)
    )
    pilots = union_shapes(
        make_disc(dimensions.pilot_hole, box.project_to_floor(post)) for post in posts
    )
    drilled = transform_solid(make_prism(pilots, -1, SCREW_LENGTH), box.floor_frame)
    return make_prism(outer, 0, -plate) + box.extrude_to_floor(walls) - drilled


def build_bosses(
    dimensions: Dimensions, points: Sequence[Point], top: float, end: float
) -> Manifold:
    """Return a screw boss at each of `points`, from `top` to `end`."""
    return make_prism(
        union_shapes(make_disc(POST, p) - make_disc(dimensions.pilot_hole, p) for p in points),
        top,
        end,
    )


def build_notch(dimensions: Dimensions, port: Port) -> Manifold:
    """Return a port's cut-out, open towards the floor so that it prints without a bridge."""
    drop = 100.0
    slot = translate_to(
        make_centred_rectangle(port.width, port.height + drop, radius=2), (0, drop / 2)
    )
    return transform_solid(make_prism(slot, 1, -dimensions.wall - 0.5), port.frame)


def build_floor(
    dimensions: Dimensions,
    name: str,
    box: Box,
    span: tuple[float, float],
    posts: Sequence[Point],
    bootsel: Point | None = None,
) -> Part:
    """Return a honeycomb floor under the face from y = span[0] to span[1]."""
    (_, rear), (_, front) = (box.project_to_floor((0, y)) for y in span)
    area = Rect(0, rear, box.width, front - rear)
    screws = [box.project_to_floor(post) for post in posts]
    bootsel_holes = [box.project_to_floor(bootsel)] if bootsel else []
    holes = [make_disc(SCREW_HOLE, p) for p in screws] + [
        make_disc(BOOTSEL_HOLE, p) for p in bootsel_holes
    ]
    # Solid corners give the rubber feet something to stick to.
    solid = [make_disc(34, p) for p in screws] + [
        make_disc(BOOTSEL_HOLE + 4, p) for p in bootsel_holes
    ]
    cells = (_make_honeycomb(area) ^ make_rectangle(area.with_margin(-FLOOR_RIM))) - union_shapes(
        solid
    )
    cells = union_shapes(cell for cell in cells.decompose() if cell.area() > 12)
    outline = make_rectangle(area, CORNER) - cells - union_shapes(holes)
    return Part(
        name,
        transform_solid(make_prism(outline, 0, -dimensions.floor), box.floor_frame),
        invert_frame(box.floor_frame),
    )


def _make_honeycomb(area: Rect) -> CrossSection:
    cell = CrossSection.circle((MESH_PITCH - MESH_BAR) / math.sqrt(3), 6).rotate(30)
    row_pitch = MESH_PITCH * math.sqrt(3) / 2
    x, y = area.centre
    column_count, row_count = (
        int(area.width / MESH_PITCH / 2) + 1,
        int(area.height / row_pitch / 2) + 1,
    )
    return union_shapes(
        translate_to(cell, (x + (column + row % 2 / 2) * MESH_PITCH, y + row * row_pitch))
        for row in range(-row_count, row_count + 1)
        for column in range(-column_count, column_count + 1)
    )


def build_screw_heads(points: Sequence[Point], z: float) -> Manifold:
    """Return a pan head below `z` at each of `points`."""
    return union_solids(make_prism(make_disc(5.6, point), z, z - 2.4) for point in points)
