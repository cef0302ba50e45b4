"""Extracts every marked message, and updates each language's .po files with them."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.frontend import parse_keywords
from babel.messages.pofile import write_po

from sonardeck_sim import locales
from tools.html_messages import extract_html_messages

ROOT = Path(__file__).parents[1]
FIRMWARE_DIRECTORY = ROOT / "firmware"
KEYWORDS = parse_keywords(["msg", "msg_template", "msg_plural:1,2", "msg_in_context:1c,2"])
_JAVASCRIPT_KEYWORDS = parse_keywords(["msg", "msgPlural:1,2", "msgInContext:1c,2"])
_JAVASCRIPT_OPTIONS = {"jsx": False, "parse_template_string": True}
_COMMENT_TAGS = ["Translators:"]
DOMAIN_DIRECTORIES = {
    locales.CONSOLE: [FIRMWARE_DIRECTORY / "sonardeck"],
    locales.WEB: [ROOT / "host_sim/sonardeck_sim", ROOT / "tools/site"],
}
_HEADER_COMMENT = """\
# Sonardeck. docs/develop/languages.md has the glossary and the limits on length."""

type Extracted = tuple[int, str | tuple[str, ...], list[str], str | None]


def _extract_file(path: Path) -> Iterator[Extracted]:
    """Yield each message's line number, id, translator comments and context."""
    if path.suffix == ".html":
        for line_number, message_id in extract_html_messages(path.read_text(encoding="utf-8")):
            yield line_number, message_id, [], None
    elif path.suffix == ".js":
        yield from extract_from_file(
            "javascript", path, _JAVASCRIPT_KEYWORDS, _COMMENT_TAGS, _JAVASCRIPT_OPTIONS, True
        )
    elif path.suffix == ".py" and b"msg" in path.read_bytes():
        yield from extract_from_file("python", path, KEYWORDS, _COMMENT_TAGS, None, True)


def list_source_files(directory: Path) -> list[Path]:
    return sorted(path for path in directory.rglob("*.*") if "node_modules" not in path.parts)


def extract_catalog(domain: str) -> Catalog:
    catalog = Catalog(project="Sonardeck", charset="utf-8")
    for directory in DOMAIN_DIRECTORIES[domain]:
        for path in list_source_files(directory):
            location = path.relative_to(directory).as_posix()
            for line_number, message_id, comments, context in _extract_file(path):
                locations = [(location, line_number)]
                catalog.add(message_id, None, locations, auto_comments=comments, context=context)
    return catalog


def write_po_file(language: str, domain: str, catalog: Catalog) -> None:
    """Line numbers are omitted, so that the file changes only when a message does."""
    path = locales.get_po_path(language, domain)
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)


def update_po_file(language: str, domain: str, template: Catalog) -> Catalog:
    """A reworded message keeps its translation, marked fuzzy. The file is created if missing."""
    if locales.get_po_path(language, domain).exists():
        catalog = locales.read_po_file(language, domain)
    else:
        catalog = Catalog(
            language, header_comment=_HEADER_COMMENT, project="Sonardeck", fuzzy=False
        )
    catalog.update(template, update_creation_date=False)
    write_po_file(language, domain, catalog)
    return catalog


def list_untranslated(catalog: Catalog) -> list[str]:
    """Return the ids of the messages that are fuzzy, or lack a translation or a plural form."""
    return [
        str(message.id)
        for message in catalog
        if message.id and not locales.get_translated_forms(message)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.extract_messages", description=__doc__)
    parser.add_argument("new_language", nargs="?", help="the code of a language to add, such as it")
    new_language = parser.parse_args().new_language
    languages = {*locales.LANGUAGES, new_language} - {locales.ENGLISH, None}
    for domain in DOMAIN_DIRECTORIES:
        template = extract_catalog(domain)
        for language in sorted(languages):
            missing_count = len(list_untranslated(update_po_file(language, domain, template)))
            path = locales.get_po_path(language, domain).relative_to(ROOT)
            print(f"{path}: {len(template)} messages, {missing_count} to translate")


if __name__ == "__main__":
    main()
