"""The frozen files of format 1."""

from pathlib import Path

FROZEN_DIRECTORY = Path(__file__).parents[1] / "hub/format-1-saves"
SAVES = sorted(path.stem for path in FROZEN_DIRECTORY.glob("*.tail"))
