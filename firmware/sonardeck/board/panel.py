"""The WS2812 panel, fed by PIO and DMA.

MicroPython's own `neopixel` turns interrupts off for a whole frame, and the link would lose
some 300 bytes each time.
"""

import rp2
from machine import ADC, Pin

from sonardeck.board.leds import MAX_CURRENT_MA, Encoder
from sonardeck.board.pins import PANEL_DATA, PANEL_POWER
from sonardeck.ticks import get_elapsed_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rp2.asm_pio import mov, out, pins, set, x

    from sonardeck.devices import Clock

STATE_MACHINE_ID = 0  # in PIO block 0, so this is also the number of its DMA request
PIO_HERTZ = 16 * 800_000  # 16 cycles to a bit
FRAME_MS = 9  # 7.68 ms of data and a 0.28 ms latch, timed by a clock that may be 1 ms behind
# 3.5 V, the LEDs' minimum, halved, plus 0.09 V from an 80 kohm pull-up, as a fraction of 3.3 V.
POWERED_LEVEL = 36_560


@rp2.asm_pio(
    out_init=rp2.PIO.OUT_LOW,
    set_init=rp2.PIO.OUT_LOW,
    out_shiftdir=rp2.PIO.SHIFT_LEFT,
    autopull=True,
    pull_thresh=8,
)
def _emit_pulses() -> None:
    # A 0 is high for 312 ns and a 1 for 781 ns, which suits both old and new LEDs.
    out(x, 1)  # waits here between frames, with the line low
    set(pins, 1)[3]
    mov(pins, x)[5]
    set(pins, 0)[4]


class Panel:
    def __init__(self, clock: "Clock", supply_ma: int = MAX_CURRENT_MA) -> None:
        self._clock = clock
        self._supply = ADC(Pin(PANEL_POWER))
        # With no divider fitted, the pull-up reads as a powered panel. ADC() has turned it off.
        Pin(PANEL_POWER, Pin.IN, Pin.PULL_UP)
        self._encoder = Encoder(supply_ma)
        self.configure = self._encoder.configure
        data_pin = Pin(PANEL_DATA)
        state_machine = rp2.StateMachine(
            STATE_MACHINE_ID, _emit_pulses, freq=PIO_HERTZ, out_base=data_pin, set_base=data_pin
        )
        state_machine.active(1)
        self._dma = rp2.DMA()
        control_word = self._dma.pack_ctrl(size=0, inc_write=False, treq_sel=STATE_MACHINE_ID)
        self._dma.config(write=state_machine, count=len(self._encoder.frame), ctrl=control_word)
        # A panel that kept its power through a reset still shows the old picture.
        self._start_transfer()

    def is_powered(self) -> bool:
        return self._supply.read_u16() >= POWERED_LEVEL

    def show(self, pixels: bytearray, palette: bytes) -> bool:
        if get_elapsed_ms(self._started_ms, self._clock.now_ms()) < FRAME_MS:
            return False
        self._encoder.encode_frame(pixels, palette)
        self._start_transfer()
        return True

    def _start_transfer(self) -> None:
        # The channel reloads its count by itself, but not its address.
        self._dma.config(read=self._encoder.frame, trigger=True)
        self._started_ms = self._clock.now_ms()
