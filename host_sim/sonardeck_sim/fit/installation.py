"""Installs MicroPython's unix port from conda-forge. As a program, it takes the directory."""

import asyncio
import sys
from pathlib import Path

lazy import rattler

from sonardeck_sim.errors import FAILED, CommandError

VERSION = "1.29"


def install_micropython(directory: Path) -> Path:
    """Return the interpreter in `directory`, and install it first if it is missing."""
    interpreter = directory / "bin/micropython"
    if not interpreter.exists():
        print(f"Installing MicroPython {VERSION} into {directory}", file=sys.stderr)
        try:
            asyncio.run(_install_package(directory))
        except Exception as error:  # rattler's exceptions have no common base
            reason = " ".join(str(error).split())[:200]
            raise CommandError(f"cannot install MicroPython: {reason}", FAILED) from error
    return interpreter


async def _install_package(directory: Path) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        [f"micropython {VERSION}.*"],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, directory, show_progress=False)


if __name__ == "__main__":
    install_micropython(Path(sys.argv[1]))
