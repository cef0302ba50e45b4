"""Inlines the firmware's integer constants, before mpy-cross compiles it.

On a Pico each global name costs some 40 bytes of heap, and each use of one a dictionary look-up.
MicroPython's const() avoids that only inside one module, and CPython lacks it. This does the same
across modules, for every module-level integer or boolean whose name is in capitals.

The meaning of the code does not change. A name that its module binds more than once, in any scope,
stays a variable. A constant keeps its definition if some code may look it up at run time.

`msg("literal")` and `msg_template("literal")` return their argument, so each is replaced by the
literal. A tuple of such messages is then a constant, which stays in flash.

It also makes imports absolute, for board/loader, and drops those that only annotations or replaced
calls use. Lines keep their numbers, so a traceback from a board still fits the source.
"""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import Any

from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.flashing.syntax import (
    BINDING_TYPES,
    FUNCTIONS,
    Edit,
    apply_edits,
    get_dotted_name,
    iter_scope_nodes,
    list_bound_names,
    list_children,
    list_nodes,
)

SMALL_INTEGERS = range(-(1 << 30), 1 << 30)  # others are heap objects, allocated only once
_ARITHMETIC = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.Tuple, ast.operator, ast.unaryop, ast.Load)
_MESSAGE_MARKERS = ("sonardeck.i18n.msg", "sonardeck.i18n.msg_template")

Constants = dict[str, int]  # by the name that one module uses: "GAME", or "keys.OK"


class _Module:
    def __init__(self, path: Path, root: Path) -> None:
        self.path = path
        self._package = path.parent.parts[len(root.parts) :]
        self.text = path.read_text(encoding="utf-8-sig")  # which also turns CR LF into LF
        self.tree = ast.parse(self.text, path)
        self._nodes_by_type: defaultdict[type, list[Any]] = defaultdict(list)
        for node in list_nodes(self.tree):
            self._nodes_by_type[type(node)].append(node)
        binding_nodes: list[ast.AST] = self.find_nodes(*BINDING_TYPES)
        self.bindings = Counter(name for node in binding_nodes for name in list_bound_names(node))
        self.exported: Constants = {}
        self.constants: Constants = {}  # those, and what its functions import

    def find_nodes[Node: ast.AST](self, *node_types: type[Node]) -> list[Node]:
        return [node for node_type in node_types for node in self._nodes_by_type[node_type]]

    @cached_property
    def only_in_annotations(self) -> set[str]:
        """A package's names are left out, as they may be there for others to import."""
        if self.path.name == "__init__.py":
            return set()
        annotated = {
            part
            for node in self.find_nodes(ast.arg, ast.AnnAssign, *FUNCTIONS)
            if (annotation := getattr(node, "annotation", None) or getattr(node, "returns", None))
            for part in list_nodes(annotation)
        }
        names = self.find_nodes(ast.Name)
        evaluated = {name.id for name in names if name not in annotated}
        return {name.id for name in names} - evaluated

    @cached_property
    def _marker_names(self) -> set[str]:
        """The names that refer to a message marker in every scope, such as "msg" or "i18n.msg"."""
        import_counts: Counter[str] = Counter()
        for node in self.find_nodes(ast.ImportFrom):
            for alias in node.names:
                target = f"{self.resolve_origin(node)}.{alias.name}"
                for marker in _MESSAGE_MARKERS:
                    if f"{marker}.".startswith(f"{target}."):
                        attribute = marker.removeprefix(target)
                        import_counts[(alias.asname or alias.name) + attribute] += 1
        return {
            name
            for name, count in import_counts.items()
            if count == self.bindings[name.partition(".")[0]]
        }

    @cached_property
    def marked_literals(self) -> dict[ast.AST, str]:
        """The literal of each `msg("literal")` call. Calls inside f-strings are excluded."""
        if not self._marker_names:
            return {}
        literals: dict[ast.AST, str] = {}
        for node in self.find_nodes(ast.Call):
            match node:
                case ast.Call(args=[ast.Constant(value=str(literal))], keywords=[]):
                    if get_dotted_name(node.func) in self._marker_names:
                        literals[node] = literal
        f_strings = self.find_nodes(ast.JoinedStr)
        excluded = {part for f_string in f_strings for part in list_nodes(f_string)}
        return {call: literal for call, literal in literals.items() if call not in excluded}

    @cached_property
    def only_in_marked_literals(self) -> set[str]:
        """The imported names that have no use left once `marked_literals` are replaced."""
        replaced = {part for call in self.marked_literals for part in list_nodes(call)}
        names = self.find_nodes(ast.Name)
        return {name.id for name in names} - {name.id for name in names if name not in replaced}

    def resolve_origin(self, statement: ast.ImportFrom) -> str:
        """The absolute name of the module that `statement` imports from."""
        base = self._package[: len(self._package) + 1 - statement.level] if statement.level else ()
        return ".".join(filter(None, [*base, statement.module]))

    def filter_bound_once(self, constants: Constants) -> Constants:
        return {name: value for name, value in constants.items() if self.bindings[name] <= 1}


class ConstantFolder:
    def __init__(self, root: Path) -> None:
        """The root is the directory that holds the `sonardeck` package."""
        self._root = root
        self._modules: dict[Path, _Module] = {}

    def fold_module(self, source: Path) -> str:
        module = self._load_module(source)
        _reject_ambiguous_uses(module)
        return apply_edits(module.text, self._iter_edits(module))

    def _load_module(self, path: Path) -> _Module:
        if path not in self._modules:
            module = self._modules[path] = _Module(path, self._root)
            for statement in module.tree.body:
                if isinstance(statement, ast.Assign):
                    defined = _evaluate_constants(statement, module.exported)
                    if defined == module.filter_bound_once(defined):
                        module.exported |= defined
                elif isinstance(statement, ast.ImportFrom):
                    module.exported |= module.filter_bound_once(
                        self._resolve_imported_constants(statement, path)
                    )
            module.constants |= module.exported
            for node in module.find_nodes(ast.ImportFrom):
                module.constants |= module.filter_bound_once(
                    self._resolve_imported_constants(node, path)
                )
        return self._modules[path]

    def _resolve_imported_constants(self, statement: ast.ImportFrom, source: Path) -> Constants:
        origin = self._modules[source].resolve_origin(statement)
        imported: Constants = {}
        for alias in statement.names:
            name = alias.asname or alias.name
            if path := self._paths.get(f"{origin}.{alias.name}"):
                exported = self._load_module(path).exported
                imported |= {
                    f"{name}.{constant_name}": value for constant_name, value in exported.items()
                }
            elif (path := self._paths.get(origin)) and alias.name in self._load_module(
                path
            ).exported:
                imported[name] = self._load_module(path).exported[alias.name]
        return imported

    @cached_property
    def _paths(self) -> dict[str, Path]:
        """The source file of each module, keyed by absolute module name."""
        paths = sorted((self._root / "sonardeck").rglob("*.py"), key=Path.as_posix)
        return {
            ".".join(path.relative_to(self._root).with_suffix("").parts).removesuffix(
                ".__init__"
            ): path
            for path in paths
        }

    @cached_property
    def _dynamically_accessed(self) -> set[str]:
        """Names that code may ask a module for at run time: `load(name).CODE`, or by getattr."""
        names = set()
        for module in map(self._load_module, self._paths.values()):
            for node in module.find_nodes(ast.Attribute):
                if node.attr not in names and get_dotted_name(node) not in module.constants:
                    names.add(node.attr)
            for call in module.find_nodes(ast.Call):
                if isinstance(call.func, ast.Name) and call.func.id in ("getattr", "hasattr"):
                    names |= {str(arg.value) for arg in call.args if isinstance(arg, ast.Constant)}
        return names

    def _iter_edits(self, module: _Module) -> Iterator[Edit]:
        constants = module.constants
        pending: list[ast.AST] = []
        for statement in module.tree.body:
            if isinstance(statement, ast.Assign) and self._is_removable(module, statement):
                yield statement, "pass"
            else:
                pending.append(statement)
        for node in pending:
            if isinstance(node, (ast.Name, ast.Attribute)) and _is_constant_use(node, constants):
                yield node, f"({constants[get_dotted_name(node)]})"
            elif isinstance(node, (ast.Name, ast.Constant)):
                continue
            elif isinstance(node, ast.ImportFrom):
                yield node, self._rewrite_import(module, node)
            elif isinstance(node, ast.Call) and node in module.marked_literals:
                yield node, f"({module.marked_literals[node]!r})"
            elif isinstance(node, ast.JoinedStr):
                if any(_is_constant_use(part, constants) for part in list_nodes(node)):
                    yield node, ast.unparse(_Inliner(constants).visit(deepcopy(node)))
            else:
                pending += list_children(node)

    def _is_removable(self, module: _Module, assignment: ast.Assign) -> bool:
        """Return whether `assignment` defines only constants that are never accessed at run
        time.
        """
        names = {name for node in list_nodes(assignment) for name in list_bound_names(node)}
        return (
            bool(names)
            and names <= module.exported.keys()
            and names.isdisjoint(self._dynamically_accessed)
        )

    def _rewrite_import(self, module: _Module, statement: ast.ImportFrom) -> str:
        """Return an absolute import of the non-constants, and assignments for constants still
        needed.
        """
        imported = self._resolve_imported_constants(statement, module.path)
        origin = module.resolve_origin(statement)
        replaced_names = module.only_in_marked_literals
        kept_aliases = [
            alias
            for alias in statement.names
            if (alias.asname or alias.name) not in imported
            and (alias.asname or alias.name not in module.only_in_annotations)
            and (alias.asname == alias.name or list_bound_names(alias)[0] not in replaced_names)
        ]
        statements = [ast.unparse(ast.ImportFrom(origin, kept_aliases, 0))] if kept_aliases else []
        for name, value in imported.items():
            if "." not in name and (
                name not in module.constants or name in self._dynamically_accessed
            ):
                statements.append(f"{name} = {value}")
        return "; ".join(statements) or "pass"


class _Inliner(ast.NodeTransformer):
    def __init__(self, constants: Constants) -> None:
        self._constants = constants

    def visit(self, node: ast.AST) -> Any:
        if _is_constant_use(node, self._constants):
            return ast.Constant(self._constants[get_dotted_name(node)])
        return self.generic_visit(node)


def _is_constant_use(node: ast.AST, constants: Constants) -> bool:
    loaded = isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load)
    return loaded and get_dotted_name(node) in constants


def _evaluate_constants(statement: ast.Assign, constants: Constants) -> Constants:
    """Return the values that `statement` defines, if they are all constants."""
    target = statement.targets[0]
    if len(statement.targets) > 1 or not ast.unparse(target).isupper():
        return {}
    if any(isinstance(node, ast.Call | ast.Dict) for node in list_nodes(statement.value)):
        return {}  # before the copy, which is slow for a large table
    value = _Inliner(constants).visit(deepcopy(statement.value))
    if not all(isinstance(node, _ARITHMETIC) for node in ast.walk(value)):
        return {}
    result = eval(compile(ast.fix_missing_locations(ast.Expression(value)), "", "eval"))
    pairs = zip(target.elts, result) if isinstance(target, ast.Tuple) else [(target, result)]
    defined = {ast.unparse(name): number for name, number in pairs}
    are_small_integers = all(
        isinstance(number, int) and number in SMALL_INTEGERS for number in defined.values()
    )
    return defined if are_small_integers and all(name.isidentifier() for name in defined) else {}


def _reject_ambiguous_uses(module: _Module) -> None:
    """`keys.OK` is folded, so it must not be assigned to, and `keys` must mean the module."""

    def raise_error(node: ast.expr, cause: str) -> None:
        raise CommandError(f"{module.path}:{node.lineno}: {cause}", FAILED)

    for attribute in module.find_nodes(ast.Attribute):
        is_stored = not isinstance(attribute.ctx, ast.Load)
        if is_stored and (name := get_dotted_name(attribute)) in module.constants:
            raise_error(attribute, f"{name} is a constant, and a board cannot change it")
    for alias in module.find_nodes(ast.alias):
        if alias.name == "*":
            raise CommandError(f"{module.path}:{alias.lineno}: import names one by one", FAILED)
    owners = {name.partition(".")[0] for name in module.constants if "." in name}
    if not any(module.bindings[owner] > 1 for owner in owners):
        return
    for scope in module.find_nodes(ast.Module, ast.ClassDef, *FUNCTIONS):
        scope_nodes = list(iter_scope_nodes(scope))
        rebound = {
            name
            for child in scope_nodes
            if not isinstance(child, ast.alias)
            for name in list_bound_names(child)
        }
        # A class's names are hidden from its methods.
        for node in scope_nodes if isinstance(scope, ast.ClassDef) else list_nodes(scope):
            if isinstance(node, ast.Attribute) and _is_constant_use(node, module.constants):
                owner = get_dotted_name(node).partition(".")[0]
                if owner in rebound:
                    raise_error(node, f"`{owner}` names both a module and a variable: rename one")
