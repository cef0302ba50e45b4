"""Random play: each key that a prompt names is accepted, and every line fits the OLED whole.

The pictures are checked on the way, as in all of the console's tests.
"""

import re
from random import Random

import pytest

from sonardeck import keys
from sonardeck.console.stations.captain import CaptainPage
from sonardeck.console.ui import layout, palette
from sonardeck.console.ui.content import Item
from sonardeck.console.ui.oled import BARRED, COLUMNS, INVERSE, LINES, RULED
from sonardeck.hub.referee import COOLDOWN_MS
from sonardeck.keys import LEGENDS
from sonardeck.rules.sheets import SYSTEMS
from sonardeck.rules.verbs import CREW
from sonardeck.scenarios.registry import get_mission_titles
from sonardeck_sim.virtual.devices import MemoryStore
from sonardeck_sim.virtual.player import list_items
from tests.support import aid_session
from tests.support.campaigns import STORED_CAMPAIGN
from tests.support.commander import Commander
from tests.support.dragon import set_dragon_options
from tests.support.pupil import create_pupil
from tests.support.tables import SeatedTable

PRESSES = 150
_WORD_KEYS = re.compile(r"\b(" + "|".join(LEGENDS[4:]) + r")\b(?![!?])")
_DIRECTION_KEYS = re.compile(r"(?:^|  )((?:[NSEW] ?){1,4})(?=:| [A-Z]+:)")
_STRAY_KEYS = (*LEGENDS[4:10], *LEGENDS[4:10], "STATION", "STATION", "STOP", "SURFACE")
_NO_REFUSALS = ("Asked the First Mate", "Not aiming")  # a confirmation, and a guard against slips
_PUZZLES = ("Cross", "Pick E3", "Press S until", "Make it fit", "Slide it to")


@pytest.fixture(autouse=True)
def check_that_no_words_are_cut(monkeypatch):
    """`justify_line` cuts its left part in silence, which only a user's own names may need."""
    justify_line = layout.justify_line

    def justify_whole_line(left, right):
        assert justify_line(left, right).startswith(left)
        return justify_line(left, right)

    monkeypatch.setattr(layout, "justify_line", justify_whole_line)


def get_prompt_lines(page):
    """The lines below the title, without the news."""
    lines = layout.Layout().lay_out_screen(page.describe_screen())
    assert len(lines) <= LINES, lines
    assert all(len(line.lstrip(INVERSE + RULED + BARRED)) <= COLUMNS for line in lines), lines
    return [line.lstrip(INVERSE + RULED) for line in lines[1:] if not line.startswith(BARRED)]


def list_offered_keys(page):
    """Return the keys that the page offers. Each key that an item's text names must be one."""
    get_prompt_lines(page)
    offered = []
    for item in list_items(page.describe_screen()):
        legends = [LEGENDS[key] for key in item.keys]
        if item.id not in ("task", "text"):
            assert set(find_keys_in_text([str(item.text)])) <= set(legends), (
                item.id,
                str(item.text),
            )
        offered += legends
    return [legend for legend in offered if legend != "MENU"]


def find_keys_in_text(prompt):
    words = [word for line in prompt for word in _WORD_KEYS.findall(line)]
    groups = [group for line in prompt for group in _DIRECTION_KEYS.findall(line)]
    return [key for key in words + list("".join(groups).replace(" ", "")) if key != "MENU"]


def fill_a_gauge(seated, chance):
    """So that a short game meets every system."""
    view, system = seated.game.view(chance.randrange(2)), chance.randrange(len(SYSTEMS))
    if view.count_free_boxes(system) and not view.boat.pending_boxes:
        seated.fill_gauges(SYSTEMS[system], team=view.team)


def collect_game_refusals(seated, seed):
    """Each named key that was refused, with its screen. A bot's order meanwhile excuses one."""
    chance, refusals, named_presses = Random(seed), [], 0
    for _ in range(PRESSES):
        if seated.game.public.winner is not None:
            break
        player = chance.choice(seated.all)
        console = player.board.console
        if chance.random() < 0.15:
            fill_a_gauge(seated, chance)
        if chance.random() < 0.05:
            seated.wait(1.6)
        named = list_offered_keys(console.page)
        if player.screen.id == "securing":
            player.press(player.offered_keys[0])
        elif not named or chance.random() < 0.2:
            player.press(chance.choice(_STRAY_KEYS))
        else:
            key = chance.choice(named + ["OK"] * 3 * named.count("OK"))
            while player.would_ignore_key(LEGENDS.index(key)):
                seated.wait(0.2)
            if key in list_offered_keys(console.page):
                screen, orders = get_prompt_lines(console.page), len(seated.orders)
                player.press(key)
                named_presses += 1
                reason = str(console.state.notifications.error)
                if reason and not reason.startswith(_NO_REFUSALS) and len(seated.orders) == orders:
                    refusals.append((key, reason, screen))
    assert named_presses > 20
    return refusals


def seat_crew(crew, pace, rows=None, **dragon):
    """A crew is so many consoles, or "captain" for one with bots. Yellow is a crew of one."""
    seated = SeatedTable(1 if crew == "captain" else crew, 1).set_options(
        {"pace": pace, **(rows or {})}
    )
    if crew == "captain":
        seated.set_options({"mate": "bot", "engineer": "bot", "radio": "bot"})
    if dragon:
        set_dragon_options(seated.all[0], **dragon)
    return seated.begin_game()


@pytest.mark.parametrize(
    ("crew", "pace", "rows"),
    [
        (4, "real-time", {"help": "paper"}),
        (4, "turns", {"help": "plot"}),
        (2, "turns", {"help": "paper", "chart": "echo"}),
        ("captain", "real-time", {"chart": "delta"}),
        ("captain", "turns", {}),
    ],
)
def test_in_the_base_game_each_key_that_a_prompt_names_is_accepted(crew, pace, rows):
    assert collect_game_refusals(seat_crew(crew, pace, rows), seed=1) == []


@pytest.mark.parametrize(("number", "mission"), list(enumerate(get_mission_titles())))
def test_in_each_mission_each_key_that_a_prompt_names_is_accepted(number, mission):
    crew, pace = (1, "captain", 2)[number % 3], ("real-time", "turns")[number % 2]
    seated = seat_crew(crew, pace, mission=mission, experts="5")
    assert collect_game_refusals(seated, seed=number) == []


@pytest.mark.parametrize("help_level", ["paper", "plot", "guided"])
@pytest.mark.parametrize(("pace", "detector"), [("real-time", "mate"), ("turns", "captain")])
def test_each_key_that_a_stations_help_text_names_is_accepted(help_level, pace, detector):
    """Each is pressed at a moment that suits it, so only the set-up could refuse it."""
    seated = SeatedTable(4, 1).set_options({"pace": pace, "help": help_level, "detector": detector})
    seated.dive("A1", "J10").fill_gauges(*SYSTEMS[:5])
    captain, radio, engineer, mate = seated.blue
    captain.press("S")
    engineer.press("OK")
    radio.press("N N")
    for player in (radio, mate, captain):
        console, screen_id = player.board.console, player.screen.id
        named = find_keys_in_text([str(console.page.explanation)])
        for key in sorted(set(named), key=lambda key: (key == "OK", key)):
            if key == "SURFACE" and player is captain and pace == "turns":
                continue  # it replaces the move, which has been made
            player.press(key)
            assert not console.state.notifications.error, (screen_id, key, player.text)
            if player.screen.id != screen_id or "resume" in player.items:
                player.press("BACK")
                seated.table.hub.table.match.referee.advance_clock(COOLDOWN_MS)


@pytest.mark.parametrize("crew", [1, 4])
def test_on_paper_each_offered_key_is_accepted_and_back_undoes_each_step(crew):
    seated = SeatedTable(crew, 1).set_options({"help": "paper"}).dive()
    radio, chance, overlays = seated.blue[min(1, crew - 1)], Random(crew), []
    while radio.screen.id != "radio":
        radio.press("STATION")
    state = radio.board.console.state

    def get_overlay():
        return [(leg.head, leg.headings[:]) for leg in state.snapshot.legs]

    for key in [*"EW" * 31, "SILENCE", "SILENCE", "E", "SILENCE", "S", "SILENCE"]:
        is_offered, overlay = key in list_offered_keys(radio.board.console.page), get_overlay()
        radio.press(key)
        assert is_offered == (get_overlay() != overlay) == (not state.notifications.error)
        overlays += [overlay] * is_offered
    for overlay in reversed(overlays[-10:]):
        radio.press("BACK")
        assert get_overlay() == overlay
    for _ in range(PRESSES):
        named = [key for key in list_offered_keys(radio.board.console.page) if key != "SURFACE"]
        key = chance.choice(named + ["BACK"] * 3 * named.count("BACK"))
        radio.press(key)
        assert not state.notifications.error, (key, radio.text)


def test_on_a_u_boat_patrol_each_key_that_a_prompt_names_is_accepted():
    commander, chance = Commander(), Random(1)
    commander.activate_row("type_viic")
    console, at_sea = commander.board.console, 0
    for _ in range(PRESSES):
        named = list_offered_keys(console.page)
        if commander.title == "U-BOAT SOLITAIRE":
            commander.select_row("sail")
            named = ["OK"]
        at_sea += commander.title.startswith("TURN")
        key, screen = chance.choice(named), commander.text
        commander.press_and_skip(key)
        assert not console.state.notifications.error, (key, screen)
    assert at_sea > PRESSES // 2


def iter_refusals(players, stray_keys, before_each, presses=PRESSES):
    """Random play outside a game. Yields each named key that was refused, with its screen."""
    chance, named_presses = Random(1), 0
    for _ in range(presses):
        player = chance.choice(players)
        before_each(player)
        console = player.board.console
        named = list_offered_keys(console.page)
        if not named or chance.random() < 0.4:
            player.press(chance.choice(stray_keys))
            continue
        key, screen = chance.choice(named), get_prompt_lines(console.page)
        player.press(key)
        named_presses += 1
        if console.state.notifications.error:
            yield key, console.state.notifications.error, screen
    assert named_presses > presses // 4


def hold_up_the_start(player):
    if player.title.startswith("STARTING"):
        player.press("STOP")


def test_in_the_lobby_each_key_that_a_prompt_names_is_accepted():
    players = SeatedTable(2, 0).all
    assert list(iter_refusals(players, ("S", "S", "OK", "SCENARIO"), hold_up_the_start, 300)) == []


def iter_row_refusals(player):
    """Goes down a list, and tries what each row offers. W puts back what E has changed."""
    console = player.board.console
    for _ in console.page.get_rows():
        for key in ("E", "W"):
            if key in list_offered_keys(console.page) and player.selected_row.id != "dragon":
                player.press(key)
                if console.state.notifications.error:
                    yield key, console.state.notifications.error, player.text
        player.press("S")


@pytest.mark.parametrize("played", [0, 1])
def test_a_row_that_a_campaign_or_a_ready_crewmate_holds_is_not_offered(played):
    store = MemoryStore()
    if played:
        store.write("campaign-1", STORED_CAMPAIGN.encode())
    player, crewmate = SeatedTable(2, 0, store=store).all
    set_dragon_options(player, campaign="slot 1")
    crewmate.press("OK")
    player.select_row("radio")
    assert list(iter_row_refusals(player)) == []
    player.press("SCENARIO")
    assert list(iter_row_refusals(player)) == []


def test_the_menu_does_not_offer_a_crewmates_station():
    player = seat_crew(2, "turns").blue[0]
    player.press("MENU")
    player.select_row("radio")
    assert list_offered_keys(player.board.console.page) == ["N", "S", "BACK"]


@pytest.mark.parametrize("chart", ["Alpha", "Echo"])
def test_in_the_radio_aid_each_key_that_a_prompt_names_is_accepted(chart):
    def wander(operator):
        if operator.title.startswith("SONARDECK"):
            operator.press("DRONE")
        operator.tap(chance.choice(cells))

    operator, chance = aid_session.create_operator().open_aid().start_tracking(chart), Random(1)
    cells = operator.get_lit_pixels(palette.ISLAND) + operator.get_lit_pixels(palette.SEA)[::8]
    assert list(iter_refusals([operator], ("TORPEDO", "OK"), wander)) == []


@pytest.mark.parametrize("station", CREW)
def test_in_each_lesson_each_key_that_a_prompt_names_is_accepted(station):
    """Each is tried once in each task. Only a puzzle may turn one down, for a wrong answer."""
    pupil, tried = create_pupil().start_lesson(station), set()
    console = pupil.board.console
    while pupil.title not in ("TRAINING", "LESSON DONE"):
        task, lines, named = pupil.task, pupil.lines, list_offered_keys(console.page)
        if "charge" in pupil.items:  # the task names the gauge
            named = find_keys_in_text([task])
        if "watch" in [item.id for item in list_items(console.page.describe_screen())]:
            assert named == [], pupil.text
        untried = [key for key in named if (task, key) not in tried]
        if not task or not untried:
            pupil.advance_lesson()
            continue
        tried.add((task, untried[0]))
        pupil.press("SURFACE OK" if untried[0] == "SURFACE" else untried[0])
        if console.state.notifications.error:
            assert (untried[0], task.startswith(_PUZZLES)) == ("OK", True), (lines, pupil.text)
            pupil.wait(3100)
    assert len(tried) > 3


def test_a_prompt_that_names_a_refused_key_is_caught(monkeypatch):
    monkeypatch.setattr(
        CaptainPage, "get_prompt", lambda _: [Item("call", "BACK: nothing", keys.BACK, keys.SONAR)]
    )
    assert collect_game_refusals(seat_crew(1, "turns"), seed=1)
