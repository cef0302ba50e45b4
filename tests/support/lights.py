"""Checks a console's picture: every colour is explained, and no two meanings look alike."""

from functools import cache
from itertools import combinations, product

import pytest
from coloraide import Color

from sonardeck.board.leds import PEAK_LEVELS, Encoder
from sonardeck.console import Console
from sonardeck.console.explain import describe_appearance
from sonardeck.console.legend import AREA_NAMES, find_drawn_colours, get_declared_lights
from sonardeck.console.settings import DEFAULTS
from sonardeck.console.settings.colour_blind import COLOUR_BLIND
from sonardeck.console.ui import palette
from sonardeck.wiring import COLOUR_ORDERS, STRAIGHT

PALETTES = {"usual": palette.PALETTE, "colour-blind": COLOUR_BLIND}
VISIONS = ("normal", "protan", "deutan", "tritan")
COLOUR_NAMES = {
    shade: name for colour, name, _ in palette.COLOURS for shade in palette.get_shades(colour)
}


def freeze_legends(legends):
    """Return them in a hashable form, with the meanings in English."""
    return tuple(
        (
            tuple(
                (colours if isinstance(colours, int) else tuple(colours), str(meaning))
                for colours, meaning in legend
            ),
            area,
        )
        for legend, area in legends
    )


def get_min_distance(palette_name, vision, brightness):
    """Return the limit in CIEDE2000, where 2 is just noticeable. Dim settings have few levels."""
    is_target_vision = vision == "normal" or palette_name == "colour-blind"
    if brightness >= DEFAULTS["brightness"]:
        return 15 if vision == "normal" else 10 if is_target_vision else 6
    return 10 if vision == "normal" else 6 if is_target_vision else 3


@cache
def get_led_levels(palette_name, brightness):
    """Return the bytes that the panel's driver sends for each colour, below the current limit."""
    encoder, levels = Encoder(), []
    encoder.configure(brightness, STRAIGHT, COLOUR_ORDERS.index("RGB"))
    for colour in range(palette.COLOUR_COUNT):
        encoder.encode_frame(bytearray([colour]).ljust(256, b"\0"), PALETTES[palette_name])
        levels.append(tuple(encoder.frame[:3]))
    return levels


@cache
def simulate_vision(levels, brightness, vision):
    """Return the perceived colour.
    An LED is linear, and the eye is adapted to the panel's white.
    """
    colour = Color("srgb-linear", [level / PEAK_LEVELS[brightness] for level in levels])
    return (colour if vision == "normal" else colour.filter(vision)).clip().convert("lab-d65")


@cache
def find_confusion(first_colour, second_colour):
    """Describe a setting in which two of the palette's colours are too close, or return None."""
    for name, vision, brightness in product(PALETTES, VISIONS, range(len(PEAK_LEVELS))):
        levels = get_led_levels(name, brightness)
        first, second = (
            simulate_vision(levels[colour], brightness, vision)
            for colour in (first_colour, second_colour)
        )
        distance = first.delta_e(second, method="2000")
        if distance < get_min_distance(name, vision, brightness):
            return (
                f"{COLOUR_NAMES[first_colour]} and {COLOUR_NAMES[second_colour]} are "
                f"{distance:.1f} apart: "
                f"{name} palette, {vision} vision, brightness {brightness}"
            )
    return None


def list_contrast_pairs(legend):
    """Return the colour pairs that must differ: same area and blinking, or one of them unlit.

    A blinking light must also stand out from the open sea, and the cursor from all that it covers.
    """
    lights = get_declared_lights(list(legend))
    pairs = {(palette.OFF, colour) for light in lights for colour in light.colours}
    for first, second in combinations(lights, 2):
        colours = first.colours + second.colours
        must_differ = first.blinks == second.blinks or {palette.SEA, palette.CURSOR} & {*colours}
        if first.area == second.area and first.meaning != second.meaning and must_differ:
            pairs |= {tuple(sorted(pair)) for pair in product(first.colours, second.colours)}
    pairs.discard((palette.OFF, palette.SEA))  # the sea is meant to be only just lit
    return {pair for pair in pairs if not {*pair} & {*palette.PRIMARIES}}  # those only test LEDs


@cache
def list_confusions(legend):
    confusions = [
        confusion
        for pair in sorted(list_contrast_pairs(legend))
        if (confusion := find_confusion(*pair))
    ]
    return confusions or _list_name_clashes(get_declared_lights(list(legend)))


def _list_name_clashes(lights):
    """List the lights with the same description: the explain key names colours in words."""
    return [
        f"{first.meaning!r} and {second.meaning!r} are both {description}: {name} palette"
        for name, levels in PALETTES.items()
        for first, second in combinations(lights, 2)
        if first.area == second.area and first.meaning != second.meaning
        if (description := describe_appearance(first, levels))
        == describe_appearance(second, levels)
    ]


def list_unexplained(canvas):
    lights = get_declared_lights(canvas.legends)
    explained = {(light.area, colour, light.blinks) for light in lights for colour in light.colours}
    return [
        f"{'blinking ' if blinks else ''}{COLOUR_NAMES[colour]} {AREA_NAMES[area]}".strip()
        for area, colour, blinks in sorted(find_drawn_colours(canvas, lights) - explained)
    ]


@pytest.fixture(autouse=True)
def check_every_picture(monkeypatch):
    """Whatever page a test reaches, each picture that it draws is checked."""
    draw = Console._draw_page

    def draw_and_check(console):
        draw(console)
        page, missing = type(console.page).__name__, list_unexplained(console.canvas)
        assert not missing, f"{page} draws {missing}, and gives no legend for it"
        confusions = list_confusions(freeze_legends(console.canvas.legends))
        assert not confusions, f"{page} has colours that look alike: {confusions}"

    monkeypatch.setattr(Console, "_draw_page", draw_and_check)
