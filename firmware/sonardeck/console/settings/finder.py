"""Finds a panel's wiring and colour order, by lighting LEDs and asking what can be seen."""

from ... import keys
from ...i18n import Text, msg
from ...wiring import (
    BY_COLUMNS,
    COLOUR_ORDERS,
    FROM_BOTTOM,
    FROM_RIGHT,
    LAYOUT_COUNT,
    SIDE,
    STRAIGHT,
    TILE_SIDE,
)
from ..state import ConsoleState
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import Item, Row
from ..ui.hints import offer_select
from ..ui.page import ListPage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line
    from .page import SettingsPage

# The first three are asked only of a tiled panel. The last tile is in the quadrant that remains.
_FIRST_TILE, _SECOND_TILE, _THIRD_TILE, _EDGE, _END, _SNAKE, _FIRST_BYTE, _SECOND_BYTE = range(8)
_QUESTIONS = (
    msg("Which tile is lit?"),
    msg("Which is lit now?"),
    msg("And which now?"),
    msg("Which edge is lit?"),
    msg("Which end blinks?"),
    msg("Where are the 2 dots?"),
    msg("What colour is it?"),
    msg("And now?"),
)

# Each answer's id, its label, and what it adds to the wiring.
_EDGES = (
    ("top", msg("Top"), 0),
    ("bottom", msg("Bottom"), FROM_BOTTOM),
    ("left", msg("Left"), BY_COLUMNS),
    ("right", msg("Right"), BY_COLUMNS + FROM_RIGHT),
)
_TILES = ("tiles", msg("I have four tiles"), LAYOUT_COUNT)
_QUADRANTS = (
    ("top_left", msg("Top left"), 0),
    ("top_right", msg("Top right"), 0),
    ("bottom_left", msg("Bottom left"), 0),
    ("bottom_right", msg("Bottom right"), 0),
)
_RANK_WEIGHTS = (6, 2, 1)  # of each tile's index among the remaining quadrants
_TILE_ROWS = TILE_SIDE * TILE_SIDE // SIDE  # of the canvas, that one tile's LEDs take
_ROW_ENDS = (("left", msg("Left"), 0), ("right", msg("Right"), FROM_RIGHT))
_COLUMN_ENDS = (("top", msg("Top"), 0), ("bottom", msg("Bottom"), FROM_BOTTOM))
_DOTS = (("far_apart", msg("Far apart"), 0), ("side_by_side", msg("Side by side"), STRAIGHT))
_COLOURS = (("red", msg("Red"), 0), ("green", msg("Green"), 0), ("blue", msg("Blue"), 0))


class PanelFinder(ListPage):
    screen_id = "panel_finder"
    explanation = msg(
        "Panels are wired in many ways. A few questions find out how this one is. "
        "If it is made of four 8x8 tiles, say so first. The edges are then those of the lit tile.\n"
        "Look at the lights, pick what you see with N and S, and press OK. BACK changes nothing."
    )

    def __init__(self, state: ConsoleState, parent: "SettingsPage") -> None:
        super().__init__(state)
        self._parent = parent
        self._question = _EDGE
        self._wiring = 0
        self._order = ""
        self._quadrants = list(_QUADRANTS)  # those that no tile has yet
        # Now pixel n is the chain's LED n, and red, green and blue are its three bytes in turn.
        brightness = state.settings.values["brightness"]
        state.settings.panel.configure(brightness, STRAIGHT, COLOUR_ORDERS.index("RGB"))

    @property
    def _is_tiled(self) -> bool:
        return self._wiring >= LAYOUT_COUNT

    def get_title(self) -> Text:
        if self._is_tiled and self._question == _EDGE:
            return msg("Which edge is white?")
        return _QUESTIONS[self._question]

    def get_rows(self) -> list[Row]:
        return [
            Row(answer_id, label, self._record_answer)
            for answer_id, label, _ in self._list_answers()
        ]

    def get_prompt(self, row: Row) -> "list[Line]":
        offset = 1 if self._is_tiled else -_EDGE  # a tiled panel's edge is asked about twice
        number, total = self._question + 1 + offset, len(_QUESTIONS) + offset
        text = msg("OK: {number} of {total}", number=number, total=total)
        cancel = Item("cancel", msg("BACK: cancel"), keys.BACK)
        return [(offer_select(), Item("confirm", text, keys.OK)), cancel]

    def handle_key(self, key: int) -> bool:
        if key in (keys.EAST, keys.WEST):
            return True  # only OK answers
        return super().handle_key(keys.BACK if key == keys.MENU else key)

    def draw(self, canvas: Canvas) -> None:
        canvas.add_legend(
            (
                (palette.WHITE, msg("the LEDs that are asked about")),
                (palette.BLINKING | palette.WHITE, msg("the first LED")),
            )
        )
        side = TILE_SIDE if self._is_tiled else SIDE
        if self._is_tiled and _EDGE <= self._question <= _SNAKE:
            canvas.explain_colour(palette.DIM, msg("the rest of the first tile"))
            canvas.draw_box(1, 0, SIDE - 1, 1, palette.DIM)
            canvas.draw_box(0, 1, SIDE, _TILE_ROWS - 1, palette.DIM)
        if self._question < _EDGE:
            canvas.draw_box(0, _TILE_ROWS * self._question, SIDE, _TILE_ROWS, palette.WHITE)
        elif self._question <= _END:
            canvas.draw_box(1, 0, side - 1, 1, palette.WHITE)
            canvas.draw_blinking_dot(0, palette.WHITE)
        elif self._question == _SNAKE:
            canvas.dots([0, side], palette.WHITE)
        else:
            canvas.explain_colour(
                (palette.PURE_RED, palette.PURE_GREEN),
                msg("the colour to name, whatever it looks like"),
            )
            canvas.draw_box(0, 6, SIDE, 4, palette.PRIMARIES[len(self._order)])

    def _list_answers(self) -> "tuple[tuple[str, Text, int], ...]":
        if self._question >= _FIRST_BYTE:
            return tuple(answer for answer in _COLOURS if answer[0][0].upper() not in self._order)
        if self._question < _EDGE:
            return tuple(self._quadrants)
        edges = _EDGES if self._is_tiled else _EDGES + (_TILES,)
        ends = _COLUMN_ENDS if self._wiring & BY_COLUMNS else _ROW_ENDS
        return {_EDGE: edges, _END: ends, _SNAKE: _DOTS}[self._question]

    def _record_answer(self, _direction: int) -> None:
        answer_id, _, wiring = self._list_answers()[self.selected_index]
        self._wiring += wiring
        if self._question < _EDGE:
            self._wiring += LAYOUT_COUNT * _RANK_WEIGHTS[self._question] * self.selected_index
            del self._quadrants[self.selected_index]
        if self._question >= _FIRST_BYTE:
            self._order += answer_id[0].upper()
        if self._question == _SECOND_BYTE:
            values = self.state.settings.values
            values["wiring"] = self._wiring
            values["order"] = [order[:2] for order in COLOUR_ORDERS].index(self._order)
            self.close()
        self._question = _FIRST_TILE if answer_id == _TILES[0] else self._question + 1
        self.selected_index = 0

    def close(self) -> None:
        self._parent.save_settings()
        self.state.navigation.menu = self._parent
