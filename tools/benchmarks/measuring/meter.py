"""Counts the work that firmware does under CPython, from which a Pico's time is estimated.

A line's work comes from the syntax tree of the source as a board gets it, with its constants
folded. So the counts do not depend on the bytecode of any CPython release.
"""

import ast
import struct
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

import sonardeck
from sonardeck import loading
from sonardeck_sim.flashing.folding import ConstantFolder

FIRMWARE_DIRECTORY = str(Path(sonardeck.__file__).parent)
FIELD_BITS = 32  # the counts share one integer, because the tracer must be quick
Tracer = Callable[[FrameType, str, Any], Any]


class Work(NamedTuple):
    nodes: int = 0  # statements and expressions
    lookups: int = 0  # of attributes
    calls: int = 0
    allocations: int = 0  # displays, comprehensions, f-strings, lambdas and slices
    frames: int = 0  # calls and resumptions of Python functions
    viper_nodes: int = 0
    loads: int = 0  # of a module that a board does not keep, such as a dialog's
    unloads: int = 0  # of the modules that pages share
    device_calls: int = 0


_ALLOCATING_NODES = (
    ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, ast.GeneratorExp,
    ast.JoinedStr, ast.Lambda, ast.Slice, ast.Starred,
)  # fmt: skip
_FIELDS = struct.Struct(f"<{len(Work._fields)}I")


class Meter:
    def __init__(self) -> None:
        self._total = [0]
        self._tracers: dict[CodeType, Tracer | None] = {}

    def trace_call(self, step: Callable[[], None]) -> None:
        previous_tracer = sys.gettrace()  # a debugger's, or the one that measures coverage
        sys.settrace(self._on_call)
        try:
            step()
        finally:
            sys.settrace(previous_tracer)

    def take_counts(self) -> Work:
        """Return the work since the previous call, and reset the counts."""
        total, self._total[0] = self._total[0], 0
        return Work._make(_FIELDS.unpack(total.to_bytes(_FIELDS.size, "little")))

    def count_device_call(self) -> None:
        self._total[0] += _pack_work(Work(device_calls=1))

    def _on_call(self, frame: FrameType, _event: str, _argument: Any) -> Tracer | None:
        code = frame.f_code
        if code not in self._tracers:
            self._tracers[code] = (
                self._create_tracer(code)
                if code.co_filename.startswith(FIRMWARE_DIRECTORY)
                else None
            )
        return self._tracers[code]

    def _create_tracer(self, code: CodeType) -> Tracer:
        weights, total = _count_work_by_line(code.co_filename), self._total
        is_load, is_unload = (
            code is function.__code__
            for function in (loading.import_temporarily, loading.unload_if_loaded)
        )
        one_frame = _pack_work(Work(frames=1, loads=is_load, unloads=is_unload))

        def trace(frame: FrameType, event: str, _argument: Any) -> Tracer:
            total[0] += weights[frame.f_lineno] if event == "line" else one_frame
            return trace

        return trace


@cache
def _get_constant_folder() -> ConstantFolder:
    return ConstantFolder(Path(FIRMWARE_DIRECTORY).parent)


@cache
def _count_work_by_line(path: str) -> Counter[int]:
    """Return each line's packed Work."""
    weights: Counter[int] = Counter()
    for node, is_viper in _iter_evaluated_nodes(
        ast.parse(_get_constant_folder().fold_module(Path(path)))
    ):
        work = Work(
            nodes=1,
            lookups=isinstance(node, ast.Attribute),
            calls=isinstance(node, ast.Call),
            allocations=isinstance(node, _ALLOCATING_NODES),
        )
        weights[node.lineno] += _pack_work(Work(viper_nodes=1) if is_viper else work)
    return weights


def _iter_evaluated_nodes(
    parent: ast.AST, is_viper: bool = False
) -> Iterator[tuple[ast.stmt | ast.expr, bool]]:
    """Yield each statement and expression but annotations, and whether it is viper code."""
    decorators = getattr(parent, "decorator_list", ())
    is_viper = is_viper or any("viper" in ast.unparse(decorator) for decorator in decorators)
    annotation = getattr(parent, "annotation", None) or getattr(parent, "returns", None)
    for node in ast.iter_child_nodes(parent):
        if node is not annotation:
            if isinstance(node, ast.stmt | ast.expr):
                yield node, is_viper
            yield from _iter_evaluated_nodes(node, is_viper)


def _pack_work(work: Work) -> int:
    return sum(count << FIELD_BITS * field for field, count in enumerate(work))
