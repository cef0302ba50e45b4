"""Imports modules from the image. flashing/image.py defines locations, records and recipes."""

import builtins
import struct
import sys
from array import array

import uctypes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OFFSET_BITS = 12
_OFFSET_MASK = (1 << OFFSET_BITS) - 1
FIRST_LINKED_BASE, FIRST_HEAP_BASE = 288, 448
LONG_CODE, LONG_BYTES, LONG_TEXT, NUMBER = -1, -2, -3, -4  # in place of a block's length
# From MicroPython 1.30, the collector scans an array's storage only for typecodes O, P and S.
POINTER_TYPECODE = "P"
_MAX_LOADED_MODULES = 140  # modules at one time
_IS_FIXED = 2  # a dict's flag

bases = array("l", bytes(FIRST_HEAP_BASE * struct.calcsize("l")))  # none is in the heap
_index = array("i")  # the locations of its buckets
_import_file = builtins.__import__
_arena = array(POINTER_TYPECODE)  # a dict object for each frozen module
_is_initialized = bytearray()  # for each frozen module, whether its body has run


def install_import_hook(index_location: int, arena: "array[int]") -> None:
    """Replace `__import__`. `index_location` locates the image's index."""
    global _arena
    _arena = arena
    _is_initialized.extend(bytes(len(arena) // 4))
    _index.extend(read_record(index_location, "i"))
    # A dict grows by copying, and later the heap may have no free run large enough for this one.
    modules: Any = sys.modules
    modules.update(dict.fromkeys(range(_MAX_LOADED_MODULES)))
    for key in range(_MAX_LOADED_MODULES):
        del modules[key]
    builtins.__import__ = _import  # type: ignore[assignment]


def read_record(location: int, typecode: str) -> "array[int]":
    items = array(typecode)
    while location:
        address = bases[location >> OFFSET_BITS] + (location & _OFFSET_MASK)
        length, location = struct.unpack("<HI", uctypes.bytes_at(address, 6))
        items.extend(uctypes.bytearray_at(address + 6, length))  # MicroPython copies it as it is
    return items


def relocate_words(words: "Any", heap_bases: "Any" = ()) -> "array[int]":
    """Return `words` with each location converted to an address."""
    block = array(POINTER_TYPECODE, words)
    for index in range(len(block)):
        if not block[index] & 3:
            location = block[index] >> 2
            base = location >> OFFSET_BITS
            start = bases[base] if base < FIRST_HEAP_BASE else heap_bases[base - FIRST_HEAP_BASE]
            block[index] = start + (location & _OFFSET_MASK)
    return block


def _import(
    name: str, scope: "Any" = None, local: "Any" = None, fromlist: "Any" = None, level: int = 0
) -> "Any":
    """The import hook. The image's imports are all absolute. Other modules go to the original."""
    modules = sys.modules
    if not level:
        if fromlist and name in modules:
            return modules[name]
        package, _, leaf = name.rpartition(".")
        if package:
            _import(package, None, None, True)
        location = name not in modules and _find_recipe(name)
        if location:
            modules[name], module_body, arena_index, is_mutable = _build_module(name, location)
            if arena_index is not None:
                if _is_initialized[arena_index]:
                    module_body = None
                elif is_mutable:
                    _copy_globals_to_heap(4 * arena_index)
            try:
                if module_body:
                    module_body()
            except BaseException:
                del modules[name]
                raise
            if arena_index is not None:
                _is_initialized[arena_index] = 1
            if package:
                setattr(modules[package], leaf, modules[name])
    return _import_file(name, scope, local, fromlist, level)


def _copy_globals_to_heap(offset: int) -> None:
    """Make the dict at `offset` in the arena writable. Its words: type, flags, size, table."""
    table_bytes = 2 * _arena[offset + 2] * struct.calcsize("P")
    table = array(POINTER_TYPECODE, uctypes.bytearray_at(_arena[offset + 3], table_bytes))
    _arena[offset + 3] = uctypes.addressof(table)
    _arena[offset + 1] &= ~_IS_FIXED


def _find_recipe(name: str) -> int:
    """Return the recipe's location, or 0 if the image has no module `name`."""
    words = str(read_record(_index[sum(name.encode()) % len(_index)], "B"), "utf8").split()
    return int(words[words.index(name) + 1]) if name in words else 0


def _build_module(name: str, location: int) -> "Any":
    """Return the module, its body, its index in the arena, and whether it is mutable."""
    recipe = memoryview(read_record(location, "i"))
    references: list[object] = [{"__name__": name}]  # the collector does not trace integers
    heap_bases = [id(references[0])]
    offset = 0
    while offset < len(recipe):
        if recipe[offset] < 0:
            heap_bases.append(_copy_to_heap(recipe[offset], recipe[offset + 1], references))
            offset += 2
        else:
            end = offset + 1 + recipe[offset]
            block = relocate_words(recipe[offset + 1 : end], heap_bases)
            references.append(block)
            heap_bases.append(uctypes.addressof(block))
            offset = end
    return struct.unpack("OOOO", block)


def _copy_to_heap(kind: int, location: int, references: list[object]) -> int:
    """Copy an object that cannot be used in place, and return the copy's address."""
    data = read_record(location, "B")
    if kind == LONG_CODE:
        references.append(data)
        return uctypes.addressof(data)
    if kind == LONG_BYTES:
        references.append(bytes(data))
    elif kind == LONG_TEXT:
        references.append(str(data, "utf8"))
    else:
        text = str(data, "utf8")
        references.append(int(text) if text.lstrip("-").isdigit() else float(text))
    return id(references[-1])
