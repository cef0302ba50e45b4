"""Tests of the supply, the OLED, the panel, the buzzer and the hub's LED."""

from sonardeck.board import pins
from sonardeck.devices import STOP_HERTZ
from sonardeck.wiring import LED_COUNT
from sonardeck_sim.flashing.header import format_pin
from sonardeck_sim.hardware_test.bench import Bench

VSYS_GPIO, VSYS_DIVISOR = 29, 3
MIN_VSYS_VOLTS = 4.0  # USB's lowest 4.4 V, less a Schottky diode
MIN_PANEL_VOLTS, MAX_PANEL_VOLTS = 4.2, 5.6
UNCONNECTED_VOLTS = 3.1  # only the pull-up raises the sense pin this far
PANEL_TEST_BYTES = b"\x04\x00\x00"  # 80 mA in all, which a computer's USB port can spare
OLED_ADDRESSES = (0x3C, 0x3D)
OLED_ALL_PIXELS_ON = b"\x00\x8d\x14\x81\x40\xa5\xaf"  # charge pump, low contrast, all pixels, on
OLED_OFF = b"\x00\xae\xa4"


def check_board_supply(bench: Bench) -> None:
    bench.call_probe("set_output", pins.PICO_LED, 1)  # on a Pico W, this connects VSYS's divider
    volts = VSYS_DIVISOR * bench.call_probe("read_volts", VSYS_GPIO, False)
    if volts < MIN_VSYS_VOLTS:
        cause = "a weak port, a thin USB cable, or a short on the 5 V"
        bench.report_failure("supply", f"VSYS (pin 39) has only {volts:.1f} V: {cause}")
    else:
        bench.report("supply", f"ok: VSYS has {volts:.1f} V")


def check_panel_supply(bench: Bench) -> None:
    pin = format_pin(pins.PANEL_POWER)
    if bench.call_probe("read_volts", pins.PANEL_POWER, True) > UNCONNECTED_VOLTS:
        bench.report("panel 5 V", f"not measured: {pin} has no divider, which is optional")
        return
    volts = 2 * bench.call_probe("read_volts", pins.PANEL_POWER, False)
    if MIN_PANEL_VOLTS <= volts <= MAX_PANEL_VOLTS:
        bench.report("panel 5 V", f"ok: {volts:.1f} V")
    else:
        bench.report_failure(
            "panel 5 V",
            f"{pin} measures {volts:.1f} V: the power lead is out or weak (the Pico's USB does not "
            "feed the panel of a circuit board), or the divider's resistors are not both 10 kohm",
        )


def check_oled(bench: Bench) -> None:
    bus = pins.OLED_SDA, pins.OLED_SCL
    sda, scl = map(format_pin, bus)
    if low_pins := [
        format_pin(gpio) for gpio in bus if not bench.call_probe("read_level", gpio, True)
    ]:
        cause = "a short to ground, or the OLED has no 3.3 V from pin 36"
        bench.report_failure("OLED", f"{' and '.join(low_pins)} held low: {cause}")
        return
    # A module has pull-ups of its own, which overcome the Pico's pull-downs.
    open_pins = [
        format_pin(gpio) for gpio in bus if not bench.call_probe("read_level", gpio, False)
    ]
    addresses = bench.call_probe("scan_i2c", *bus, False)
    listed = ", ".join(f"{address:#x}" for address in addresses)
    bench.report("I2C", f"found {listed or 'no device'}")
    if found := [address for address in addresses if address in OLED_ADDRESSES]:
        bench.call_probe("write_i2c", *bus, found[0], OLED_ALL_PIXELS_ON)
        cause = f"it answers on {sda} and {scl}, so its glass or its voltage converter is faulty"
        bench.check_by_question("OLED", "Is all of it lit?", {"yes": None, "no": cause})
        bench.call_probe("write_i2c", *bus, found[0], OLED_OFF)
    elif addresses:
        cause = "it is not an OLED, or its address jumper is wrong"
        bench.report_failure("OLED", f"the device on {sda} is not at 0x3c or 0x3d: {cause}")
    elif open_pins:
        cause = "a loose wire, or no module, or no 3.3 V from pin 36"
        bench.report_failure("OLED", f"no pull-up on {' or '.join(open_pins)}: {cause}")
    elif bench.call_probe("scan_i2c", *bus, True):
        bench.report_failure("OLED", f"two wires are swapped: SDA goes to {sda}, SCL to {scl}")
    else:
        cause = "bridge D2 on a 2.42 inch module, and check its GND wire"
        bench.report_failure("OLED", f"it does not acknowledge on {sda}: {cause}")


def check_panel(bench: Bench) -> None:
    if _report_short(bench, "panel", pins.PANEL_DATA):
        return
    pin = format_pin(pins.PANEL_DATA)
    bench.call_probe("fill_panel", pins.PANEL_DATA, PANEL_TEST_BYTES, LED_COUNT)
    causes = {
        "all": None,
        "part": f"data from {pin} stops at the first dark LED: that LED is dead, or a tile's DOUT "
        "does not reach the next tile's DIN",
        "none": f"{pin} is not on DIN (it may be on DOUT), or the panel has no 5 V or no ground",
        "speckled": f"the high level from {pin} is too low, or the ground is loose: shorten the "
        "wires, or fit a level shifter",
    }
    bench.check_by_question("panel", "How much of it is lit, in one dim colour?", causes)
    bench.call_probe("fill_panel", pins.PANEL_DATA, bytes(3), LED_COUNT)


def check_buzzer(bench: Bench) -> None:
    if _report_short(bench, "buzzer", pins.BUZZER):
        return
    pin = format_pin(pins.BUZZER)
    bench.call_probe("play_tones", pins.BUZZER, (STOP_HERTZ // 2, STOP_HERTZ * 3 // 4, STOP_HERTZ))
    causes = {
        "three": None,
        "one": f"the buzzer on {pin} has its own oscillator: fit a passive one",
        "none": f"an open wire from {pin} or to ground, or Q1 is backwards on a circuit board",
    }
    bench.check_by_question("buzzer", "How many different pitches did you hear?", causes)


def check_hub_led(bench: Bench) -> None:
    if _report_short(bench, "LED", pins.HUB_LED):
        return
    bench.call_probe("set_output", pins.HUB_LED, 1)
    cause = f"the LED on {format_pin(pins.HUB_LED)} is backwards, or its resistor is open"
    question = "Is the hub's LED lit, not only the Pico's?"
    bench.check_by_question("LED", question, {"yes": None, "no": cause, "absent": None})


def _report_short(bench: Bench, part: str, gpio: int) -> bool:
    level = bench.call_probe("find_stuck_level", gpio)
    if level is not None:
        rail = "a supply" if level else "ground"
        cause = f"it is shorted to {rail}, or drives a coil without a resistor"
        bench.report_failure(part, f"{format_pin(gpio)} does not follow its output: {cause}")
    return level is not None
