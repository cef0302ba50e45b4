"""Legends to print at actual size and tape over a matrix keypad. Units are millimetres."""

from enclosure.svg import Svg
from sonardeck.keys import MATRIX

WIDTH, HEIGHT = 180, 200  # fits A4 and US Letter
KEY_PITCHES = (15, 16, 17, 19)  # keypads differ, so the sheet has one overlay for each
RULER = 100
_FILLS = {
    **dict.fromkeys(("MINE", "TORPEDO"), "#ffb3ab"),
    **dict.fromkeys(("DRONE", "SONAR"), "#b4ebbf"),
    **dict.fromkeys(("SILENCE", "SCENARIO"), "#fbee9c"),
    **dict.fromkeys("NESW", "#b9dcf7"),
    "STOP": "#c81e1e",
}


def draw_overlay() -> str:
    svg = Svg(WIDTH, HEIGHT, "mm", font_family="sans-serif", text_anchor="middle")
    svg.add_element("rect", width=WIDTH, height=HEIGHT, fill="white")
    for index, pitch in enumerate(KEY_PITCHES):
        row, column = divmod(index, 2)
        _draw_keys(svg, 45 + 90 * column - 2 * pitch, 10 + 88 * row, pitch)
    left, y = (WIDTH - RULER) / 2, HEIGHT - 14
    svg.add_element(
        "path", d=f"M{left:g} {y - 2}v2h{RULER}v-2", fill="none", stroke="black", stroke_width=0.25
    )
    caption = (
        f"Print at actual size: this line is {RULER} mm. The keypad's ribbon goes at the bottom."
    )
    svg.add_element("text", caption, x=WIDTH / 2, y=y + 6, font_size=3.2)
    return str(svg)


def _draw_keys(svg: Svg, left: float, top: float, pitch: float) -> None:
    svg.add_element("text", f"keys {pitch} mm apart", x=left + 2 * pitch, y=top - 2, font_size=3.2)
    for row, legends in enumerate(MATRIX):
        for column, legend in enumerate(legends.split()):
            x, y = left + column * pitch, top + row * pitch
            fill = _FILLS.get(legend, "white")
            svg.add_element(
                "rect",
                x=x,
                y=y,
                width=pitch,
                height=pitch,
                fill=fill,
                stroke="black",
                stroke_width=0.25,
            )
            size = (0.4 if len(legend) <= 2 else 1.15 / max(len(legend), 5)) * pitch
            svg.add_element(
                "text",
                legend,
                x=x + pitch / 2,
                y=y + pitch / 2 + 0.36 * size,
                font_size=size,
                font_weight="bold",
                fill="white" if legend == "STOP" else "black",
            )
