"""Queries and edits of Python source, for the steps of the firmware's build."""

import ast
from collections.abc import Iterable, Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
BINDING_TYPES = (ast.Name, ast.arg, ast.FunctionDef, ast.ClassDef, ast.ExceptHandler, ast.alias)
_LEAF_TYPES = {ast.Name, ast.Constant}

type Edit = tuple[ast.stmt | ast.expr, str]


def get_dotted_name(node: ast.AST) -> str:
    """Return a name such as "keys.OK", or "" if `node` is more than names and dots."""
    if isinstance(node, ast.Attribute) and (owner := get_dotted_name(node.value)):
        return f"{owner}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def list_bound_names(node: ast.AST) -> list[str]:
    """The result is empty unless `node` is of one of BINDING_TYPES."""
    match node:
        case ast.Name(id=name, ctx=ast.Store() | ast.Del()) | ast.arg(arg=name):
            return [name]
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return [name]
        case ast.ExceptHandler(name=str(name)):
            return [name]
        case ast.alias():
            return [node.asname or node.name]
    return []


def list_children(node: ast.AST) -> list[ast.AST]:
    """Like `ast.iter_child_nodes` without contexts such as `ast.Load`, and much faster."""
    children = []
    for field in node._fields:
        value = getattr(node, field, None)
        if type(value) is list:
            children += [item for item in value if isinstance(item, ast.AST)]
        elif field != "ctx" and isinstance(value, ast.AST):
            children.append(value)
    return children


def list_nodes(root: ast.AST) -> list[ast.AST]:
    """Like `ast.walk`, through `list_children`."""
    nodes = [root]
    for node in nodes:
        if type(node) not in _LEAF_TYPES:
            nodes += list_children(node)
    return nodes


def iter_scope_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes of `scope`, without those inside its nested functions and classes."""
    for node in list_children(scope):
        yield node
        if not isinstance(node, (ast.ClassDef, *FUNCTIONS)):
            yield from iter_scope_nodes(node)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Where an edit replaces several lines, backslashes keep the number of lines the same."""
    lines = text.encode().splitlines(keepends=True)  # the parser counts columns in bytes
    reversed_edits = sorted(
        edits, key=lambda edit: (edit[0].lineno, edit[0].col_offset), reverse=True
    )
    for node, replacement in reversed_edits:
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        padding = b"\\\n" * (last - first)
        lines[first : last + 1] = [before + replacement.encode() + padding + after]
    return b"".join(lines).decode()
