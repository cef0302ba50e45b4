"""The layout of screens, and that display text is output only."""

import re

from sonardeck import keys
from sonardeck.console.ui.content import BLANK, Item, Row, ScreenContent, describe_text_screen
from sonardeck.console.ui.layout import Layout
from sonardeck.console.ui.oled import BARRED, INVERSE, MORE_BELOW, RULED
from sonardeck.i18n import msg
from tests.support.tables import SeatedTable


class ScramblingCatalogue:
    """Translates every message by replacing its letters, and keeps its placeholders."""

    def translate(self, message_id, count):
        sentence = message_id.rpartition("\x04")[2]
        return re.sub(r"(\{.*?\})|[A-Za-z]", lambda match: match[1] or "x", sentence)


def lay_out(content):
    return Layout().lay_out_screen(content)


def test_the_prompt_stands_at_the_bottom_below_a_rule():
    hints = Item("confirm", "OK: yes", keys.OK), Item("cancel", "BACK: no", keys.BACK)
    content = describe_text_screen(
        "test", "TITLE", "A text that needs two lines.", hints, badge="1/2"
    )
    assert lay_out(content) == [
        INVERSE + "TITLE             1/2",
        "A text that needs two",
        "lines.",
        "",
        "",
        "",
        RULED,
        "OK: yes      BACK: no",
    ]


def test_the_first_text_that_fits_is_shown():
    item = Item("status", "A text that is too long").with_shorter_texts(
        "Still a little too long", "Fits"
    )
    assert lay_out(ScreenContent("test", "", prompt=[item]))[-1] == "Fits"


def test_a_list_scrolls_to_its_selected_row_and_a_note_replaces_rows():
    content = ScreenContent("test", "LIST", prompt=[BLANK, Item("close", "BACK")])
    content.rows = [Row(str(index), f"Row {index}", print, "on") for index in range(20)]
    content.selected_index, content.note = 10, "A note"
    rows = [line.split() for line in lay_out(content)[1:6]]
    assert rows[2:] == [
        [">Row", "10", "on"],
        [MORE_BELOW + "Row", "11", "on"],
        [BARRED + "A", "note"],
    ]


def test_an_error_covers_the_lines_below_the_title():
    content = describe_text_screen("test", "TITLE", "one\ntwo\nthree")
    content.error, content.has_unsaved_file = msg("{cell} is an island", cell="C3"), True
    assert lay_out(content)[:4] == [INVERSE + "! TITLE", "", INVERSE + "C3 is an island", "three"]


def test_a_game_is_the_same_whatever_its_text_says():
    records = []
    for catalogue in (None, ScramblingCatalogue()):
        seated = SeatedTable(2, 1, seed=3)
        for player in seated.all:
            player.board.console.state.layout.catalogue = catalogue
        seated.set_options({"pace": "turns", "goal": "sudden-death"}).begin_game().play_to_end()
        records.append(seated.orders)
    assert "OK" not in seated.all[0].text
    assert len(records[0]) > 20
    assert records[0] == records[1]
