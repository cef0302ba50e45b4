"""An override under a misspelt or obsolete name would be ignored in silence."""

import ast
from pathlib import Path

import sonardeck
import sonardeck_sim

FIRMWARE = Path(sonardeck.__file__).parent


def parse_modules(directory):
    return {path: ast.parse(path.read_bytes()) for path in directory.rglob("*.py")}


def list_members(tree):
    """Return the methods and attributes that the classes of `tree` define."""
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    members = []
    for statement in (statement for node in classes for statement in node.body):
        match statement:
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]):
                members.append(name)
    return [name for name in members if not name.startswith("__")]


def list_read_attributes(tree):
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=name, ctx=ast.Load()):
                yield name
            case ast.Call(ast.Name("getattr"), [_, ast.Constant(name), *_]):
                yield name


def test_every_member_of_a_scenarios_classes_is_used():
    trees = parse_modules(FIRMWARE) | parse_modules(Path(sonardeck_sim.__file__).parent)
    used_names = {name for tree in trees.values() for name in list_read_attributes(tree)}
    unused = [
        f"{path.relative_to(FIRMWARE)}: {name}"
        for path, tree in trees.items()
        if path.is_relative_to(FIRMWARE / "scenarios")
        for name in list_members(tree)
        if name not in used_names
    ]
    assert unused == []
