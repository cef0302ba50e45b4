from dataclasses import replace

import pytest

from enclosure import docs
from enclosure.simulation import cases, ngspice, page
from enclosure.wiring import kinds
from enclosure.wiring.circuit import Circuit, make_diode, make_two_pin_device

pytestmark = pytest.mark.usefixtures("needs_ngspice")

TABLE = cases.create_table()


def replace_device(board, device):
    circuit = getattr(TABLE, board)
    devices = [device if original.ref == device.ref else original for original in circuit.devices]
    return replace(TABLE, **{board: Circuit(circuit.name, devices)})


def test_all_cases_are_within_limits_and_match_power_page():
    measurements = cases.run_all_cases()
    assert all(measurements.values())
    assert [
        (case, result)
        for case, results in measurements.items()
        for result in results
        if not result.is_within_limits
    ] == []
    committed = (docs.DOCS_DIRECTORY / "power.md").read_text(encoding="utf-8")
    assert committed == page.format_page(measurements), "run make enclosure-docs"


@pytest.mark.parametrize(
    ("board", "fault", "case", "failing_check"),
    [
        (
            "console",
            make_two_pin_device("R1", kinds.R4K7, "TX", "UP"),
            cases.simulate_link,
            "a low at the hub",
        ),
        (
            "hub",
            make_two_pin_device("F1", replace(kinds.R1K, amount=1.5), "INLET", "FUSED"),
            cases.simulate_hot_plug,
            "the hub's 12 V",
        ),
        (
            "hub",
            make_two_pin_device("D5", kinds.C100N, "GATE", "SOURCE"),
            lambda table: cases.simulate_supply_voltage(table, 24),
            "a MOSFET's gate",
        ),
        (
            "hub",
            replace(TABLE.hub["SW2"], nets={"common": "DRIVE", "off": "PULL"}),
            cases.simulate_switched_off,
            "the hub's 12 V",
        ),
        (
            "console",
            make_two_pin_device("D4", kinds.C100N, "RX", "3V3"),
            cases.simulate_crossed_wires,
            "the highest",
        ),
        (
            "console",
            make_diode("D2", kinds.FLYBACK, anode="VSYS", cathode="COIL"),
            cases.simulate_stop_tone,
            "drive",
        ),
        (
            "hub",
            make_two_pin_device("C5", kinds.C100N, "12V", "RAMP"),
            cases.simulate_switch_on,
            "peak",
        ),
        (
            "console",
            make_two_pin_device("D5", kinds.C100N, "5V", "GND"),
            cases.simulate_bad_lead,
            "12 V",
        ),
    ],
    ids=[
        "slow reply",
        "poor inlet",
        "no gate clamp",
        "switch miswired",
        "no pin clamp",
        "reversed diode",
        "fast start",
        "no rail clamp",
    ],
)
def test_injected_fault_exceeds_a_limit(board, fault, case, failing_check):
    assert any(
        failing_check in result.description
        for result in case(replace_device(board, fault))
        if not result.is_within_limits
    )


def test_reversed_supply_case_fails_with_mosfets_bypassed():
    bypass = make_two_pin_device("R26", replace(kinds.R1K, amount=0.02), "FUSED", "12V")
    assert not any(
        result.is_within_limits
        for result in cases.simulate_reversed_supply(replace_device("hub", bypass))
    )


def test_invalid_netlist_raises_simulation_error():
    with pytest.raises(ngspice.SimulationError, match="did not finish"):
        ngspice.run_transient(["X1 a 0 nothing"], 1e-3, {"a": "v(a)"})
