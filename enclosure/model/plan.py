"""The position of everything in a console, computed from the dimensions."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

from enclosure.boards import console as console_board
from enclosure.dimensions import CELLS, MIN_WALL, SECTOR, Dimensions
from enclosure.model.board import MountedBoard
from enclosure.model.box import POST, Box, get_post_inset
from enclosure.model.lettering import Text, make_face_text
from enclosure.shapes import Point, get_triangles
from sonardeck.console.ui.hints import get_key_name
from sonardeck.i18n import format_text
from sonardeck.keys import LEGENDS
from sonardeck_sim.face import Face, Rect, compute_layout
from sonardeck_sim.locales import load_console_catalogue

CHART_CELLS = 15
OLED_BORDER = 1.2  # of window around the pixels, which hides a module's tolerances
OLED_HEADER = (11.0, 3.0, 19.5)  # four pins, with jumper wires and their bend
BOARD_TOP = -5.0  # a Cherry MX switch stands on a board this far under the top of its plate
MIN_AIR_GAP = 1.0  # around bare metal and anything that moves
LEG = 9.0  # across, so that its end takes a rubber foot
SEAM_SCREW_SPACING = 124.0  # one on each side of the OLED


@dataclass(frozen=True)
class Plan:
    dimensions: Dimensions

    @cached_property
    def face(self) -> Face:
        return compute_layout(self.dimensions)

    @cached_property
    def box(self) -> Box:
        """The box, `front_depth` deep, or deeper if the floor must clear a component."""
        dimensions, length = self.dimensions, self.face.height
        rise = math.tan(math.radians(dimensions.slope))
        corners = [
            (float(y), float(z))
            for component in self.board.build_components()
            for _, y, z in get_triangles(component.solid).reshape(-1, 3)
        ]
        header_bottom = -dimensions.key_plate - dimensions.oled_thickness - OLED_HEADER[2]
        corners.append((-self.oled_board.y - OLED_HEADER[1], header_bottom))
        needed = max(-z - (length + y) * rise for y, z in corners)
        needed += MIN_AIR_GAP / math.cos(math.radians(dimensions.slope))
        return Box(
            self.face.width, length, max(dimensions.front_depth, float(needed)), dimensions.slope
        )

    @property
    def seam(self) -> float:
        """The y at which the case meets the key plate. The face is longer than a printer's bed."""
        return self.face.panel.bottom + self.dimensions.below_panel * 0.4

    @property
    def baffle_top(self) -> float:
        return -self.dimensions.bezel - self.dimensions.diffuser

    @property
    def panel_top(self) -> float:
        return self.baffle_top - self.dimensions.baffle

    @property
    def carrier_top(self) -> float:
        return self.panel_top - self.dimensions.panel_thickness

    @property
    def carrier_bottom(self) -> float:
        return self.carrier_top - self.dimensions.carrier

    @property
    def window(self) -> Rect:
        return self.face.panel.with_margin(-MIN_WALL)

    @property
    def baffle(self) -> Rect:
        """The baffle's outline, which is also the size of the diffuser."""
        return self.face.panel.with_margin(self.dimensions.fit + MIN_WALL)

    def get_grid_walls(self) -> list[tuple[float, bool]]:
        """Return each inner line's distance from the panel's edge, and whether it bounds a
        sector.
        """
        return [(n * self.dimensions.led_pitch, n % SECTOR == 0) for n in range(1, CELLS)]

    def get_cell_centre(self, column: float, row: float) -> Point:
        panel, pitch = self.face.panel, self.dimensions.led_pitch
        return panel.x + (column + 0.5) * pitch, panel.y + (row + 0.5) * pitch

    def get_switches(self, code: int) -> list[Point]:
        """Return a key's switch centres. A large key has several, so that it cannot tilt."""
        cap, dimensions = self.face.keys[code], self.dimensions
        return [
            (
                cap.x + dimensions.cap_width / 2 + i * dimensions.key_pitch_x,
                cap.y + dimensions.cap_height / 2 + j * dimensions.key_pitch_y,
            )
            for j in range(round((cap.height - dimensions.cap_height) / dimensions.key_pitch_y) + 1)
            for i in range(round((cap.width - dimensions.cap_width) / dimensions.key_pitch_x) + 1)
        ]

    @property
    def all_switches(self) -> list[Point]:
        return [point for code in range(len(LEGENDS)) for point in self.get_switches(code)]

    @property
    def row_gap_ys(self) -> list[float]:
        ys = sorted({round(y, 3) for _, y in self.all_switches})
        return [(a + b) / 2 for a, b in pairwise(ys)]

    @property
    def oled_board(self) -> Rect:
        x, y = self.face.oled.centre
        dimensions = self.dimensions
        return Rect.from_centre(
            x, y + dimensions.oled_offset, dimensions.oled_board_width, dimensions.oled_board_height
        )

    @property
    def oled_screws(self) -> list[Point]:
        board = self.oled_board.with_margin(self.dimensions.fit + POST / 2)
        return [(board.x, board.centre[1]), (board.right, board.centre[1])]

    @property
    def carrier_ribs(self) -> list[float]:
        """Distances from the panel's edge. The panel's leads leave along a centre line."""
        return [self.dimensions.panel * 0.3, self.dimensions.panel * 0.7]

    @property
    def case_screws(self) -> list[Point]:
        """Where the carrier is screwed to the case: at the ends of its cross ribs."""
        bounds = self.baffle.with_margin(self.dimensions.fit + POST / 2 + 0.5)
        return [
            (x, self.face.panel.y + y) for y in self.carrier_ribs for x in (bounds.x, bounds.right)
        ]

    @property
    def seam_screws(self) -> list[Point]:
        """Where the carrier reaches over the seam and is screwed to the key plate."""
        xs = [(self.face.width + side * SEAM_SCREW_SPACING) / 2 for side in (-1, 1)]
        return [(x, self.seam + POST / 2 + 0.6) for x in xs]

    @property
    def floor_seam(self) -> float:
        """The floor's rear y: behind the seam, so that the floor ties the two halves together."""
        return self.seam - 10

    @property
    def legs(self) -> list[Point]:
        """The case has no floor under the chart, and stands on a leg at each rear corner."""
        return [(x, LEG / 2 + 0.1) for x in (LEG / 2 + 0.1, self.face.width - LEG / 2 - 0.1)]

    @property
    def floor_posts(self) -> list[Point]:
        return self._get_post_pairs(
            self.floor_seam + 5, self.face.height - get_post_inset(self.dimensions)
        )

    def _get_post_pairs(self, *ys: float) -> list[Point]:
        inset = get_post_inset(self.dimensions)
        return [(x, y) for y in ys for x in (inset, self.face.width - inset)]

    @cached_property
    def board(self) -> MountedBoard:
        left, top = origin = (
            self.face.width / 2,
            self.face.panel.bottom + self.dimensions.below_panel,
        )
        buzzer, *switches = [
            (x - left, y - top) for x, y in (self.face.buzzer.centre, *self.all_switches)
        ]
        return MountedBoard(console_board.create_layout(switches, buzzer), origin, BOARD_TOP)

    def get_chart_texts(self) -> list[Text]:
        panel = self.face.panel
        return [
            text
            for n in range(CHART_CELLS)
            for text in (
                make_face_text(chr(ord("A") + n), (self.get_cell_centre(n, 0)[0], panel.y - 4), 5),
                make_face_text(
                    str(n + 1), (panel.x - 4.6, self.get_cell_centre(0, n)[1]), 4.4, max_width=7.4
                ),
            )
        ]

    def get_sector_texts(self) -> list[Text]:
        """Return the numbers of each row of the large chart's sectors, beside that row."""
        sectors_per_row, x = CHART_CELLS // SECTOR, self.face.panel.right + 4.6
        return [
            make_face_text(
                numbers,
                (x, self.get_cell_centre(0, row * SECTOR + SECTOR // 2)[1]),
                4.0,
                max_width=7.4,
            )
            for row in range(sectors_per_row)
            for numbers in [f"{row * sectors_per_row + 1}-{(row + 1) * sectors_per_row}"]
        ]

    def get_sector_maps(self) -> list[Text]:
        """Return diagrams of the large and the small chart's sectors, left of the OLED."""
        (middle, y), step = self.face.oled.centre, 6.0
        texts = [make_face_text("SECTORS", (middle - 63, y - 11), 3.6)]
        for cells, x in ((CHART_CELLS, middle - 74), (10, middle - 51)):
            sectors_per_row = cells // SECTOR
            texts.append(make_face_text(f"{cells}X{cells}", (x, y + 16), 3))
            for row, column in product(range(sectors_per_row), repeat=2):
                right, down = ((n - (sectors_per_row - 1) / 2) * step for n in (column, row))
                texts.append(
                    make_face_text(
                        str(row * sectors_per_row + column + 1), (x + right, y + 3 + down), 4
                    )
                )
        return texts

    def get_link_texts(self) -> list[Text]:
        """Return the warning above the link socket, which does not carry USB."""
        x, y = self.face.width - 14, self.board.get_body("J1").centre[1]
        return [
            make_face_text("LINK", (x, y - 3), 3.6),
            make_face_text("NOT USB", (x, y + 3), 3.6, 21),
        ]

    def get_key_legend(self, code: int) -> str:
        """Return the name by which a console in the design's language calls the key."""
        return format_text(get_key_name(code), load_console_catalogue(self.dimensions.language))

    def get_key_texts(self) -> list[Text]:
        """Return each key's legend, in front of its cap."""
        drop = self.dimensions.key_pitch_y / 2
        return [
            make_face_text(
                self.get_key_legend(code),
                (cap.centre[0], self.get_switches(code)[-1][1] + drop),
                3,
                cap.width - 2,
            )
            for code, cap in enumerate(self.face.keys)
        ]
