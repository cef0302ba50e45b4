import pytest

from sonardeck.crew.engineer import EngineerBot
from sonardeck.crew.expert.captain import ExpertCaptain
from sonardeck.crew.expert.guess import SAMPLE_COUNT, WeightedGuess
from sonardeck.crew.expert.parameters import InRealTime
from sonardeck.crew.tracker import Tracker
from sonardeck.rules import BLUE, YELLOW, Setup
from sonardeck.rules.cells import WIDTH, make_cell_set
from sonardeck.rules.chart import COLUMN, ROW, SECTOR
from sonardeck.rules.charts import MISSIONS
from sonardeck.rules.events import Event
from sonardeck.rules.setup import PACES
from sonardeck.rules.sheets import RED, TORPEDO, list_symbols
from sonardeck.seeded_random import SeededRandom
from sonardeck_sim.matches.duel import Duel
from tests.support.scenes import Scene, parse_cell
from tools.benchmarks.bots.voyages import find_tracker_fault


class ExpertHarness:
    """Feeds yellow's announcements to blue's expert Captain."""

    def __init__(self, scene=None):
        self.scene = scene or Scene()
        self.trackers = [Tracker(self.scene.game.setup, team) for team in (YELLOW, BLUE)]
        view = self.scene.game.view(BLUE)
        started, view.public.started = view.public.started, [False, False]
        self.captain = ExpertCaptain(view, *self.trackers, SeededRandom(1))
        view.public.started = started

    def hear(self, kind, *args, team=YELLOW):
        event = Event(team, kind, *args)
        self.captain.hear(event)
        for tracker in self.trackers:
            tracker.hear(event)
            tracker.run_all()
        return self

    def hear_headings(self, headings):
        for heading in headings:
            self.hear("heading", "NESW".index(heading))
        return self

    def set_candidates(self, yellow, blue=""):
        """Restrict each boat's tracker to the named cells."""
        for tracker, names in zip(self.trackers, (yellow, blue), strict=True):
            tracker.cells = (
                make_cell_set([parse_cell(name) for name in names.split()]) or tracker.cells
            )
            tracker.routes.reset(tracker.cells)
        return self

    def get_weight(self, name):
        return self.captain.likelihood.weights[parse_cell(name)]

    def choose_action(self):
        return str(next(filter(None, self.captain.choose_action(self.trackers[0].cells, True))))


def test_a_start_beside_an_island_is_less_likely_but_possible():
    harness = ExpertHarness(Scene(chart="alpha"))
    assert harness.get_weight("F5") > 2 * harness.get_weight("B2") > 0


def test_a_move_into_open_water_is_likelier_than_one_up_to_the_edge():
    harness = ExpertHarness().set_candidates(yellow="H2 H8").hear_headings("N")
    assert harness.get_weight("H7") > harness.get_weight("H1") > 0


@pytest.mark.parametrize("chart", ["alpha", "alpha-10"])
def test_it_starts_two_cells_or_more_from_every_edge(chart):
    captain = ExpertHarness(Scene(blue="A1", yellow="A2", chart=chart)).captain
    size = captain.view.setup.chart.size
    for _ in range(50):
        row, column = divmod(captain.choose_start().args[0], WIDTH)
        assert 2 <= row < size - 2
        assert 2 <= column < size - 2


def test_its_answer_leaves_decoys_that_one_blast_cannot_reach_with_the_boat():
    """Row 8 would leave one cell more than column H does, but both beside the boat."""
    harness = ExpertHarness().set_candidates(yellow="O15", blue="H8 G8 I8 H1 A15")
    facts = next(filter(None, harness.captain.answer_sonar())).args
    assert facts[:2] == (COLUMN, 7)


def test_its_engineer_prefers_the_breakdown_that_is_nearer_repair():
    view = Scene().game.view(BLUE)
    engineer = EngineerBot(view, InRealTime(), TORPEDO)
    circuit = view.sheet.circuits[1]
    red = circuit & view.sheet.kinds[RED]
    other = list_symbols(circuit ^ red)[0]
    assert engineer.compute_sheet_cost(circuit ^ 1 << other) < engineer.compute_sheet_cost(red)


def test_a_silence_is_likeliest_to_go_far_and_towards_us():
    harness = ExpertHarness()
    harness.set_candidates(yellow="K8", blue="A8").hear("silence")
    assert harness.get_weight("G8") > harness.get_weight("O8") > harness.get_weight("L8") > 0


def test_an_answer_lowers_the_weight_of_cells_that_had_a_better_one():
    """From sector 1, a lie about row 15 would have left one more cell than one about row 8."""
    harness = ExpertHarness().set_candidates(yellow="A2 B3 C4 D5 E1 G8 M8 F15 K15 N15")
    harness.hear("answer", ROW, 7, SECTOR, 0)
    assert harness.get_weight("G8") > 5 * harness.get_weight("B3") > 0


def test_it_bounds_the_moves_until_the_enemys_torpedo_is_ready():
    harness = ExpertHarness()
    readiness = harness.captain.readiness
    assert readiness.moves_to_load == 3
    harness.hear_headings("NNE")
    assert readiness.moves_to_load == 0
    harness.hear("sonar")
    assert readiness.moves_to_load == 3  # those boxes were the sonar's
    harness.hear_headings("EENNW")
    assert readiness.moves_to_load == 0
    harness.hear("torpedo", 0, 0, parse_cell("H8"))
    assert readiness.moves_to_load == 3


def test_it_guesses_the_enemys_breakdowns_from_its_headings():
    harness = ExpertHarness().hear_headings("NNN")
    readiness = harness.captain.readiness
    assert not readiness.seems_broken
    harness.hear_headings("NN")
    assert readiness.seems_broken  # only four of N's symbols are not red
    harness.hear("surface", 0)
    assert not readiness.seems_broken


def test_the_bound_on_the_enemys_torpedo_holds_in_whole_games():
    for seed, pace in enumerate(PACES * 2):
        duel = Duel(Setup(pace=pace), ("expert", "hard"), seed)
        readiness, view = duel.crews[BLUE].captain.readiness, duel.game.view(YELLOW)
        for _ in duel.iter_orders():
            assert readiness.moves_to_load <= view.boxes[1] - view.boat.gauges[1]


def test_a_weighted_guess_aims_at_the_likely_cell_and_samples_it_most():
    weights = bytearray(256)
    weights[parse_cell("C3")], weights[parse_cell("M12")] = 50, 250
    guess = WeightedGuess(make_cell_set([parse_cell("C3"), parse_cell("M12")]), weights)
    list(guess.find_centre())
    assert (guess.centre, guess.odds, guess.estimate_damage(parse_cell("C4"))) == (
        parse_cell("M12"),
        166,
        16,
    )
    assert guess.samples == [parse_cell("C3")] + [parse_cell("M12")] * (SAMPLE_COUNT - 1)


def test_it_fires_at_the_likelier_end_of_a_silence():
    harness = ExpertHarness(Scene(blue="C8").fill_gauges("torpedo"))
    harness.set_candidates(yellow="K8", blue="C8").hear_headings("W").hear("silence")
    assert harness.choose_action() in ("blue torpedo F8", "blue torpedo G8")


def test_it_wins_most_games_against_hard():
    duels = [Duel(Setup(pace=PACES[seed % 2]), ("expert", "hard"), seed) for seed in range(10)]
    assert [find_tracker_fault(duel) for duel in duels] == [None] * 10
    assert sum(duel.game.winner == BLUE for duel in duels) >= 6


@pytest.mark.parametrize("seed", range(len(MISSIONS)), ids=MISSIONS)
def test_an_expert_and_a_cadet_finish_every_mission(seed):
    setup = Setup(MISSIONS[seed], PACES[seed % 2])
    assert find_tracker_fault(Duel(setup, ("expert", "cadet"), seed)) is None
