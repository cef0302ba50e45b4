import importlib
import pkgutil
import re
from pathlib import Path

import pytest

import sonardeck.console
import sonardeck.scenarios
from sonardeck.console.ui.content import ScreenContent
from sonardeck.console.ui.layout import wrap_text
from sonardeck.console.ui.oled import COLUMNS
from sonardeck.console.ui.page import Page
from sonardeck.console.ui.pagination import paginate_text
from sonardeck.loading import load
from tests.support.pupil import create_pupil
from tests.support.tables import SeatedTable, trace_outline


def iter_page_classes(page_class=Page):
    for child in page_class.__subclasses__():
        if child.__module__.startswith("sonardeck."):
            yield child
            yield from iter_page_classes(child)


def list_unexplained_pages(page_classes):
    """A class that others are built on need have no text of its own."""
    shown = [page_class for page_class in page_classes if not page_class.__subclasses__()]
    return [
        page_class.__name__ for page_class in shown if page_class.explanation is Page.explanation
    ]


@pytest.fixture(scope="module")
def kinds():
    for package in (sonardeck.console, sonardeck.scenarios):
        for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
            importlib.import_module(module.name)
    return set(iter_page_classes())


def read_all_screens(player):
    screens = [player.text]
    while "OK: more" in player.lines[-1]:
        player.press("OK")
        screens.append(player.text)
    return " ".join(screens)


def fill_gauge(seated, team, system):
    view = seated.game.view(team)
    while not view.is_full(system):
        view.boat.gauges[system] += 1
    seated.table.hub.table.crews[team].changed = True
    seated.wait(0.1)


def test_every_page_has_an_explanation(kinds):
    assert len(kinds) > 30
    assert list_unexplained_pages(kinds) == []
    assert list_unexplained_pages([type("Periscope", (Page,), {})]) == ["Periscope"]


def test_every_explanation_is_in_the_oleds_letters(kinds):
    texts = [kind.explanation for kind in kinds if isinstance(kind.explanation, str)]
    assert len(texts) > 30
    for text in texts:
        assert text.isascii()
        assert max(map(len, wrap_text(text))) <= COLUMNS


def test_every_page_path_in_the_firmware_names_a_page():
    sources = Path(sonardeck.__file__).parent.rglob("*.py")
    pattern = r'"((?:console|scenarios)\.[a-z_.]+)\.([A-Z][a-z]\w+)"'
    paths = [path for source in sources for path in re.findall(pattern, source.read_text())]
    assert len(paths) > 15
    for module, name in paths:
        assert issubclass(getattr(load(module), name), Page)


def test_a_long_text_is_paged_at_its_sentences_and_loses_no_word():
    short, long = "Ten letters and ten more, twice over.", "word " * 60 + "end."
    text = f"{short} {short} {short} {short} {long}\nAlone."
    leaves = paginate_text(text)
    assert " ".join(leaves).split() == text.split()
    assert leaves[:2] == [" ".join([short] * 3), short]
    assert leaves[-1] == "Alone."
    assert max(len(wrap_text(leaf)) for leaf in leaves) == 6


def test_a_page_may_bring_its_own():
    class Volcano(Page):
        explanation = "The red cell is about to erupt."

        def describe_screen(self):
            return ScreenContent("volcano", "VOLCANO")

    player = create_pupil()
    player.board.console.state.navigation.menu = Volcano(player.board.console.state)
    player.press("EXPLAIN")
    assert "The red cell is about to erupt." in player.text


def test_it_keeps_the_picture_and_returns_to_the_cursor():
    captain = SeatedTable().begin_game().blue[0]
    captain.press("E E S")
    lines, sea, cursor = (
        captain.lines,
        captain.get_cells_in_colour("sea"),
        captain.get_cells_in_colour("white"),
    )
    captain.press("EXPLAIN")
    assert "Choose where our boat starts" in captain.text
    captain.press("OK N TORPEDO")
    assert captain.title.split() == ["EXPLAIN", "2/3"]
    assert (captain.get_cells_in_colour("sea"), captain.get_cells_in_colour("white")) == (
        sea,
        cursor,
    )
    captain.press("BACK")
    assert captain.lines == lines


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("", "OK joins"),
        ("OK S S", "Our help"),
        ("MENU S S", "A game goes on"),
        ("OK START OK", "Find the enemy"),
        ("OK START OK STATION", "Each bar"),
        ("OK START OK STATION STATION", "A bright pair"),
        ("OK START OK STATION STATION STATION", "The overlay has"),
        ("OK START OK MENU OK", "paused the game"),
        ("TORPEDO S", "A dice game"),
        ("TORPEDO S OK E", "shuts the book"),
        ("TORPEDO OK OK", "N rises"),
        ("TORPEDO OK OK S", "The dice decide"),
    ],
)
def test_each_screen_has_its_own_and_comes_back(script, words):
    player = create_pupil()
    player.press(script)
    title, picked = player.title, [line for line in player.lines if line.startswith(">")]
    player.press("EXPLAIN")
    player.wait(4000)
    assert words in read_all_screens(player)
    player.press("BACK")
    assert player.title == title
    assert [line for line in player.lines if line.startswith(">")] == picked


def test_the_menus_row_explains_the_screen_below_it():
    player = create_pupil()
    player.press("OK MENU")
    assert player.select_row("explain") == "hold MENU"
    player.press("OK")
    assert "Our help" in read_all_screens(player)
    player.press("MENU")
    assert player.title.startswith("LOBBY")


def test_a_submenu_and_its_question_survive():
    player = create_pupil()
    player.press("MENU")
    player.select_row("settings")
    player.press("OK")
    player.select_row("panel")
    player.press("OK OK EXPLAIN")
    assert "A few questions" in player.text
    player.press("EXPLAIN")
    assert player.title == "Which end blinks?"


def test_aiming_survives_and_an_ok_too_many_fires_nothing():
    seated = SeatedTable().dive()
    captain = seated.blue[0]
    fill_gauge(seated, 0, 1)
    captain.press("TORPEDO N N EXPLAIN" + " OK" * 9 + " BACK")
    assert seated.orders[-1] == "blue stop"
    captain.press("OK")
    assert seated.orders[-1] == "blue torpedo H6"


def test_stop_still_stops():
    seated = SeatedTable().dive()
    fill_gauge(seated, 0, 1)
    seated.blue[0].press("EXPLAIN STOP")
    assert seated.orders[-1] == "blue stop"
    assert "Our STOP!" in seated.blue[0].text


def test_a_sonar_answer_that_falls_due_takes_over():
    seated = SeatedTable().dive()
    fill_gauge(seated, 1, 3)
    seated.blue[0].press("EXPLAIN")
    seated.yellow[0].press("SONAR OK")
    assert seated.blue[0].title.startswith("ANSWER SONAR")
    seated.blue[0].press("EXPLAIN BACK OK")
    assert seated.orders[-1].startswith("blue answer")


def test_securing_that_falls_due_takes_over_and_keeps_what_was_traced():
    seated = SeatedTable(blue=3).dive()
    captain, _, engineer = seated.blue
    engineer.press("EXPLAIN")
    captain.press("SURFACE OK")
    assert engineer.title.startswith("SECURE 1 OF 4")
    engineer.press("E E EXPLAIN W BACK")
    assert engineer.lines[-1] == "Next: South"
    trace_outline(engineer)
    assert seated.orders[-1] == "blue secure"


def test_losing_the_hub_ends_it():
    seated = SeatedTable().dive()
    captain = seated.blue[0]
    captain.press("EXPLAIN")
    seated.table.unplug(captain.board, on_usb=True)
    seated.wait(2)
    assert "Listening for the hub" in captain.text
