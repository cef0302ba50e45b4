"""The breadboard page's generated pictures."""

from collections.abc import Iterator

from enclosure.breadboard import hookups, overlay, picture


def iter_drawings() -> Iterator[tuple[str, str]]:
    """Yield each file name with its SVG."""
    yield "breadboard-console.svg", picture.draw_hookup(hookups.create_console())
    yield "breadboard-table.svg", picture.draw_hookup(hookups.create_table())
    yield "key-overlay.svg", overlay.draw_overlay()
