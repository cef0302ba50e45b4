"""Checks, without writing to memory, that this MicroPython has the image's object layout."""

import gc
import struct
import sys
from array import array

import uctypes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WORD_BYTES = struct.calcsize("P")
# The first word of a function's descriptor.
BYTECODE, GENERATOR, VIPER = 2 << 16, 1 << 24 | 2 << 16, 4 << 16

_SAMPLE_SOURCE = """
def outer():
    def inner():
        return outer
    @micropython.viper
    def fast():
        pass
    return inner, fast
def generate(first=sys, *, second=1):
    yield
class Plain(object):
    pass
class WithProperty(object):
    value = property(outer)
class Child(Plain, WithProperty):
    pass
"""


def read_words(address: int, count: int) -> "tuple[int, ...]":
    return struct.unpack(f"{count}P", uctypes.bytes_at(address, count * WORD_BYTES))


def require_layout(condition: object, subject: str) -> None:
    if not condition:
        raise RuntimeError(f"this MicroPython's {subject} are not laid out as expected")


def check_collector(typecode: str) -> None:
    """Raises RuntimeError unless an address in an array of `typecode` keeps its object alive.

    It compares heap usage and dereferences nothing, so a failure cannot crash the interpreter.
    """
    object_count, object_bytes = 8, 256
    addresses = array(typecode, [id(None)] * object_count)
    gc.collect()
    initial_bytes = gc.mem_alloc()
    for index in range(object_count):
        addresses[index] = id(bytearray(object_bytes))
    gc.collect()
    require_layout(
        gc.mem_alloc() - initial_bytes > object_count * object_bytes // 2, "pointer arrays"
    )


def execute_samples() -> "dict[str, Any]":
    """Return the globals of a module that has one of each kind of function and class."""
    scope = {"sys": sys}
    exec(_SAMPLE_SOURCE, scope)
    return scope


def find_class_headers(scope: "dict[str, Any]") -> list[int]:
    """Return a nameless base class's second word: without a property, and with one."""
    headers = []
    for name in ("Plain", "WithProperty"):
        header = read_words(id(scope[name]), 2)[1]
        qstr_id = id(scope[name].__name__) >> 3
        require_layout(header >> 16 & 0xFFFF == qstr_id, "classes")
        headers.append(header - (qstr_id << 16))
    return headers


def find_known_addresses(scope: "dict[str, Any]") -> list[int]:
    """Return the interpreter's addresses, in the order of flashing/image_objects.py's KNOWN."""
    text, pair = bytes(5), (sys, struct)
    kind, _hash, length, data = read_words(id(text), 4)
    require_layout((kind, length, data) == (id(bytes), 5, uctypes.addressof(text)), "strings")
    require_layout(read_words(id(pair), 4) == (id(tuple), 2, id(sys), id(struct)), "tuples")
    require_layout(id(1) == 3 and id("") == 1 << 3 | 2, "numbers and names")

    outer = scope["outer"]
    _kind, context, children, _code = read_words(id(outer), 4)
    _kind, module_globals, _names, constants = read_words(context, 4)
    require_layout(module_globals == id(scope), "modules")
    for child, function, kind in zip(read_words(children, 2), outer(), (BYTECODE, VIPER)):
        require_layout(read_words(child, 2) == (kind, read_words(id(function), 4)[3]), "functions")
    # The table through which machine code calls the interpreter.
    function_table = read_words(constants, 1)[0]
    require_layout(read_words(function_table, 3) == (id(None), id(False), id(True)), "services")
    _check_big_integers()
    _check_dicts_and_descriptors(scope)
    types = (
        str,
        bytes,
        tuple,
        type(struct),
        type(outer),
        type(scope["generate"]),
        int,
        dict,
        type,
        object,
    )
    values = (None, False, True, ...) + types + (property, staticmethod, classmethod)
    addresses = [0, function_table] + [id(value) for value in values]
    return addresses + [BYTECODE, GENERATOR, VIPER] + _read_class_words(scope)


def _check_big_integers() -> None:
    number = -(7 << 64)
    kind, flags, length, digits = read_words(id(number), 4)
    require_layout((kind, flags & 1, length) == (id(int), 1, 5), "integers")
    require_layout(uctypes.bytes_at(digits, 9) == bytes(8) + b"\7", "integers")


def _check_dicts_and_descriptors(scope: "dict[str, Any]") -> None:
    colliding = {0: sys, 2: gc}
    kind, flags, size, table = read_words(id(colliding), 4)
    require_layout((kind, flags, size) == (id(dict), 2 << 3, 2), "dicts")
    require_layout(read_words(table, 4) == (id(0), id(sys), id(2), id(gc)), "dicts")
    positional, keywords = read_words(id(scope["generate"]), 6)[4:]
    require_layout(positional == id(sys), "defaults")
    require_layout(read_words(keywords, 2) == (id(dict), 1 << 3 | 1), "defaults")
    outer = scope["outer"]
    descriptors: Any = property(outer), staticmethod(outer), classmethod(outer)
    for descriptor in descriptors:
        require_layout(read_words(id(descriptor), 2)[1] == id(outer), "descriptors")
    require_layout(read_words(id(descriptors[0]), 4)[2:] == (id(None), id(None)), "descriptors")


def _read_class_words(scope: "dict[str, Any]") -> list[int]:
    """Return the words between a class's header and its dict, padded to the Pico's 12."""
    count = 16 // WORD_BYTES + 8
    plain, child = (read_words(id(scope[name]), count + 4)[2:] for name in ("Plain", "Child"))
    require_layout(plain[:count] == child[:count] and plain[-1] == id(object), "classes")
    require_layout(read_words(plain[count], 1)[0] == id(dict), "classes")
    require_layout(child[-1] == id(scope["Child"].__bases__), "classes")
    return list(plain[:count]) + [0] * (12 - count)
