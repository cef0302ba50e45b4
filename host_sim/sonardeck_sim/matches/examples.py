"""The example bots, which are installed with the package."""

from importlib.resources import files
from pathlib import Path

SUMMARIES = {
    "hunter": "finds the enemy by sonar, closes in and fires",
    "trapper": "keeps its distance, and lays mines towards the enemy",
    "ghost": "notices when it has been found, and then runs silent",
    "beginner": "does only what a console's screens suggest",
}
SHARED_MODULE = "seamanship"  # every example imports it


def get_example_path(name: str) -> Path:
    return Path(str(files("sonardeck_example_bots") / f"{name}.py"))
