"""Draw the manual's pictures of a console from pictures.toml: all of them, or those named."""

import shlex
import sys
import tomllib
from pathlib import Path

from sonardeck_sim.errors import CommandError
from sonardeck_sim.key_scripts.runner import play_script

SCRIPTS_PATH = Path(__file__).with_name("pictures.toml")
PICTURE_DIRECTORY = Path(__file__).parents[1] / "docs/pictures/console"


def read_scripts() -> dict[str, str]:
    """Return each picture's script, with the script that it extends prepended."""
    scripts: dict[str, str] = {}
    for name, script in tomllib.loads(SCRIPTS_PATH.read_text(encoding="utf-8")).items():
        if script.startswith("+"):
            base_name = script.split()[0][1:]
            if base_name not in scripts:
                sys.exit(
                    f"{SCRIPTS_PATH.name}: {name} extends {base_name!r}, which is not above it"
                )
            script = scripts[base_name] + "\n" + script.removeprefix("+" + base_name)
        scripts[name] = script
    return scripts


def draw_pictures(names: list[str], output_directory: Path = PICTURE_DIRECTORY) -> None:
    scripts = read_scripts()
    output_directory.mkdir(exist_ok=True)
    for name in names or scripts:
        if name not in scripts:
            sys.exit(f"{SCRIPTS_PATH.name} has no picture named {name!r}")
        picture_word = shlex.quote(f"picture:{output_directory / name}.png")
        try:
            play_script(f"{scripts[name]}\n{picture_word}")
        except CommandError as error:
            sys.exit(f"{SCRIPTS_PATH.name}: {name}, {error}")


if __name__ == "__main__":
    draw_pictures(sys.argv[1:])
