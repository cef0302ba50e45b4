"""Builds a game in a given position, from orders in record notation."""

import copy

import pytest

from sonardeck.rules import BLUE, Chart, Game, Refused, Setup, parse_order
from sonardeck.rules.cells import WIDTH, format_cell
from sonardeck.rules.legality import list_legal_orders
from sonardeck.rules.orders import TEAMS
from sonardeck.rules.sheets import SYSTEMS, format_symbol, list_symbols

OPEN_SEA = Chart("open", ["." * 15] * 15)


def parse_cell(name):
    return parse_order(f"blue start {name}").args[0]


def build_chart(name="open", marks=(), size=15):
    """Return open sea with `marks` such as {"#": "A1 B2"}. A mission's `name` brings its rules."""
    rows = [["."] * size for _ in range(size)]
    for symbol, cells in dict(marks).items():
        for marked_cell in map(parse_cell, cells.split()):
            rows[marked_cell // WIDTH][marked_cell % WIDTH] = symbol
    return Chart(name, ["".join(row) for row in rows])


class Scene:
    """A started game, whose state a test can set directly instead of playing many moves."""

    def __init__(self, blue="H8", yellow="O15", chart=OPEN_SEA, before=(), **setup):
        self.game = Game(Setup(chart, **setup))
        self.public = self.game.public
        self.blue, self.yellow = self.game.boats
        self.play(*before, f"blue start {blue}", f"yellow start {yellow}")

    def play(self, *lines):
        """Play `lines`, and return the events of the last."""
        return [self.game.play(line) for line in lines][-1]

    def get_refusal(self, line):
        before = copy.deepcopy(get_game_state(self.game))
        with pytest.raises(Refused) as refusal:
            self.game.play(line)
        assert get_game_state(self.game) == before
        return str(refusal.value)

    def sail(self, headings, team=BLUE):
        """Move, charge something, and leave the Engineer's sheet as it was."""
        boat = self.game.boats[team]
        for heading in headings:
            breakdowns, gauges = boat.breakdowns, list(boat.gauges)
            boat.breakdowns = 0
            self.play(f"{TEAMS[team]} move {heading}")
            self.make_owed_marks(team)
            boat.breakdowns, boat.gauges = breakdowns, gauges
        return self

    def fill_gauges(self, *systems, team=BLUE):
        for system in map(SYSTEMS.index, systems):
            self.game.boats[team].gauges[system] = self.game.view(team).boxes[system]
        return self

    def fire(self, line, system="scenario"):
        """Give an order as if the boat had just moved and filled that gauge."""
        team = parse_order(line).team
        self.fill_gauges(system, team=team)
        self.game.boats[team].moved_since_system = True
        return self.play(line)

    def make_owed_marks(self, team=BLUE):
        """Make the marks that are owed."""
        while self.game.boats[team].has_pending_marks:
            self.game.play(list_legal_orders(self.game.view(team), ("charge", "mark"))[0])
        return self

    def cross_symbols(self, symbols, team=BLUE):
        for name in symbols.split():
            self.game.boats[team].breakdowns |= 1 << parse_order(f"blue mark {name}").args[0]
        return self

    def lay_mines(self, cells, team=BLUE):
        self.game.boats[team].mines += map(parse_cell, cells.split())
        return self

    def get_legal_verbs(self, team=BLUE):
        return {order.verb for order in self.game.legal_orders(team)}

    def get_legal_targets(self, verb, team=BLUE):
        orders = self.game.legal_orders(team)
        return {format_cell(order.args[0]) for order in orders if order.verb == verb}

    def get_crossed_symbols(self):
        return {format_symbol(symbol) for symbol in list_symbols(self.blue.breakdowns)}


def get_game_state(game):
    return [vars(game.public), *map(vars, game.boats)]


def format_cells(cells):
    return [format_cell(index) for index in cells]


def filter_heard_events(events, team):
    return [(event.kind, *event.args) for event in events if event.heard_by(team)]
