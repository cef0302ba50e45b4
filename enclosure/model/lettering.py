"""A single-stroke alphabet, which suits a nozzle and a laser alike and needs no font file."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from manifold3d import CrossSection

from enclosure.shapes import Point, union_shapes

# Each token is one stroke: pairs of digits, x then y, on a grid 4 wide and 8 high.
GLYPHS = {
    "A": "0006284640 0343",
    "B": "003041433404 08384745 4534 0008",
    "C": "4130100107183847",
    "D": "00304147380800",
    "E": "40000848 0434",
    "F": "000848 0434",
    "G": "47381807011030414424",
    "H": "0008 4048 0444",
    "I": "1030 2028 1838",
    "J": "484130100102",
    "K": "0008 48041440",
    "L": "080040",
    "M": "0008244840",
    "N": "00084048",
    "O": "100107183847413010",
    "P": "00083847443303",
    "Q": "100107183847413010 2240",
    "R": "00083847453404 2440",
    "S": "011030414334140507183847",
    "T": "0848 2028",
    "U": "080110304148",
    "V": "082048",
    "W": "0800244048",
    "X": "0048 0840",
    "Y": "082448 2420",
    "Z": "08480040",
    "É": "40000646 0333 1738",
    "Ü": "060110304146 0818 3848",
    "0": "20020628464220",
    "1": "162820 1030",
    "2": "0718384745020040",
    "3": "07183847453424 344341301001",
    "4": "30380242",
    "5": "480805354441301001",
    "6": "381807011030414334 3404",
    "7": "084810",
    "8": "140507183847453414 1403011030414334",
    "9": "103041473818070514 1444",
    "-": "0444",
    " ": "",
}
GRID_WIDTH, GRID_HEIGHT = 4, 8
WIDTH_TO_HEIGHT = 0.62
STROKE_TO_HEIGHT = 0.16
MIN_STROKE = 0.45  # a narrower groove closes up in the first layer


@dataclass(frozen=True)
class Text:
    """A string centred on a point, with Y up. It is narrowed to fit `max_width`."""

    content: str
    centre: Point
    height: float
    max_width: float = 1000.0

    @property
    def stroke(self) -> float:
        max_stroke = self.max_width / len(self.content) / 5
        return max(MIN_STROKE, min(self.height * STROKE_TO_HEIGHT, max_stroke))

    def get_strokes(self) -> list[list[Point]]:
        count, gap = len(self.content), 2.1 * self.stroke
        max_letter_width = (self.max_width - self.stroke - (count - 1) * gap) / count
        width = min(self.height * WIDTH_TO_HEIGHT, max_letter_width)
        left = self.centre[0] - (count * width + (count - 1) * gap) / 2
        base = self.centre[1] - self.height / 2
        return [
            [
                (
                    left + index * (width + gap) + int(x) * width / GRID_WIDTH,
                    base + int(y) * self.height / GRID_HEIGHT,
                )
                for x, y in zip(stroke[::2], stroke[1::2])
            ]
            for index, letter in enumerate(self.content)
            for stroke in GLYPHS[letter].split()
        ]

    def make_outline(self) -> CrossSection:
        angles = (np.arange(8) + 0.5) * np.pi / 4
        pen_tip = (
            np.column_stack([np.cos(angles), np.sin(angles)]) * self.stroke / 2 / np.cos(angles[0])
        )
        return union_shapes(
            CrossSection.hull_points(np.vstack([pen_tip + start, pen_tip + end]))
            for line in self.get_strokes()
            for start, end in pairwise(line)
        ).simplify(0.01)


def make_face_text(content: str, point: Point, height: float, max_width: float = 1000.0) -> Text:
    return Text(content, (point[0], -point[1]), height, max_width)
