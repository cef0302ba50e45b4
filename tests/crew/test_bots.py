from functools import partial
from itertools import product

import pytest

from sonardeck.crew.engineer import EngineerBot
from sonardeck.crew.guess import Guess
from sonardeck.crew.levels import Level
from sonardeck.crew.mate import choose_drone, choose_gauge
from sonardeck.crew.tracker import Tracker
from sonardeck.rules import BLUE, YELLOW, Setup
from sonardeck.rules.cells import count_cells, members
from sonardeck.rules.charts import MISSIONS
from sonardeck.rules.events import Event
from sonardeck.rules.sheets import DRONE, MINE, SILENCE, SONAR, TORPEDO, format_symbol
from sonardeck.scenarios.experts import CARDS
from sonardeck_sim.matches.duel import Duel
from tests.support.captain_bots import choose_action, create_captain, get_first_order, parse_cells
from tests.support.scenes import Scene, parse_cell


def create_hit_events(name):
    return [Event(YELLOW, "torpedo", 2, 0, parse_cell(name))]


def test_the_captain_fires_where_most_damage_is_expected():
    assert choose_action(Scene().fill_gauges("torpedo"), "K7 K8 K9 L8 J8") == "blue torpedo K8"


def test_the_captain_detonates_a_mine_beside_the_enemy():
    assert choose_action(Scene().lay_mines("B2 M3"), "M4") == "blue detonate M3"


def test_the_captain_fires_no_broken_weapon_and_no_shot_that_would_sink_it():
    assert "torpedo" not in choose_action(Scene().fill_gauges("torpedo").cross_symbols("W1"), "K8")
    scene = Scene().fill_gauges("torpedo")
    scene.public.damage[YELLOW] = 2
    assert choose_action(scene, "I8") == "blue torpedo I8"
    scene.public.damage[BLUE] = 3
    assert choose_action(scene, "I8") != "blue torpedo I8"


def test_the_captain_keeps_its_silence_until_it_has_been_found():
    assert "move" in choose_action(Scene().fill_gauges("silence"), "H13")
    assert "silence" in choose_action(
        Scene().fill_gauges("silence"), "H13", create_hit_events("H8")
    )


def test_the_captain_keeps_out_of_a_dead_end_that_leads_to_the_enemy():
    scene = Scene(blue="A9")
    assert choose_action(scene, "A1") == "blue move N"
    scene.lay_mines("A7 B8")
    assert choose_action(scene, "A1") in ("blue move S", "blue move E")


def test_the_captain_surfaces_rather_than_overload_the_sheet():
    scene = Scene(blue="A1").cross_symbols("S1 S2 S4 S5 S6 E1 E3 E4 E5 E6")
    assert choose_action(scene, "O15") == "blue surface"


def test_the_sonar_answer_leaves_the_enemy_as_many_cells_as_any_could():
    scene = Scene().fill_gauges("sonar", team=YELLOW)
    heard = [Event(BLUE, "torpedo", 0, 0, parse_cell("F7"))]
    scene.play("yellow sonar")

    def count_candidates(answer):
        own_tracker = Tracker(scene.game.setup, BLUE)
        for event in [*heard, Event(BLUE, "answer", *answer.args)]:
            own_tracker.hear(event)
        own_tracker.run_all()
        return count_cells(own_tracker.cells)

    answer, legal = (
        get_first_order(create_captain(scene, heard).answer_sonar()),
        scene.game.legal_orders(BLUE),
    )
    assert answer in legal
    assert (
        count_candidates(answer)
        == max(map(count_candidates, legal))
        > min(map(count_candidates, legal))
    )


def test_the_drone_targets_the_sector_with_half_of_the_candidates():
    view = Scene().game.view(BLUE)
    assert (
        str(get_first_order(choose_drone(view, Guess(parse_cells("A1 H7 H8 H9 N14 N15")))))
        == "blue drone 5"
    )
    assert get_first_order(choose_drone(view, Guess(parse_cells("A1 A2 A3")))) is None


def test_the_mate_charges_the_priority_system_or_else_the_best_ranked():
    view, anywhere = Scene().fill_gauges("torpedo").game.view(BLUE), Setup().chart.sea
    assert choose_gauge(view, anywhere, SILENCE) == SILENCE
    assert choose_gauge(view, anywhere, TORPEDO) == SONAR
    assert choose_gauge(view, parse_cells("A1"), TORPEDO) == MINE


def choose_symbol(scene, panel, priority):
    view = scene.game.view(BLUE)
    free = view.sheet.panels["NESW".index(panel)] & ~scene.blue.breakdowns
    return format_symbol(
        EngineerBot(view, Level(), priority).choose_symbol(scene.blue.breakdowns, free)
    )


def test_the_engineer_keeps_the_priority_colour_working():
    assert choose_symbol(Scene(), "W", DRONE) == "W2"  # yellow
    assert choose_symbol(Scene(), "W", SILENCE) == "W3"  # green


def test_the_engineer_completes_a_circuit():
    assert choose_symbol(Scene().cross_symbols("W1 W2 W3"), "E", TORPEDO) == "E3"


@pytest.mark.parametrize(
    ("level", "chart"),
    [
        *product(["cadet", "easy", "normal", "hard", "expert"], ["alpha"]),
        *product(["hard"], MISSIONS),
    ],
)
def test_a_bots_orders_stay_the_same_when_only_the_enemys_secrets_change(level, chart):
    cards = {"blue_cards": " ".join(CARDS[::2]), "yellow_cards": " ".join(CARDS[1::2])}
    modules = {"armada": "on", "defender": "yellow", **cards} if chart in MISSIONS else {}

    def list_blue_orders(change_secrets):
        """Blue plays against the same announcements, and the enemy's boat is swapped between."""
        duel, orders = Duel(Setup(chart, **modules), (level, "normal"), seed=5), []
        boat = duel.game.boats[YELLOW]
        crew = duel.crews[BLUE]

        def call_with_false_secrets(method, *arguments):
            original = dict(vars(boat))
            if change_secrets and boat.route:
                false_cell = members(duel.game.setup.chart.sea)[len(orders) % 100]
                boat.route, boat.mines = [false_cell], [false_cell + 1]
                boat.gauges, boat.breakdowns = list(duel.game.view(BLUE).boxes), 0b10101
                boat.states = {name: type(state)() for name, state in boat.states.items()}
                for fields in map(vars, boat.states.values()):
                    for name, value in fields.items():
                        false_value = len(orders) % 4
                        fields[name] = [false_value] * 2 if isinstance(value, list) else false_value
            order = method(*arguments)
            vars(boat).update(original)
            return order

        crew.step, crew.replan = (
            partial(call_with_false_secrets, crew.step),
            partial(call_with_false_secrets, crew.replan),
        )
        for order, _ in duel.iter_orders():
            orders += [str(order)] * (order.team == BLUE)
        return orders

    orders = list_blue_orders(change_secrets=False)
    assert any(order.startswith("blue stop") for order in orders)
    assert list_blue_orders(change_secrets=True) == orders


def test_a_captain_far_from_the_enemy_closes_in_and_does_not_surface():
    assert choose_action(Scene(blue="O15").cross_symbols("W2 N1"), "A1") in (
        "blue move N",
        "blue move W",
    )
