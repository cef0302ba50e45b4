"""The scripted game on a rig, with checks of the drivers that the game itself does not show."""

from collections.abc import Iterable
from pathlib import Path

from sonardeck.board import pins
from sonardeck.board.leds import MAX_CURRENT_MA, Encoder
from sonardeck.console.settings import DEFAULTS
from sonardeck.rules import BLUE
from sonardeck.wiring import COLOUR_ORDERS, STRAIGHT, build_pixel_map
from sonardeck_sim.errors import FAILED, CommandError
from tools.emulator.chip import Emulator
from tools.emulator.game import MAX_HOLD_MS, ScriptedGame
from tools.emulator.rig import Rig
from tools.emulator.virtual import VirtualTable

BLINK_CYCLE_MS = 1100


def play_game(uf2: Path, filesystem: bytearray, has_hub: bool) -> None:
    with Emulator() as emulator:
        rig = Rig(emulator, uf2, filesystem, has_hub)
        game = ScriptedGame(rig, emulator.log)
        game.start_game()
        emulator.log(f"the system clock is {rig.referee.clock_hz / 1e6:.0f} MHz")
        check_panel(rig, build_pixel_map(0))
        if has_hub:
            _check_hub_button(rig, game)
        game.play_to_end()
        if not all(console.tones_hz for console in rig.consoles):
            raise CommandError("a console's buzzer has never sounded", FAILED)
        if overrun_count := sum(chip.overrun_count for chip in emulator.chips):
            raise CommandError(f"the UARTs lost {overrun_count} bytes", FAILED)
        emulator.log("each buzzer has sounded, and no UART has lost a byte")
        rig.sample_free_heap()
        emulator.log(f"least free heap in bytes, of two samples: {rig.min_free_heap}")


def check_panel(rig: Rig, pixel_indexes: Iterable[int], supply_ma: int = MAX_CURRENT_MA) -> None:
    """Call after start_game. `pixel_indexes` are the positions of the chain's LEDs, in order."""
    reference = VirtualTable(rig.has_hub)
    ScriptedGame(reference, lambda _: None).start_game()
    reference.run_for(BLINK_CYCLE_MS)
    panel = reference.table.boards[BLUE].panel
    encoder = Encoder(supply_ma)
    encoder.configure(DEFAULTS["brightness"], STRAIGHT, COLOUR_ORDERS.index("GRB"))
    encoder.encode_frame(bytearray(panel.pixels[index] for index in pixel_indexes), panel.palette)
    rig.emulator.run_until(
        "blue's WS2812 frame to equal the virtual table's",
        lambda: rig.consoles[BLUE].frame == encoder.frame,
        2 * BLINK_CYCLE_MS,
    )
    rig.emulator.log("the WS2812 signal decodes to the virtual table's picture, in all 768 bytes")


def _check_hub_button(rig: Rig, game: ScriptedGame) -> None:
    for expected in ("PAUSED", "Your move"):
        for closed in (True, False):
            rig.referee.set_switch(pins.HUB_BUTTON, closed)
            rig.run_for(MAX_HOLD_MS / 2)
        game.wait_for_text(BLUE, expected)
    rig.emulator.log("the hub's button pauses and resumes the game")
