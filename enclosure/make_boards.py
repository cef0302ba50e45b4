"""`python -m enclosure.make_boards`: routes both boards with KiCad and writes their order files."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from enclosure import order_files
from enclosure.boards.kicad import KicadError
from enclosure.design import Design
from enclosure.dimensions import DimensionError, parse_settings

CUSTOM_OUTPUT_DIRECTORY = Path("build/enclosure/boards")


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m enclosure.make_boards", description=__doc__)
    parser.add_argument("settings", nargs="*", metavar="NAME=VALUE", help="as for make enclosure")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIRECTORY",
        help=f"default: enclosure/boards/order, or {CUSTOM_OUTPUT_DIRECTORY} with any setting",
    )
    arguments = parser.parse_intermixed_args(argv)
    output_directory = arguments.out or (
        CUSTOM_OUTPUT_DIRECTORY if arguments.settings else order_files.COMMITTED_DIRECTORY
    )
    try:
        for layout in Design(parse_settings(arguments.settings)).boards.values():
            order_files.write_order_files(layout, output_directory)
    except (DimensionError, KicadError, OSError) as error:
        print(f"boards: {error}", file=sys.stderr)
        return 2
    print(f"Routed, checked and written to {output_directory}. The guide is docs/build/boards.md.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
