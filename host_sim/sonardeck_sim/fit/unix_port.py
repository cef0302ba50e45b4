"""Runs a script on MicroPython's unix port, with the firmware compiled as a board has it."""

import re
import subprocess
from pathlib import Path

from sonardeck.board.startup import IMAGE
from sonardeck_sim.flashing import bundle, image

TARGET = image.Target(word_bytes=8, hash_bytes=2)

_FAKE_FLASH = Path(__file__).with_name("fake_flash.py")
_VIPER = re.compile(r"^ *@micropython\.viper$", re.MULTILINE)


def remove_viper(sources: bundle.Sources) -> bundle.Sources:
    """Viper functions become bytecode, since Arm code cannot run here."""
    return {
        name: text if "/loader/" in name else _VIPER.sub("", text) for name, text in sources.items()
    }


def build_bundle(sources: bundle.Sources, plain: bool = False) -> bundle.Bundle:
    texts = remove_viper(sources)
    return bundle.compile_files(texts) if plain else bundle.compile_image(texts, TARGET)


def run_script(
    interpreter: Path, files: bundle.Bundle, script: str, directory: Path, heap_bytes: int
) -> str:
    """Run `script` and return its output. Raise MemoryError if `heap_bytes` is too small."""
    if IMAGE in files:
        files = files | {"/rp2.py": _FAKE_FLASH.read_bytes()}
        script = "import rp2; " + bundle.INSTALL.decode() + script
    for path, content in (files | {"/script.py": script.encode()}).items():
        file = directory / path.lstrip("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    command = [str(interpreter), "-X", f"heapsize={heap_bytes}", "script.py"]
    process = subprocess.run(command, cwd=directory, capture_output=True, text=True, timeout=300)
    if process.returncode:
        output = process.stdout + process.stderr
        raise (MemoryError if "MemoryError" in output else RuntimeError)(output)
    return process.stdout
