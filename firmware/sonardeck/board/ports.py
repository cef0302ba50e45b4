"""The link's UARTs: a console's one, and the hub's two with their multiplexers. Also its USB."""

import select
import sys

from machine import UART, Pin

from sonardeck.board import pins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sonardeck.board.usb import UsbPort
    from sonardeck.devices import Clock

RX_BYTES = 2048  # 44 ms of continuous data at 460800 baud, which outlasts a garbage collection
TX_BYTES = 1024


class Port:
    def __init__(self, uart_id: int, tx: int, rx: int, baud: int) -> None:
        # Pads reset with a pull-down, which would hold an unplugged line in break.
        rx_pin = Pin(rx, Pin.IN, Pin.PULL_UP)
        self._uart = UART(uart_id, baud, tx=Pin(tx), rx=rx_pin, rxbuf=RX_BYTES, txbuf=TX_BYTES)
        self._tx_free_bytes = TX_BYTES

    def read(self, buffer: bytearray) -> int:
        # UART.readinto waits a millisecond or more for any byte that has not yet arrived.
        available = self._uart.any()
        if not available:
            return 0
        return self._uart.readinto(buffer, min(available, len(buffer))) or 0

    def write(self, buffer: bytearray, start: int, end: int) -> int:
        # UART.write waits when its buffer is full, and reports only whether it is empty.
        if self._uart.txdone():
            self._tx_free_bytes = TX_BYTES
        count = min(end - start, self._tx_free_bytes)
        # Every MicroPython stream takes an offset and a length, which avoids a slice.
        sent: int = self._uart.write(buffer, start, count) or 0  # type: ignore[call-arg]
        self._tx_free_bytes -= sent
        return sent


class HubPort(Port):
    def __init__(self, team: int, baud: int) -> None:
        super().__init__(team, pins.HUB_TX[team], pins.HUB_RX[team], baud)
        self._low, self._high = (Pin(gpio, Pin.OUT, value=0) for gpio in pins.HUB_SELECT[team])

    def select(self, socket: int) -> None:
        self._low.value(socket & 1)
        self._high.value(socket >> 1)


class UsbMonitor:
    """Imports the USB driver only once input has arrived, to save heap."""

    def __init__(self, clock: "Clock") -> None:
        self._clock = clock
        self._input = select.poll()
        self._input.register(sys.stdin, select.POLLIN)
        self._port: UsbPort | None = None

    def poll_computer(self, reads_frames: bool) -> "UsbPort | None":
        """Return the port while a computer greets this board.
        Discard input unless `reads_frames`.
        """
        if not self._port:
            for _ in self._input.ipoll(0):
                from sonardeck.board.usb import UsbPort

                self._port = UsbPort(self._clock)
            if not self._port:
                return None
        if not reads_frames:
            self._port.discard_input()
        return self._port if self._port.is_computer_connected() else None
