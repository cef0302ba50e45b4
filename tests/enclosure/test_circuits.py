import pytest

from enclosure.schematic import page as wiring_page
from enclosure.shopping import power
from enclosure.wiring import circuits, kinds
from sonardeck.board import pins
from sonardeck.keys import LEGENDS

CONSOLE, HUB = circuits.create_console(), circuits.create_hub()

# From the RP2040's and the Pico's datasheets.
UART_TX = ({0, 12, 16}, {4, 8, 20})
I2C0_SDA = {0, 4, 8, 12, 16, 20}
ADC = {26, 27, 28}
HEADER_PIN = {
    0: 1,
    1: 2,
    2: 4,
    5: 7,
    6: 9,
    9: 12,
    10: 14,
    13: 17,
    15: 20,
    16: 21,
    21: 27,
    22: 29,
    26: 31,
}


def get_gpio_net(circuit, gpio):
    return circuit["U1"].nets[f"GP{gpio}"]


def list_other_pins(circuit, name):
    """Return (value, pin) for each device on the net `name`, except the Pico."""
    return sorted((d.kind.value, pin) for d, pin in circuit.get_connections(name) if d.ref != "U1")


def get_opposite_nets(circuit, name, kind):
    """Return the nets at the other ends of the two-pin parts of `kind` on the net `name`."""
    parts = [d for d, _ in circuit.get_connections(name) if d.kind == kind]
    return [n for part in parts for n in part.nets.values() if n != name]


def flatten_numbers(value):
    return (
        [value] if isinstance(value, int) else [n for item in value for n in flatten_numbers(item)]
    )


def test_every_pin_in_the_table_is_wired_once_and_no_other():
    table = {name: flatten_numbers(value) for name, value in vars(pins).items() if name.isupper()}
    for name in ("PICO_LED", "MATRIX_ROWS", "MATRIX_COLUMNS"):  # not on our circuit boards
        del table[name]
    for circuit in (CONSOLE, HUB):
        on_hub = circuit is HUB
        expected = [
            gpio
            for name, gpios in table.items()
            if (name.startswith("HUB_") or name == "STRAP") == on_hub
            for gpio in gpios
        ]
        wired = [int(pin[2:]) for pin in circuit["U1"].nets if pin.startswith("GP")]
        assert sorted(wired) == sorted(expected)
        assert len({get_gpio_net(circuit, gpio) for gpio in wired}) == len(wired)


def test_pin_table_matches_released_wiring():
    released = {
        "STRAP": 22, "LINK_TX": 0, "LINK_RX": 1, "PANEL_DATA": 2, "BUZZER": 3, "OLED_SDA": 4,
        "OLED_SCL": 5, "KEYS": tuple(range(6, 22)), "PANEL_POWER": 26, "HUB_TX": (0, 4),
        "HUB_RX": (1, 5), "HUB_SELECT": ((6, 7), (8, 9)), "HUB_LED": 10, "HUB_BUTTON": 11,
    }  # fmt: skip
    assert {name: getattr(pins, name) for name in released} == released


def test_each_gpio_supports_its_peripheral():
    assert pins.LINK_TX in UART_TX[0]
    assert pins.LINK_RX == pins.LINK_TX + 1
    for uart in (0, 1):
        assert pins.HUB_TX[uart] in UART_TX[uart]
        assert pins.HUB_RX[uart] == pins.HUB_TX[uart] + 1
    assert pins.OLED_SDA in I2C0_SDA
    assert pins.OLED_SCL == pins.OLED_SDA + 1
    assert pins.PANEL_POWER in ADC


def test_pico_header_pin_numbers():
    assert len(kinds.PICO.pins) == 40
    assert {gpio: kinds.PICO.pins.index(f"GP{gpio}") + 1 for gpio in HEADER_PIN} == HEADER_PIN
    assert [n for n, pin in enumerate(kinds.PICO.pins, 1) if pin == "GND"] == list(range(3, 39, 5))
    assert kinds.PICO.pins[35::3] == ["3V3", "VSYS"]


@pytest.mark.parametrize(
    ("name", "gpio", "message"),
    [("BUZZER", 2, "GP2 to both"), ("BUZZER", 25, "no pin GP25"), ("BUZZER", 22, "the strap")],
)
def test_invalid_pin_table_is_rejected(monkeypatch, name, gpio, message):
    monkeypatch.setattr(pins, name, gpio)
    with pytest.raises(ValueError, match=message):
        circuits.create_console()


def test_each_key_shorts_its_own_pin_to_ground():
    for gpio, legend in zip(pins.KEYS, LEGENDS):
        assert {
            d.note for d, _ in CONSOLE.get_connections(get_gpio_net(CONSOLE, gpio)) if d.ref != "U1"
        } == {legend}
        assert set(get_opposite_nets(CONSOLE, get_gpio_net(CONSOLE, gpio), kinds.KEY)) == {"GND"}


def test_panel_data_passes_the_level_shifter_and_a_resistor():
    shifter = CONSOLE["U2"].nets
    assert shifter["A"] == get_gpio_net(CONSOLE, pins.PANEL_DATA)
    assert get_opposite_nets(CONSOLE, shifter["A"], kinds.R10K) == ["GND"]
    assert (shifter["NC"], shifter["VCC"]) == ("GND", "5V")
    assert get_opposite_nets(CONSOLE, shifter["Y"], kinds.R470) == [CONSOLE["J2"].nets["DIN"]]


def test_oled_buzzer_and_power_sense_wiring():
    oled = CONSOLE["J3"].nets
    assert (oled["SDA"], oled["SCL"]) == (
        get_gpio_net(CONSOLE, pins.OLED_SDA),
        get_gpio_net(CONSOLE, pins.OLED_SCL),
    )
    assert oled["VCC"] == "3V3"  # its pull-ups would put 5 V on the Pico
    transistor = CONSOLE["Q1"].nets
    assert get_opposite_nets(CONSOLE, get_gpio_net(CONSOLE, pins.BUZZER), kinds.R1K) == [
        transistor["B"]
    ]
    assert (get_opposite_nets(CONSOLE, transistor["C"], kinds.BUZZER), transistor["E"]) == (
        ["VSYS"],
        "GND",
    )
    assert sorted(
        get_opposite_nets(CONSOLE, get_gpio_net(CONSOLE, pins.PANEL_POWER), kinds.R10K)
    ) == ["5V", "GND"]


def test_straight_cable_joins_each_transmitter_to_a_receiver():
    plug = CONSOLE["J1"].nets
    assert get_opposite_nets(CONSOLE, plug["DOWN"], kinds.R1K) == [
        get_gpio_net(CONSOLE, pins.LINK_RX)
    ]
    assert get_opposite_nets(CONSOLE, plug["UP"], kinds.R470) == [
        get_gpio_net(CONSOLE, pins.LINK_TX)
    ]
    for team in (0, 1):
        mux = HUB[f"U{team + 2}"].nets
        assert mux["Y"] == get_gpio_net(HUB, pins.HUB_RX[team])
        assert [mux["S0"], mux["S1"]] == [get_gpio_net(HUB, gpio) for gpio in pins.HUB_SELECT[team]]
        assert (mux["S2"], mux["/E"], mux["VCC"]) == ("GND", "GND", "3V3")
        for n in range(4):
            socket = HUB[f"J{4 * team + n + 1}"].nets
            assert get_opposite_nets(HUB, socket["DOWN"], kinds.R1K) == [
                get_gpio_net(HUB, pins.HUB_TX[team])
            ]
            assert list_other_pins(HUB, socket["UP"]) == [
                ("1 kΩ", "1"),
                ("4.7 kΩ", "2"),
                ("USB-A", "UP"),
            ]
            assert get_opposite_nets(HUB, socket["UP"], kinds.R1K) == [mux[f"D{n}"]]
            assert get_opposite_nets(HUB, socket["UP"], kinds.R4K7) == ["3V3"]
            assert list_other_pins(HUB, socket["5V"]) == [("TSR 1-2450", "OUT"), ("USB-A", "5V")]


def test_power_is_fused_and_usb_cannot_feed_the_panel():
    assert get_opposite_nets(HUB, HUB["J9"].nets["centre"], kinds.FUSE) == [HUB["Q1"].nets["D"]]
    assert len(HUB.get_connections(HUB["J9"].nets["centre"])) == 2
    assert kinds.C220U.amount + 256 * 100e-9 < power.REGULATOR_MAX_FARADS  # with the panel's own
    assert get_opposite_nets(CONSOLE, CONSOLE["J1"].nets["5V"], kinds.RESETTABLE_FUSE) == ["5V"]
    assert len(CONSOLE.get_connections(CONSOLE["J1"].nets["5V"])) == 2
    assert get_gpio_net(HUB, pins.STRAP) == "GND"
    for circuit in (CONSOLE, HUB):
        assert circuit["D1"].nets == {"anode": "5V", "cathode": circuit["U1"].nets["VSYS"]}
        assert "5V" not in circuit["U1"].nets.values()


@pytest.mark.parametrize("circuit", [CONSOLE, HUB], ids=lambda circuit: circuit.name)
def test_no_net_has_one_end_and_no_logic_input_floats(circuit):
    assert len({device.ref for device in circuit.devices}) == len(circuit.devices)
    for device in circuit.devices:
        assert all(len(circuit.get_connections(name)) > 1 for name in device.nets.values()), (
            device.ref
        )
        if device.kind in (kinds.LEVEL_SHIFTER, kinds.MULTIPLEXER):
            assert all(pin.endswith("Y") for pin in set(device.kind.pins) - set(device.nets))


def test_wiring_page_lists_each_link_wire():
    page = wiring_page.format_page("")
    for number, name in enumerate(kinds.LINK_PINS[:4], 1):
        assert f"| {number} | {name} |" in page
