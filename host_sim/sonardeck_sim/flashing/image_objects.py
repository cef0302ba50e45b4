"""Lays out modules as the interpreter's objects. image.py defines the terms, and stores them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, Protocol

from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.flashing.folding import SMALL_INTEGERS
from sonardeck_sim.flashing.freezing import (
    FrozenClass,
    FrozenDescriptor,
    FrozenFunction,
    FrozenModule,
    iter_values,
)
from sonardeck_sim.flashing.mpy import BYTECODE, VIPER, Function, FunctionTable, Module

# The first word of a function's descriptor: bytecode, a generator's, and viper.
_HEADERS = (BYTECODE << 16, 1 << 24 | BYTECODE << 16, VIPER << 16)
# The words that all classes share, after the header: the slots' indexes, and the slots.
_CLASS_WORDS = tuple(f"class word {index}" for index in range(12))
_CLASS_SLOT_COUNT = 9
KNOWN: tuple[object, ...] = (
    0, FunctionTable, None, False, True, ..., str, bytes, tuple, "module", "function", "generator",
    int, dict, type, object, property, staticmethod, classmethod, *_HEADERS, *_CLASS_WORDS,
)  # fmt: skip
ARENA_BASE = len(KNOWN)
FIRST_PAGE_BASE = ARENA_BASE + 4  # the arena has four bases, since an offset is less than 4 KB
FIRST_QSTR_ID = 0x2000
BLOCK_BYTES = 4096
OFFSET_BITS = 12
LONG_CODE, LONG_BYTES, LONG_TEXT, NUMBER = -1, -2, -3, -4
_MAX_OBJECT_BYTES = BLOCK_BYTES - 40  # littlefs takes less than 40 bytes of a block
_MAX_INTERNED_LENGTH = 10  # of a string literal, in the compiler
_QSTR_TAG, _CLASS_HEADER_TAG = 2, 6
_ALL_KEYS_ARE_QSTRS, _IS_FIXED = 1, 2  # a dict's flags
_DICT_WORDS = 4
_MAX_INTEGER_BITS = 4096  # of one that is used in place
_HAS_FIXED_DIGITS = 2  # a big integer's flag


@dataclass(frozen=True)
class Target:
    """How an interpreter was built."""

    word_bytes: int
    hash_bytes: int  # of a string's hash

    def compute_hash(self, text: bytes) -> int:
        """The interpreter's hash function, from py/qstr.c."""
        mask = (1 << 8 * self.hash_bytes) - 1
        return (
            reduce(lambda accumulator, byte: (accumulator * 33 ^ byte) & mask, text, 5381 & mask)
            or 1
        )


PICO = Target(word_bytes=4, hash_bytes=1)


class Storage(Protocol):
    """Each method stores `data` in the image, and returns its location."""

    def add_data(self, data: bytes) -> int: ...
    def add_record(self, data: bytes) -> int: ...


@dataclass(frozen=True, eq=False)
class Table:
    """The ids of the qstrs that a module's bytecode uses."""

    qstr_ids: tuple[int, ...]


@dataclass(frozen=True)
class HeapObject:
    """A copy of a record, or with no kind the globals of a module that is not frozen."""

    kind: int = 0
    location: int = 0


@dataclass(frozen=True, eq=False)
class Block:
    words: tuple[Word, ...]
    is_root: bool = False

    @cached_property
    def depth(self) -> int:
        """A block lies on a later page than any that is less deep."""
        return 1 + max((word.depth for word in self.words if isinstance(word, Block)), default=0)

    @cached_property
    def needs_heap(self) -> bool:
        too_long = 8 * len(self.words) > _MAX_OBJECT_BYTES
        return self.is_root or too_long or any(map(needs_heap, self.words))


type Word = int | Block | Table | HeapObject


def needs_heap(word: Word) -> bool:
    return isinstance(word, HeapObject) or (isinstance(word, Block) and word.needs_heap)


def fits_in_flash(module: Module) -> bool:
    """Return whether all the code and literals of `module` can be used in place."""

    def iter_sizes(function: Function) -> Iterator[int]:
        yield max(len(function.code), 8 * len(function.children))
        for child in function.children:
            yield from iter_sizes(child)

    def is_in_place(value: object) -> bool:
        if isinstance(value, str | bytes):
            return len(_encode_text(value)) < _MAX_OBJECT_BYTES
        if isinstance(value, tuple):
            return 8 * (2 + len(value)) <= _MAX_OBJECT_BYTES
        if isinstance(value, int):
            return value.bit_length() <= _MAX_INTEGER_BITS
        return not isinstance(value, float)

    return max(iter_sizes(module.body)) <= _MAX_OBJECT_BYTES and all(
        map(is_in_place, iter_values(tuple(module.constants)))
    )


class ObjectBuilder:
    """Puts the modules' code and texts in `storage`, and describes the objects that use them."""

    def __init__(
        self,
        modules: dict[str, Module],
        frozen: dict[str, FrozenModule],
        bodies: dict[str, Module],
        storage: Storage,
        target: Target,
    ) -> None:
        """`modules` has every module compiled whole, and `bodies` the frozen ones' bodies."""
        self._modules, self._frozen, self._bodies = modules, frozen, bodies
        self._storage, self._target = storage, target
        self._arena_indexes = {name: index for index, name in enumerate(frozen)}
        self._blocks: dict[tuple[Word, ...], Block] = {}
        self._contexts: dict[str, Block] = {}
        self._values: dict[int, tuple[object, Word]] = {}  # keyed by id, so each value is kept too
        names = {*modules, "__name__", "__module__"}
        for module in (*modules.values(), *bodies.values()):
            names.update(name for name in module.names if isinstance(name, str))
        for frozen_module in frozen.values():
            names.update(_iter_qstr_texts(frozen_module.constants))
        self.qstr_ids = {
            name: FIRST_QSTR_ID + index for index, name in enumerate(sorted(names, key=str.encode))
        }

    def build_module(self, name: str) -> Block:
        """Return the last block of the module's recipe."""
        context, none = self._get_context(name), _locate_known(None)
        if name not in self._frozen:
            body = self._build_function(self._modules[name].body, context)
            return Block((context, body, none, none), is_root=True)
        index, is_mutable = self._arena_indexes[name], self._frozen[name].is_mutable
        frozen_body: Word = none
        if compiled := self._bodies.get(name):
            frozen_body = self._build_function(compiled.body, self._build_context(name, compiled))
        return Block(
            (context, frozen_body, index << 1 | 1, _locate_known(is_mutable)), is_root=True
        )

    def build_arena(self) -> list[Word]:
        """Return a fixed dict for each frozen module. Its table has room for the variables."""
        if (
            len(self._frozen) * _DICT_WORDS * self._target.word_bytes
            > (FIRST_PAGE_BASE - ARENA_BASE) * BLOCK_BYTES
        ):
            raise CommandError("the firmware has outgrown its arena", FAILED)
        return [
            word
            for module in self._frozen.values()
            for word in self._build_dict_words(module.constants, len(module.variable_names))
        ]

    def _create_block(self, *words: Word) -> Block:
        """Equal blocks are stored once."""
        return self._blocks.setdefault(words, Block(words))

    def _get_context(self, name: str) -> Block:
        if name not in self._contexts:
            self._contexts[name] = self._build_context(name, self._modules[name])
        return self._contexts[name]

    def _build_context(self, name: str, module: Module) -> Block:
        """A context is the module object, followed by what its bytecode refers to."""
        table = Table(tuple(n if isinstance(n, int) else self.qstr_ids[n] for n in module.names))
        scope: Word = HeapObject()
        if name in self._frozen:
            offset = self._arena_indexes[name] * _DICT_WORDS * self._target.word_bytes
            scope = (ARENA_BASE << OFFSET_BITS) + offset << 2
        if any(
            isinstance(v, tuple) and len(v) >= BLOCK_BYTES
            for v in iter_values((*module.constants,))
        ):
            raise CommandError(f"{name} has a tuple of {BLOCK_BYTES} items or more", FAILED)
        constants = self._create_block(*self._build_values(module.constants))
        return self._create_block(_locate_known("module"), scope, table, constants)

    def _build_values(self, values: Iterable[object]) -> list[Word]:
        """Only the linker knows a qstr's id, so a block in the heap has strings instead."""
        values = list(values)
        words = [self._build_value(value) for value in values]
        if Block((0, 0, *words)).needs_heap:
            return [
                self._build_text(value) if isinstance(value, str) else word
                for value, word in zip(values, words)
            ]
        return words

    def _build_value(self, value: object) -> Word:
        if id(value) not in self._values:
            self._values[id(value)] = value, self._build_new_value(value)
        return self._values[id(value)][1]

    def _build_new_value(self, value: object) -> Word:
        match value:
            case str() if value in self.qstr_ids:
                return self.qstr_ids[value] << 3 | _QSTR_TAG
            case str() | bytes():
                return self._build_text(value)
            case tuple():
                items = self._build_values(value)
                return self._create_block(_locate_known(tuple), len(value) << 2, *items)
            case dict():
                return self._create_block(*self._build_dict_words(value))
            case FrozenModule():
                return self._get_context(value.name)
            case FrozenFunction():
                defaults = value.defaults + (
                    (value.keyword_defaults,) if value.keyword_defaults else ()
                )
                context = self._get_context(value.module_name)
                return self._build_function(value.compiled, context, *self._build_values(defaults))
            case FrozenDescriptor():
                accessors = (
                    (value.function, None, None) if value.kind is property else (value.function,)
                )
                return self._create_block(_locate_known(value.kind), *self._build_values(accessors))
            case FrozenClass():
                return self._build_class(value)
        if type(value) is int and value in SMALL_INTEGERS:
            return value << 1 | 1
        if type(value) is int and value.bit_length() <= _MAX_INTEGER_BITS:
            return self._build_big_integer(value)
        if type(value) in (int, float):
            return self._add_heap_copy(NUMBER, repr(value).encode())
        return _locate_known(value)

    def _build_big_integer(self, value: int) -> Block:
        """As in py/mpz.h: the sign and flags, the length, and digits of 16 bits."""
        digit_count = -(-value.bit_length() // 16)
        digits = self._storage.add_data(abs(value).to_bytes(2 * digit_count, "little"))
        flags = digit_count << 2 | _HAS_FIXED_DIGITS | (value < 0)
        return self._create_block(_locate_known(int), flags << 2, digit_count << 2, digits << 2)

    def _build_text(self, value: str | bytes) -> Word:
        data = _encode_text(value)
        if len(data) >= _MAX_OBJECT_BYTES:
            return self._add_heap_copy(LONG_TEXT if isinstance(value, str) else LONG_BYTES, data)
        location = self._storage.add_data(data + b"\0")
        return self._create_block(_locate_known(type(value)), 0, len(data) << 2, location << 2)

    def _build_dict_words(self, items: dict[Any, object], spare_count: int = 0) -> list[Word]:
        """An open-addressed hash table as in py/map.c. Empty slots end a failed search early."""
        slot_count = (len(items) + spare_count) * 4 // 3 + 1
        slots: list[Word] = [0] * (2 * slot_count)
        for key, value in items.items():
            index = key if isinstance(key, int) else self._target.compute_hash(key.encode())
            while slots[2 * (index % slot_count)]:
                index += 1
            index = 2 * (index % slot_count)
            slots[index : index + 2] = self._build_values((key, value))
        flags = _IS_FIXED | (_ALL_KEYS_ARE_QSTRS if items.keys() <= self.qstr_ids.keys() else 0)
        table = self._create_block(*slots)
        return [_locate_known(dict), (len(items) << 3 | flags) << 2, slot_count << 2, table]

    def _build_class(self, value: FrozenClass) -> Block:
        header = self.qstr_ids[value.name] << 4 | value.has_accessors << 3 | _CLASS_HEADER_TAG
        # Two 16-bit fields and twelve slot indexes follow the type. The header is the first word.
        shared_count = 16 // self._target.word_bytes - 1 + _CLASS_SLOT_COUNT
        parent = value.bases if len(value.bases) > 1 else (*value.bases, object)[0]
        return self._create_block(
            _locate_known(type),
            header,
            *map(_locate_known, _CLASS_WORDS[:shared_count]),
            *self._build_values((value.attributes, parent)),
        )

    def _build_function(self, function: Function, context: Block, *defaults: Word) -> Block:
        kind = _locate_known("generator" if function.is_generator else "function")
        children, code = self._build_children(function), self._add_code(function)
        return self._create_block(kind, context, children, code, *defaults)

    def _build_descriptor(self, function: Function) -> Word:
        """What the interpreter makes a function from, when it executes a def or a lambda."""
        code = self._add_code(function)
        if function.kind == BYTECODE and not function.children:
            return code
        header = _locate_known(function.kind << 16 | function.is_generator << 24)
        return self._create_block(header, code, self._build_children(function))

    def _build_children(self, function: Function) -> Block:
        return self._create_block(*map(self._build_descriptor, function.children))

    def _add_code(self, function: Function) -> Word:
        if len(function.code) > _MAX_OBJECT_BYTES:
            return self._add_heap_copy(LONG_CODE, function.code)
        return self._storage.add_data(function.code) << 2

    def _add_heap_copy(self, kind: int, data: bytes) -> HeapObject:
        return HeapObject(kind, self._storage.add_record(data))


def _iter_qstr_texts(scope: dict[str, object]) -> Iterator[str]:
    """Yield the names in `scope` and its classes, and the strings that the compiler interns."""
    yield from scope
    for value in iter_values(tuple(scope.values())):
        match value:
            case str() if 0 < len(value.encode()) <= _MAX_INTERNED_LENGTH:
                yield value
            case FrozenClass():
                yield value.name
                yield from _iter_qstr_texts(value.attributes)
            case FrozenFunction() | FrozenDescriptor():
                function = value.function if isinstance(value, FrozenDescriptor) else value
                yield from _iter_qstr_texts(function.keyword_defaults)


def _encode_text(value: str | bytes) -> bytes:
    return value.encode() if isinstance(value, str) else value


_KNOWN_INDEXES = {(type(known), known): index for index, known in enumerate(KNOWN)}


def _locate_known(value: object) -> int:
    return _KNOWN_INDEXES[type(value), value] << OFFSET_BITS << 2
