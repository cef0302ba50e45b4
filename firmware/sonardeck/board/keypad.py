"""Keys that each connect one GPIO to ground."""

from machine import Pin, mem32

from sonardeck.keys import EXPLAIN, MENU, NO_KEY, REPEAT, WEST
from sonardeck.ticks import get_elapsed_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from sonardeck.devices import Clock

GPIO_IN = 0xD0000004  # every pin's level in one word, at this address on both chips
DEBOUNCE_MS = 15
REPEAT_DELAY_MS = 350
REPEAT_INTERVAL_MS = 110
EXPLAIN_AFTER_MS = 500


class Keypad:
    """A press is reported at its first edge. A release is debounced for DEBOUNCE_MS.

    Only MENU is deferred: it is reported at its release, or as EXPLAIN once it has been held. If it
    was down at boot it is reported at once, so that any key held at boot is detected.
    """

    def __init__(self, gpios: "Sequence[int]", clock: "Clock") -> None:
        for gpio in gpios:
            Pin(gpio, Pin.IN, Pin.PULL_UP)
        self._bits = self._assign_key_bits(gpios)
        self._pin_mask = sum(self._bits)
        self._clock = clock
        self._pressed_bits = 0  # GPIO bits of the keys whose press has been reported
        self._releasing_bits = 0  # those of them that were open at the last read
        self._opened_ms = [0] * len(self._bits)
        self._repeating = NO_KEY
        self._reported_ms = 0
        self._repeat_wait_ms = 0
        self._menu_ms: int | None = None  # when MENU went down, until that is reported
        self._held_at_boot = self.read_closed_bits()

    def _assign_key_bits(self, gpios: "Sequence[int]") -> list[int]:
        """Return each key's bit in the result of `read_closed_bits`, by key code."""
        return [1 << gpio for gpio in gpios]

    def read_closed_bits(self) -> int:
        """Return the GPIO bits of the keys that are down now."""
        levels: int = mem32[GPIO_IN]
        return ~levels & self._pin_mask

    def read(self) -> int:
        closed = self.read_closed_bits()
        if not closed | self._pressed_bits:
            return NO_KEY
        now_ms = self._clock.now_ms()
        self._releasing_bits &= ~closed
        if self._pressed_bits & ~closed:
            self._debounce_release(self._pressed_bits & ~closed, now_ms)
        if self._menu_ms is not None:
            held = (
                closed & self._bits[MENU]
                and get_elapsed_ms(self._menu_ms, now_ms) >= EXPLAIN_AFTER_MS
            )
            if held or not self._pressed_bits & self._bits[MENU]:
                self._menu_ms = None
                return EXPLAIN if held else MENU
        if closed & ~self._pressed_bits:
            return self._handle_press(closed & ~self._pressed_bits, now_ms)
        key = self._repeating
        if key == NO_KEY or not closed & self._bits[key]:
            return NO_KEY
        if get_elapsed_ms(self._reported_ms, now_ms) < self._repeat_wait_ms:
            return NO_KEY
        self._reported_ms = now_ms
        self._repeat_wait_ms = REPEAT_INTERVAL_MS
        return key + REPEAT

    def _handle_press(self, new_bits: int, now_ms: int) -> int:
        key = len(self._bits) - 1  # of keys that close together, STOP goes first
        while not new_bits & self._bits[key]:
            key -= 1
        self._pressed_bits |= self._bits[key]
        self._repeating = key if key <= WEST else NO_KEY
        self._reported_ms = now_ms
        self._repeat_wait_ms = REPEAT_DELAY_MS
        is_deferred = key == MENU and not self._held_at_boot
        self._held_at_boot = 0
        if is_deferred:
            self._menu_ms = now_ms
        return NO_KEY if is_deferred else key

    def _debounce_release(self, opened_bits: int, now_ms: int) -> None:
        for key in range(len(self._bits)):
            bit = self._bits[key] & opened_bits
            if not bit:
                continue
            if not self._releasing_bits & bit:
                self._releasing_bits |= bit
                self._opened_ms[key] = now_ms
            elif get_elapsed_ms(self._opened_ms[key], now_ms) >= DEBOUNCE_MS:
                self._pressed_bits &= ~bit
