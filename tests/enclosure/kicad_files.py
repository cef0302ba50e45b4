"""Reads the nets of a saved schematic and a saved board, sharing no code with their writers."""

import math
import re

import networkx


def parse_file(path):
    """Parse an S-expression into nested lists of strings."""
    stack = [[]]
    for token in re.findall(r'[()]|"(?:\\.|[^"\\])*"|[^\s()]+', path.read_text(encoding="utf-8")):
        if token == "(":
            stack.append([])
        elif token == ")":
            node = stack.pop()
            stack[-1].append(node)
        else:
            stack[-1].append(token.strip('"'))
    return stack[0][0]


def find_all(node, tag):
    return [child for child in node if isinstance(child, list) and child[0] == tag]


def get_values(node, tag):
    """Return what follows `tag` in the first child that has it, or an empty list."""
    return next((child[1:] for child in find_all(node, tag)), [])


def get_properties(symbol):
    return {name: value for _, name, value, *_ in find_all(symbol, "property")}


def get_reference(footprint):
    return next(text[2] for text in find_all(footprint, "fp_text") if text[1] == "reference")


def get_board_nets(board):
    """Return the net of each connected pad, by (reference, pad number)."""
    return {
        (get_reference(footprint), pad[1]): net[1]
        for footprint in find_all(board, "footprint")
        for pad in find_all(footprint, "pad")
        if (net := get_values(pad, "net"))
    }


def get_schematic_nets(sheet):
    """Return the net of each connected pin by (reference, pin number), traced from coordinates.

    A pin with no name must have a no-connect mark, and no net may have two names.
    """
    graph, pins, names = networkx.Graph(), {}, []
    for reference, pin, point in _locate_pins(sheet):
        if pin[1] == "power_in":
            names.append((point, get_values(pin, "name")[0]))
        elif not reference.startswith("#"):
            pins[reference, get_values(pin, "number")[0]] = point
    labels = [(_get_point(label), f"/{label[1]}") for label in find_all(sheet, "label")]
    names += labels
    graph.add_nodes_from([*pins.values(), *(point for point, _ in names)])
    # Only a label or a junction connects to the middle of a wire.
    taps = [*(point for point, _ in labels), *map(_get_point, find_all(sheet, "junction"))]
    for wire in find_all(sheet, "wire"):
        start, end = (_round_point(*xy[1:]) for xy in get_values(wire, "pts"))
        for point in (end, *taps):
            if math.dist(start, point) + math.dist(point, end) - math.dist(start, end) < 1e-6:
                graph.add_edge(start, point)
    no_connects = set(map(_get_point, find_all(sheet, "no_connect")))
    nets = {}
    for key, pin_point in pins.items():
        group = networkx.node_connected_component(graph, pin_point)
        found = {name for point, name in names if point in group}
        assert len(found) == (0 if pin_point in no_connects else 1), f"{key} is on {found}"
        if found:
            nets[key] = found.pop()
    return nets


def _locate_pins(sheet):
    library = {symbol[1]: symbol for symbol in get_values(sheet, "lib_symbols")}
    for symbol in find_all(sheet, "symbol"):
        x, y, degrees = map(float, get_values(symbol, "at"))
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        x_sign = -1 if get_values(symbol, "mirror") == ["y"] else 1
        for unit in find_all(library[get_values(symbol, "lib_id")[0]], "symbol"):
            for pin in find_all(unit, "pin"):
                dx, dy = _get_point(pin)  # Y runs up in a symbol, and down on the sheet
                point = _round_point(x + x_sign * (dx * cos - dy * sin), y - dx * sin - dy * cos)
                yield get_properties(symbol)["Reference"], pin, point


def _get_point(node):
    return _round_point(*get_values(node, "at")[:2])


def _round_point(x, y):
    return round(float(x), 3), round(float(y), 3)
