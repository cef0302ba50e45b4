"""The hub: a team's sockets on each side, power in front and USB at the rear."""

from dataclasses import dataclass
from functools import cached_property

from manifold3d import CrossSection

from enclosure.boards import hub as hub_board
from enclosure.dimensions import Dimensions
from enclosure.model import box
from enclosure.model.assembly import Assembly, Clearance, Component, Part
from enclosure.model.board import BUTTON_BODY, MountedBoard
from enclosure.model.lettering import Text, make_face_text
from enclosure.shapes import FACE_DOWN, Point, make_disc, make_prism, union_solids
from enclosure.wiring import kinds

LED_HOLE, BUTTON_HOLE = 6.2, 4.5
BOARD_CLEARANCE, BUTTON_CLEARANCE = 0.5, 0.4


@dataclass(frozen=True)
class HubPlan:
    dimensions: Dimensions

    @property
    def box(self) -> box.Box:
        """`hub_width` by `hub_length`, or larger if the walls would touch the board."""
        dimensions = self.dimensions
        minimum = hub_board.AREA.with_margin(dimensions.wall + BOARD_CLEARANCE)
        return box.Box(
            max(dimensions.hub_width, minimum.width),
            max(dimensions.hub_length, minimum.height),
            dimensions.hub_depth,
        )

    @cached_property
    def board(self) -> MountedBoard:
        dimensions = self.dimensions
        standoff = max(dimensions.hub_standoff, BUTTON_BODY + BUTTON_CLEARANCE)
        return MountedBoard(
            hub_board.create_layout(), self.box.plan.centre, -dimensions.key_plate - standoff
        )

    @property
    def posts(self) -> list[Point]:
        inner = self.box.plan.with_margin(-box.get_post_inset(self.dimensions))
        return [(x, y) for x in (inner.x, inner.right) for y in (inner.y, inner.bottom)]

    def make_openings(self) -> CrossSection:
        led, button = (self.board.get_body(ref).centre for ref in ("D2", "SW1"))
        return make_disc(LED_HOLE, led) + make_disc(BUTTON_HOLE, button)

    def get_texts(self) -> list[Text]:
        width, length, board = self.box.width, self.box.length, self.board
        xs = {"left": 24, "right": width - 19}
        sockets = [
            make_face_text(
                device.note.upper(),
                (
                    xs[board.layout.placements[device.ref].facing],
                    board.get_body(device.ref).centre[1],
                ),
                5.5,
            )
            for device in board.layout.circuit.devices
            if device.kind == kinds.HUB_SOCKET
        ]
        return [
            *sockets,
            *(
                make_face_text("NOT USB", (xs[side], board.get_body(ref).centre[1] + 13), 4.5)
                for ref, side in (("J4", "right"), ("J8", "left"))
            ),
            make_face_text("SONARDECK", (width / 2, 10), 7.5),
            make_face_text("12V 5A", (board.get_body("J9").centre[0], length - 8), 4.5),
            make_face_text("ON-OFF", (board.get_body("SW2").centre[0], length - 8), 4.5),
        ]

    def build_components(self) -> list[Component]:
        board = self.board
        return [
            *board.build_components(),
            *board.build_plugs(self.box),
            board.build_pencil(self.box),
        ]


def build_hub(dimensions: Dimensions) -> Assembly:
    plan = HubPlan(dimensions)
    body = (
        box.build_shell(dimensions, plan.box, dimensions.key_plate, plan.posts)
        + box.build_bosses(dimensions, plan.board.screws, -dimensions.key_plate, plan.board.top)
        - make_prism(plan.make_openings(), 1, -dimensions.key_plate - 1)
        - union_solids(
            box.build_notch(dimensions, port) for port in plan.board.get_ports(plan.box).values()
        )
    )
    parts = [
        Part("hub_case", body, FACE_DOWN, plan.get_texts(), text_depth=dimensions.engraving),
        box.build_floor(
            dimensions, "hub_floor", plan.box, (0, plan.box.length), plan.posts, plan.board.bootsel
        ),
    ]
    clearances = [
        Clearance("link plug", "link plug", 4.0),  # for fingers
        Clearance("hub_floor", "Pico", 1.0),
        Clearance("hub_floor", "parts under the board", 1.0),
        Clearance("button", "hub_case", BUTTON_CLEARANCE),
        *(Clearance(plug, "hub_case", 0.5) for plug in ("USB plug", "link plug", "power plug")),
    ]
    return Assembly("hub", parts, plan.build_components(), clearances)


def count_screws(dimensions: Dimensions) -> int:
    plan = HubPlan(dimensions)
    return len(plan.posts + plan.board.screws)
