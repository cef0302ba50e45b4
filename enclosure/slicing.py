"""Slices the built STL files with PrusaSlicer and prints their grams and hours as a table."""

import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from enclosure.shopping.lists import PLA_DENSITY

# Everything else, speeds included, is PrusaSlicer's default.
SETTINGS = (
    "--layer-height=0.2", "--first-layer-height=0.2", "--nozzle-diameter=0.4", "--perimeters=3",
    "--top-solid-layers=4", "--bottom-solid-layers=4", "--fill-density=20%",
    f"--filament-density={PLA_DENSITY}", "--bed-shape=0x0,220x0,220x220,0x220", "--center=110,110",
)  # fmt: skip
BRIMS = {"hood": ["--brim-width=4"]}
HOURS_PER_UNIT = {"d": 24, "h": 1, "m": 1 / 60, "s": 1 / 3600}


@dataclass(frozen=True)
class Estimate:
    grams: float
    hours: float

    @classmethod
    def parse_gcode(cls, gcode: str) -> Estimate:
        grams = re.search(r"^; total filament used \[g\] = ([\d.]+)", gcode, re.MULTILINE)
        time = re.search(r"^; estimated printing time \(normal mode\) = (.+)", gcode, re.MULTILINE)
        if not grams or not time:
            raise ValueError("PrusaSlicer's G-code does not give both weight and time")
        hours = sum(
            int(n) * HOURS_PER_UNIT[unit] for n, unit in re.findall(r"(\d+)([dhms])", time[1])
        )
        return cls(float(grams[1]), hours)


def slice_stl(slicer: str, stl: Path) -> Estimate:
    with tempfile.TemporaryDirectory() as temp_directory:
        gcode = Path(temp_directory, "part.gcode")
        command = [
            slicer,
            "--export-gcode",
            *SETTINGS,
            *BRIMS.get(stl.stem, []),
            "-o",
            str(gcode),
            str(stl),
        ]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode or not gcode.exists():
            raise ValueError(f"PrusaSlicer failed on {stl}: {result.stderr.strip()}")
        return Estimate.parse_gcode(gcode.read_text(encoding="utf-8"))


def main(directory: Path) -> None:
    slicer = shutil.which("prusa-slicer")
    if not slicer:
        raise ValueError("prusa-slicer is not on the PATH: install PrusaSlicer")
    if not any(directory.glob("*/*.stl")):
        raise ValueError(f"there are no STL files in {directory}: run make enclosure")
    print("| part | grams | hours |\n|---|--:|--:|")
    for group in sorted(path for path in directory.iterdir() if path.is_dir()):
        grams = hours = 0.0
        stls = sorted(group.glob("*.stl"))
        for stl in stls:
            part = slice_stl(slicer, stl)
            grams, hours = grams + part.grams, hours + part.hours
            print(f"| `{stl.stem}` | {part.grams:.1f} | {part.hours:.1f} |", flush=True)
        if len(stls) > 1:
            print(f"| **{group.name}** | **{grams:.0f}** | **{hours:.1f}** |")


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except ValueError as error:
        sys.exit(str(error))
