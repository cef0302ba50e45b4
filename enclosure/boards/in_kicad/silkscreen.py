"""Writes each part's label beside it, at the first free position."""

from collections.abc import Iterator, Sequence
from typing import Any

import pcbnew

from enclosure.boards.in_kicad.units import (
    Box,
    Point,
    get_bounding_box,
    get_graphics,
    to_kicad,
    to_mm,
)

LETTER_HEIGHT, STROKE = 1.0, 0.15  # the minimum that low-cost fabricators specify
PIN_LETTER_WIDTH = 0.7  # the width of a pin name's letters, three of which fit in a pin pitch
TITLE_HEIGHT = 1.5
GAP = 0.1


class Silkscreen:
    """One side of a board."""

    def __init__(self, board: Any, on_top: bool) -> None:
        self._board = board
        self._on_top = on_top
        self._layer = pcbnew.F_SilkS if on_top else pcbnew.B_SilkS
        self._outline = pcbnew.SHAPE_POLY_SET()
        board.GetBoardPolygonOutlines(self._outline)
        self._occupied = [get_bounding_box([pad]) for pad in board.GetPads()]
        self._occupied += [
            self._get_bounds(footprint)
            for footprint in board.GetFootprints()
            if footprint.IsFlipped() != on_top or footprint.GetReference().startswith("H")
        ]

    def add_note(self, content: str, point: Point) -> None:
        self._place_text(self._create_text(content, TITLE_HEIGHT, TITLE_HEIGHT), [point])

    def label_pins(self, footprint: Any, names: dict[str, str]) -> None:
        """Label a footprint's pins in one row, above or below it."""
        bounds = self._get_bounds(footprint)
        pads = [pad for pad in footprint.Pads() if pad.GetNumber() in names]
        texts = [
            self._create_text(names[pad.GetNumber()], PIN_LETTER_WIDTH, LETTER_HEIGHT)
            for pad in pads
        ]
        xs = [to_mm(pad.GetPosition())[0] for pad in pads]
        offset = get_bounding_box(texts).size[1] / 2 + GAP
        rows = (bounds.bottom + offset, bounds.top - offset)
        y = next(
            (y for y in rows if all(self._can_fit(t, (x, y)) for t, x in zip(texts, xs))), rows[0]
        )
        for text, x in zip(texts, xs):
            self._place_text(text, [(x, y)], check_fit=False)

    def label_inside(self, footprint: Any, label: str) -> None:
        self._place_text(
            self._create_text(label, TITLE_HEIGHT, TITLE_HEIGHT),
            [self._get_bounds(footprint).centre],
            False,
        )

    def label_part(self, footprint: Any, label: str) -> None:
        """Write `label` on one line if that fits, or else with the reference above the value."""
        bounds = self._get_bounds(footprint)
        for content in (label, label.replace(" ", "\n", 1)):
            text = self._create_text(content, 0.85, LETTER_HEIGHT)
            candidates = list(
                _iter_label_positions(
                    bounds, get_bounding_box([text]).size, 1 if self._on_top else -1
                )
            )
            if any(self._can_fit(text, point) for point in candidates):
                break
        self._place_text(text, candidates)

    def _get_bounds(self, footprint: Any) -> Box:
        marks = [
            item
            for item in footprint.GraphicalItems()
            if item.GetLayer() == self._layer and item.GetClass() == "MTEXT"
        ]
        return get_bounding_box(
            [*get_graphics(footprint, pcbnew.F_CrtYd, pcbnew.B_CrtYd, self._layer), *marks]
        )

    def _create_text(self, content: str, width: float, height: float) -> Any:
        text = pcbnew.PCB_TEXT(self._board)
        text.SetText(content)
        text.SetLayer(self._layer)
        text.SetMirrored(not self._on_top)
        text.SetTextSize(pcbnew.wxSizeMM(width, height))
        text.SetTextThickness(pcbnew.FromMM(STROKE * height))
        return text

    def _can_fit(self, text: Any, point: Point) -> bool:
        text.SetPosition(to_kicad(point))
        box = get_bounding_box([text])
        corners = [(x, y) for x in (box.left - 0.3, box.right + 0.3) for y in (box.top, box.bottom)]
        on_board = all(self._outline.Contains(pcbnew.VECTOR2I(to_kicad(c))) for c in corners)
        return on_board and not any(box.intersects(other) for other in self._occupied)

    def _place_text(self, text: Any, candidates: Sequence[Point], check_fit: bool = True) -> None:
        point = next(
            (point for point in candidates if not check_fit or self._can_fit(text, point)), None
        )
        if point is None:
            raise ValueError(f"no free position on the silkscreen for {text.GetText()!r}")
        text.SetPosition(to_kicad(point))
        self._board.Add(text)
        self._occupied.append(get_bounding_box([text]))


def _iter_label_positions(bounds: Box, size: Point, y_sign: int) -> Iterator[Point]:
    """Yield label positions near `bounds`, starting in front if `y_sign` is 1 and behind if -1."""
    (x, y), shifts = bounds.centre, (0, -1.5, 1.5, -3, 3)
    for gap in (GAP, 2.0):
        dx, dy = (
            (label_size + part_size) / 2 + gap for label_size, part_size in zip(size, bounds.size)
        )
        for shift in shifts:
            yield x + shift, y + y_sign * dy
        for shift in shifts:
            yield x + shift, y - y_sign * dy
            yield x - dx, y + shift
            yield x + dx, y + shift
