"""A console's loop."""

from .. import keys
from ..i18n import msg
from ..link.responder import Responder
from ..loading import import_temporarily, load, unload, unload_if_loaded
from ..seeded_random import SeededRandom
from ..table.snapshot import GAME
from ..ticks import get_elapsed_ms
from .settings import Settings
from .state import ConsoleState
from .ui.canvas import PIXELS, Canvas
from .ui.content import ScreenContent
from .ui.layout import Layout
from .ui.oled import Oled
from .ui.page import Page, load_page
from .ui.palette import RED, WHITE
from .ui.sound import STOP, Sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..devices import Buzzer, Clock, Keys, Panel, Port, Screen, Store
    from ..i18n import Catalogue
    from .explain import Explanation
    from .legend import Light

BLINK_PERIOD_MS = 512  # a power of two, so that the clock's wrap does not show
BLINK_LIT_MS = 336  # A key restarts this phase, and must not cause over three flashes a second.
_STOP_FLASH = bytearray([RED] * PIXELS)  # shown in place of the page with each note of Stop!
_KEY_QUEUE_LENGTH = 8
_KEY_HISTORY_BYTES = 96
_KEY_LIGHT = 15  # the top right corner
_SNAPSHOTS_PER_COLLECTION = 10  # each leaves 8 KB of garbage, and the heap must not fill first
_STEP_BUDGET_MS = 2  # a step that has taken this long leaves the text's layout to a later one

# Modules that short-lived pages share. They are unloaded after each change of page.
ON_DEMAND = (
    "console.dialogs", "console.explain", "console.harm", "console.legend", "console.lobby",
    "console.radio_aid", "console.scenario", "console.training", "console.settings.finder",
    "console.settings.pattern", "console.ui.pagination", "crew.heard",
)  # fmt: skip

# A Pico's heap does not hold these beside U-Boat Solitaire. The link stays, so that a hub still
# hears the console. Game, Malformed and parse_order would keep their modules alive.
_CAPTAIN_SONAR_MODULES = (
    "hub", "crew", "scenarios", "rules.system", "console.ui.display",
    "link.poller", "rules.game", "rules.legality", "rules.notation",
    "rules.Game", "rules.Malformed", "rules.parse_order",
    "console.router", "console.stations", "console.ui.drawing", "console.ui.question",
)  # fmt: skip


class Console:
    def __init__(
        self,
        panel: "Panel",
        screen: "Screen",
        keypad: "Keys",
        buzzer: "Buzzer",
        port: "Port",
        clock: "Clock",
        token: int,
        board: int,
        store: "Store",
    ) -> None:
        """`token` is 24 random bits, new at each boot. The 24 bits of `board` never change."""
        self._panel = panel
        self._keypad = keypad
        self._clock = clock
        self.canvas = Canvas()
        self.oled = Oled(screen)
        self.screen_observer: Callable[[ScreenContent], None] | None = None  # told of each screen
        settings = Settings(store, panel, screen, buzzer)
        self.link = Responder(port, token, board)
        layout = Layout(import_temporarily("i18n.installed").CATALOGUE)
        self.state = ConsoleState(self.link, Sound(buzzer), SeededRandom(token), settings, layout)
        self.state.framer = self.link.framer
        self.state.navigation.open_uboat = self.open_uboat
        # The router is not imported at the top, so that `unload_captain_sonar` can free it.
        self._choose_page: Callable[[], Page] = (
            load("console.router").Router(self.state).choose_page
        )
        self.page = Page(self.state)  # the one on show
        self._page_shown_ms = 0
        self._blink_began_ms = 0  # a key restarts the blinking, so that a cursor shows at once
        self._explanation: Explanation | None = None  # shown in place of the page's text
        self._content: ScreenContent | None = None  # described, and not yet laid out
        self._key_queue: list[tuple[int, bool]] = []  # each key, and whether it is a second tap
        self.key_history = bytearray(_KEY_HISTORY_BYTES)  # a ring; see crash_details.py
        self.key_count = 0
        self._shown_frame: bytearray | None = None  # the one that the panel has
        self._is_flash_suppressed = False  # a key has been pressed during this note of Stop!
        self._hears_other_version = False
        self._is_panel_powered = True
        self._is_unload_due = False
        self._collected_batch = 0
        self.redraw()

    @property
    def is_busy(self) -> bool:
        """Whether a key, a command or a picture is still on its way."""
        has_input = len(self._key_queue) > 0 or len(self.link.command) > 0
        has_text = self._is_text_stale or self._content is not None or self.oled.is_busy
        return has_input or self._is_picture_stale or has_text

    @property
    def is_picture_pending(self) -> bool:
        """Whether a pause now would delay the panel's answer to a key."""
        return self._shown_frame is None or self._is_picture_stale or len(self.link.command) > 0

    @property
    def blink_ms(self) -> int:
        """The time since the start of the blink cycle."""
        return get_elapsed_ms(self._blink_began_ms, self.state.now_ms) % BLINK_PERIOD_MS

    @property
    def is_input_locked(self) -> bool:
        return get_elapsed_ms(self._page_shown_ms, self.state.now_ms) < self.page.input_lockout_ms

    def would_ignore_key(self, key: int) -> bool:
        """Return whether `key` would come too soon: after a new page, or after a tap of its own."""
        is_second_tap = self.state.tap_guard.is_second_tap(key, self.state.now_ms)
        return self.is_input_locked or (is_second_tap and not self.page.accepts_repeated_key(key))

    def get_lights(self) -> "list[Light]":
        """Return the meaning of each colour that is on the panel now."""
        from .legend import get_visible_lights

        return get_visible_lights(self.canvas)

    def is_time_to_collect(self) -> bool:
        """Return True once for every few snapshots, just when a whole team has shown one.

        Otherwise each console would collect at a moment of its own, in the middle of a snapshot.
        """
        batch = self.link.revision // _SNAPSHOTS_PER_COLLECTION
        if batch == self._collected_batch or self.is_picture_pending:
            return False
        self._collected_batch = batch
        return True

    def redraw(self) -> None:
        self._is_picture_stale = self._is_text_stale = True

    def set_catalogue(self, catalogue: "Catalogue | None") -> None:
        """Change the language. An open explanation is closed, as its text is already formatted."""
        if catalogue is not self.state.layout.catalogue:
            self.state.layout.catalogue, self._explanation = catalogue, None
            self.redraw()

    def open_uboat(self) -> None:
        load("console.uboat.solitaire").open_solitaire(self.state)

    def unload_captain_sonar(self, restart: "Callable[[], None]") -> None:
        """From now on only the menu is shown. When it closes, `restart` brings the rest back."""
        blank_page = self.page = Page(self.state)

        def choose_page() -> Page:
            if not self.state.navigation.menu:
                restart()
            return self.state.navigation.menu or blank_page

        self._choose_page = choose_page
        for name in _CAPTAIN_SONAR_MODULES + ON_DEMAND:
            unload(name)

    def step(self) -> None:
        """Do a short, bounded piece of work. Call it as often as possible."""
        state, link = self.state, self.link
        now_ms = self._clock.now_ms()
        if state.advance_time(now_ms):
            self.redraw()
        key = self._keypad.read()
        if key != keys.NO_KEY and len(self._key_queue) < _KEY_QUEUE_LENGTH:
            # A key may wait in the queue, so its timing is judged now.
            is_second_tap = state.tap_guard.is_second_tap(key, now_ms)
            self._key_queue.append((key, is_second_tap))
            if not is_second_tap:
                state.tap_guard.record_tap(key, now_ms)
        # Keys wait while a command does, so each acts on the page that the one before led to.
        if self._key_queue and not link.command:
            self._handle_key(*self._key_queue.pop(0))
            if link.command:  # the key's light stays on, and the hub's answer brings a picture
                self.canvas.draw_dot(_KEY_LIGHT, WHITE)
                self._shown_frame, self._is_picture_stale = None, False
        has_snapshot_changed = link.step(now_ms)
        if link.has_alarm and link.snapshot and not link.seat.needs_admission:
            state.sound.play(STOP)
        if has_snapshot_changed:
            state.handle_snapshot()
            if not link.snapshot:
                self._key_queue.clear()
        if has_snapshot_changed or link.framer.has_version_mismatch != self._hears_other_version:
            self._hears_other_version = link.framer.has_version_mismatch
            self.redraw()
        menu = state.navigation.menu
        if menu and not self._explanation and menu.advance_animation():
            self.redraw()
        state.sound.step(now_ms)
        # A command's answer brings a new picture, so only news is worth drawing before it.
        if has_snapshot_changed or self._shown_frame is None or not link.command:
            self.update_displays(True)

    def _update_page(self) -> Page:
        page = self._choose_page()
        if page is not self.page:
            self.page, self._page_shown_ms = page, self.state.now_ms
            self._explanation, self._is_unload_due = None, True
        return page

    def _handle_key(self, key: int, is_second_tap: bool) -> None:
        state, snapshot, page = self.state, self.link.snapshot, self._update_page()
        if is_second_tap:
            if not page.accepts_repeated_key(key):
                self._show_dropped_key()
                return
            state.tap_guard.record_tap(key, state.now_ms)
        state.notifications.dropped_key_ms = None
        if key >= keys.MENU or not self.is_input_locked:
            self._record_key(key)
        if keys.WEST < key < keys.REPEAT:
            self._show_key_light()
        state.notifications.error, self._blink_began_ms = "", state.now_ms
        self._is_flash_suppressed = state.sound.is_stop  # or the flash would hide what the key does
        self.redraw()
        if key >= keys.TOUCH:
            if not self._explanation:
                page.handle_tap(key - keys.TOUCH)
            return
        if self._explanation:
            if not self._explanation.handle_key(key):
                self._explanation = None
            if key != keys.STOP:
                return
        elif key != keys.EXPLAIN and not self.is_input_locked and page.handle_key(key):
            return
        if key == keys.EXPLAIN:
            self._open_explanation()
        elif key == keys.MENU:
            path = "console.dialogs.menu.Menu"
            state.navigation.menu = (
                None if state.navigation.menu else load_page(path, state, self._open_explanation)
            )
        elif key == keys.STOP and snapshot and snapshot.phase == GAME:
            state.commands.send_order("stop")
        elif self.is_input_locked and key < keys.REPEAT:
            self._show_dropped_key()

    def _show_dropped_key(self) -> None:
        self.state.notifications.dropped_key_ms = self.state.now_ms
        self._is_text_stale = True

    def _record_key(self, key: int) -> None:
        snapshot, offset = self.link.snapshot, 2 * self.key_count % _KEY_HISTORY_BYTES
        self.key_count += 1
        code = key & 0x1F
        if snapshot and snapshot.phase == GAME:
            code |= 0x80 | self.state.navigation.station << 5
            self.key_history[offset + 1] = snapshot.events_heard
        self.key_history[offset] = code

    def _show_key_light(self) -> None:
        """Light one LED before the work begins. A cursor's keys are quick, and need none."""
        self.canvas.draw_dot(_KEY_LIGHT, WHITE)
        self._panel.show(self.canvas.lit, self.state.settings.palette)

    def _open_explanation(self) -> None:
        from .explain import Explanation

        self._draw_page()  # the menu may just have closed, and the lights to explain are the page's
        self._explanation = Explanation(self.page, self.get_lights())
        self._is_unload_due = True

    def update_displays(self, between_polls: bool = False) -> None:
        """Update the panel, or else the OLED's text, or else one of its lines.

        The OLED is slow, so with `between_polls` it waits until it will delay no poll.
        """
        canvas, state = self.canvas, self.state
        if self._is_picture_stale:
            self._draw_page()
        if state.sound.has_stop:  # blinking would add to its flashes
            self._blink_began_ms = state.now_ms
        frame = canvas.unlit if self.blink_ms >= BLINK_LIT_MS else canvas.lit
        if not state.sound.is_stop:
            self._is_flash_suppressed = False
        elif not self._is_flash_suppressed:
            frame = _STOP_FLASH
        if frame is not self._shown_frame:  # if the panel is busy, other work would delay the frame
            if self._panel.show(frame, state.settings.palette):
                self._shown_frame = frame
                self._check_power()
        elif self._is_text_stale or self._content or self.oled.is_busy:
            if not between_polls or self.link.has_time(state.now_ms):
                self._update_oled()
        elif self._is_unload_due:
            self._is_unload_due = False
            unload_if_loaded(ON_DEMAND)

    def _update_oled(self) -> None:
        """Each of these takes a Pico several milliseconds, so it does only one in a step."""
        if self._is_text_stale and not self._content:
            self._describe_screen()
            if get_elapsed_ms(self.state.now_ms, self._clock.now_ms()) >= _STEP_BUDGET_MS:
                return
        if self._content:
            self._lay_out_content(self._content)
        else:
            self.oled.step()

    def _draw_page(self) -> None:
        self._is_picture_stale = False
        self.canvas.clear()
        self._update_page().draw(self.canvas)
        self._shown_frame = None

    def _check_power(self) -> None:
        is_powered = self._panel.is_powered()
        if self._is_panel_powered and not is_powered:
            self.state.notifications.show_error(
                msg("The panel has no 5 V. USB alone cannot light it")
            )
            self._is_text_stale = True
        self._is_panel_powered = is_powered

    def _describe_screen(self) -> None:
        self._is_text_stale = False
        page, state = self._update_page(), self.state
        content = self._content = (self._explanation or page).describe_screen()
        content.error, content.legends = state.notifications.error, self.canvas.legends
        content.has_dropped_key = state.notifications.dropped_key_ms is not None
        content.has_unsaved_file = len(state.file_saver.pending_writes) > 0

    def _lay_out_content(self, content: ScreenContent) -> None:
        self._content = None
        self.oled.set_lines(self.state.layout.lay_out_screen(content))
        if self.screen_observer:
            self.screen_observer(content)
