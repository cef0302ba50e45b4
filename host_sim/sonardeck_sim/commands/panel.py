"""`sonardeck panel`: test an LED panel on a Raspberry Pi, without a console."""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sonardeck.board.leds import Encoder
from sonardeck.console.settings import DEFAULTS
from sonardeck.console.settings.pattern import draw_pattern
from sonardeck.console.ui import palette
from sonardeck.console.ui.canvas import Canvas
from sonardeck.console.ui.display_cache import DisplayCache
from sonardeck.console.ui.drawing import draw_chart, draw_scenario_changes
from sonardeck.rules import Game, Refused
from sonardeck.rules.cells import around, make_cell_set
from sonardeck.wiring import COLOUR_ORDERS, LED_COUNT, WIRING_COUNT
from sonardeck_sim.errors import DONE, FAILED, CommandError
from sonardeck_sim.records.record import read_record

FRAME_DURATION_S = 0.4


def configure_parser(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a game record")
    parser.add_argument(
        "--wiring",
        type=int,
        choices=range(WIRING_COUNT),
        default=0,
        metavar="N",
        help="the sum of: 1 starts on the right, 2 at the bottom, 4 runs in columns, 8 no snake. "
        "For 8x8 tiles, the number that a console's Settings show",
    )
    parser.add_argument(
        "--order", type=str.upper, choices=COLOUR_ORDERS, default="GRB", help="the LEDs' colours"
    )


def run_command(arguments: argparse.Namespace) -> int:
    # The whole record is refereed first, so that a bad one lights nothing.
    frames = list(_iter_replay_frames(arguments.file) if arguments.file else _iter_pattern_frames())
    encoder = Encoder()  # for the console's gamma and current cap; the library orders the colours
    encoder.configure(DEFAULTS["brightness"], arguments.wiring, COLOUR_ORDERS.index("RGB"))
    try:
        with _open_strip(arguments.order) as strip:
            for frame in frames:
                encoder.encode_frame(frame, palette.PALETTE)
                strip[:] = [tuple(encoder.frame[3 * led : 3 * led + 3]) for led in range(LED_COUNT)]
                strip.show()
                time.sleep(FRAME_DURATION_S)
            _wait_for_enter()
    except (RuntimeError, OSError) as error:
        raise CommandError(f"cannot drive the panel: {error}", FAILED) from None
    return DONE


def _open_strip(colour_order: str) -> Any:
    try:
        import board  # type: ignore[import-untyped]
        import neopixel  # type: ignore[import-untyped]

        pin = board.D18
    except ModuleNotFoundError as error:
        raise CommandError(
            f"{error.name} is not installed: in Sonardeck's folder, run `pip install '.[panel]'`",
            FAILED,
        ) from None
    except NotImplementedError, AttributeError:
        raise CommandError("this needs a Raspberry Pi, with the panel on GPIO18", FAILED) from None
    return neopixel.NeoPixel(pin, LED_COUNT, auto_write=False, pixel_order=colour_order)


def _wait_for_enter() -> None:
    try:
        input("Press Enter to turn the panel off. ")
    except EOFError:
        print()


def _iter_pattern_frames() -> Iterator[bytearray]:
    print('The panel should read "RGB", upright, in red, green and blue.')
    canvas = Canvas()
    draw_pattern(canvas)
    yield canvas.lit


def _iter_replay_frames(path: Path) -> Iterator[bytearray]:
    """Yield a frame of both boats on the chart, after each order that changes it."""
    record = read_record(path)
    game, chart, previous_frame = Game(record.setup), record.setup.chart, None
    for line, order in record.orders:
        try:
            events = game.play(order)
        except Refused as reason:
            raise CommandError(f"{path}:{line}: {reason}", FAILED) from None
        canvas = Canvas()
        displays = DisplayCache()
        draw_chart(canvas, displays, record.setup)
        for team in range(2):
            draw_scenario_changes(canvas, displays, game.view(team))
        blasts = make_cell_set([cell for event in events for cell in event.blast_cells])
        canvas.fill_pixels(around(blasts) & chart.cells, palette.BLAST)
        for boat, colour in zip(game.boats, palette.TEAMS):
            if boat.route:
                canvas.dots(boat.route, colour)
                canvas.dots(boat.mines, palette.MINE)
                canvas.draw_dot(boat.at, palette.WHITE)
        if canvas.lit != previous_frame:
            yield (previous_frame := canvas.lit)
