"""Every size that a builder may need to change, in millimetres and degrees.

The positions on the face (panel, margins, key pitch) are inherited from `Spacing`, which the web
table shares. Change a default here, or for one run: `make enclosure ARGS="panel=170 oled=1.3"`.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import Any

from sonardeck_sim.face import Spacing
from sonardeck_sim.locales import ENGLISH, LANGUAGES

MIN_WALL = 0.8  # two lines from a 0.4 mm nozzle
CELLS = 16
SECTOR = 5


class DimensionError(ValueError):
    """The dimensions describe something that cannot be built."""


@dataclass(frozen=True)
class Dimensions(Spacing):
    language: str = ENGLISH  # of the keys' legends

    # The printer.
    bed: float = 220.0
    fit: float = 0.25  # the clearance on each side of a loose-fitting part
    engraving: float = 0.4

    # The case.
    slope: float = 7.0
    front_depth: float = 11.5  # from the face to the floor, or more if the parts inside need it
    wall: float = 1.2
    bezel: float = 1.2
    floor: float = 1.0
    hood_height: float = 84.0
    hood_lean: float = 35.0  # of its rear wall, over the chart
    hood_wall: float = 0.8

    # The light stack, from the bezel down.
    diffuser: float = 0.5
    baffle: float = 5.6
    cell_wall: float = 0.8
    sector_wall: float = 1.6
    panel_thickness: float = 0.4  # the bare sheet: about 1.6 for a rigid panel
    panel_capacitor: float = 0.9  # the height of the parts between the LEDs
    carrier: float = 2.4

    # Cherry MX switches and their clones.
    key_plate: float = 1.5
    switch_hole: float = 14.0
    stem_slot: float = 1.3

    # The OLED module. Its pixels lie nearer the pins than its middle, by oled_offset.
    oled_board_width: float = 70.1
    oled_board_height: float = 48.0
    oled_glass_width: float = 62.6
    oled_glass_height: float = 39.2
    oled_offset: float = 3.2
    oled_thickness: float = 5.3  # glass and board together

    pilot_hole: float = 2.5  # for 3 mm self-tapping screws

    # The hub.
    hub_width: float = 143.0
    hub_length: float = 123.0
    hub_depth: float = 28.0
    hub_standoff: float = 6.0

    # The flat-pack version.
    sheet: float = 3.0  # walls, shelf and floor
    thin_sheet: float = 1.5  # face, hood and cap tops
    card: float = 0.8  # baffle strips
    kerf: float = 0.15
    sheet_width: float = 400.0
    sheet_height: float = 300.0

    def __post_init__(self) -> None:
        if self.language not in LANGUAGES:
            choices = ", ".join(LANGUAGES)
            raise DimensionError(f"language is {self.language!r} but must be one of {choices}")
        for field in fields(self):
            value = getattr(self, field.name)
            if field.name == "language":
                continue
            if not math.isfinite(value) or not 0 <= value <= MAX_DIMENSION:
                raise DimensionError(f"{field.name} is {value:g} but must be 0 to {MAX_DIMENSION}")
            if value == 0 and field.name not in ZERO_ALLOWED_NAMES:
                raise DimensionError(f"{field.name} cannot be 0")
        for name in WALL_NAMES:
            self._check_range(name, MIN_WALL, 4, "thinner will not print, thicker will not fit")
        self._check_range("slope", 0, 30, "the parts would need supports")
        self._check_range("fit", 0.05, 0.6, "parts would jam or rattle")
        self._check_range(
            "panel", CELLS * 8, self.bed, "it must hold 16 LEDs a side and fit the bed"
        )
        self._check_range("margin", 12, self.bed, "the letters and screw posts need the room")
        self._check_range("baffle", self.panel_capacitor + 2, 20, "it must stand above the LEDs")
        self._check_range("hood_height", 20, 100, "it must hide the chart and print unsupported")
        self._check_range("hood_lean", 20, 44, "the hood would need supports")
        self._check_range("key_plate", 1.2, 1.6, "a switch clips into no other")
        self._check_range("thin_sheet", 1.2, 1.6, "a switch clips into no other")
        self._check_range("sheet", 2, 4, "it must take a screw and leave room for the board")
        self._check_range("switch_hole", 13.7, 14.3, "a switch is 14 mm square")
        self._check_range("stem_slot", 1.0, 1.6, "a switch's stem is about 1.2 mm thick")
        self._check_range("pilot_hole", 2.0, 2.9, "a 3 mm screw must bite")
        self._check_range("kerf", 0, self.card / 2, "the baffle's slots would close")
        self._check_range("cap_width", 18, 29, "the longest legend must fit")
        self._check_range(
            "cap_height", 12, self.key_pitch_y - 1, "it must hold a legend and not rub"
        )
        self._check_range("buzzer", 9, 24, "its hole must clear the OLED")
        self._check_range("key_pitch_x", self.cap_width + 1, 30, "neighbouring caps would rub")
        self._check_range("key_pitch_y", self.switch_hole + 7, 30, "the legends need the room")
        self._check_range(
            "oled_glass_width", self.oled_width, self.oled_board_width, OLED_GLASS_REASON
        )
        self._check_range(
            "oled_glass_height", self.oled_height, self.oled_board_height, OLED_GLASS_REASON
        )

    def _check_range(self, name: str, low: float, high: float, reason: str) -> None:
        value = getattr(self, name)
        if not low <= value <= high:
            raise DimensionError(f"{name} is {value:g} but must be {low:g} to {high:g}: {reason}")

    @property
    def led_pitch(self) -> float:
        return self.panel / CELLS


MAX_DIMENSION = 2000
ZERO_ALLOWED_NAMES = ("slope", "kerf", "oled_offset")
WALL_NAMES = ("wall", "bezel", "floor", "hood_wall", "cell_wall", "sector_wall", "carrier")
OLED_GLASS_REASON = "the glass holds the pixels and lies on the board"

OLEDS: dict[str, dict[str, float]] = {
    "2.42": {},
    "0.96": {
        "oled_width": 21.74,
        "oled_height": 10.86,
        "oled_board_width": 27.5,
        "oled_board_height": 27.8,
        "oled_glass_width": 26.7,
        "oled_glass_height": 19.3,
        "oled_offset": 2.0,
        "oled_thickness": 2.8,
    },
    "1.3": {
        "oled_width": 29.42,
        "oled_height": 14.7,
        "oled_board_width": 35.4,
        "oled_board_height": 33.5,
        "oled_glass_width": 34.5,
        "oled_glass_height": 23.0,
        "oled_offset": 2.0,
        "oled_thickness": 2.8,
    },
}


def parse_settings(settings: Iterable[str]) -> Dimensions:
    """Return the default dimensions with `settings` applied, such as `panel=170` and `oled=1.3`."""
    names = [field.name for field in fields(Dimensions)]
    module: dict[str, Any] = OLEDS["2.42"]
    changes: dict[str, Any] = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise DimensionError(f"{setting!r} is not NAME=VALUE, such as panel=170")
        if name == "oled":
            if value not in OLEDS:
                raise DimensionError(f"oled is {value!r} but must be {' or '.join(sorted(OLEDS))}")
            module = OLEDS[value]
        elif name == "language":
            changes[name] = value
        elif name not in names:
            hint = "".join(f" (try {match})" for match in get_close_matches(name, names, n=1))
            raise DimensionError(f"unknown dimension {name!r}{hint}")
        else:
            try:
                changes[name] = float(value)
            except ValueError:
                raise DimensionError(f"{name} is {value!r}, which is not a number") from None
    return Dimensions(**(module | changes))
