"""Packs compiled modules into one file, which board/loader executes in place in flash.

- A *page* is what one littlefs block holds of a file. Blocks are not contiguous, so nothing that is
  used in place crosses from one page to the next.
- A *location* is a relocatable address: `index << 12 | offset`. The index picks a *base*: one of
  KNOWN, the arena, a page of the image, a page of the linked file, or something that the
  module's recipe has allocated.
- A *record* is data that the board copies out: chunks, each with its length and the next location.
  The file's first record lists the others, in the order in which `pack_image` gives them.
- A *block* is an object of the interpreter's, laid out as in py/objstr.h, objtuple.h, objfun.h,
  emitglue.h and bc.h. Each word is a small integer or a name in the interpreter's own form, or else
  `location << 2`, or else a class's header. image_objects.py builds the blocks.
- The *linked file* is written by the board, from records that hold its pages. First come the
  modules' tables of names, and then every block that needs nothing in the heap.
- A *recipe* lists what a module needs in the heap. Each item is a length and a block's words, or
  else a kind of copy and a record's location. The last block is the module, its body, and for a
  frozen module (see freezing.py) its index in the arena and whether it is mutable.
- The *arena* is an array at a fixed address in the heap, so that flash can point to it. It holds
  the dict object of each frozen module's globals.
- The *index* has each module's name and its recipe's location, as text. It has buckets, so the
  board reads little of it. The sum of a name's bytes selects the bucket.
"""

import struct
import symtable
import zlib
from collections.abc import Callable, Iterable

from sonardeck_sim.errors import FAILED, CommandError
from sonardeck_sim.flashing import freezing, mpy
from sonardeck_sim.flashing.image_objects import BLOCK_BYTES as BLOCK_BYTES
from sonardeck_sim.flashing.image_objects import (
    FIRST_PAGE_BASE,
    OFFSET_BITS,
    Block,
    HeapObject,
    ObjectBuilder,
    Table,
    Word,
    fits_in_flash,
    needs_heap,
)
from sonardeck_sim.flashing.image_objects import PICO as PICO
from sonardeck_sim.flashing.image_objects import Target as Target

FIRST_LINKED_BASE, FIRST_HEAP_BASE = 288, 448  # so an image may have 1,000 KB
_CHUNK_BYTES = 1024
_POOL_HEADER_WORDS = 6
_CONTENTS_WORDS = 8
_INDEX_BUCKET_COUNT = 64


def pack_image(texts: dict[str, str], target: Target = PICO) -> bytes:
    """Return the image of the modules whose sources are `texts`, keyed by full name."""
    texts = {name: freezing.make_super_explicit(text) for name, text in texts.items()}
    modules = _compile_bodies(texts)
    frozen = freezing.freeze_modules(
        texts, {name: module for name, module in modules.items() if fits_in_flash(module)}
    )
    bodies = _compile_bodies({name: module.body for name, module in frozen.items() if module.body})
    pages = _Pages()
    pages.add_data(b"\xff" * (6 + 4 * _CONTENTS_WORDS))
    builder = ObjectBuilder(modules, frozen, bodies, pages, target)
    qstr_texts = [name.encode() for name in builder.qstr_ids]
    pool = [0] * _POOL_HEADER_WORDS + [pages.add_data(text + b"\0") << 2 for text in qstr_texts]
    roots = {name: builder.build_module(name) for name in modules}
    arena = builder.build_arena()
    linked = _LinkedFile([*roots.values(), *arena], target)
    index = [""] * _INDEX_BUCKET_COUNT
    for name, root in roots.items():
        location = pages.add_record(_pack_words(_build_recipe(root, linked)))
        index[sum(name.encode()) % _INDEX_BUCKET_COUNT] += f"{name} {location} "
    records = (
        _pack_words(pool),
        b"".join(
            target.compute_hash(text).to_bytes(target.hash_bytes, "little") for text in qstr_texts
        ),
        bytes(map(len, qstr_texts)),
        _pack_words(pages.add_record(bucket.encode()) for bucket in index),
        _pack_words(map(linked.resolve_word, arena)),
        _pack_words(
            pages.add_record(struct.pack(f"<{len(table_page)}H", *table_page))
            for table_page in linked.table_pages
        ),
        _pack_words(pages.add_record(_pack_words(page)) for page in linked.block_pages),
    )
    return pages.build_file([pages.add_record(record) for record in records])


def _compile_bodies(texts: dict[str, str]) -> dict[str, mpy.Module]:
    """The loader calls a module's body as a function, so each name must be declared global."""
    sources = {}
    for name, text in texts.items():
        identifiers = symtable.symtable(text, name, "exec").get_identifiers()
        sources[name] = f"global {', '.join(['__name__', *sorted(identifiers)])}; {text}"
    return {name: mpy.parse_module(code) for name, code in mpy.compile_modules(sources).items()}


def count_linked_blocks(image: bytes) -> int:
    """The size of the linked file that a board writes for `image`, in littlefs blocks."""
    *_, tables_location, blocks_location = struct.unpack_from(f"<{_CONTENTS_WORDS}i", image, 6)
    block_count = 0
    for location in (tables_location, blocks_location):  # each record has one word per page
        base, offset = divmod(location, 1 << OFFSET_BITS)
        page_index = base - FIRST_PAGE_BASE
        skipped_bytes = sum(map(_count_header_bytes, range(page_index + 1)))
        position = page_index * BLOCK_BYTES + offset - skipped_bytes
        block_count += struct.unpack_from("<H", image, position)[0] // 4
    return block_count


class _Pages:
    def __init__(self) -> None:
        self._pages: list[bytearray] = []
        self._locations: dict[bytes, int] = {}

    def add_data(self, data: bytes) -> int:
        """Return the location of `data`, which is aligned for machine code."""
        if data not in self._locations:
            padded = data + bytes(-len(data) % 4)
            max_length = BLOCK_BYTES - len(padded)
            candidates = (
                page_index for page_index, page in enumerate(self._pages) if len(page) <= max_length
            )
            page_index = next(candidates, len(self._pages))
            if page_index == len(self._pages):
                self._pages.append(bytearray(_count_header_bytes(page_index)))
            self._locations[data] = FIRST_PAGE_BASE + page_index << OFFSET_BITS | len(
                self._pages[page_index]
            )
            self._pages[page_index] += padded
        return self._locations[data]

    def add_record(self, data: bytes) -> int:
        location = 0
        for start in reversed(range(0, len(data) or 1, _CHUNK_BYTES)):
            chunk = data[start : start + _CHUNK_BYTES]
            location = self.add_data(struct.pack("<HI", len(chunk), location) + chunk)
        return location

    def build_file(self, records: list[int]) -> bytes:
        """Return the file. A checksum and the locations of `records` fill the reserved header."""
        if FIRST_PAGE_BASE + len(self._pages) > FIRST_LINKED_BASE:
            raise CommandError("the firmware has outgrown its image", FAILED)
        contents = _pack_words([zlib.crc32(b"".join(self._pages)) >> 2, *records])
        self._pages[0][: 6 + len(contents)] = struct.pack("<HI", len(contents), 0) + contents
        return b"".join(
            page.ljust(BLOCK_BYTES, b"\0")[_count_header_bytes(page_index) :]
            for page_index, page in enumerate(self._pages)
        )


def _count_header_bytes(block: int) -> int:
    """littlefs begins a file's block with pointers to earlier ones."""
    return 4 * (block & -block).bit_length()


class _LinkedFile:
    """Each page is laid out from the start of its block, with zeros where littlefs writes."""

    def __init__(self, roots: list[Word], target: Target) -> None:
        self._locations: dict[Table | Block, int] = {}
        self._pages: list[list[int]] = []
        parts = _list_dependencies(roots, lambda word: not isinstance(word, int))
        self._add_pages(
            [(table, table.qstr_ids) for table in parts if isinstance(table, Table)], item_bytes=2
        )
        self.table_pages = self._pages[:]
        blocks = [part for part in parts if isinstance(part, Block) and not part.needs_heap]
        for depth in sorted({block.depth for block in blocks}):
            level = [block for block in blocks if block.depth == depth]
            self._add_pages(
                [(block, [*map(self.resolve_word, block.words)]) for block in level],
                target.word_bytes,
            )
        self.block_pages = self._pages[len(self.table_pages) :]
        if FIRST_LINKED_BASE + len(self._pages) > FIRST_HEAP_BASE:
            raise CommandError("the firmware has outgrown its linked file", FAILED)

    def resolve_word(self, word: Word) -> int:
        assert not isinstance(word, HeapObject)
        return word if isinstance(word, int) else self._locations[word] << 2

    def _add_pages(
        self, parts: Iterable[tuple[Table | Block, Iterable[int]]], item_bytes: int
    ) -> None:
        """Append `parts`, starting on a new page."""
        page: list[int] | None = None
        for part, content in parts:
            items = list(content)
            if page is None or (len(page) + (len(items) or 1)) * item_bytes > BLOCK_BYTES:
                page = [0] * -(-_count_header_bytes(len(self._pages)) // item_bytes)
                self._pages.append(page)
            base = FIRST_LINKED_BASE + len(self._pages) - 1
            self._locations[part] = base << OFFSET_BITS | len(page) * item_bytes
            page += items


def _list_dependencies(words: Iterable[Word], is_included: Callable[[Word], bool]) -> list[Word]:
    """Return `words` and all that they refer to: each object once, and before its referrers."""
    found: dict[Word, None] = {}

    def visit_words(words: Iterable[Word]) -> None:
        for word in words:
            if word not in found and is_included(word):
                visit_words(word.words if isinstance(word, Block) else ())
                found[word] = None

    visit_words(words)
    return list(found)


def _build_recipe(root: Block, linked: _LinkedFile) -> list[int]:
    heap_objects: list[Word] = list(
        dict.fromkeys([HeapObject(), *_list_dependencies([root], needs_heap)])
    )
    recipe: list[int] = []
    for part in heap_objects[1:]:
        if isinstance(part, Block):
            recipe.append(len(part.words))
            for word in part.words:
                if needs_heap(word):
                    recipe.append(FIRST_HEAP_BASE + heap_objects.index(word) << OFFSET_BITS << 2)
                else:
                    recipe.append(linked.resolve_word(word))
        elif isinstance(part, HeapObject):
            recipe += [part.kind, part.location]
    return recipe


def _pack_words(values: Iterable[int]) -> bytes:
    return b"".join(struct.pack("<i", value) for value in values)
