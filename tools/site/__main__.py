"""Writes the static site, which any file server can serve from any path."""

import argparse
import sys
from pathlib import Path

from tools.site.build import BuildError, build_site, write_site


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("output_directory", type=Path, help="an earlier site there is replaced")
    output_directory = parser.parse_args().output_directory
    try:
        write_site(build_site(), output_directory)
    except BuildError as error:
        sys.exit(str(error))
    print(f"To try it: python3 -m http.server -b 127.0.0.1 -d {output_directory}")


if __name__ == "__main__":
    main()
