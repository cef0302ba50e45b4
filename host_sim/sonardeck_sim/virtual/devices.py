"""A virtual implementation of each device in sonardeck.devices, except the ports."""

from sonardeck.console.ui.oled import LINES, PAGE_BYTES
from sonardeck.keys import NO_KEY
from sonardeck.ticks import PERIOD_MS
from sonardeck.wiring import COLOUR_ORDERS, build_pixel_map

NO_SPACE, NO_SUCH_FILE, IO_ERROR = 28, 2, 5  # errno


class Clock:
    """`true_us` counts from 0. The boards' millisecond clock starts at `start_ms`, and wraps."""

    def __init__(self, start_ms: int = 0) -> None:
        self.true_us = 0
        self._start_ms = start_ms

    def now_ms(self) -> int:
        return (self._start_ms + self.true_us // 1000) % PERIOD_MS


class Panel:
    """`pixels` and `palette` are the visible output, so a wrong setting scrambles them."""

    FULL_BRIGHTNESS = 4  # At this step, which is a console's default, colours are shown unchanged.

    def __init__(self, adapts_to_settings: bool = False) -> None:
        """A browser's panel adapts to any setting, because its player cannot change its wiring."""
        self._adapts_to_settings = adapts_to_settings
        self.pixels = bytes(256)
        self.palette = bytes(3)
        self.wiring = self.colour_order = 0  # how this panel is built
        self.has_power = True
        self.configure(self.FULL_BRIGHTNESS, 0, 0)

    def configure(self, brightness: int, wiring: int, colour_order: int) -> None:
        self._brightness_offset = brightness - self.FULL_BRIGHTNESS
        self._configured_wiring, self._configured_order = wiring, colour_order
        if self._adapts_to_settings:
            self.wiring, self.colour_order = wiring, colour_order

    def is_powered(self) -> bool:
        return self.has_power

    def show(self, pixels: bytearray, palette: bytes) -> bool:
        visible = bytearray(pixels)
        if self._configured_wiring != self.wiring:
            for source_index, target_index in zip(
                build_pixel_map(self._configured_wiring), build_pixel_map(self.wiring)
            ):
                visible[target_index] = pixels[source_index]
        if self._configured_order != self.colour_order or self._brightness_offset:
            sent_order, panel_order = (
                COLOUR_ORDERS[self._configured_order],
                COLOUR_ORDERS[self.colour_order],
            )
            sources = ["RGB".index(sent_order[panel_order.index(letter)]) for letter in "RGB"]
            starts = range(0, len(palette), 3)
            palette = bytes(
                self._scale_level(palette[offset + channel])
                for offset in starts
                for channel in sources
            )
        self.pixels, self.palette = bytes(visible), palette
        return True

    def _scale_level(self, level: int) -> int:
        """Apply the brightness.
        A monitor cannot exceed 255, so higher steps raise the dim levels.
        """
        steps = self._brightness_offset
        if steps <= 0:
            return level * (100 + 15 * steps) // 100
        corrected: float = (level / 255) ** (1 - 0.1 * steps)
        return round(255 * corrected)

    def to_rgb(self) -> bytes:
        return b"".join(self.palette[3 * pixel : 3 * pixel + 3] for pixel in self.pixels)


class Screen:
    def __init__(self) -> None:
        self.pages = [bytes(PAGE_BYTES)] * LINES
        self.controller = 0

    def configure(self, controller: int) -> None:
        self.controller = controller

    def show_page(self, page: int, columns: bytearray) -> None:
        self.pages[page] = bytes(columns)


class Keys:
    _MAX_QUEUED = 32

    def __init__(self) -> None:
        self.queue: list[int] = []

    def press(self, key: int) -> None:
        if len(self.queue) < self._MAX_QUEUED:
            self.queue.append(key)

    def read(self) -> int:
        return self.queue.pop(0) if self.queue else NO_KEY


class Buzzer:
    _MAX_TONES = 64

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.change_count = 0
        self.tones: list[tuple[int, int]] = []  # the latest changes: true milliseconds and hertz
        self.volume = 1

    def configure(self, volume: int) -> None:
        self.volume = volume

    def set_tone(self, hertz: int) -> None:
        self.tones.append((self._clock.true_us // 1000, hertz if self.volume else 0))
        self.change_count += 1
        del self.tones[: -self._MAX_TONES]


class MemoryStore:
    def __init__(self, capacity: int = 1_400_000) -> None:
        self.files: dict[str, bytes] = {}
        self.capacity = capacity

    def list_files(self) -> list[str]:
        return sorted(self.files)

    def read(self, name: str, start: int = 0, limit: int = -1) -> bytes | None:
        data = self.files.get(name)
        if data is None:
            return None
        return data[start:] if limit < 0 else data[start : start + limit]

    def write(self, name: str, data: bytes) -> None:
        other_bytes = sum(len(content) for other, content in self.files.items() if other != name)
        if other_bytes + len(data) > self.capacity:
            raise OSError(NO_SPACE, "No space left on device")
        self.files[name] = bytes(data)

    def append(self, name: str, data: bytes) -> None:
        self.write(name, self.files.get(name, b"") + data)

    def rename(self, name: str, new_name: str) -> None:
        self.files[new_name] = self._pop_file(name)

    def remove(self, name: str) -> None:
        self._pop_file(name)

    def _pop_file(self, name: str) -> bytes:
        if name not in self.files:
            raise OSError(NO_SUCH_FILE, "No such file")
        return self.files.pop(name)


class FailingStore(MemoryStore):
    """The methods that `failing` names raise OSError, and change nothing."""

    WRITE_METHODS = ("write", "rename", "remove")  # `append` fails when `write` does
    ALL_METHODS = WRITE_METHODS + ("read", "names")
    failing: tuple[str, ...] = ()

    def list_files(self) -> list[str]:
        self._raise_if_failing("names")
        return super().list_files()

    def read(self, name: str, start: int = 0, limit: int = -1) -> bytes | None:
        self._raise_if_failing("read")
        return super().read(name, start, limit)

    def write(self, name: str, data: bytes) -> None:
        self._raise_if_failing("write")
        super().write(name, data)

    def rename(self, name: str, new_name: str) -> None:
        self._raise_if_failing("rename")
        super().rename(name, new_name)

    def remove(self, name: str) -> None:
        self._raise_if_failing("remove")
        super().remove(name)

    def _raise_if_failing(self, method: str) -> None:
        if method in self.failing:
            raise OSError(IO_ERROR, "Input/output error")
