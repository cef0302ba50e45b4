"""A 128x64 OLED on I2C, with an SSD1309, an SSD1306 or an SH1106 controller."""

from machine import I2C, Pin

from sonardeck.board import pins

PAGES, COLUMNS = 8, 128
ADDRESSES = (0x3C, 0x3D)  # a solder jumper on the module picks one
TIMEOUT_US = 10_000  # a page takes 3 ms; MicroPython would wait 50 ms on a stuck bus

# By the setting: SSD1306, SH1106, SSD1309.
FIRST_COLUMNS = (0, 2, 0)  # the SH1106 centres the glass in 132 columns
# Clock, precharge, deselect level and contrast. An SSD1309 module has a 12 V converter of its
# own, so it needs less drive than those with a charge pump.
_CHARGE_PUMP_DRIVE = b"\xd5\x80\xd9\xf1\xdb\x30\x81\xcf"
DRIVE_COMMANDS = (_CHARGE_PUMP_DRIVE, _CHARGE_PUMP_DRIVE, b"\xd5\xa0\xd9\xd3\xdb\x20\x81\x8f")

# All controllers get these commands, so that a wrong setting shifts or dims the picture and never
# blanks the screen that is needed to correct it. One that lacks a command ignores it, and reads
# its argument as a column address, which each page then sets again.
INIT_COMMANDS = (
    b"\x00"  # commands follow
    b"\xa8\x3f\xd3\x00\x40"  # 64 rows, no offset, start at line 0
    b"\xa1\xc8\xda\x12"  # the pin header is at the top; rows are wired alternately
    b"\xa4\xa6"  # show the memory, not inverted
    b"\x8d\x14\x20\x02"  # charge pump on, page addressing
    b"\xaf"  # display on
)
NO_OPERATION = b"\x00\xe3"
# One transfer carries three commands (page, low and high column) and then the page's data.
HEADER = b"\x80\xb0\x80\x00\x80\x10\x40"
PAGE_OFFSET, COLUMN_OFFSET = 1, 3
ALL_PAGES = (1 << PAGES) - 1


class Oled:
    """Buffers the frame, so that it can be resent to a module that was missing or disconnected."""

    def __init__(self) -> None:
        sda, scl = Pin(pins.OLED_SDA), Pin(pins.OLED_SCL)
        self._bus = I2C(0, sda=sda, scl=scl, freq=400_000, timeout=TIMEOUT_US)
        self._transfers = [bytearray(HEADER) + bytes(COLUMNS) for _ in range(PAGES)]
        for page, transfer in enumerate(self._transfers):
            transfer[PAGE_OFFSET] |= page
        self._init_commands = INIT_COMMANDS + _CHARGE_PUMP_DRIVE
        self._address = 0  # while no module acknowledges
        self._stale_pages = ALL_PAGES
        self.probe_module()

    def configure(self, controller: int) -> None:
        if not self._init_commands.endswith(DRIVE_COMMANDS[controller]):
            self._init_commands = INIT_COMMANDS + DRIVE_COMMANDS[controller]
            if self._address:
                self._try_write(self._address, self._init_commands)
        for transfer in self._transfers:
            if transfer[COLUMN_OFFSET] != FIRST_COLUMNS[controller]:
                transfer[COLUMN_OFFSET] = FIRST_COLUMNS[controller]
                self._stale_pages = ALL_PAGES

    def show_page(self, page: int, columns: bytearray) -> None:
        self._transfers[page][len(HEADER) :] = columns
        self._send_page(page)

    def probe_module(self) -> None:
        """Check that the module still acknowledges. If none does, try to initialize one."""
        if self._address:
            self._try_write(self._address, NO_OPERATION)
        for address in ADDRESSES:
            if not self._address and self._try_write(address, self._init_commands):
                self._stale_pages = ALL_PAGES

    def send_stale_page(self) -> None:
        """Send one of the pages that the module has missed."""
        if self._stale_pages and self._address:
            page = 0
            while not self._stale_pages >> page & 1:
                page += 1
            self._send_page(page)

    def _send_page(self, page: int) -> None:
        if self._address and self._try_write(self._address, self._transfers[page]):
            self._stale_pages &= ~(1 << page)

    def _try_write(self, address: int, data: "bytes | bytearray") -> bool:
        try:
            acknowledged = self._bus.writeto(address, data) == len(data)
        except OSError:
            acknowledged = False
        self._address = address if acknowledged else 0
        return acknowledged
