"""The .po files are complete and fit the OLED. tests/support/clipping.py checks whole screens."""

import re
from string import Formatter

import pytest
from babel.messages.catalog import Catalog

from enclosure.model.lettering import GLYPHS
from sonardeck.console.ui.content import Item, ScreenContent, describe_text_screen
from sonardeck.console.ui.font import list_characters
from sonardeck.console.ui.hints import get_key_name
from sonardeck.console.ui.layout import Layout
from sonardeck.console.ui.oled import COLUMNS
from sonardeck.i18n import format_text, mark_verbatim, msg, msg_plural
from sonardeck.keys import LEGENDS
from sonardeck_sim import locales
from sonardeck_sim.locales import CONSOLE, WEB, load_console_catalogue, load_web_catalogue
from tests.support.clipping import list_clipped_texts
from tools import extract_messages
from tools.html_messages import extract_html_messages

MAX_LEGEND_LETTERS = 8  # on a printed cap

each_language = pytest.mark.parametrize("language", locales.LANGUAGES[1:])
each_domain = pytest.mark.parametrize("domain", [CONSOLE, WEB])


@pytest.fixture(scope="module")
def templates():
    return {domain: extract_messages.extract_catalog(domain) for domain in (CONSOLE, WEB)}


def list_forms(value):
    return [value] if isinstance(value, str) else list(value)


def get_placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


@each_language
@each_domain
def test_every_message_is_translated(templates, language, domain):
    po_file = locales.read_po_file(language, domain)
    missing = [
        message.id
        for message in templates[domain]
        if message.id and po_file.get(message.id, message.context) is None
    ]
    assert missing + extract_messages.list_untranslated(po_file) == [], "run `make messages`"


@each_language
@each_domain
def test_a_translation_has_the_placeholders_of_its_message(language, domain):
    wrong = []
    for message in locales.read_po_file(language, domain):
        for form in locales.get_translated_forms(message) if message.id else ():
            optional = {"count"} if message.pluralizable else set()
            expected = [get_placeholders(source) - optional for source in list_forms(message.id)]
            if get_placeholders(form) - optional not in expected:
                wrong.append(form)
    assert wrong == []


@each_language
def test_the_font_has_every_letter_and_no_word_is_longer_than_a_line(language):
    translations = dict(locales.load_translations(language, CONSOLE))
    del translations["\0"]
    text = "\n".join(form for forms in translations.values() for form in forms)
    assert set(text) - set(list_characters() + "\n") == set()
    assert [word for word in re.sub(r"\{\w+\}", "", text).split() if len(word) > COLUMNS] == []


@each_language
def test_each_key_has_its_own_name_on_the_screen_the_page_and_the_cap(language):
    names = [get_key_name(key) for key in range(len(LEGENDS))]
    on_screen = [format_text(name, load_console_catalogue(language)) for name in names]
    assert on_screen == [format_text(name, load_web_catalogue(language)) for name in names]
    assert len(set(on_screen)) == len(LEGENDS)
    assert max(map(len, on_screen)) <= MAX_LEGEND_LETTERS
    assert set("".join(on_screen)) <= set(GLYPHS)


@pytest.mark.parametrize(
    ("language", "counts"),
    [
        ("en", ["0 cells", "1 cell", "2 cells", "201 cells"]),
        ("fr", ["0 case", "1 case", "2 cases", "201 cases"]),
        ("de", ["0 Felder", "1 Feld", "2 Felder", "201 Felder"]),
    ],
)
def test_a_count_selects_the_languages_plural_form(language, counts):
    texts = [msg_plural("{count} cell", "{count} cells", count) for count in (0, 1, 2, 201)]
    assert [format_text(text, load_console_catalogue(language)) for text in texts] == counts


def test_unmarked_text_and_names_are_shown_as_they_are():
    layout = Layout(load_console_catalogue("fr"))
    assert layout.format("Harpoon ready") == "Harpoon ready"
    assert layout.format(msg("{player} left", player=mark_verbatim("Blue"))) == "Blue s'en va"


def test_clipped_text_is_detected():
    pair = Item("left", msg("Take back our turn")), Item("right", "OK")
    content = ScreenContent("test", "TITLE", prompt=[pair])
    assert list_clipped_texts(content, "en") == []
    content.prompt = [(pair[0], Item("right", msg("BACK")))]
    assert list_clipped_texts(content, "fr") == ["Rejouer notre tour"]
    content = describe_text_screen("test", "TITLE", "line\n" * 7 + "last")
    assert len(list_clipped_texts(content, "en")) == 1
    content = describe_text_screen("test", "TITLE", "")
    content.error = "an error of many words " * 3 + "and its end"
    assert list_clipped_texts(content, "en") == [content.error]


def test_babel_extracts_every_message_of_the_scripts(templates):
    """Its JavaScript lexer silently skips the rest of a file that it misreads."""
    extracted = {list_forms(message.id)[0] for message in templates[WEB]}
    expected = {
        message_id
        for directory in extract_messages.DOMAIN_DIRECTORIES[WEB]
        for path in extract_messages.list_source_files(directory)
        if path.suffix == ".js"
        for message_id in re.findall(r'\bmsg(?:Plural)?\(\s*"([^"\\]*)"', path.read_text("utf-8"))
    }
    assert len(expected) > 100
    assert expected - extracted == set()


def test_a_sentence_of_a_page_is_one_message_with_its_code_as_a_placeholder():
    html = """<p title="A tip">Run <code>sim</code>
        now.</p><b translate="no">Ann</b><script>let a</script><i>3</i>"""
    assert extract_html_messages(html) == [(1, "A tip"), (2, "Run {code1} now.")]


def test_updating_adds_a_language_and_keeps_a_reworded_translation_as_fuzzy(tmp_path, monkeypatch):
    monkeypatch.setattr(locales, "DIRECTORY", tmp_path)
    template = Catalog()
    template.add("The boat is ready to dive")
    catalog = extract_messages.update_po_file("it", WEB, template)
    catalog["The boat is ready to dive"].string = "Pronti"
    extract_messages.write_po_file("it", WEB, catalog)
    assert extract_messages.list_untranslated(locales.read_po_file("it", WEB)) == []

    template = Catalog()
    template.add("The boat is now ready to dive")
    catalog = extract_messages.update_po_file("it", WEB, template)
    assert catalog["The boat is now ready to dive"].string == "Pronti"
    assert extract_messages.list_untranslated(catalog) == ["The boat is now ready to dive"]
