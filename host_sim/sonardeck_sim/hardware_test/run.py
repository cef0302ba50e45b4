"""The order of the tests, for a console and for a hub."""

from sonardeck.board import pins
from sonardeck_sim.flashing import board_settings
from sonardeck_sim.flashing.header import format_pin
from sonardeck_sim.flashing.pico import Pico
from sonardeck_sim.hardware_test import keys, outputs, sockets
from sonardeck_sim.hardware_test.bench import Bench


def run_hardware_tests(port: str, pico: Pico) -> int:
    """Print each finding as it is made, and return the number of failures."""
    pico.soft_reset()
    settings = board_settings.read_hardware_settings(pico)
    bench = Bench(pico)
    is_hub = bench.is_hub()
    role = "hub, as {} is grounded" if is_hub else "console, as {} is not grounded"
    print(f"{port}: {role.format(format_pin(pins.STRAP))}")
    bench.report("settings", board_settings.format_assignments(settings))
    outputs.check_board_supply(bench)
    if is_hub:
        sockets.check_sockets(bench, settings["multiplexers"] == "yes")
        outputs.check_hub_led(bench)
        keys.check_hub_button(bench)
    else:
        outputs.check_panel_supply(bench)
        outputs.check_oled(bench)
        outputs.check_panel(bench)
        outputs.check_buzzer(bench)
        keys.check_keys(bench, settings["keypad"])
    bench.report("result", f"{bench.failure_count or 'none'} failed")
    return bench.failure_count
