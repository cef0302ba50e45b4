"""The layout of a console's face. The web table and the enclosure both draw from this.

Lengths are millimetres from the face's top left corner, as the player sees it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sonardeck.keys import LEGENDS, PLATE

BLANK = "."
MIN_WIDTH = 188.0  # of a face that holds the circuit board
BUZZER_OFFSET = 58.0  # right of the face's middle


@dataclass(frozen=True)
class Rect:
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @classmethod
    def from_centre(cls, x: float, y: float, width: float, height: float) -> Rect:
        return cls(x - width / 2, y - height / 2, width, height)

    def with_margin(self, margin: float) -> Rect:
        return Rect.from_centre(*self.centre, self.width + 2 * margin, self.height + 2 * margin)


@dataclass(frozen=True)
class Face:
    width: float
    height: float
    panel: Rect  # the 16x16 LEDs
    oled: Rect  # the active pixels
    buzzer: Rect
    keys: tuple[Rect, ...]  # the caps, by key code


@dataclass(frozen=True)
class Spacing:
    """The sizes from which a face is laid out."""

    panel: float = 160.0
    margin: float = 14.0  # above and beside the panel, for the letters and numbers
    below_panel: float = 14.0
    below_keys: float = 7.0
    beside_keys: float = 7.0
    oled_width: float = 55.01  # a 2.42 inch module's pixels
    oled_height: float = 27.49
    oled_row: float = 41.0  # the space between the panel and the keys, for the OLED and the buzzer
    buzzer: float = 12.0
    key_pitch_x: float = 21.0
    key_pitch_y: float = 22.0
    empty_column: float = 4.0
    cap_width: float = 19.6
    cap_height: float = 16.0


def compute_layout(spacing: Spacing, plate: Sequence[str] = PLATE) -> Face:
    """From the top: the panel, a row for the OLED and the buzzer, and the keys of `plate`."""
    rows = [row.split() for row in plate]
    if len({len(row) for row in rows}) != 1:
        raise ValueError("the rows of the key plate differ in length")
    pitches = [
        spacing.empty_column if set(column) == {BLANK} else spacing.key_pitch_x
        for column in zip(*rows)
    ]
    width = max(
        spacing.panel + 2 * spacing.margin, sum(pitches) + 2 * spacing.beside_keys, MIN_WIDTH
    )
    panel = Rect((width - spacing.panel) / 2, spacing.margin, spacing.panel, spacing.panel)
    row_top = panel.bottom + spacing.below_panel
    block = Rect(
        (width - sum(pitches)) / 2,
        row_top + spacing.oled_row,
        sum(pitches),
        len(rows) * spacing.key_pitch_y,
    )
    # The pixels lie above the row's middle, because the module's glass extends below them.
    oled_y = row_top + 0.36 * spacing.oled_row
    return Face(
        width=width,
        height=block.bottom + spacing.below_keys,
        panel=panel,
        oled=Rect.from_centre(width / 2, oled_y, spacing.oled_width, spacing.oled_height),
        buzzer=Rect.from_centre(width / 2 + BUZZER_OFFSET, oled_y, spacing.buzzer, spacing.buzzer),
        keys=tuple(_compute_cap_rect(legend, rows, pitches, block, spacing) for legend in LEGENDS),
    )


def _compute_cap_rect(
    legend: str, rows: list[list[str]], pitches: list[float], block: Rect, spacing: Spacing
) -> Rect:
    """Return the rectangle of the cap that covers every position of `legend` in `rows`."""
    positions = [
        (y, x) for y, row in enumerate(rows) for x, label in enumerate(row) if label == legend
    ]
    if not positions:
        raise ValueError(f"the key plate has no {legend} key")
    (top, left), (bottom, right) = positions[0], positions[-1]
    if positions != [(y, x) for y in range(top, bottom + 1) for x in range(left, right + 1)]:
        raise ValueError(f"the positions of the {legend} key do not make a rectangle")
    return Rect(
        block.x + sum(pitches[:left]) + (spacing.key_pitch_x - spacing.cap_width) / 2,
        block.y + top * spacing.key_pitch_y + (spacing.key_pitch_y - spacing.cap_height) / 2,
        sum(pitches[left:right]) + spacing.cap_width,
        (bottom - top) * spacing.key_pitch_y + spacing.cap_height,
    )


FACE = compute_layout(Spacing())
