"""The committed KiCad schematics. These tests need no KiCad."""

import re
from dataclasses import replace
from functools import cache
from xml.etree import ElementTree

import pytest

from enclosure import order_files
from enclosure.schematic.drawing import Position, draw_circuit
from enclosure.schematic.kicad_format import write_schematic
from enclosure.schematic.layouts import draw_schematic
from enclosure.schematic.svg_format import format_svg
from enclosure.wiring import circuits
from tests.enclosure.kicad_files import (
    find_all,
    get_board_nets,
    get_properties,
    get_reference,
    get_schematic_nets,
    get_values,
    parse_file,
)

CIRCUITS = {"console": circuits.create_console(), "hub": circuits.create_hub()}
for_each_board = pytest.mark.parametrize("name", CIRCUITS)


@cache
def load_project_file(name, suffix):
    return parse_file(order_files.get_board_path(name).with_suffix(suffix))


@for_each_board
def test_schematic_nets_equal_board_nets(name):
    nets = get_schematic_nets(load_project_file(name, ".kicad_sch"))
    assert len(nets) > 100
    assert nets == get_board_nets(load_project_file(name, ".kicad_pcb"))


@for_each_board
def test_each_footprint_is_linked_to_its_symbol(name):
    symbols = {
        f"/{get_values(symbol, 'uuid')[0]}": (fields["Reference"], fields["Footprint"])
        for symbol in find_all(load_project_file(name, ".kicad_sch"), "symbol")
        if (fields := get_properties(symbol))["Footprint"]
    }
    footprints = {
        get_values(footprint, "path")[0]: (get_reference(footprint), footprint[1])
        for footprint in find_all(load_project_file(name, ".kicad_pcb"), "footprint")
        if "board_only" not in get_values(footprint, "attr")
    }
    assert symbols == footprints


@for_each_board
def test_project_library_has_each_custom_footprint(name):
    directory = order_files.get_board_path(name).parent
    (library,) = find_all(parse_file(directory / "fp-lib-table"), "lib")
    path = directory / get_values(library, "uri")[0].removeprefix("${KIPRJMOD}/")
    board = load_project_file(name, ".kicad_pcb")
    used = {item[1] for item in find_all(board, "footprint") if item[1].startswith("Sonardeck:")}
    assert "Sonardeck:Pico_Socketed" in used
    assert used <= {f"Sonardeck:{file.stem}" for file in path.glob("*.kicad_mod")}


@for_each_board
def test_committed_schematic_is_current(name, tmp_path):
    write_schematic(draw_schematic(CIRCUITS[name]), tmp_path)
    for file in tmp_path.iterdir():
        committed = order_files.get_board_path(name).with_name(file.name)
        assert committed.read_text("utf-8") == file.read_text("utf-8"), "run make boards"


def redraw_console(**changes):
    console = CIRCUITS["console"]
    return draw_circuit(console, replace(draw_schematic(console).layout, **changes))


def test_net_tracing_detects_a_short_between_overlapping_symbols(tmp_path):
    positions = draw_schematic(CIRCUITS["console"]).layout.positions
    write_schematic(redraw_console(positions=positions | {"C2": positions["R3"]}), tmp_path)
    with pytest.raises(AssertionError, match="SENSE"):
        get_schematic_nets(parse_file(tmp_path / "console.kicad_sch"))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"positions": {"U1": Position(0, 0)}}, "disagree about BZ1, C1"),
        ({"wires": ["R1.1 R7.1"]}, "'R1.1 R7.1' are not on one net"),
    ],
)
def test_layout_that_contradicts_the_circuit_is_rejected(changes, message):
    with pytest.raises(ValueError, match=message):
        redraw_console(**changes)


@for_each_board
def test_svg_shows_every_part_once_with_its_value(name):
    svg = ElementTree.fromstring(format_svg(draw_schematic(CIRCUITS[name])))
    texts = [text.text for text in svg.findall("{*}text") if not text.get("fill")]
    refs = [text for text in texts if re.fullmatch(r"[A-Z]+\d+", text)]
    devices = CIRCUITS[name].devices
    assert sorted(set(refs) - {"BC337", "BAT85", "IRF4905"}) == sorted(d.ref for d in devices)
    for device in devices:
        assert refs.count(device.ref) == 1
        assert (device.note or device.kind.value) in texts[texts.index(device.ref) :][1:3]
