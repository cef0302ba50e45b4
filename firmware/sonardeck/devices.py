"""The device protocols. Each has a hardware implementation and a virtual one.

The classes are types only: import them under `if TYPE_CHECKING:`. No method may block.
"""

STOP_HERTZ = 2048  # the buzzer's rated pitch, at which it is loudest. Only Stop! may use it.

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Clock(Protocol):
        def now_ms(self) -> int:
            """Return the time in milliseconds, which wraps at ticks.PERIOD_MS."""

    class Panel(Protocol):
        def show(self, pixels: bytearray, palette: bytes) -> bool:
            """Light 16 rows of 16 LEDs, from the top left.

            A pixel is an index into the palette, which holds red, green and blue for each
            colour before gamma correction. Return False if the panel is busy: retry the frame.
            """

        def configure(self, brightness: int, wiring: int, colour_order: int) -> None:
            """Configure later frames. `brightness` is 0 to 7; wiring.py defines the others."""

        def is_powered(self) -> bool:
            """Return whether the LEDs have their 5 V supply, which USB does not provide."""

    class Screen(Protocol):
        def show_page(self, page: int, columns: bytearray) -> None:
            """Replace one of the OLED's 8 pages: 128 columns of 8 pixels, bit 0 on top."""

        def configure(self, controller: int) -> None:
            """Select the `controller`: 0 for an SSD1306, 1 for an SH1106, 2 for an SSD1309."""

    class Keys(Protocol):
        def read(self) -> int:
            """Return the next key press as a code from keys.py, or NO_KEY. Called at every step."""

    class Buzzer(Protocol):
        def set_tone(self, hertz: int) -> None:
            """Sound until the next call; 0 is silence. STOP_HERTZ is at full power unless muted."""

        def configure(self, volume: int) -> None:
            """Set `volume`, from 0 (muted) to 4."""

    class Browser(Protocol):
        """The page that shows a virtual console. A real console has none."""

        def get_player_name(self, team: int, socket: int) -> str:
            """Return the name of the seat's player: 0 to 8 characters of the OLED's font."""

    class Port(Protocol):
        def read(self, buffer: bytearray) -> int:
            """Copy the received bytes to the start of `buffer`, and return their count."""

        def write(self, buffer: bytearray, start: int, end: int) -> int:
            """Send as much of buffer[start:end] as fits, and return the byte count."""

    class HubPort(Port, Protocol):
        def select(self, socket: int) -> None:
            """Receive from `socket`, one of the team's four. Writes go to all four."""

    class Store(Protocol):
        """Persistent named files. Any method may raise OSError."""

        def list_files(self) -> list[str]: ...

        def read(self, name: str, start: int = 0, limit: int = -1) -> bytes | None:
            """Return up to `limit` bytes (-1 for all) from offset `start`, or None if `name` is
            missing.
            """

        def write(self, name: str, data: bytes) -> None:
            """Replace the file atomically: a power cut leaves either the old content or the new."""

        def append(self, name: str, data: bytes) -> None:
            """Append `data` atomically, even across a power cut.
            Create the file if it is missing.
            """

        def rename(self, name: str, new_name: str) -> None: ...

        def remove(self, name: str) -> None: ...
