"""Flat pieces positioned in 3D, so that each joint is cut from the pieces that meet at it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from manifold3d import CrossSection, JoinType, Manifold

from enclosure.model.assembly import Assembly, Component, Part
from enclosure.model.box import Box
from enclosure.model.lettering import Text
from enclosure.shapes import (
    Frame,
    invert_frame,
    make_frame,
    make_prism,
    make_rectangle,
    transform_solid,
    union_shapes,
    union_solids,
)
from sonardeck_sim.face import Rect

TAB = 12.0
MIN_EDGE_WIDTH = 2.0  # between an opening and an edge. Less would snap, or tear under a knife
# Where tabs stand along a wall, as fractions of its length. They miss the braces and the hood.
END_TABS = (0.12, 0.4, 0.65, 0.92)
SIDE_TABS = (0.16, 0.33, 0.55, 0.77, 0.95)


@dataclass(frozen=True, eq=False)
class Plate:
    """An outline in the X-Y plane of `frame`, with its thickness behind it."""

    name: str
    outline: CrossSection
    frame: Frame
    thickness: float
    texts: Sequence[Text] = ()

    @cached_property
    def solid(self) -> Manifold:
        return transform_solid(make_prism(self.outline, 0, -self.thickness), self.frame)

    def cut_holes(self, solids: Iterable[Manifold]) -> Plate:
        """Return this plate with a hole or notch wherever one of `solids` passes through it."""
        section = transform_solid(union_solids(solids), invert_frame(self.frame)).slice(
            -self.thickness / 2
        )
        # The small offset leaves no zero-width wall where a tab ends flush with an edge.
        return replace(self, outline=(self.outline - section.offset(1e-4)).simplify(0.005))

    def cut_ports(self, solids: Iterable[Manifold]) -> Plate:
        """Like `cut_holes`, but a hole within MIN_EDGE_WIDTH of an edge becomes a notch."""
        pierced, half = self.cut_holes(solids).outline, MIN_EDGE_WIDTH / 2
        opened = pierced.offset(-half, JoinType.Miter).offset(half + 0.01, JoinType.Miter)
        holes = (self.outline - pierced).offset(-0.1)  # without the slivers that simplify() leaves
        slivers = holes.offset(MIN_EDGE_WIDTH + 0.1) - opened
        return replace(self, outline=(pierced - slivers).simplify(0.005))

    def cut_slots(self, plates: Iterable[Plate]) -> Plate:
        return self.cut_holes(plate.solid for plate in plates)


@dataclass(frozen=True)
class Kit:
    name: str
    plates: Sequence[Plate]
    components: Sequence[Component]

    @property
    def assembly(self) -> Assembly:
        parts = [Part(plate.name, plate.solid, invert_frame(plate.frame)) for plate in self.plates]
        return Assembly(self.name, parts, self.components)


def make_horizontal_plate(
    name: str, outline: CrossSection, z: float, thickness: float, texts: Sequence[Text] = ()
) -> Plate:
    return Plate(name, outline, make_frame((0, 0, z)), thickness, texts)


def make_vertical_plate(name: str, footprint: Rect, solid: Manifold) -> Plate:
    """Return the vertical plate on `footprint` that has the profile of `solid`."""
    if footprint.width > footprint.height:
        frame, thickness = make_frame((0, -footprint.bottom, 0), up=(0, 0, 1)), footprint.height
    else:
        frame, thickness = (
            make_frame((footprint.right, 0, 0), (0, 1, 0), (0, 0, 1)),
            footprint.width,
        )
    return Plate(
        name, transform_solid(solid, invert_frame(frame)).slice(-thickness / 2), frame, thickness
    )


def make_tabs(footprint: Rect, fractions: Sequence[float]) -> CrossSection:
    """Return tabs at `fractions` of the length of `footprint`, clear of its ends."""
    x, y, width, height = footprint.x, footprint.y, footprint.width, footprint.height
    length = max(width, height)
    starts = [min(max(fraction * length, TAB), length - TAB) - TAB / 2 for fraction in fractions]
    if width > height:
        return union_shapes(make_rectangle(Rect(x + start, y, TAB, height)) for start in starts)
    return union_shapes(make_rectangle(Rect(x, y + start, width, TAB)) for start in starts)


def build_walls(box: Box, sheet: float, face: float) -> dict[str, Plate]:
    """Return four walls with tabs into the face. The ends tab into the sides, and those into the
    floor.
    """
    ends, sides = {}, {}
    for name, y in (("rear", 0.0), ("front", box.length - sheet)):
        footprint = Rect(0, y, box.width, sheet)
        height = box.get_depth(y + sheet) - face
        solid = (
            make_prism(
                make_rectangle(Rect(sheet, y, box.width - 2 * sheet, sheet)), -face, -face - height
            )
            + make_prism(make_rectangle(footprint), -face - height / 3, -face - height * 2 / 3)
            + make_prism(make_tabs(footprint, END_TABS), 0, -face)
        )
        ends[name] = make_vertical_plate(name, footprint, solid)
    for name, x in (("left", 0.0), ("right", box.width - sheet)):
        footprint = Rect(x, 0, sheet, box.length)
        fingers = make_tabs(footprint, SIDE_TABS)
        solid = (
            box.extrude_to_floor(make_rectangle(footprint), top=-face)
            + make_prism(fingers, 0, -face)
            + transform_solid(make_prism(fingers, 0.5, -sheet), box.floor_frame)
        )
        sides[name] = make_vertical_plate(name, footprint, solid).cut_slots(ends.values())
    return ends | sides


def build_floor(box: Box, sheet: float, sides: Iterable[Plate]) -> Plate:
    area = Rect(0, 0, *box.project_to_floor((box.width, box.length)))
    return Plate("floor", make_rectangle(area), box.floor_frame, sheet).cut_slots(sides)
