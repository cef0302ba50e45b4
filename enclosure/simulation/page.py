"""The power page of the docs: the budget, and what the simulations find."""

import math
from collections.abc import Iterator, Mapping, Sequence

from enclosure import markdown
from enclosure.shopping import power
from enclosure.simulation.cases import Measurement
from sonardeck.board.leds import MAX_CURRENT_MA


def format_page(measurements: Mapping[str, Sequence[Measurement]]) -> str:
    return markdown.format_page(
        "# Power and protection",
        "Generated from the circuits. Every figure is calculated or simulated.",
        "## The design",
        "The hub takes 12 V through a fuse and two MOSFETs, which are the power switch and also"
        " block a supply that is reversed or under about 8 V. They raise the 12 V slowly, so that"
        " switching on a full table stays within the supply's rating. That soft start takes a"
        " second to reset after the supply is unplugged.",
        "Each socket has its own 5 V regulator, which limits a short to about 2.5 A. So a DC"
        " adapter of 5, 9, 12 or 24 V with the same plug does no harm, whichever way round it is"
        " wired: at worst the fuse blows.",
        f"A console has a resettable fuse, which holds {power.PTC_HOLD_MA / 1000} A and trips"
        f" above {power.PTC_TRIP_MA / 1000} A. Behind it a diode clamps spikes and a"
        " reversed lead. The clamp is above the panel's rating, so a steady 9 or 12 V on the link"
        " socket can still destroy the panel.",
        "Each link wire has a resistor in series at both ends. Behind it is a clamp diode, so a"
        " damaged cable does not put 5 V on a chip.",
        "## Current",
        f"The table's column adds {power.HUB_MA} mA for the hub, and takes the regulators at their"
        f" worst efficiency, {power.REGULATOR_EFFICIENCY:.0%}.",
        markdown.format_table(power.format_rows()),
        "A panel at full white would draw up to 15 A. The cap is software, so the console's fuse is"
        " what limits a fault.",
        "## Voltage",
        f"A console needs {power.MIN_CONSOLE_V} V at its socket, and {power.MIN_FUSED_V} V behind"
        " its fuse for the buzzer's rated drive. Each row takes every"
        f" console at its {MAX_CURRENT_MA} mA cap and every part at the bad end of its "
        "tolerance. That"
        " leaves no room for a longer or thinner cable.",
        markdown.format_table(list(_iter_voltage_rows())),
        "## Simulated in ngspice",
        "The netlists are made from the same circuits as the boards, with the longest cable. The"
        " models in `enclosure/simulation/models.lib` are simple ones fitted to datasheet figures."
        " They leave out the regulators' control loops and start-up (their outputs follow their"
        " inputs up), the supply's own current limit, a fuse's tripping and electrostatic"
        " discharge.",
        markdown.format_table(
            [["case", "what", "result", "limit"], *_iter_measurement_rows(measurements)]
        ),
    )


def _iter_voltage_rows() -> Iterator[list[str]]:
    cable = f"of 24 AWG, and {1000 * power.CONTACT_OHM:g} mΩ at each contact"
    yield ["where", "volts", "after"]
    yield [
        "The hub's regulators",
        f"{power.get_regulator_input_volts():.2f}",
        f"a supply {power.SUPPLY_TOLERANCE:.0%} low, {power.SUPPLY_LEAD_OHM} Ω in its own lead, and"
        f" {power.INPUT_OHM} Ω in the inlet, fuse and MOSFETs",
    ]
    yield [
        "A console on the hub",
        f"{power.get_console_volts():.2f}",
        f"a regulator {power.REGULATOR_TOLERANCE:.1%} low, {power.LINK_CABLE_M} m {cable}",
    ]
    yield [
        "A console on a charger",
        f"{power.get_charger_console_volts():.2f}",
        f"a charger {power.CHARGER_TOLERANCE:.0%} low, {power.POWER_LEAD_M:g} m {cable}",
    ]
    lowest = min(power.get_console_volts(), power.get_charger_console_volts())
    yield [
        "Behind a console's fuse",
        f"{power.get_fused_volts(lowest):.2f}",
        f"{power.PTC_OHM} Ω, an allowance for a fuse that has tripped before",
    ]


def _iter_measurement_rows(
    measurements: Mapping[str, Sequence[Measurement]],
) -> Iterator[list[str]]:
    for case, results in measurements.items():
        for result in results:
            bounds = (("at least", result.minimum), ("at most", result.maximum))
            limit = ", ".join(f"{label} {n:.3g}" for label, n in bounds if math.isfinite(n))
            # Adding 0 turns -0.0 into 0.0.
            value = f"{round(result.value, 2) + 0:.2f} {result.unit}"
            yield [case if result is results[0] else "", result.description, value, limit]
