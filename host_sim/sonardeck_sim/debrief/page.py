"""Assembles a game's timeline, the style and the scripts into one self-contained page."""

import html
import json
from base64 import b64encode
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from string import Template

from sonardeck.rules import Setup
from sonardeck_sim.locales import WEB, get_language, load_translations, translate

from .timeline import Entry, build_timeline, describe_rules, get_chart_title

_STATIC = Path(__file__).with_name("static")
_TRANSLATOR_SCRIPT = Path(__file__).parents[1] / "web/static/translator.js"
_CHART_SCRIPTS = ("dom.js", "shapes.js", "chart.js")
_SCRIPTS = (*_CHART_SCRIPTS, "graph.js", "boats.js", "coaching.js", "responses.js", "page.js")
_TITLE = "<title>Debrief · Sonardeck</title>".encode()  # as in page.html
_HEAD_BYTES = 1024


def render_page(
    setup: Setup, entries: Iterable[Entry], title: str, notes: Sequence[str] = ()
) -> str:
    """Return the page. All record data is embedded as JSON, and the script sets it only as text."""
    facts = [get_chart_title(setup), *map(translate, describe_rules(setup))]
    timeline = {
        **build_timeline(setup, entries),
        "title": title,
        "facts": facts,
        "notes": list(notes),
    }
    style, script = (
        _read_asset("page.css") + read_chart_style(),
        "\n".join([_build_translator_script(), *map(_read_asset, _SCRIPTS)]),
    )
    return Template(_read_asset("page.html")).substitute(
        style=style,
        style_hash=_compute_csp_hash(style),
        script=script,
        script_hash=_compute_csp_hash(script),
        story=_dump_json(timeline),
    )


def enable_play_link(page: str, record_name: str) -> str:
    """Return `page` with its "Play from here" link, which leads to the table that serves it."""
    tag = '<a id="play-from"'
    return page.replace(tag, f'{tag} data-record="{html.escape(record_name)}"', 1)


def is_debrief_page(path: Path) -> bool:
    """Return whether the file begins as a page that `render_page` wrote, in any release."""
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    return head.startswith(b"<!doctype html>") and _TITLE in head


def build_chart_module() -> str:
    """Return the chart alone, as a JavaScript module for other pages."""
    import_line = 'import { msg } from "./i18n.js";'
    return "\n".join([import_line, *map(_read_asset, _CHART_SCRIPTS), "export { Chart };"])


def read_chart_style() -> str:
    return _read_asset("chart.css")


def _build_translator_script() -> str:
    """Return the script that translates the HTML, and declares `msg` for the other scripts."""
    language = get_language()
    arguments = f"{_dump_json(language)}, {_dump_json(load_translations(language, WEB))}"
    return _TRANSLATOR_SCRIPT.read_text(encoding="utf-8") + (
        f"const {{ msg, msgPlural, translatePage }} = createTranslator({arguments});\n"
        "translatePage();"
    )


def _dump_json(value: object) -> str:
    """Return JSON that cannot end the script element which holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _read_asset(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


def _compute_csp_hash(text: str) -> str:
    return "sha256-" + b64encode(sha256(text.encode()).digest()).decode()
