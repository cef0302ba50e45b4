"""Plays Operation Dragon at a virtual table, by its keys. It runs on MicroPython too."""

from sonardeck.rules.cells import format_cell
from sonardeck.rules.sheets import SYSTEMS
from tests.support.tables import SeatedTable, move_cursor


def set_dragon_options(player, **rows):
    """Set rows of the lobby's Dragon page, by id. `boat_class` is the row "class"."""
    player.press("SCENARIO")
    for row_id in sorted(rows, key=lambda row_id: (row_id != "mission", row_id)):
        player.set_row_value(row_id.replace("boat_", ""), rows[row_id])
    player.press("BACK")
    if player.screen.id == "which_side":
        player.press("OK")


def dismiss_briefings(seated):
    for player in seated.all:
        if player.screen.id == "briefing":
            player.press("BACK")


def move_cursor_to(player, cell):
    items = player.items
    cursor = items.get("cursor") or items.get("target") or items["no_target"]
    move_cursor(player, cursor.value, cell)


def select_cells(player, cells):
    for cell in cells.split():
        move_cursor_to(player, cell)
        player.press("OK")


class Mission(SeatedTable):
    """Two consoles, each with a whole crew, that have read the briefing."""

    def __init__(self, blue=1, yellow=1, store=None, **rows):
        super().__init__(blue, yellow, store=store)
        self.us, self.them = self.blue[0], self.yellow[0]
        set_dragon_options(self.us, **rows)

    def begin_without_briefing(self):
        dismiss_briefings(self.begin_game())
        return self

    def choose_starts(self, blue, yellow):
        """The last of a crew's cells is its boat's, after any others that it must choose."""
        select_cells(self.us, blue)
        select_cells(self.them, yellow)
        assert self.game.public.under_way
        return self

    def sail(self, player, headings, gauge="SCENARIO"):
        """Move and charge, as a crew of one. The Engineer's sheet is then cleared."""
        for heading in headings:
            player.press(heading)
            while player.screen.id == "mate":
                player.press(gauge)
            self.get_boat(player).breakdowns = 0
            player.press("OK" if player.screen.id == "engineer" else "")
            self.get_boat(player).breakdowns = 0
        self._publish_state()

    def fill_gauge(self, player, system):
        view = self.game.view(player.board.location[0])
        view.boat.gauges[SYSTEMS.index(system)] = view.boxes[SYSTEMS.index(system)]
        view.boat.moved_since_system = True
        self._publish_state()

    def get_boat(self, player):
        return self.game.boats[player.board.location[0]]

    def get_position(self, player):
        return format_cell(self.get_boat(player).at)

    def _publish_state(self):
        self.table.hub.table.seating.mark_changed()
        self.table.settle()
