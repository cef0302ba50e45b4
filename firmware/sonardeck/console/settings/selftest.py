"""Tries every key, the buzzer, the link and the panel's supply."""

from ... import keys
from ...i18n import msg
from ...ticks import get_elapsed_ms
from ..state import ConsoleState
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import BLANK, Item, ScreenContent
from ..ui.hints import get_key_name
from ..ui.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line

_LOWEST_HERTZ, _HERTZ_PER_KEY = 600, 120
_COUNTERS_MS = 500


class SelfTest(Page):
    screen_id = "self_test"
    explanation = msg(
        "Each light is a key. It blinks yellow until you press that key, which should beep.\n"
        "Bad frames that keep rising point to a poor cable. BACK twice closes the test."
    )

    def __init__(self, state: ConsoleState) -> None:
        super().__init__(state)
        self._untried_keys = list(range(len(keys.LEGENDS)))
        self._last_key = keys.NO_KEY
        self._shown_ms = state.now_ms

    def accepts_repeated_key(self, key: int) -> bool:
        return True

    def handle_key(self, key: int) -> bool:
        if key == self._last_key == keys.BACK:
            self.state.navigation.menu = None
        elif key < keys.REPEAT:
            self._last_key = key
            self._untried_keys = [other for other in self._untried_keys if other != key]
            self.state.sound.play((_LOWEST_HERTZ + _HERTZ_PER_KEY * key, 80))
        return True

    def advance_animation(self) -> bool:
        if get_elapsed_ms(self._shown_ms, self.state.now_ms) < _COUNTERS_MS:
            return False
        self._shown_ms = self.state.now_ms
        return True

    def draw(self, canvas: Canvas) -> None:
        """Draw the key plate."""
        canvas.add_legend(
            (
                (palette.BLINKING | palette.YELLOW, msg("a key to try")),
                (palette.WHITE, msg("the last key")),
                (palette.GREEN, msg("it works")),
            )
        )
        for row, line in enumerate(keys.PLATE):
            for column, legend in enumerate(line.split()):
                if legend in keys.LEGENDS:
                    key, pixel = keys.LEGENDS.index(legend), (5 + 2 * row) * 16 + 2 * column
                    if key in self._untried_keys:
                        canvas.draw_blinking_dot(pixel, palette.YELLOW)
                    else:
                        canvas.draw_dot(
                            pixel, palette.WHITE if key == self._last_key else palette.GREEN
                        )

    def describe_screen(self) -> ScreenContent:
        link, framer, total = self.state.link, self.state.framer, len(keys.LEGENDS)
        assert framer
        task, last_key = msg("Every key works"), BLANK
        if self._untried_keys:
            task = msg("Press {key}", key=get_key_name(self._untried_keys[0]))
        if self._last_key != keys.NO_KEY:
            last_key = Item("last_key", msg("{key} beeped", key=get_key_name(self._last_key)))
        power = msg("yes") if self.state.settings.panel.is_powered() else msg("NO")
        socket = msg("socket {number}", number=link.socket + 1) if link.snapshot else msg("NO HUB")
        body: list[Line] = [Item("task", task), last_key]
        for item_id, label, value in (
            ("power", msg("Panel 5 V"), power),
            ("link", msg("Link"), socket),
            ("good_frames", msg("Good frames"), str(framer.good_frames)),
            ("bad_frames", msg("Bad frames"), str(framer.bad_frames)),
        ):
            body.append((Item("label", label), Item(item_id, value)))
        badge = msg("{tried}/{total} keys", tried=total - len(self._untried_keys), total=total)
        close = Item("close", msg("BACK twice: close"), keys.BACK)
        return ScreenContent(self.screen_id, msg("SELF-TEST"), body, [close], badge)
