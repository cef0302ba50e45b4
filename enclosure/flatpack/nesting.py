"""Lays plates out on sheets, in rows, tallest first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from manifold3d import JoinType
from numpy.typing import NDArray

from enclosure.flatpack.plates import Plate
from sonardeck_sim.face import Rect

Line = NDArray[np.float64]  # points in mm, Y up


@dataclass(frozen=True)
class Pattern:
    """A plate as lines to follow: closed cuts with the holes first, and open marks."""

    name: str
    cuts: Sequence[Line]
    marks: Sequence[Line]

    @classmethod
    def from_plate(cls, plate: Plate, kerf: float) -> Pattern:
        """Offset `plate` by half of `kerf`, with its long side along X and its corner at the
        origin.
        """
        outline = plate.outline.offset(kerf / 2, JoinType.Miter) if kerf else plate.outline
        cuts = sorted(map(np.array, outline.to_polygons()), key=lambda c: np.ptp(c, axis=0).prod())
        marks = [np.array(line) for text in plate.texts for line in text.get_strokes()]
        width, height = np.ptp(cuts[-1], axis=0)
        if height > width:
            quarter_turn = np.array([[0, 1], [-1, 0]])
            cuts, marks = [c @ quarter_turn for c in cuts], [m @ quarter_turn for m in marks]
        return cls(plate.name, cuts, marks).translate(*-cuts[-1].min(axis=0))

    def translate(self, x: float, y: float) -> Pattern:
        step = np.array([x, y])
        return Pattern(self.name, [c + step for c in self.cuts], [m + step for m in self.marks])

    @property
    def low(self) -> Line:
        return np.asarray(self.cuts[-1].min(axis=0))

    @property
    def high(self) -> Line:
        return np.asarray(self.cuts[-1].max(axis=0))


@dataclass
class Sheet:
    patterns: list[Pattern] = field(default_factory=list)
    free: list[Rect] = field(default_factory=list)


def nest_patterns(
    patterns: Iterable[Pattern], width: float, height: float, gap: float
) -> list[Sheet]:
    """Pack `patterns` on sheets. One that is too large gets its own sheet, and overhangs it."""
    sheets: list[Sheet] = []
    for pattern in sorted(patterns, key=lambda p: (-round(p.high[1], 1), -round(p.high[0], 1))):
        w, h = pattern.high + gap
        candidates = [
            (s, area) for s in sheets for area in s.free if area.width >= w and area.height >= h
        ]
        if not candidates:
            sheets.append(Sheet(free=[Rect(0, 0, width + gap, height + gap)]))
            candidates = [(sheets[-1], sheets[-1].free[0])]
        sheet, area = min(candidates, key=lambda fit: fit[1].width * fit[1].height)
        sheet.patterns.append(pattern.translate(area.x, area.y))
        sheet.free.remove(area)
        sheet.free.append(Rect(area.x + w, area.y, area.width - w, h))
        sheet.free.append(Rect(area.x, area.y + h, area.width, area.height - h))
    return sheets
