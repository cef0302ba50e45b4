"""Where each part lies on its schematic, in grid units from the sheet's top left corner."""

from enclosure.schematic.drawing import Drawing, Position, SheetLayout, draw_circuit
from enclosure.schematic.symbols import DOWN, LEFT
from enclosure.wiring.circuit import Circuit
from enclosure.wiring.circuits import SOCKETS, TEAMS


def draw_schematic(circuit: Circuit) -> Drawing:
    lay_out = {"console": _lay_out_console, "hub": _lay_out_hub}[circuit.name]
    return draw_circuit(circuit, lay_out(circuit))


def _lay_out_console(circuit: Circuit) -> SheetLayout:
    keys = [device.ref for device in circuit.devices if device.kind.symbol == "button"]
    positions = {
        "J1": Position(10, 16), "F1": Position(25, 13), "D5": Position(33, 17, DOWN),
        "C1": Position(41, 17, DOWN), "D1": Position(49, 13, LEFT),
        "R7": Position(14, 35), "D4": Position(22, 31, DOWN),
        "R1": Position(36, 35, LEFT), "D3": Position(44, 31, DOWN),
        "R6": Position(9, 50, DOWN), "U2": Position(21, 47), "R2": Position(32, 47),
        "J2": Position(42, 47), "C2": Position(49, 47, DOWN),
        "R5": Position(12, 71), "Q1": Position(20, 71),
        "BZ1": Position(21, 64, DOWN), "D2": Position(30, 64, DOWN),
        "R3": Position(44, 64, DOWN), "R4": Position(44, 71, DOWN),
        "U1": Position(70, 24), "J3": Position(70, 48),
        **{ref: Position(97, 11 + 3 * index) for index, ref in enumerate(keys)},
    }  # fmt: skip
    wires = [
        "J1.5V F1.1", "F1.2 D5.cathode C1.+ D1.anode", "R7.2 D4.anode", "R1.1 D3.anode",
        "U2.A R6.1", "U2.Y R2.1", "R2.2 J2.DIN",
        "R5.2 Q1.B", "BZ1.+ D2.cathode", "BZ1.- D2.anode Q1.C", "R3.2 R4.1",
        " ".join(f"{ref}.2" for ref in keys),
    ]  # fmt: skip
    headings = {
        "Link socket, fuse and clamp": (7, 7.5), "Link protection": (7, 26),
        "LED panel": (7, 40), "Buzzer": (7, 58), "Panel power sense": (38, 58),
        "Controller": (60, 7.5), "OLED": (60, 41), "Keys": (88, 7.5),
    }  # fmt: skip
    return SheetLayout("A4", positions, wires, headings)


def _lay_out_hub(_: Circuit) -> SheetLayout:
    positions = {
        "J9": Position(10, 15), "F1": Position(22, 14), "Q1": Position(32, 14, is_mirrored=True),
        "R26": Position(42, 19, DOWN), "C2": Position(51, 19, DOWN), "D5": Position(60, 19, DOWN),
        "Q2": Position(72, 14), "R31": Position(78, 24, LEFT), "C5": Position(86, 19, DOWN),
        "C1": Position(94, 19, DOWN), "U12": Position(106, 15), "D1": Position(117, 14, LEFT),
        "R27": Position(66, 28, DOWN), "SW2": Position(58, 34, is_mirrored=True),
        "D6": Position(15, 41), "R28": Position(25, 41), "R30": Position(32, 37, DOWN),
        "R29": Position(39, 44, DOWN), "Q3": Position(47, 41),
        "R25": Position(88, 37), "D2": Position(98, 37, LEFT), "SW1": Position(88, 43),
        "U1": Position(143, 25),
    }  # fmt: skip
    wires = [
        "J9.centre F1.1", "F1.2 Q1.D", "Q1.S R26.1 C2.+ D5.cathode Q2.S",
        "R31.2 Q1.G R26.2 C2.- D5.anode R27.1 Q2.G", "R31.1 C5.2", "Q2.D C5.1 C1.+ U12.IN",
        "U12.OUT D1.anode", "SW2.common R27.2", "SW2.on Q3.C", "D6.anode R28.1",
        "R28.2 R30.2 R29.1 Q3.B", "R25.2 D2.anode",
    ]  # fmt: skip
    headings: dict[str, tuple[float, float]] = {
        "Power input: reverse protection, switch and soft start": (7, 7.5),
        "Under-voltage cut-off and power switch": (7, 30), "The hub's own 5 V": (102, 7.5),
        "Status LED and button": (81, 33), "Controller": (133, 7.5),
    }  # fmt: skip
    for team, name in enumerate(TEAMS):
        y, multiplexer = 64 + 25 * team, f"U{team + 2}"
        headings[f"The {name} team's sockets (NOT USB) and multiplexer"] = 7, y - 11.5
        positions[multiplexer] = Position(138, y - 1)
        positions[f"C{team + 3}"] = Position(153, y - 6, DOWN)
        positions[f"D{team + 3}"] = Position(153, y + 4)
        wires.append(
            " ".join(f"{multiplexer}.{pin}" for pin in ["S2", "D4", "D5", "D6", "D7", "/E"])
        )
        for socket in range(SOCKETS):
            n, x = team * SOCKETS + socket + 1, 5 + 30 * socket
            positions[f"J{n}"] = Position(x + 23, y)
            positions[f"U{n + 3}"] = Position(x + 9, y - 5)
            positions[f"R{n}"] = Position(x + 11, y + 1)
            positions[f"R{n + 8}"] = Position(x + 11, y + 5)
            positions[f"R{n + 16}"] = Position(x + 11, y + 9, LEFT)
            wires += [
                f"U{n + 3}.OUT J{n}.5V",
                f"R{n}.2 J{n}.DOWN",
                f"J{n}.UP R{n + 8}.2 R{n + 16}.1",
            ]
    return SheetLayout("A3", positions, wires, headings)
