"""Every import path that the firmware gives as a string names a module or one of its members."""

import ast
import pkgutil
import re
from pathlib import Path

import pytest

from sonardeck.loading import unload
from sonardeck.scenarios.registry import EXPANSION

PACKAGE_DIRECTORY = Path(__file__).parents[1] / "firmware" / "sonardeck"
PACKAGES = [path.parent.name for path in PACKAGE_DIRECTORY.glob("*/__init__.py")]
IMPORT_PATH = re.compile(rf"({'|'.join(PACKAGES)})(\.\w+)+")
LOADERS = {"load", "borrow", "unload", "load_page"}
REGISTRY_FILE = "scenarios/registry.py"  # tests/scenarios loads each path that it builds


def evaluate_string(node, constants):
    """Return the value of a literal, a module constant or their sum. Otherwise return None."""
    match node:
        case ast.Constant(str(value)):
            return value
        case ast.Name(name):
            return constants.get(name)
        case ast.BinOp(left, ast.Add(), right):
            parts = [evaluate_string(operand, constants) for operand in (left, right)]
            return None if None in parts else "".join(parts)
    return None


def find_import_paths(source):
    """Yield each loader's argument and each string that looks like a path.

    Yield None for an argument that is pieced together at run time, and so cannot be checked.
    """
    tree, constants = ast.parse(source), {"EXPANSION": EXPANSION}
    for statement in tree.body:
        if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name):
            constants[statement.targets[0].id] = evaluate_string(statement.value, constants)
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in LOADERS:
            path = evaluate_string(node.args[0], constants)
            if path or isinstance(node.args[0], ast.BinOp | ast.JoinedStr):
                yield path
        elif (value := evaluate_string(node, constants)) and IMPORT_PATH.fullmatch(value):
            yield value


def is_importable(path):
    try:
        pkgutil.resolve_name(f"sonardeck.{path}")
    except ImportError, AttributeError:
        return False
    return True


def test_each_import_path_resolves():
    paths_by_file = {
        str(file.relative_to(PACKAGE_DIRECTORY)): set(find_import_paths(file.read_text()))
        for file in PACKAGE_DIRECTORY.rglob("*.py")
    }
    unresolved = [
        (file, path)
        for file, paths in paths_by_file.items()
        for path in paths
        if file != REGISTRY_FILE and not (path and is_importable(path))
    ]
    assert unresolved == []
    assert "rules.grids" in paths_by_file["rules/chart.py"]


@pytest.mark.parametrize(
    "source",
    [
        'load("consol.router")',
        'PAGES = {"menu": "console.dialogs.menu.NoSuchPage"}',
        'borrow(EXPANSION + ".campain")',
        'PREFIX = "rules."\nunload(PREFIX + "grid")',
        'borrow("console.training." + name)',
    ],
)
def test_a_wrong_path_is_found(source):
    assert not all(path and is_importable(path) for path in find_import_paths(source))


@pytest.mark.parametrize(
    ("name", "keep"), [("rules.grid", ()), ("rulez.grids", ()), ("scenarios", ["registri"])]
)
def test_unloading_a_wrong_name_is_an_error(name, keep):
    with pytest.raises(ImportError):
        unload(name, keep)


@pytest.mark.parametrize("name", ["rules.grids", "rules.Game", "console.uboat"])
def test_a_module_need_not_be_loaded_to_be_unloaded(name):
    assert unload(name) is None
