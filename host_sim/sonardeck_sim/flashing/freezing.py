"""Evaluates the modules' constant definitions at build time, so that they can stay in flash.

A *constant* is a global or class attribute that is bound once, to one of these:

- a literal, or an expression of other constants, that is immutable or a non-empty dict;
- a function whose defaults are constants, or a property, static method or class method of one;
- a class whose bases and attributes are constants;
- a frozen module, or a constant imported from one.

Any other global is a *variable*. The *body* is what remains of the source: it binds the variables,
and runs on the first import only. A *frozen* module's functions all share one globals dict, which
is never freed. So a module that allocates for its variables is frozen only if it is *resident*,
which means that a board rarely unloads it. Other modules are imported in the ordinary way.
"""

import ast
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sonardeck_sim.flashing import mpy, syntax
from sonardeck_sim.flashing.folding import SMALL_INTEGERS

# These are resident, with all that they import at module level.
RESIDENT_ROOTS = (
    "sonardeck.console",
    "sonardeck.console.router",
    "sonardeck.console.stations.captain",
    "sonardeck.console.stations.engineer",
    "sonardeck.console.stations.mate",
    "sonardeck.console.stations.radio",
    "sonardeck.crew.captain",
    "sonardeck.hub",
    "sonardeck.hub.bots",
    "sonardeck.rules.fields",
)
MAX_ITEM_COUNT = 180  # of a dict or tuple, so that one page holds it on the unix port too
MAX_TEXT_BYTES = 4000

_DESCRIPTORS = {kind.__name__: kind for kind in (property, staticmethod, classmethod)}
_PURE_BUILTINS = {kind.__name__: kind for kind in (bytes, len, range, tuple)}
_MUTATING_METHODS = ("clear", "pop", "popitem", "setdefault", "update")
_ACCESSOR_METHODS = {"__setattr__", "__delattr__"}
_UNSUPPORTED_METHODS = {"__new__", "__get__", "__set__", "__delete__", "__set_name__"}

type Scope = dict[str, object]


@dataclass(frozen=True, eq=False)
class FrozenFunction:
    module_name: str
    compiled: mpy.Function
    defaults: tuple[object, ...]
    keyword_defaults: Scope


@dataclass(frozen=True, eq=False)
class FrozenDescriptor:
    kind: type
    function: FrozenFunction


@dataclass(frozen=True, eq=False)
class FrozenClass:
    name: str
    bases: tuple[FrozenClass, ...]
    attributes: Scope

    @property
    def has_accessors(self) -> bool:
        """Whether the interpreter must search the class before it gets or sets an attribute."""
        return any(base.has_accessors for base in self.bases) or any(
            name in _ACCESSOR_METHODS or getattr(value, "kind", None) is property
            for name, value in self.attributes.items()
        )


@dataclass(eq=False)
class FrozenModule:
    name: str
    constants: Scope = field(default_factory=dict)
    variable_names: set[str] = field(default_factory=set)
    body: str = ""

    @property
    def is_mutable(self) -> bool:
        """A package gains an attribute for each submodule that is imported."""
        return bool(self.variable_names) or "__path__" in self.constants


class _NotConstantError(Exception):
    pass


def make_super_explicit(text: str) -> str:
    """Give `super()` its arguments, since a frozen method cannot be a closure over `__class__`."""
    if "super()" not in text:
        return text
    edits: list[syntax.Edit] = [
        (call, f"super({owner.name}, {method.args.args[0].arg})")
        for owner in ast.parse(text).body
        if isinstance(owner, ast.ClassDef)
        for method in owner.body
        if isinstance(method, ast.FunctionDef)
        for call in syntax.iter_scope_nodes(method)
        if isinstance(call, ast.Call) and not call.args
        if syntax.get_dotted_name(call.func) == "super"
    ]
    return syntax.apply_edits(text, edits)


def freeze_modules(
    texts: dict[str, str], compiled: dict[str, mpy.Module]
) -> dict[str, FrozenModule]:
    """Return those of `compiled` that can be frozen. `texts` has every module's source."""
    freezer = _Freezer(texts, compiled)
    return {name: module for name in compiled if (module := freezer.freeze_module(name))}


class _Freezer:
    def __init__(self, texts: dict[str, str], compiled: dict[str, mpy.Module]) -> None:
        self.texts, self.compiled = texts, compiled
        self.trees = {name: ast.parse(text) for name, text in texts.items()}
        self._modules: dict[str, FrozenModule | None] = {}
        self.global_names: dict[str, set[str]] = {name: set() for name in texts}
        self.mutated_names: set[str] = set()  # "TABLE", if any module has `TABLE[key] = ...`
        self.stored_attributes: dict[str, set[str]] = {}  # {"heap": {"x"}} for `heap.x = ...`
        for name, tree in self.trees.items():
            self._record_mutations(name, tree)

    def freeze_module(self, name: str) -> FrozenModule | None:
        """Return None for an ordinary module, and for one in an import cycle with the caller."""
        if name not in self._modules and name in self.compiled:
            self._modules[name] = None
            self._modules[name] = _ModuleEvaluator(self, name).evaluate_module()
        return self._modules.get(name)

    @cached_property
    def resident_names(self) -> set[str]:
        names, pending = set(), list(RESIDENT_ROOTS)
        while pending:
            name = pending.pop()
            if name in self.trees and name not in names:
                names.add(name)
                pending.append(name.rpartition(".")[0])
                for node in self.trees[name].body:
                    if isinstance(node, ast.ImportFrom) and node.module:
                        pending += [node.module, *(f"{node.module}.{a.name}" for a in node.names)]
        return names

    def _record_mutations(self, module_name: str, tree: ast.Module) -> None:
        def get_leaf_name(node: ast.expr) -> str:
            while isinstance(node, ast.Subscript):
                node = node.value
            return syntax.get_dotted_name(node).rpartition(".")[2]

        for node in syntax.list_nodes(tree):
            if not isinstance(node, (ast.Global, ast.Attribute, ast.Subscript)):
                continue
            match node:
                case ast.Global():
                    self.global_names[module_name].update(node.names)
                case ast.Attribute(ctx=ast.Store() | ast.Del()):
                    owner = get_leaf_name(node.value)
                    self.stored_attributes.setdefault(owner, set()).add(node.attr)
                case ast.Subscript(ctx=ast.Store() | ast.Del()):
                    self.mutated_names.add(get_leaf_name(node))
                case ast.Attribute() if node.attr in _MUTATING_METHODS:
                    self.mutated_names.add(get_leaf_name(node.value))


class _ModuleEvaluator:
    def __init__(self, freezer: _Freezer, name: str) -> None:
        self._freezer, self._name = freezer, name
        self._module = FrozenModule(name, {"__name__": name})
        self._statements = list(filter(_has_effect, freezer.trees[name].body))
        self._lines = freezer.texts[name].encode().splitlines(keepends=True)
        counts = Counter(name for node in self._statements for name in _list_globals(node))
        self._module.variable_names = (
            {name for name, count in counts.items() if count > 1}
            | freezer.global_names[name]
            | freezer.stored_attributes.get(name.rpartition(".")[2], set()) & counts.keys()
        )
        # Whether a variable may refer to an object that would otherwise be freed.
        self._is_allocating = bool(self._module.variable_names)

    def evaluate_module(self) -> FrozenModule | None:
        module = self._module
        try:
            compiled = self._match_definitions(
                self._statements, self._freezer.compiled[self._name].body
            )
        except _NotConstantError:
            return None
        for statement in self._statements:
            if isinstance(statement, ast.ImportFrom) and not statement.level:
                self._evaluate_import(statement)
                continue
            with suppress(_NotConstantError):
                values = self._evaluate_statement(statement, module.constants, compiled)
                if module.variable_names.isdisjoint(values):
                    module.constants |= values
                    continue
            module.variable_names.update(_list_globals(statement))
            self._is_allocating |= not isinstance(statement, ast.Import)
            self._append_source(statement)
        is_too_large = len(module.constants) + len(module.variable_names) > MAX_ITEM_COUNT
        is_resident = self._name in self._freezer.resident_names
        return None if is_too_large or (self._is_allocating and not is_resident) else module

    def _evaluate_import(self, statement: ast.ImportFrom) -> None:
        freezer, module, origin_name = self._freezer, self._module, statement.module or ""
        imports: dict[str, None] = {}  # the body's statements, in order and without duplicates
        for alias in statement.names:
            name, submodule_name = alias.asname or alias.name, f"{origin_name}.{alias.name}"
            is_submodule = submodule_name in freezer.texts
            source_name = submodule_name if is_submodule else origin_name
            source = freezer.freeze_module(source_name)
            is_constant = source and (is_submodule or alias.name in source.constants)
            if source and is_constant and name not in module.variable_names:
                module.constants[name] = source if is_submodule else source.constants[alias.name]
                if source.body or source.is_mutable:
                    imports[f"__import__({source_name!r}, None, None, True)"] = None
            else:
                module.variable_names.add(name)
                self._is_allocating |= not source and source_name in freezer.texts
                imports[f"from {origin_name} import {ast.unparse(alias)}"] = None
        if imports:
            self._append_to_body(statement.lineno, "; ".join(imports))

    def _append_source(self, statement: ast.stmt) -> None:
        first_line = min(n.lineno for n in (statement, *getattr(statement, "decorator_list", ())))
        lines = self._lines[first_line - 1 : statement.end_lineno]
        lines[-1] = lines[-1][: statement.end_col_offset]
        self._append_to_body(first_line, b"".join(lines)[statement.col_offset :].decode())

    def _append_to_body(self, line_number: int, code: str) -> None:
        """`code` keeps its line number, for tracebacks."""
        body = self._module.body
        newline_count = line_number - 1 - body.count("\n")
        self._module.body += ("\n" * newline_count or ("; " if body else "")) + code

    def _match_definitions(
        self, statements: list[ast.stmt], parent: mpy.Function
    ) -> dict[ast.stmt, mpy.Function]:
        """Return the compiled code of each def and class among `statements`."""
        definitions = [s for s in statements if isinstance(s, ast.FunctionDef | ast.ClassDef)]
        compiled = self._freezer.compiled[self._name]
        children = [child for child in parent.children if not compiled.is_anonymous(child)]
        if len(children) != len(definitions):  # some are conditional
            raise _NotConstantError
        return dict(zip(definitions, children))

    def _evaluate_statement(
        self, statement: ast.stmt, scope: Scope, compiled: dict[ast.stmt, mpy.Function]
    ) -> Scope:
        """Return the constants that `statement` binds."""
        match statement:
            case ast.FunctionDef():
                value = self._evaluate_function(statement, scope, compiled[statement])
                return {statement.name: value}
            case ast.ClassDef(decorator_list=[], keywords=[]):
                return {statement.name: self._evaluate_class(statement, compiled[statement])}
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=expression)
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as expression)
            ):
                constant = _evaluate_constant(expression, scope)
                is_mutated = not name.isupper() or name in self._freezer.mutated_names
                if not (is_mutated and any(isinstance(v, dict) for v in iter_values(constant))):
                    return {name: constant}
        raise _NotConstantError

    def _evaluate_function(
        self, node: ast.FunctionDef, scope: Scope, compiled: mpy.Function
    ) -> FrozenFunction | FrozenDescriptor:
        decorators = [syntax.get_dotted_name(decorator) for decorator in node.decorator_list]
        is_supported = not decorators or (len(decorators) == 1 and decorators[0] in _DESCRIPTORS)
        if not is_supported or node.name in _UNSUPPORTED_METHODS:
            raise _NotConstantError
        function = FrozenFunction(
            self._name,
            compiled,
            tuple(_evaluate_constant(default, scope) for default in node.args.defaults),
            {
                parameter.arg: _evaluate_constant(default, scope)
                for parameter, default in zip(node.args.kwonlyargs, node.args.kw_defaults)
                if default
            },
        )
        return FrozenDescriptor(_DESCRIPTORS[decorators[0]], function) if decorators else function

    def _evaluate_class(self, node: ast.ClassDef, compiled: mpy.Function) -> FrozenClass:
        constants = self._module.constants
        bases: Any = tuple(_evaluate_constant(base, constants) for base in node.bases)
        source = b"".join(self._lines[node.lineno - 1 : node.end_lineno])
        may_need_cell = b"super" in source or b"__class__" in source
        if node.name in self._freezer.stored_attributes or (
            may_need_cell and any(map(_needs_class_cell, syntax.list_nodes(node)))
        ):
            raise _NotConstantError
        statements = list(filter(_has_effect, node.body))
        methods = self._match_definitions(statements, compiled)
        attributes: Scope = {"__module__": self._name}
        for statement in statements:
            attributes |= self._evaluate_statement(statement, constants | attributes, methods)
        is_mutated = not attributes.keys().isdisjoint(
            self._freezer.stored_attributes.get("cls", ())
        )
        if is_mutated or len(attributes) > MAX_ITEM_COUNT:
            raise _NotConstantError
        return FrozenClass(node.name, bases, attributes)


def iter_values(value: object) -> Iterator[object]:
    """Yield `value`, and recursively the items, keys and values of tuples and dicts."""
    yield value
    if isinstance(value, tuple | dict):
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from iter_values(item)


def _evaluate_constant(node: ast.expr, scope: Scope) -> object:
    constant = _evaluate_expression(node, scope)
    if not all(map(_is_storable, iter_values(constant))):
        raise _NotConstantError
    return constant


def _evaluate_expression(node: ast.expr, scope: Scope) -> Any:
    def evaluate_all(nodes: list[Any]) -> list[Any]:
        return [_evaluate_expression(item, scope) for item in nodes]

    match node:
        case ast.Constant():
            return node.value
        case ast.Name() if node.id in scope:
            return scope[node.id]
        case ast.Attribute():
            owner = _evaluate_expression(node.value, scope)
            if isinstance(owner, FrozenModule) and node.attr in owner.constants:
                return owner.constants[node.attr]
        case ast.Tuple():
            return tuple(evaluate_all(node.elts))
        case ast.Dict():
            return dict(zip(evaluate_all(node.keys), evaluate_all(node.values)))
        case ast.UnaryOp(op=ast.USub()):
            return -_evaluate_expression(node.operand, scope)
        case ast.BinOp(op=ast.Add()):
            return _evaluate_expression(node.left, scope) + _evaluate_expression(node.right, scope)
        case ast.BinOp(op=ast.Sub()):
            return _evaluate_expression(node.left, scope) - _evaluate_expression(node.right, scope)
        case ast.Call(func=ast.Name(id=name), keywords=[]) if name in _PURE_BUILTINS:
            arguments = evaluate_all(node.args)
            if not any(isinstance(argument, dict) for argument in arguments):  # it has no order
                return _PURE_BUILTINS[name](*arguments)
    raise _NotConstantError


def _is_storable(value: object) -> bool:
    match value:
        case int():
            return value in SMALL_INTEGERS
        case str():
            return len(value.encode()) <= MAX_TEXT_BYTES
        case bytes():
            return len(value) <= MAX_TEXT_BYTES
        case tuple():
            return len(value) <= MAX_ITEM_COUNT
        case dict():
            has_simple_keys = all(
                type(key) is str or (type(key) is int and key >= 0) for key in value
            )
            return has_simple_keys and 0 < len(value) <= MAX_ITEM_COUNT
    return value is None or isinstance(
        value, FrozenFunction | FrozenDescriptor | FrozenClass | FrozenModule
    )


def _has_effect(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(value=ast.Constant()) | ast.AnnAssign(value=None):
            return False
        case ast.If(test=ast.Constant(value=False), orelse=[]):
            return False
        case ast.Assign(targets=[ast.Name(id="__all__")]):  # the firmware has no `import *`
            return False
    return True


def _list_globals(statement: ast.stmt) -> list[str]:
    """Return the names that `statement` binds."""
    is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
    nodes = [statement] if is_definition else [statement, *syntax.iter_scope_nodes(statement)]
    targets = {
        n for node in nodes if isinstance(node, ast.comprehension) for n in ast.walk(node.target)
    }
    return [name for node in nodes if node not in targets for name in syntax.list_bound_names(node)]


def _needs_class_cell(node: ast.AST) -> bool:
    match node:
        case ast.Name(id="__class__") | ast.Call(func=ast.Name(id="super"), args=[]):
            return True
    return False
