from pathlib import Path

import pytest

from sonardeck import keys
from sonardeck.console.training import script
from sonardeck.console.training.finished import load_finished_lessons, save_finished_lessons
from sonardeck.console.ui.layout import wrap_text
from sonardeck.rules.verbs import CREW
from sonardeck.seeded_random import SeededRandom
from sonardeck_sim.virtual.devices import FailingStore
from sonardeck_sim.virtual.table import Table
from tests.support import pupil as pupils
from tests.support.pupil import Pupil, create_pupil
from tests.support.tables import SeatedTable
from tests.support.unix_port import run_micropython

# What the real pages and rules must have said, in this order.
TAUGHT = {
    "captain": (
        "Where do we start?",
        "is your own route",
        "OK: end turn",
        "The enemy's turn",
        "Enemy: South",
        "Asked for drone",
        "We: drone",
        "Enemy: row 6 or column B",
        "ANSWER SONAR",
        "Our STOP!",
        "torpedo J6. Enemy took 2",
        "DAMAGE heading W",
        "Torpedo broken: go 1E",
        "Our circuit repaired: grey",
        "We: silence",
        "BLACKOUT!",
        "SECURE 4 OF 4",
        "We: mine dropped",
        "VICTORY!",
        "Play a game now?",
    ),
    "mate": (
        "Charge a gauge!",
        "Torpedo 3/3",
        "Asked for: drone",
        "sector 3? YES",
        "Our STOP!",
        "Enemy: row 3 or column B",
        "We took 2",
        "SECURE 2 OF 4",
    ),
    "engineer": (
        "West: cross one!",
        "red: KEEP IT",
        "Our circuit repaired: grey",
        "1 damage from breakdowns",
        "SECURE 1 OF 4",
        "All systems work",
    ),
    "radio": (
        "Heard: N W W N E E",
        "no fit",
        "Was in sector 4",
        "RADIO C9 fits",
        "Enemy took 2",
        "Enemy: silence",
        "RADIO G6 fits",
        "SECURE 3 OF 4",
    ),
}


@pytest.mark.parametrize("station", CREW)
def test_a_lesson_is_played_on_the_real_pages_and_then_ticked_off(station):
    pupil = create_pupil().start_lesson(station).advance_until("TRAINING")
    screens = iter(" ".join(" ".join(lines).split()) for lines in pupil.screens)
    assert [
        words for words in TAUGHT[station] if not any(words in screen for screen in screens)
    ] == []
    assert not any(line.startswith(">" + station) for line in pupil.lines)
    assert pupil.select_row(station) == "done"
    pupil.press("BACK")
    assert "OK: join the crew" in pupil.text


def test_micropython_shows_the_same_screens():
    assert run_micropython(pupils.__file__) == pupils.build_transcript()


def test_every_task_and_hint_fits_in_two_lines(monkeypatch):
    texts = []
    init = script.Task.__init__

    def record_texts(task, *words, **hint):
        init(task, *words, **hint)
        texts.extend((task.text, task.hint))

    monkeypatch.setattr(script.Task, "__init__", record_texts)
    pupils.build_transcript()
    assert len(texts) > 50
    assert [text for text in texts if len(wrap_text(str(text))) > 2] == []


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("station", CREW)
def test_wrong_keys_never_spoil_a_lesson(station, seed):
    pupil, chance = create_pupil().start_lesson(station), SeededRandom(seed)
    wrong = [legend for legend in keys.LEGENDS if legend != "MENU"]
    fumbled = set()
    for _ in range(600):
        task = pupil.task
        if pupil.title == "TRAINING":
            break
        if task and task not in fumbled:
            fumbled.add(task)
            for _ in range(12):
                if pupil.title != "TRAINING":
                    pupil.press(chance.choice(wrong))
            pupil.wait(3100)  # for any complaint to go
            while "BACK" in pupil.lines[-1] and pupil.title != "TRAINING":
                pupil.press("BACK")
        else:
            pupil.advance_lesson()
    assert pupil.select_row(station) == "done"


def test_a_legal_order_that_is_not_the_task_is_turned_down_with_the_task():
    pupil = create_pupil().start_lesson("captain").advance_until("Steer E to charge it")
    pupil.press("N")
    assert str(pupil.screen.error) == "Not that. Steer E to charge it"
    assert pupil.title.startswith("CAPTAIN F5")
    pupil.press("W")
    assert "West is your own route" in pupil.text


def test_a_stuck_player_is_given_the_answer():
    pupil = create_pupil().start_lesson("radio").advance_until("Make it fit")
    pupil.wait(24_000)
    assert pupil.task.startswith("Make it fit")
    pupil.wait(2000)
    assert pupil.task == "Slide it to C9, and press OK"
    pupil.advance_until("Found!")


def test_a_stop_runs_out_as_it_does_in_a_game():
    pupil = create_pupil().start_lesson("captain").advance_until("Our STOP!")
    pupil.wait(10_000)
    assert "Our STOP! 10 s" in pupil.text or "Our STOP! 9 s" in pupil.text
    pupil.wait(11_000)
    assert "Your move, Captain" in pupil.text


def test_holding_menu_repeats_the_card_and_explains_the_page():
    pupil = create_pupil().start_lesson("engineer").advance_until("Cross a part that is not red")
    pupil.press("S")
    before = pupil.lines
    pupil.press("EXPLAIN")
    assert "One crossed red part" in pupil.text
    pupil.press("OK OK")
    assert "Each move breaks a part" in pupil.text
    pupil.press("BACK")
    assert pupil.lines == before


def test_menu_leaves_a_lesson_undone():
    pupil = create_pupil().start_lesson("engineer").advance_until("We went W")
    pupil.press("MENU")
    assert pupil.select_row("engineer") == "2 min"


def test_a_lesson_needs_no_hub():
    pupil = create_pupil()
    pupil.table.unplug(pupil.board, on_usb=True)
    pupil.wait(2000)
    assert "Listening for the hub" in pupil.text
    assert pupil.start_lesson("captain").advance_until("TRAINING").select_row("captain") == "done"


def test_a_lesson_beside_a_game_neither_touches_it_nor_shows_it():
    seated = SeatedTable().dive()
    board = seated.table.add_board()
    seated.table.plug(board, 0, 1)
    seated.wait(1)
    orders = list(seated.orders)
    pupil = Pupil(seated.table, board).start_lesson("captain").advance_until("Steer E to charge it")
    assert seated.orders == orders
    seated.blue[0].press("N")
    assert pupil.get_cells_in_colour("route") == ["D5", "E5"]
    pupil.advance_until("TRAINING")
    assert seated.orders == [*orders, "blue move N"]
    assert board.store.list_files() == ["lessons"]


def test_lessons_that_could_not_be_read_are_not_written_over():
    store = FailingStore()
    save_finished_lessons(store, ["Captain"])
    store.failing = ("read",)
    names = [*load_finished_lessons(store), "Engineer"]
    store.failing = ()
    save_finished_lessons(store, names)
    assert load_finished_lessons(store) == ["Captain", "Engineer"]


@pytest.mark.parametrize("damaged", [b"", b"\xff\xfe", b"Sonardeck lessons, format 2\nCaptain\n"])
def test_a_damaged_list_of_lessons_is_reported_and_kept_aside(damaged):
    table = Table((1, 0))
    pupil = Pupil(table, table.boards[0])
    table.run(500)
    store = pupil.board.console.state.settings.store
    store.write("lessons", damaged)
    pupil.press("SONAR")
    assert "lessons is damaged" in pupil.text
    save_finished_lessons(store, ["Engineer"])
    assert store.read("lessons.bad") == damaged
    store.write("lessons", b"damaged again")
    save_finished_lessons(store, ["Engineer"])
    assert (store.read("lessons.bad"), store.read("lessons.bad2")) == (damaged, b"damaged again")
    assert load_finished_lessons(store) == ["Engineer"]


def test_a_player_is_called_from_a_lesson_when_the_game_starts():
    seated = SeatedTable()
    pupil = Pupil(seated.table, seated.blue[0].board)
    pupil.press("OK")
    pupil.start_lesson("engineer").advance_until("We went W")
    seated.yellow[0].start_game()
    assert "Where do we start?" in pupil.text
    pupil.press("MENU")
    with pytest.raises(LookupError):
        pupil.select_row("training")


@pytest.mark.parametrize("subject", ["captain", "explain"])
def test_lessons_and_explanations_are_loaded_only_on_demand(subject):
    figures = run_micropython(Path(__file__).with_name("lesson_heap.py"), subject)
    most, left, loaded_before, loaded_after = figures.split(maxsplit=3)
    assert (loaded_before, loaded_after.strip()) == ("[]", "[]")
    assert int(left) < int(most)
