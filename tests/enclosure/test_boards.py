"""The committed boards, as KiCad reads them back."""

import math
import re
import shutil
import zipfile

import pytest
from PIL import Image

from enclosure import order_files
from enclosure.boards import kicad
from enclosure.boards.description import PAGE_ORIGIN
from enclosure.model.hub import HubPlan
from enclosure.model.plan import Plan
from enclosure.shopping import power
from enclosure.shopping.catalogue import CATALOGUE
from enclosure.wiring import kinds
from sonardeck.keys import LEGENDS

pytestmark = pytest.mark.usefixtures("needs_kicad")

NAMES = ("console", "hub")
COPPER_OHM_PER_SQUARE = 0.00049  # 35 micrometres thick

# A kind, its symbol in KiCad's library, and that symbol's names for our pins where they differ.
DIODE = {"cathode": "K", "anode": "A"}
USB = {"5V": "VBUS", "DOWN": "D-", "UP": "D+", "shell": "Shield"}
MULTIPLEXER = {f"D{n}": f"I{n}" for n in range(8)} | {"Y": "Z", "/Y": "~{Z}", "/E": "~{E}"}
SYMBOLS = [
    (kinds.SCHOTTKY, "Diode:1N5819", DIODE),
    (kinds.CLAMP, "Diode:BAT85", DIODE),
    (kinds.FLYBACK, "Diode:1N4148", DIODE),
    (kinds.ZENER_6V8, "Device:D_Zener", DIODE),
    (kinds.ZENER_15V, "Device:D_Zener", DIODE),
    (kinds.TVS, "Device:D_Zener", DIODE),
    (kinds.LEVEL_SHIFTER, "Logic_LevelTranslator:SN74LV1T34DBV", {}),
    (kinds.LED, "Device:LED", DIODE),
    (kinds.NPN, "Transistor_BJT:BC337", {}),
    (kinds.P_MOSFET, "Transistor_FET:IRF4905", {}),
    (kinds.REGULATOR, "Regulator_Switching:TSR_1-2450", {"IN": "Vin", "OUT": "Vout"}),
    (kinds.MULTIPLEXER, "74xx:74LS151", MULTIPLEXER),
    (kinds.CONSOLE_SOCKET, "Connector:USB_B", USB),
    (kinds.HUB_SOCKET, "Connector:USB_A", USB),
]


@pytest.fixture(scope="module")
def boards():
    return {name: kicad.read_board(order_files.get_board_path(name)) for name in NAMES}


def read_symbol_pins(name):
    """Return the name and electrical type of each pin of a library symbol, by number."""
    library, _, symbol = name.partition(":")
    text = (kicad.SHARE / "symbols" / f"{library}.kicad_sym").read_text(encoding="utf-8")
    entry = text.partition(f'\n  (symbol "{symbol}"')[2].partition("\n  (symbol ")[0]
    if parent := re.match(r' \(extends "(.*?)"', entry):
        return read_symbol_pins(f"{library}:{parent[1]}")
    pins = re.findall(r'\(pin (\w+) .*?\(name "(.*?)".*?\(number "(\d+)"', entry, re.S)
    return {int(number): (pin, kind) for kind, pin, number in pins}


def get_pad_nets(part):
    return {pad["number"]: pad["net"] for pad in part["pads"]}


def find_nearest_pad(part, mark):
    return min(part["pads"], key=lambda pad: math.dist(pad["at"], part["marks"][mark]))["number"]


def to_face_coordinates(point, board):
    return tuple(p - page + origin for p, page, origin in zip(point, PAGE_ORIGIN, board.origin))


@pytest.mark.parametrize("name", NAMES)
def test_design_rule_check_passes(boards, name):
    assert boards[name]["violations"] == []
    assert boards[name]["copper_layers"] == 2
    assert min(track["width"] for track in boards[name]["tracks"]) >= 0.25


def test_design_rule_check_detects_injected_short_and_missing_track(boards, tmp_path):
    committed = order_files.get_board_path("console")
    shutil.copy(committed.with_suffix(".kicad_pro"), tmp_path)
    text = committed.read_text(encoding="utf-8")
    five, tone = (re.search(rf'\(net (\d+) "{net}"\)', text)[1] for net in ("5V", "/TONE"))
    (x0, y0), (x1, y1) = (pad["at"] for pad in boards["console"]["parts"]["C1"]["pads"])
    short = f'(segment (start {x0} {y0}) (end {x1} {y1}) (width 0.5) (layer "B.Cu") (net {five}))'
    text = re.sub(rf"  \(segment .*\(net {tone}\).*\n", "", text)
    (tmp_path / committed.name).write_text(text.rstrip().removesuffix(")") + short + ")", "utf-8")
    violations = kicad.read_board(tmp_path / committed.name)["violations"]
    assert any("Track [5V]" in fault and "[GND] of C1" in fault for fault in violations)
    assert any(fault.startswith("[unconnected_items]") and "TONE" in fault for fault in violations)


@pytest.mark.parametrize("name", NAMES)
def test_each_pad_has_the_net_of_its_pin_in_the_circuit(default, boards, name):
    circuit, parts = default.boards[name].circuit, boards[name]["parts"]
    assert set(parts) == {device.ref for device in circuit.devices}
    for device in circuit.devices:
        expected = {(str(n), device.nets.get(pin, "")) for n, pin in enumerate(device.kind.pins, 1)}
        pads = {(pad["number"], pad["net"]) for pad in parts[device.ref]["pads"]}
        assert pads - {("", ""), ("MP", "")} == expected, device.ref  # those only hold a part down


@pytest.mark.parametrize(("kind", "symbol", "renamed"), SYMBOLS, ids=[row[1] for row in SYMBOLS])
def test_pins_are_numbered_as_in_kicads_own_symbol(kind, symbol, renamed):
    library_pins = [pin for _, (pin, _) in sorted(read_symbol_pins(symbol).items())]
    assert [renamed.get(pin, pin) for pin in kind.pins] == library_pins


@pytest.mark.parametrize(
    ("name", "ref", "first", "second"),
    [
        # Pad 1 is a diode's cathode, and the + of a capacitor or a buzzer.
        ("console", "D1", "VSYS", "5V"),
        ("console", "D2", "VSYS", "COIL"),
        ("console", "D3", "3V3", "TX"),
        ("console", "D4", "3V3", "RX"),
        ("console", "D5", "5V", "GND"),
        ("console", "C1", "5V", "GND"),
        ("console", "BZ1", "VSYS", "COIL"),
        ("hub", "D1", "VSYS", "5V"),
        ("hub", "D2", "GND", "LED_A"),
        ("hub", "D3", "3V3", "B_TX"),
        ("hub", "D4", "3V3", "Y_TX"),
        ("hub", "D5", "SOURCE", "GATE"),
        ("hub", "D6", "SOURCE", "ABOVE"),
        ("hub", "C1", "12V", "GND"),
        ("hub", "C2", "SOURCE", "GATE"),
    ],
)
def test_polarised_part_orientation(boards, name, ref, first, second):
    assert get_pad_nets(boards[name]["parts"][ref]) == {"1": first, "2": second}


@pytest.mark.parametrize("name", NAMES)
def test_picos_socket_is_not_mirrored(boards, name):
    """Seen from the Pico's own top, its pins run anticlockwise."""
    pico = boards[name]["parts"]["U1"]
    at = {pad["number"]: pad["at"] for pad in pico["pads"]}
    (x0, y0), (x1, y1), (x2, y2) = at["1"], at["20"], at["21"]
    is_clockwise_from_above = (x1 - x0) * (y2 - y1) > (y1 - y0) * (x2 - x1)  # y runs down
    assert is_clockwise_from_above != pico["on_top"]
    assert math.dist(at["1"], at["20"]) == pytest.approx(19 * 2.54)
    assert math.dist(at["1"], at["40"]) == pytest.approx(17.78)


@pytest.mark.parametrize("name", NAMES)
def test_silkscreen_labels_every_part_and_polarity(default, boards, name):
    texts = [" ".join(text.split()) for text in boards[name]["silkscreen"]]
    for device in default.boards[name].circuit.devices:
        assert device.label in texts
        part = boards[name]["parts"][device.ref]
        if device.kind.symbol in ("diode", "schottky", "zener"):
            assert find_nearest_pad(part, "K") == "1"
        elif device.kind == kinds.BUZZER:
            assert find_nearest_pad(part, "+") == "1"
        elif device.kind in (kinds.PANEL, kinds.OLED, kinds.NPN):
            assert set(device.kind.pins) <= set(texts)
        elif device.kind == kinds.LED:
            assert {"+", "-"} <= set(texts)


def test_switch_positions_match_key_positions(default, boards):
    plan, circuit = Plan(default.dimensions), default.boards["console"].circuit
    for code, legend in enumerate(LEGENDS):
        parts = [boards["console"]["parts"][d.ref] for d in circuit.devices if d.note == legend]
        for part, hole in zip(parts, plan.get_switches(code), strict=True):
            assert to_face_coordinates(part["centre"], plan.board) == pytest.approx(hole, abs=0.02)
            assert part["on_top"]


def test_power_switch_direction_matches_case_label(default, boards):
    x = {pad["net"]: pad["at"][0] for pad in boards["hub"]["parts"]["SW2"]["pads"]}
    pins = default.boards["hub"].circuit["SW2"].nets
    assert x[pins["on"]] < x[pins["off"]]
    assert "ON-OFF" in [text.content for text in HubPlan(default.dimensions).get_texts()]


@pytest.mark.parametrize("name", NAMES)
def test_case_model_matches_committed_board(default, boards, name):
    """The model's own checks then show that the real one fits."""
    model = (Plan if name == "console" else HubPlan)(default.dimensions).board
    board = boards[name]
    for ref, part in board["parts"].items():
        body = model.get_body(ref)
        assert to_face_coordinates(part["centre"], model) == pytest.approx(body.centre, abs=0.02), (
            ref
        )
        assert part["size"] == pytest.approx((body.width, body.height), abs=0.4), ref
        assert part["on_top"] == model.layout.placements[ref].on_top
    screws = sorted(to_face_coordinates(screw, model) for screw in board["screws"])
    assert screws == [pytest.approx(screw) for screw in sorted(model.screws)]
    xs, ys = zip(*(to_face_coordinates(corner, model) for corner in board["outline"]))
    left, front, _, right, rear, _ = default.printed[name].solids["circuit board"].bounding_box()
    assert (min(xs), max(xs), -max(ys), -min(ys)) == pytest.approx((left, right, front, rear))


@pytest.mark.parametrize("name", NAMES)
def test_joint_count_equals_pad_count(default, boards, name):
    assert (
        sum(len(p["pads"]) for p in boards[name]["parts"].values())
        == default.boards[name].joint_count
    )


def test_sockets_power_track_is_within_the_voltage_budget(boards):
    for socket in (f"{team}{number}_5V" for team in "BY" for number in range(1, 5)):
        tracks = [track for track in boards["hub"]["tracks"] if track["net"] == socket]
        squares = sum(track["length"] / track["width"] for track in tracks)
        assert 0 < squares * COPPER_OHM_PER_SQUARE < power.TRACK_OHM


def test_every_regulator_is_fed_by_a_2_mm_track(default, boards):
    ends = [
        end
        for track in boards["hub"]["tracks"]
        if track["net"] == "12V" and track["width"] >= 2
        for end in track["ends"]
    ]
    refs = [d.ref for d in default.boards["hub"].circuit.devices if d.kind == kinds.REGULATOR]
    assert len(refs) == 9
    for ref in refs:
        (pad,) = [pad for pad in boards["hub"]["parts"][ref]["pads"] if pad["net"] == "12V"]
        assert min(math.dist(pad["at"], end) for end in ends) < 0.5, ref


@pytest.mark.parametrize("pitch", [6.5, 7.6])
def test_buzzer_holes_take_either_pitch_with_the_body_centred(boards, pitch):
    buzzer, pin_diameter = boards["console"]["parts"]["BZ1"], 0.8
    for pad in buzzer["pads"]:
        offset = abs(math.dist(pad["at"], buzzer["centre"]) - pitch / 2)
        assert offset + pin_diameter / 2 < pad["drill"] / 2


@pytest.mark.parametrize(("name", "count"), [("console", 1), ("hub", 2)])
def test_link_sockets_are_marked_not_usb_on_the_board_and_both_cases(default, boards, name, count):
    assert sum("NOT USB" in text for text in boards[name]["silkscreen"]) == count
    for pieces in (default.printed[name].parts, default.flat[name].plates):
        assert [text.content for piece in pieces for text in piece.texts].count("NOT USB") == count


def test_part_numbers_appear_in_kicad_library_with_known_exceptions():
    files = "".join(order_files.get_board_path(name).read_text(encoding="utf-8") for name in NAMES)
    symbols = [symbol for _, symbol, _ in SYMBOLS]
    library = " ".join(symbols + re.findall(r'\((?:footprint|descr) "(.*?)"', files))
    numbers = {key: item.part_number for key, item in CATALOGUE.items() if item.part_number}
    marks = re.compile(r"[\W_]")
    unknown = [key for key, n in numbers.items() if marks.sub("", n) not in marks.sub("", library)]
    assert unknown == ["buzzer", "tvs", "resettable_fuse"]


@pytest.mark.parametrize("name", NAMES)
def test_regenerated_board_equals_committed_files(default, name, tmp_path):
    order_files.write_order_files(default.boards[name], tmp_path)
    committed, generated = order_files.COMMITTED_DIRECTORY / name, tmp_path / name
    assert list_files(committed) == list_files(generated)
    for file in list_files(generated):
        is_same = read_content(generated / file) == read_content(committed / file)
        assert is_same, f"{file} is out of date: run make boards"


def list_files(directory):
    return sorted(path.relative_to(directory) for path in directory.rglob("*") if path.is_file())


def read_content(file):
    """Return a file's content without the compression, which differs between machines."""
    if file.suffix == ".zip":
        with zipfile.ZipFile(file) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    if file.suffix == ".png":
        with Image.open(file) as image:
            return image.convert("RGB").tobytes()
    return file.read_text(encoding="utf-8")
