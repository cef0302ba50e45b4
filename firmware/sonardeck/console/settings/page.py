"""The list of settings. A change acts, and is saved, at once."""

from ... import keys
from ...i18n import Text, join_texts, msg
from ...wiring import COLOUR_ORDERS
from ..state import ConsoleState
from ..ui.canvas import Canvas
from ..ui.content import Item, Row
from ..ui.hints import offer_change, offer_close, offer_select
from ..ui.oled import format_gauge
from ..ui.page import ListPage
from . import DEFAULTS, FILE, LIMITS, OLEDS
from .finder import PanelFinder
from .pattern import draw_pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line

_SAMPLE_TUNE = (1568, 120)
_PREFERENCES = ("brightness", "volume", "palette")  # The other settings describe the hardware.
_HARDWARE_HELP = msg(
    "The panel shows a test picture. If it is scrambled or miscoloured, choose Panel."
    "\nIf this text is shifted sideways, or has a stripe at one edge, change OLED."
)


class SettingsPage(ListPage):
    screen_id = "settings"

    def __init__(self, state: ConsoleState) -> None:
        super().__init__(state)
        if state.settings.is_damaged:
            state.notifications.show_error(msg("Damaged file. A change keeps it aside"))

    @property
    def explanation(self) -> Text:
        text = msg(
            "These are this console's own. N and S pick a row, and E and W change it.\n"
            "Each change is saved at once. Reset brings back the first brightness, volume and "
            "colours."
        )
        return text if self.state.browser else join_texts("\n", (text, _HARDWARE_HELP))

    def get_title(self) -> Text:
        return msg("SETTINGS")

    def get_rows(self) -> list[Row]:
        values = self.state.settings.values
        brightness, volume = values["brightness"] + 1, values["volume"]
        rows = [
            self._make_row(
                "brightness",
                msg("Brightness"),
                format_gauge(brightness, LIMITS["brightness"]),
                False,
            ),
            self._make_row(
                "volume", msg("Volume"), format_gauge(volume, LIMITS["volume"] - 1), False
            ),
            self._make_row(
                "palette",
                msg("Colours"),
                msg("Colour-blind") if values["palette"] else msg("Usual"),
                True,
            ),
            Row("reset", msg("Reset"), self._reset_preferences).with_note(
                msg("OK: reset these three")
            ),
        ]
        if self.state.browser:
            return rows
        panel = f"{COLOUR_ORDERS[values['order']]} {values['wiring']}"
        return rows + [
            Row("panel", msg("Panel"), self._open_panel_finder, panel).with_note(
                msg("OK: set the panel up")
            ),
            self._make_row("oled", msg("OLED"), OLEDS[values["oled"]], True),
        ]

    def get_prompt(self, row: Row) -> "list[Line]":
        action = Item("confirm", row.note, keys.OK)
        return [action if row.note else (offer_select(), offer_change()), offer_close()]

    def handle_key(self, key: int) -> bool:
        if key in (keys.EAST, keys.WEST) and self.get_selected_row().id == "reset":
            return True  # Only OK resets.
        return super().handle_key(keys.BACK if key == keys.MENU else key)

    def save_settings(self) -> None:
        """Make the values take effect, and keep them."""
        self.state.settings.apply_values()
        self.state.file_saver.save_file(FILE, self.state.settings.save)

    def draw(self, canvas: Canvas) -> None:
        draw_pattern(canvas)

    def _make_row(self, name: str, label: Text, value_text: Text, wraps: bool) -> Row:
        settings, limit = self.state.settings, LIMITS[name]

        def change_value(direction: int) -> None:
            value = settings.values[name] + direction
            settings.values[name] = value % limit if wraps else max(0, min(value, limit - 1))
            self.save_settings()
            if name == "volume":
                self.state.sound.play(_SAMPLE_TUNE)

        return Row(name, label, change_value, value_text).with_value_id(str(settings.values[name]))

    def _reset_preferences(self, _direction: int) -> None:
        for name in _PREFERENCES:
            self.state.settings.values[name] = DEFAULTS.get(name, 0)
        self.save_settings()

    def _open_panel_finder(self, _direction: int) -> None:
        self.state.navigation.menu = PanelFinder(self.state, self)
