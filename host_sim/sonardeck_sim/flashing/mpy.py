"""Compiles a module with mpy-cross, and parses the result. This is .mpy format 6."""

import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path

import mpy_cross  # type: ignore[import-untyped]

from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.flashing import build_cache

BYTECODE, VIPER = 2, 4  # the interpreter's numbers for the kinds of function


class FunctionTable:
    """Represents the table through which machine code calls the interpreter."""


Constant = object


@dataclass(frozen=True)
class Function:
    kind: int
    code: bytes
    children: list[Function]

    @property
    def is_generator(self) -> bool:
        first, second = self.code[:2]
        return self.kind != VIPER and bool(first & 0x80 and second & 0x40)


@dataclass(frozen=True)
class Module:
    names: list[int | str]  # a number is that of a name which every MicroPython has
    constants: list[Constant]
    body: Function

    def is_anonymous(self, function: Function) -> bool:
        """Return whether `function` is a lambda or a comprehension."""
        if function.kind != BYTECODE:
            return False
        prelude = _Reader(function.code)
        _signature, _sizes, name_index = (prelude.read_varint() for _ in range(3))
        return str(self.names[name_index]).startswith("<")


@cache
def compile_module(text: str, name: str) -> bytes:
    """Return bytecode whose tracebacks give `name`. The Pico 2 runs the Pico's machine code too."""
    options = ["-march=armv6m", "-s", name.removeprefix("sonardeck/")]
    key = f"{build_cache.get_compiler_version()} {options} {text}".encode()
    if code := build_cache.read_entry(key):
        return code
    with tempfile.TemporaryDirectory() as directory:
        source, target = Path(directory, "module.py"), Path(directory, "module.mpy")
        source.write_bytes(text.encode())  # write_text would change the line ends on Windows
        compiler = mpy_cross.run(*options, "-o", target, source, stderr=subprocess.PIPE, text=True)
        error_output = " ".join(compiler.communicate()[1].split())
        if compiler.returncode:
            raise CommandError(f"{name}: mpy-cross cannot compile it: {error_output}", FAILED)
        code = target.read_bytes()
    build_cache.write_entry(key, code)
    return code


def compile_modules(texts: dict[str, str]) -> dict[str, bytes]:
    """Runs mpy-cross in parallel. Each key of `texts` is the name that tracebacks give."""
    with ThreadPoolExecutor() as pool:
        return dict(zip(texts, pool.map(compile_module, texts.values(), texts)))


def parse_module(data: bytes) -> Module:
    reader = _Reader(data[4:])
    name_count, constant_count = reader.read_varint(), reader.read_varint()
    return Module(
        [reader.read_qstr() for _ in range(name_count)],
        [reader.read_constant() for _ in range(constant_count)],
        reader.read_function(),
    )


class _Reader(BytesIO):
    def read_varint(self) -> int:
        value = 0
        while True:
            byte = self.read(1)[0]
            value = value << 7 | byte & 0x7F
            if byte < 0x80:
                return value

    def read_qstr(self) -> int | str:
        size, is_built_in = divmod(self.read_varint(), 2)
        return size if is_built_in else self.read(size + 1)[:-1].decode()

    def read_constant(self) -> Constant:
        kind = self.read(1)[0]
        if kind < 5:
            return (FunctionTable, None, False, True, ...)[kind]
        size = self.read_varint()
        if kind == 10:
            return tuple(self.read_constant() for _ in range(size))
        if kind in (5, 6):
            data = self.read(size + 1)[:-1]
            return data.decode() if kind == 5 else data
        return int(self.read(size)) if kind == 7 else float(self.read(size))

    def read_function(self) -> Function:
        header = self.read_varint()
        kind, code = BYTECODE + (header & 3), self.read(header >> 3)
        if kind == VIPER:
            self.read_varint()  # flags, of which only modules written in C use any
        elif kind != BYTECODE:
            raise CommandError(
                "the image takes bytecode and viper, and no other kind of code", FAILED
            )
        children = [self.read_function() for _ in range(self.read_varint() if header & 4 else 0)]
        return Function(kind, code, children)
