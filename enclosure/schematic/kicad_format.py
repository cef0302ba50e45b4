"""Writes a drawing as a KiCad 6 schematic, with its symbol library and the library tables."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from enclosure.boards.description import make_uuid
from enclosure.boards.packages import LIBRARY, PACKAGES
from enclosure.schematic.drawing import ANGLES, Drawing, Field, Instance, Position
from enclosure.schematic.symbols import LEFT, Pin, Point, Symbol
from enclosure.wiring.circuit import RAILS

GRID_MM = 2.54
STROKE = "(stroke (width 0) (type default) (color 0 0 0 0))"
FONT = "(font (size 1.27 1.27))"
# KiCad's electrical rule check needs one of these on each rail, since our pins are all passive.
POWER_FLAG = Symbol(
    "PWR_FLAG",
    [Pin(1, "pwr", (0, 0), LEFT, is_hidden=True)],
    [[(0, 0), (0.5, 0), (0.75, 0.25), (1, 0), (0.75, -0.25), (0.5, 0)]],
)


def write_schematic(drawing: Drawing, directory: Path) -> None:
    instances = [*drawing.instances, *_make_power_flags(drawing)]
    library = _format_symbols(instances, prefix="")
    files = {
        f"{drawing.name}.kicad_sch": _format_sheet(drawing, instances),
        f"{LIBRARY}.kicad_sym": _format_node(
            "kicad_symbol_lib (version 20211014) (generator sonardeck)", library
        ),
        "sym-lib-table": _format_library_table("sym", f"{LIBRARY}.kicad_sym"),
        "fp-lib-table": _format_library_table("fp", f"{LIBRARY}.pretty"),
    }
    for name, text in files.items():
        (directory / name).write_text(text + "\n", encoding="utf-8")


def _format_node(head: str, children: Iterable[str]) -> str:
    return f"({head}" + "".join(f"\n{child}" for child in children).replace("\n", "\n  ") + "\n)"


def _format_point(point: Point, y_sign: int = 1) -> str:
    """Format `point` in millimetres. `y_sign` is -1 in a library symbol, whose Y runs up."""
    return " ".join(f"{round(n * GRID_MM, 3) + 0:g}" for n in (point[0], y_sign * point[1]))


def _format_library_table(kind: str, file_name: str) -> str:
    uri = f'(uri "${{KIPRJMOD}}/{file_name}")'
    entry = f'(lib (name "{LIBRARY}") (type "KiCad") {uri} (options "") (descr ""))'
    return _format_node(f"{kind}_lib_table", [entry])


def _make_power_flags(drawing: Drawing) -> Iterator[Instance]:
    """Yield a flag for each rail, at one of its upright power symbols."""
    positions = {
        instance.symbol.name: instance.position
        for instance in drawing.instances
        if instance.symbol.name in RAILS and ANGLES[instance.position.direction] == 0
    }
    for position in positions.values():
        value = Field("Value", POWER_FLAG.name, (position.x, position.y), is_hidden=True)
        yield Instance(POWER_FLAG, Position(position.x, position.y), [value])


def _format_symbols(instances: Iterable[Instance], prefix: str) -> Iterator[str]:
    for name, instance in sorted({item.symbol.name: item for item in instances}.items()):
        symbol, device = instance.symbol, instance.device
        flags = "" if device else "(power) "
        flags += "" if symbol.box else "(pin_numbers hide) (pin_names (offset 0) hide) "
        letters = device.ref.rstrip("0123456789") if device else "#PWR"
        pin_type = "passive" if device else "power_out" if symbol is POWER_FLAG else "power_in"
        yield _format_node(
            f'symbol "{prefix}{name}" {flags}(in_bom yes) (on_board yes)',
            [
                _format_field(0, Field("Reference", letters, (0, 2), is_hidden=not device)),
                _format_field(1, Field("Value", name, (0, -2))),
                _format_node(f'symbol "{name}_0_1"', _format_shapes(symbol)),
                _format_node(
                    f'symbol "{name}_1_1"', (_format_pin(pin, pin_type) for pin in symbol.pins)
                ),
            ],
        )


def _format_shapes(symbol: Symbol) -> Iterator[str]:
    if symbol.box:
        start, end = (_format_point(corner, -1) for corner in symbol.box)
        yield f"(rectangle (start {start}) (end {end}) {STROKE} (fill (type background)))"
    for line in symbol.lines:
        points = " ".join(f"(xy {_format_point(point, -1)})" for point in line)
        yield f"(polyline (pts {points}) {STROKE} (fill (type none)))"
    for centre, radius in symbol.circles:
        size = f"(center {_format_point(centre, -1)}) (radius {radius * GRID_MM:g})"
        yield f"(circle {size} {STROKE} (fill (type none)))"


def _format_pin(pin: Pin, pin_type: str) -> str:
    angle = (ANGLES[pin.direction] + 180) % 360  # KiCad's points towards the body
    return (
        f"(pin {pin_type} line (at {_format_point(pin.point, -1)} {angle})"
        f" {'(length 0) hide' if pin.is_hidden else f'(length {GRID_MM})'}"
        f' (name "{pin.name}" (effects {FONT})) (number "{pin.number}" (effects {FONT})))'
    )


def _format_field(index: int, field: Field, angle: int = 0) -> str:
    return (
        f'(property "{field.name}" "{field.text}" (id {index})'
        f" (at {_format_point(field.centre)} {angle})"
        f" (effects {FONT}{' hide' if field.is_hidden else ''}))"
    )


def _format_sheet(drawing: Drawing, instances: Iterable[Instance]) -> str:
    items = [
        *(f"junction (at {_format_point(point)})" for point in drawing.junctions),
        *(f"no_connect (at {_format_point(point)})" for point in drawing.no_connects),
        *(
            f"wire (pts (xy {_format_point(start)}) (xy {_format_point(end)})) {STROKE}"
            for start, end in drawing.wires
        ),
        *(
            f'label "{label.net}" (at {_format_point(label.point)} {ANGLES[label.direction]})'
            f" (effects {FONT} (justify {'right' if label.direction == LEFT else 'left'} bottom))"
            for label in drawing.labels
        ),
        *(
            f'text "{text}" (at {_format_point(point)} 0)'
            " (effects (font (size 2 2) bold) (justify left bottom))"
            for text, point in drawing.layout.headings.items()
        ),
    ]
    instances = list(instances)
    symbols, paths = zip(*(_format_instance(drawing.name, *item) for item in enumerate(instances)))
    return _format_node(
        "kicad_sch (version 20211123) (generator sonardeck)",
        [
            f"(uuid {make_uuid(drawing.name, 'sheet')})",
            f'(paper "{drawing.layout.paper}")',
            f'(title_block (title "Sonardeck {drawing.name}")'
            ' (comment 1 "Generated by make boards from enclosure/wiring/circuits.py"))',
            _format_node("lib_symbols", _format_symbols(instances, prefix=f"{LIBRARY}:")),
            *(f"({item} (uuid {make_uuid(drawing.name, item)}))" for item in items),
            *symbols,
            '(sheet_instances (path "/" (page "1")))',
            _format_node("symbol_instances", paths),
        ],
    )


def _format_instance(sheet_name: str, index: int, instance: Instance) -> tuple[str, str]:
    """Return a placed symbol, and its entry in the sheet's table of instances."""
    device, position = instance.device, instance.position
    point, angle = (position.x, position.y), ANGLES[position.direction]
    ref = device.ref if device else f"#PWR{index:03}"
    footprint = PACKAGES[device.kind.item].footprint if device else ""
    hidden = {"Reference": ref, "Value": "", "Footprint": footprint, "Datasheet": ""}
    fields = {name: Field(name, text, point, is_hidden=True) for name, text in hidden.items()}
    fields |= {field.name: field for field in instance.fields}
    identifier = make_uuid(sheet_name, ref)
    symbol = _format_node(
        f'symbol (lib_id "{LIBRARY}:{instance.symbol.name}") (at {_format_point(point)} {angle})'
        f"{' (mirror y)' if position.is_mirrored else ''} (unit 1) (in_bom yes) (on_board yes)"
        f" (uuid {identifier})",
        # A field's angle is relative to its symbol, so this keeps the text horizontal.
        (_format_field(n, field, angle % 180) for n, field in enumerate(fields.values())),
    )
    path = (
        f'(path "/{identifier}" (reference "{ref}") (unit 1)'
        f' (value "{fields["Value"].text}") (footprint "{footprint}"))'
    )
    return symbol, path
