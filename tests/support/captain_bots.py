"""Builds a bot Captain and runs its decisions."""

from sonardeck.crew.captain import CaptainBot
from sonardeck.crew.levels import Level
from sonardeck.crew.tracker import Tracker
from sonardeck.rules import BLUE, YELLOW
from sonardeck.rules.cells import make_cell_set
from sonardeck.seeded_random import SeededRandom
from tests.support.scenes import parse_cell


def parse_cells(names):
    return make_cell_set([parse_cell(name) for name in names.split()])


def get_first_order(steps):
    return next((order for order in steps if order), None)


def create_captain(scene, heard=()):
    trackers = [Tracker(scene.game.setup, team) for team in (YELLOW, BLUE)]
    for tracker in trackers:
        for event in heard:
            tracker.hear(event)
        tracker.run_all()
    return CaptainBot(scene.game.view(BLUE), Level(), *trackers, SeededRandom(1))


def choose_action(scene, candidates, heard=()):
    return str(
        get_first_order(create_captain(scene, heard).choose_action(parse_cells(candidates), True))
    )
