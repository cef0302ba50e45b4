"""Checks that each screen shows all of its text, in every language."""

from copy import copy

import pytest

from sonardeck.console.ui.layout import Layout, wrap_text
from sonardeck.console.ui.oled import BARRED, COLUMNS, INVERSE, LINES, RULED
from sonardeck_sim.locales import LANGUAGES, load_console_catalogue

_lay_out_screen = Layout.lay_out_screen
_checked_screens = set()


def list_clipped_texts(content, language):
    """Return the texts of `content` that the OLED would not show whole."""
    layout, content = Layout(load_console_catalogue(language)), copy(content)
    required = []  # each text, as a list of its alternatives

    def lay_out():
        lines = [line.lstrip(INVERSE + RULED + BARRED) for line in _lay_out_screen(layout, content)]
        clipped.extend(lines[LINES:] + [line for line in lines if len(line) > COLUMNS])
        return " ".join(" ".join(lines).split())

    def check_shown(alternatives, shown):
        texts = [" ".join(layout.format(text).split()) for text in alternatives]
        if not any(text in shown for text in texts):
            clipped.append(texts[-1])

    clipped = []
    if content.error:
        check_shown([content.error], lay_out())
    content.error, content.has_dropped_key = "", False
    shown, prompt = lay_out(), content.prompt
    if content.rows and content.note and len(wrap_text(layout.format(content.note))) > len(prompt):
        prompt = prompt[1:]  # a long note replaces the first line
    # The aid's list abridges its rows, and shows the selected call whole in the note.
    is_body_checked = not (content.news or content.rows or content.id == "aid_calls")
    for line in [*(content.body if is_body_checked else ()), *prompt]:
        items = line if isinstance(line, tuple) else [line]
        required += [[item.text, *item.shorter_texts] for item in items]
    required += [[content.title], [content.badge], [content.note]]
    if content.rows:
        for index in {*content.visible_rows, content.selected_index}:
            required += [[content.rows[index].label], [content.rows[index].value]]
    for alternatives in required:
        check_shown(alternatives, shown)
    return clipped


@pytest.fixture(autouse=True)
def check_every_screen(monkeypatch):
    """Whatever screen a test reaches, it is also laid out in each of the other languages."""
    failures = []

    def lay_out_and_check(layout, content):
        lines = _lay_out_screen(layout, content)
        if (key := tuple(lines)) not in _checked_screens and content.id != "test":
            _checked_screens.add(key)
            for language in LANGUAGES:
                for text in list_clipped_texts(content, language):
                    failures.append(f"{language}: screen {content.id!r} clips {text!r}")
        return lines

    monkeypatch.setattr(Layout, "lay_out_screen", lay_out_and_check)
    yield
    assert not failures, "\n".join(sorted(set(failures)))
