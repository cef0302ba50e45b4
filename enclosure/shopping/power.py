"""The power budget. It is calculated from datasheets and typical figures: none is measured."""

from enclosure.shopping.lists import CONSOLES
from sonardeck.board.leds import BOARD_MA, CHANNEL_MA, MAX_CURRENT_MA, PICO_MA, QUIESCENT_MA

HUB_MA = PICO_MA + 20  # with its LED and multiplexers
TABLE_MA = CONSOLES * MAX_CURRENT_MA + HUB_MA  # at 5 V
MIN_CONSOLE_V = 4.5  # at the link socket
MIN_FUSED_V = 4.2  # behind the console's fuse: the buzzer still gets its rated drive

SUPPLY_V, SUPPLY_TOLERANCE, SUPPLY_MA = 12.0, 0.05, 5000
SUPPLY_LEAD_OHM = 0.1  # 1.5 m of 20 AWG, out and back
INPUT_OHM = 0.15  # the inlet, the fuse, both MOSFETs and the hub's tracks
FUSE_MA = 5000
# A console's RUEF110. The resistance is an allowance for one that has tripped before.
PTC_HOLD_MA, PTC_TRIP_MA, PTC_OHM = 1100, 2200, 0.25

# From the TSR 1-2450's datasheet. The tolerance is 2% as set, 0.2% for input and 0.4% for load.
REGULATOR_V, REGULATOR_TOLERANCE, REGULATOR_MA = 5.0, 0.026, 1000
REGULATOR_INPUT_V = (6.5, 36.0)
REGULATOR_EFFICIENCY = 0.84  # its worst, at 36 V
REGULATOR_MAX_FARADS = 470e-6

CHARGER_V, CHARGER_TOLERANCE = 5.0, 0.05
LINK_CABLE_M, POWER_LEAD_M = 1.8, 1.0
WIRE_OHM_PER_M = 0.0842  # 24 AWG copper
CONTACT_OHM = 0.03  # the maximum that USB allows
TRACK_OHM = 0.015  # on each board, out and back


def get_wire_ohms(metres: float) -> float:
    """Return the resistance of one wire of a cable, with the contact at each end."""
    return metres * WIRE_OHM_PER_M + 2 * CONTACT_OHM


def get_supply_ma(volts: float, load_ma: float = TABLE_MA) -> float:
    return load_ma * REGULATOR_V / REGULATOR_EFFICIENCY / volts


def get_regulator_input_volts() -> float:
    """Return the 12 V rail's voltage on the weakest supply, with every console at its cap."""
    source = volts = SUPPLY_V * (1 - SUPPLY_TOLERANCE)
    for _ in range(10):  # the regulators draw more as the voltage falls
        volts = source - get_supply_ma(volts) / 1000 * (SUPPLY_LEAD_OHM + INPUT_OHM)
    return volts


def get_console_volts() -> float:
    """Return the voltage at the end of the worst link cable allowed, at the current cap."""
    ohms = 2 * get_wire_ohms(LINK_CABLE_M) + 2 * TRACK_OHM
    return REGULATOR_V * (1 - REGULATOR_TOLERANCE) - MAX_CURRENT_MA / 1000 * ohms


def get_charger_console_volts() -> float:
    ohms = 2 * get_wire_ohms(POWER_LEAD_M) + TRACK_OHM
    return CHARGER_V * (1 - CHARGER_TOLERANCE) - MAX_CURRENT_MA / 1000 * ohms


def get_fused_volts(socket_volts: float) -> float:
    """Return the voltage behind a console's resettable fuse, at the current cap."""
    return socket_volts - MAX_CURRENT_MA / 1000 * PTC_OHM


def format_rows() -> list[list[str]]:
    idle = BOARD_MA + QUIESCENT_MA
    chart = idle + round(60 * CHANNEL_MA * 32 / 255)
    loads = [
        ("Panel dark", idle, f"1 mA an LED, and {BOARD_MA} mA for Pico, OLED and buzzer"),
        (
            "A chart lit",
            chart,
            f"60 LEDs of one colour at 32/255, at {CHANNEL_MA} mA a full colour",
        ),
        (
            "The most",
            MAX_CURRENT_MA,
            "the firmware dims any brighter frame, a Stop!'s flash included",
        ),
    ]
    volts = get_regulator_input_volts()
    return [
        ["case", "one console, mA at 5 V", "full table, mA from the supply", "basis"],
        *(
            [case, str(ma), f"{get_supply_ma(volts, CONSOLES * ma + HUB_MA):.0f}", basis]
            for case, ma, basis in loads
        ),
        [
            "Rating",
            str(REGULATOR_MA),
            str(FUSE_MA),
            "a socket's regulator; the fuse and the supply",
        ],
    ]
