"""`python -m enclosure.docs`: rewrites the generated pages and pictures of the build guide."""

import sys
from pathlib import Path

from enclosure import output
from enclosure.design import Design
from enclosure.dimensions import Dimensions
from enclosure.schematic import page as wiring_page
from enclosure.shopping import page as parts
from enclosure.simulation import cases
from enclosure.simulation import page as power
from enclosure.simulation.ngspice import SimulationError

DOCS_DIRECTORY = Path(__file__).parent.parent / "docs" / "build"
PICTURES_PATH = "../pictures/build/"


def format_pages(design: Design) -> dict[str, str]:
    """Return each generated page by file name, except the power page, which needs ngspice."""
    return {
        "wiring.md": wiring_page.format_page(PICTURES_PATH),
        "parts.md": parts.format_page(design.lists, design.flat_lists),
    }


def main() -> None:
    design = Design(Dimensions())
    design.validate()
    for name, text in (
        format_pages(design) | {"power.md": power.format_page(cases.run_all_cases())}
    ).items():
        (DOCS_DIRECTORY / name).write_text(text, encoding="utf-8")
    output.write_drawings(DOCS_DIRECTORY / PICTURES_PATH)
    output.write_pictures(design, DOCS_DIRECTORY / PICTURES_PATH)


if __name__ == "__main__":
    try:
        main()
    except SimulationError as error:
        sys.exit(str(error))
