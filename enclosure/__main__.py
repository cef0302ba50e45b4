"""`python -m enclosure`: checks a design, then writes every file needed to build it."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from enclosure import output
from enclosure.design import Design
from enclosure.dimensions import DimensionError, parse_settings


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m enclosure", description=__doc__)
    parser.add_argument(
        "settings",
        nargs="*",
        metavar="NAME=VALUE",
        help="a name from enclosure/dimensions.py, such as panel=170, or oled=1.3",
    )
    parser.add_argument("--out", type=Path, default=Path("build/enclosure"), metavar="DIRECTORY")
    arguments = parser.parse_intermixed_args(argv)
    try:
        design = Design(parse_settings(arguments.settings))
        design.validate()
        output.write_outputs(design, arguments.out)
    except DimensionError as error:
        print(f"enclosure: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        print(f"enclosure: cannot write {error.filename}: {error.strerror}", file=sys.stderr)
        return 1
    if not output.uses_committed_boards(design):
        print("These sizes need boards of their own: run make boards with the same ARGS.")
    print(f"Checked and written to {arguments.out}. The guide is docs/build/README.md.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
