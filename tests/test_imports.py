"""The external modules that the firmware may import. .importlinter checks its own layers."""

import ast
import importlib.util
from pathlib import Path

import pytest

FIRMWARE = Path(__file__).parents[1] / "firmware"
# For main and board alone.
HARDWARE = {
    "errno",
    "select",
    "machine",
    "rp2",
    "os",
    "time",
    "micropython",
    "io",
    "builtins",
    "uctypes",
    "vfs",
}
HARDWARE |= {"framebuf"}
ANYWHERE = {"array", "binascii", "gc", "struct", "sys", "typing", "collections"}


def iter_imports(path):
    package = ".".join(path.relative_to(FIRMWARE).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)


def is_allowed(relative_path, module_name):
    top_level = module_name.split(".")[0]
    may_use_hardware = relative_path == "main.py" or relative_path.startswith("sonardeck/board/")
    return top_level in {"sonardeck", *ANYWHERE} or (may_use_hardware and top_level in HARDWARE)


def test_the_firmware_imports_only_allowed_external_modules():
    paths = {path.relative_to(FIRMWARE).as_posix(): path for path in FIRMWARE.rglob("*.py")}
    assert {"main.py", "sonardeck/board/pins.py"} < set(paths)
    violations = [
        (relative_path, module_name)
        for relative_path, path in paths.items()
        for module_name in iter_imports(path)
        if not is_allowed(relative_path, module_name)
    ]
    assert violations == []


@pytest.mark.parametrize(
    ("relative_path", "module_name"),
    [
        ("sonardeck/console/console.py", "machine"),
        ("sonardeck/rules/game.py", "random"),
        ("main.py", "sonardeck_sim.cli"),
    ],
)
def test_the_check_can_fail(relative_path, module_name):
    assert not is_allowed(relative_path, module_name)
