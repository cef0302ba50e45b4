"""A console's own settings. Its pages are modules that load only when they are opened."""

from ...damaged_files import quarantine_file
from ...wiring import COLOUR_ORDERS, WIRING_COUNT
from ..ui.palette import PALETTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...devices import Buzzer, Panel, Screen, Store

FILE = "settings"
HEADER = "Sonardeck settings, format 1"

OLEDS = ("SSD1306", "SH1106", "SSD1309")  # by the stored number

# Each setting is a number from 0. Its name here is its name in the file.
LIMITS = {
    "brightness": 8,
    "volume": 5,
    "palette": 2,
    "wiring": WIRING_COUNT,
    "order": len(COLOUR_ORDERS),
    "oled": len(OLEDS),
}
DEFAULTS = {"brightness": 4, "volume": 3, "oled": 2}


class Settings:
    def __init__(self, store: "Store", panel: "Panel", screen: "Screen", buzzer: "Buzzer") -> None:
        self.store = store
        self._screen = screen
        self._buzzer = buzzer
        self.panel = panel
        self.values = {name: DEFAULTS.get(name, 0) for name in LIMITS}
        self.is_damaged = False  # the file is there, and cannot be understood
        self._saved = dict(self.values)
        self._is_read = False
        try:
            self._load_file()
        except OSError:
            self.apply_values()  # a console always starts, and `save` tries to read the file again

    def apply_values(self) -> None:
        values = self.values
        self.panel.configure(values["brightness"], values["wiring"], values["order"])
        self._screen.configure(values["oled"])
        self._buzzer.configure(values["volume"])
        self.palette = PALETTE
        if values["palette"]:
            from .colour_blind import COLOUR_BLIND

            self.palette = COLOUR_BLIND

    def save(self) -> None:
        """A damaged file is first kept aside. Raises OSError."""
        if not self._is_read:
            self._load_file()
        if self.values != self._saved:
            if self.is_damaged:
                quarantine_file(self.store, FILE)
                self.is_damaged = False
            lines = [HEADER] + [f"{name} {self.values[name]}" for name in sorted(self.values)]
            self.store.write(FILE, "\n".join(lines + [""]).encode())
            self._saved = dict(self.values)

    def _load_file(self) -> None:
        """What the player has changed meanwhile stays. Raises OSError."""
        data = self.store.read(FILE, 0, 512)
        try:
            header, *lines = [HEADER] if data is None else data.decode().split("\n")
        except ValueError:
            header = ""
        self._is_read, self.is_damaged = True, header.strip() != HEADER
        if not self.is_damaged:
            for line in lines:
                self._parse_line(line)
        self.apply_values()

    def _parse_line(self, line: str) -> None:
        """A setting whose line cannot be understood keeps its default."""
        name, _, value = line.strip().partition(" ")
        if value.isdigit() and int(value) < LIMITS.get(name, 0):
            if self.values[name] == self._saved[name]:
                self.values[name] = int(value)
            self._saved[name] = int(value)
