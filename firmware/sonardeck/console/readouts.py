"""Describes the panel and the boat in sentences, for a player who cannot see them.

Only a browser's seat imports this module, so it costs a Pico no heap. A readout never tells more
than the help level lets the same console show.
"""

from ..i18n import Text, capitalize, join_texts, mark_verbatim, msg, msg_plural
from ..rules.cells import OFF_CHART, format_cell, get_neighbour, make_cell_set, members
from ..rules.chart import SECTOR
from ..rules.descriptions import format_fact
from ..rules.legality import list_open_headings
from ..rules.names import HEADING_NAMES, KIND_NAMES, get_symbol_name
from ..rules.setup import Setup
from ..rules.sheets import RADIATION, SYSTEMS, get_colour, list_symbols
from ..table.options import GUIDED, PLOT
from ..table.seats import CAPTAIN, ENGINEER, MATE, RADIO
from .legend import AREA_NAMES, Light, get_visible_lights
from .stations.breakdowns import find_repair_headings, get_damage_warning
from .stations.mate import get_gauge_sizes
from .ui import palette
from .ui.canvas import MAIN_AREA, PIXELS, Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .console import Console
    from .state import ConsoleState

TOPICS = ("position", "gauges", "breakdowns", "enemy", "cursor", "lights")
_MAX_LISTED_CELLS = 12  # More cells than this are counted by sector.
_MAX_LISTED_HEADINGS = 16
_NO_GAME = msg("This console has no boat at sea.")


def find_game_state(console: "Console") -> "ConsoleState | None":
    """Return the state of the game that the console plays, which may be a lesson's."""
    practice = getattr(console.page, "practice", None)
    state: ConsoleState = practice.state if practice else console.state
    return state if state.is_playing and state.view and not state.seat.needs_admission else None


def describe_topic(console: "Console", topic: str) -> "list[Text]":
    """Return the sentences for one of TOPICS."""
    canvas, state = console.canvas, find_game_state(console)
    if topic == "cursor":
        return _describe_cursor(canvas, state)
    if topic == "lights":
        return _describe_lights(canvas)
    if topic == "enemy" and (state or canvas.setup):
        return _describe_enemy(canvas, state)
    if not state:
        return [_NO_GAME]
    if topic == "position":
        return _describe_position(state)
    return _describe_gauges(state) if topic == "gauges" else _describe_breakdowns(state)


def find_cursor_cell(canvas: Canvas) -> int | None:
    """Return the chart's cursor, or else the boat or the overlay's head, if one is drawn."""
    for colour in (palette.CURSOR, palette.WHITE):
        for cell in members(canvas.setup.chart.cells if canvas.setup else 0):
            if canvas.lit[cell] == colour:
                return cell
    return None


def describe_cell(canvas: Canvas, state: "ConsoleState | None", cell: int) -> "list[Text]":
    if not canvas.setup:
        return [msg("The panel shows no chart.")]
    sector, contents = _get_sector_text(canvas.setup, cell), _list_contents(canvas, state, cell)
    return [
        msg(
            "{cell}, {sector}: {contents}.",
            cell=format_cell(cell),
            sector=sector,
            contents=contents,
        )
    ]


def _format_entry(name: Text, details: Text) -> Text:
    return msg("{name}: {details}.", name=capitalize(name), details=details)


def _get_sector_text(setup: Setup, cell: int) -> Text:
    return format_fact(setup, SECTOR, setup.chart.get_fact(SECTOR, cell))


def _list_cells(setup: Setup, cells: int) -> Text:
    cell_list = members(cells)
    if len(cell_list) <= _MAX_LISTED_CELLS:
        return join_texts(", ", [format_cell(cell) for cell in cell_list])
    counts = []
    for sector in range(setup.chart.sectors):
        count = len(members(cells & setup.chart.get_fact_cells(SECTOR, sector)))
        if count:
            name = format_fact(setup, SECTOR, sector)
            counts.append(msg("{number} in {sector}", number=count, sector=name))
    return join_texts(", ", counts)


def _list_headings(headings: "Sequence[int]") -> Text:
    return join_texts(", ", [HEADING_NAMES[heading] for heading in headings])


def _has_light(canvas: Canvas, light: Light, pixel: int) -> bool:
    lit, unlit = canvas.lit[pixel], canvas.unlit[pixel]
    return lit != unlit and lit in light.colours if light.blinks else unlit in light.colours


def _list_contents(canvas: Canvas, state: "ConsoleState | None", cell: int) -> Text:
    meanings = [
        light.meaning
        for light in get_visible_lights(canvas)
        if light.area == MAIN_AREA and _has_light(canvas, light, cell)
    ]
    is_suspect_hidden = palette.SUSPECT not in (canvas.lit[cell], canvas.unlit[cell])
    if state and is_suspect_hidden and state.snapshot.suspects >> cell & 1:
        meanings.append(msg("the enemy may be here"))
    return join_texts("; ", meanings)


def _describe_cursor(canvas: Canvas, state: "ConsoleState | None") -> "list[Text]":
    cell = find_cursor_cell(canvas)
    if not canvas.setup:
        return [msg("The panel shows no chart.")]
    if cell is None:
        return [msg("The chart has no cursor.")]
    sentences = describe_cell(canvas, state, cell)
    for heading, name in enumerate(HEADING_NAMES):
        neighbour, contents = get_neighbour(cell, heading), msg("the chart's edge")
        if canvas.setup.chart.contains(neighbour):
            contents = _list_contents(canvas, state, neighbour)
        sentences.append(_format_entry(name, contents))
    return sentences


def _describe_lights(canvas: Canvas) -> "list[Text]":
    sentences: list[Text] = []
    for light in get_visible_lights(canvas):
        if light.area != MAIN_AREA:
            sentences.append(_format_entry(AREA_NAMES[light.area], light.meaning))
        elif not canvas.setup:
            sentences.append(join_texts("", (capitalize(light.meaning), mark_verbatim("."))))
        elif light.colours != [palette.SEA]:
            pixels = [pixel for pixel in range(PIXELS) if _has_light(canvas, light, pixel)]
            cells = make_cell_set(pixels) & canvas.setup.chart.cells
            if cells:
                sentences.append(_format_entry(light.meaning, _list_cells(canvas.setup, cells)))
    return sentences or [msg("Nothing is lit.")]


def _describe_position(state: "ConsoleState") -> "list[Text]":
    view, sentences = state.view, []
    boat, setup, hull = view.boat, view.setup, view.setup.hull
    if not state.may_see_sheet(CAPTAIN, PLOT):
        sentences.append(msg("Ask the Captain for our position."))
    elif not boat.route:
        sentences.append(msg("Our boat has not started."))
    else:
        sector, headings = _get_sector_text(setup, boat.at), list_open_headings(view)
        sentences.append(
            msg("We are at {cell}, in {sector}.", cell=format_cell(boat.at), sector=sector)
        )
        sentences.append(
            msg("Open headings: {headings}.", headings=_list_headings(headings))
            if headings
            else msg("No heading is open.")
        )
        if boat.mines:
            cells = _list_cells(setup, make_cell_set(list(boat.mines)))
            sentences.append(msg("Our mines: {cells}.", cells=cells))
    ours, theirs = (hull - view.public.damage[team] for team in (view.team, 1 - view.team))
    text = msg(
        "Our hull: {ours} of {hull}. The enemy's: {theirs}.", ours=ours, hull=hull, theirs=theirs
    )
    return sentences + [text]


def _describe_gauges(state: "ConsoleState") -> "list[Text]":
    if not state.may_see_sheet(MATE, PLOT):
        return [msg("Ask the First Mate for the gauges.")]
    view, sentences = state.view, []
    for system, boxes in enumerate(get_gauge_sizes(view)):
        if boxes:
            level = msg("{number} of {total}", number=view.boat.gauges[system], total=boxes)
            details = [msg("charged") if view.is_full(system) else level]
            if view.boat.reserves:
                details.append(msg("{number} in reserve", number=view.boat.reserves[system]))
            if view.is_broken(system) and state.may_see_sheet(ENGINEER, GUIDED):
                details.append(msg("broken"))
            sentences.append(_format_entry(view.get_system_name(system), join_texts(", ", details)))
    return sentences


def _describe_breakdowns(state: "ConsoleState") -> "list[Text]":
    if not state.may_see_sheet(ENGINEER, GUIDED):
        return [msg("Ask the Engineer for the breakdowns.")]
    view, sentences = state.view, []
    for colour in range(RADIATION):
        names = [
            view.get_system_name(system)
            for system in range(len(SYSTEMS))
            if get_colour(system) == colour and view.boxes[system] and view.is_broken(system)
        ]
        if names:
            headings = find_repair_headings(view, colour)
            sentences.append(msg("Broken: {systems}.", systems=join_texts(", ", names)))
            sentences.append(
                msg("To mend that, head {headings}.", headings=_list_headings(headings))
                if headings
                else msg("To mend that, surface.")
            )
    sentences = sentences or [msg("Nothing is broken.")]
    warning = get_damage_warning(view)
    if warning:
        headings = warning.value
        sentences.append(msg("Damage on heading {headings}.", headings=_list_headings(headings)))
    for kind, symbols in enumerate(view.sheet.kinds):
        crossed = [
            get_symbol_name(symbol) for symbol in list_symbols(symbols & view.boat.breakdowns)
        ]
        if crossed:
            text = join_texts(", ", crossed)
            sentences.append(msg("Crossed {kind}: {parts}.", kind=KIND_NAMES[kind], parts=text))
    return sentences


def _describe_enemy(canvas: Canvas, state: "ConsoleState | None") -> "list[Text]":
    """With no `state`, as in the radio aid, the suspects are read from the panel."""
    setup: Setup = state.setup if state else canvas.setup  # type: ignore[assignment]
    if state:
        suspects = state.snapshot.suspects
    else:
        pixels = range(PIXELS)
        suspects = make_cell_set(
            [
                pixel
                for pixel in pixels
                if palette.SUSPECT in (canvas.lit[pixel], canvas.unlit[pixel])
            ]
        )
    sentences = [msg("No cell is marked where the enemy may be.")]
    if suspects:
        sentences[0] = msg_plural(
            "The enemy can be in {count} cell: {cells}.",
            "The enemy can be in {count} cells: {cells}.",
            len(members(suspects)),
            cells=_list_cells(setup, suspects),
        )
    if state and state.may_see_sheet(RADIO, PLOT):
        snapshot = state.snapshot
        if snapshot.pin != OFF_CHART:
            guess = msg("the Radio Operator's guess")
            sentences.append(_format_entry(guess, format_cell(snapshot.pin)))
        if snapshot.legs and snapshot.legs[-1].headings:
            headings = _list_headings(snapshot.legs[-1].headings[-_MAX_LISTED_HEADINGS:])
            sentences.append(msg("The overlay's route ends: {headings}.", headings=headings))
    return sentences
