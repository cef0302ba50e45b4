"""The legend of a seat's page, built from the lights that the console's current page declares."""

from sonardeck.console import Console
from sonardeck.console.explain import describe_appearance
from sonardeck.console.legend import AREA_NAMES, Light, get_declared_lights
from sonardeck.console.ui.layout import Layout

from .table import Board


class Legend:
    """Keeps an unlit light listed while its page declares it, so that the list is stable."""

    def __init__(self) -> None:
        self._cache_key: object = None
        self._seen: set[tuple[int, str]] = set()  # each light's area and meaning
        self._entries: list[dict[str, object]] = []

    def get_entries(self, board: Board) -> list[dict[str, object]]:
        console, palette = board.console, board.panel.palette
        if not console or not any(palette):  # The panel has shown nothing yet.
            return []
        canvas = console.canvas
        cache_key = (
            bytes(canvas.lit),
            bytes(canvas.unlit),
            tuple(canvas.legends),
            palette,
            board.catalogue,
        )
        if cache_key != self._cache_key:
            self._cache_key = cache_key
            self._entries = [
                _build_entry(light, palette, console.state.layout)
                for light in self._list_lights(console)
            ]
        return self._entries

    def _list_lights(self, console: Console) -> list[Light]:
        self._seen.update((light.area, repr(light.meaning)) for light in console.get_lights())
        declared = get_declared_lights(console.canvas.legends)
        lights = [light for light in declared if (light.area, repr(light.meaning)) in self._seen]
        areas = range(len(AREA_NAMES))  # MicroPython's `sorted` is not stable
        return [light for area in areas for light in lights if light.area == area]


def _build_entry(light: Light, palette: bytes, layout: Layout) -> dict[str, object]:
    return {
        "area": layout.format(AREA_NAMES[light.area]),
        "colours": ["#" + palette[3 * colour : 3 * colour + 3].hex() for colour in light.colours],
        "blinks": light.blinks,
        "look": layout.format(describe_appearance(light, palette)),
        "meaning": layout.format(light.meaning),
    }
