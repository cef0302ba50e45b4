"""Shows what follows from an order, one event at a time, with dice that are seen to roll."""

from ... import keys
from ...i18n import msg
from ...ticks import get_elapsed_ms
from ...uboat.boat import Boat
from ...uboat.events import Event, Roll
from ...uboat.narration import describe_event, describe_roll
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import Item, ScreenContent
from . import sea
from .pictures import DIE_SIZE, FREIGHTER, draw_close_up, draw_die
from .sea_page import SeaPage
from .tunes import get_die_tone, get_event_tune

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..ui.content import Line
    from .solitaire import Solitaire

FRAME_MS = 100
_TUMBLE_FRAMES = 8
_ROLL_FRAMES = _TUMBLE_FRAMES + 4
_READING_FRAMES = 14
_ROUTINE_FRAMES = 6  # for what happens nearly every turn
_PLANE_ROW = 3
_CLOSE_UPS = ("ship", "giant", "sunk", "crippled")
_CLOSE_UP_LEGEND = (
    ((palette.ORANGE, palette.WHITE, palette.DIM), msg("the ship, close up")),
    ((palette.SEA, palette.DARK_BLUE), msg("the sea and its surface")),
)


class Playback(SeaPage):
    screen_id = "uboat_playback"
    explanation = msg(
        "The dice decide what comes of your order. The screen says what each roll must show.\n"
        "It goes on by itself, and OK hurries it."
    )

    def __init__(
        self, game: "Solitaire", boat: Boat, first_event: Event, remaining_events: "Iterator[Event]"
    ) -> None:
        super().__init__(game, boat)
        self._remaining_events = remaining_events
        self._roll: Roll | None = None  # the die on show, which stays for its outcome
        self._frame = self._frame_shown_ms = 0
        self._show_event(first_event)

    def accepts_repeated_key(self, key: int) -> bool:
        return key == keys.OK

    def handle_key(self, key: int) -> bool:
        if key == keys.OK:
            self._show_next_event()
        return True

    def advance_animation(self) -> bool:
        if get_elapsed_ms(self._frame_shown_ms, self.state.now_ms) < FRAME_MS:
            return False
        self._frame_shown_ms = self.state.now_ms
        self._frame += 1
        if self._frame >= self._frame_count:
            self._show_next_event()
        elif self._is_tumbling:
            self.state.sound.play(get_die_tone(self._frame))
        return True

    def draw(self, canvas: Canvas) -> None:
        kind, frame, boat, roll = self._event.kind, self._frame, self.boat, self._roll
        if kind in _CLOSE_UPS:
            canvas.add_legend(_CLOSE_UP_LEGEND)
            is_burning = kind in ("sunk", "crippled") and frame < 6 and not self._flash_index % 2
            colour = palette.WHITE if is_burning else palette.ORANGE
            draw_close_up(canvas, FREIGHTER, colour, max(0, frame - 4) if kind == "sunk" else 0)
            return
        super().draw(canvas)
        canvas.add_legend(
            (
                (palette.PIN, msg("a torpedo, an attack or a hit")),
                (palette.YELLOW, msg("the die")),
            )
        )
        if roll:
            self._draw_die(canvas, roll)
        if kind in ("damaged", "holed", "wrecked", "imploded") and not self._flash_index % 2:
            sea.draw_boat(canvas, boat, palette.PIN)
        elif kind == "spot":
            sea.draw_plane(canvas, boat, max(0, _TUMBLE_FRAMES - frame))
        elif self._is_tumbling:
            self._draw_missile(canvas)

    def describe_screen(self) -> ScreenContent:
        body: list[Line] = [Item("event", "")]
        if self._roll:
            face = self._get_face(self._roll)
            die = (
                msg("Rolling... {face}", face=face)
                if self._is_tumbling
                else msg("Die: {face}", face=face)
            )
            body = [Item("event", text) for text in describe_roll(self._roll)]
            body.append(Item("rolling" if self._is_tumbling else "event", die))
        if self._event is not self._roll:
            body.append(Item("event", describe_event(self._event)))
        return self.describe_at_sea(body, Item("skip", msg("OK: faster"), keys.OK))

    @property
    def _flash_index(self) -> int:
        """What flashes changes only every second frame, to stay below three flashes a second."""
        return self._frame // 2

    @property
    def _is_tumbling(self) -> bool:
        return self._event is self._roll and self._frame < _TUMBLE_FRAMES

    def _show_event(self, event: Event) -> None:
        if isinstance(event, Roll):
            self._roll, self._frame_count = event, _ROLL_FRAMES
        else:
            self._frame_count = _ROUTINE_FRAMES if event.kind == "battery" else _READING_FRAMES
        self._event, self._frame, self._frame_shown_ms = event, 0, self.state.now_ms
        self.state.sound.play(get_event_tune(event))

    def _show_next_event(self) -> None:
        if self._event is not self._roll:
            self._roll = None
        for event in self._remaining_events:
            self._show_event(event)
            return
        self.state.tap_guard.ignore_further_taps(keys.OK, self.state.now_ms)
        self.game.await_order()

    def _get_face(self, roll: Roll) -> int:
        """The faces that a tumbling die shows do not give away its result."""
        return 1 + self._flash_index * 11 % roll.sides if self._is_tumbling else roll.number

    def _draw_die(self, canvas: Canvas, roll: Roll) -> None:
        left = sea.SIZE - DIE_SIZE if self.boat.column <= 3 else 0
        top = sea.WATERLINE + 1 - (self._flash_index % 2 if self._is_tumbling else 0)
        draw_die(canvas, left, top, self._get_face(roll), roll.sides, palette.YELLOW)
        if roll.column:
            sea.draw_sight(canvas, roll.column)

    def _draw_missile(self, canvas: Canvas) -> None:
        """Whatever is on its way while the die tumbles."""
        boat, event = self.boat, self._event
        left = sea.get_left_x(boat.column)
        hull = left, sea.BOAT_ROWS[boat.depth] + 1
        if event.kind == "torpedo":
            start, end = hull, (sea.get_left_x(event.column), sea.WATERLINE - 1)
        elif event.kind == "strafe":
            start, end = (left, _PLANE_ROW), hull
        elif event.kind in ("attack", "search"):
            start, end = (sea.get_mast_x(boat), sea.WATERLINE), hull
        else:
            return
        column, row = [a + (b - a) * self._frame // _TUMBLE_FRAMES for a, b in zip(start, end)]
        if event.kind == "search":
            canvas.draw_blinking_dot(row * sea.SIZE + column, palette.GREEN)
        else:
            canvas.draw_dot(row * sea.SIZE + column, palette.PIN)
