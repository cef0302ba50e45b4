import pytest

from enclosure.model.plan import Plan
from enclosure.shopping import lists, power
from enclosure.shopping.catalogue import CATALOGUE
from enclosure.wiring import circuits


def test_every_part_in_the_schematics_is_in_the_parts_list(default):
    orders = [
        (default.lists.one_console, [(circuits.create_console(), 1)]),
        (default.lists.full_table, [(circuits.create_console(), 8), (circuits.create_hub(), 1)]),
    ]
    for quantities, built in orders:
        rows = {
            row[0]: row for row in lists.format_rows(quantities, [circuit for circuit, _ in built])
        }
        for device in (device for circuit, _ in built for device in circuit.devices):
            row = rows[CATALOGUE[device.kind.item].name]
            needed = sum(
                n for circuit, n in built for d in circuit.devices if d.kind == device.kind
            )
            assert float(row[2]) == needed
            assert device.ref in row[-1].replace(";", "").split()


def test_there_is_a_switch_for_each_hole_in_the_key_plate(default):
    assert default.lists.console["switch"] == len(Plan(default.dimensions).all_switches)


def test_catalogue_has_no_unused_item(default):
    assert {
        *default.lists.one_console,
        *default.lists.full_table,
        *default.flat_lists["console"],
    } == set(CATALOGUE)


def test_prices_are_marked_as_estimates_and_add_up(default):
    heading, *items, total = lists.format_rows(default.lists.full_table, [])
    assert all("estimated" in title for title in heading if "USD" in title)
    assert sum(float(item[5]) for item in items) == pytest.approx(float(total[5]), abs=0.05)


def test_order_costs_whole_packs_and_postage():
    quantities = {"pico": 2, "switch": 17, "filament": 0.18}
    assert lists.round_up_to_packs(quantities) == {"pico": 2, "switch": 20, "filament": 1}
    assert lists.get_order_cost(quantities) == pytest.approx(10 + 6 + 20 + 25)
    heading, _, switches, *_, total = lists.format_rows(quantities, [], with_spares=True)
    assert switches[heading.index("to order")] == "30"
    assert total[heading.index("estimated USD")] == "69.00"


def test_no_cell_would_run_as_a_spreadsheet_formula(default):
    tables = (
        power.format_rows(),
        lists.format_rows(default.lists.one_console, []),
        lists.format_rows(default.lists.full_table, []),
    )
    assert not [
        cell for table in tables for row in table for cell in row if cell.startswith(tuple("=+-@"))
    ]


def test_each_item_has_search_phrase_and_full_table_has_spares(default):
    for item in CATALOGUE.values():
        assert item.search_phrase, item.name
        assert item.part_number in item.search_phrase
    table = lists.format_rows(default.lists.full_table, [], with_spares=True)
    spares = {row[0]: row[table[0].index("spares")] for row in table}
    assert (spares["LED panel"], spares["Glass fuse"], spares["Link cable"]) == ("1", "2", "1")


def test_console_in_a_batch_of_eight_costs_50_dollars_at_most(default):
    assert default.lists.batch["console_boards"] * lists.BOARDS_PER_LOT >= 8
    assert lists.get_cost(default.lists.console) < default.lists.batch_unit_cost <= 50


def test_power_budget_leaves_each_rating_a_margin():
    assert power.MAX_CURRENT_MA < 0.85 * power.REGULATOR_MA
    table_ma = power.get_supply_ma(power.get_regulator_input_volts())
    assert table_ma < 0.85 * min(power.FUSE_MA, power.SUPPLY_MA)
    assert power.get_regulator_input_volts() > power.REGULATOR_INPUT_V[0]
    assert power.get_console_volts() > 4.5
    assert power.get_charger_console_volts() > 4.5
    assert power.get_fused_volts(4.5) > power.MIN_FUSED_V
    assert power.MAX_CURRENT_MA < 0.85 * power.PTC_HOLD_MA
