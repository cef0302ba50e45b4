"""The Engineer's sheet. A whole symbol is two LEDs and a crossed one a faint dot."""

from ... import keys
from ...i18n import Text, fill_template, join_texts, msg, msg_template
from ...rules.cells import WIDTH, has_bit
from ...rules.legality import get_moment_refusal
from ...rules.names import CIRCUIT_NAMES, HEADING_NAMES, KIND_NAMES, get_symbol_name
from ...rules.sheets import (
    PANEL_SIZE,
    PANELS,
    RADIATION,
    SYSTEMS,
    Sheet,
    get_colour,
    list_symbols,
)
from ...table.options import PLOT
from ...table.seats import CAPTAIN, ENGINEER
from ..ui import palette
from ..ui.canvas import Canvas
from ..ui.content import BLANK, Item
from ..ui.drawing import draw_status
from ..ui.hints import offer_select
from ..ui.page import get_key_heading
from .breakdowns import find_repair_headings, get_damage_warning, list_repair_texts
from .station import StationPage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.content import Line

_PANEL_ORDER = "WNSE"  # from the left, as printed
_LETTERS = {"W": "#.# ### ###", "N": "### #.# #.#", "S": ".## .#. ##.", "E": "### ##. ###"}
_FIRST_ROW = 4
_SYMBOL_WIDTH = 3  # LEDs, with its circuit
_EFFECT_TEXTS = (msg("Stops mine, torpedo"), msg("Stops drone, sonar"), msg("Stops silence, scen."))
_LEGEND = (
    (palette.RED, msg("a part of mine and torpedo")),
    (palette.GREEN, msg("a part of drone and sonar")),
    (palette.YELLOW, msg("a part of silence and scenario")),
    (palette.RADIATION, msg("a part of the reactor")),
    (palette.FAINT_RED, msg("crossed, so no mine or torpedo")),
    (palette.FAINT_GREEN, msg("crossed, so no drone or sonar")),
    (palette.FAINT_YELLOW, msg("crossed, so no silence or scenario")),
    (palette.FAINT_RADIATION, msg("crossed in the reactor")),
    (palette.GREY, msg("the grey circuit")),
    (palette.DARK_BLUE, msg("the dark blue circuit")),
    (palette.LIGHT_BLUE, msg("the light blue circuit")),
    (palette.DIM, msg("the headings W, N, S and E")),
    (palette.WHITE, msg("the heading just sailed")),
    (palette.BLINKING | palette.WHITE, msg("the part that OK picks")),
)


def _get_symbol_pixel(symbol: int) -> int:
    heading, index = divmod(symbol, PANEL_SIZE)
    return (_FIRST_ROW + 2 * index) * WIDTH + 4 * _PANEL_ORDER.index(PANELS[heading])


_SYMBOL_PIXELS = bytearray(_get_symbol_pixel(symbol) for symbol in range(len(PANELS) * PANEL_SIZE))
_SYMBOLS_LEFT_TO_RIGHT = bytes(
    sorted(range(len(_SYMBOL_PIXELS)), key=lambda symbol: (_SYMBOL_PIXELS[symbol] % WIDTH, symbol))
)
_HEADER = " ".join(
    ".".join(_LETTERS[panel].split()[row] for panel in _PANEL_ORDER) for row in range(3)
)


def draw_sheet(canvas: Canvas, sheet: Sheet, crossed: int = 0) -> None:
    draw_masked = canvas.draw_masked
    canvas.add_legend(_LEGEND)
    canvas.draw_sprite(0, 0, _HEADER, palette.DIM)
    for symbols, colour, faint in zip(sheet.kinds, palette.KINDS, palette.FAINT_KINDS):
        draw_masked(symbols & ~crossed, _SYMBOL_PIXELS, 0, colour)
        draw_masked(symbols & ~crossed, _SYMBOL_PIXELS, 1, colour)
        draw_masked(symbols & crossed, _SYMBOL_PIXELS, 0, faint)
    for symbols, colour in zip(sheet.circuits, palette.CIRCUITS):
        draw_masked(symbols, _SYMBOL_PIXELS, 2, colour)


class EngineerPage(StationPage):
    screen_id = "engineer"
    explanation = msg(
        "Each move breaks a part in its heading's column. N and S pick the part, OK crosses it.\n"
        "A bright pair is a whole part. A faint dot is a crossed one, and stops its systems.\n"
        "The dot right of a part is its circuit. Cross a whole circuit, and it repairs itself.\n"
        "Crossing all of the radiation, or all of one column, costs 1 damage.\n"
        "KEEP IT marks a part of the system that the Captain has asked for.\n"
        "Tell the Captain which headings help. Surfacing clears the sheet, but mends no damage."
    )
    verb = "mark"
    _selected_index = 0

    def get_selectable_symbols(self) -> int:
        return self.state.view.boat.symbol_choices

    def _list_choices(self) -> list[int]:
        symbols = self.get_selectable_symbols()
        return (
            [symbol for symbol in _SYMBOLS_LEFT_TO_RIGHT if symbols >> symbol & 1]
            if symbols
            else []
        )

    def get_selected_symbol(self) -> int | None:
        choices = self._list_choices()
        return choices[self._selected_index % len(choices)] if choices else None

    def handle_key(self, key: int) -> bool:
        heading, cursor = get_key_heading(key), self.get_selected_symbol()
        if cursor is not None and heading is not None:
            self._selected_index += 1 if heading in (keys.SOUTH, keys.EAST) else -1
        elif cursor is not None and key == keys.OK:
            self.state.commands.send_order(self.verb, cursor)
            if not get_moment_refusal(self.state.view, self.verb):
                self._selected_index = 0
        elif key == keys.OK:
            self.state.notifications.show_error(get_moment_refusal(self.state.view, "mark") or "")
        else:
            return super().handle_key(key)
        return True

    def handle_tap(self, pixel: int) -> None:
        for index, symbol in enumerate(self._list_choices()):
            if 0 <= pixel - _SYMBOL_PIXELS[symbol] < _SYMBOL_WIDTH:
                self._selected_index = index

    def draw(self, canvas: Canvas) -> None:
        boat, sheet = self.state.view.boat, self.state.view.sheet
        draw_sheet(canvas, sheet, boat.breakdowns)
        for panel, symbols in zip(PANELS, sheet.panels):
            if boat.symbol_choices & symbols:
                canvas.draw_sprite(4 * _PANEL_ORDER.index(panel), 0, _LETTERS[panel], palette.WHITE)
        cursor = self.get_selected_symbol()
        if cursor is not None:
            canvas.draw_blinking_dot(_SYMBOL_PIXELS[cursor], palette.WHITE)
            canvas.draw_blinking_dot(_SYMBOL_PIXELS[cursor] + 1, palette.WHITE)
        draw_status(canvas, self.state)

    def get_title(self) -> Text:
        return msg("ENGINEER")

    def get_prompt(self) -> "list[Line]":
        view, cursor = self.state.view, self.get_selected_symbol()
        sheet, breakdowns = view.sheet, view.boat.breakdowns
        if (
            cursor is None
            or get_moment_refusal(view, "mark")
            or not self.state.holds_station(ENGINEER)
        ):
            return self._get_idle_prompt()
        kind, circuit = sheet.get_kind(cursor) or 0, sheet.get_circuit(cursor)
        wish = self.state.snapshot.requested_system
        sees_wish = wish < len(SYSTEMS) and self.state.may_see_sheet(CAPTAIN, PLOT)
        template = msg_template(">{symbol} {kind}")
        if sees_wish and kind == get_colour(wish):
            template = msg_template(">{symbol} {kind}: KEEP IT")
        symbol_text = fill_template(template, symbol=get_symbol_name(cursor), kind=KIND_NAMES[kind])
        task = msg("Strain: cross one!")  # a scenario asks for it
        if sheet.kinds[RADIATION] & ~breakdowns == view.boat.symbol_choices:
            task = msg("Leak: cross one!")
        if sheet.panels[cursor // PANEL_SIZE] & ~breakdowns == view.boat.symbol_choices:
            task = msg("{heading}: cross one!", heading=HEADING_NAMES[cursor // PANEL_SIZE])
        circuit_text = msg("In no circuit")
        if circuit is not None:
            circuit_text = msg("Circuit: {circuit}", circuit=CIRCUIT_NAMES[circuit])
        return [
            Item("owed_mark", task),
            Item("symbol_kind", symbol_text).with_value(kind),
            Item("circuit", circuit_text),
            Item("outcome", self._describe_outcome(cursor, kind)),
            (offer_select(), Item("mark", msg("OK: cross"), keys.OK)),
        ]

    def _get_idle_prompt(self) -> "list[Line]":
        view = self.state.view
        broken = [
            kind for kind in range(RADIATION) if view.boat.breakdowns & view.sheet.kinds[kind]
        ]
        summary, advice = msg("All systems work"), get_damage_warning(view)
        if broken:
            names = [KIND_NAMES[kind] for kind in broken]
            summary = msg("Out: {kinds}", kinds=join_texts(" ", names))
            texts = [
                msg("Mend {kind}: {repair}", kind=names[0], repair=repair)
                for repair in list_repair_texts(find_repair_headings(view, broken[0]))
            ]
            advice = advice or Item("repair", texts[0]).with_shorter_texts(*texts[1:])
        status = self.describe_idle_status()
        return [status, Item("breakdowns", summary), advice or BLANK, self.get_idle_hint()]

    def _describe_outcome(self, symbol: int, kind: int) -> Text:
        sheet = self.state.view.sheet
        crossed = sheet.cross_symbol(self.state.view.boat.breakdowns, symbol)
        if sheet.is_overloaded(crossed):
            return msg("DOES 1 DAMAGE!")
        if not has_bit(crossed, symbol):
            return msg("Repairs its circuit!")
        if kind == RADIATION:
            return msg(
                "{number} left, then damage", number=len(list_symbols(sheet.kinds[kind] & ~crossed))
            )
        return _EFFECT_TEXTS[kind]
