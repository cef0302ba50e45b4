"""`sonardeck match` with bots that users write."""

import gc
import json
import re
from operator import attrgetter
from pathlib import Path

import pytest

from sonardeck.rules import BLUE, Setup
from sonardeck.rules.charts import MISSIONS
from sonardeck_sim.cli import main
from sonardeck_sim.matches.bot_view import BotView
from sonardeck_sim.matches.duel import Duel

ROOT = Path(__file__).parents[2]
RANDOM_BOT = """
import random

class Bot:
    def choose(self, view, orders, enemy):
        return random.choice(orders)
"""


@pytest.fixture
def match(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(source, flags="", encoding="utf-8"):
        Path("My_Bot.py").write_text(source, encoding=encoding)
        flags = f"--games 1 --seed 1 --blue My_Bot.py --yellow easy {flags}"
        return main(["match", *flags.split()]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("pace", ["real-time", "turns"])
def test_the_manuals_bot_beats_random_play(match, pace):
    source = re.search(
        "```python\n(.*?)```", (ROOT / "docs/reference/own-bot.md").read_text(), re.DOTALL
    )[1]
    assert len(source.splitlines()) <= 27
    status, out, _ = match(source, f"--yellow random --games 5 --pace {pace} --json")
    assert (status, json.loads(out)["blue"]) == (0, 5)


def test_the_manuals_commands_run(match):
    manual = (ROOT / "docs/reference/own-bot.md").read_text()
    Path("my_bot.py").write_text(re.search("```python\n(.*?)```", manual, re.DOTALL)[1])
    play, debrief = re.findall("^sonardeck ((?:match|debrief) .*)", manual, re.MULTILINE)
    assert main([*play.split(), "--games", "1"]) == 0
    assert main(debrief.split()) == 0


@pytest.mark.parametrize("name", ["beginner", "ghost", "hunter", "trapper"])
def test_the_example_bots_beat_random_play(match, name):
    flags = f"--blue random --yellow {ROOT / 'examples/bots' / name}.py --games 2 --pace turns"
    status, out, _ = match("", flags + " --json")
    assert (status, json.loads(out)["yellow"]) == (0, 2)


@pytest.mark.parametrize("pace", ["real-time", "turns"])
@pytest.mark.parametrize("mission", MISSIONS)
def test_a_bot_plays_any_mission_to_its_end(match, mission, pace):
    cards = "--set blue-cards=bypass,golden-ears,reroute"
    cards += "" if mission == "dragon-3" else " --set armada=on"  # Lab Work excludes Armada
    status, out, _ = match(RANDOM_BOT, f"--scenario {mission} --pace {pace} {cards} --records a")
    assert status == 0
    assert "blue (My_Bot.py)" in out
    assert main(["replay", "a/match-0001.game"]) == 0


def test_a_bot_gets_its_own_view_the_enemys_cells_and_what_its_team_hears(match, tmp_path):
    source = RANDOM_BOT.replace(
        "        return",
        """        assert view.team == 0 and all(order.team == 0 for order in orders)
        print("cells", *enemy)
        return""",
    )
    source += """
    def __init__(self):
        print("made")

    def hear(self, event):
        print("heard", event.team, event.kind, getattr(event, "heading", ""))
"""
    status, out, err = match(source, "--games 2 --records a --json")
    assert (status, json.loads(out)["games"]) == (0, 2)  # what it printed is not in the JSON
    _, first, _ = err.split("made\n")
    record = (tmp_path / "a/match-0001.game").read_text()
    assert re.findall(r"heard 1 heading (\w)", first) == re.findall(r"yellow move (\w)", record)
    assert "heard 0 full" in err
    assert "heard 1 full" not in err
    sizes = [len(line.split()) - 1 for line in first.splitlines() if line.startswith("cells")]
    assert sizes[0] > 190 > sizes[-1] > 0


def test_a_seed_repeats_the_games_of_a_bot_that_uses_random(match, tmp_path):
    for directory in "ab":
        match(RANDOM_BOT, f"--yellow My_Bot.py --records {directory}")
    assert len({path.read_text() for path in tmp_path.glob("?/match-0001.game")}) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_bot_runs_however_its_editor_saved_it(match, encoding):
    assert match("# Zoë's bot\r\n" + RANDOM_BOT, encoding=encoding)[0] == 0


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("random.choice(orders)", "1 / 0", "6: ZeroDivisionError: division by zero (in game 1)"),
        ("random.choice(orders)", "random.choice([])", "6: IndexError"),
        ("random.choice(orders)", "orders[0].heading", "6: AttributeError: a start order has no"),
        ("return random.choice(orders)", "raise OSError('two\\nlines')", "6: OSError: two lines"),
        ("return random.choice(orders)", "raise SystemExit", "6: SystemExit (in game 1)"),
        ("return ", "", "5: choose() returned None, which is not one of its orders"),
        ("random.choice(orders)", "str(orders[0])", "5: choose() returned 'blue start A1', which"),
        ("random.choice(orders)", "type(orders[0])(0, 'surface')", "5: choose() returned <Order"),
        ("return", "orders[0].team = 1; return orders[0] #", "5: choose() returned <Order yellow"),
        ("return", "view.setup.line('yellow-cards'); return", "6: AttributeError"),
        (", enemy", "", "5: TypeError: Bot.choose() takes 3"),
        ("class Bot:", "class Bot", "4: SyntaxError: expected ':'"),
        ("import random", "import no_such_thing", "2: ModuleNotFoundError"),
        ("Bot:", "Bot:\n    def __init__(self, size): pass", "5: TypeError"),
        ("Bot:", "Bot:\n    def hear(self, event):\n        event.cell", "6: AttributeError"),
        ("class Bot", "class Boat", " this is no bot: it must define class Bot"),
    ],
)
def test_a_faulty_bot_ends_with_its_file_and_line_after_any_traceback(match, old, new, line):
    status, out, err = match(RANDOM_BOT.replace(old, new))
    *traceback_lines, last_line = err.splitlines()
    assert (status, out) == (1, "")
    assert last_line.startswith("My_Bot.py:" + line)
    assert bool(traceback_lines) == ("Error" in line or "SystemExit" in line)


def test_a_raising_bot_shows_its_traceback_and_keeps_the_game_so_far(match):
    source = (
        RANDOM_BOT
        + """
    def hear(self, event):
        if event.kind == "heading":
            self.divide(0)

    def divide(self, divisor):
        return 1 / divisor
"""
    )
    status, _, err = match(source, "--records a")
    assert status == 1
    assert re.findall(r'File "(.*)", line (\d+)', err) == [("My_Bot.py", "10"), ("My_Bot.py", "13")]
    assert " move " in Path("a/match-0001.game").read_text().splitlines()[-1]
    assert main(["replay", "a/match-0001.game"]) == 0


MUTATING_BOT = """
import random

class Bot:
    def choose(self, view, orders, enemy):
        self.view, chosen = view, random.choice(orders)
        for order in orders:
            if order is not chosen:
                order.verb = "surface"
        self.mutate_view()
        return chosen

    def hear(self, event):
        event.team, event.kind, event.args = 1, "silence", ()
        if hasattr(self, "view"):
            self.mutate_view()

    def mutate_view(self):
        view = self.view
        view.boxes[:] = [1] * 6
        view.boat.gauges[:] = [6] * 6
        view.boat.route.clear()
        view.boat.mines.append(0)
        view.public.damage[:] = [0, 3]
        view.setup.hull = view.setup.chart.sea = 1
        view.sheet.kinds[:] = [0] * 4
        for symbol in view.symbols.values():
            symbol.crossed = True
"""


def test_a_bot_that_mutates_all_its_arguments_plays_the_same_games(match):
    assert match(MUTATING_BOT, "--games 2 --records a")[0] == 0
    assert match(RANDOM_BOT, "--games 2 --records b")[0] == 0
    for name in ("match-0001.game", "match-0002.game"):
        assert Path("a", name).read_text() == Path("b", name).read_text()


def find_reachable_objects(root):
    """Return the instances reachable from `root`, keyed by id."""
    reachable, pending = {}, [root]
    while pending:
        value = pending.pop()
        if id(value) not in reachable and not isinstance(value, type):
            reachable[id(value)] = value
            pending += gc.get_referents(value)
    return reachable


def test_a_bot_view_matches_the_view_and_shares_no_mutable_object_or_secret_with_the_game():
    duel = Duel(Setup(yellow_cards="bypass golden-ears"), ("easy", "easy"), seed=1)
    view = duel.game.view(BLUE)
    bot_view = BotView(view)
    get_fields = attrgetter(
        *("team", "boat.at", "boat.route", "boat.mines", "boat.gauges", "broken", "boxes"),
        *("public.damage", "public.surfaced", "public.to_play", "setup.real_time", "setup.hull"),
    )
    for _ in duel.iter_orders():
        bot_view.copy_from(view)
        assert get_fields(bot_view) == get_fields(view)
        assert repr(bot_view.breakdowns) == repr(view.breakdowns)
    bot_objects, game_objects = map(find_reachable_objects, (bot_view, duel.game))
    shared = [bot_objects[key] for key in bot_objects.keys() & game_objects.keys()]
    assert {type(value) for value in shared} <= {int, bool, str, bytes, type(None)}
    assert "bypass golden-ears" in game_objects.values()
    assert not any("bypass" in repr(value) for value in bot_objects.values())


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--blue absent.py", "absent.py: No such file"),
        (
            "--yellow hardest",
            "--yellow is random, cadet, easy, normal, hard, expert, hunter, trapper",
        ),
        ("--scenario uboat", "not a patrol"),
    ],
)
def test_a_player_that_cannot_play_is_bad_input(match, flags, reason):
    status, _, err = match(RANDOM_BOT, flags)
    assert status == 2
    assert reason in err
