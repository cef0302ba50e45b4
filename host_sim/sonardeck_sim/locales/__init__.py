"""The translations: a directory for each language, with a gettext .po file for each domain.

The domain "console" has the firmware's messages, and "web" those of the pages and the debrief.
"""

import argparse
import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

lazy from babel.messages.catalog import Catalog, Message
lazy from babel.messages.pofile import read_po

from sonardeck.i18n import CONTEXT_SEPARATOR, Text, format_text
from sonardeck.i18n.catalogue import (
    BUCKET_COUNT,
    FORM_SEPARATOR,
    PLURAL_TABLE_ID,
    CompiledCatalogue,
    locate_entry,
)

DIRECTORY = Path(__file__).parent
ENGLISH = "en"  # the language of the message ids, which has no catalogue
LANGUAGES = (ENGLISH, *sorted(path.parent.name for path in DIRECTORY.glob("*/console.po")))
CONSOLE, WEB = "console", "web"

type Translations = dict[str, tuple[str, ...]]  # the plural forms, by message id

_current_language = ContextVar("language", default=ENGLISH)


@contextmanager
def use_language(language: str) -> Iterator[None]:
    """Set the language of `translate`, also in the tasks and threads that the block starts."""
    with _current_language.set(language):
        yield


def get_language() -> str:
    return _current_language.get()


def translate(text: Text) -> str:
    """Format `text` for the current reader. Shared state must keep the Text, not this result."""
    return format_text(text, load_web_catalogue(get_language()))


def add_language_argument(
    parser: argparse.ArgumentParser, help_text: str, default: str | None = ENGLISH
) -> None:
    parser.add_argument(
        "--language", type=str.lower, choices=LANGUAGES, default=default, help=help_text
    )


def get_po_path(language: str, domain: str) -> Path:
    return DIRECTORY / language / f"{domain}.po"


def read_po_file(language: str, domain: str) -> Catalog:
    with get_po_path(language, domain).open("rb") as file:
        return read_po(file, locale=language, abort_invalid=True)


def get_translated_forms(message: Message) -> tuple[str, ...]:
    """Return no forms if `message` is fuzzy, or lacks a translation or a plural form."""
    forms = _to_tuple(message.string or "")
    return forms if all(forms) and not message.fuzzy else ()


@cache
def load_translations(language: str, domain: str) -> Translations:
    """A plural message is listed under both of its ids."""
    if language == ENGLISH:
        return {}
    po_file = read_po_file(language, domain)
    get_form_index = gettext.c2py(po_file.plural_expr)
    plural_table = "".join(str(get_form_index(count)) for count in range(200))
    translations: Translations = {PLURAL_TABLE_ID: (plural_table,)}
    for message in po_file:
        if message.id and (forms := get_translated_forms(message)):
            prefix = message.context + CONTEXT_SEPARATOR if message.context else ""
            translations |= {prefix + message_id: forms for message_id in _to_tuple(message.id)}
    return translations


def compile_buckets(translations: Translations) -> tuple[bytes, ...]:
    """sonardeck/i18n/catalogue.py describes the format. Raises ValueError if two ids collide."""
    buckets = [b""] * BUCKET_COUNT
    for message_id, forms in translations.items():
        index, prefix = locate_entry(message_id)
        if prefix in buckets[index]:
            raise ValueError(f"message {message_id!r} has the same CRC-32 as another: reword it")
        buckets[index] += prefix + FORM_SEPARATOR.join(form.encode() for form in forms)
    return tuple(buckets)


@cache
def load_console_catalogue(language: str) -> CompiledCatalogue | None:
    """Return what a board flashed with `language` has. It is None for English."""
    translations = load_translations(language, CONSOLE)
    return CompiledCatalogue(compile_buckets(translations)) if translations else None


@cache
def load_web_catalogue(language: str) -> CompiledCatalogue | None:
    """Return both domains, for the server's texts. Where they share an id, "web" wins."""
    translations = load_translations(language, CONSOLE) | load_translations(language, WEB)
    return CompiledCatalogue(compile_buckets(translations)) if translations else None


def _to_tuple(value: str | Iterable[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)
