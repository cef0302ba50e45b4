"""Draws a hookup: the Pico from above, its parts on either side, and each wire."""

from enclosure.breadboard.hookups import Hookup, Part, Wire
from enclosure.svg import Svg
from sonardeck_sim.flashing.header import PIN_NAMES

WIDTH, HEIGHT = 1040, 700
PITCH = 26  # between header pins, and between a part's terminals
PINS_PER_SIDE = len(PIN_NAMES) // 2
CENTRE_X, FIRST_PIN_Y = 610, 126
PIN_OFFSET = 88  # from the Pico's centre line
PART_WIDTH, PART_HEADER, PART_GAP, MARGIN = 230, 44, 12, 14
LANE_PITCH = 13  # between the vertical runs of wires

type Point = tuple[float, float]


def draw_hookup(hookup: Hookup) -> str:
    svg = Svg(WIDTH, HEIGHT, font_family="sans-serif", font_size=13)
    svg.add_element("rect", width=WIDTH, height=HEIGHT, fill="white")
    used_pins = {wire.pin_number for part in hookup.parts for wire in part.wires}
    _draw_pico(svg, hookup.pico_name, used_pins)
    for is_on_left in (True, False):
        parts = [part for part in hookup.parts if part.is_on_left == is_on_left]
        # The parts start level with their first pin, as far as the page allows.
        first_y = max(_get_pin_point(wire.pin_number)[1] for wire in parts[0].wires[:2])
        spare = HEIGHT - MARGIN - sum(_get_height(part) + PART_GAP for part in parts)
        top = max(MARGIN, min(first_y - PART_HEADER - 3 * PITCH, spare))
        terminals: list[tuple[Wire, Point]] = []
        for part in parts:
            terminals += _draw_part(svg, part, top)
            top += _get_height(part) + PART_GAP
        _draw_wires(svg, terminals, -1 if is_on_left else 1)
    return str(svg)


def _get_pin_point(pin_number: int) -> Point:
    if pin_number <= PINS_PER_SIDE:
        return CENTRE_X - PIN_OFFSET, FIRST_PIN_Y + (pin_number - 1) * PITCH
    return CENTRE_X + PIN_OFFSET, FIRST_PIN_Y + (len(PIN_NAMES) - pin_number) * PITCH


def _get_height(part: Part) -> float:
    return PART_HEADER + PITCH * len(part.wires)


def _draw_pico(svg: Svg, name: str, used_pins: set[int]) -> None:
    top, half_width = FIRST_PIN_Y - PITCH, PIN_OFFSET + 13
    height = (PINS_PER_SIDE + 1) * PITCH
    svg.add_element(
        "rect",
        x=CENTRE_X - half_width,
        y=top,
        width=2 * half_width,
        height=height,
        rx=8,
        fill="#dcefdc",
        stroke="#2d6a3e",
    )
    svg.add_element(
        "rect", x=CENTRE_X - 30, y=top - 14, width=60, height=30, fill="#ccc", stroke="#555"
    )
    svg.add_element("text", "USB", x=CENTRE_X, y=top + 6, text_anchor="middle")
    caption = f"the {name}'s Pico, from above"
    svg.add_element(
        "text", caption, x=CENTRE_X, y=top + height - 4, text_anchor="middle", font_size=11
    )
    for number, pin_name in enumerate(PIN_NAMES, 1):
        x, y = _get_pin_point(number)
        is_left, is_used = x < CENTRE_X, number in used_pins
        svg.add_element("circle", cx=x, cy=y, r=6, fill="#e3b94d", stroke="#7a6220")
        svg.add_element(
            "text",
            f"{number} {pin_name}" if is_left else f"{pin_name} {number}",
            x=x + (12 if is_left else -12),
            y=y + 4,
            text_anchor="start" if is_left else "end",
            font_size=12,
            font_weight="bold" if is_used else "normal",
            fill="black" if is_used else "#6f806f",
        )


def _draw_part(svg: Svg, part: Part, top: float) -> list[tuple[Wire, Point]]:
    """Returns the point of each wire's terminal."""
    left = MARGIN if part.is_on_left else WIDTH - MARGIN - PART_WIDTH
    svg.add_element(
        "rect",
        x=left,
        y=top,
        width=PART_WIDTH,
        height=_get_height(part),
        rx=6,
        fill="#f2f4f7",
        stroke="#556",
    )
    svg.add_element("text", part.name, x=left + 10, y=top + 20, font_size=16, font_weight="bold")
    svg.add_element("text", part.note, x=left + 10, y=top + 37, font_size=11)
    x, inward = (left + PART_WIDTH, -12) if part.is_on_left else (left, 12)
    terminals: list[tuple[Wire, Point]] = []
    for index, wire in enumerate(part.wires):
        y = top + PART_HEADER + (index + 0.5) * PITCH
        anchor = "end" if part.is_on_left else "start"
        svg.add_element("text", wire.terminal, x=x + inward, y=y + 4, text_anchor=anchor)
        terminals.append((wire, (x, y)))
    return terminals


def _draw_wires(svg: Svg, terminals: list[tuple[Wire, Point]], side: int) -> None:
    """`side` is -1 for the parts on the left, and 1 for those on the right.

    Each wire has a vertical lane. Lanes are ordered so that wires in pin order do not cross.
    """

    def get_lane_order(terminal: tuple[Wire, Point]) -> float:
        wire, (_, terminal_y) = terminal
        pin_x, pin_y = _get_pin_point(wire.pin_number)
        if (pin_x - CENTRE_X) * side < 0:
            return -2 * HEIGHT
        return terminal_y if terminal_y < pin_y else -terminal_y

    for lane, (wire, terminal) in enumerate(sorted(terminals, key=get_lane_order)):
        pin_x, pin_y = pin = _get_pin_point(wire.pin_number)
        lane_x = CENTRE_X + side * (PIN_OFFSET + 28 + lane * LANE_PITCH)
        corners: list[Point] = [(lane_x, pin_y)]
        if (pin_x - CENTRE_X) * side < 0:  # the pin is on the far side, so the wire goes round
            far_x = pin_x - side * 20
            is_over_top = terminal[1] < FIRST_PIN_Y + 4 * PITCH
            detour_y = FIRST_PIN_Y + (-2.5 if is_over_top else PINS_PER_SIDE + 0.8) * PITCH
            corners = [(far_x, pin_y), (far_x, detour_y), (lane_x, detour_y)]
        route = [pin, *corners, (lane_x, terminal[1]), terminal]
        points = " ".join(f"{x:g},{y:g}" for x, y in route)
        # The white line shows that crossing wires are not joined.
        for colour, width in (("white", 7), (wire.colour, 3)):
            svg.add_element(
                "polyline",
                points=points,
                fill="none",
                stroke=colour,
                stroke_width=width,
                stroke_linejoin="round",
            )
        for x, y in (pin, terminal):
            svg.add_element("circle", cx=x, cy=y, r=5, fill=wire.colour)
        if wire.in_series:
            x, y = terminal[0] - side * 38, terminal[1]
            svg.add_element(
                "rect", x=x - 24, y=y - 9, width=48, height=18, rx=4, fill="#f0dcb4", stroke="#555"
            )
            svg.add_element(
                "text", wire.in_series, x=x, y=y + 4, text_anchor="middle", font_size=12
            )
