"""Writes the image's constant objects to a file, with the addresses that they have on this board.

That takes a few seconds, and is done again only if an address has changed. The file is written in
the ordinary way, a page at a time, and a page refers only to those before it.
"""

import os
from binascii import crc32

import rp2
import uctypes

from sonardeck.board.loader import arena, importer, layout, pages, qstr_pool
from sonardeck.board.loader.importer import (
    FIRST_LINKED_BASE,
    OFFSET_BITS,
    bases,
    read_record,
    relocate_words,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable

_ARENA_BASE_COUNT = 4
_QSTR_TAG, _CLASS_HEADER_TAG = 2, 6


def link_image(image: str, on_page_written: "Callable[[], None] | None") -> None:
    flash: bytes = memoryview(rp2.Flash())  # type: ignore[arg-type,assignment]
    layout.check_collector(importer.POINTER_TYPECODE)
    samples = layout.execute_samples()
    known_addresses = layout.find_known_addresses(samples)
    class_headers = layout.find_class_headers(samples)
    first_page_base = len(known_addresses) + _ARENA_BASE_COUNT
    _set_bases(0, known_addresses)
    _set_bases(first_page_base, pages.find_block_addresses(flash, image))
    contents = read_record(first_page_base << OFFSET_BITS, "i")
    checksum, texts, hashes, lengths, index, dicts, tables, blocks = contents
    module_dicts = arena.allocate_arena(importer.POINTER_TYPECODE, len(read_record(dicts, "i")))
    for part in range(_ARENA_BASE_COUNT):
        bases[len(known_addresses) + part] = uctypes.addressof(module_dicts) + (part << OFFSET_BITS)
    pool = relocate_words(read_record(texts, "i"))
    existing_ids = qstr_pool.add_pool(pool, read_record(hashes, "B"), read_record(lengths, "B"))

    linked_path, stamp_path = image + ".linked", image + ".stamp"
    try:
        _set_bases(FIRST_LINKED_BASE, pages.find_block_addresses(flash, linked_path))
        with open(stamp_path) as file:
            is_current = file.read() == _compute_fingerprint(checksum, existing_ids)
    except OSError:
        is_current = False
    if not is_current:
        _remove_if_exists(stamp_path)
        _remove_if_exists(linked_path)
        _write_pages(
            flash,
            linked_path,
            read_record(tables, "i"),
            read_record(blocks, "i"),
            existing_ids,
            class_headers,
            on_page_written,
        )
        with open(stamp_path, "w") as file:
            file.write(_compute_fingerprint(checksum, existing_ids))
    module_dicts[:] = relocate_words(read_record(dicts, "i"))
    importer.install_import_hook(index, module_dicts)


def _compute_fingerprint(checksum: int, existing_ids: dict[int, int]) -> str:
    """Return a checksum of everything that the linked file depends on."""
    crc = crc32(bases, checksum)
    for qstr_id in sorted(existing_ids):
        crc = crc32((qstr_id << 16 | existing_ids[qstr_id]).to_bytes(4, "little"), crc)
    return str(crc)


def _write_pages(
    flash: bytes,
    path: str,
    tables: "array[int]",
    blocks: "array[int]",
    existing_ids: dict[int, int],
    class_headers: list[int],
    on_page_written: "Callable[[], None] | None",
) -> None:
    _set_bases(FIRST_LINKED_BASE, [0] * (len(bases) - FIRST_LINKED_BASE))
    written_addresses: list[int] = []
    for page_index, location in enumerate(tables + blocks):
        if page_index < len(tables):
            page = _build_table_page(location, existing_ids)
        else:
            page = _build_block_page(location, existing_ids, class_headers)
        with open(path, "ab") as file:
            file.write(bytes(page)[pages.count_header_bytes(page_index) :])
            file.write(bytes(pages.BLOCK_BYTES - len(bytes(page))))
        addresses = pages.find_block_addresses(flash, path)
        layout.require_layout(addresses[:-1] == written_addresses, "files")
        written_addresses = addresses
        _set_bases(FIRST_LINKED_BASE, written_addresses)
        if on_page_written:
            on_page_written()


def _build_table_page(location: int, existing_ids: dict[int, int]) -> "array[int]":
    page = read_record(location, "H")
    for index in range(len(page)):
        if page[index] in existing_ids:
            page[index] = existing_ids[page[index]]
    return page


def _build_block_page(
    location: int, existing_ids: dict[int, int], class_headers: list[int]
) -> "array[int]":
    words = read_record(location, "i")
    page = relocate_words(words)
    for index in range(len(words)):
        word = words[index]
        if word & 7 == _QSTR_TAG and word >> 3 in existing_ids:
            page[index] = existing_ids[word >> 3] << 3 | _QSTR_TAG
        elif word & 7 == _CLASS_HEADER_TAG:  # the name, and a bit for whether it has accessors
            page[index] = (
                class_headers[word >> 3 & 1] | existing_ids.get(word >> 4, word >> 4) << 16
            )
    return page


def _set_bases(first: int, addresses: list[int]) -> None:
    for index, address in enumerate(addresses):
        bases[first + index] = address


def _remove_if_exists(path: str) -> None:
    try:
        os.remove(path)
    except OSError:
        pass
