"""A model of an OLED controller in page addressing mode, fed with I2C transfers."""

COMMANDS_WITH_ARGUMENT = b"\xa8\xd3\xd5\xd9\xda\xdb"
CONTRAST = 0x81
CHARGE_PUMP, ADDRESSING = 0x8D, 0x20  # an SH1106 knows neither, and an SSD1309 only the second


class OledController:
    """An SSD1306, unless sh1106 or ssd1309 is set."""

    def __init__(self, sh1106: bool = False, ssd1309: bool = False) -> None:
        self._sh1106 = sh1106
        self._needs_pump = not (sh1106 or ssd1309)
        self.contrast = 0x7F
        self._memory = [bytearray(b"\x55" * 132) for _ in range(8)]  # undefined at power on
        self._page = self._column = 0
        self._is_on = False
        self._is_pump_on = not self._needs_pump

    def get_visible_pages(self) -> list[bytearray]:
        """The eight pages of 128 columns. They are blank while the display is off."""
        if not (self._is_on and self._is_pump_on):
            return [bytearray(128) for _ in self._memory]
        first = 2 if self._sh1106 else 0
        return [page[first : first + 128] for page in self._memory]

    def receive(self, transfer: bytes) -> None:
        while transfer:
            # A control byte says whether data or commands follow, and whether only one byte.
            control, rest = transfer[0], transfer[1:]
            body, transfer = (rest[:1], rest[1:]) if control & 0x80 else (rest, b"")
            if control & 0x40:
                self._memory[self._page][self._column : self._column + len(body)] = body
                self._column += len(body)
            else:
                self._execute_commands(body)

    def _execute_commands(self, commands: bytes) -> None:
        stream = iter(commands)
        for command in stream:
            if command == CHARGE_PUMP and self._needs_pump:
                self._is_pump_on = next(stream) == 0x14
            elif command == CONTRAST:
                self.contrast = next(stream)
            elif command in COMMANDS_WITH_ARGUMENT or (command == ADDRESSING and not self._sh1106):
                next(stream)
            elif command < 0x10:
                self._column = self._column & 0xF0 | command
            elif command < 0x20:
                self._column = self._column & 0x0F | (command & 0x0F) << 4
            elif command & 0xF8 == 0xB0:
                self._page = command & 7
            elif command & 0xFE == 0xAE:
                self._is_on = bool(command & 1)
