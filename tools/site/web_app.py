"""The manifest and the icons with which a browser installs the site."""

import io
import json

from PIL import Image, ImageDraw

ICON_SIZES = (192, 512)
_BACKGROUND, _FOREGROUND = "#060d15", "#3cc8ff"
_RING_RADII = (0.33, 0.18, 0.055)  # of the icon's width. A launcher may crop all beyond 0.4
_RING_WIDTH = 0.055
_SUPERSAMPLING = 4


def draw_icon(size: int) -> bytes:
    width = size * _SUPERSAMPLING
    image = Image.new("RGB", (width, width), _BACKGROUND)
    for radius in _RING_RADII:
        ImageDraw.Draw(image).circle(
            (width / 2, width / 2), radius * width, None, _FOREGROUND, round(_RING_WIDTH * width)
        )
    output = io.BytesIO()
    image.reduce(_SUPERSAMPLING).quantize(16).save(output, "PNG", optimize=True)
    return output.getvalue()


def build_manifest() -> bytes:
    """The manifest and its icons keep their URLs across versions, as installed apps require."""
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in ICON_SIZES
        for use in ("any", "maskable")
    ]
    manifest = {
        "name": "Sonardeck",
        "start_url": "./",
        "display": "standalone",
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
        "icons": icons,
    }
    return json.dumps(manifest).encode()
