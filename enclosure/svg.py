"""A minimal SVG writer for schematics and cutting sheets."""

from xml.etree import ElementTree


class Svg:
    def __init__(self, width: float, height: float, unit: str = "", **style: str | float) -> None:
        self.root = ElementTree.Element(
            "svg",
            xmlns="http://www.w3.org/2000/svg",
            width=f"{width:g}{unit}",
            height=f"{height:g}{unit}",
            viewBox=f"0 0 {width:g} {height:g}",
            attrib=_format_attributes(style),
        )

    def add_element(self, tag: str, text: str | None = None, /, **attributes: str | float) -> None:
        element = ElementTree.SubElement(self.root, tag, _format_attributes(attributes))
        element.text, element.tail = text, "\n"

    def __str__(self) -> str:
        return ElementTree.tostring(self.root, encoding="unicode") + "\n"


def _format_attributes(values: dict[str, str | float]) -> dict[str, str]:
    return {
        name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 3):g}"
        for name, value in values.items()
    }
