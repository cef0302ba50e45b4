"""A virtual table with scripted players. It also runs on MicroPython."""

from sonardeck.rules.cells import COLUMNS, WIDTH
from sonardeck.rules.sheets import SYSTEMS
from sonardeck.seeded_random import SeededRandom
from sonardeck_sim.virtual.scripted_player import ScriptedPlayer, step_players
from sonardeck_sim.virtual.table import Table


class SeatedTable:
    """A table whose consoles have all joined, in the order of their sockets."""

    def __init__(self, blue=1, yellow=1, seed=0, store=None, start_ms=0):
        self.table = Table((blue, yellow), seed, store, start_ms)
        self.table.run(1000)
        boards = self.table.boards
        self.all = [
            ScriptedPlayer(self.table, board, SeededRandom(seed + board.number)) for board in boards
        ]
        self.blue, self.yellow = self.all[:blue], self.all[blue:]
        self.orders = []
        self.table.set_observer(lambda order, *_: self.orders.append(str(order)))
        for player in self.all:
            player.press("OK")

    @property
    def game(self):
        return self.table.hub.table.match.game

    def set_options(self, rows):
        """Set lobby rows. Pace comes first, because it changes other rows."""
        for row_id in sorted(rows, key=lambda row_id: (row_id != "pace", row_id)):
            self.all[0].set_row_value(row_id, rows[row_id])
        return self

    def begin_game(self):
        for player in self.all[:-1]:
            player.press("OK")
        self.all[-1].start_game()
        return self

    def dive(self, blue="H8", yellow="H13"):
        self.begin_game()
        for crew, cell in ((self.blue, blue), (self.yellow, yellow)):
            if crew:
                start_at(crew[0], cell)
        self.table.wait_until(lambda: self.game.public.under_way)
        self.table.settle()
        return self

    def fill_gauges(self, *systems, team=0):
        """Fill gauges directly in the hub's state, and return the team's first player."""
        for system in map(SYSTEMS.index, systems):
            self.game.boats[team].gauges[system] = self.game.view(team).boxes[system]
        self.publish_state()
        return (self.blue, self.yellow)[team][0]

    def publish_state(self):
        """Make the hub send the consoles the state that a test has changed."""
        self.table.hub.table.seating.mark_changed()
        self.wait(0.05)

    def wait(self, seconds):
        self.table.run(int(seconds * 1000), 10_000)
        self.table.settle()

    def play_to_end(self):
        while not all(player.screen.id == "ending" for player in self.all):
            step_players(self.table, self.all, 4000)
            assert self.table.clock.true_us < 3_600_000_000, "the game does not end"
        self.wait(0.1)

    def read_record(self):
        store = self.table.store
        return store.read(
            [name for name in store.list_files() if name.endswith(".game")][-1]
        ).decode()


def move_cursor(player, cursor, cell):
    """Press the direction keys that take a cursor from the cell number `cursor` to a named cell."""
    column_offset = COLUMNS.index(cell[0]) - cursor % WIDTH
    row_offset = int(cell[1:]) - 1 - cursor // WIDTH
    player.press(
        "E " * column_offset + "W " * -column_offset + "S " * row_offset + "N " * -row_offset
    )


def start_at(captain, cell):
    move_cursor(captain, captain.items["cursor"].value, cell)
    captain.press("OK")


def trace_outline(player):
    """Secure one compartment, as the OLED directs."""
    title = player.title
    assert player.screen.id == "securing"
    while player.title == title:
        player.press(player.offered_keys[0])
