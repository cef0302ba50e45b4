"""A picture of both sides of a board, drawn from the layers that KiCad plots."""

from typing import Any

from PIL import Image, ImageDraw, ImageFont, ImageOps

PIXELS_PER_MM = 8
OVERSAMPLE = 2
MARGIN, CAPTION = 16, 34  # pixels
BARE, COPPER, SILK, TIN = "#14532d", "#1f7a43", "#ffffff", "#d8c690"
SIDES = {"B": "The underside, where most parts go", "F": "The top, which faces the player"}


def draw_board(plotted: dict[str, Any]) -> Image.Image:
    sides = [_draw_side(plotted, side) for side in SIDES]
    step = sides[0].height + CAPTION + MARGIN
    image = Image.new("RGB", (sides[0].width + 2 * MARGIN, 2 * step), "white")
    for n, (side, caption) in enumerate(zip(sides, SIDES.values())):
        image.paste(side, (MARGIN, n * step + CAPTION))
        font = ImageFont.load_default(20)
        ImageDraw.Draw(image).text((MARGIN, n * step + 6), caption, "black", font)
    return image.quantize(48, dither=Image.Dither.NONE)


def _draw_side(plotted: dict[str, Any], side: str) -> Image.Image:
    layers, scale = plotted["layers"], PIXELS_PER_MM * OVERSAMPLE
    xs, ys = zip(*layers["board"][0])
    left, top = min(xs), min(ys)
    size = round((max(xs) - left) * scale), round((max(ys) - top) * scale)
    image = Image.new("RGB", size, "white")
    pen = ImageDraw.Draw(image)

    def to_pixel(x: float, y: float) -> tuple[float, float]:
        return (x - left) * scale, (y - top) * scale

    colours = {"board": BARE, f"{side}_Cu": COPPER, f"{side}_SilkS": SILK, f"{side}_Mask": TIN}
    for layer, colour in colours.items():
        for polygon in layers[layer]:
            pen.polygon([to_pixel(*point) for point in polygon], colour)
    for (x, y), drill in plotted["holes"]:
        pen.circle(to_pixel(x, y), min(drill) / 2 * scale, "white")
    image = image.reduce(OVERSAMPLE)
    return ImageOps.mirror(image) if side == "B" else image
