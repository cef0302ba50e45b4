"""A few moves on the breadboard builds: one console, and three Picos as a table."""

from pathlib import Path

from sonardeck.board.leds import USB_CURRENT_MA
from sonardeck.board.startup import KEY_HELD
from sonardeck.rules import BLUE
from sonardeck_sim.errors import FAILED, CommandError
from tools.emulator.chip import Emulator
from tools.emulator.flashing import PROMPT
from tools.emulator.game import BOOT_TIMEOUT_MS, MAX_HOLD_MS, ScriptedGame
from tools.emulator.rig import Rig
from tools.emulator.whole_game import check_panel

SETTINGS = {"keypad": "matrix", "supply_ma": str(USB_CURRENT_MA), "oled": "SSD1306"}
# The tiles are chained clockwise from the top right, and each runs in straight rows.
TILED_PIXELS = [
    16 * (top + row) + left + column
    for top, left in ((0, 8), (8, 8), (8, 0), (0, 0))
    for row in range(8)
    for column in range(8)
]
# From the menu, the row to choose and the text that follows: what that panel's owner would answer.
PANEL_SETUP = (
    ("Settings", "SETTINGS"),
    ("Panel", "Which edge is lit?"),
    ("I have four", "Which tile"),
    ("Top right", "lit now?"),
    ("Bottom right", "which now?"),
    ("Bottom left", "edge is white?"),
    ("Top", "end blinks?"),
    ("Left", "2 dots?"),
    ("Side by side", "What colour"),
    ("Green", "And now?"),
    ("Red", "SETTINGS"),
)
MAX_ROW_COUNT = 10


def play_on_matrix_and_tiles(uf2: Path, filesystem: bytearray) -> None:
    with Emulator() as emulator:
        rig = Rig(emulator, uf2, filesystem, has_hub=False, settings=SETTINGS)
        game = ScriptedGame(rig, emulator.log)
        game.wait_for_text(BLUE, "OK: join", BOOT_TIMEOUT_MS)
        _set_up_panel(rig, game)
        game.start_game()
        check_panel(rig, TILED_PIXELS, USB_CURRENT_MA)
        game.call_sonar()
        _check_ghost_key(rig, game)
        _check_held_key(rig)


def play_without_multiplexers(uf2: Path, filesystem: bytearray) -> None:
    """At 125 MHz, so that this setting runs too."""
    settings = SETTINGS | {"multiplexers": "no", "clock_mhz": "125"}
    with Emulator() as emulator:
        rig = Rig(emulator, uf2, filesystem, has_hub=True, settings=settings)
        game = ScriptedGame(rig, emulator.log)
        game.start_game()
        emulator.log(f"the system clock is {rig.referee.clock_hz / 1e6:.0f} MHz")
        game.call_sonar()


def _set_up_panel(rig: Rig, game: ScriptedGame) -> None:
    game.press_key(BLUE, "MENU", "Settings")
    for row, expected in PANEL_SETUP:
        for _ in range(MAX_ROW_COUNT):
            rig.run_for(MAX_HOLD_MS / 2)
            if f">{row}" in rig.read_text(BLUE):
                break
            game.press_key(BLUE, "S", ">")
        game.press_key(BLUE, "OK", expected)
    game.press_key(BLUE, "BACK", "OK: join")
    rig.emulator.log("the questions in Settings have set up four tiles")


def _check_ghost_key(rig: Rig, game: ScriptedGame) -> None:
    """These three make N read as closed. Their systems are not charged, so they do nothing."""
    held_legends = ("MINE", "SONAR", "SCENARIO")
    for legend in held_legends:
        rig.set_key(BLUE, legend, True)
        rig.run_for(MAX_HOLD_MS)
    if "CAPTAIN H5" not in rig.read_text(BLUE):
        raise CommandError("three held keys have given a false N", FAILED)
    for legend in held_legends:
        rig.set_key(BLUE, legend, False)
    game.press_key(BLUE, "N", "Charge a gauge!")
    rig.emulator.log("three held keys give no false N, and the real one works")


def _check_held_key(rig: Rig) -> None:
    console = rig.consoles[BLUE]
    rig.set_key(BLUE, "STOP", True)
    rig.cycle_power()
    console.usb_output.clear()
    rig.emulator.run_until("the prompt", lambda: PROMPT in console.usb_output, BOOT_TIMEOUT_MS)
    output = console.usb_output.decode()
    if (
        KEY_HELD not in output
        or "Traceback" in output
        or not any(console.oled.get_visible_pages()[0])
    ):
        raise CommandError(f"a held key is not reported on the OLED; output: {output}", FAILED)
    rig.emulator.log(f"a key held at power on is reported; free heap in bytes: {rig.min_free_heap}")
