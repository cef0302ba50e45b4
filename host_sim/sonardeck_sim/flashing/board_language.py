"""A board's language: the module and the files that carry its catalogue."""

import struct
from itertools import accumulate
from pathlib import Path

from sonardeck_sim.flashing.pico import Pico
from sonardeck_sim.locales import CONSOLE, ENGLISH, LANGUAGES, compile_buckets, load_translations

LANGUAGE_PATH = "/sonardeck/language"  # its code, so that the next `flash` keeps the language
CATALOGUE_PATH = "/sonardeck/catalogue"
PATHS = LANGUAGE_PATH, CATALOGUE_PATH

_MODULE_NAME = "sonardeck/i18n/installed.py"
# The loader takes only absolute imports.
_MODULE_SOURCE = """\
from sonardeck.i18n.catalogue import CompiledCatalogue
{}CATALOGUE = CompiledCatalogue({})
"""


def read_language(pico: Pico) -> str:
    has_file = LANGUAGE_PATH in pico.list_files("/sonardeck")
    return _parse_language(pico.read(LANGUAGE_PATH)) if has_file else ENGLISH


def read_directory_language(output_directory: Path) -> str:
    path = output_directory / LANGUAGE_PATH.lstrip("/")
    return _parse_language(path.read_bytes()) if path.is_file() else ENGLISH


def _parse_language(content: bytes) -> str:
    """A language that this release lacks counts as English."""
    language = content.decode(errors="replace").strip()
    return language if language in LANGUAGES else ENGLISH


def build_sources(language: str, plain: bool) -> dict[str, str]:
    """The loader leaves constants in flash. An ordinary import does not, so it reads a file."""
    if language == ENGLISH:
        return {}
    if plain:
        import_line = "from sonardeck.i18n.bucket_file import BucketFile\n"
        return {_MODULE_NAME: _MODULE_SOURCE.format(import_line, f"BucketFile({CATALOGUE_PATH!r})")}
    return {_MODULE_NAME: _MODULE_SOURCE.format("", repr(_compile_language(language)))}


def build_files(language: str, plain: bool) -> dict[str, bytes]:
    if language == ENGLISH:
        return {}
    files = {LANGUAGE_PATH: language.encode()}
    return files | {CATALOGUE_PATH: _pack_buckets(_compile_language(language))} if plain else files


def _compile_language(language: str) -> tuple[bytes, ...]:
    return compile_buckets(load_translations(language, CONSOLE))


def _pack_buckets(buckets: tuple[bytes, ...]) -> bytes:
    """sonardeck/i18n/bucket_file.py describes the format."""
    header = struct.Struct(f"<{len(buckets) + 1}I")
    return header.pack(*accumulate(map(len, buckets), initial=header.size)) + b"".join(buckets)
