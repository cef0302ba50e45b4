"""What holding MENU shows: the current page's explanation, and then what its lights mean."""

from .. import keys
from ..i18n import capitalize, join_texts, msg, to_upper_case
from .legend import AREA_NAMES, Light
from .ui.canvas import MAIN_AREA
from .ui.content import Item, ScreenContent
from .ui.hints import offer_close
from .ui.layout import wrap_text
from .ui.page import Page
from .ui.pagination import BODY_LINES, describe_paginated_screen, paginate_text
from .ui.palette import LEG_SHADES, ROUTE_SHADES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..i18n import Text
    from .state import ConsoleState

# Each name, with the hue in degrees at which it ends.
_HUES = (
    (msg("red"), 16),
    (msg("orange"), 43),
    (msg("yellow"), 75),
    (msg("green"), 168),
    (msg("cyan"), 195),
    (msg("blue"), 250),
    (msg("purple"), 290),
    (msg("pink"), 345),
    (msg("red"), 360),
)
# Likewise for the level of the strongest channel.
_GREYS = ((msg("dark grey"), 105), (msg("dim grey"), 140), (msg("grey"), 210), (msg("white"), 256))
_DARK_BELOW, _DIM_BELOW, _DULL_BELOW, _PALE_FROM = 75, 175, 220, 140


class Explanation:
    def __init__(self, page: Page, lights: list[Light]) -> None:
        text = page.explanation or msg("The bottom lines name this screen's keys.")
        self._screens = paginate_text(page.state.layout.format(text))
        self._text_screen_count = len(self._screens)
        self._screens += paginate_lights(lights, page.state)
        self._index = 0

    def handle_key(self, key: int) -> bool:
        """Return whether it stays open. OK never closes it, so one too many fires nothing."""
        if key in (keys.OK, keys.EAST, keys.WEST):
            self._index = (self._index + (-1 if key == keys.WEST else 1)) % len(self._screens)
        return key not in (keys.BACK, keys.MENU, keys.EXPLAIN, keys.STOP)

    def describe_screen(self) -> ScreenContent:
        title = msg("EXPLAIN") if self._index < self._text_screen_count else msg("EXPLAIN LIGHTS")
        has_more = self._index + 1 < len(self._screens)
        hint = (
            (Item("next", msg("OK: more"), keys.OK), offer_close()) if has_more else offer_close()
        )
        return describe_paginated_screen("explanation", title, self._screens, self._index, hint)


def paginate_lights(lights: list[Light], state: "ConsoleState") -> list[str]:
    """Each light starts a line, and each area of the panel starts a screen."""
    screens: list[list[str]] = []
    area = MAIN_AREA
    for light in lights:
        colour = capitalize(describe_appearance(light, state.settings.palette))
        text = msg("{colour}: {meaning}", colour=colour, meaning=light.meaning)
        lines = wrap_text(state.layout.format(text))
        if not screens or light.area != area or len(screens[-1]) + len(lines) > BODY_LINES:
            area = light.area
            screens.append([state.layout.format(to_upper_case(AREA_NAMES[area]))] if area else [])
        screens[-1] += lines
    return ["\n".join(lines) for lines in screens]


def describe_appearance(light: Light, palette: bytes) -> "Text":
    """Such as "blinking red". The shades of a route or a leg go by the name of the first."""
    colours = light.colours
    if colours[0] in list(ROUTE_SHADES + LEG_SHADES):
        colours = colours[:1]
    names: list[Text] = []
    for colour in colours:
        name = _name_colour(*palette[3 * colour : 3 * colour + 3])
        if name not in names:
            names.append(name)
    text = join_texts(", ", names)
    return msg("blinking {colour}", colour=text) if light.blinks else text


def _name_colour(red: int, green: int, blue: int) -> "Text":
    """The name is computed from the levels, so that it is true of either palette."""
    high, low = max(red, green, blue), min(red, green, blue)
    span = high - low
    if span < high // 4:
        return _find_name(high, _GREYS)
    if high == red:
        hue = 60 * (green - blue) // span % 360
    elif high == green:
        hue = 120 + 60 * (blue - red) // span
    else:
        hue = 240 + 60 * (red - green) // span
    name = _find_name(hue, _HUES)
    if high >= _PALE_FROM and low > high // 2:
        return msg("pale {colour}", colour=name)
    if high < _DARK_BELOW:
        return msg("dark {colour}", colour=name)
    if high < _DIM_BELOW:
        return msg("dim {colour}", colour=name)
    return msg("dull {colour}", colour=name) if high < _DULL_BELOW else name


def _find_name(value: int, scale: "tuple[tuple[Text, int], ...]") -> "Text":
    return next(name for name, end in scale if value < end)
