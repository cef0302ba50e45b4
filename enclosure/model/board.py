"""A circuit board under a face, with the envelopes of its parts and their plugs."""

from collections.abc import Sequence
from dataclasses import dataclass

from manifold3d import Manifold

from enclosure.boards.layout import Layout
from enclosure.model.assembly import Component
from enclosure.model.box import Box, Port, build_screw_heads
from enclosure.shapes import (
    Point,
    make_centred_rectangle,
    make_disc,
    make_prism,
    make_rectangle,
    transform_solid,
    translate_to,
    union_shapes,
    union_solids,
)
from sonardeck_sim.face import Rect

THICKNESS = 1.6
SOLDER = 1.8  # trimmed leads, on the far side from their part
PICO_PARTS_HEIGHT = 4.3  # the tallest part is a Pico H's debug socket
BOOTSEL = (12.0, 3.3)  # from the Pico's USB end, and from its middle towards pin 1
PLUG_CLEARANCE = 0.75
FACING = {"right": (1, 0), "left": (-1, 0), "front": (0, 1), "rear": (0, -1)}
ROUND_ITEMS = ("buzzer", "led", "c10u", "c220u", "c470u")
BUTTON_BODY, BUTTON_STEM = 3.6, 3.5  # the body's height, and the stem's diameter


@dataclass(frozen=True)
class Plug:
    """A large plug's moulding, and the distance of its axis below the board."""

    name: str
    width: float
    height: float
    drop: float


PLUGS = {
    "pico": Plug("USB plug", 11.5, 7.5, 13.35),
    "usb_b": Plug("link plug", 15.0, 13.0, 6.5),
    "usb_a": Plug("link plug", 16.5, 9.0, 3.8),
    "inlet": Plug("power plug", 12.0, 12.0, 6.5),
    "power_switch": Plug("finger", 14.0, 7.0, 2.4),
}


@dataclass(frozen=True)
class MountedBoard:
    layout: Layout
    origin: Point  # on the face
    top: float  # z

    @property
    def bottom(self) -> float:
        return self.top - THICKNESS

    def get_body(self, ref: str) -> Rect:
        body = self.layout.get_body(ref)
        return Rect(body.x + self.origin[0], body.y + self.origin[1], body.width, body.height)

    @property
    def screws(self) -> list[Point]:
        return [(x + self.origin[0], y + self.origin[1]) for x, y in self.layout.screws]

    @property
    def bootsel(self) -> Point:
        return self._get_pico_point(*BOOTSEL)

    def _get_pico_point(self, from_usb: float, lateral: float = 0) -> Point:
        (x, y), (dx, dy) = self.get_body("U1").centre, FACING[self.layout.placements["U1"].facing]
        distance = self.layout.get_package("U1").length / 2 - from_usb
        return x + dx * distance - dy * lateral, y + dy * distance + dx * lateral

    def _get_item(self, ref: str) -> str:
        return self.layout.circuit[ref].kind.item

    def get_ports(self, box: Box) -> dict[str, Port]:
        """Return the wall opening for each part that takes a plug or a finger."""
        ports = {}
        for ref, placement in self.layout.placements.items():
            if plug := PLUGS.get(self._get_item(ref)):
                x, y = self.get_body(ref).centre
                along = y if placement.facing in ("left", "right") else x
                frame = box.get_wall_frame(placement.facing, along, self.bottom - plug.drop)
                ports[ref] = Port(
                    frame, plug.width + 2 * PLUG_CLEARANCE, plug.height + 2 * PLUG_CLEARANCE
                )
        return ports

    def build_plugs(self, box: Box) -> list[Component]:
        """Return each plug's envelope, from outside the case to the mouth of its socket."""
        plugs = []
        for ref, port in self.get_ports(box).items():
            plug, body = PLUGS[self._get_item(ref)], self.get_body(ref).with_margin(0.5)
            mouth = {
                "left": body.x,
                "right": box.width - body.right,
                "rear": body.y,
                "front": box.length - body.bottom,
            }[self.layout.placements[ref].facing]
            solid = transform_solid(
                make_prism(make_centred_rectangle(plug.width, plug.height, 2), 20, -mouth),
                port.frame,
            )
            plugs.append(Component(f"{plug.name} {ref}", solid))
        return plugs

    def build_pencil(self, box: Box) -> Component:
        solid = make_prism(make_disc(5, self.bootsel), self._pico_top, -box.get_depth(0) - 10)
        return Component("pencil on BOOTSEL", solid)

    def build_components(self) -> list[Component]:
        """Return the envelopes of the board and its parts, except the key switches."""
        refs = [
            ref for ref in self.layout.placements if self._get_item(ref) not in ("switch", "pico")
        ]
        under = [ref for ref in refs if not self.layout.placements[ref].on_top]
        bare = translate_to(self.layout.outline, self.origin) - union_shapes(
            make_disc(3.2, p) for p in self.screws
        )
        return [
            Component("circuit board", make_prism(bare, self.top, self.bottom)),
            Component("Pico", self._build_pico()),
            Component("parts under the board", union_solids(map(self._build_part, under))),
            Component("solder joints", self._build_joints([*under, "U1"])),
            Component("screws of the board", build_screw_heads(self.screws, self.bottom)),
            *(
                Component(self._get_item(ref), self._build_part(ref))
                for ref in refs
                if ref not in under
            ),
        ]

    def _build_joints(self, refs: Sequence[str]) -> Manifold:
        """Return the solder joints' envelope: over each part's body, and the Pico's socket
        strips.
        """
        areas = [self._get_pico_sockets() if ref == "U1" else [self.get_body(ref)] for ref in refs]
        shape = union_shapes(make_rectangle(area) for group in areas for area in group)
        on_board = translate_to(self.layout.outline, self.origin).offset(-0.5)
        return make_prism(shape ^ on_board, self.top, self.top + SOLDER)

    def _build_part(self, ref: str) -> Manifold:
        body, height = self.get_body(ref), self.layout.get_package(ref).height
        shape = (
            make_disc(body.width, body.centre)
            if self._get_item(ref) in ROUND_ITEMS
            else make_rectangle(body)
        )
        if self._get_item(ref) == "button":
            stem = make_prism(make_disc(BUTTON_STEM, body.centre), self.top, self.top + height)
            return stem + make_prism(shape, self.top, self.top + BUTTON_BODY)
        if self.layout.placements[ref].on_top:
            return make_prism(shape, self.top, self.top + height)
        return make_prism(shape, self.bottom, self.bottom - height)

    @property
    def _pico_top(self) -> float:
        return self.bottom - self.layout.get_package("U1").height

    def _get_pico_area(
        self, start: float, end: float, start_lateral: float, end_lateral: float
    ) -> Rect:
        xs, ys = zip(
            self._get_pico_point(start, start_lateral), self._get_pico_point(end, end_lateral)
        )
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def _get_pico_sockets(self) -> list[Rect]:
        return [self._get_pico_area(0, 51, side * 7.6, side * 10.2) for side in (-1, 1)]

    def _build_pico(self) -> Manifold:
        top = self._pico_top
        usb, debug = self._get_pico_area(-0.4, 4.3, -4, 4), self._get_pico_area(45, 50, -3.5, 3.5)
        return union_solids(
            [
                make_prism(
                    union_shapes(map(make_rectangle, self._get_pico_sockets())),
                    self.bottom,
                    top + 1,
                ),
                make_prism(make_rectangle(self.get_body("U1")), top + 1, top),
                make_prism(make_rectangle(usb), top, top - 2.7),
                make_prism(make_rectangle(debug), top, top - PICO_PARTS_HEIGHT),
            ]
        )
